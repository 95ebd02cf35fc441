//! Why a text is not a record, and where.

use std::fmt;

use serde::Serialize;

/// An error quotes no more than this many characters of what it was given.
const MAX_QUOTE: usize = 60;

/// The kind of mistake or doubt in a record. It serialises as a code by which a page can translate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// There is no text.
    Empty,
    /// The bytes are not UTF-8, and no byte order mark says that they are UTF-16.
    Encoding,
    /// A tag is malformed, misspelt, or given twice with different values.
    BadTag,
    /// The game is not named, or is not one of [`GAMES`](crate::GAMES).
    UnknownGame,
    /// The game has no such option, or the option no such value.
    BadOption,
    /// The position to start from cannot be read or played.
    BadPosition,
    /// Something among the moves is not a move.
    BadWord,
    /// The rules do not allow a move.
    IllegalMove,
    /// A move belongs to the side that is not to move.
    WrongSide,
    /// Something follows the end of the game.
    AfterTheEnd,
    /// The result is not the one that the moves lead to.
    WrongResult,
    /// There are more than [`Record::MAX_MOVES`](crate::Record::MAX_MOVES) moves.
    TooLong,
    /// A tag that is not known was passed over.
    UnknownTag,
    /// Text that may hold moves was passed over.
    PassedOver,
    /// What might have been a comment or move numbers was read as moves.
    ReadAsMoves,
    /// The move numbers skip, so moves may be missing.
    Numbering,
}

/// The first mistake in a record, or a doubt about one that was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    /// Its kind.
    pub fault: Fault,
    /// Its line, from 1, unless something is missing altogether.
    pub line: Option<usize>,
    /// The move number that it stands under. Where none is written, every move counts, from 1.
    pub move_number: Option<usize>,
    /// The word or tag at fault, cut short if it is long.
    pub text: String,
    explanation: String,
}

impl RecordError {
    pub(super) fn new(fault: Fault, explanation: impl fmt::Display) -> Self {
        Self {
            fault,
            line: None,
            move_number: None,
            text: String::new(),
            explanation: explanation.to_string(),
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}, ")?;
            if let Some(number) = self.move_number {
                write!(f, "move {number}, ")?;
            }
            if self.text.starts_with('[') {
                write!(f, "{}: ", self.text)?;
            } else {
                write!(f, "\"{}\": ", self.text)?;
            }
        }
        f.write_str(&self.explanation)
    }
}

/// What was passed over or doubted on the way. It keeps the first few of each kind.
#[derive(Clone, Default)]
pub(super) struct Doubts(pub(super) Vec<RecordError>);

impl Doubts {
    pub(super) fn add(&mut self, doubt: RecordError) {
        const OF_A_KIND: usize = 3;
        if self
            .0
            .iter()
            .filter(|known| known.fault == doubt.fault)
            .count()
            < OF_A_KIND
        {
            self.0.push(doubt);
        }
    }
}

/// A piece of a record, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
    pub(super) move_number: Option<usize>,
}

impl Span<'_> {
    pub(super) fn error(self, fault: Fault, explanation: impl fmt::Display) -> RecordError {
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        RecordError {
            line: Some(self.line),
            move_number: self.move_number,
            text: self.text.chars().take(MAX_QUOTE).map(visible).collect(),
            ..RecordError::new(fault, explanation)
        }
    }
}
