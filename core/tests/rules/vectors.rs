//! Answers worked out elsewhere: see `tests/vectors/README.md`.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use siembra_core::{Action, Pit, Position, Rules};

fn lines(file: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    file.lines().map(parse).collect()
}

fn field<T: DeserializeOwned>(line: &Value, name: &str) -> T {
    T::deserialize(&line[name]).unwrap()
}

fn rules(line: &Value) -> Rules {
    Rules::new(&field::<String>(line, "game"), &field(line, "options")).unwrap()
}

fn assert_reaches(mut position: Position, pits: Vec<i64>, line: &Value, name: &str) {
    for (ply, pit) in pits.into_iter().enumerate() {
        match position.play(Action::Sow(Pit::try_from(pit).unwrap())) {
            Ok(played) => position = played.position,
            Err(refusal) => panic!("{name}, ply {ply}: {refusal}"),
        }
    }
    let board = position.board();
    let over = board.turn.is_none();
    let result = over.then(|| json!({"winner": board.leader()}));
    assert_eq!(json!(board), line["board"], "{name}");
    assert_eq!(json!(result), line["result"], "{name}");
}

/// A line with a name is one rule, from a position. Any other is a whole game.
fn assert_all_pass(file: &str, count: usize) {
    let lines = lines(file);
    assert_eq!(lines.len(), count);
    for (number, line) in (1..).zip(&lines) {
        if let Some(name) = line["name"].as_str() {
            let position = rules(line).set_up(field(line, "position")).expect(name);
            assert_reaches(position, field(line, "moves"), line, name);
        } else {
            let digits = field::<String>(line, "moves").into_bytes();
            let pits = digits.iter().map(|digit| (digit - b'0').into()).collect();
            let start = rules(line).start(field(line, "first"));
            assert_reaches(start, pits, line, &format!("line {number}"));
        }
    }
}

macro_rules! vectors {
    ($($test:ident: $file:literal, $count:literal;)+) => {$(
        #[test]
        fn $test() {
            assert_all_pass(include_str!(concat!("../vectors/", $file, ".jsonl")), $count);
        }
    )+};
}

vectors! {
    each_named_rule_gives_its_board: "cases", 28;
    each_whole_game_ends_as_recorded: "games", 228;
    avalanche: "avalanche", 192;
    bestemshe: "bestemshe", 201;
    congkak: "congkak", 157;
    mangala: "mangala", 205;
    pallankuzhi_by_family_rules: "pallankuzhi-family", 140;
    toguz: "toguz", 215;
}
