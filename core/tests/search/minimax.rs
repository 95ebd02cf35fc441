//! The engine against plain minimax over the rules.

use std::cell::RefCell;

use proptest::prelude::*;
use serde_json::{Map, json};
use siembra_core::{Action, Engine, Position, Rules};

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

/// Few endings have a four to claim by chance. These have two open pits a side, and a three.
fn near_a_claim() -> impl Strategy<Value = Position> {
    (1..=3, 1..=2, 0..=3).prop_map(|(first, second, beyond)| {
        let options = Map::from_iter([("claim".into(), json!("manual"))]);
        let board = json!({
            "pits": {"south": [first, second, 0, 0, 0, 0, 0], "north": [3, beyond, 0, 0, 0, 0, 0]},
            "stores": {"south": 0, "north": 0}, "open": {"south": 2, "north": 2}, "turn": "south",
        });
        let rules = Rules::new("pallankuzhi", &options).unwrap();
        rules
            .set_up(serde_json::from_value(board).unwrap())
            .unwrap()
    })
}

#[test]
fn proofs_agree_with_minimax() {
    // The same engines serve every case, so tables that mixed two games would show.
    let engines = RefCell::new([0, 4 << 10, 1 << 20].map(Engine::new));
    let checked = RefCell::new(Vec::new());
    let starts = prop_oneof![4 => position(), 1 => near_a_claim()];
    proptest!(seeded(200), |(start in starts, seed: u64, depth in 1..24_u8)| {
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

/// With few seeds left, most lines of Oware end in a repetition, so the moves before count.
#[test]
fn proofs_in_oware_allow_for_the_positions_that_have_come_up() {
    let oware = Rules::new("oware", &Map::new()).unwrap();
    let mut rng = fastrand::Rng::with_seed(48);
    let mut engine = Engine::new(1 << 20);
    let (mut checked, mut changed_by_history) = (0, 0);
    for seed in 0..80 {
        let mut pits = [0; 12];
        for _ in 0..rng.u8(3..=4) {
            pits[rng.usize(..12)] += 1;
        }
        let board = json!({
            "pits": {"south": pits[..6], "north": pits[6..]},
            "stores": {"south": 22, "north": 22}, "turn": "south",
        });
        let Ok(start) = oware.set_up(serde_json::from_value(board).unwrap()) else {
            continue;
        };
        for (position, margins) in endings(start, seed) {
            let scores = engine.analyse(&position, u8::MAX, |_| false).scores;
            assert_eq!(scores.len(), margins.len());
            for score in scores {
                assert!(score.proven, "{position:?}");
                assert!(
                    margins.contains(&(score.action, score.margin)),
                    "{position:?}"
                );
            }
            let afresh = oware.set_up(*position.board()).unwrap();
            let scores = engine
                .analyse(&afresh, 40, |done| done.nodes > 5_000)
                .scores;
            let mut proven = scores.iter().filter(|score| score.proven);
            checked += 1;
            changed_by_history +=
                u32::from(proven.any(|s| !margins.contains(&(s.action, s.margin))));
        }
    }
    assert!(
        checked > 100 && changed_by_history > 10,
        "{checked}, {changed_by_history}"
    );
}
