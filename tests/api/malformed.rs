//! Bad input gets a named error and changes nothing.

use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Server, kalah};

#[tokio::test]
async fn a_body_that_is_not_a_json_object_is_a_bad_request() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let deep = b"[".repeat(1000);
    for path in ["/api/rooms", &format!("/api/rooms/{}/seats", room.id)] {
        for body in [&b"{"[..], b"7", b"null", b"{} {}", b"\xff\xfe", &deep] {
            let answer = server.post_bytes(path, body).await;
            answer.error(400, "bad_request");
        }
    }
    assert_eq!(server.state(&room.id).await["status"], "waiting");
}

#[tokio::test]
async fn a_missing_or_mistyped_field_is_named() {
    let server = Server::start().await;
    for (field, body) in [
        ("game", json!({})),
        ("game", json!({"game": 7})),
        ("mode", json!({"game": "kalah", "mode": "postal"})),
        ("first", json!({"game": "kalah", "first": "east"})),
    ] {
        let answer = server.post("/api/rooms", &body).await;
        let message = answer.error(400, "bad_request");
        assert!(message.contains(field), "{body}: {message}");
    }
}

#[tokio::test]
async fn a_body_over_the_limit_is_too_large() {
    let server = Server::start().await;
    let padded = kalah().to_string() + &" ".repeat(100_000);
    let answer = server.post_bytes("/api/rooms", padded).await;
    answer.error(413, "too_large");
}

#[tokio::test]
async fn a_wrong_route_or_method_gets_an_error_in_json_too() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    server.get("/api/nothing").await.error(404, "not_found");
    let answer = server.get("/api/rooms").await;
    answer.error(405, "method_not_allowed");
    let path = format!("/api/rooms/{}", room.id);
    let answer = Answer::to(server.request(Method::DELETE, &path)).await;
    answer.error(405, "method_not_allowed");
    let no_upgrade = server.get(&format!("{path}/ws")).await;
    no_upgrade.error(426, "upgrade_required");
}

#[tokio::test]
async fn nonsense_on_a_socket_is_refused_to_the_sender_alone_and_play_goes_on() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let turn_id = table.south.state["turn_id"].clone();
    let objects = [
        json!({}),
        json!({"type": 1}),
        json!({"type": "dance"}),
        json!({"type": "update", "state": {}}),
        json!({"type": "hello", "token": 7}),
        json!({"type": "move", "pit": 0}),
        json!({"type": "move", "turn_id": turn_id}),
        json!({"type": "move", "turn_id": turn_id, "pit": "0"}),
        json!({"type": "move", "turn_id": turn_id, "pit": 0.5}),
        json!({"type": "move", "turn_id": turn_id, "pit": null}),
        json!({"type": "move", "turn_id": turn_id, "pit": [0]}),
        json!({"type": "move", "turn_id": turn_id.to_string(), "pit": 0}),
    ];
    let texts = ["", "move", "{", "[]", "null", "\0", "🌱", &"[".repeat(500)].map(String::from);
    for text in objects.iter().map(ToString::to_string).chain(texts) {
        println!("{text}");
        table.south.send_frame(text).await;
        table.south.expect_error("bad_message").await;
    }
    table.south.send_frame(vec![0xff_u8, 0, 1]).await;
    table.south.expect_error("bad_message").await;

    table.expect_unchanged(&server).await;
    table.play(0).await;
}

#[tokio::test]
async fn a_huge_message_is_not_played_and_the_room_goes_on() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut tab = server.join(&table.room.id, &table.room.token).await;
    let legal = json!({"type": "move", "turn_id": tab.state["turn_id"], "pit": 0});
    tab.send_frame(format!("{legal}{}", " ".repeat(1 << 20)))
        .await;

    let reply = tab.news().await;
    assert!(reply.is_none_or(|reply| reply["type"] == "error"));
    table.expect_unchanged(&server).await;
    table.play(0).await;
}
