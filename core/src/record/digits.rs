//! Toguz kumalak's notation: a move is its first and its last pit, from 1, and `X` wins a tuzdyk.

use crate::{Action, Pit, Position, Side, Step};

/// Each move as its players write it. From any that the rules refuse, there is only the first pit.
pub(super) fn words(start: &Position, moves: &[(Side, Action)]) -> Vec<String> {
    let mut now = Some(start.clone());
    let word = |&(_, action): &(Side, Action)| {
        let before = now.take();
        let last = before.as_ref().and_then(|before| last_pit(before, action));
        let played = before.and_then(|before| before.play(action).ok());
        let mut steps = played.iter().flat_map(|played| &played.steps);
        let wins_tuzdyk = steps.any(|step| matches!(step, Step::Mark { .. }));
        now = played.map(|played| played.position);
        let pits = [action.pit(), last].into_iter().flatten().map(digit);
        pits.chain(wins_tuzdyk.then_some('X')).collect()
    };
    moves.iter().map(word).collect()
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
