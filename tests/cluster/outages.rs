//! Nodes, connections and the database fail, and no move that anyone saw is lost.

use std::sync::Arc;
use std::time::Instant;

use rustix::process::Signal;
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::load::{games, play_until};
use crate::postgres::Postgres;
use crate::relay::Relay;
use crate::shared::{Shared, node, nodes, play_any, spawn, start_clock, table_across, until};
use crate::support::{Server, kalah, number, siembra, text};

#[tokio::test]
async fn kill_9_under_load_loses_and_doubles_no_move() {
    let shared = Shared::new().await;
    let [mut doomed, witness] = shared.nodes().await;
    let mut games = games(&doomed, &witness).await;
    for moves in [1, 30, 100] {
        play_until(&mut games, moves, doomed.kill()).await;
        // The dead node's last statement may still be running.
        let busy = "application_name = 'siembra writer' AND state <> 'idle'";
        shared.await_connections(0, busy).await;
        doomed = node(&shared.url).await;
        for game in &mut games {
            assert_eq!(game.refusal, None);
            game.player = doomed.join(&game.room.id, &game.room.token).await;
            game.audit(&witness).await;
        }
    }
}

#[tokio::test]
async fn play_is_refused_while_postgres_is_down_and_resumes_by_itself() {
    let postgres = Arc::new(Postgres::new());
    postgres.start("");
    let [a, b] = nodes(&postgres.url).await;
    for mode in ["fast", "immediate"] {
        let mut games = games(&a, &b).await;
        let stopped = Arc::clone(&postgres);
        let stop = async { spawn_blocking(move || stopped.stop(mode)).await.unwrap() };
        play_until(&mut games, 30, stop).await;
        for game in &games {
            if game.player.state["status"] == "playing" {
                assert_eq!(game.refusal.as_deref(), Some("store_unavailable"));
            }
        }
        let path = format!("/api/rooms/{}", games[0].room.id);
        for node in [&a, &b] {
            node.get(&path).await.error(503, "store_unavailable");
            assert_eq!(node.get("/healthz").await.status, 503);
        }

        postgres.start("");
        for node in [&a, &b] {
            let is_ok = async |path| node.get(path).await.status == 200;
            until("health", async || is_ok("/healthz").await).await;
            until("the room", async || is_ok(&path).await).await;
        }
        // The sockets are those from before the outage.
        for game in &mut games {
            game.audit(&b).await;
            assert!(game.play().await || game.player.state["status"] == "finished");
            game.audit(&b).await;
        }
    }
}

#[tokio::test]
async fn clocks_run_on_through_a_rolling_restart() {
    let shared = Shared::new().await;
    let mut nodes = shared.nodes::<3>().await;
    let body = json!({"game": "kalah", "first": "south", "clock": {"minutes": 5, "increment": 0}});
    let began = Instant::now();
    let mut table = table_across(&nodes[0], &nodes[1], &body).await;
    start_clock(&mut table.south, &mut table.north).await;
    let id = table.room.id.clone();
    let running = text(&table.south.state["clock"]["running"]);
    let left = async |node: &Server| number(&node.state(&id).await["clock"]["left_ms"][&running]);
    let full = left(&nodes[0]).await;
    until("time to pass", async || left(&nodes[0]).await < full - 500).await;

    let mut before = left(&nodes[0]).await;
    for index in 0..3 {
        assert_eq!(nodes[index].terminate().await, Some(0));
        nodes[index] = node(&shared.url).await;
        let other = &nodes[(index + 1) % 3];
        table.south = other.join(&id, &table.room.token).await;
        table.north = nodes[index].join(&id, &table.north_token).await;
        // Each node learns the time from the database, and so is a round trip behind it.
        let now = left(&nodes[index]).await;
        assert!(now < before + 250, "{before} ms became {now} ms");
        assert!(u128::from(300_000 - now) <= began.elapsed().as_millis());
        until("more to pass", async || left(other).await < before).await;
        before = now;
    }
    let pit = number(&table.south.state["legal"][0]);
    let mover = match running.as_str() {
        "south" => &mut table.south,
        _ => &mut table.north,
    };
    mover.sow(pit).await;
    for socket in [&mut table.south, &mut table.north] {
        let update = socket.expect("update").await;
        assert_eq!(update["move"]["pit"], pit);
        assert!(number(&update["state"]["clock"]["left_ms"][&running]) < full);
    }
}

