//! A clock of days for each turn.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::expiry::start_and_sweep;
use crate::support::{Server, number};

const DAY_MS: u64 = 86_400_000;

fn with_days(days: &Value) -> Value {
    json!({"game": "kalah", "first": "south", "clock": {"days": days}})
}

/// The hours that `side` has left, rounded.
fn hours(state: &Value, side: &str) -> u64 {
    (number(&state["clock"]["left_ms"][side]) + 1_800_000) / 3_600_000
}

#[tokio::test]
async fn each_turn_has_its_days_afresh() {
    let server = Server::start().await;
    let mut table = server.table(&with_days(&json!(3))).await;
    let full = json!({"south": 3 * DAY_MS, "north": 3 * DAY_MS});
    let clock = &table.south.state["clock"];
    assert_eq!(
        (&clock["days"], &clock["running"]),
        (&json!(3), &json!("south"))
    );
    assert_eq!(table.play(0).await["state"]["clock"]["running"], "north");

    let server = server.after_hours(48).await;
    let mut north = server.join(&table.room.id, &table.north_token).await;
    assert_eq!(
        (hours(&north.state, "north"), hours(&north.state, "south")),
        (24, 72)
    );
    // An extra move is part of the same turn.
    assert_eq!(hours(&north.play(&[2]).await["state"], "north"), 24);
    let state = north.play(&[0]).await["state"].take();
    assert_eq!(
        (&state["clock"]["left_ms"], &state["clock"]["running"]),
        (&full, &json!("south"))
    );
}

#[tokio::test]
async fn the_mover_is_warned_and_the_flag_falls_with_nobody_there() {
    let server = Server::start().await;
    let mut table = server.table(&with_days(&json!(1))).await;
    table.play(0).await;
    let server = server.after_hours(19).await;
    server.await_stored("\"warned\"").await;
    let server = server.after_hours(6).await;
    server.await_stored("\"ended\"").await;
    let state = server.state(&table.room.id).await;
    assert_eq!(
        state["result"],
        json!({"winner": "south", "reason": "time"})
    );
    // The founding, the seat, the move, one warning and the flag.
    assert_eq!(state["version"], 5);
    assert_eq!(server.database.count("rooms WHERE wake_at IS NOT NULL"), 0);
}

#[tokio::test]
async fn a_game_in_which_nobody_moves_ends_and_counts_for_nobody() {
    let mut server = Server::start().await;
    let table = server.table(&with_days(&json!(1))).await;
    for game in 1..=2 {
        server = server.after_hours(25).await;
        let mut south = server.join(&table.room.id, &table.room.token).await;
        assert_eq!(south.state["game_number"], game);
        assert_eq!(
            south.state["result"],
            json!({"winner": null, "reason": "unplayed"})
        );
        assert_eq!(
            south.state["score"],
            json!({"south": 0, "north": 0, "draws": 0})
        );
        let rematch = json!({"type": "offer", "kind": "rematch"});
        south.change(&rematch).await;
        let mut north = server.join(&table.room.id, &table.north_token).await;
        let state = north.change(&rematch).await;
        assert_eq!(state["clock"]["running"], state["board"]["turn"]);
    }
}

#[tokio::test]
async fn a_room_does_not_expire_while_its_days_run() {
    let mut server = Server::start_with(&["--keep-days", "7"]).await;
    let room = server.table(&with_days(&json!(14))).await.room;
    let cup = server.tournament(&with_days(&json!(14)), &["A", "B"]).await;
    cup.start(&server, 1).await.json(200);
    server.kill().await;
    server.database.age_rooms(13);
    let server = start_and_sweep(&server.database, &[]).await;
    assert_eq!(server.state(&room.id).await["status"], "playing");
    assert_eq!(cup.state(&server).await["status"], "playing");
}

/// A stop is told from a quiet spell although the store is stamped only rarely, so this one must wait.
#[tokio::test]
async fn time_runs_between_rare_stamps_but_not_while_the_server_is_frozen() {
    const SPELL_MS: u64 = 4500;
    let server = Server::start().await;
    let mut table = server.table(&with_days(&json!(1))).await;
    table.play(0).await;
    let left = async || {
        let clock = server.state(&table.room.id).await["clock"].take();
        number(&clock["left_ms"]["north"]) + number(&clock["starts_in_ms"])
    };
    let spell = || tokio::time::sleep(std::time::Duration::from_millis(SPELL_MS));
    let at_first = left().await;
    spell().await;
    let after_running = left().await;
    assert!(at_first - after_running >= SPELL_MS - 100);
    assert_eq!(server.database.count("pulse WHERE needed_until > 0"), 0);

    server.signal(Signal::STOP);
    spell().await;
    server.signal(Signal::CONT);
    assert!(after_running.saturating_sub(left().await) < SPELL_MS);
}

#[tokio::test]
async fn a_freed_seat_stops_the_clock_until_it_is_taken_again() {
    let server = Server::start().await;
    let mut table = server.table(&with_days(&json!(1))).await;
    table.play(0).await;
    let freed = table.south.change(&json!({"type": "free_seat"})).await;
    assert_eq!(freed["clock"]["running"], Value::Null);
    let server = server.after_hours(48).await;
    server.sit(&table.room.id).await;
    let state = server.state(&table.room.id).await;
    assert_eq!(
        (&state["clock"]["running"], hours(&state, "north")),
        (&json!("north"), 24)
    );
}

#[tokio::test]
async fn bad_days_are_refused_by_name() {
    let server = Server::start().await;
    for path in ["/api/rooms", "/api/tournaments"] {
        for (clock, code) in [
            (json!({"days": 0}), "invalid_clock"),
            (json!({"days": 15}), "invalid_clock"),
            (json!({"days": 1.5}), "invalid_clock"),
            (json!({"days": "two"}), "bad_request"),
            (json!({"days": 2, "minutes": 5}), "invalid_clock"),
            (json!({}), "invalid_clock"),
        ] {
            let answer = server
                .post(path, &json!({"game": "kalah", "clock": clock}))
                .await;
            assert!(answer.error(400, code).contains("days"), "{clock}");
        }
    }
}
