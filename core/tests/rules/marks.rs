//! Boards with tuzdyks and burnt pits, and options, that are refused.

use serde_json::{Value, json};
use siembra_core::{Rules, Side};

use crate::cases::rules;

/// Why the game's start is refused, with its first pits emptied and `field` set.
fn refusal(game: &str, field: &str, south: Value, north: Value) -> String {
    let rules = rules(game, json!({}));
    let mut board = json!(rules.start(Side::South).board());
    (board["pits"]["south"][0], board["pits"]["north"][0]) = (json!(0), json!(0));
    board[field] = Value::from_iter([("south", south), ("north", north)]);
    let board = serde_json::from_value(board).unwrap();
    rules.set_up(board).unwrap_err().to_string()
}

#[test]
fn a_mark_that_cannot_be_is_refused_by_its_cause() {
    for (game, field, south, north, cause) in [
        (
            "toguz",
            "tuzdyk",
            Some(2),
            None,
            "north's pit 2 is a tuzdyk but holds seeds",
        ),
        (
            "toguz",
            "tuzdyk",
            Some(8),
            None,
            "south's tuzdyk cannot be pit 8, the last of its row",
        ),
        (
            "toguz",
            "tuzdyk",
            Some(0),
            Some(0),
            "the two tuzdyks cannot both be pit 0",
        ),
        (
            "bestemshe",
            "tuzdyk",
            Some(0),
            None,
            "bestemshe has no tuzdyk, so leave it out",
        ),
        (
            "congkak",
            "burnt",
            Some(2),
            Some(0),
            "south's pit 1 is burnt but holds seeds",
        ),
        (
            "congkak",
            "burnt",
            Some(0),
            Some(7),
            "north must have fewer than 7 burnt pits, not 7",
        ),
        (
            "congkak",
            "open",
            Some(7),
            Some(7),
            "congkak has no open, so leave it out",
        ),
        (
            "pallankuzhi",
            "burnt",
            Some(1),
            Some(0),
            "pallankuzhi has no burnt, so leave it out",
        ),
    ] {
        assert_eq!(refusal(game, field, json!(south), json!(north)), cause);
    }
}

#[test]
fn fours_that_no_owner_gets_cannot_be_claimed() {
    for fours in ["sower", "none"] {
        let options = serde_json::from_value(json!({"fours": fours, "claim": "manual"})).unwrap();
        let refusal = Rules::new("pallankuzhi", &options).unwrap_err().to_string();
        assert_eq!(
            refusal,
            "claim must be left at its default with this value of fours"
        );
    }
}
