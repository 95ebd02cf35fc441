//! Resigning, offers, rematches, clocks and history.

use serde_json::{Value, json};

use crate::support::{Server, Table, kalah, kalah_last_move, number, pallankuzhi};

async fn agree(table: &mut Table, kind: &str) -> Value {
    table.south.offer(kind).await;
    let offered = table.hear().await;
    assert_eq!(
        offered["state"]["offer"],
        json!({"kind": kind, "by": "south"})
    );
    table.north.accept(kind).await;
    table.hear().await
}

#[tokio::test]
async fn resigning_ends_the_game_and_leaves_the_seeds() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.north.send(&json!({"type": "resign"})).await;
    let state = &table.hear().await["state"];
    assert_eq!(
        state["result"],
        json!({"winner": "south", "reason": "resign"})
    );
    assert_eq!(
        (&state["board"]["turn"], &state["legal"]),
        (&json!(null), &json!([]))
    );
    assert_eq!(state["turn_id"], 0);
    table.south.send(&json!({"type": "resign"})).await;
    table.south.expect_error("not_playing").await;
}

#[tokio::test]
async fn a_count_sweeps_each_row_to_its_owner() {
    let server = Server::start().await;
    let mut table = server.table(&pallankuzhi()).await;
    table.play(0).await;
    let update = agree(&mut table, "count").await;
    assert_eq!(
        update["state"]["board"]["stores"],
        json!({"south": 37, "north": 19})
    );
    assert_eq!(
        update["state"]["result"],
        json!({"winner": "south", "reason": "count"})
    );
    assert_eq!(update["steps"][0]["type"], "sweep");
}

#[tokio::test]
async fn an_offer_can_be_withdrawn_but_not_used_to_nag() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let withdraw = json!({"type": "withdraw"});
    for pit in [0, 0, 1] {
        table.south.offer("draw").await;
        table.hear().await;
        table.north.send(&withdraw).await;
        table.north.expect_error("no_offer").await;
        table.south.send(&withdraw).await;
        let state = &table.hear().await["state"];
        assert_eq!(state["offer"], json!(null));
        assert_eq!(state["last_offer"]["ending"], "withdrawn");
        table.south.send(&withdraw).await;
        table.south.expect_error("no_offer").await;
        table.south.offer("draw").await;
        table.south.expect_error("not_allowed").await;
        table.play(pit).await;
    }
    table.south.offer("draw").await;
    table.south.expect_error("not_allowed").await;
    let server = server.crash_and_restart().await;
    assert_eq!(server.state(&table.room.id).await, table.south.state);
}

#[tokio::test]
async fn a_takeback_says_whose_moves_it_would_undo() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    // South's first move earns another.
    for pit in [2, 0, 0] {
        table.play(pit).await;
    }
    table.north.offer("takeback").await;
    let offer = &table.hear().await["state"]["offer"];
    assert_eq!(offer["undoes"], json!({"south": 0, "north": 1}));
    table.south.offer("takeback").await;
    let offer = &table.hear().await["state"]["offer"];
    assert_eq!(offer["undoes"], json!({"south": 2, "north": 1}));
    table.north.accept("takeback").await;
    assert_eq!(table.hear().await["state"]["ply"], 0);
}

#[tokio::test]
async fn an_offer_survives_a_crash() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.south.offer("draw").await;
    table.hear().await;

    let server = server.crash_and_restart().await;
    let mut north = server.join(&table.room.id, &table.north_token).await;
    north.accept("draw").await;
    let result = &north.expect("update").await["state"]["result"];
    assert_eq!(*result, json!({"winner": null, "reason": "draw"}));
}

#[tokio::test]
async fn a_rematch_keeps_the_link_the_score_and_the_earlier_game() {
    let server = Server::start().await;
    let mut table = server.table(&kalah_last_move()).await;
    let last = table.play(5).await;
    let state = agree(&mut table, "rematch").await["state"].clone();
    assert_eq!(state["score"], json!({"south": 1, "north": 0, "draws": 0}));
    assert_eq!(
        (&state["game_number"], &state["turn_id"]),
        (&json!(2), &json!(2))
    );
    assert_eq!(state["board"]["turn"], "north");

    let server = server.crash_and_restart().await;
    assert_eq!(server.state(&table.room.id).await, state);
    let route = format!("/api/rooms/{}", table.room.watch_id);
    let moves = server.json(&format!("{route}/moves?game_number=1")).await;
    assert_eq!(moves["moves"], json!([last["move"]]));
    let history = server.json(&format!("{route}/history?game_number=1")).await;
    assert_eq!(history["plies"][0]["steps"], last["steps"]);
    let record = server.get(&format!("{route}/record?game_number=1")).await;
    assert!(record.body.contains("1. F") && !record.body.contains(&table.room.id));
    let review = server.json(&format!("{route}/review?game_number=1")).await;
    assert_eq!(review["total"], 1);
    let in_play = server.get(&format!("{route}/review")).await;
    in_play.error(409, "no_analysis");
    for game in [0, 3] {
        server
            .get(&format!("{route}/moves?game_number={game}"))
            .await
            .error(404, "not_found");
    }
}

