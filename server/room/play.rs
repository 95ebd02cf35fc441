//! Decisions about the game itself: moves, resigning, and a fallen flag.

use siembra_core::{Action, Outcome, Reason, Side, Step};

use super::clock::animation;
use super::command::{Decision, Verdict};
use super::game::Ending;
use super::{COMPUTER, Event, Ply, Refusal, Room, Seats};
use crate::time::Uptime;

impl Room {
    /// When a flag will fall unless something happens first.
    pub(crate) fn deadline(&self) -> Option<Uptime> {
        self.clock?.flag().map(|(_, at)| at)
    }

    /// The steps of an event that was decided elsewhere and is about to be applied.
    pub(crate) fn steps_of(&self, event: &Event) -> Vec<Step> {
        match event {
            Event::Moved { ply, .. } => ply.steps(self.game.position()),
            Event::Ended { ending, .. } if ending.counted.is_some() => {
                self.game.position().count().steps
            }
            _ => Vec::new(),
        }
    }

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

    pub(super) fn play(&self, side: Side, action: Action, now: Uptime) -> Verdict {
        let played = self.game.position().play(action)?;
        let next = played.position.board().turn;
        let clock = self.clock.zip(self.time_control).map(|(before, control)| {
            let both_have_moved = self.game.has_moved(side.other(), usize::MAX);
            let mut clock = before.switch(now, self.timed(next).filter(|_| both_have_moved));
            if before.running == Some(side) && next != Some(side) {
                clock.left_ms[side] = clock.left_ms[side].saturating_add(control.increment_ms);
            }
            // The computer does not wait for the last move to be shown, so its own is shown later.
            if self.is_computer(side) {
                clock.since = before.since.max(now);
            }
            clock.since = clock.since + animation(&played.steps);
            clock
        });
        let ply = Ply {
            side,
            action,
            position: played.position,
        };
        Ok(Some(Decision {
            event: Event::Moved { ply, clock },
            steps: played.steps,
        }))
    }

    /// `side`, if their clock may run. The computer's does not, as it waits for its opponent.
    pub(super) fn timed(&self, side: Option<Side>) -> Option<Side> {
        side.filter(|&side| !self.is_computer(side))
    }

    pub(super) fn is_computer(&self, side: Side) -> bool {
        self.level.is_some() && side == COMPUTER
    }

    pub(super) fn resign(&self, seats: Seats, now: Uptime) -> Verdict {
        seats.any()?;
        let to_move = self.to_move().ok_or(Refusal::NotPlaying)?;
        let loser = seats.single().unwrap_or(to_move);
        self.end(Some(loser.other()), Reason::Resign, now)
    }

    /// The side whose time has run out.
    pub(super) fn flagged(&self, now: Uptime) -> Option<Side> {
        let (side, at) = self.clock?.flag()?;
        (at <= now).then_some(side)
    }

    pub(super) fn flag(&self, now: Uptime) -> Verdict {
        match self.flagged(now) {
            Some(loser) => self.end(Some(loser.other()), Reason::Time, now),
            None => Ok(None),
        }
    }

    pub(super) fn end(&self, winner: Option<Side>, reason: Reason, now: Uptime) -> Verdict {
        let ending = Ending {
            outcome: Outcome { winner, reason },
            counted: None,
        };
        self.ended(ending, now).into()
    }

    pub(super) fn ended(&self, ending: Ending, now: Uptime) -> Event {
        let clock = self.clock.map(|clock| clock.switch(now, None));
        Event::Ended { ending, clock }
    }
}
