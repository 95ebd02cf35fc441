//! A flood is refused by name, unless `--no-rate-limit` lets it through.

use futures_util::{StreamExt, stream};

use crate::support::{Database, Server, Socket, kalah, siembra, text};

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
