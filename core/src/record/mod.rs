//! A game as text, in the manner of PGN and of Oware's OGN: tags, then moves as letters.

mod decode;
mod digits;
mod error;
mod movetext;
mod ogn;
mod quoting;
mod replay;
mod scan;
mod spelling;
mod tags;
mod verdict;
mod word;
mod write;

use self::error::Doubts;
pub use self::error::{Fault, RecordError};
use crate::game::Notation;
use crate::{Action, Outcome, Position, Side, Sides};

/// One game, finished or not. `Display` writes it as it stands, even if the rules refuse a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The position before the first move: a usual start, or one that was set up.
    pub start: Position,
    /// Who did what, in order.
    pub moves: Vec<(Side, Action)>,
    /// The players' names, where known.
    pub names: Sides<Option<String>>,
    /// The day on which it began, as it is written: `2026.12.27` in our own records.
    pub date: Option<String>,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
}

impl Record {
    /// The most moves that [`Record::parse`] reads.
    pub const MAX_MOVES: usize = 50_000;

    /// A game with no names, in which nobody has moved.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            moves: Vec::new(),
            names: Sides::default(),
            date: None,
            outcome: None,
        }
    }

    /// What the name of a file that holds it should end in, without the dot.
    pub fn extension(&self) -> &'static str {
        match self.start.rules().game().notation {
            Notation::Own | Notation::Digits => "txt",
            Notation::Ogn { .. } => "ogn",
        }
    }

    /// Reads a record as it was saved, mailed or typed, and checks it by playing it.
    ///
    /// ```
    /// # use siembra_core::Record;
    /// let record = Record::parse(b"[variant kalah] 1. C F b")?;
    /// assert_eq!(record.moves.len(), 3);
    ///
    /// let error = Record::parse(b"[variant kalah] 1. C C").unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1, move 1, "C": that pit is empty"#);
    /// # Ok::<(), siembra_core::RecordError>(())
    /// ```
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordError> {
        Self::read(bytes).map(|(record, _)| record)
    }

    /// As [`Record::parse`], with whatever was passed over or doubted. Show those to the reader.
    ///
    /// ```
    /// # use siembra_core::{Fault, Record};
    /// let (record, doubts) = Record::read("Awalé\n1. F f 3. B c".as_bytes())?;
    /// assert_eq!((record.moves.len(), doubts[0].fault), (4, Fault::Numbering));
    /// # Ok::<(), siembra_core::RecordError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<(Self, Vec<RecordError>), RecordError> {
        let (text, mut doubts) = (decode::text(bytes), Doubts::default());
        let (tags, words) = scan::scan(&text, &mut doubts)?;
        // What is a move depends on the game, so a missing name is the first mistake.
        let written = movetext::read(&words, tags.rules()?, &tags, &mut doubts)?;
        let replayed = replay::replay(&tags, &written)?;
        let record = Self {
            outcome: verdict::outcome(&tags, written.mark, &replayed, &mut doubts)?,
            start: replayed.start,
            moves: replayed.moves,
            names: Sides::from_fn(|side| tags.name(side)),
            date: tags.date(),
        };
        Ok((record, doubts.0))
    }
}
