//! Whole games, played from nothing but what the server sends.

use std::cmp::Ordering;

use serde_json::{Value, json};
use siembra_core::{GAMES, OptionKind};

use crate::support::{Server, any_legal_pit, number, text};

/// Every game, under two sets of options, and each match cut short.
fn short_games() -> impl Iterator<Item = (&'static str, Value)> {
    GAMES.iter().flat_map(|game| {
        [0, 1].map(|index| {
            let options = game.options.iter().map(|option| {
                let values = match option.kind {
                    OptionKind::Limit { .. } => vec![json!(2)],
                    kind => kind.values(),
                };
                (option.name, values[index.min(values.len() - 1)].clone())
            });
            (game.name, options.collect())
        })
    })
}

/// Moves seeds as the steps' descriptions say.
fn replay(mut board: Value, steps: &Value) -> Value {
    const HAND: &str = "/hand";
    board["hand"] = json!(0);
    for step in steps.as_array().unwrap() {
        let side = text(&step["side"]);
        let pit = format!("/pits/{side}/{}", step["pit"]);
        let store = format!("/stores/{side}");
        let (from, to) = match text(&step["type"]).as_str() {
            "lift" => (pit, HAND.into()),
            "sow" if step["pit"].is_null() => (HAND.into(), store),
            "sow" => (HAND.into(), pit),
            "capture" => (pit, format!("/stores/{}", text(&step["by"]))),
            "four" | "sweep" => (pit, store),
            "refill" => (store, pit),
            "note" | "mark" => continue,
            other => panic!("unknown step {other}"),
        };
        let seeds = step.get("seeds").map_or(1, number);
        let source = board.pointer_mut(&from).unwrap();
        *source = json!(number(source).checked_sub(seeds).unwrap());
        let target = board.pointer_mut(&to).unwrap();
        *target = json!(number(target) + seeds);
    }
    assert_eq!(board["hand"], 0);
    board
}

fn assert_follows(before: &Value, pit: u64, update: &Value) {
    let after = &update["state"];
    let played = json!({"side": before["board"]["turn"], "pit": pit, "kind": "sow"});
    assert_eq!(update["move"], played);
    assert_eq!(after["version"], number(&before["version"]) + 1);
    assert!(number(&after["turn_id"]) > number(&before["turn_id"]));
    let replayed = replay(before["board"].clone(), &update["steps"]);
    assert_eq!(replayed["pits"], after["board"]["pits"]);
    assert_eq!(replayed["stores"], after["board"]["stores"]);
}

fn assert_larger_store_won(state: &Value) {
    let stores = &state["board"]["stores"];
    let winner = match number(&stores["south"]).cmp(&number(&stores["north"])) {
        Ordering::Greater => Some("south"),
        Ordering::Less => Some("north"),
        Ordering::Equal => None,
    };
    let result = json!({"winner": winner, "reason": "seeds"});
    assert_eq!(state["result"], result);
    assert_eq!(state["status"], "finished");
    assert_eq!(state["legal"], json!([]));
    assert_eq!(state["board"].get("turn"), Some(&Value::Null));
}

#[tokio::test]
async fn two_players_finish_each_game_while_a_watcher_sees_every_move() {
    let server = Server::start().await;
    let mut rng = fastrand::Rng::with_seed(1);
    for (game, options) in short_games() {
        let body = json!({"game": game, "options": options, "first": "north"});
        let mut table = server.table(&body).await;
        let mut watcher = server.watch(&table.room.watch_id).await;
        while watcher.state["status"] == "playing" {
            let pit = any_legal_pit(&watcher.state, &mut rng);
            let update = table.play(pit).await;
            assert_follows(&watcher.state, pit, &update);
            assert_eq!(watcher.expect("update").await, update);
        }
        assert_larger_store_won(&watcher.state);
        table.expect_unchanged(&server).await;
    }
}

#[tokio::test]
async fn one_socket_finishes_each_game_in_a_local_room() {
    let server = Server::start().await;
    let mut rng = fastrand::Rng::with_seed(2);
    for (game, options) in short_games() {
        let body = json!({"game": game, "options": options, "mode": "local", "first": "south"});
        let room = server.make_room(&body).await;
        let mut both = server.join(&room.id, &room.token).await;
        while both.state["status"] == "playing" {
            let before = both.state.clone();
            let pit = any_legal_pit(&before, &mut rng);
            both.sow(pit).await;
            assert_follows(&before, pit, &both.expect("update").await);
        }
        assert_larger_store_won(&both.state);
    }
}

#[tokio::test]
async fn a_rounds_last_move_its_sweep_and_the_refill_are_one_update() {
    let server = Server::start().await;
    let body = json!({"game": "pallankuzhi", "position": {
        "pits": {"south": [1, 0, 0, 0, 0, 0, 0], "north": [0, 0, 0, 0, 0, 0, 0]},
        "stores": {"south": 41, "north": 14},
        "turn": "south",
    }});
    let mut table = server.table(&body).await;
    let before = table.south.state.clone();
    let update = table.play(0).await;
    assert_follows(&before, 0, &update);
    let refilled = json!({
        "pits": {"south": [4, 4, 4, 4, 4, 4, 4], "north": [4, 4, 4, 0, 0, 0, 0]},
        "stores": {"south": 14, "north": 2},
        "turn": "north", "open": {"south": 7, "north": 3}, "round": 2,
    });
    assert_eq!(update["state"]["board"], refilled);

    table.north.sow(3).await;
    table.north.expect_error("illegal_move").await;
    table.expect_unchanged(&server).await;
}
