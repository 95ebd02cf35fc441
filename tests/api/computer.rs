//! Playing the computer.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Server, Socket, any_legal_pit, kalah};

fn against(level: &str, first: &str) -> Value {
    json!({"game": "kalah", "mode": "computer", "level": level, "first": first})
}

async fn play_to_the_end(player: &mut Socket) {
    let mut rng = fastrand::Rng::with_seed(7);
    while player.state["status"] == "playing" {
        if player.state["board"]["turn"] == "south" {
            player.sow(any_legal_pit(&player.state, &mut rng)).await;
        }
        player.expect("update").await;
    }
}

#[tokio::test]
async fn the_computer_finishes_every_game_while_others_watch() {
    let server = Server::start().await;
    for (game, options, level) in [
        ("kalah", json!({"seeds": 6, "empty_capture": true}), "easy"),
        ("kalah", json!({}), "medium"),
        ("pallankuzhi", json!({"rounds": 2}), "easy"),
        (
            "pallankuzhi",
            json!({"rounds": 1, "fours": "any_turn"}),
            "medium",
        ),
    ] {
        let body = json!({"game": game, "options": options, "mode": "computer", "level": level});
        let room = server.make_room(&body).await;
        let mut watcher = server.watch(&room.watch_id).await;
        let mut player = server.join(&room.id, &room.token).await;
        assert_eq!(player.state["level"], level);

        play_to_the_end(&mut player).await;
        let ended = |message: &Value| message["state"]["status"] == "finished";
        watcher.find("the end", ended).await.unwrap();
        assert_eq!(watcher.state, player.state);
    }
}

#[tokio::test]
async fn nobody_can_take_or_play_the_computers_seat() {
    let server = Server::start().await;
    let room = server.make_room(&against("hard", "north")).await;
    let answer = server.ask_for_seat(&room.id, &json!({})).await;
    answer.error(409, "room_full");
    let mut player = server.open(&room.id).await;
    assert_eq!(
        player.hello(Some(&room.token)).await["seats"],
        json!(["south"])
    );
}

#[tokio::test]
async fn an_unknown_level_is_refused_by_name() {
    let server = Server::start().await;
    let answer = server.post("/api/rooms", &against("expert", "south")).await;
    assert!(answer.error(400, "bad_request").contains("expert"));
}

#[tokio::test]
async fn the_computer_waits_for_its_opponent() {
    let server = Server::start_with(&["--engine-threads", "1"]).await;
    let room = server.make_room(&against("easy", "north")).await;
    let mut watcher = server.watch(&room.watch_id).await;
    watcher.await_presence(false, true, 1).await;

    // The one thread takes moves in order, so the first room's would have come before this one.
    let other = server.make_room(&against("easy", "north")).await;
    server
        .join(&other.id, &other.token)
        .await
        .expect("update")
        .await;
    watcher.expect_nothing_new().await;

    let _player = server.join(&room.id, &room.token).await;
    assert_eq!(watcher.expect("update").await["move"]["side"], "north");
}

#[tokio::test]
async fn a_restart_in_mid_thought_resumes() {
    let server = Server::start().await;
    let mut body = against("hard", "north");
    body["options"] = json!({"seeds": 6});
    let room = server.make_room(&body).await;
    let _before = server.join(&room.id, &room.token).await;

    let server = server.crash_and_restart().await;
    let mut player = server.join(&room.id, &room.token).await;
    while player.state["board"]["turn"] == "north" {
        assert_eq!(player.expect("update").await["move"]["side"], "north");
    }
    assert_eq!(player.state["last_move"]["side"], "north");
}

#[tokio::test]
async fn fifty_hard_games_all_get_answers_while_people_play() {
    let server = Server::start().await;
    let body =
        json!({"game": "pallankuzhi", "mode": "computer", "level": "hard", "first": "north"});
    let mut table = server.table(&kalah()).await;
    let games = join_all((0..50).map(|_| async {
        let room = server.make_room(&body).await;
        let mut player = server.join(&room.id, &room.token).await;
        assert_eq!(player.expect("update").await["move"]["side"], "north");
    }));
    let (_, update) = tokio::join!(games, table.play(2));
    assert_eq!(update["state"]["turn_id"], 1);
}
