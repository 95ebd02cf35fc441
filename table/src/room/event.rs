//! A room's log: one [`Founding`], then an [`Event`] for each later version.
//!
//! These types are the stored format. Add variants, and fields that have defaults; never rename
//! or remove one. A release refuses a room that holds a name which it does not know.

use serde::{Deserialize, Serialize};
use siembra_core::{HeadStart, Level, Position, Side, Sides, Strength};

use super::game::Ending;
use super::{
    Clock, Fixture, KeyId, KeyUse, Lineup, Mode, Name, Offer, OfferKind, Ply, SeatRequest, Terms,
    TimeControl, Words,
};
use crate::ids::TokenHash;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Founding {
    pub mode: Mode,
    /// Set in a `computer` room, and only there.
    pub level: Option<Level>,
    /// The computer's step, unless it is the level's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    pub time_control: Option<TimeControl>,
    pub maker: TokenHash,
    pub name: Option<Name>,
    /// In a `local` room, where they take the place of `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<Sides<Option<Name>>>,
    /// The maker's, for the link's preview.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Box<str>>,
    /// The maker's, unless it is south.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    pub position: Position,
    /// `position` has it already. It is kept for the rematches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head_start: Option<HeadStart>,
    /// Moves from `position` that were made before the room was.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Ply>,
    /// In a tournament's room. Its players then take the place of `maker` and `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixture: Option<Box<Fixture>>,
}

impl Founding {
    /// A room with no clock, no names and no computer, whose maker sits south.
    pub fn new(mode: Mode, maker: TokenHash, position: Position) -> Self {
        Self {
            mode,
            level: None,
            strength: None,
            time_control: None,
            maker,
            name: None,
            names: None,
            language: None,
            side: None,
            position,
            head_start: None,
            given: Vec::new(),
            fixture: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Seated {
        side: Side,
        token: TokenHash,
        name: Option<Name>,
        /// Only where they start to run, as a clock of days does.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
    },
    SeatAsked(SeatRequest),
    SeatGranted(SeatRequest),
    /// The request was refused or withdrawn, or the seat's holder came back.
    SeatRefused,
    Revoked {
        side: Side,
        key: KeyId,
    },
    Freed {
        side: Side,
    },
    Renamed {
        side: Side,
        name: Option<Name>,
    },
    /// The tournament has renamed or removed a player, or given one a new token.
    Reseated(Lineup),
    /// North has opened a tournament's game in which south has yet to move.
    NorthCame,
    /// The organiser has stopped the clocks, or let them run again.
    Paused {
        is_paused: bool,
        clock: Option<Clock>,
    },

    Moved {
        ply: Ply,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
    },
    /// A tournament's ruling can follow the end of a game, and then takes the place of its result.
    Ended {
        ending: Ending,
        clock: Option<Clock>,
    },
    /// The mover's days are running out.
    Warned {
        clock: Clock,
    },
    Offered(Offer),
    /// An offer of a rematch on other terms.
    OfferedTerms {
        by: Side,
        terms: Box<Terms>,
    },
    Declined(Offer),
    Withdrew(Offer),
    /// The game goes back to where it stood after its first `plies` moves.
    TookBack {
        plies: usize,
        clock: Option<Clock>,
    },
    Rematched {
        position: Position,
        /// Unless they stay as they were.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        terms: Option<Box<Terms>>,
        /// As in [`Event::Seated`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
    },

    Said {
        side: Side,
        words: Words,
    },
    Muted {
        side: Side,
        muted: bool,
    },

    /// Any event that a token brought about which was added to `side`'s seat.
    ByAddedKey {
        side: Side,
        key: KeyId,
        #[serde(rename = "deed")]
        key_use: KeyUse,
        event: Box<Self>,
    },
}

impl Event {
    /// The offer that it makes, if it makes one.
    pub(super) fn offer(&self) -> Option<Offer> {
        match *self {
            Self::Offered(offer) => Some(offer),
            Self::OfferedTerms { by, .. } => {
                let kind = OfferKind::Rematch;
                Some(Offer { kind, by })
            }
            _ => None,
        }
    }
}
