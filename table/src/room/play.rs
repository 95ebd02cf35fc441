//! Decisions about the game itself: moves, resigning, and a fallen flag.

use siembra_core::{Action, Outcome, Reason, Side, Sides};

use super::clock::Now;
use super::command::Decision;
use super::game::Ending;
use super::pace::{LONGEST_BACKLOG, animation};
use super::{Event, Ply, Refusal, Room, Seats};

impl Room {
    /// The side for which the holder of `seats` may answer `turn_id`.
    pub(super) fn mover(&self, seats: Seats, turn_id: u64) -> Result<Side, Refusal> {
        seats.any()?;
        let side = self.to_move().ok_or(Refusal::NotPlaying)?;
        if turn_id != self.turn_id {
            let present = self.turn_id;
            return Err(Refusal::StaleTurn { turn_id, present });
        }
        if !seats.holds(side) {
            return Err(Refusal::NotYourTurn(side));
        }
        Ok(side)
    }

    pub(super) fn play(&self, side: Side, action: Action, now: Now) -> Decision {
        let played = self.game.position().play(action)?;
        let next = played.position.board().turn;
        let clock = now.clock.zip(self.time_control).map(|(before, control)| {
            let is_timed = self.is_timed || self.has_days() || self.game.has_moved(side.other());
            let mut clock = before.switch(now.uptime, self.timed(next).filter(|_| is_timed));
            if before.running == Some(side) && next != Some(side) {
                clock.left_ms[side] = clock.left_ms[side].saturating_add(control.increment_ms);
            }
            if next != Some(side) {
                clock = control.for_a_new_turn(clock);
            }
            // Neither the computer nor a quick extra move waits for the last move to be shown, so
            // this one is shown after it.
            let is_extra = self.game.plies().last().is_some_and(|ply| ply.side == side);
            if is_extra || self.is_computer(side) {
                clock.since = before.since.max(now.uptime);
            }
            clock.since =
                (clock.since + animation(&played.steps)).min(now.uptime + LONGEST_BACKLOG);
            clock
        });
        let ply = Ply {
            side,
            action,
            position: played.position,
        };
        Event::Moved { ply, clock }.into()
    }

    /// `side`, if their clock may run. The computer's does not, as it waits for its opponent.
    pub(super) fn timed(&self, side: Option<Side>) -> Option<Side> {
        side.filter(|&side| !self.is_computer(side) && !self.attendance.is_paused)
    }

    pub(super) fn is_computer(&self, side: Side) -> bool {
        self.computer() == Some(side)
    }

    pub(super) fn resign(&self, seats: Seats, now: Now) -> Decision {
        seats.any()?;
        let to_move = self.to_move().ok_or(Refusal::NotPlaying)?;
        let loser = seats.single().unwrap_or(to_move);
        end(Some(loser.other()), Reason::Resign, now).into()
    }

    pub(super) fn flag(&self, now: Now, connected: Sides<bool>) -> Option<Event> {
        let loser = now.flagged()?;
        Some(if self.is_deserted(connected) {
            end(None, Reason::Forfeit, now)
        } else if self.fixture.is_none() && self.game.plies().is_empty() && self.has_days() {
            // The opener may never have learnt that the game had begun.
            end(None, Reason::Unplayed, now)
        } else {
            end(Some(loser.other()), Reason::Time, now)
        })
    }
}

impl Now {
    pub(super) fn end(self, ending: Ending) -> Event {
        let clock = self.switch(None);
        Event::Ended { ending, clock }
    }
}

pub(super) fn end(winner: Option<Side>, reason: Reason, now: Now) -> Event {
    now.end(Outcome { winner, reason }.into())
}
