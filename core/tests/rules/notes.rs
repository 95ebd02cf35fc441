//! The notes among a move's steps, which a page turns into explanations.

use serde_json::{Value, json};
use siembra_core::{
    Action, Note, Pit, Rules,
    Side::{self, North, South},
    Step,
};

/// South to move.
fn board(south: &[u8], north: &[u8], stores: [u8; 2]) -> Value {
    json!({
        "pits": {"south": south, "north": north},
        "stores": {"south": stores[0], "north": stores[1]},
        "turn": "south",
    })
}

/// The notes of the last of `pits`, played under the default options.
fn notes(game: &str, board: Value, pits: &[i64]) -> Vec<(Note, Side)> {
    let rules = Rules::new(game, &serde_json::Map::new()).unwrap();
    let board = serde_json::from_value(board).unwrap();
    let (mut position, mut steps) = (rules.set_up(board).unwrap(), Vec::new());
    for &pit in pits {
        let sow = Action::Sow(Pit::try_from(pit).unwrap());
        let played = position.play(sow).unwrap();
        (position, steps) = (played.position, played.steps);
    }
    let note = |step| match step {
        Step::Note { kind, side } => Some((kind, side)),
        _ => None,
    };
    steps.into_iter().filter_map(note).collect()
}

#[test]
fn kalah_explains_an_extra_turn_and_a_capture_that_did_not_happen() {
    let board = board(&[1, 0, 0, 0, 0, 1], &[1, 0, 0, 0, 0, 0], [0, 0]);
    assert_eq!(
        notes("kalah", board.clone(), &[5]),
        [(Note::ExtraTurn, South)]
    );
    assert_eq!(notes("kalah", board, &[0]), [(Note::FacingEmpty, South)]);
}

#[test]
fn kalah_promises_no_extra_turn_when_the_game_ends() {
    let board = board(&[0, 0, 0, 0, 0, 1], &[1, 0, 0, 0, 0, 0], [0, 0]);
    assert_eq!(notes("kalah", board, &[5]), [(Note::RowEmpty, South)]);
}

#[test]
fn pallankuzhi_explains_an_endless_relay() {
    let board = board(&[2, 1, 0, 2, 1, 0, 2], &[1, 0, 2, 1, 0, 2, 1], [20, 21]);
    assert_eq!(notes("pallankuzhi", board, &[0]), [(Note::LapLimit, South)]);
}

#[test]
fn pallankuzhi_explains_a_round_in_which_nothing_is_banked() {
    let board = board(&[1, 0, 0, 0, 1, 0, 0], &[0, 1, 0, 0, 0, 0, 0], [26, 27]);
    let chase = [4, 1, 0, 2, 1, 3, 5, 4, 6, 5, 2, 0, 3, 6].repeat(3);
    let expected = [
        (Note::NothingBeyond, North),
        (Note::Stalled, South),
        (Note::NewRound, North),
    ];
    assert_eq!(notes("pallankuzhi", board, &chase[..30]), expected);
}

#[test]
fn pallankuzhi_explains_what_follows_a_round() {
    for (stores, round, sequel) in [
        ([41, 14], 499, Note::NewRound),
        ([41, 14], 500, Note::LastRound),
        ([52, 3], 1, Note::CannotFill),
    ] {
        let mut board = board(&[1, 0, 0, 0, 0, 0, 0], &[0; 7], stores);
        board["round"] = json!(round);
        let expected = [
            (Note::NothingBeyond, South),
            (Note::RowEmpty, North),
            (sequel, North),
        ];
        assert_eq!(notes("pallankuzhi", board, &[0]), expected);
    }
}
