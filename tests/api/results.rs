//! A tournament that does not go to plan: absences, rulings, removals and deleted games.

use serde_json::{Value, json};
use siembra_core::Record;

use crate::support::{Server, Socket, column, number, text};

const NAMES: [&str; 4] = ["Ana", "Bo", "Cy", "Di"];

fn result(round: u16, number: u16, winner: &str) -> Value {
    json!({"type": "result", "round": round, "number": number, "winner": winner})
}

#[tokio::test]
async fn a_flag_gives_a_point_only_to_someone_who_came() {
    let server = Server::start().await;
    let settings = json!({"game": "kalah", "clock": {"minutes": 0.05}});
    let cup = server.tournament(&settings, &NAMES).await;
    cup.start(&server, 1).await.json(200);
    let games = cup.games(&server).await;
    drop(cup.seat(&server, &games[1]["north"]).await);

    let mut wall = cup.wall(&server).await;
    let outcomes = |wall: &Socket| column(&wall.state["rounds"][0], "outcome");
    while outcomes(&wall).contains(&Value::Null) {
        wall.read().await.unwrap();
    }
    assert_eq!(outcomes(&wall), ["both_forfeited", "forfeited"]);
    assert_eq!(
        column(&wall.state["rounds"][0], "winner"),
        ["nobody", "north"]
    );
    assert_eq!(
        column(&wall.state["players"], "points"),
        [1.0, 0.0, 0.0, 0.0]
    );

    let room = server.state(&text(&games[0]["watch_id"])).await;
    assert_eq!(room["result"], json!({"winner": null, "reason": "forfeit"}));
    assert_eq!(room["score"]["draws"], 0);
}

#[tokio::test]
async fn a_ruling_reaches_the_room_the_records_and_the_spreadsheet_and_keeps_the_seeds() {
    let server = Server::start().await;
    let cup = server.tournament(&json!({"game": "kalah"}), &NAMES).await;
    cup.start(&server, 1).await.json(200);
    let games = cup.games(&server).await;
    let mut south = cup.seat(&server, &games[0]["south"]).await;
    south.play(&[5]).await;
    cup.make_change(&server, result(1, 1, "draw")).await;
    cup.resign(&server, &games[1]["north"]).await;
    cup.start(&server, 2).await.json(200);
    cup.make_change(&server, result(1, 2, "nobody")).await;

    let rulings = [
        json!({"winner": null, "reason": "ruling"}),
        json!({"winner": null, "reason": "forfeit"}),
    ];
    let records = cup.download(&server, "records?round=1").await;
    for ((game, ruling), listed) in (0..2).zip(rulings).zip(records.split("[Variant").skip(1)) {
        let id = text(&games[game]["watch_id"]);
        assert_eq!(server.state(&id).await["result"], ruling);
        let own = server.get(&format!("/api/rooms/{id}/record")).await.body;
        assert_eq!(own.trim(), format!("[Variant{}", listed.trim_end()));
        let (record, doubts) = Record::read(own.as_bytes()).unwrap();
        assert_eq!((json!(record.outcome), doubts), (ruling, vec![]));
    }

    let name = |side: &str| {
        NAMES[games[0][side]
            .as_u64()
            .map(usize::try_from)
            .unwrap()
            .unwrap()
            - 1]
    };
    let (number, south, north) = (&games[0]["south"], name("south"), name("north"));
    for (query, row) in [
        (
            "",
            format!("1,{number},{south},0.5,0.5,1,drew with {north},"),
        ),
        (
            "language=es",
            format!("1;{number};{south};0,5;0,5;1;empató con {north};"),
        ),
        (
            "decimal=comma",
            format!("1;{number};{south};0,5;0,5;1;drew with {north};"),
        ),
        (
            "language=es&decimal=point",
            format!("1,{number},{south},0.5,0.5,1,empató con {north},"),
        ),
    ] {
        let sheet = cup.download(&server, &format!("results.csv?{query}")).await;
        assert!(
            sheet.lines().nth(1).unwrap().starts_with(&row),
            "{row} in {sheet}"
        );
    }
}

#[tokio::test]
async fn finishing_just_after_a_round_began_drops_it() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &NAMES[..3])
        .await;
    cup.start(&server, 1).await.json(200);
    cup.make_change(&server, result(1, 1, "south")).await;
    let before = cup.state(&server).await;
    cup.start(&server, 2).await.json(200);
    let dropped = text(&cup.games(&server).await[0]["watch_id"]);
    cup.make_change(&server, json!({"type": "finish"})).await;

    let server = server.crash_and_restart().await;
    let after = cup.state(&server).await;
    for field in ["players", "round", "rounds"] {
        assert_eq!(after[field], before[field]);
    }
    assert_eq!(after["status"], "finished");
    assert_eq!(server.state(&dropped).await["result"]["reason"], "unplayed");
    assert_eq!(
        cup.download(&server, "records")
            .await
            .matches("[Variant")
            .count(),
        1
    );
}

