//! How far one of a tournament's games has got, as its room shows it.

use siembra_core::{Board, Outcome, Sides};

use super::{Report, RoomNews};
use crate::Machine;
use crate::protocol::{
    Snapshot, WallBoard, {self},
};
use crate::room::{
    Clock, Fixture, Lineup, Ruling, TimeControl, {self},
};
use crate::time::Uptime;

/// As much of a room as its tournament needs.
pub struct GameProgress {
    version: u64,
    turn_id: u64,
    board: Board,
    clock: Option<Clock>,
    is_paused: bool,
    outcome: Option<Outcome>,
    has_moved: Sides<bool>,
    players: Lineup,
}

impl GameProgress {
    pub fn of(now: Snapshot, fixture: &Fixture) -> Self {
        Self {
            version: now.room.version(),
            turn_id: now.room.turn_id(),
            board: now.room.game().board(),
            clock: now.clock,
            is_paused: now.room.is_paused(),
            outcome: now.room.game().outcome(),
            has_moved: now.room.has_moved(),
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

    pub fn on_the_wall(&self, number: u16, control: Option<TimeControl>, now: Uptime) -> WallBoard {
        let clock = control.zip(self.clock);
        WallBoard {
            number,
            turn_id: self.turn_id,
            board: self.board,
            clock: clock.map(|(control, clock)| protocol::Clock::new(control, clock, now)),
            paused: self.is_paused,
        }
    }
}
