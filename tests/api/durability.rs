//! Nobody sees a change that is not stored.

use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::support::{
    Server, Socket, any_legal_pit, kalah, kalah_last_move, number, pallankuzhi, within,
};

/// Moves as fast as the server answers, until it dies or the game ends. Returns the last state seen.
async fn play_on(mut socket: Socket, seed: u64, moved: mpsc::UnboundedSender<()>) -> Value {
    let mut rng = fastrand::Rng::with_seed(seed);
    while socket.state["status"] == "playing" {
        socket.sow(any_legal_pit(&socket.state, &mut rng)).await;
        let Some(update) = socket.news().await else {
            break;
        };
        assert_eq!(update["type"], "update", "{update}");
        moved.send(()).unwrap();
    }
    socket.state
}

#[tokio::test]
async fn kill_9_under_play_in_many_rooms_loses_no_move_that_anyone_saw() {
    let mut server = Server::start().await;
    let mut rooms = Vec::new();
    for mut body in [kalah(), pallankuzhi()].into_iter().cycle().take(24) {
        body["mode"] = json!("local");
        rooms.push(server.make_room(&body).await);
    }

    for moves_before_kill in [1, 30, 100, 300, 500] {
        let (moved, mut progress) = mpsc::unbounded_channel();
        let mut sockets = Vec::new();
        for room in &rooms {
            sockets.push(server.join(&room.id, &room.token).await);
        }
        let players: Vec<_> = (moves_before_kill..)
            .zip(sockets)
            .map(|(seed, socket)| tokio::spawn(play_on(socket, seed, moved.clone())))
            .collect();
        for _ in 0..moves_before_kill {
            within("a move", progress.recv()).await;
        }
        server = server.crash_and_restart().await;

        for (room, player) in rooms.iter().zip(players) {
            let seen = player.await.unwrap();
            let stored = server.state(&room.id).await;
            // The one move in flight may have been stored without being told.
            if stored["version"] != number(&seen["version"]) + 1 {
                assert_eq!(stored, seen);
            }
        }
    }
}

#[tokio::test]
async fn links_seats_and_results_survive_a_crash() {
    let server = Server::start().await;
    let waiting = server.make_room(&kalah()).await;
    let mut playing = server.table(&pallankuzhi()).await;
    playing.play(3).await;
    let mut finished = server.table(&kalah_last_move()).await;
    finished.play(5).await;

    let server = server.crash_and_restart().await;
    server.sit(&waiting.id).await;
    let result = server.state(&finished.room.watch_id).await;
    assert_eq!(result, finished.south.state);

    let before = playing.south.state.clone();
    playing.south = server.join(&playing.room.id, &playing.room.token).await;
    playing.north = server.join(&playing.room.id, &playing.north_token).await;
    assert_eq!(playing.north.state, before);
    let update = playing.play(number(&before["legal"][0])).await;
    assert!(number(&update["state"]["turn_id"]) > number(&before["turn_id"]));
}

#[tokio::test]
async fn the_count_of_turns_without_a_capture_survives_a_crash() {
    let server = Server::start().await;
    let body = json!({"game": "pallankuzhi", "mode": "local", "position": {
        "pits": {"south": [0, 1, 0, 0, 0, 0, 0], "north": [1, 0, 0, 0, 1, 0, 0]},
        "stores": {"south": 27, "north": 26},
        "turn": "north",
    }});
    let room = server.make_room(&body).await;
    let mut both = server.join(&room.id, &room.token).await;
    let chase = [4, 1, 0, 2, 1, 3, 5, 4, 6, 5, 2, 0, 3, 6];
    for pit in chase.into_iter().cycle().take(29) {
        both.play(&[pit]).await;
    }
    assert_eq!(both.state["board"]["round"], 1);

    let server = server.crash_and_restart().await;
    let mut both = server.join(&room.id, &room.token).await;
    both.sow(1).await;
    assert_eq!(both.expect("update").await["state"]["board"]["round"], 2);
}

#[tokio::test]
async fn a_failed_write_refuses_the_move_and_play_resumes_when_writes_do() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let before = number(&table.south.state["version"]);

    server.database.refuse_writes();
    table.south.sow(2).await;
    table.south.expect_error("store_unavailable").await;
    table.expect_unchanged(&server).await;

    server.database.accept_writes();
    let state = &table.play(0).await["state"];
    assert_eq!(state["version"], before + 1);
    assert_eq!(state["board"]["pits"]["south"], json!([0, 5, 5, 5, 5, 4]));
    let server = server.crash_and_restart().await;
    assert_eq!(server.state(&table.room.id).await, *state);
}

#[tokio::test]
async fn a_failed_write_grants_no_room_and_no_seat() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;

    server.database.refuse_writes();
    let answer = server.post("/api/rooms", &kalah()).await;
    answer.error(503, "store_unavailable");
    let answer = server.ask_for_seat(&room.id, &json!({})).await;
    answer.error(503, "store_unavailable");
    assert_eq!(server.state(&room.id).await["status"], "waiting");

    server.database.accept_writes();
    server.sit(&room.id).await;
    assert_eq!(server.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn a_damaged_room_says_so_and_the_others_play_on() {
    let mut server = Server::start().await;
    let sound = server.make_room(&kalah()).await;
    let mut damaged = server.table(&kalah()).await;
    damaged.play(0).await;
    server.kill().await;
    server.database.garble_latest_event();

    let server = Server::start_on(server.database.clone()).await;
    let answer = server.get(&format!("/api/rooms/{}", damaged.room.id)).await;
    answer.error(500, "room_damaged");
    server.sit(&sound.id).await;
    let mut south = server.join(&sound.id, &sound.token).await;
    south.play(&[0]).await;
}

#[tokio::test]
async fn health_fails_and_the_mover_is_not_charged_while_appends_are_refused() {
    let server = Server::start().await;
    let mut table = server
        .table(&json!({"game": "kalah", "first": "south", "clock": {"minutes": 1}}))
        .await;
    table.play(0).await;
    table.play(0).await;
    server.database.refuse_writes();
    server.get("/healthz").await.error(503, "store_unavailable");
    table.south.sow(1).await;
    table.south.expect_error("store_unavailable").await;
    let waits = |heard: &Value| heard["clock"]["starts_in_ms"].as_u64() > Some(1200);
    table.north.find("the pause", waits).await.unwrap();
    server.database.accept_writes();
    assert_eq!(server.get("/healthz").await.status, 200);
    assert_eq!(server.database.count("rooms"), 1);
}
