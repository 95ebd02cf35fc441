//! A tournament that runs by itself, and the players who do not come to it.

use serde_json::{Value, json};

use crate::support::{Server, Tournament, column, number};

impl Tournament {
    /// Ends the round: `absent` forfeits, and south wins the other games.
    async fn decide_without(&self, server: &Server, absent: u64) {
        let round = self.state(server).await["round"].take();
        for game in self.games(server).await.as_array().unwrap() {
            let winner = if game["south"] == absent {
                "north"
            } else {
                "south"
            };
            let forfeit = game["south"] == absent || game["north"] == absent;
            let result = json!({"type": "result", "round": round, "number": game["number"], "winner": winner, "forfeit": forfeit});
            if !game["north"].is_null() {
                self.make_change(server, result).await;
            }
        }
    }

    async fn resting(&self, server: &Server) -> Vec<Value> {
        let mut players = self.state(server).await["players"].take();
        players
            .as_array_mut()
            .unwrap()
            .retain(|it| it["resting"] == true);
        column(&players, "player")
    }

    async fn is_paired(&self, server: &Server, player: u64) -> bool {
        let games = self.games(server).await;
        [column(&games, "south"), column(&games, "north")]
            .concat()
            .contains(&json!(player))
    }
}

const NAMES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

#[tokio::test]
async fn each_round_starts_after_its_break_with_nobody_there() {
    let server = Server::start().await;
    let settings = json!({"game": "kalah", "rounds": 3, "break_seconds": 7200});
    let cup = server.tournament(&settings, &NAMES[..4]).await;
    let server = server.after_hours(3).await;
    assert_eq!(
        cup.state(&server).await["status"],
        "waiting",
        "round 1 is the organiser's to start"
    );
    cup.start(&server, 1).await.json(200);
    assert_eq!(cup.state(&server).await["starts_in_ms"], Value::Null);
    cup.decide_without(&server, 0).await;

    let server = server.after_hours(1).await;
    let left = number(&cup.wall(&server).await.state["starts_in_ms"]);
    assert!((3_500_000..3_605_000).contains(&left), "{left}");
    let server = server.after_hours(1).await;
    server.await_stored("{\"round\":2,\"rooms\"").await;
    assert_eq!(server.database.count("rooms"), 5);

    // The organiser can take the rounds back, and hand them over again.
    cup.decide_without(&server, 0).await;
    cup.make_change(&server, json!({"type": "break", "break_seconds": null}))
        .await;
    let server = server.after_hours(3).await;
    assert_eq!(cup.state(&server).await["round"], 2);
    cup.make_change(&server, json!({"type": "break", "break_seconds": 0}))
        .await;
    assert_eq!(cup.state(&server).await["round"], 3);
    for wrong in [
        json!({"break_seconds": 86_401}),
        json!({"break_seconds": -1}),
        json!({}),
    ] {
        let mut change = wrong;
        change["type"] = json!("break");
        assert!(
            cup.change(&server, change)
                .await
                .error(400, "bad_request")
                .contains("break_seconds")
        );
    }
}

#[tokio::test]
async fn it_ends_by_itself_when_nobody_comes() {
    let mut server = Server::start().await;
    let settings = json!({"game": "kalah", "rounds": 5, "break_seconds": 0, "clock": {"days": 1}});
    let cup = server.tournament(&settings, &NAMES[..4]).await;
    cup.start(&server, 1).await.json(200);
    for stored in ["{\"round\":2,\"rooms\"", "\"finished\""] {
        server = server.after_hours(25).await;
        server.await_stored(stored).await;
    }
    let state = cup.state(&server).await;
    assert_eq!(
        (&state["status"], &state["round"]),
        (&json!("finished"), &json!(2))
    );
}

#[tokio::test]
async fn whoever_forfeits_twice_running_rests_until_they_come_back() {
    let server = Server::start().await;
    for way in ["socket", "game", "players", "organiser", "correction"] {
        let cup = server
            .tournament(&json!({"game": "kalah", "rounds": 6}), &NAMES)
            .await;
        for round in 1..=2 {
            assert!(cup.resting(&server).await.is_empty());
            cup.start(&server, round).await.json(200);
            cup.decide_without(&server, 1).await;
        }
        assert_eq!(cup.resting(&server).await, [1]);
        cup.start(&server, 3).await.json(200);
        assert!(!cup.is_paired(&server, 1).await);
        cup.decide_without(&server, 0).await;

        let own = json!({"token": cup.tokens[0], "name": "A"});
        cup.enter(&server, json!({"token": cup.tokens[0], "passive": true}))
            .await;
        assert_eq!(cup.resting(&server).await, [1]);
        match way {
            "correction" => {
                for number in 1..=3 {
                    let draw = json!({"type": "result", "round": 2, "number": number});
                    cup.make_change(&server, draw).await;
                }
            }
            "socket" => drop(cup.enter(&server, own).await),
            "organiser" => {
                cup.make_change(&server, json!({"type": "return", "player": 1}))
                    .await;
            }
            route => assert!(cup.post(&server, route, &own).await.status < 300),
        }
        cup.start(&server, 4).await.json(200);
        assert!(cup.is_paired(&server, 1).await, "{way}");
        cup.decide_without(&server, 1).await;
        assert!(
            cup.resting(&server).await.is_empty(),
            "it takes two forfeits again"
        );
    }
}

#[tokio::test]
async fn where_all_play_all_they_get_the_games_that_they_missed() {
    let server = Server::start().await;
    let cup = server.tournament(&json!({"game": "kalah"}), &NAMES).await;
    for round in 1..=5 {
        cup.start(&server, round).await.json(200);
        if round < 5 {
            cup.decide_without(&server, 1).await;
        }
    }
    let last = cup.state(&server).await["players"][5].take();
    assert_eq!(
        (&last["player"], &last["annulled"]),
        (&json!(1), &json!(true))
    );
    cup.room(&server, &json!(1)).await;
    for round in 6..=8 {
        cup.decide_without(&server, 0).await;
        cup.start(&server, round).await.json(200);
        assert!(cup.is_paired(&server, 1).await);
    }
    cup.decide_without(&server, 0).await;
    assert_eq!(cup.state(&server).await["status"], "finished");
}
