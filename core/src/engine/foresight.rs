//! Looking ahead as a person does: only a few moves, only at the stores, and losing count of long
//! sowings. It never knows the best move, so it cannot throw one away.

use fastrand::Rng;

use crate::{Action, Played, Position, Side, Step};

/// At this many seeds, a sowing is followed to its end half as often as the shortest.
const ATTENTION_SPAN: f32 = 60.0;

/// What one more move seems to be worth, in seeds, where the looking stops.
const EXTRA_TURN: i16 = 2;

/// However little it attends to sowings, it spots a four this often, each time that it looks.
const EYE_FOR_FOURS: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foresight {
    /// How many actions it looks at, its own first one included.
    pub(crate) moves: u8,
    /// The chance of following the shortest sowing to its end. Above 1, longer ones are sure too.
    pub(crate) attention: f32,
}

impl Foresight {
    pub(crate) fn choose(self, position: &Position, rng: &mut Rng) -> Option<Action> {
        let mut actions = position.actions();
        rng.shuffle(&mut actions);
        let mut claims = actions.iter().filter(|action| action.is_claim());
        if let Some(&claim) = claims.find(|_| rng.f32() < self.attention.max(EYE_FOR_FOURS)) {
            return Some(claim);
        }
        let others = actions.into_iter().filter(|action| !action.is_claim());
        others.max_by_key(|&action| self.worth(position, action, self.moves, rng))
    }

    /// What `action` seems to add to the mover's lead. `None` if they lose count of it.
    fn worth(self, before: &Position, action: Action, ahead: u8, rng: &mut Rng) -> Option<i16> {
        let (mover, played) = (before.board().turn?, before.play(action).ok()?);
        if rng.f32() >= self.attention * ease_of_counting(&played) {
            return None;
        }
        let after = &played.position;
        let is_same_round = after.board().round == before.board().round;
        let Some(next) = after.board().turn.filter(|_| is_same_round) else {
            return Some(
                held(after, mover) - held(after, mover.other()) - before.board().lead(mover),
            );
        };
        let rest = if ahead > 1 {
            let replies = after.actions().into_iter();
            let seen = replies.filter_map(|reply| self.worth(after, reply, ahead - 1, rng));
            seen.max().unwrap_or(0)
        } else {
            EXTRA_TURN * i16::from(next == mover)
        };
        let gain = after.board().lead(mover) - before.board().lead(mover);
        Some(gain + if next == mover { rest } else { -rest })
    }
}

/// A new round is dealt from the stores, so the row counts too.
fn held(position: &Position, side: Side) -> i16 {
    let board = position.board();
    board.pits[side].total().cast_signed() + i16::from(board.stores[side])
}

/// From 1 down towards 0, as an action sows more seeds.
fn ease_of_counting(played: &Played) -> f32 {
    let sown = (played.steps.iter()).filter(|step| matches!(step, Step::Sow { .. }));
    ATTENTION_SPAN / sown.fold(ATTENTION_SPAN, |span, _| span + 1.0)
}
