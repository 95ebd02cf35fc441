//! Oware's rules one by one, and the history that its repetition rule needs.

use std::collections::HashSet;

use serde_json::{Map, json};
use siembra_core::{
    Action, Note, Pit, Played, Position, PositionError, Rules,
    Side::{self, North, South},
    Step,
};

use crate::strategies::play_out;

/// Two lone seeds that chase each other round the board, and are back after these twelve moves.
const CHASE: [i64; 12] = [5, 5, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4];
const LAST_PIT: [u8; 6] = [0, 0, 0, 0, 0, 1];

fn oware() -> Rules {
    Rules::new("oware", &Map::new()).unwrap()
}

/// South to move.
fn set_up(south: [u8; 6], north: [u8; 6], stores: [u8; 2]) -> Result<Position, PositionError> {
    let board = json!({
        "pits": {"south": south, "north": north},
        "stores": {"south": stores[0], "north": stores[1]},
        "turn": "south",
    });
    oware().set_up(serde_json::from_value(board).unwrap())
}

fn sow(pit: i64) -> Action {
    Action::Sow(Pit::try_from(pit).unwrap())
}

fn play(south: [u8; 6], north: [u8; 6], stores: [u8; 2], pit: i64) -> Played {
    let start = set_up(south, north, stores).unwrap();
    start.play(sow(pit)).unwrap()
}

fn notes(played: &Played) -> Vec<(Note, Side)> {
    let note = |step: &Step| match *step {
        Step::Note { kind, side } => Some((kind, side)),
        _ => None,
    };
    played.steps.iter().filter_map(note).collect()
}

/// South's pits, north's, then the stores.
fn seeds(played: &Played) -> Vec<u8> {
    let board = played.position.board();
    let stores = [board.stores.south, board.stores.north];
    [&board.pits.south, &board.pits.north, &stores[..]].concat()
}

fn result(played: &Played) -> [u8; 2] {
    let board = played.position.board();
    assert_eq!(board.turn, None);
    [board.stores.south, board.stores.north]
}

#[test]
fn a_full_lap_skips_the_stores_and_the_lifted_pit() {
    let played = play([12, 0, 0, 0, 0, 0], [4; 6], [0, 0], 0);
    assert_eq!(seeds(&played), [0, 2, 1, 1, 1, 1, 5, 5, 5, 5, 5, 5, 0, 0]);
    assert_eq!(notes(&played), []);
}

#[test]
fn a_capture_runs_back_to_a_gap_or_to_the_start_of_the_other_row() {
    let to_a_gap = play([0, 0, 0, 0, 0, 4], [1, 3, 2, 1, 0, 1], [0, 0], 5);
    assert_eq!(seeds(&to_a_gap), [0, 0, 0, 0, 0, 0, 2, 4, 0, 0, 0, 1, 5, 0]);
    assert_eq!(notes(&to_a_gap)[0], (Note::TwoOrThree, South));
    let to_the_start = play([0, 0, 0, 0, 3, 1], [1, 2, 0, 0, 0, 4], [0, 0], 4);
    assert_eq!(
        seeds(&to_the_start),
        [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 4, 5, 0]
    );
}

#[test]
fn a_grand_slam_is_played_but_captures_nothing() {
    let played = play([1, 0, 0, 0, 0, 2], [1, 2, 0, 0, 0, 0], [0, 0], 5);
    assert_eq!(seeds(&played), [1, 0, 0, 0, 0, 0, 2, 3, 0, 0, 0, 0, 0, 0]);
    assert_eq!(notes(&played), [(Note::GrandSlam, South)]);
}

#[test]
fn an_empty_row_must_be_fed_and_the_game_ends_if_it_cannot_be() {
    let fed = play(LAST_PIT, [0, 4, 4, 0, 1, 1], [0, 0], 5);
    assert_eq!(notes(&fed), [(Note::MustFeed, North)]);
    assert_eq!(fed.position.actions()[..], [sow(2), sow(5)]);

    let starved = play(LAST_PIT, [0, 4, 3, 0, 1, 0], [20, 19], 5);
    assert_eq!(notes(&starved), [(Note::CannotFeed, North)]);
    assert_eq!(result(&starved), [20, 28]);
}

