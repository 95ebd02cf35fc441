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

#[test]
fn each_named_rule_gives_its_board() {
    let cases = lines(include_str!("../vectors/cases.jsonl"));
    assert_eq!(cases.len(), 28);
    for case in &cases {
        let name: String = field(case, "name");
        let position = rules(case).set_up(field(case, "position")).expect(&name);
        assert_reaches(position, field(case, "moves"), case, &name);
    }
}

#[test]
fn each_whole_game_ends_as_recorded() {
    let games = lines(include_str!("../vectors/games.jsonl"));
    assert_eq!(games.len(), 228);
    for (number, game) in (1..).zip(&games) {
        let digits = field::<String>(game, "moves").into_bytes();
        let pits = digits.iter().map(|digit| (digit - b'0').into()).collect();
        let start = rules(game).start(field(game, "first"));
        assert_reaches(start, pits, game, &format!("line {number}"));
    }
}
