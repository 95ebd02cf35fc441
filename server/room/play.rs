//! Decisions about the game itself: moves, resigning, and a fallen flag.

use siembra_core::{Action, Outcome, Reason, Side};

use super::clock::animation;
use super::command::Decision;
use super::game::Ending;
use super::{COMPUTER, Event, Ply, Refusal, Room, Seats};
use crate::time::Uptime;

impl Room {
    /// When a flag will fall unless something happens first.
    pub(crate) fn deadline(&self) -> Option<Uptime> {
        self.clock?.flag().map(|(_, at)| at)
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

    pub(super) fn play(&self, side: Side, action: Action, now: Uptime) -> Decision {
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
        Event::Moved { ply, clock }.into()
    }

    /// `side`, if their clock may run. The computer's does not, as it waits for its opponent.
    pub(super) fn timed(&self, side: Option<Side>) -> Option<Side> {
        side.filter(|&side| !self.is_computer(side))
    }

    pub(super) fn is_computer(&self, side: Side) -> bool {
        self.level.is_some() && side == COMPUTER
    }

    pub(super) fn resign(&self, seats: Seats, now: Uptime) -> Decision {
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

    pub(super) fn flag(&self, now: Uptime) -> Decision {
        match self.flagged(now) {
            Some(loser) => self.end(Some(loser.other()), Reason::Time, now),
            None => Ok(None),
        }
    }

    pub(super) fn end(&self, winner: Option<Side>, reason: Reason, now: Uptime) -> Decision {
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