#[test]
fn the_stores_end_the_game_at_25_or_at_24_each() {
    let (south, north) = ([3, 0, 0, 0, 0, 1], [1, 0, 0, 0, 5, 0]);
    assert_eq!(
        play(south, north, [22, 16], 5).position.board().turn,
        Some(North)
    );
    let won = play(south, north, [23, 15], 5);
    assert_eq!(notes(&won)[1], (Note::EnoughSeeds, South));
    assert_eq!(result(&won), [28, 20]);
    let level = play(south, north, [22, 24], 5);
    assert_eq!(notes(&level)[1], (Note::HalfEach, North));
    assert_eq!(result(&level), [27, 29]);
}

#[test]
fn a_position_that_is_over_cannot_be_set_up() {
    for (south, north, stores, why) in [
        ([1; 6], [1; 6], [0, 25], "stores of 0 and 25 end the game"),
        ([1; 6], [1; 6], [24, 24], "stores of 24 and 24 end the game"),
        ([0; 6], [1; 6], [0, 0], "south's row is empty"),
        (
            [5, 0, 0, 0, 1, 0],
            [0; 6],
            [0, 0],
            "south cannot put a seed",
        ),
    ] {
        let refusal = set_up(south, north, stores).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn the_starting_position_repeats_though_each_move_is_stored_and_read_back() {
    let mut position = set_up(LAST_PIT, LAST_PIT, [24, 22]).unwrap();
    for pit in &CHASE[..11] {
        let stored = json!(position.play(sow(*pit)).unwrap().position);
        position = serde_json::from_value(stored).unwrap();
    }
    let played = position.play(sow(CHASE[11])).unwrap();
    assert_eq!(notes(&played), [(Note::Repetition, South)]);
    assert_eq!(result(&played), [25, 23]);

    let afresh = oware().set_up(*position.board()).unwrap();
    let played = afresh.play(sow(CHASE[11])).unwrap();
    assert_eq!(played.position.board().turn, Some(South));
}

#[test]
fn a_repetition_is_found_exactly_when_a_list_of_every_board_has_one() {
    let mut repetitions = 0;
    for seed in 0..1000 {
        let start = oware().start(South);
        let mut seen = HashSet::from([(start.board().pits, South)]);
        for ply in play_out(start, seed) {
            let mut pits = ply.played.position.board().pits;
            let mut rows = json!(pits);
            for step in &ply.played.steps {
                if let Step::Sweep { side, pit, seeds } = *step {
                    rows[side.to_string()][pit.index()] = seeds.into();
                    pits = serde_json::from_value(rows.clone()).unwrap();
                }
            }
            let next = ply.before.board().turn.unwrap().other();
            let is_repeated = notes(&ply.played).contains(&(Note::Repetition, next));
            assert_eq!(is_repeated, !seen.insert((pits, next)), "game {seed}");
            repetitions += u32::from(is_repeated);
        }
    }
    assert!(repetitions > 10, "{repetitions}");
}

#[test]
fn a_capture_empties_the_history() {
    let played = play([1, 0, 0, 0, 1, 0], [1, 0, 0, 1, 0, 0], [0, 0], 4);
    let played = played.position.play(sow(3)).unwrap();
    let captured = played.position.play(sow(5)).unwrap().position;
    assert_eq!(captured.board().stores.south, 2);
    assert_eq!(captured, oware().set_up(*captured.board()).unwrap());
}

#[test]
fn a_thousand_moves_without_a_capture_end_the_game() {
    // Two players who avoid every capture and every end, and go back when they cannot.
    let mut rng = fastrand::Rng::with_seed(48);
    let mut line = vec![oware().start(South)];
    for _ in 0..100_000 {
        let position = line.last().unwrap();
        let played = position
            .play(rng.choice(position.actions()).unwrap())
            .unwrap();
        let board = played.position.board();
        if notes(&played).contains(&(Note::Stalled, South)) {
            assert_eq!((line.len(), board.turn), (1000, None));
            assert!(json!(played.position).to_string().len() < 1200);
            return;
        } else if board.stores.south + board.stores.north == 0 {
            line.push(played.position);
        } else if line.len() > 1 && rng.bool() {
            line.pop();
        }
    }
    panic!("the line stopped at {} moves", line.len());
}

#[test]
fn a_stored_history_that_could_not_be_replayed_is_refused() {
    for (field, damage) in [
        ("moves", json!("6")),
        ("moves", json!("0".repeat(1001))),
        ("from", json!([100_u8; 12].to_vec())),
    ] {
        let mut stored = json!(oware().start(South));
        stored["oware"]["history"][field] = damage;
        let refusal = serde_json::from_value::<Position>(stored).unwrap_err();
        assert!(refusal.to_string().starts_with("a history"), "{refusal}");
    }
}
