//! Shorthand for the named cases.

use serde_json::{Value, json};
use siembra_core::{Action, Pit, Position, Rules};

pub fn rules(game: &str, options: Value) -> Rules {
    Rules::new(game, &serde_json::from_value(options).unwrap()).unwrap()
}

/// South to move.
pub fn set_up(rules: Rules, south: &[u8], north: &[u8], stores: [u8; 2]) -> Position {
    let board = json!({
        "pits": {"south": south, "north": north},
        "stores": {"south": stores[0], "north": stores[1]},
        "turn": "south",
    });
    rules
        .set_up(serde_json::from_value(board).unwrap())
        .unwrap()
}

pub fn sow(pit: i64) -> Action {
    Action::Sow(Pit::try_from(pit).unwrap())
}

pub fn claim(pit: i64) -> Action {
    Action::Claim(Pit::try_from(pit).unwrap())
}

pub fn after(start: &Position, actions: &[Action]) -> Position {
    let play = |position: Position, &action| position.play(action).unwrap().position;
    actions.iter().fold(start.clone(), play)
}
