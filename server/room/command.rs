//! What can be asked of a room, and its two kinds of answer.

use siembra_core::{Action, IllegalAction, NoSuchPit, Side, Step};

use super::{Event, Name};
use crate::ids::TokenHash;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Take the free seat.
    Sit {
        token: TokenHash,
        name: Option<Name>,
    },
    /// Set or clear the sender's name.
    Rename(Option<Name>),
    /// `pit` is unchecked, because a bad pit is the last of the reasons to refuse a move.
    Move { turn_id: u64, pit: i64 },
    /// What the computer chose. No client can send this.
    ComputerMove { turn_id: u64, action: Action },
}

/// A change that a room has agreed to.
#[derive(Debug)]
pub(crate) struct Decision {
    pub(crate) event: Event,
    /// For those who are looking on. Steps are not stored.
    pub(crate) steps: Vec<Step>,
}

impl From<Event> for Decision {
    fn from(event: Event) -> Self {
        let steps = Vec::new();
        Self { event, steps }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("both seats are taken")]
    RoomFull,
    #[error("this token holds no seat in this room")]
    BadToken,
    #[error("a name is one line of at most {0} characters")]
    InvalidName(usize),
    #[error("{0}")]
    NotAllowed(&'static str),
    #[error("you are watching, and hold no seat")]
    NotSeated,
    #[error("no game is being played: it has not started, or is over")]
    NotPlaying,
    #[error("the move answers turn {turn_id}, but the turn is now {present}")]
    StaleTurn { turn_id: u64, present: u64 },
    #[error("{0} is to move")]
    NotYourTurn(Side),
    #[error(transparent)]
    NoSuchPit(#[from] NoSuchPit),
    #[error(transparent)]
    IllegalMove(#[from] IllegalAction),
}

impl Refusal {
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::RoomFull => "room_full",
            Self::BadToken => "bad_token",
            Self::InvalidName(_) => "invalid_name",
            Self::NotAllowed(_) => "not_allowed",
            Self::NotSeated => "not_seated",
            Self::NotPlaying => "not_playing",
            Self::StaleTurn { .. } => "stale_turn",
            Self::NotYourTurn(_) => "not_your_turn",
            Self::NoSuchPit(_) | Self::IllegalMove(_) => "illegal_move",
        }
    }
}
