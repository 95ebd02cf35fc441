//! Who opens a game, and from which board.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::Server;

#[tokio::test]
async fn where_the_opener_wins_the_person_opens_every_game_against_the_computer() {
    let server = Server::start().await;
    for (game, side) in [("avalanche", "south"), ("congkak", "north")] {
        let body = json!({"game": game, "mode": "computer", "level": "hard", "side": side});
        for _ in 0..6 {
            let room = server.make_room(&body).await;
            let mut socket = server.join(&room.id, &room.token).await;
            assert_eq!(socket.state["board"]["turn"], side);
            socket.send(&json!({"type": "resign"})).await;
            socket.offer("rematch").await;
            let rematch = socket.find("the rematch", |heard| heard["state"]["game_number"] == 2);
            assert_eq!(rematch.await.unwrap()["state"]["board"]["turn"], side);
        }
    }
}

#[tokio::test]
async fn a_random_start_is_drawn_for_each_game_and_kept() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "mode": "local", "options": {"start": "random"}});
    let room = server.make_room(&body).await;
    let mut socket = server.join(&room.id, &room.token).await;
    let mut rows = BTreeSet::new();
    for number in 2..8 {
        let pits = &socket.state["board"]["pits"];
        assert_eq!(pits["south"], pits["north"]);
        rows.insert(pits.to_string());
        socket.offer("count").await;
        socket.offer("rematch").await;
        let rematch = socket.find("the rematch", |heard| {
            heard["state"]["game_number"] == number
        });
        rematch.await.unwrap();
    }
    assert!(rows.len() > 3, "{rows:?}");
    let state = server.crash_and_restart().await.state(&room.id).await;
    assert_eq!(state["board"], socket.state["board"]);
}
