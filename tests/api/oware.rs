//! Oware, whose repetition rule makes the moves before a position count.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Server};

/// Two lone seeds chase each other, and are back where they began after these twelve moves.
const CHASE: [u64; 12] = [5, 5, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4];

fn chase() -> Value {
    json!({"game": "oware", "mode": "local", "position": {
        "pits": {"south": [0, 0, 0, 0, 0, 1], "north": [0, 0, 0, 0, 0, 1]},
        "stores": {"south": 24, "north": 22},
        "turn": "south",
    }})
}

#[tokio::test]
async fn a_repetition_is_seen_across_a_takeback_and_a_crash_and_not_before() {
    let server = Server::start().await;
    let room = server.make_room(&chase()).await;
    let mut both = server.join(&room.id, &room.token).await;
    both.play(&CHASE[..7]).await;
    both.offer("takeback").await;
    assert_eq!(both.expect("update").await["state"]["ply"], 6);
    let again = both.play(&CHASE[6..11]).await;
    assert_eq!(again["state"]["status"], "playing");

    let server = server.crash_and_restart().await;
    let mut both = server.join(&room.id, &room.token).await;
    let path = format!("/api/rooms/{}", room.id);
    // Only a search that knows the history sees the end one move away.
    let hint = server.json(&format!("{path}/hint")).await;
    assert_eq!(
        (&hint["depth"], &hint["moves"][0]["proven"]),
        (&json!(1), &json!(true))
    );

    let last = both.play(&CHASE[11..]).await;
    let note = json!({"type": "note", "kind": "repetition", "side": "south"});
    assert_eq!(last["steps"][2], note);
    assert_eq!(
        last["state"]["result"],
        json!({"winner": "south", "reason": "seeds"})
    );
    let history = server.json(&format!("{path}/history?from=11")).await;
    assert_eq!(history["plies"][0]["steps"], last["steps"]);
    let review = server.json(&format!("{path}/review?from=11")).await;
    assert_eq!(review["plies"][0]["played"], hint["moves"][0]);
}

#[tokio::test]
async fn an_analysis_knows_the_moves_that_it_is_given() {
    let server = Server::start().await;
    let mut line = chase();
    for (moves, side, depth) in [(0, "south", 12), (11, "north", 1)] {
        line["moves"] = json!(CHASE[..moves]);
        let scores = server.post("/api/analysis", &line).await.json(200);
        assert_eq!(
            (&scores["side"], &scores["depth"]),
            (&json!(side), &json!(depth))
        );
    }
    line["moves"] = json!(CHASE);
    let over = server.post("/api/analysis", &line).await;
    over.error(409, "no_analysis");
    line["moves"] = json!([5, 0]);
    let wrong = server.post("/api/analysis", &line).await;
    assert!(wrong.error(400, "bad_request").starts_with("moves[1]: "));
}

#[tokio::test]
async fn a_game_downloads_as_an_ogn_file_that_reads_back() {
    let server = Server::start().await;
    let room = server.make_room(&chase()).await;
    let mut player = server.join(&room.id, &room.token).await;
    player.play(&CHASE).await;
    let path = format!("/api/rooms/{}/record", room.id);
    let file = server.request(Method::GET, &path).send().await.unwrap();
    let name = &file.headers()["content-disposition"];
    assert_eq!(name, "attachment; filename=\"oware-1.ogn\"");
    let text = file.text().await.unwrap();
    assert!(text.starts_with("[Variant \"Oware Abapa\"]\n"), "{text}");
    assert!(text.ends_with(" 6. E e+1 25-23\n"), "{text}");

    let upload = server.request(Method::POST, "/api/records").body(text);
    let read = Answer::to(upload).await.json(200);
    assert_eq!(
        (&read["game"], &read["options"]),
        (&json!("oware"), &json!({}))
    );
    assert_eq!(read["result"]["winner"], "south");
}

#[tokio::test]
async fn the_computer_feeds_an_empty_row_at_every_level() {
    let server = Server::start().await;
    for level in ["easy", "medium", "hard"] {
        let body = json!({"game": "oware", "mode": "computer", "level": level, "position": {
            "pits": {"south": [0, 0, 0, 0, 0, 1], "north": [0, 2, 0, 3, 0, 0]},
            "stores": {"south": 21, "north": 21},
            "turn": "south",
        }});
        let room = server.make_room(&body).await;
        let mut south = server.join(&room.id, &room.token).await;
        let update = south.play(&[5]).await;
        assert_eq!(update["state"]["legal"], json!([3]));
        assert_eq!(south.expect("update").await["move"]["pit"], 3);
    }
}
