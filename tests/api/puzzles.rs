//! Puzzles, and the computer's ladder.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, text};

#[tokio::test]
async fn a_step_takes_the_place_of_a_level_and_outlasts_a_restart() {
    let mut server = Server::start().await;
    let against =
        |field: &str, value: Value| json!({"game": "kalah", "mode": "computer", field: value});
    let third = server.make_room(&against("strength", json!(3))).await;
    let hard = server.make_room(&against("level", json!("hard"))).await;
    server = server.crash_and_restart().await;
    for (room, expected) in [(third, json!(["easy", 3])), (hard, json!(["hard", 8]))] {
        let state = server.state(&room.id).await;
        assert_eq!(json!([state["level"], state["strength"]]), expected);
    }
    let refused = server
        .post("/api/rooms", &against("strength", json!(9)))
        .await;
    assert!(refused.error(400, "bad_request").contains("1 to 8, not 9"));
}

#[tokio::test]
async fn puzzles_come_in_pages_and_by_date() {
    let server = Server::start().await;
    let page = server
        .json("/api/puzzles?game=kalah&from=5&count=999")
        .await;
    assert_eq!(page["puzzles"].as_array().unwrap().len(), 100);
    let sixth = &page["puzzles"][0];
    assert_eq!(*sixth, server.json("/api/puzzles/kalah-6").await);
    assert!(sixth["margin"].as_i64() > Some(0));
    let oware = server.json("/api/puzzles/oware-1").await;
    assert_eq!((oware.get("margin"), &oware["aim"]), (None, &json!("bank")));

    let far = format!("/api/puzzles?from={}", usize::MAX);
    assert_eq!(server.json(&far).await["puzzles"], json!([]));
    server
        .get("/api/puzzles?game=go")
        .await
        .error(400, "unknown_game");
    for id in ["kalah-0", "kalah-9999", "kalah", "2026-02-30", "go-1"] {
        let path = format!("/api/puzzles/{id}");
        server.get(&path).await.error(404, "not_found");
        let attempt = server.post_bytes(&(path + "/moves"), "nonsense").await;
        attempt.error(404, "not_found");
    }

    let mut days = HashSet::new();
    for day in 1..=31 {
        days.insert(text(
            &server.json(&format!("/api/puzzles/2027-01-{day:02}")).await["id"],
        ));
    }
    assert_eq!(days.len(), 31);
    let preview = server.get("/puzzles/oware-2").await.body;
    assert!(preview.contains(r#"og:title" content="A puzzle of Oware"#));
}

#[tokio::test]
async fn a_wrong_move_is_refuted_and_hints_lead_to_the_aim() {
    let server = Server::start().await;
    for id in ["kalah-420", "pallankuzhi-80"] {
        let puzzle = server.json(&format!("/api/puzzles/{id}")).await;
        let path = format!("/api/puzzles/{id}/moves");
        let legal = puzzle["legal"].as_array().unwrap();
        let wrong = legal.iter().find(|&pit| *pit != puzzle["best"]);
        let answer = server
            .post(&path, &json!({"moves": [wrong]}))
            .await
            .json(200);
        assert_eq!(answer["standing"], "wrong");

        let (mut moves, mut answer) = (Vec::new(), json!({"hint": puzzle["best"]}));
        while !answer["hint"].is_null() {
            let tried = [&moves[..], &[answer["hint"].take()]].concat();
            answer = server.post(&path, &json!({"moves": tried})).await.json(200);
            moves.extend(
                answer["plies"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|ply| ply["move"].clone()),
            );
        }
        assert_eq!(answer["standing"], "solved");
        server
            .post(&path, &json!({"moves": [99]}))
            .await
            .error(400, "bad_request");
    }
}
