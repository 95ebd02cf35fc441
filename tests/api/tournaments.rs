//! Tournaments, from making one to its results.

use serde_json::{Value, json};

use crate::support::{Server, column, text};

const NAMES: [&str; 5] = ["Ana", "ana", "=1+1", "a;=2", "மீனா, \"M\""];

#[tokio::test]
async fn a_swiss_is_played_through_restarts_and_downloaded() {
    let mut server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah", "rounds": 3}), &NAMES)
        .await;
    for round in 1..=3 {
        for _ in 0..2 {
            cup.start(&server, round).await.json(200);
        }
        let next = cup.start(&server, round + 1).await;
        next.error(409, "round_running");
        server = server.crash_and_restart().await;
        let state = cup.state(&server).await;
        assert_eq!(state["rounds"].as_array().unwrap().len(), round);
        for game in state["rounds"][round - 1].as_array().unwrap() {
            if game["north"].is_null() {
                assert_eq!(cup.room(&server, &game["south"]).await, Value::Null);
            } else {
                assert_eq!(
                    server.state(&text(&game["watch_id"])).await["board"]["turn"],
                    "south"
                );
                cup.resign(&server, &game["north"]).await;
            }
        }
    }
    let state = cup.state(&server).await;
    let points: Vec<_> = column(&state["players"], "points")
        .iter()
        .filter_map(Value::as_f64)
        .collect();
    assert_eq!(
        (&state["status"], points.iter().sum::<f64>()),
        (&json!("finished"), 9.0)
    );
    assert!(points.is_sorted_by(|a, b| a >= b));
    assert!(column(&state["players"], "label").contains(&json!("(2) ana")));

    let english = cup.download(&server, "results.csv").await;
    for cell in [",'=1+1,", ",a;'=2,", ",\"மீனா, \"\"M\"\"\",", " (2) ana"] {
        assert!(english.contains(cell), "{cell} in {english}");
    }
    let records = server
        .get(&format!("{}/records", cup.path("id")))
        .await
        .body;
    assert_eq!(records.matches("[Termination \"resign\"]").count(), 6);
}

#[tokio::test]
async fn the_wall_follows_every_board_and_holds_nothing_secret() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &NAMES[..2])
        .await;
    let mut wall = cup.wall(&server).await;
    cup.start(&server, 1).await.json(200);
    let game = cup.state(&server).await["rounds"][0][0].take();
    let mut south = cup.seat(&server, &game["south"]).await;
    south.sow(2).await;
    let board = south.expect("update").await["state"]["board"].take();
    wall.find("the move", |heard| heard["boards"][0]["board"] == board)
        .await;
    cup.resign(&server, &game["north"]).await;
    wall.find("the end", |heard| heard["state"]["status"] == "finished")
        .await;

    let watcher = server.watch(&text(&game["watch_id"])).await;
    let seen = json!([wall.heard, watcher.heard, cup.state(&server).await]).to_string();
    for secret in [
        &cup.made["id"],
        &cup.made["code"],
        &cup.room(&server, &game["south"]).await,
    ] {
        assert!(!seen.contains(&text(secret)));
    }
    let by_watch_id = format!("{}/players", cup.path("watch_id"));
    server
        .post(&by_watch_id, &json!({"name": "Bo"}))
        .await
        .error(403, "watch_only");
    server
        .get(&format!("/api/rooms/{}", text(&cup.made["id"])))
        .await
        .error(404, "room_not_found");
}

#[tokio::test]
async fn only_the_organiser_changes_seats_and_results() {
    let server = Server::start().await;
    let cup = server
        .tournament(
            &json!({"game": "kalah", "format": "swiss", "two_games": true}),
            &NAMES[..4],
        )
        .await;
    let stranger =
        json!({"token": cup.tokens[0], "round": 1, "change": {"type": "remove", "player": 2}});
    for route in ["rounds", "changes"] {
        cup.post(&server, route, &stranger)
            .await
            .error(409, "bad_token");
    }
    cup.start(&server, 1).await.json(200);
    let games = cup.state(&server).await["rounds"][0].take();
    let (player, new) = (&games[0]["south"], "a".repeat(32));
    let (room, mut old) = (
        text(&cup.room(&server, player).await),
        cup.seat(&server, player).await,
    );
    for kind in ["delete_room", "free_seat", "name", "chat"] {
        old.send(&json!({"type": kind, "name": "Rude", "text": "Hello"}))
            .await;
        old.expect_error("not_allowed").await;
    }
    let request = json!({"side": "north", "token": new});
    server
        .post(&format!("/api/rooms/{room}/seat-requests"), &request)
        .await
        .error(409, "not_allowed");

    let rename = json!({"type": "rename", "player": player, "name": "Kind"});
    let relink = json!({"type": "relink", "player": player, "token": new});
    cup.make_change(&server, rename).await;
    cup.make_change(&server, relink).await;
    old.find("the loss of the seat", |heard| heard["seats"] == json!([]))
        .await;
    let mut south = server.join(&room, &new).await;
    assert_eq!(south.state["names"]["south"], "Kind");
    south.play(&[5]).await;

    cup.make_change(&server, json!({"type": "count", "round": 1, "number": 1}))
        .await;
    south.expect("update").await;
    south.offer("rematch").await;
    south.expect_error("not_allowed").await;
    cup.make_change(
        &server,
        json!({"type": "result", "round": 1, "number": 2, "winner": null}),
    )
    .await;
    cup.make_change(
        &server,
        json!({"type": "remove", "player": games[2]["south"]}),
    )
    .await;
    let games = cup.state(&server).await["rounds"][0].take();
    assert_eq!(
        column(&games, "winner"),
        ["north", "draw", "north", "south"]
    );
    let records = cup.download(&server, "records").await;
    assert_eq!(records.matches("[Termination \"forfeit\"]").count(), 2);
    let ruled = server
        .get(&format!(
            "/api/rooms/{}/record",
            text(&games[1]["watch_id"])
        ))
        .await
        .body;
    let (record, doubts) = siembra_core::Record::read(ruled.as_bytes()).unwrap();
    assert_eq!(
        (json!(record.outcome), doubts.len()),
        (json!({"winner": null, "reason": "ruling"}), 0)
    );

    cup.make_change(
        &server,
        json!({"type": "result", "round": 1, "number": 1, "winner": "south"}),
    )
    .await;
    cup.start(&server, 2).await.json(200);
    cup.make_change(&server, json!({"type": "finish"})).await;
    let state = cup.state(&server).await;
    assert_eq!(
        (&state["status"], &state["rounds"][0][0]["winner"]),
        (&json!("finished"), &json!("south"))
    );
    assert_eq!(
        column(&state["rounds"][0], "outcome"),
        ["ruled", "ruled", "forfeited", "forfeited"]
    );
}

