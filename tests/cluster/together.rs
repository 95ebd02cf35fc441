//! Nobody can tell which node anyone is on.

use serde_json::json;

use crate::shared::{Shared, catch_up, node, play_any, spawn, table_across, until};
use crate::support::{any_legal_pit, kalah, pallankuzhi, siembra};

#[tokio::test]
async fn players_and_watchers_on_three_nodes_see_the_same_game() {
    let [a, b, c] = Shared::new().await.nodes().await;
    let one_round = json!({"game": "pallankuzhi", "options": {"rounds": 1}});
    let mut rng = fastrand::Rng::with_seed(7);
    for body in [kalah(), one_round] {
        let mut table = table_across(&a, &b, &body).await;
        let mut watcher = c.watch(&table.room.watch_id).await;
        while table.south.state["status"] == "playing" {
            let pit = any_legal_pit(&table.south.state, &mut rng);
            let update = table.play(pit).await;
            assert_eq!(update["move"]["pit"], pit);
            assert_eq!(update["steps"][0]["type"], "lift");
            assert_eq!(watcher.expect("update").await, update);
        }
        for node in [&a, &b, &c] {
            table.expect_unchanged(node).await;
        }
    }
}

#[tokio::test]
async fn a_seat_taken_on_one_node_works_at_once_on_another() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let body = json!({"game": "kalah", "first": "north"});
    let room = a.make_room(&body).await;
    let mut south = a.join(&room.id, &room.token).await;
    let mut north = a.open(&room.id).await;
    // With no notice to help it, the node has to ask.
    drop_listeners(&shared).await;
    let token = b.sit(&room.id).await;
    assert_eq!(north.hello(Some(&token)).await["seats"], json!(["north"]));
    assert_eq!(south.expect("update").await["state"]["status"], "playing");
    north.sow(0).await;
    assert_eq!(south.expect("update").await["move"]["side"], "north");
    assert_eq!(b.state(&room.id).await, south.state);
}

#[tokio::test]
async fn chat_revoking_and_deleting_cross_nodes() {
    const NEW_TOKEN: &str = "00112233445566778899aabbccddeeff";
    let [a, b, c] = Shared::new().await.nodes().await;
    let mut table = table_across(&a, &b, &kalah()).await;
    let id = table.room.id.clone();
    let mut watcher = c.watch(&table.room.watch_id).await;

    let line = json!({"type": "chat", "text": "வணக்கம்"});
    table.south.send(&line).await;
    table.hear().await;
    let chat = table.north.expect("chat").await;
    assert_eq!(chat["lines"][0]["text"], line["text"]);
    watcher.expect("update").await;
    watcher.expect_nothing_new().await;

    // A seat can be asked for only while no node has a socket for it.
    let path = format!("/api/rooms/{id}/seat-requests");
    let request = json!({"side": "south", "token": NEW_TOKEN});
    watcher.await_presence(true, true, 1).await;
    c.post(&path, &request).await.error(409, "seat_in_use");
    table.north.await_presence(true, true, 1).await;
    drop(table.south);
    watcher.await_presence(false, true, 1).await;
    table.north.await_presence(false, true, 1).await;
    let code = &c.post(&path, &request).await.json(202)["code"];
    let admit = json!({"type": "admit", "code": code, "accept": true});
    table.north.expect("update").await;
    table.north.change(&admit).await;

    let mut new = c.open(&id).await;
    let welcome = new.hello(Some(NEW_TOKEN)).await;
    assert_eq!(welcome["chat"], chat["lines"]);
    let mut old = a.join(&id, &table.room.token).await;
    old.send(&json!({"type": "revoke", "key": welcome["key"]}))
        .await;
    new.expect("update").await;
    assert_eq!(new.expect("welcome").await["seats"], json!([]));
    new.sow(0).await;
    new.expect_error("not_seated").await;

    for socket in [&mut old, &mut table.north, &mut watcher] {
        catch_up(socket, &new.state["version"]).await;
    }
    old.send(&json!({"type": "delete_room"})).await;
    for mut socket in [old, table.north, watcher, new] {
        socket.expect_error("room_not_found").await;
        assert_eq!(socket.news().await, None);
    }
    for node in [a, b, c] {
        let answer = node.get(&format!("/api/rooms/{id}")).await;
        answer.error(404, "room_not_found");
    }
}

