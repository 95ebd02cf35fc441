//! Moves as their records write them.

use serde_json::{Value, json};

use crate::support::{Server, any_legal_pit, column, text};

/// Plays at random, and returns what the updates wrote once every other answer has agreed.
async fn written_in(server: &Server, game: &str) -> Vec<Value> {
    let body = json!({"game": game, "mode": "local", "first": "south"});
    let (room, mut rng) = (server.make_room(&body).await, fastrand::Rng::with_seed(1));
    let (mut both, mut written) = (server.join(&room.id, &room.token).await, Vec::new());
    while both.state["result"].is_null() && written.len() < 100 {
        let pit = any_legal_pit(&both.state, &mut rng);
        written.push(both.play(&[pit]).await["written"].take());
    }
    let route = format!("/api/rooms/{}", room.id);
    let moves = server.json(&format!("{route}/moves")).await["moves"].take();
    let history = server.json(&format!("{route}/history")).await;
    let line = json!({"game": game, "moves": moves});
    let played = server.post("/api/play", &line).await.json(200);
    let record = server.get(&format!("{route}/record")).await.body;
    let read = server.post_bytes("/api/records", &*record).await.json(200);
    for list in [&moves, &history["plies"], &played["plies"], &read["moves"]] {
        assert_eq!(column(list, "written"), written, "{game}");
    }
    let movetext = record.split_once("\n\n").unwrap().1.split_whitespace();
    let words = movetext.filter(|word| !word.ends_with('.'));
    for (word, written) in words.zip(&written).filter(|(_, it)| !it.is_null()) {
        assert_eq!(written, word, "{game}");
    }
    written
}

#[tokio::test]
async fn a_move_is_written_as_in_its_record_where_that_says_more_than_the_pit() {
    let server = Server::start().await;
    for (game, sign) in [("toguz", 'X'), ("oware", '+')] {
        let written = written_in(&server, game).await;
        let written: String = written.iter().map(text).collect();
        assert!(written.contains(sign), "{written}");
    }
    let kalah = written_in(&server, "kalah").await;
    assert!(kalah.iter().all(Value::is_null));
}
