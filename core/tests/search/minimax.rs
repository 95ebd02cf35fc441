//! The engine against plain minimax over the rules.

use std::cell::RefCell;

use proptest::prelude::*;
use siembra_core::{Action, Engine, Position};

use crate::strategies::{play_out, position, seeded};

/// The mover's margin after `action`, or `None` if that takes more than `budget` actions to find.
fn minimax(before: &Position, action: Action, budget: &mut u32) -> Option<i16> {
    *budget = budget.checked_sub(1)?;
    let mover = before.board().turn.unwrap();
    let after = before.play(action).unwrap().position;
    let board = after.board();
    if board.turn.is_none() || board.round != before.board().round {
        let held = |side| board.pits[side].total().cast_signed() + i16::from(board.stores[side]);
        return Some(held(mover) - held(mover.other()));
    }
    let mut best = i16::MIN;
    for action in after.actions() {
        best = best.max(minimax(&after, action, budget)?);
    }
    Some(best * if board.turn == Some(mover) { 1 } else { -1 })
}

type Solved = (Position, Vec<(Action, i16)>);

/// The last positions of a random round, as far back as minimax can go, with their margins.
fn endings(start: Position, seed: u64) -> Vec<Solved> {
    let round = start.board().round;
    let plies = play_out(start, seed).map(|ply| ply.before);
    let positions: Vec<_> = plies.take_while(|p| p.board().round == round).collect();
    let solve = |position: Position| {
        let mut budget = 5_000;
        let margin = |action| Some((action, minimax(&position, action, &mut budget)?));
        let margins: Option<_> = position.actions().into_iter().map(margin).collect();
        Some((position, margins?))
    };
    positions.into_iter().rev().map_while(solve).collect()
}

/// Those endings, and more from a game set up on the longest, as a swap comes only near the start.
fn samples(start: Position, seed: u64) -> Vec<Solved> {
    let mut samples = endings(start, seed);
    if let Some((longest, _)) = samples.last() {
        let afresh = longest.rules().set_up(*longest.board()).unwrap();
        samples.extend(endings(afresh, seed));
    }
    samples
}

#[test]
fn proofs_agree_with_minimax() {
    // The same engines serve every case, so tables that mixed two games would show.
    let engines = RefCell::new([0, 4 << 10, 1 << 20].map(Engine::new));
    let checked = RefCell::new(Vec::new());
    proptest!(seeded(200), |(start in position(), seed: u64, depth in 1..24_u8)| {
        for (position, margins) in samples(start, seed) {
            checked.borrow_mut().extend(position.actions());
            let most = margins.iter().map(|&(_, margin)| margin).max().unwrap();
            for engine in engines.borrow_mut().iter_mut() {
                for score in engine.analyse(&position, depth, |_| false).scores {
                    prop_assert!(!score.proven || margins.contains(&(score.action, score.margin)));
                }
                let scores = engine.analyse(&position, u8::MAX, |_| false).scores;
                prop_assert_eq!(scores.len(), margins.len());
                for score in scores {
                    prop_assert!(score.proven && margins.contains(&(score.action, score.margin)));
                }
                let solved = engine.solve(&position, |_| false).unwrap();
                prop_assert!(solved.proven && solved.margin == most);
                prop_assert!(margins.contains(&(solved.action, most)));
                let best = engine.best(&position, seed, |_| false).unwrap();
                prop_assert!(margins.contains(&(best, most)));
            }
        }
    });
    let count = |kind: fn(&Action) -> bool| checked.borrow().iter().copied().filter(kind).count();
    assert!(count(|action| matches!(action, Action::Sow(_))) > 1000);
    assert!(count(|action| matches!(action, Action::Claim(_))) > 10);
    assert!(count(|action| matches!(action, Action::Swap)) > 10);
}
