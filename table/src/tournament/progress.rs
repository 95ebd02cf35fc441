//! How far one of a tournament's games has got, as its room shows it.

use siembra_core::{Board, Outcome, Sides};

use super::{Report, RoomNews};
use crate::Machine;
use crate::room::{self, Clock, Fixture, Lineup, Room, Ruling};

/// As much of a room as its tournament needs.
pub struct GameProgress {
    version: u64,
    pub(crate) turn_id: u64,
    pub(crate) board: Board,
    pub(crate) clock: Option<Clock>,
    pub(crate) is_paused: bool,
    outcome: Option<Outcome>,
    has_moved: Sides<bool>,
    players: Lineup,
}

impl GameProgress {
    /// `clock` has any grace that the room has given.
    pub fn of(room: &Room, clock: Option<Clock>, fixture: &Fixture) -> Self {
        Self {
            version: room.version(),
            turn_id: room.turn_id(),
            board: room.game().board(),
            clock,
            is_paused: room.is_paused(),
            outcome: room.game().outcome(),
            has_moved: room.has_moved(),
            players: fixture.players.clone(),
        }
    }

    pub fn has_heeded(&self, order: &room::Command) -> bool {
        match order {
            room::Command::Reseat(players) => self.players.is_like(players),
            room::Command::Rule(Ruling::Result { outcome, .. }) => self.outcome == Some(*outcome),
            room::Command::Rule(Ruling::Count | Ruling::Stop) => self.outcome.is_some(),
            _ => false,
        }
    }

    pub fn news(&self) -> RoomNews {
        self.outcome.map_or(RoomNews::Made, |outcome| {
            RoomNews::Ended(Report {
                outcome,
                seeds: self.board.stores,
                has_moved: self.has_moved,
            })
        })
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// After an outage a clock changes with no new version.
    pub fn is_later_than(&self, old: &Self) -> bool {
        old.version < self.version || old.version == self.version && old.clock != self.clock
    }
}
