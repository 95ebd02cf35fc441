//! A tournament that runs by itself: a break follows each round, and the next round follows that.

use std::time::Duration;

use super::{Event, Game, Tournament};
use crate::room::Status;
use crate::time::Uptime;

const LONGEST_BREAK: u32 = 24 * 60 * 60;

/// Refuses a break that is too long.
pub fn check_break(seconds: Option<u32>) -> Result<Option<u32>, String> {
    match seconds {
        Some(seconds) if seconds > LONGEST_BREAK => Err(format!(
            "break_seconds must be 0 to {LONGEST_BREAK}, not {seconds}"
        )),
        _ => Ok(seconds),
    }
}

impl Tournament {
    pub(crate) fn break_seconds(&self) -> Option<u32> {
        self.break_seconds
    }

    /// Whether a round is over, and the next is to start by itself.
    pub fn is_in_a_break(&self) -> bool {
        self.break_seconds.is_some() && self.status() == Status::Playing && self.is_round_over()
    }

    /// When the next round starts by itself, once that is known.
    pub fn break_ends(&self) -> Option<Uptime> {
        self.break_ends.filter(|_| self.is_in_a_break())
    }

    /// Whether the time has come to begin the break, or to end it.
    pub fn is_due_to_advance(&self, now: Uptime) -> bool {
        self.is_in_a_break() && self.break_ends.is_none_or(|ends| ends <= now)
    }

    pub(super) fn advance(&self, now: Uptime) -> Option<Event> {
        let seconds = self.break_seconds.filter(|_| self.is_due_to_advance(now))?;
        // With nobody left to pair, it must end rather than wait for ever.
        Some(
            if self.ready_and_resting().0.len() < 2 && self.break_ends.is_some() {
                Event::Finished
            } else if self.break_ends.is_some() {
                self.pair()
            } else {
                let ends = now + Duration::from_secs(seconds.into());
                Event::BreakBegan { ends }
            },
        )
    }

    /// Its rooms wake it when their games end, so it need not watch them.
    pub(super) fn next_work(&self) -> Option<Uptime> {
        let lacks_a_room = |game: &Game| game.needs_a_room() && self.is_due(self.round(), game);
        if self.owes_totals() || self.games().iter().any(lacks_a_room) {
            return Some(Uptime::AT_ONCE);
        }
        (self.is_in_a_break()).then(|| self.break_ends.unwrap_or(Uptime::AT_ONCE))
    }
}
