//! Records and lines of moves, which are played without a room.

use serde_json::{Value, json};

use crate::support::{Server, kalah};

#[tokio::test]
async fn a_downloaded_record_replays_as_its_room_does() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    for pit in [2, 5, 0, 1] {
        table.play(pit).await;
    }
    let room = format!("/api/rooms/{}", table.room.id);
    let record = server.get(&format!("{room}/record")).await.body;
    let read = server.post_bytes("/api/records", record).await.json(200);

    let listed = server.json(&format!("{room}/moves")).await;
    for field in ["game", "options", "position", "moves", "result"] {
        assert_eq!(read[field], listed[field], "{field}");
    }
    for (from, count, plies) in [(0, 100, 4), (1, 2, 2), (4, 1, 0), (9, 1, 0)] {
        let mut line = read.clone();
        (line["from"], line["count"]) = (from.into(), count.into());
        let played = server.post("/api/play", &line).await.json(200);
        let history = format!("{room}/history?from={from}&count={count}");
        assert_eq!(played, server.json(&history).await);
        assert_eq!(played["plies"].as_array().unwrap().len(), plies);
    }
}

#[tokio::test]
async fn swaps_and_claims_are_read_from_a_notepad_file_and_played() {
    let server = Server::start().await;
    let swap = "[Variant “Kalah”][Pie “true”] 1. A swap";
    let claim = "[Variant “Pallankuzhi”][Claim “manual”]\r\n\
        [FEN “0-1-0-0-0-0-1-3-0-0-0-1-0-0-0-0-S”] 1. G claim a";
    let expected = [
        json!({"side": "north", "pit": null, "kind": "swap"}),
        json!({"side": "north", "pit": 0, "kind": "claim", "round": 1}),
    ];
    for (record, expected) in [swap, claim].into_iter().zip(expected) {
        let text = format!("\u{feff}[South “கயல்”]\r\n{record}");
        let file: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let read = server.post_bytes("/api/records", file).await.json(200);
        assert_eq!(read["names"], json!({"south": "கயல்", "north": null}));
        assert_eq!(read["moves"][1], expected);
        let played = server.post("/api/play", &read).await.json(200);
        assert_eq!(played["plies"][1]["move"]["kind"], expected["kind"]);
    }
}

#[tokio::test]
async fn a_wrong_record_names_the_move_and_the_reason() {
    let server = Server::start().await;
    let wrong = server
        .post_bytes("/api/records", "[Variant \"Kalah\"]\n1. A a 2. A")
        .await;
    let error = json!({
        "code": "invalid_record", "message": "line 2, move 2, \"A\": that pit is empty",
        "reason": "illegal_move", "line": 2, "move": 2, "text": "A",
    });
    assert_eq!(wrong.json(400)["error"], error);

    let error = &server.post_bytes("/api/records", "").await.json(400)["error"];
    assert_eq!(error["reason"], "empty");
    assert_eq!(error.get("move"), Some(&Value::Null));
    let long = server
        .post_bytes("/api/records", " ".repeat(600_000 + 1))
        .await;
    long.error(413, "too_large");
}

#[tokio::test]
async fn a_wrong_line_names_the_move_whichever_stretch_is_asked_for() {
    let server = Server::start().await;
    let cases = [
        (json!({"side": "south", "pit": 1}), "it is north's turn"),
        (json!({"kind": "claim"}), "the pit is missing"),
        (json!({"kind": "swap", "pit": 1}), "a swap has no pit"),
        (json!({"kind": "swap"}), "north cannot swap now"),
        (json!("b"), "expected a pit"),
    ];
    for (wrong, why) in cases {
        let line = json!({"game": "kalah", "moves": [0, wrong], "count": 1});
        let message = server
            .post("/api/play", &line)
            .await
            .error(400, "bad_request");
        assert!(
            message.starts_with(&format!("moves[1]: {why}")),
            "{message}"
        );
    }
    let line = json!({"game": "kalah", "moves": vec![0; 50_001]});
    let message = server
        .post("/api/play", &line)
        .await
        .error(400, "bad_request");
    assert_eq!(message, "give at most 50000 moves");
}
