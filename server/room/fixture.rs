//! What sets a tournament's room apart: the tournament seats both players, and may end the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_core::{Reason, Side, Sides};

use super::clock::Now;
use super::command::Decision;
use super::seats::Seat;
use super::{Clock, Event, Name, Room, Status, TimeControl};
use crate::ids::{RoomId, TokenHash};
use crate::time::Uptime;

/// The time to reach the board. Then the opener's clock runs, so an absent player loses on time.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(20);

/// A room's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub(crate) tournament: RoomId,
    pub(crate) round: u16,
    pub(crate) game: u16,
    pub(crate) has_chat: bool,
    pub(crate) begun: Uptime,
    pub(crate) players: Lineup,
}

/// Who plays, as of one of the tournament's versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub(crate) as_of: u64,
    pub(crate) tokens: Sides<TokenHash>,
    pub(crate) names: Sides<Name>,
}

/// How an organiser ends a game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ruling {
    Count,
    Winner(Option<Side>),
}

impl Lineup {
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.tokens, &self.names) == (&other.tokens, &other.names)
    }

    pub(super) fn seats(&self) -> Sides<Seat> {
        Sides::from_fn(|side| Seat::taken(self.tokens[side], Some(self.names[side].clone())))
    }
}

impl Fixture {
    pub(super) fn clock(&self, control: TimeControl) -> Clock {
        Clock {
            running: Some(Side::South),
            since: self.begun + TIME_TO_ARRIVE,
            ..control.start()
        }
    }
}

impl Room {
    pub(crate) fn fixture(&self) -> Option<&Fixture> {
        self.fixture.as_deref()
    }

    /// A node that is behind the tournament must not bring back an old token.
    pub(super) fn reseat(&self, players: Lineup) -> Option<Event> {
        let seated = &self.fixture()?.players;
        (players.as_of > seated.as_of && !players.is_like(seated))
            .then_some(Event::Reseated(players))
    }

    pub(super) fn rule(&self, ruling: Ruling, now: Now) -> Decision {
        match ruling {
            _ if self.status() != Status::Playing => Ok(None),
            Ruling::Count => self.count(now),
            Ruling::Winner(winner) => super::play::end(winner, Reason::Ruling, now).into(),
        }
    }
}
