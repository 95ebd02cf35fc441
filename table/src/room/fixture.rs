//! What sets a tournament's room apart: the tournament seats both players, and may end the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_core::{Outcome, Reason, Side, Sides};

use super::clock::Now;
use super::command::{Decision, allow};
use super::game::Ending;
use super::seats::Seat;
use super::{Clock, Event, Name, Room, Seats, Status, TimeControl};
use crate::ids::{RoomId, TokenHash};
use crate::time::Uptime;

/// The time to reach the board. Then the opener's clock runs, so that an absent player forfeits.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(20);

/// A room's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: RoomId,
    pub round: u16,
    pub game: u16,
    /// The tournament's. Format 5 (4 on PostgreSQL) has neither this nor the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// 1 or 2, where each pair plays twice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_of_pair: Option<u8>,
    pub has_chat: bool,
    pub begun: Uptime,
    pub players: Lineup,
}

/// Who plays, as of one of the tournament's versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub as_of: u64,
    pub tokens: Sides<TokenHash>,
    pub names: Sides<Name>,
    /// The token of a player who has left the tournament holds no seat.
    #[serde(default)]
    pub has_left: Sides<bool>,
}

/// What a tournament's room knows of why a player may not be at the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Attendance {
    pub(super) has_north_come: bool,
    /// The organiser has stopped the clocks.
    pub(super) is_paused: bool,
}

/// How a tournament ends a game.
#[derive(Clone, Copy, Debug)]
pub enum Ruling {
    Count,
    /// A count, unless a side has yet to move: someone who never came must not win by it.
    Stop,
    /// It also takes the place of any result that the game has.
    Result {
        outcome: Outcome,
        /// The tournament's version.
        as_of: u64,
    },
}

impl Lineup {
    pub fn is_like(&self, other: &Self) -> bool {
        self.tokens == other.tokens && self.names == other.names && self.has_left == other.has_left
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
    pub fn fixture(&self) -> Option<&Fixture> {
        self.fixture.as_deref()
    }

    /// A node that is behind the tournament must not bring back an old token.
    pub(super) fn reseat(&self, players: Lineup) -> Option<Event> {
        let seated = &self.fixture()?.players;
        (players.as_of > seated.as_of && !players.is_like(seated))
            .then_some(Event::Reseated(players))
    }

    pub(super) fn follow_lineup(&mut self, players: Lineup) {
        let Some(fixture) = &mut self.fixture else {
            return;
        };
        for side in Side::BOTH {
            let (seat, token) = (&mut self.seats[side], players.tokens[side]);
            seat.name = Some(players.names[side].clone());
            seat.hand_to(Some(token).filter(|_| !players.has_left[side]));
            if token != fixture.players.tokens[side] {
                seat.hears_chat_after = self.version;
            }
        }
        fixture.players = players;
    }

    pub fn has_moved(&self) -> Sides<bool> {
        Sides::from_fn(|side| self.seats[side].has_played)
    }

    /// Whether the holder of `seats` is north, and must be known to have come. North cannot show
    /// that by moving until south has moved.
    pub fn awaits(&self, seats: Seats) -> bool {
        let can_flag = self.fixture.is_some() && self.clock.is_some() && self.to_move().is_some();
        can_flag
            && seats.holds(Side::North)
            && !self.attendance.has_north_come
            && !self.has_moved().south
    }

    /// Whether a flag that falls now finds that neither player has come.
    pub(super) fn is_deserted(&self, connected: Sides<bool>) -> bool {
        self.awaits(Seats::only(Side::North)) && !connected.north
    }

    pub fn is_paused(&self) -> bool {
        self.attendance.is_paused && self.status() == Status::Playing
    }

    pub(super) fn pause(&self, is_paused: bool, now: Now) -> Decision {
        allow(self.clock.is_some(), "this game has no clock")?;
        let is_playing = self.status() == Status::Playing && now.flagged().is_none();
        allow(is_playing, "this game is over")?;
        let mut clock = now.switch(self.to_move().filter(|_| !is_paused));
        if let Some(clock) = clock.as_mut().filter(|_| !self.has_moved().south) {
            clock.since = clock.since + TIME_TO_ARRIVE;
        }
        Ok((is_paused != self.attendance.is_paused).then_some(Event::Paused { is_paused, clock }))
    }

    pub(super) fn rule(&self, ruling: Ruling, now: Now) -> Decision {
        match ruling {
            // A node that is behind the tournament must not bring back an old ruling.
            Ruling::Result { outcome, as_of } => {
                if self.game.outcome() == Some(outcome) || as_of <= self.game.ruled_as_of() {
                    return Ok(None);
                }
                let ending = Ending {
                    ruled_as_of: Some(as_of),
                    ..outcome.into()
                };
                now.end(ending).into()
            }
            _ if self.status() != Status::Playing => Ok(None),
            Ruling::Stop if self.has_moved() != Sides::from_fn(|_| true) => {
                super::play::end(None, Reason::Unplayed, now).into()
            }
            Ruling::Count | Ruling::Stop => self.count(now),
        }
    }
}