#[tokio::test]
async fn the_second_player_may_swap_under_the_pie_rule() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "first": "south", "options": {"pie": true}});
    let mut table = server.table(&body).await;
    let before = table.play(5).await["state"].clone();
    assert_eq!(before["swappable"], true);
    table
        .north
        .send(&json!({"type": "swap", "turn_id": 1}))
        .await;
    let after = &table.hear().await["state"];
    assert_eq!(
        after["board"]["pits"]["north"],
        before["board"]["pits"]["south"]
    );
    table
        .south
        .send(&json!({"type": "swap", "turn_id": 2}))
        .await;
    table.south.expect_error("illegal_move").await;
}

#[tokio::test]
async fn a_four_can_be_claimed_after_a_crash() {
    let server = Server::start().await;
    let body = json!({"game": "pallankuzhi", "options": {"claim": "manual"}, "position": {
        "pits": {"south": [1, 0, 0, 0, 0, 0, 1], "north": [3, 0, 0, 0, 4, 0, 0]},
        "stores": {"south": 0, "north": 0}, "turn": "south",
    }});
    let mut table = server.table(&body).await;
    table.play(6).await;

    let server = server.crash_and_restart().await;
    let mut north = server.join(&table.room.id, &table.north_token).await;
    assert_eq!(
        (&north.state["claimable"], &north.state["legal"]),
        (&json!([0]), &json!([0, 4]))
    );
    north
        .send(&json!({"type": "claim", "turn_id": 1, "pit": 4}))
        .await;
    north.expect_error("illegal_move").await;
    north
        .send(&json!({"type": "claim", "turn_id": 1, "pit": 0}))
        .await;
    let board = &north.expect("update").await["state"]["board"];
    assert_eq!(
        (&board["stores"]["north"], &board["turn"]),
        (&json!(4), &json!("north"))
    );
}

async fn south_on_the_clock(server: &Server) -> Table {
    let body = json!({"game": "kalah", "first": "south", "clock": {"minutes": 0.05}});
    let mut table = server.table(&body).await;
    table.play(0).await;
    assert_eq!(table.play(0).await["state"]["clock"]["running"], "south");
    table
}

#[tokio::test]
async fn the_server_flags_and_a_crash_is_charged_to_nobody() {
    let (mut crashing, steady) = (Server::start().await, Server::start().await);
    let interrupted = south_on_the_clock(&crashing).await;
    crashing.kill().await;

    // The same clock runs out on another server, so the outage has lasted longer than it.
    let flagged = &south_on_the_clock(&steady).await.hear().await["state"];
    assert_eq!(
        flagged["result"],
        json!({"winner": "north", "reason": "time"})
    );
    assert_eq!(flagged["clock"]["left_ms"]["south"], 0);

    let server = Server::start_on(crashing.database.clone()).await;
    let mut north = server
        .join(&interrupted.room.id, &interrupted.north_token)
        .await;
    assert!(number(&north.state["clock"]["left_ms"]["south"]) > 0);
    assert!(
        number(&north.state["clock"]["starts_in_ms"]) > 5000,
        "the clock waits for south"
    );
    let south = server
        .join(&interrupted.room.id, &interrupted.room.token)
        .await;
    assert!(
        number(&south.state["clock"]["starts_in_ms"]) <= 2200,
        "only for the animation, and the second that a crash may give back"
    );
    let is_running = |heard: &Value| {
        heard["clock"]["starts_in_ms"]
            .as_u64()
            .is_some_and(|ms| ms <= 2200)
    };
    north.find("word that it runs", is_running).await.unwrap();
    assert_eq!(
        north.expect("update").await["state"]["result"]["reason"],
        "time"
    );
}

#[tokio::test]
async fn a_second_restart_does_not_charge_for_the_wait_after_the_first() {
    let server = Server::start().await;
    let timed = json!({"game": "oware", "first": "south", "clock": {"minutes": 1}});
    let mut table = server.table(&timed).await;
    table.play(0).await;
    table.play(0).await;
    let (id, server) = (table.room.id, server.crash_and_restart().await);
    let clock = async |server: &Server| server.state(&id).await["clock"].take();
    let left = number(&clock(&server).await["left_ms"]["south"]);
    while number(&clock(&server).await["starts_in_ms"]) > 10_500 {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    let server = server.crash_and_restart().await;
    assert_eq!(number(&clock(&server).await["left_ms"]["south"]), left);
}

#[tokio::test]
async fn a_clock_out_of_range_is_refused() {
    let server = Server::start().await;
    for clock in [
        json!({"minutes": 0}),
        json!({"minutes": 1e300}),
        json!({"minutes": 5, "increment": -1}),
    ] {
        let answer = server
            .post("/api/rooms", &json!({"game": "kalah", "clock": clock}))
            .await;
        answer.error(400, "invalid_clock");
    }
}
