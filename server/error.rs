//! Every error that a client can be told, with its code and its HTTP status.

use axum::http::StatusCode;
use serde::Serialize;
use siembra_core::{Fault, PositionError, RecordError, RulesError, Side};

use crate::ids::Access;
use crate::room::Refusal;
use crate::store::StoreError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    BadMessage(String),
    #[error("{0}")]
    UnknownGame(String),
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
    #[error("{0}")]
    InvalidSubscription(&'static str),
    #[error("no copy has this id; one is kept for only an hour")]
    NoSuchTransfer,
    #[error("this link is for watching, and cannot hold a seat")]
    WatchOnly,
    #[error("this server needs its password to make a room")]
    BadPassword,
    #[error("the request's body did not arrive in time")]
    Timeout,
    #[error("this route takes only a WebSocket; a proxy in between must pass the upgrade on ({0})")]
    UpgradeRequired(String),
    #[error("the server has as many {0} as it allows")]
    ServerFull(&'static str),
    #[error("this room has as many sockets as it allows")]
    RoomCrowded,
    #[error("no room has this id")]
    RoomNotFound,
    #[error("this room has no game with that number")]
    NoSuchGame,
    #[error("there is no such puzzle; name one such as kalah-1, or a date such as 2026-12-31")]
    NoSuchPuzzle,
    #[error("no tournament that can be joined has this code")]
    NoSuchCode,
    #[error("there is no such route")]
    NotFound,
    #[error("this route does not take that method")]
    MethodNotAllowed,
    #[error("the {what} is over the limit of {limit} bytes")]
    TooLarge { what: &'static str, limit: usize },
    #[error("the request's headers are over the limit of {0} bytes")]
    HeadersTooLarge(usize),
    #[error("too many {0}; try again shortly")]
    RateLimited(&'static str),
    #[error("{0}")]
    NoAnalysis(&'static str),
    #[error("the server has too much to work out; try again shortly")]
    Busy,
    #[error("this room's stored log cannot be read")]
    RoomDamaged,
    #[error(
        "a newer Siembra wrote to this room, and this one does not know the {0}; \
         the room is untouched, and will open once the server is upgraded"
    )]
    RoomTooNew(String),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the server is restarting; try again shortly")]
    Stopping,
}

impl Error {
    pub(crate) fn code(&self) -> &'static str {
        self.kind().0
    }

    pub(crate) fn status(&self) -> StatusCode {
        self.kind().1
    }

    fn kind(&self) -> (&'static str, StatusCode) {
        match self {
            Self::Refused(bad @ Refusal::InvalidName(_)) => (bad.code(), StatusCode::BAD_REQUEST),
            Self::Refused(it @ Refusal::TooManyRequests) => {
                (it.code(), StatusCode::TOO_MANY_REQUESTS)
            }
            Self::Refused(refusal) => (refusal.code(), StatusCode::CONFLICT),
            Self::BadRequest(_) => ("bad_request", StatusCode::BAD_REQUEST),
            Self::BadMessage(_) => ("bad_message", StatusCode::BAD_REQUEST),
            Self::UnknownGame(_) => ("unknown_game", StatusCode::BAD_REQUEST),
            Self::InvalidOptions(_) => ("invalid_options", StatusCode::BAD_REQUEST),
            Self::MalformedPosition(_) | Self::InvalidPosition(_) => {
                ("invalid_position", StatusCode::BAD_REQUEST)
            }
            Self::InvalidClock(_) => ("invalid_clock", StatusCode::BAD_REQUEST),
            Self::InvalidRecord(_) => ("invalid_record", StatusCode::BAD_REQUEST),
            Self::InvalidSubscription(_) => ("invalid_subscription", StatusCode::BAD_REQUEST),
            Self::WatchOnly => ("watch_only", StatusCode::FORBIDDEN),
            Self::BadPassword => ("bad_password", StatusCode::FORBIDDEN),
            Self::Timeout => ("timeout", StatusCode::REQUEST_TIMEOUT),
            Self::UpgradeRequired(_) => ("upgrade_required", StatusCode::UPGRADE_REQUIRED),
            Self::ServerFull(_) => ("server_full", StatusCode::SERVICE_UNAVAILABLE),
            Self::RoomCrowded => ("room_crowded", StatusCode::SERVICE_UNAVAILABLE),
            Self::RoomNotFound => ("room_not_found", StatusCode::NOT_FOUND),
            Self::NotFound
            | Self::NoSuchGame
            | Self::NoSuchTransfer
            | Self::NoSuchPuzzle
            | Self::NoSuchCode => ("not_found", StatusCode::NOT_FOUND),
            Self::MethodNotAllowed => ("method_not_allowed", StatusCode::METHOD_NOT_ALLOWED),
            Self::TooLarge { .. } => ("too_large", StatusCode::PAYLOAD_TOO_LARGE),
            Self::HeadersTooLarge(_) => ("too_large", StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE),
            Self::RateLimited(_) => ("rate_limited", StatusCode::TOO_MANY_REQUESTS),
            Self::NoAnalysis(_) => ("no_analysis", StatusCode::CONFLICT),
            Self::Busy => ("busy", StatusCode::SERVICE_UNAVAILABLE),
            Self::RoomDamaged | Self::RoomTooNew(_) => {
                ("room_damaged", StatusCode::INTERNAL_SERVER_ERROR)
            }
            Self::Store(_) => ("store_unavailable", StatusCode::SERVICE_UNAVAILABLE),
            Self::Stopping => ("stopping", StatusCode::SERVICE_UNAVAILABLE),
        }
    }
}

impl Access {
    pub(crate) fn may_play(self) -> Result<()> {
        match self {
            Self::Play => Ok(()),
            Self::Watch => Err(Error::WatchOnly),
        }
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::UnknownGame(_) => Self::UnknownGame(error.to_string()),
            _ => Self::InvalidOptions(error.to_string()),
        }
    }
}

/// An error as it is sent, over HTTP and over the socket alike.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ErrorBody {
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Mistake {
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

impl From<&Error> for ErrorBody {
    fn from(error: &Error) -> Self {
        Self {
            code: error.code(),
            message: error.to_string(),
            mistake: match error {
                Error::InvalidRecord(error) => Some(error.into()),
                _ => None,
            },
            flaw: match *error {
                Error::InvalidPosition(error) => Some(error.into()),
                _ => None,
            },
        }
    }
}