#[tokio::test]
async fn the_code_leads_back_when_joining_is_closed_but_lets_nobody_join() {
    let server = Server::start().await;
    let cup = server.tournament(&json!({"game": "oware"}), &[]).await;
    let code = text(&cup.made["code"]).to_lowercase();
    let path = format!("/api/tournament-codes/{}%20{}", &code[..3], &code[3..]);
    assert_eq!(server.json(&path).await["id"], cup.made["id"]);
    cup.make_change(&server, json!({"type": "joining", "open": false}))
        .await;
    assert_eq!(server.json(&path).await["id"], cup.made["id"]);
    cup.post(&server, "players", &json!({"name": "Late"}))
        .await
        .error(409, "joining_closed");
    let added = json!({"name": "Late", "organiser": cup.made["token"], "token": "b".repeat(32)});
    for _ in 0..2 {
        assert_eq!(
            cup.post(&server, "players", &added).await.json(201)["player"],
            1
        );
    }
    cup.post(&server, "players", &json!({"name": " "}))
        .await
        .error(400, "invalid_name");
    cup.start(&server, 1).await.error(409, "not_allowed");
}

#[tokio::test]
async fn a_tournament_obeys_the_operator() {
    let server = Server::start_with(&["--create-password", "sesame", "--max-rooms", "2"]).await;
    server
        .post("/api/tournaments", &json!({"game": "kalah"}))
        .await
        .error(403, "bad_password");
    let cup = server
        .tournament(&json!({"game": "kalah", "password": "sesame"}), &NAMES[..4])
        .await;
    cup.start(&server, 1).await.error(503, "server_full");
    cup.make_change(&server, json!({"type": "remove", "player": 4}))
        .await;
    cup.start(&server, 1).await.json(200);

    let run = async |args: &[&str]| server.database.operate(args).await;
    let counts = async || {
        let stats: Value = serde_json::from_str(&run(&["stats", "--json"]).await).unwrap();
        json!([stats["rooms"], stats["tournaments"], stats["unreadable"]])
    };
    assert_eq!(counts().await, json!([1, 1, 0]));
    let (link, mut wall) = (text(&cup.made["watch_url"]), cup.wall(&server).await);
    assert!(run(&["room", "show", &link]).await.contains("\"=1+1\""));
    run(&["room", "delete", &link, "--yes"]).await;
    wall.find("the deletion", |heard| heard["code"] == "room_not_found")
        .await
        .unwrap();
    assert_eq!(counts().await, json!([0, 0, 0]));
}

#[tokio::test]
async fn the_wall_starts_a_clock_when_its_player_is_back_after_a_restart() {
    let server = Server::start().await;
    let settings = json!({"game": "kalah", "clock": {"minutes": 5, "increment": 0}});
    let cup = server.tournament(&settings, &NAMES[..2]).await;
    cup.start(&server, 1).await.json(200);
    let game = cup.state(&server).await["rounds"][0][0].take();
    let mut south = cup.seat(&server, &game["south"]).await;
    south.play(&[0]).await;

    let server = server.crash_and_restart().await;
    let mut wall = cup.wall(&server).await;
    let wait = |heard: &Value| heard["boards"][0]["clock"]["starts_in_ms"].as_u64();
    assert!(wait(&wall.heard[0]) > Some(5000), "{}", wall.heard[0]);
    let _north = cup.seat(&server, &game["north"]).await;
    let is_running = |heard: &Value| wait(heard).is_some_and(|ms| ms < 5000);
    wall.find("a clock that runs", is_running).await.unwrap();
}
