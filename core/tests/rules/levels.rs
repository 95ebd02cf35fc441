//! The computer's levels are in order, and vary their play.

#[path = "../../examples/tournament/contest.rs"]
mod contest;

use std::collections::HashSet;

use contest::{PAIRINGS, contests, score};
use serde_json::{Map, json};
use siembra_core::{Engine, Level, Rules, Side};

#[test]
fn easy_beats_random_moves_but_not_always() {
    for rules in contests() {
        let score = score(rules, PAIRINGS[0], 200, 0);
        // Moves at random lose more surely, the more seeds there are to lose.
        let is_long = rules.start(Side::South).board().total() > 100;
        let most = if is_long { 96.0 } else { 90.0 };
        assert!((60.0..=most).contains(&score), "{rules:?}: {score}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for rules in contests() {
        for (pairing, games) in [(PAIRINGS[1], 200), (PAIRINGS[2], 30)] {
            let score = score(rules, pairing, games, 5000);
            // The weaker level opens half the games, and may never give up the turn.
            let least = if rules.game().opener_wins { 65.0 } else { 75.0 };
            assert!(score >= least, "{rules:?}, {pairing:?}: {score}");
        }
    }
}

#[test]
fn every_level_varies_among_equal_moves() {
    // Either of south's moves lets north end the game, and south keeps both seeds.
    let board = json!({
        "pits": {"south": [1, 1, 0, 0, 0, 0], "north": [0, 0, 0, 0, 0, 1]},
        "stores": {"south": 0, "north": 0}, "turn": "south",
    });
    let kalah = Rules::new("kalah", &Map::new()).unwrap();
    let position = kalah
        .set_up(serde_json::from_value(board).unwrap())
        .unwrap();
    let mut engine = Engine::new(1 << 20);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let choices: HashSet<_> = (0..20)
            .map(|seed| level.choose(&mut engine, &position, seed, |done| done.nodes > 1000))
            .collect();
        assert_eq!(choices.len(), 2, "{level:?}");
    }
}
