//! What can be wrong with a request, wherever it is answered.

use siembra_core::{HeadStartError, PositionError, RecordError, RulesError};

use crate::room::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    BadMessage(String),
    #[error("{0}")]
    InvalidOptions(String),
    #[error("{0}")]
    MalformedPosition(String),
    #[error(transparent)]
    InvalidPosition(PositionError),
    #[error(transparent)]
    InvalidRecord(RecordError),
    #[error("{0}")]
    InvalidClock(String),
    #[error("this room has no game with that number")]
    NoSuchGame,
    #[error("there is no such puzzle; name one such as kalah-1, or a date such as 2026-12-31")]
    NoSuchPuzzle,
    #[error("{0}")]
    NoAnalysis(&'static str),
}

impl Error {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.code(),
            Self::BadRequest(_) => "bad_request",
            Self::BadMessage(_) => "bad_message",
            Self::InvalidOptions(_) => "invalid_options",
            Self::MalformedPosition(_) | Self::InvalidPosition(_) => "invalid_position",
            Self::InvalidRecord(_) => "invalid_record",
            Self::InvalidClock(_) => "invalid_clock",
            Self::NoSuchGame | Self::NoSuchPuzzle => "not_found",
            Self::NoAnalysis(_) => "no_analysis",
        }
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<HeadStartError> for Error {
    fn from(error: HeadStartError) -> Self {
        Self::Refused(error.into())
    }
}
