//! When a room must be looked at although nobody has it open.

use super::clock::Now;
use super::{Clock, Event, Mode, Room};
use crate::time::Uptime;

impl Room {
    /// When the mover is to be warned that their days are running out, by these clocks.
    pub fn warning_at(&self, clock: Clock) -> Option<Uptime> {
        (self.time_control?.warning_at(clock)).filter(|_| self.mode == Mode::Online)
    }

    pub(super) fn warn(&self, now: Now) -> Option<Event> {
        let is_due = self.warning_at(now.clock?)? <= now.uptime && now.flagged().is_none();
        let clock = Clock {
            is_warned: true,
            ..now.clock?.at(now.uptime)
        };
        is_due.then_some(Event::Warned { clock })
    }

    /// Any other flag can wait until somebody looks. A tournament must hear of a game's end.
    pub(super) fn wake_for(&self, clock: Option<Clock>, is_over: bool) -> Option<Uptime> {
        if is_over {
            return self.fixture.is_some().then_some(Uptime::AT_ONCE);
        }
        let is_unattended = self.fixture.is_some() || self.has_days();
        let (_, flag) = clock.filter(|_| is_unattended)?.flag()?;
        self.warning_at(clock?).or(Some(flag))
    }

    pub(super) fn wake_after(&self, event: &Event) -> Option<Uptime> {
        match event {
            Event::ByAddedKey { event, .. } => self.wake_after(event),
            Event::Moved { ply, clock } => {
                self.wake_for(*clock, ply.position.board().turn.is_none())
            }
            Event::Ended { clock, .. } => self.wake_for(*clock, true),
            Event::TookBack { clock, .. } | Event::Paused { clock, .. } => {
                self.wake_for(*clock, false)
            }
            Event::Warned { clock } => self.wake_for(Some(*clock), false),
            Event::Seated { clock, .. } => self.wake_for(*clock, false),
            Event::Rematched { terms, clock, .. } => {
                let control = (terms.as_ref()).map_or(self.time_control, |it| it.time_control);
                control?.warning_at((*clock)?)
            }
            Event::Freed { .. } => None,
            _ => self.wake_for(self.clock, self.game.outcome().is_some()),
        }
    }
}
