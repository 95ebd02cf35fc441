//! Kalah's pie rule, clause by clause.

use serde_json::json;
use siembra_core::Side::{North, South};
use siembra_core::{Action, Engine, Level, Position, Step};

use crate::cases::{after, rules, set_up, sow};

fn start() -> Position {
    rules("kalah", json!({"pie": true})).start(South)
}

fn may_swap(position: &Position) -> bool {
    position.actions().contains(&Action::Swap)
}

#[test]
fn there_is_no_swap_by_default() {
    let start = rules("kalah", json!({})).start(South);
    assert!(!may_swap(&after(&start, &[sow(0)])));
}

#[test]
fn a_swap_waits_for_the_whole_first_turn() {
    assert!(!may_swap(&start()));
    assert!(!may_swap(&after(&start(), &[sow(2)])));
    assert!(may_swap(&after(&start(), &[sow(2), sow(5)])));
}

#[test]
fn a_swap_exchanges_rows_and_stores_and_the_opener_moves() {
    let offered = after(&start(), &[sow(2), sow(5)]);
    let played = offered.play(Action::Swap).unwrap();
    assert_eq!(played.steps, [Step::Swap]);
    let expected = json!({
        "pits": {"south": [5, 5, 5, 5, 4, 4], "north": [4, 4, 0, 5, 5, 0]},
        "stores": {"south": 0, "north": 2}, "turn": "south",
    });
    assert_eq!(json!(played.position.board()), expected);
    assert_eq!(offered.landing(Action::Swap), None);
}

#[test]
fn a_swap_comes_only_instead_of_the_first_reply() {
    let offered = after(&start(), &[sow(0)]);
    for (line, turn) in [
        (&[sow(2)][..], North),
        (&[sow(0)], South),
        (&[sow(0), sow(2)], North),
        (&[Action::Swap], South),
        (&[Action::Swap, sow(0)], North),
    ] {
        let position = after(&offered, line);
        assert_eq!(position.board().turn, Some(turn), "{line:?}");
        assert!(!may_swap(&position), "{line:?}");
    }
}

#[test]
fn the_side_to_move_in_a_set_up_position_is_the_opener() {
    let rules = start().rules();
    let position = set_up(rules, &[1, 0, 0, 0, 0, 1], &[2, 0, 0, 0, 0, 0], [9, 0]);
    assert!(!may_swap(&position));
    assert!(may_swap(&after(&position, &[sow(0)])));
}

#[test]
fn a_first_turn_that_ends_the_game_leaves_no_swap() {
    let rules = start().rules();
    let position = set_up(rules, &[0, 0, 0, 0, 0, 2], &[2, 0, 0, 0, 0, 0], [9, 0]);
    assert!(after(&position, &[sow(5)]).actions().is_empty());
}

#[test]
fn a_position_stored_without_the_pie_reads_as_one_without_a_swap() {
    let plain = rules("kalah", json!({})).start(South);
    let options = json!({"seeds": 4, "empty_capture": false});
    let stored = json!({"kalah": {"options": options, "board": plain.board()}});
    assert_eq!(serde_json::from_value::<Position>(stored).unwrap(), plain);
}

#[test]
fn hard_takes_a_strong_opening_and_does_not_offer_one() {
    let mut engine = Engine::new(1 << 22);
    let mut choose = |level: Level, position: &Position, seed| {
        let action = level
            .strength()
            .choose(&mut engine, position, seed, |done| done.nodes > 200_000);
        action.unwrap()
    };
    let strong = after(&start(), &[sow(2), sow(5)]);
    for seed in 0..3 {
        assert_eq!(choose(Level::Hard, &strong, seed), Action::Swap);
        let mut position = start();
        while position.board().turn == Some(South) {
            position = after(&position, &[choose(Level::Hard, &position, seed)]);
        }
        assert_ne!(position, strong);
    }
}

#[test]
fn the_opener_can_do_no_better_than_the_most_even_first_turn() {
    let solve = |position: &Position| {
        let score = Engine::new(1 << 22).solve(position, |_| false).unwrap();
        assert!(score.proven);
        score.margin
    };
    // No pit ends in the store, so each first turn is one sowing.
    let board = |pie| {
        let rules = rules("kalah", json!({"pie": pie}));
        set_up(rules, &[2, 2, 2, 2, 1, 2], &[2; 6], [3, 0])
    };
    let replies = (0..6).map(|pit| solve(&after(&board(false), &[sow(pit)])));
    let most_even = replies.map(i16::abs).min().unwrap();
    assert_eq!(solve(&board(true)), -most_even);
}
