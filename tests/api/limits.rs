//! A flood is refused by name, unless `--no-rate-limit` lets it through.

use std::time::Instant;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Database, Server, Socket, kalah, siembra, text};

/// Well past any burst that the server allows.
const FLOOD: usize = 2000;

async fn limited_server() -> Server {
    let database = Database::new();
    let mut command = siembra();
    command.args(["--listen", "127.0.0.1:0", "--database"]);
    Server::spawn(command.arg(database.location()), database).await
}

/// Floods the room with moves out of turn, and returns the code that refused each.
async fn flood(socket: &mut Socket) -> Vec<String> {
    const BURST: usize = 100;
    let mut codes = Vec::new();
    while codes.len() < FLOOD {
        for _ in 0..BURST {
            socket.sow(0).await;
        }
        for _ in 0..BURST {
            codes.push(text(&socket.expect("error").await["code"]));
        }
    }
    codes
}

#[tokio::test]
async fn a_flood_of_messages_is_limited_and_the_other_player_is_not() {
    let server = limited_server().await;
    let mut table = server.table(&kalah()).await;
    let codes = flood(&mut table.north).await;
    assert_eq!(codes[0], "not_your_turn");
    assert!(codes.iter().any(|code| code == "rate_limited"));
    table.play(0).await;
}

#[tokio::test]
async fn the_flag_lifts_the_limit_on_messages() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let codes = flood(&mut table.north).await;
    assert!(codes.iter().all(|code| code == "not_your_turn"));
}

#[tokio::test]
async fn a_flood_of_new_rooms_is_limited_and_games_go_on() {
    let server = limited_server().await;
    let body = kalah();
    let mut table = server.table(&body).await;
    let mut refusals = stream::iter(0..FLOOD)
        .map(|_| server.post("/api/rooms", &body))
        .buffer_unordered(32)
        .filter(|answer| std::future::ready(answer.status != 201));
    let refusal = refusals.next().await.expect("a refusal");
    refusal.error(429, "rate_limited");
    table.play(0).await;
}

#[tokio::test]
async fn a_new_socket_brings_no_new_burst() {
    let server = limited_server().await;
    let mut table = server.table(&kalah()).await;
    let admitted = |codes: Vec<String>| codes.iter().filter(|code| *code != "rate_limited").count();
    let began = Instant::now();
    let first = admitted(flood(&mut table.north).await);
    let mut again = server.join(&table.room.id, &table.north_token).await;
    let refilled = |since: Instant| 50 * (usize::try_from(since.elapsed().as_secs()).unwrap() + 1);
    assert!(first + admitted(flood(&mut again).await) <= 1001 + refilled(began));
}

#[tokio::test]
async fn a_flood_of_requests_for_moves_is_limited() {
    let server = limited_server().await;
    let path = format!("/api/rooms/{}/moves", server.make_room(&kalah()).await.id);
    let answers = stream::iter(0..10 * FLOOD).map(|_| server.get(&path));
    let mut refusals = answers
        .buffer_unordered(32)
        .filter(|answer| std::future::ready(answer.status != 200));
    refusals
        .next()
        .await
        .expect("a refusal")
        .error(429, "rate_limited");
}

#[tokio::test]
async fn rooms_that_are_made_at_once_keep_to_the_most_allowed() {
    let (server, body) = (Server::start_with(&["--max-rooms", "10"]).await, kalah());
    let answers = join_all((0..50).map(|_| server.post("/api/rooms", &body))).await;
    assert_eq!(
        answers.iter().filter(|answer| answer.status == 201).count(),
        10
    );
}

#[tokio::test]
async fn a_header_over_the_limit_is_refused() {
    let server = Server::start().await;
    for (bytes, status) in [(60_000, 200), (66_000, 431), (100_000, 431)] {
        let request = server
            .request(Method::GET, "/api/games")
            .header("x-long", "a".repeat(bytes));
        assert_eq!(Answer::to(request).await.status, status);
    }
}

#[tokio::test]
async fn a_log_of_many_steps_loads_whole_and_goes_whole() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let mut maker = server.join(&room.id, &room.token).await;
    for number in 0..749 {
        maker
            .send(&json!({"type": "name", "name": number.to_string()}))
            .await;
        maker.expect("update").await;
    }
    let server = server.crash_and_restart().await;
    let mut again = server.join(&room.id, &room.token).await;
    assert_eq!(again.state, maker.state);
    again.send(&json!({"type": "delete_room"})).await;
    again.expect_error("room_not_found").await;
    assert_eq!(server.database.count("events"), 0);
}
