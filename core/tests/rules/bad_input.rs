//! Whatever JSON comes in is refused with a reason, or can be played on. It never panics.

use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::{Value, json};
use siembra_core::{Position, Rules, Side};

use crate::strategies::{any_json, play_out, position, rules, seeded};

/// The JSON pointer of `value` and of everything inside it.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
        Value::Array(items) => (0_usize..).map(|i| i.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let inside = children.iter();
    let inside = inside.flat_map(|(key, child)| pointers(child, &format!("{at}/{key}")));
    inside.chain([at.to_owned()]).collect()
}

/// Overwrites parts of a valid document: wholly random JSON would never get past the parser.
fn damaged(valid: &Value, damage: Vec<(Index, Value)>) -> Value {
    let pointers = pointers(valid, "");
    let mut document = valid.clone();
    for (place, junk) in damage {
        if let Some(part) = document.pointer_mut(place.get::<String>(&pointers)) {
            *part = junk;
        }
    }
    document
}

fn damage() -> impl Strategy<Value = Vec<(Index, Value)>> {
    vec((any::<Index>(), any_json()), 1..3)
}

fn assert_playable(start: Position, seed: u64) {
    let total = start.board().total();
    for ply in play_out(start, seed).take(100) {
        assert_eq!(ply.played.position.board().total(), total);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn options_are_playable_or_refused_by_name(rules in rules(), damage in damage(), seed: u64) {
        if let Value::Object(options) = damaged(&json!(rules.options()), damage) {
            match Rules::new(rules.game().name, &options) {
                Ok(rules) => assert_playable(rules.start(Side::South), seed),
                Err(refusal) => {
                    let reason = refusal.to_string();
                    let named = |name: &String| {
                        reason.starts_with(&format!("{name} must"))
                            || reason.ends_with(&format!("{name:?}"))
                    };
                    prop_assert!(options.keys().any(named), "{}", reason);
                }
            }
        }
    }

    #[test]
    fn a_board_that_is_accepted_is_playable(valid in position(), damage in damage(), seed: u64) {
        if let Ok(board) = serde_json::from_value(damaged(&json!(valid.board()), damage))
            && let Ok(start) = valid.rules().set_up(board)
        {
            prop_assert!(!start.actions().is_empty());
            assert_playable(start, seed);
        }
    }

    #[test]
    fn a_damaged_position_that_reads_is_playable(valid in position(), damage in damage(), seed: u64) {
        if let Ok(start) = serde_json::from_value(damaged(&json!(valid), damage)) {
            assert_playable(start, seed);
        }
    }
}
