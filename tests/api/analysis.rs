//! Analysis, hints and reviews.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Database, Server, any_legal_pit, kalah, number};

/// Pit 1 captures north's five and wins 7 to 1. Pit 0 does not.
fn chance_to_capture() -> Value {
    json!({"game": "kalah", "mode": "local", "position": {
        "pits": {"south": [1, 1, 0, 0, 0, 0], "north": [0, 0, 0, 5, 0, 1]},
        "stores": {"south": 0, "north": 0}, "turn": "south",
    }})
}

fn the_capture() -> Value {
    json!({"side": "south", "pit": 1, "kind": "sow", "margin": 6, "proven": true, "grade": "best"})
}

#[tokio::test]
async fn a_small_position_is_proven_with_the_best_move_first() {
    let server = Server::start().await;
    let scores = server
        .post("/api/analysis", &chance_to_capture())
        .await
        .json(200);
    assert_eq!(scores["moves"].as_array().unwrap().len(), 2);
    assert_eq!(scores["moves"][0], the_capture());
}

#[tokio::test]
async fn a_large_position_is_only_estimated() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "options": {"seeds": 6}});
    let scores = server.post("/api/analysis", &body).await.json(200);
    let moves = scores["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 6);
    assert!(moves.iter().all(|scored| scored["proven"] == false));
}

#[tokio::test]
async fn a_bad_position_is_refused() {
    let server = Server::start().await;
    let answer = server
        .post("/api/analysis", &json!({"game": "kalah", "position": 3}))
        .await;
    answer.error(400, "invalid_position");
}

#[tokio::test]
async fn hints_are_not_for_games_between_two_people() {
    let server = Server::start().await;
    let local = server.make_room(&chance_to_capture()).await;
    let hint = server.json(&format!("/api/rooms/{}/hint", local.id)).await;
    assert_eq!(
        (&hint["turn_id"], &hint["moves"][0]),
        (&json!(0), &the_capture())
    );

    let online = server.table(&kalah()).await.room;
    for id in [online.id, online.watch_id] {
        for route in ["hint", "review"] {
            let answer = server.get(&format!("/api/rooms/{id}/{route}")).await;
            answer.error(409, "no_analysis");
        }
    }
}

#[tokio::test]
async fn a_review_judges_every_move_and_finds_the_blunder() {
    let server = Server::start().await;
    let room = server.make_room(&chance_to_capture()).await;
    let mut player = server.join(&room.id, &room.token).await;
    let mut rng = fastrand::Rng::with_seed(1);
    player.sow(0).await;
    while player.expect("update").await["state"]["status"] == "playing" {
        player.sow(any_legal_pit(&player.state, &mut rng)).await;
    }

    let route = format!("/api/rooms/{}/review", room.watch_id);
    let (mut plies, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let page = server.json(&format!("{route}?from={from}")).await;
        plies.extend(page["plies"].as_array().unwrap().clone());
        next = page["next"].as_u64();
    }
    assert_eq!(plies.len() as u64, number(&player.state["turn_id"]));
    assert_eq!(plies[0]["board"], chance_to_capture()["position"]);
    assert_eq!(plies[0]["best"], the_capture());
    assert_eq!(plies[0]["played"]["pit"], 0);

    let past_the_end = server.json(&format!("{route}?from={}", u64::MAX)).await;
    assert_eq!(past_the_end["plies"], json!([]));
    server
        .get(&format!("{route}?from=-1"))
        .await
        .error(400, "bad_request");
}

#[tokio::test]
async fn analysis_has_a_rate_limit_of_its_own() {
    let database = Database::new();
    let mut command = crate::support::siembra();
    command
        .args(["--listen", "127.0.0.1:0", "--database"])
        .arg(database.location());
    let server = Server::spawn(&mut command, database).await;

    let body = chance_to_capture();
    let mut refusal = None;
    for _ in 0..200 {
        let answers = join_all((0..50).map(|_| server.post("/api/analysis", &body))).await;
        refusal = answers.into_iter().find(|answer| answer.status != 200);
        if refusal.is_some() {
            break;
        }
    }
    refusal.expect("no limit").error(429, "rate_limited");

    // Writing a record may play a whole game through, so it draws on the same allowance.
    let room = server.make_room(&kalah()).await;
    let path = format!("/api/rooms/{}/record", room.id);
    let answers = join_all((0..200).map(|_| server.get(&path))).await;
    assert!(answers.iter().any(|answer| answer.status == 429));
}

#[tokio::test]
async fn any_moves_are_reviewed_with_no_room() {
    let server = Server::start().await;
    let mut line = chance_to_capture();
    (line["moves"], line["move_ms"]) = (json!([0]), json!(100_000));
    let review = server.post("/api/review", &line).await.json(200);
    assert_eq!(review["plies"][0]["best"], the_capture());
    assert_eq!(review["next"], Value::Null);
    line["moves"] = json!([0, 0, 0]);
    let refusal = server.post("/api/review", &line).await;
    assert!(refusal.error(400, "bad_request").starts_with("moves[1]"));
}

#[tokio::test]
async fn a_room_begins_with_given_moves_on_either_side_and_keeps_them() {
    let server = Server::start().await;
    let room = json!({
        "game": "kalah", "options": {"pie": true}, "moves": [0, 0, 2],
        "mode": "computer", "level": "easy", "side": "north", "clock": {"minutes": 5},
    });
    let room = server.make_room(&room).await;
    let server = server.crash_and_restart().await;
    let north = server.join(&room.id, &room.token).await;
    let facts = ["maker", "ply", "swappable"].map(|name| north.state[name].clone());
    assert_eq!(facts, [json!("north"), json!(3), json!(false)]);
    assert_eq!(north.state["clock"]["running"], Value::Null);
    let may = north.state["may"]["north"].as_array().unwrap();
    assert!(!may.contains(&json!("takeback")), "given moves stay");

    let record = server.get(&format!("/api/rooms/{}/record", room.id)).await;
    for part in ["[South \"Siembra (Easy)\"]", "[Date \"20", "1. A a 2. C"] {
        assert!(record.body.contains(part), "{}", record.body);
    }

    let mut over = chance_to_capture();
    over["moves"] = json!(vec![1; 1001]);
    let refusal = server.post("/api/rooms", &over).await;
    assert!(refusal.error(400, "bad_request").contains("1000"));
    over["position"]["pits"]["north"][5] = json!(0);
    over["moves"] = json!([1]);
    let refusal = server.post("/api/rooms", &over).await.json(400);
    assert_eq!(refusal["error"]["flaw"]["kind"], "over");
}
