//! An error as a client is told of it.

use serde::Serialize;
use siembra_core::{Fault, PositionError, RecordError, Side};

use crate::Error;

/// An error as it is sent, over HTTP and over the socket alike.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ErrorBody {
    /// For programs. The guide to the API lists them.
    code: &'static str,
    /// In English. It names the cause.
    message: String,
    #[serde(flatten)]
    mistake: Option<Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flaw: Option<Flaw>,
}

/// Why a position cannot be played, in parts from which a page can word it in its own language.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Flaw {
    /// One of `too_many_seeds`, `round`, `empty_row`, `cannot_feed`, `over`, `tuzdyks` and `shape`.
    kind: &'static str,
    side: Option<Side>,
}

impl From<PositionError> for Flaw {
    fn from(error: PositionError) -> Self {
        let (kind, side) = match error {
            PositionError::TooManySeeds(_) => ("too_many_seeds", None),
            PositionError::Round { .. } => ("round", None),
            PositionError::EmptyRow(side) => ("empty_row", Some(side)),
            PositionError::CannotFeed(side) => ("cannot_feed", Some(side)),
            PositionError::NobodyToMove | PositionError::Decided(_) => ("over", None),
            PositionError::TuzdyksAlike(_) => ("tuzdyks", None),
            _ => ("shape", None),
        };
        Self { kind, side }
    }
}

/// What is wrong with a record, in parts from which a page can word it in its own language.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Mistake {
    reason: Fault,
    line: Option<usize>,
    #[serde(rename = "move")]
    move_number: Option<usize>,
    text: String,
}

impl From<&RecordError> for Mistake {
    fn from(error: &RecordError) -> Self {
        Self {
            reason: error.fault,
            line: error.line,
            move_number: error.move_number,
            text: error.text.clone(),
        }
    }
}

impl ErrorBody {
    pub fn new(code: &'static str, message: String) -> Self {
        Self {
            code,
            message,
            mistake: None,
            flaw: None,
        }
    }
}

impl From<&Error> for ErrorBody {
    fn from(error: &Error) -> Self {
        let mut body = Self::new(error.code(), error.to_string());
        match error {
            Error::InvalidRecord(error) => body.mistake = Some(error.into()),
            Error::InvalidPosition(error) => body.flaw = Some((*error).into()),
            _ => {}
        }
        body
    }
}
