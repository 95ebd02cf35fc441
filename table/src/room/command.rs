//! What can be asked of a room, and its two kinds of answer.

use siembra_core::{Action, HeadStartError, IllegalAction, NoSuchPit, RulesError, Side, Sides};

use super::{
    Clock, Event, KeyId, KeyUse, Lineup, Name, OfferKind, Ruling, SeatRequest, TermsChange, Words,
};
use crate::ids::TokenHash;
use crate::time::{Timestamp, Uptime};

#[derive(Clone, Debug)]
pub enum Command {
    /// Take the free seat.
    Sit {
        token: TokenHash,
        name: Option<Name>,
    },
    /// Ask to be let into a taken seat whose holder is offline.
    AskForSeat(SeatRequest),
    /// Take back the request of this token.
    Withdraw(TokenHash),
    /// End a request whose seat's holder is back. No client can send this.
    DropRequest,
    /// Answer that request.
    Admit {
        code: String,
        accept: bool,
    },
    Revoke(KeyId),
    FreeSeat,
    /// Set or clear the name on one of the sender's seats.
    Rename {
        side: Option<Side>,
        name: Option<Name>,
    },
    /// From the room's tournament. No client can send this.
    Reseat(Lineup),
    /// Likewise.
    Rule(Ruling),
    /// Likewise.
    Pause(bool),
    /// The sender has opened the room. No client can send this.
    Arrive,

    Move {
        turn_id: u64,
        /// A bad pit is the last of the reasons to refuse a move.
        action: Result<Action, NoSuchPit>,
    },
    /// What the computer chose. No client can send this.
    ComputerMove {
        turn_id: u64,
        action: Action,
    },
    /// End the game if a clock has run out. No client can send this.
    Flag,
    /// Warn the mover if their days are running out. No client can send this.
    Warn,
    Resign,
    Offer(OfferKind),
    OfferRematch(Box<TermsChange>),
    /// End the sender's own offer.
    WithdrawOffer,
    Answer {
        kind: OfferKind,
        accept: bool,
        /// The version that the sender has seen. An offer that was made since is not meant.
        as_of: Option<u64>,
    },

    Say(Words),
    Mute(bool),
}

impl Command {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::ComputerMove { .. })
    }

    /// What it would do in a seat's name.
    pub(super) fn key_use(&self) -> Option<KeyUse> {
        Some(match self {
            Self::Move { .. } => KeyUse::Move,
            Self::Resign => KeyUse::Resign,
            Self::Offer(_) | Self::OfferRematch(_) | Self::WithdrawOffer => KeyUse::Offer,
            Self::Answer { accept: true, .. } | Self::Admit { accept: true, .. } => KeyUse::Accept,
            Self::Answer { .. } | Self::Admit { .. } => KeyUse::Decline,
            Self::Rename { .. } => KeyUse::Rename,
            Self::Say(_) => KeyUse::Chat,
            Self::Mute(_) => KeyUse::Mute,
            Self::Revoke(_) => KeyUse::Revoke,
            _ => return None,
        })
    }

    /// Whether it could be repeated without end, or make room for commands that can. The rest are
    /// bounded by the rules, so a full log need not refuse them.
    pub(super) fn is_repeatable(&self) -> bool {
        matches!(
            self,
            Self::AskForSeat(_)
                | Self::FreeSeat
                | Self::Rename { .. }
                | Self::Offer(_)
                | Self::OfferRematch(_)
                | Self::Say(_)
                | Self::Mute(_)
                | Self::Pause(true)
        )
    }
}

/// All that a room knows of the world outside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub sender: Option<TokenHash>,
    pub now: Uptime,
    /// The clocks, if an outage has made them kinder than the stored ones.
    pub clock: Option<Clock>,
    pub date: Timestamp,
    pub connected: Sides<bool>,
}

/// `None` means that things already are as the command would have them.
pub type Decision = Result<Option<Event>, Refusal>;

impl From<Event> for Decision {
    fn from(event: Event) -> Self {
        Ok(Some(event))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("both seats are taken")]
    RoomFull,
    #[error("this token holds no such place here")]
    BadToken,
    #[error("that seat's holder is connected")]
    SeatInUse,
    #[error("too many have asked for a seat here; try again shortly")]
    TooManyRequests,
    #[error("a name is one line of at most {0} characters, with something to see")]
    InvalidName(usize),
    #[error("a chat message is one line of 1 to {0} characters")]
    InvalidChat(usize),
    #[error("this room's log is full: finish the game, then make a new room")]
    LogFull,
    #[error("chat is turned off")]
    Muted,
    #[error("round {0} still has games that are being played")]
    RoundRunning(u16),
    #[error("this tournament takes no more players: {0}")]
    JoiningClosed(&'static str),
    #[error("there is no such offer or request to answer")]
    NoOffer,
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
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    HeadStart(#[from] HeadStartError),
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::RoomFull => "room_full",
            Self::BadToken => "bad_token",
            Self::SeatInUse => "seat_in_use",
            Self::TooManyRequests => "rate_limited",
            Self::InvalidName(_) => "invalid_name",
            Self::InvalidChat(_) => "invalid_chat",
            Self::LogFull => "room_limit",
            Self::Muted => "muted",
            Self::RoundRunning(_) => "round_running",
            Self::JoiningClosed(_) => "joining_closed",
            Self::NoOffer => "no_offer",
            Self::NotAllowed(_) => "not_allowed",
            Self::NotSeated => "not_seated",
            Self::NotPlaying => "not_playing",
            Self::StaleTurn { .. } => "stale_turn",
            Self::NotYourTurn(_) => "not_your_turn",
            Self::NoSuchPit(_) | Self::IllegalMove(_) => "illegal_move",
            Self::Rules(RulesError::UnknownGame(_)) => "unknown_game",
            Self::Rules(_) => "invalid_options",
            Self::HeadStart(_) => "invalid_head_start",
        }
    }
}

/// Refuses with `not_allowed` and the reason, unless `condition` holds.
pub fn allow(condition: bool, otherwise: &'static str) -> Result<(), Refusal> {
    condition
        .then_some(())
        .ok_or(Refusal::NotAllowed(otherwise))
}
