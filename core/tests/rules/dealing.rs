//! The random start.

use std::collections::HashSet;

use serde_json::json;
use siembra_core::{Record, Side};

use crate::cases::rules;

#[test]
fn a_random_start_has_like_rows_with_a_seed_in_every_pit() {
    for (game, seeds) in [("kalah", 3_u16), ("kalah", 6), ("avalanche", 4)] {
        let rules = rules(game, json!({"start": "random", "seeds": seeds}));
        let boards: HashSet<_> = (0..100)
            .map(|seed| *rules.deal(Side::North, seed).board())
            .collect();
        assert!(boards.len() > 90, "{}", boards.len());
        for board in boards {
            assert_eq!(
                (board.pits.south, board.total()),
                (board.pits.north, 12 * seeds)
            );
            assert!(!board.pits.south.contains(&0));
        }
    }
}

#[test]
fn an_even_start_is_not_drawn() {
    let rules = rules("kalah", json!({}));
    assert_eq!(rules.deal(Side::South, 7), rules.start(Side::South));
}

#[test]
fn a_record_of_a_random_start_needs_its_board() {
    let start = rules("avalanche", json!({"start": "random"})).deal(Side::South, 7);
    let record = Record::new(start);
    assert_eq!(
        Record::read(record.to_string().as_bytes()),
        Ok((record, vec![]))
    );
    let error = Record::read(b"[Variant avalanche] [Start random] 1. C").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1, [Start random]: this needs a FEN tag"
    );
}
