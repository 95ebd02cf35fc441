//! Ids cannot be guessed, and a token is seen only by its owner.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Database, Server, kalah};

fn holds(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|part| part == needle)
}

#[tokio::test]
async fn ids_and_tokens_are_long_and_share_neither_start_nor_end() {
    let server = Server::start().await;
    let (mut starts, mut ends) = (HashSet::new(), HashSet::new());
    for _ in 0..20 {
        let room = server.make_room(&kalah()).await;
        for secret in [room.id, room.watch_id, room.token] {
            assert!(secret.len() >= 22, "{secret}");
            assert!(starts.insert(secret[..11].to_owned()), "{secret}");
            assert!(ends.insert(secret[secret.len() - 11..].to_owned()));
        }
    }
}

#[tokio::test]
async fn a_token_reaches_neither_the_database_nor_the_fullest_log_nor_other_people() {
    let database = Database::new();
    let mut command = Server::command(&database);
    let mut server = Server::spawn(command.env("RUST_LOG", "trace"), database).await;
    let mut table = server.table(&kalah()).await;
    let room = table.room.clone();
    table.play(0).await;

    // The paths that fail are the ones most likely to quote their input.
    let wrong = "5d41402abc4b2a76b9719d911017c592";
    for token in [json!(wrong), json!([table.north_token])] {
        let hello = json!({"type": "hello", "token": token});
        table.north.send(&hello).await;
        table.north.expect("error").await;
    }
    let full = server
        .ask_for_seat(&room.id, &json!({"token": wrong}))
        .await;
    full.error(409, "room_full");
    let path = format!("/api/rooms/{}?token={}", room.id, room.token);
    let state = server.json(&path).await;
    server.kill().await;

    let places = [
        ("database", server.database.bytes()),
        ("log", server.output().into_bytes()),
        ("state", state.to_string().into_bytes()),
        ("socket", json!(table.south.heard).to_string().into_bytes()),
    ];
    assert!(
        holds(&places[0].1, b"kalah"),
        "the room is not in the files"
    );
    for (place, bytes) in &places {
        assert!(!bytes.is_empty(), "the {place} is empty");
        for token in [&room.token, &table.north_token, wrong] {
            // As text, as the bytes that it spells, and as a hex dump of a frame.
            let forms = [
                token.into(),
                hex::decode(token).unwrap(),
                hex::encode(token).into_bytes(),
            ];
            let found = forms.iter().any(|form| holds(bytes, form));
            assert!(!found, "a token is in the {place}");
        }
    }
}

#[tokio::test]
async fn a_token_in_a_url_gives_no_seat() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let path = format!("/api/rooms/{}/ws?token={}", room.id, room.token);
    let mut socket = server.upgrade(&path).await.unwrap();
    assert_eq!(socket.hello(None).await["seats"], json!([]));
}
