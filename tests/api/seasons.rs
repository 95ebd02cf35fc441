//! Tournaments that follow one another with the same players.

use serde_json::{Value, json};

use crate::expiry::start_and_sweep;
use crate::support::{Answer, Server, Tournament, column, text};

impl Tournament {
    async fn ask_for_next(&self, server: &Server, mut settings: Value) -> Answer {
        settings["token"] = self.made["token"].clone();
        self.post(server, "next", &settings).await
    }

    async fn next(&self, server: &Server, settings: Value) -> Self {
        let made = self.ask_for_next(server, settings).await.json(201);
        let tokens = self.tokens.clone();
        Self { made, tokens }
    }

    /// Its only round, in which the player with the lower number wins.
    async fn play_out(&self, server: &Server) {
        self.start(server, 1).await.json(200);
        for game in self.games(server).await.as_array().unwrap() {
            if let (Some(south), Some(north)) = (game["south"].as_u64(), game["north"].as_u64()) {
                self.resign(server, &json!(south.max(north))).await;
            }
        }
        assert_eq!(self.state(server).await["status"], "finished");
    }

    async fn season(&self, server: &Server) -> Value {
        let table = self.state(server).await["season"].take();
        let row = |it: &Value| json!([it["rank"], it["player"], it["name"], it["points"]]);
        table.as_array().unwrap().iter().map(row).collect()
    }

    async fn players(&self, server: &Server) -> Value {
        json!(column(&self.state(server).await["players"], "player"))
    }
}

fn club() -> Value {
    json!({"game": "kalah", "name": "Club", "rounds": 1, "chat": true, "clock": {"minutes": 5}})
}

#[tokio::test]
async fn the_players_and_their_tokens_carry_over_and_the_table_adds_up() {
    let server = Server::start().await;
    let first = server.tournament(&club(), &["Ana", "Bo"]).await;
    let early = first.ask_for_next(&server, json!({})).await;
    assert!(early.error(409, "not_allowed").contains("finished"));
    first.play_out(&server).await;
    let mut wall = first.wall(&server).await;

    let settings = json!({"game": "oware", "clock": null});
    let second = first.next(&server, settings.clone()).await;
    assert_eq!(second.made["token"], first.made["token"]);
    let has_next = |heard: &Value| heard["state"]["next"] == second.made["watch_id"];
    wall.find("the next", has_next).await.unwrap();
    assert_eq!(
        first.next(&server, settings).await.made,
        second.made,
        "a repeat makes no other"
    );
    first
        .ask_for_next(&server, json!({"game": "toguz"}))
        .await
        .error(409, "not_allowed");
    let code = format!("/api/tournament-codes/{}", text(&second.made["code"]));
    assert_eq!(server.json(&code).await["id"], second.made["id"]);
    let state = second.state(&server).await;
    let told = ["game", "name", "clock", "chat", "number", "last_round"].map(|field| &state[field]);
    assert_eq!(json!(told), json!(["oware", "Club", null, true, 2, 1]));
    assert_eq!(
        (&state["previous"], &state["season_id"]),
        (&first.made["watch_id"], &first.made["watch_id"])
    );
    assert_eq!(column(&state["players"], "points"), [0.0, 0.0]);

    // Ana is away this week, and someone new comes.
    second
        .make_change(&server, json!({"type": "remove", "player": 1}))
        .await;
    let joined = second
        .post(&server, "players", &json!({"name": "=Cy"}))
        .await
        .json(201);
    assert_eq!(joined["player"], 3);
    let mut second = second;
    second.tokens.push(text(&joined["token"]));
    second.play_out(&server).await;
    assert_eq!(
        second.season(&server).await,
        json!([[1, 1, "Ana", 1.0], [1, 2, "Bo", 1.0], [3, 3, "=Cy", 0.0]])
    );
    assert_eq!(
        second
            .download(&server, "results.csv")
            .await
            .lines()
            .collect::<Vec<_>>(),
        [
            "\u{feff}Rank,Number,Name,Points,Buchholz,Seeds,Round 1,Season's rank,Season's points",
            "1,2,Bo,1,0,0,beat =Cy,1,1",
            "2,3,'=Cy,0,1,0,lost to Bo,3,0",
            ",1,Ana,,,,,1,1",
        ]
    );

    let third = second.next(&server, json!({})).await;
    assert_eq!(third.players(&server).await, json!([1, 2, 3]));
    for (id, expected) in [("id", &third.made["id"]), ("watch_id", &Value::Null)] {
        let latest = server.json(&format!("{}/latest", first.path(id))).await;
        assert_eq!(
            latest,
            json!({"id": expected, "watch_id": third.made["watch_id"], "number": 3})
        );
    }

    // A correction of the first week reaches the third.
    let mut wall = third.wall(&server).await;
    first
        .make_change(
            &server,
            json!({"type": "result", "round": 1, "number": 1, "winner": "draw"}),
        )
        .await;
    let is_corrected = |heard: &Value| heard["state"]["season"][0]["points"] == 1.5;
    wall.find("the correction", is_corrected).await.unwrap();
    assert_eq!(
        third.season(&server).await,
        json!([[1, 2, "Bo", 1.5], [2, 1, "Ana", 0.5], [3, 3, "=Cy", 0.0]])
    );
}

