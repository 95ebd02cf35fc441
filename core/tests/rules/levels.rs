//! The computer's steps are in order, and vary their play.

#[path = "../../examples/ladder/contest.rs"]
mod contest;

use std::collections::HashSet;

use contest::{pairings, score};
use serde_json::{Map, json};
use siembra_core::{Engine, GAMES, Level, Puzzle, Rules, Strength};

#[test]
fn even_random_moves_often_beat_the_first_step() {
    for game in GAMES {
        let (rules, first) = (Puzzle::rules(game.name).unwrap(), Strength::all().next());
        let (score, _) = score(rules, (first, None), 100, 0);
        assert!(score <= 80.0, "{}: {score}", game.name);
    }
}

/// Hard is left to the example, since its games take minutes.
#[test]
fn each_step_scores_60_to_90_percent_against_the_one_below() {
    for game in ["kalah", "pallankuzhi", "oware"] {
        for pairing in pairings().take(7).skip(1) {
            let (score, _) = score(Puzzle::rules(game).unwrap(), pairing, 400, u64::MAX);
            assert!(
                (60.0..=90.0).contains(&score),
                "{game}, {pairing:?}: {score}"
            );
        }
    }
}

#[test]
fn in_every_game_each_level_beats_the_one_below() {
    let [easy, medium, hard] =
        [Level::Easy, Level::Medium, Level::Hard].map(|it| Some(it.strength()));
    for game in GAMES {
        for (pairing, games) in [((medium, easy), 40), ((hard, medium), 16)] {
            let (score, _) = score(Puzzle::rules(game.name).unwrap(), pairing, games, 3000);
            assert!(score >= 60.0, "{}, {pairing:?}: {score}", game.name);
        }
    }
}

#[test]
fn a_step_is_named_for_the_nearest_level() {
    use Level::{Easy, Hard, Medium};
    let levels: Vec<_> = Strength::all().map(Strength::level).collect();
    assert_eq!(
        levels,
        [Easy, Easy, Easy, Medium, Medium, Medium, Hard, Hard]
    );
    let refusal = Strength::try_from(9).unwrap_err();
    assert_eq!(refusal.to_string(), "strength must be 1 to 8, not 9");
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
            .map(|seed| {
                level
                    .strength()
                    .choose(&mut engine, &position, seed, |done| done.nodes > 1000)
            })
            .collect();
        assert_eq!(choices.len(), 2, "{level:?}");
    }
}
