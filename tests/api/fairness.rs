//! A new holder of a seat inherits nothing, and nobody is locked out of their own.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Server, Socket, Table, kalah, text};

const NEW_TOKEN: &str = "0123456789abcdef0123456789abcdef";

/// Sends a message, and returns the state that it leads to.
async fn say(socket: &mut Socket, message: Value) -> Value {
    socket.send(&message).await;
    socket.send(&json!({"type": "ping"})).await;
    socket
        .find("the heartbeat", |heard| heard["type"] == "heartbeat")
        .await;
    socket.state.clone()
}

/// A game whose south has gone, and the path at which to ask for that seat.
async fn without_south(server: &Server) -> (crate::support::Room, Socket, String) {
    let Table {
        room, mut north, ..
    } = server.table(&kalah()).await;
    north.await_presence(false, true, 0).await;
    let path = format!("/api/rooms/{}/seat-requests", room.id);
    (room, north, path)
}

async fn ask(server: &Server, path: &str) -> String {
    let body = json!({"side": "south", "token": NEW_TOKEN});
    text(&server.post(path, &body).await.json(202)["code"])
}

#[tokio::test]
async fn the_next_guest_gets_no_score_game_or_mute() {
    let server = Server::start().await;
    let Table {
        room,
        mut south,
        mut north,
        ..
    } = server.table(&kalah()).await;
    say(&mut south, json!({"type": "mute", "muted": true})).await;
    say(&mut north, json!({"type": "resign"})).await;
    for socket in [&mut south, &mut north] {
        say(socket, json!({"type": "offer", "kind": "rematch"})).await;
    }
    assert_eq!(north.state["score"]["south"], 1);
    say(&mut south, json!({"type": "free_seat"})).await;
    server.sit(&room.id).await;

    let state = server.crash_and_restart().await.state(&room.id).await;
    assert_eq!(state["score"], json!({"south": 0, "north": 0, "draws": 0}));
    assert_eq!(state["muted"], json!({"south": false, "north": false}));
    assert_eq!(state["game_number"], 1);
}

#[tokio::test]
async fn a_requests_code_is_drawn_afresh_and_it_can_be_withdrawn_or_outlived() {
    let server = Server::start().await;
    let (room, _north, path) = without_south(&server).await;
    let withdraw = async |token| {
        let request = server
            .request(Method::DELETE, &path)
            .json(&json!({"token": token}));
        Answer::to(request).await.json(200);
        server.state(&room.id).await["seat_request"].take()
    };
    let mut codes = BTreeSet::new();
    for _ in 0..12 {
        let code = ask(&server, &path).await;
        assert_eq!(ask(&server, &path).await, code, "a retry");
        assert_eq!(
            withdraw("f".repeat(32)).await["code"],
            code,
            "not by another"
        );
        assert_eq!(withdraw(NEW_TOKEN.into()).await, Value::Null);
        codes.insert(code);
    }
    assert!(codes.len() > 1);

    ask(&server, &path).await;
    let owner = server.join(&room.id, &room.token).await;
    assert_eq!(owner.state["seat_request"], Value::Null);
}

#[tokio::test]
async fn the_first_holder_learns_what_an_added_token_did() {
    let server = Server::start().await;
    let (room, mut north, path) = without_south(&server).await;
    let code = ask(&server, &path).await;
    let state = say(
        &mut north,
        json!({"type": "admit", "code": code, "accept": true}),
    )
    .await;
    let key = &state["keys"]["south"][0];
    let mut added = server.join(&room.id, NEW_TOKEN).await;
    added.sow(0).await;
    assert_eq!(added.expect("update").await["move"]["pit"], 0);
    say(&mut added, json!({"type": "resign"})).await;

    let server = server.crash_and_restart().await;
    let mut owner = server.join(&room.id, &room.token).await;
    let state = say(&mut owner, json!({"type": "revoke", "key": key})).await;
    let did = |deed| json!({"key": key, "deed": deed, "count": 1});
    assert_eq!(
        state["key_deeds"],
        json!({"south": [did("move"), did("resign")], "north": []})
    );
}
