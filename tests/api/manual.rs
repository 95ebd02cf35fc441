//! The JSON examples in `docs/api.md` are what the server really takes and says.

use serde_json::{Value, json};

use crate::support::{Server, kalah};

/// The first JSON example under a heading.
fn example(heading: &str) -> Value {
    let manual = include_str!("../../docs/api.md");
    let (_, section) = manual.split_once(&format!("# {heading}\n")).unwrap();
    let (_, rest) = section.split_once("```json").unwrap();
    serde_json::from_str(rest.split_once("```").unwrap().0).unwrap()
}

#[tokio::test]
async fn the_example_state_is_a_real_one() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let guest = json!({"name": "Ama"});
    server.ask_for_seat(&room.id, &guest).await.json(201);
    let mut south = server.join(&room.id, &room.token).await;
    south.sow(2).await;
    let mut state = south.expect("update").await["state"].take();
    state["watch_id"] = json!("...");
    assert_eq!(state, example("State"));
}

#[tokio::test]
async fn the_example_games_are_listed_and_the_example_requests_work() {
    let server = Server::start().await;
    let mut listed = server.get("/api/games").await.json(200);
    for game in listed["games"].as_array_mut().unwrap() {
        game.as_object_mut().unwrap().remove("board").unwrap();
    }
    assert_eq!(listed, example("Games"));

    let (room, line) = (example("Making a room"), example("Playing without a room"));
    server.post("/api/rooms", &room).await.json(201);
    let played = server.post("/api/play", &line).await.json(200);
    assert_eq!(played["plies"][2]["move"]["kind"], "swap");
}
