//! One move: what it tells everyone, and why it may be refused.

use serde_json::{Value, json};

use crate::support::{Server, any_legal_pit, kalah, kalah_last_move, number};

/// A move that is stale and names no pit of the board: wrong in every way that a move can be.
fn hopeless(state: &Value) -> Value {
    json!({"type": "move", "turn_id": number(&state["turn_id"]) + 50, "pit": 9})
}

#[tokio::test]
async fn a_move_tells_both_players_what_happened_to_each_seed() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let before = table.south.state.clone();
    let update = table.play(2).await;

    assert_eq!(
        update["move"],
        json!({"side": "south", "pit": 2, "kind": "sow"})
    );
    let steps = json!([
        {"type": "lift", "side": "south", "pit": 2, "seeds": 4},
        {"type": "sow", "side": "south", "pit": 3},
        {"type": "sow", "side": "south", "pit": 4},
        {"type": "sow", "side": "south", "pit": 5},
        {"type": "sow", "side": "south", "pit": null},
        {"type": "note", "kind": "extra_turn", "side": "south"},
    ]);
    assert_eq!(update["steps"], steps);
    let state = &update["state"];
    assert_eq!(state["board"]["pits"]["south"], json!([4, 4, 0, 5, 5, 5]));
    assert_eq!(state["board"]["turn"], "south");
    assert_eq!(state["legal"], json!([0, 1, 3, 4, 5]));
    assert_eq!(state["last_move"], update["move"]);
    assert_eq!(state["version"], number(&before["version"]) + 1);
    assert!(number(&state["turn_id"]) > number(&before["turn_id"]));
    assert_eq!(server.state(&table.room.id).await, *state);
}

#[tokio::test]
async fn a_move_before_hello_is_a_bad_message() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let mut socket = server.open(&room.id).await;
    socket.send(&hopeless(&server.state(&room.id).await)).await;
    socket.expect_error("bad_message").await;
    socket.hello(Some(&room.token)).await;
}

#[tokio::test]
async fn a_refused_move_gets_the_first_code_that_applies() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let mut watcher = server.watch(&room.id).await;
    let mut south = server.join(&room.id, &room.token).await;
    let hopeless = hopeless(&south.state);

    watcher.send(&json!({"type": "move", "pit": 9})).await;
    watcher.expect_error("bad_message").await;
    watcher.send(&hopeless).await;
    watcher.expect_error("not_seated").await;
    south.send(&hopeless).await;
    south.expect_error("not_playing").await;

    let mut north = server.join(&room.id, &server.sit(&room.id).await).await;
    south.expect("update").await;
    north.send(&hopeless).await;
    north.expect_error("stale_turn").await;
    north.sow(9).await;
    north.expect_error("not_your_turn").await;
    south.sow(9).await;
    south.expect_error("illegal_move").await;

    north.expect_nothing_new().await;
    assert_eq!(server.state(&room.id).await, north.state);
}

#[tokio::test]
async fn an_empty_pit_and_a_pit_off_the_board_are_illegal() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.play(2).await;
    // 256 would be the legal pit 0 if it were cut to a byte.
    for pit in [2, 6, 7, 255, 256, 1 << 32] {
        table.south.sow(pit).await;
        table.south.expect_error("illegal_move").await;
    }
    table.expect_unchanged(&server).await;
}

#[tokio::test]
async fn a_finished_game_takes_no_move() {
    let server = Server::start().await;
    let mut table = server.table(&kalah_last_move()).await;
    let update = table.play(5).await;
    let result = json!({"winner": "south", "reason": "seeds"});
    assert_eq!(update["state"]["result"], result);

    table.south.send(&hopeless(&update["state"])).await;
    table.south.expect_error("not_playing").await;
    table.north.sow(1).await;
    table.north.expect_error("not_playing").await;
    table.expect_unchanged(&server).await;
}

#[tokio::test]
async fn a_double_tap_cannot_spend_the_extra_turn() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.south.sow(2).await;
    table.south.sow(3).await;

    let mut replies = [
        table.south.news().await.unwrap(),
        table.south.news().await.unwrap(),
    ];
    replies.sort_by_key(|reply| reply["type"] == "error");
    assert_eq!(replies[0]["move"]["pit"], 2);
    assert_eq!(replies[1]["code"], "stale_turn");
    table.north.expect("update").await;
    table.expect_unchanged(&server).await;
}

#[tokio::test]
async fn any_socket_of_a_seat_may_move_and_all_of_them_hear() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut phone = server.join(&table.room.id, &table.room.token).await;

    let update = table.play(2).await;
    assert_eq!(phone.expect("update").await, update);
    phone.sow(0).await;
    let update = phone.expect("update").await;
    assert_eq!(
        update["move"],
        json!({"side": "south", "pit": 0, "kind": "sow"})
    );
    assert_eq!(table.south.expect("update").await, update);
}

#[tokio::test]
async fn of_many_sockets_that_answer_one_turn_one_is_heard() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let before = number(&table.south.state["version"]);
    let mut tabs = Vec::new();
    for _ in 0..6 {
        tabs.push(server.join(&table.room.id, &table.room.token).await);
    }
    for (pit, tab) in (0..).zip(&mut tabs) {
        tab.sow(pit).await;
    }

    let played = number(&table.south.expect("update").await["move"]["pit"]);
    for (_, tab) in (0..).zip(&mut tabs).filter(|(pit, _)| *pit != played) {
        let error = tab.find("a refusal", |message| message["type"] == "error");
        assert_eq!(error.await.unwrap()["code"], "stale_turn");
    }
    assert_eq!(server.state(&table.room.id).await["version"], before + 1);
}

#[tokio::test]
async fn unknown_fields_in_a_message_are_ignored_and_cannot_choose_the_side() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let turn_id = &table.south.state["turn_id"];
    let message = json!({"type": "move", "turn_id": turn_id, "pit": 0, "side": "south"});
    table.north.send(&message).await;
    table.north.expect_error("not_your_turn").await;
    table.south.change(&message).await;
}

#[tokio::test]
async fn a_client_that_asks_for_changes_can_rebuild_every_state() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut brief = server.open(&table.room.id).await;
    brief.send(&json!({"type": "hello", "changes": true})).await;
    let mut state = brief.expect("welcome").await["state"].take();

    let (mut rng, mut shortened) = (fastrand::Rng::with_seed(21), 0);
    while state["result"].is_null() {
        let update = table.play(any_legal_pit(&state, &mut rng)).await;
        let message = brief.news().await.unwrap();
        if message["type"] == "changes" {
            assert!(message["state"].get("options").is_none());
            shortened += 1;
        }
        let changed = message["state"].as_object().unwrap().clone();
        state.as_object_mut().unwrap().extend(changed);
        assert_eq!(
            (&state, &message["steps"]),
            (&update["state"], &update["steps"])
        );
    }
    assert!(
        shortened + 5 >= number(&state["ply"]),
        "only {shortened} were short"
    );
}