#[tokio::test]
async fn presence_adds_up_across_nodes_and_a_dead_nodes_share_lapses() {
    let [a, mut b, mut c] = Shared::new().await.nodes().await;
    let mut table = table_across(&a, &b, &kalah()).await;
    let mut watchers = Vec::new();
    for node in [&a, &b, &b, &c] {
        watchers.push(node.watch(&table.room.watch_id).await);
    }
    for socket in watchers.iter_mut().chain([&mut table.south]) {
        socket.await_presence(true, true, 4).await;
    }
    assert_eq!(c.terminate().await, Some(0));
    table.south.await_presence(true, true, 3).await;
    b.kill().await;
    table.south.await_presence(true, false, 1).await;
}

async fn drop_listeners(shared: &Shared) {
    let sql = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
               WHERE datname = current_database() AND application_name = 'siembra listener'";
    assert_eq!(shared.sql.execute(sql, &[]).await.unwrap(), 2);
}

#[tokio::test]
async fn a_terminated_listener_misses_no_move_and_is_replaced() {
    let shared = Shared::new().await;
    let [a, b] = shared.nodes().await;
    let mut table = table_across(&a, &b, &pallankuzhi()).await;
    drop_listeners(&shared).await;
    assert_eq!(play_any(&mut table).await["steps"][0]["type"], "lift");
    let listeners = "application_name = 'siembra listener'";
    shared.await_connections(2, listeners).await;
    play_any(&mut table).await;
    table.expect_unchanged(&b).await;
}

#[tokio::test]
async fn nodes_that_start_together_migrate_once() {
    let shared = Shared::new().await;
    let nodes = shared.nodes::<5>().await;
    // With a default, a node from before that column could go on making rooms.
    let defaults = "pg_attrdef WHERE adrelid = 'rooms'::regclass";
    assert_eq!(shared.count(defaults).await, 0);
    let repeats = "(SELECT FROM siembra_format GROUP BY version HAVING count(*) > 1) AS repeats";
    assert_eq!(shared.count(repeats).await, 0);
    assert_eq!(shared.count("pulse").await, 1);
    let room = nodes[0].make_room(&kalah()).await;
    for node in &nodes {
        assert_eq!(node.state(&room.id).await["status"], "waiting");
    }
}

#[tokio::test]
async fn nodes_that_sweep_at_once_delete_only_what_has_expired() {
    let shared = Shared::new().await;
    let first = node(&shared.url).await;
    for _ in 0..200 {
        first.make_room(&kalah()).await;
    }
    let old = first.make_room(&kalah()).await;
    let mut watcher = first.watch(&old.watch_id).await;
    let age = "UPDATE retention SET running_time = 100 * 86400000::bigint";
    shared.sql.batch_execute(age).await.unwrap();
    let fresh = first.make_room(&kalah()).await;

    let sweepers = shared.nodes::<3>().await;
    until("the sweep", async || shared.count("rooms").await == 1).await;
    assert_eq!(shared.count("events").await, 1);
    watcher.expect_error("room_not_found").await;
    for node in &sweepers {
        let state = node.state(&fresh.id).await;
        assert_eq!(state["status"], "waiting");
        assert!(!node.output().contains("stopped early"));
    }
}

#[tokio::test]
async fn every_node_keeps_rooms_as_long_as_any_was_last_told() {
    let shared = Shared::new().await;
    let early = node(&shared.url).await;
    let (mut command, url) = (siembra(), shared.url.as_str());
    command.args([
        "--listen",
        "127.0.0.1:0",
        "--keep-days",
        "365",
        "--database",
        url,
    ]);
    let told = spawn(&mut command).await;
    let late = node(&shared.url).await;
    for node in [early, told, late] {
        let keep_days = async || node.json("/api/server").await["keep_days"].take();
        until("the setting", async || keep_days().await == 365).await;
    }
}