#[tokio::test]
async fn a_commit_whose_answer_is_lost_is_stored_once_and_told_as_stored() {
    let shared = Shared::new().await;
    let relay = Relay::to(&shared.url).await;
    let (a, b) = tokio::join!(node(&relay.url), node(&shared.url));

    relay.lose_next_answer();
    let mut table = table_across(&a, &b, &kalah()).await;
    assert!(relay.has_lost_it());
    assert_eq!(shared.count("rooms").await, 1);
    let events = shared.count("events").await;

    // Pit 2 earns another turn, so a second try would be a legal move.
    relay.lose_next_answer();
    assert_eq!(table.play(2).await["state"]["ply"], 1);
    assert!(relay.has_lost_it());

    // This time the first try is still running when the node asks what became of it.
    let holder = shared.hold_appends().await;
    relay.lose_next_answer();
    let (update, ()) = tokio::join!(play_any(&mut table), shared.release_two(holder));
    assert_eq!(update["state"]["ply"], 2);
    table.expect_unchanged(&a).await;
    assert_eq!(shared.count("events").await, events + 2);
}

#[tokio::test]
async fn a_frozen_node_charges_its_players_nothing() {
    let shared = Shared::new().await;
    let [frozen, other] = shared.nodes().await;
    let timed = |minutes| json!({"game": "kalah", "first": "south", "clock": {"minutes": minutes}});
    let mut tables = [
        table_across(&frozen, &frozen, &timed(0.15)).await,
        table_across(&frozen, &other, &timed(0.15)).await,
        table_across(&other, &other, &timed(0.2)).await,
    ];
    tables[1].north.await_presence(true, true, 0).await;
    for table in &mut tables {
        start_clock(&mut table.south, &mut table.north).await;
        assert_eq!(table.south.state["clock"]["running"], "south");
    }
    frozen.signal(Signal::STOP);
    // A longer clock runs out on the healthy node meanwhile.
    let [alone, across, healthy] = &mut tables;
    assert_eq!(
        healthy.south.expect("update").await["state"]["result"]["reason"],
        "time"
    );
    frozen.signal(Signal::CONT);
    for table in [alone, across] {
        table.south.sow(1).await;
        let state = &table.north.expect("update").await["state"];
        assert_eq!(state["status"], "playing");
        assert!(number(&state["clock"]["left_ms"]["south"]) > 0);
    }
}

#[tokio::test]
async fn no_flag_falls_before_a_dead_node_is_noticed() {
    let shared = Shared::new().await;
    let [mut doomed, other] = shared.nodes().await;
    let body = json!({"game": "kalah", "first": "south", "clock": {"minutes": 0.05}});
    let mut tables = [
        table_across(&doomed, &other, &body).await,
        table_across(&doomed, &other, &body).await,
    ];
    for table in &mut tables {
        table.north.await_presence(true, true, 0).await;
    }
    for table in &mut tables {
        start_clock(&mut table.south, &mut table.north).await;
    }
    let [away, quick] = &mut tables;
    let left = async |id: &str| number(&other.state(id).await["clock"]["left_ms"]["south"]);
    until("the last seconds", async || {
        left(&away.room.id).await < 1800
    })
    .await;
    doomed.kill().await;

    // One mover is back at once, and the other only once their flag would have fallen.
    quick.south = other.join(&quick.room.id, &quick.room.token).await;
    away.north.await_presence(false, true, 0).await;
    let clock = &other.state(&away.room.id).await["clock"];
    assert!(number(&clock["starts_in_ms"]) > 10_000, "{clock}");
    away.south = other.join(&away.room.id, &away.room.token).await;
    for table in [quick, away] {
        let state = other.state(&table.room.id).await;
        assert_eq!(state["status"], "playing");
        table.south.sow(1).await;
        assert_eq!(table.north.expect("update").await["move"]["pit"], 1);
    }
}

#[tokio::test]
async fn a_node_that_reconnects_to_a_read_only_database_recovers_when_it_takes_writes() {
    let shared = Shared::new().await;
    let [server] = shared.nodes().await;
    let name = shared.url.path().trim_start_matches('/');
    let set = |value| format!("ALTER DATABASE {name} SET default_transaction_read_only = {value}");
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name LIKE 'siembra%'";
    shared.sql.batch_execute(&set("on")).await.unwrap();
    shared.sql.batch_execute(cut).await.unwrap();
    until("a refusal", async || {
        server.get("/healthz").await.body.contains("25006")
    })
    .await;
    shared.sql.batch_execute(&set("off")).await.unwrap();
    until("health", async || {
        server.get("/healthz").await.status == 200
    })
    .await;
    server.make_room(&kalah()).await;
}

#[tokio::test]
async fn a_good_second_host_is_tried_after_a_silent_one() {
    let (shared, silent) = (
        Shared::new().await,
        std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    let hosts = format!("@{},", silent.local_addr().unwrap());
    let url = format!(
        "{}?connect_timeout=1",
        shared.url.as_str().replace('@', &hosts)
    );
    let mut command = siembra();
    let server = spawn(command.args(["--listen", "127.0.0.1:0", "--database", &url])).await;
    server.make_room(&kalah()).await;
}
