//! A game as text, in the manner of PGN and of Oware's OGN: tags, then moves as letters.

mod digits;
mod error;
mod fen;
mod movetext;
mod names;
mod ogn;
mod quoting;
mod replay;
mod scan;
mod spelling;
mod tags;
mod verdict;
mod word;
mod write;

use encoding_rs::UTF_8;

use self::error::Doubts;
pub use self::error::{Fault, RecordError};
use self::word::Word;
use crate::rules::game::Notation;
use crate::{Action, Outcome, Position, Side, Sides};

/// One game, finished or not. `Display` writes it as it stands, even if the rules refuse a move.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The most moves that [`Record::read`] reads.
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

    /// Reads a record as it was saved, mailed or typed, and checks it by playing it. It also gives
    /// whatever was passed over or doubted. Show those to the reader.
    ///
    /// ```
    /// # use siembra_core::{Fault, Record};
    /// let (record, doubts) = Record::read("Awalé\n1. F f 3. B c".as_bytes())?;
    /// assert_eq!((record.moves.len(), doubts[0].fault), (4, Fault::Numbering));
    ///
    /// let error = Record::read(b"[variant kalah] 1. C C").unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1, move 1, "C": that pit is empty"#);
    /// # Ok::<(), siembra_core::RecordError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<(Self, Vec<RecordError>), RecordError> {
        let (text, _, has_bad_bytes) = UTF_8.decode(bytes);
        Self::read_decoded(&text, has_bad_bytes)
    }

    /// As [`Record::read`], for bytes that are decoded already. A browser does that itself, and so
    /// need not download a decoder.
    pub fn read_decoded(text: &str, has_bad_bytes: bool) -> Reading {
        let other_breaks = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
        let read = read_text(&text.replace("\r\n", "\n").replace(other_breaks, "\n"));
        if !has_bad_bytes && !text.contains('\0') {
            return read;
        }
        let why = "the file is not UTF-8, so some of its letters are lost; save it as UTF-8";
        let not_utf_8 = RecordError::new(Fault::Encoding, why);
        match read {
            Ok((record, doubts)) if !record.moves.is_empty() => {
                Ok((record, [vec![not_utf_8], doubts].concat()))
            }
            _ => Err(not_utf_8),
        }
    }
}

type Reading = Result<(Record, Vec<RecordError>), RecordError>;

fn read_text(text: &str) -> Reading {
    let mut doubts = Doubts::default();
    let (tags, words) = scan::scan(text, &mut doubts)?;
    let read_as = |named| {
        let (rules, mut doubts) = (tags.rules(named)?, doubts.clone());
        let written = movetext::read(&words, rules, &tags, &mut doubts)?;
        let replayed = replay::replay(rules, &tags, &written)?;
        let record = Record {
            outcome: verdict::outcome(&tags, written.mark, &replayed, &mut doubts)?,
            start: replayed.start,
            moves: replayed.moves,
            names: Sides::from_fn(|side| tags.name(side)),
            date: tags.date(),
        };
        Ok((record, doubts.0))
    };
    // A move that gives its last pit checks itself, so such moves show which game they are of.
    // Among letters, `22-26` is a score.
    let has_letters = (words.iter()).any(|(word, _)| matches!(word, Word::Letter(..)));
    let is_score = |word: &Word| has_letters && matches!(word, Word::Result(_));
    let has_last_pits = (words.iter()).any(|(word, _)| word.has_last_pit() && !is_score(word));
    if let Some(named) = tags.game(has_last_pits)? {
        return read_as(named);
    }
    let is_possible = has_last_pits
        || words
            .iter()
            .all(|(word, _)| matches!(word, Word::Result(_)));
    let readings: Vec<_> = tags
        .games_with_last_pits()
        .filter(|_| is_possible)
        .map(read_as)
        .collect();
    let progress = |reading: &Reading| match reading {
        Ok(_) => (usize::MAX, None),
        Err(error) if error.fault == Fault::BadPosition => (0, None),
        Err(error) => (error.line.unwrap_or(0), error.move_number),
    };
    let furthest = readings
        .iter()
        .max_by_key(|it| progress(it))
        .filter(|best| {
            (readings.iter()).all(|other| progress(other) < progress(best) || other == *best)
        });
    let furthest = furthest.cloned();
    furthest.unwrap_or_else(|| Err(names::no_game("no game")))
}
