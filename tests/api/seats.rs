//! Who gets a seat, and what a token is good for.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Server, kalah, number, text};

const OWN_TOKEN: &str = "8f14e45fceea167a5a36dedd4bea2543";

#[tokio::test]
async fn taking_north_starts_the_game() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let mut south = server.open(&room.id).await;
    let welcome = south.hello(Some(&room.token)).await;
    assert_eq!(welcome["seats"], json!(["south"]));
    let waiting = &welcome["state"];

    let seat = server.ask_for_seat(&room.id, &json!({})).await.json(201);
    assert_eq!(seat["seats"], json!(["north"]));

    let update = south.expect("update").await;
    assert!(update["move"].is_null());
    assert_eq!(south.state["status"], "playing");
    assert_eq!(south.state["legal"], json!([0, 1, 2, 3, 4, 5]));
    assert_eq!(south.state["version"], number(&waiting["version"]) + 1);
    assert_eq!(south.state["turn_id"], waiting["turn_id"]);

    let mut north = server.open(&room.id).await;
    let welcome = north.hello(Some(&text(&seat["token"]))).await;
    assert_eq!(welcome["seats"], json!(["north"]));
    assert_eq!(welcome["state"], south.state);
}

#[tokio::test]
async fn of_many_who_race_for_the_seat_one_gets_it() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let before = number(&server.state(&room.id).await["version"]);
    let body = json!({});

    let mut answers = join_all((0..20).map(|_| server.ask_for_seat(&room.id, &body))).await;
    answers.sort_by_key(|answer| answer.status);
    for refused in &answers[1..] {
        refused.error(409, "room_full");
    }
    let token = text(&answers[0].json(201)["token"]);
    let north = server.join(&room.id, &token).await;
    assert_eq!(north.state["version"], before + 1);
}

#[tokio::test]
async fn a_retry_with_ones_own_token_gets_the_same_answer_even_after_a_crash() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let body = json!({"token": OWN_TOKEN});
    let granted = json!({"seats": ["north"], "token": OWN_TOKEN});
    for answer in join_all((0..5).map(|_| server.ask_for_seat(&room.id, &body))).await {
        assert_eq!(answer.json(201), granted);
    }
    let seated = server.state(&room.id).await;

    let server = server.crash_and_restart().await;
    let retry = server.ask_for_seat(&room.id, &body).await;
    assert_eq!(retry.json(201), granted);
    assert_eq!(server.join(&room.id, OWN_TOKEN).await.state, seated);
    let other = json!({"token": "a".repeat(128)});
    let answer = server.ask_for_seat(&room.id, &other).await;
    answer.error(409, "room_full");
}

#[tokio::test]
async fn a_weak_or_malformed_token_takes_no_seat() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    for token in [
        json!(""),
        json!("a".repeat(31)),
        json!("a".repeat(129)),
        json!("g".repeat(32)),
        json!("é".repeat(32)),
        json!(7),
    ] {
        let body = json!({"token": token});
        let answer = server.ask_for_seat(&room.id, &body).await;
        answer.error(400, "bad_request");
    }
    assert_eq!(server.state(&room.id).await["status"], "waiting");
}

#[tokio::test]
async fn looking_at_a_room_takes_no_seat() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let before = server.state(&room.id).await;
    server.get(&format!("/r/{}", room.id)).await;
    let seats = server.get(&format!("/api/rooms/{}/seats", room.id)).await;
    seats.error(405, "method_not_allowed");
    let mut visitor = server.open(&room.id).await;
    assert_eq!(visitor.hello(None).await["seats"], json!([]));
    assert_eq!(server.state(&room.id).await, before);
}

#[tokio::test]
async fn a_watcher_who_takes_the_seat_says_hello_again_and_plays() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "first": "north"});
    let room = server.make_room(&body).await;
    let mut friend = server.watch(&room.id).await;
    let token = server.sit(&room.id).await;
    friend.expect("update").await;

    assert_eq!(friend.hello(Some(&token)).await["seats"], json!(["north"]));
    friend.await_presence(false, true, 0).await;
    friend.sow(0).await;
    assert_eq!(friend.expect("update").await["move"]["side"], "north");
}

#[tokio::test]
async fn a_wrong_token_is_refused_and_the_right_one_still_works() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let other_room = server.make_room(&kalah()).await;
    let mut socket = server.open(&room.id).await;
    for token in [OWN_TOKEN, &other_room.token, &room.id, "", "é"] {
        socket.send(&json!({"type": "hello", "token": token})).await;
        socket.expect_error("bad_token").await;
    }
    let welcome = socket.hello(Some(&room.token)).await;
    assert_eq!(welcome["seats"], json!(["south"]));
}

#[tokio::test]
async fn a_local_room_starts_at_once_with_both_seats_on_one_token() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "mode": "local"});
    let made = server.post("/api/rooms", &body).await.json(201);
    assert_eq!(made["seats"], json!(["south", "north"]));

    let id = text(&made["id"]);
    let mut socket = server.open(&id).await;
    let welcome = socket.hello(Some(&text(&made["token"]))).await;
    assert_eq!(welcome["seats"], made["seats"]);
    assert_eq!(welcome["state"]["status"], "playing");
    assert_eq!(welcome["state"]["mode"], "local");
    let answer = server.ask_for_seat(&id, &json!({})).await;
    answer.error(409, "room_full");
}
