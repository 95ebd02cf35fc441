//! What the engine promises however little it is allowed.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::{Map, json};
use siembra_core::{Engine, Rules};

use crate::strategies::{position, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_action_is_scored_even_if_stopped_at_once(position in position(), seed: u64) {
        let mut engine = Engine::new(4 << 10);
        let analysis = engine.analyse(&position, u8::MAX, |_| true);
        prop_assert!(analysis.depth >= 1 && analysis.nodes < 1_000);
        prop_assert!(analysis.scores.is_sorted_by(|a, b| a.margin >= b.margin));
        let scored: HashSet<_> = analysis.scores.iter().map(|score| score.action).collect();
        prop_assert!(scored.contains(&engine.best(&position, seed, |_| true).unwrap()));
        prop_assert_eq!(scored, position.actions().into_iter().collect());
    }

    #[test]
    fn a_shallow_analysis_owes_nothing_to_earlier_searches(position in position()) {
        let mut engine = Engine::new(1 << 20);
        let fresh = engine.analyse(&position, 4, |_| false);
        engine.solve(&position, |progress| progress.nodes > 10_000);
        prop_assert_eq!(engine.analyse(&position, 4, |_| false), fresh);
    }
}

#[test]
fn the_seed_chooses_among_equal_actions() {
    let pits = json!({"south": [1, 3, 2, 3, 0, 1], "north": [1, 1, 2, 2, 2, 2]});
    let board = json!({"pits": pits, "stores": {"south": 0, "north": 0}, "turn": "north"});
    let rules = Rules::new("kalah", &Map::new()).unwrap();
    let start = rules
        .set_up(serde_json::from_value(board).unwrap())
        .unwrap();

    let mut engine = Engine::new(1 << 20);
    let mut ties = 0;
    for position in crate::strategies::play_out(start, 1).map(|ply| ply.before) {
        let scores = engine.analyse(&position, u8::MAX, |_| false).scores;
        let equals = scores.iter().filter(|s| s.margin == scores[0].margin);
        let equals: HashSet<_> = equals.map(|score| score.action).collect();
        ties += usize::from(equals.len() > 1);
        let chosen = (0..30).filter_map(|seed| engine.best(&position, seed, |_| false));
        assert_eq!(chosen.collect::<HashSet<_>>(), equals);
    }
    assert!(ties > 0);
}
