//! A tournament's log. These types are a stored format, under the same rules as a room's.

use serde::{Deserialize, Serialize};
use siembra_core::{Outcome, Position, Side, Sides};

use crate::ids::{JoinCode, RoomId, TokenHash};
use crate::room::{Name, TimeControl};
use crate::time::Uptime;

/// A player's public number, from 1 in the order of joining.
pub type PlayerId = u16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Founding {
    pub tournament: RoomId,
    pub organiser: TokenHash,
    pub code: JoinCode,
    pub name: Option<Name>,
    /// The even start, which carries the rules.
    pub position: Position,
    pub time_control: Option<TimeControl>,
    pub plan: Plan,
    pub has_chat: bool,
    pub language: Option<Box<str>>,
    /// Between rounds that start by themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub break_seconds: Option<u32>,
    /// Unless it is the first of its season.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season: Option<Season>,
}

impl Founding {
    pub fn has_settings_of(&self, other: &Self) -> bool {
        let settings = |it: &Self| {
            let rules = it.position.rules();
            (
                it.name.clone(),
                rules,
                it.time_control,
                it.plan,
                it.has_chat,
                it.break_seconds,
            )
        };
        settings(self) == settings(other)
    }
}

/// What a tournament takes over from those that led to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Season {
    pub first: RoomId,
    pub previous: RoomId,
    /// This tournament's, from 1.
    pub number: u16,
    /// The version of the previous one that `members` are from.
    pub as_of: u64,
    /// In the order of their numbers. Once the tournament is loaded they are its players instead.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Member {
    pub token: TokenHash,
    pub name: Name,
    /// Their points so far.
    pub halves: u32,
    /// Whether the season's table has them.
    pub is_listed: bool,
    pub has_left: bool,
    pub was_removed: bool,
    pub is_left_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Swiss,
    RoundRobin,
}

/// What the organiser has chosen. Whatever is left out follows from the number of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Plan {
    pub format: Option<Format>,
    /// From 1. A Swiss has at most 30.
    pub rounds: Option<u16>,
    /// Whether each pair plays twice, with the opener changing.
    pub two_games: Option<bool>,
}

/// South opens. With no `north` it is a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub south: PlayerId,
    pub north: Option<PlayerId>,
}

/// How a game ended in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    /// The stores at the end.
    pub seeds: Sides<u8>,
    pub has_moved: Sides<bool>,
}

/// What has been learnt of a game's room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomNews {
    Made,
    /// It is not in the store, and is not to be made.
    Missing,
    Ended(Report),
}

/// A result that the organiser gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GivenResult {
    /// `None` for a draw, or for a forfeit by both.
    pub winner: Option<Side>,
    pub(crate) is_forfeit: bool,
}

/// A result in [`Event::Decided`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BareResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub seeds: Sides<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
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
        /// Whether it was the organiser's doing. Format 5 (4 on PostgreSQL) does not say.
        #[serde(default)]
        was_removed: bool,
        /// Whether it is for this tournament alone, so that they can come back with their own token.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_left_out: bool,
    },
    /// They had left or were resting, and are paired again.
    Returned {
        player: PlayerId,
        /// As in [`Event::Relinked`].
        adds_a_round: bool,
    },
    Joining {
        is_open: bool,
    },
    CodeShown {
        is_shown: bool,
    },
    Planned(Plan),
    BreakSet {
        seconds: Option<u32>,
    },
    /// The round is over, and the next starts by itself.
    BreakBegan {
        ends: Uptime,
    },
    /// The next round, and the format and the number of rounds as they now stand.
    Paired {
        format: Format,
        rounds: u16,
        pairs: Vec<Pair>,
        /// Whether [`RoomNews::Made`] will follow for its rooms. Format 5 (4 on PostgreSQL) has none.
        #[serde(default)]
        reports_rooms: bool,
        /// Those who were not paired, because they have forfeited twice running.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        resting: Vec<PlayerId>,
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
    /// The next tournament has been made, and has the season's totals as of this version.
    PassedOn {
        as_of: u64,
    },
    /// Each player's points in the tournaments before this one, after a correction in one of those.
    TookTotals {
        as_of: u64,
        halves: Vec<u32>,
    },
}
