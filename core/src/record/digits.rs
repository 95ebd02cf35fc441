//! Toguz kumalak's notation: a move is its first and its last pit, from 1, and `X` wins a tuzdyk.

use crate::rules::step::{FirstLap, Witness};
use crate::{Action, Pit, Position, Side, Step};

/// Each move as its players write it. From any that the rules refuse, there is only the first pit.
pub(super) fn words(start: &Position, moves: &[(Side, Action)]) -> Vec<String> {
    let mut now = Some(start.clone());
    let next = |&(_, action): &(Side, Action)| {
        let played = now.take().and_then(|before| before.play(action).ok());
        let word = word(action, played.as_ref().map_or(&[], |played| &played.steps));
        now = played.map(|played| played.position);
        word
    };
    moves.iter().map(next).collect()
}

pub(super) fn word(action: Action, steps: &[Step]) -> String {
    let mut first_lap = FirstLap::default();
    for &step in steps {
        first_lap.see(step);
    }
    let last = first_lap.landing.and_then(|landing| landing.pit);
    let wins_tuzdyk = steps.iter().any(|step| matches!(step, Step::Mark { .. }));
    let pits = [action.pit(), last].into_iter().flatten().map(digit);
    pits.chain(wins_tuzdyk.then_some('X')).collect()
}

pub(super) fn last_pit(before: &Position, action: Action) -> Option<Pit> {
    before.landing(action)?.pit
}

pub(super) fn digit(pit: Pit) -> char {
    char::from(b'1' + pit.0)
}

/// The pit that has this number, from 1.
pub(super) fn pit(number: usize) -> Option<Pit> {
    Pit::try_from(i64::try_from(number).ok()? - 1).ok()
}