#[tokio::test]
async fn who_is_in_the_next_tournament() {
    let server = Server::start().await;
    let first = server
        .tournament(
            &club(),
            &["Stays", "Leaves", "Removed", "Sent home", "Rude"],
        )
        .await;
    first
        .make_change(&server, json!({"type": "remove", "player": 5}))
        .await;
    first.play_out(&server).await;
    let leaving = json!({"token": first.tokens[1], "change": {"type": "remove", "player": 2}});
    first.post(&server, "changes", &leaving).await.json(200);
    first
        .make_change(&server, json!({"type": "remove", "player": 3}))
        .await;
    first
        .make_change(
            &server,
            json!({"type": "remove", "player": 4, "from_season": false}),
        )
        .await;

    let second = first.next(&server, json!({})).await;
    assert_eq!(second.players(&server).await, json!([1, 2, 4]));
    assert_eq!(second.season(&server).await.as_array().unwrap().len(), 4);

    // Whoever is left out can come after all, but not whoever was removed.
    let join = async |player: usize| {
        let request = json!({"name": "Any", "token": second.tokens[player - 1]});
        second.post(&server, "players", &request).await
    };
    for player in [1, 2] {
        second
            .make_change(&server, json!({"type": "remove", "player": player}))
            .await;
    }
    assert_eq!(join(1).await.json(201)["player"], 1);
    join(3).await;
    second
        .make_change(&server, json!({"type": "joining", "open": false}))
        .await;
    join(2).await.error(409, "joining_closed");
    assert_eq!(second.players(&server).await, json!([1, 4]));
    second
        .make_change(&server, json!({"type": "return", "player": 3}))
        .await;
    assert_eq!(second.players(&server).await, json!([1, 3, 4]));
}

#[tokio::test]
async fn only_its_organiser_makes_it_and_bad_settings_are_named() {
    let server = Server::start_with(&["--create-password", "sesame"]).await;
    let mut settings = club();
    settings["password"] = json!("sesame");
    let first = server.tournament(&settings, &["Ana", "Bo"]).await;
    first.play_out(&server).await;
    first
        .ask_for_next(&server, json!({}))
        .await
        .error(403, "bad_password");
    let by = |token: &Value| json!({"token": token, "password": "sesame"});
    first
        .post(&server, "next", &by(&json!(first.tokens[0])))
        .await
        .error(409, "bad_token");
    let through_the_wall = format!("{}/next", first.path("watch_id"));
    server
        .post(&through_the_wall, &by(&first.made["token"]))
        .await
        .error(403, "watch_only");
    for (field, value, code) in [
        ("game", json!("chess"), "unknown_game"),
        ("rounds", json!(31), "bad_request"),
        ("break_seconds", json!(86_401), "bad_request"),
        ("break_seconds", json!(-1), "bad_request"),
        ("clock", json!({"days": 1, "minutes": 1}), "invalid_clock"),
        (
            "head_start",
            json!({"side": "south", "seeds": 1}),
            "bad_request",
        ),
    ] {
        let answer = first
            .ask_for_next(&server, json!({field: value, "password": "sesame"}))
            .await;
        assert!(answer.error(400, code).contains(field), "{field}");
    }
    assert_eq!(first.state(&server).await["next"], Value::Null);
}

#[tokio::test]
async fn a_season_lasts_for_as_long_as_it_is_used() {
    let age = async |mut server: Server, days| {
        server.kill().await;
        server.database.age_rooms(days);
        start_and_sweep(&server.database, &[]).await
    };
    let mut server = Server::start().await;
    let first = server.tournament(&club(), &["Ana", "Bo"]).await;
    first.play_out(&server).await;
    let room = text(&first.room(&server, &json!(1)).await);
    let mut latest = first.next(&server, json!({})).await;
    for _ in 0..2 {
        server = age(server, 80).await;
        latest.play_out(&server).await;
        latest = latest.next(&server, json!({})).await;
    }
    let server = age(server, 80).await;
    assert_eq!(first.state(&server).await["status"], "finished");
    assert_eq!(
        server.json(&format!("/api/rooms/{room}/expiry")).await["days_left"],
        10
    );

    let server = age(server, 11).await;
    assert_eq!(server.database.count("rooms"), 0);
}
