//! A tournament's log. These types are a stored format, under the same rules as a room's.

use serde::{Deserialize, Serialize};
use siembra_core::{Outcome, Position, Side, Sides};

use crate::ids::{JoinCode, RoomId, TokenHash};
use crate::room::{Name, TimeControl};
use crate::store::Reading;

/// A player's public number, from 1 in the order of joining.
pub(crate) type PlayerId = u16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Founding {
    /// It must stay the first field: [`Reading::is_tournament`] looks for it.
    pub(crate) tournament: RoomId,
    pub(crate) organiser: TokenHash,
    pub(crate) code: JoinCode,
    pub(crate) name: Option<Name>,
    /// The even start, which carries the rules.
    pub(crate) position: Position,
    pub(crate) time_control: Option<TimeControl>,
    pub(crate) plan: Plan,
    pub(crate) has_chat: bool,
    pub(crate) language: Option<Box<str>>,
}

impl Reading {
    /// Tells a tournament's log from a room's.
    pub(crate) fn is_tournament(&self) -> bool {
        let Self::Entries(entries) = self else {
            return false;
        };
        entries
            .first()
            .is_some_and(|first| first.json.starts_with(r#"{"tournament":"#))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    Swiss,
    RoundRobin,
}

/// What the organiser has chosen. Whatever is left out follows from the number of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Plan {
    pub(crate) format: Option<Format>,
    /// From 1. A Swiss has at most 30.
    pub(crate) rounds: Option<u16>,
    /// Whether each pair plays twice, with the opener changing.
    pub(crate) two_games: Option<bool>,
}

/// South opens. With no `north` it is a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) south: PlayerId,
    pub(crate) north: Option<PlayerId>,
}

/// How a game ended in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) outcome: Outcome,
    /// The stores at the end.
    pub(crate) seeds: Sides<u8>,
    pub(crate) has_moved: Sides<bool>,
}

/// What has been learnt of a game's room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomNews {
    Made,
    /// It is not in the store, and is not to be made.
    Missing,
    Ended(Report),
}

/// A result that the organiser gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GivenResult {
    /// `None` for a draw, or for a forfeit by both.
    pub(crate) winner: Option<Side>,
    pub(crate) is_forfeit: bool,
}

/// A result in [`Event::Decided`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BareResult {
    /// `None` for a draw.
    pub(crate) winner: Option<Side>,
    pub(crate) seeds: Sides<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Joined {
        token: TokenHash,
        name: Name,
    },
    Renamed {
        player: PlayerId,
        name: Name,
    },
    /// It also brings back a player who had left.
    Relinked {
        player: PlayerId,
        token: TokenHash,
        /// Whether the present round was to be the last, and they need another to meet everyone.
        #[serde(default)]
        adds_a_round: bool,
    },
    /// They lose whatever games of this round they have not finished.
    Left {
        player: PlayerId,
    },
    Joining {
        is_open: bool,
    },
    Planned(Plan),
    /// The next round, and the format and the number of rounds as they now stand.
    Paired {
        format: Format,
        rounds: u16,
        pairs: Vec<Pair>,
        /// Whether [`RoomNews::Made`] will follow for its rooms. Format 5 (4 on PostgreSQL) has none.
        #[serde(default)]
        reports_rooms: bool,
    },
    /// Each is a game's number, and the news of its room.
    Reported {
        round: u16,
        rooms: Vec<(u16, RoomNews)>,
    },
    Ruled {
        round: u16,
        number: u16,
        result: GivenResult,
    },
    /// Only in logs from format 5 (4 on PostgreSQL) and before, which do not say how a game ended.
    /// A game's first result counts as played, and any later one as a ruling.
    Decided {
        round: u16,
        results: Vec<(u16, BareResult)>,
    },
    /// The rooms of the rounds before the present one have been told of all up to this version.
    Followed {
        as_of: u64,
    },
    /// Games that are being played are stopped, and those that have no room yet are dropped.
    Finished,
}