#[tokio::test]
async fn finishing_counts_a_game_only_if_both_players_have_moved() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &NAMES[..4])
        .await;
    cup.start(&server, 1).await.json(200);
    let games = cup.games(&server).await;
    let seat = async |game: usize, side: &str| cup.seat(&server, &games[game][side]).await;
    seat(0, "south").await.play(&[5]).await;
    seat(1, "south").await.play(&[5]).await;
    seat(1, "north").await.play(&[0]).await;
    cup.make_change(&server, json!({"type": "finish"})).await;

    let outcomes = column(&cup.games(&server).await, "outcome");
    assert_eq!(outcomes, ["not_played", "played"]);
    let players = cup.state(&server).await["players"].clone();
    for side in ["south", "north"] {
        let mut all = players.as_array().unwrap().iter();
        let player = all.find(|it| it["player"] == games[0][side]).unwrap();
        assert_eq!(
            (player["points"].as_f64(), number(&player["seeds"])),
            (Some(0.0), 0)
        );
    }
}

#[tokio::test]
async fn a_new_name_a_new_link_and_a_removal_reach_earlier_rounds() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah", "chat": true}), &NAMES)
        .await;
    cup.start(&server, 1).await.json(200);
    let game = cup.games(&server).await[0].take();
    let (south, north) = (&game["south"], &game["north"]);
    let room = text(&cup.room(&server, south).await);
    let mut old = cup.seat(&server, south).await;
    old.change(&json!({"type": "chat", "text": "A secret"}))
        .await;
    for number in 1..=2 {
        cup.make_change(&server, result(1, number, "draw")).await;
    }
    cup.start(&server, 2).await.json(200);

    let new = "a".repeat(32);
    cup.make_change(
        &server,
        json!({"type": "rename", "player": south, "name": "Kind"}),
    )
    .await;
    cup.make_change(
        &server,
        json!({"type": "relink", "player": south, "token": new}),
    )
    .await;
    old.find("the loss of the seat", |heard| heard["seats"] == json!([]))
        .await
        .unwrap();
    let record = server.get(&format!("/api/rooms/{room}/record")).await.body;
    assert!(record.contains("[South \"Kind\"]"), "{record}");
    let chat = async |token: &str| server.join(&room, token).await.heard[0]["chat"].take();
    assert_eq!(chat(&new).await, json!([]));
    assert_eq!(chat(cup.token(north)).await[0]["text"], "A secret");

    cup.make_change(&server, json!({"type": "remove", "player": north}))
        .await;
    for token in [cup.token(south), cup.token(north)] {
        let mut socket = server.open(&room).await;
        socket.send(&json!({"type": "hello", "token": token})).await;
        socket.expect_error("bad_token").await;
    }
    let seats = format!("/api/rooms/{room}/seats");
    server
        .post(&seats, &json!({}))
        .await
        .error(409, "room_full");
}

#[tokio::test]
async fn a_game_that_the_operator_deletes_stays_deleted() {
    let server = Server::start().await;
    let cup = server.tournament(&json!({"game": "kalah"}), &NAMES).await;
    cup.start(&server, 1).await.json(200);
    let games = cup.games(&server).await;
    cup.resign(&server, &games[1]["north"]).await;
    cup.state(&server).await;
    let ids = column(&games, "watch_id");
    for id in &ids {
        server
            .database
            .operate(&["room", "delete", &text(id), "--yes"])
            .await;
    }

    let server = server.crash_and_restart().await;
    let games = cup.games(&server).await;
    assert_eq!(column(&games, "outcome"), ["not_played", "played"]);
    assert_eq!(column(&games, "watch_id"), [Value::Null, Value::Null]);
    cup.make_change(&server, result(1, 1, "north")).await;
    cup.start(&server, 2).await.json(200);
    for id in &ids {
        let path = format!("/api/rooms/{}", text(id));
        server.get(&path).await.error(404, "room_not_found");
    }
    assert_eq!(cup.download(&server, "records?round=1").await, "");
}

#[tokio::test]
async fn paused_clocks_stand_still_through_moves_and_a_restart() {
    let server = Server::start().await;
    let settings = json!({"game": "kalah", "clock": {"minutes": 5, "increment": 3}});
    let cup = server.tournament(&settings, &NAMES[..2]).await;
    cup.start(&server, 1).await.json(200);
    let game = cup.games(&server).await[0].take();
    let pause = |paused| json!({"type": "pause", "round": 1, "number": 1, "paused": paused});
    let by_a_player = json!({"token": cup.tokens[0], "change": pause(true)});
    cup.post(&server, "changes", &by_a_player)
        .await
        .error(409, "bad_token");
    for paused in [true, false] {
        cup.make_change(&server, pause(paused)).await;
    }
    let wait = server.state(&text(&game["watch_id"])).await["clock"]["starts_in_ms"].take();
    assert!(wait.as_u64() > Some(0), "there is still time to arrive");
    cup.make_change(&server, pause(true)).await;
    let mut south = cup.seat(&server, &game["south"]).await;
    south.play(&[0]).await;

    let server = server.crash_and_restart().await;
    let board = cup.wall(&server).await.heard[0]["boards"][0].take();
    assert_eq!(
        (&board["paused"], &board["clock"]["running"]),
        (&json!(true), &Value::Null)
    );
    assert_eq!(
        board["clock"]["left_ms"],
        json!({"south": 300_000, "north": 300_000})
    );
    cup.make_change(&server, pause(false)).await;
    let room = server.state(&text(&game["watch_id"])).await;
    assert_eq!(
        (&room["tournament"]["paused"], &room["clock"]["running"]),
        (&json!(false), &json!("north"))
    );

    cup.resign(&server, &game["north"]).await;
    cup.change(&server, pause(true))
        .await
        .error(409, "not_allowed");
}
