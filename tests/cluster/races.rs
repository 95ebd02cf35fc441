//! Two nodes append to one room at once, and exactly one succeeds.

use serde_json::{Value, json};

use crate::shared::{Shared, start_clock, table_across};
use crate::support::{kalah, text};

#[tokio::test]
async fn of_two_moves_one_is_played_and_the_other_is_stale() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let mut table = table_across(&a, &b, &kalah()).await;
    let mut twin = b.join(&table.room.id, &table.room.token).await;

    let holder = shared.hold_appends().await;
    // Pit 2 earns another turn, which the other move must not spend.
    table.south.sow(2).await;
    twin.sow(0).await;
    shared.release_two(holder).await;

    let update = table.north.expect("update").await;
    let (mut winner, mut loser) = (table.south, twin);
    if update["move"]["pit"] == 0 {
        (winner, loser) = (loser, winner);
    }
    assert_eq!(winner.expect("update").await, update);
    let mut heard = [loser.news().await.unwrap(), loser.news().await.unwrap()];
    heard.sort_by_key(|message| text(&message["type"]));
    assert_eq!(heard[0]["code"], "stale_turn");
    assert_eq!(heard[1], update);
    winner.expect_nothing_new().await;
    assert_eq!(a.state(&table.room.id).await["ply"], 1);
}

#[tokio::test]
async fn of_two_joins_one_is_seated_and_the_other_finds_the_room_full() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let (room, body) = (a.make_room(&kalah()).await, json!({}));
    let holder = shared.hold_appends().await;
    let (on_a, on_b, ()) = tokio::join!(
        a.ask_for_seat(&room.id, &body),
        b.ask_for_seat(&room.id, &body),
        shared.release_two(holder),
    );
    let mut answers = [on_a, on_b];
    answers.sort_by_key(|answer| answer.status);
    answers[1].error(409, "room_full");
    let token = text(&answers[0].json(201)["token"]);
    for node in [&a, &b] {
        let welcome = node.open(&room.id).await.hello(Some(&token)).await;
        assert_eq!(welcome["seats"], json!(["north"]));
    }
}

#[tokio::test]
async fn a_flag_that_two_nodes_see_falls_once() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let body = json!({"game": "kalah", "clock": {"minutes": 0.05, "increment": 0}});
    let mut table = table_across(&a, &b, &body).await;
    start_clock(&mut table.south, &mut table.north).await;
    let (late, events) = (&table.south.state["clock"], shared.count("events").await);
    let late = text(&late["running"]);

    shared.release_two(shared.hold_appends().await).await;
    for socket in [&mut table.south, &mut table.north] {
        let state = &socket.expect("update").await["state"];
        assert_eq!(state["result"]["reason"], "time");
        assert_eq!(state["score"][&late], 0);
        assert_eq!(state["clock"]["left_ms"][&late], 0);
    }
    table.expect_unchanged(&b).await;
    assert_eq!(shared.count("events").await, events + 1);
}

fn computer_opens() -> Value {
    json!({"game": "pallankuzhi", "mode": "computer", "level": "easy", "first": "north"})
}

#[tokio::test]
async fn the_computer_moves_once_for_a_player_on_two_nodes() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let room = a.make_room(&computer_opens()).await;
    let holder = shared.hold_appends().await;
    let mut on_a = a.join(&room.id, &room.token).await;
    let mut on_b = b.join(&room.id, &room.token).await;
    shared.release_two(holder).await;

    let update = on_a.expect("update").await;
    assert_eq!(update["move"]["side"], "north");
    assert_eq!(on_b.expect("update").await, update);
    on_a.expect_nothing_new().await;
    on_b.expect_nothing_new().await;
    assert_eq!(b.state(&room.id).await["ply"], 1);
}

#[tokio::test]
async fn a_node_with_only_watchers_does_not_play_the_computer() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let room = a.make_room(&computer_opens()).await;
    let mut watcher = b.watch(&room.watch_id).await;
    let holder = shared.hold_appends().await;
    let mut player = a.join(&room.id, &room.token).await;
    watcher.await_presence(true, true, 1).await;

    // Had the watcher's node begun to think, this later move would queue behind that one.
    let other = b.make_room(&computer_opens()).await;
    b.join(&other.id, &other.token).await.expect("update").await;
    watcher.expect_nothing_new().await;
    let is_held = "wait_event_type = 'Lock'";
    shared.await_connections(1, is_held).await;
    drop(holder);
    let update = player.expect("update").await;
    assert_eq!(watcher.expect("update").await, update);
}
