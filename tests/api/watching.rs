//! A `watch_id` shows everything and grants nothing.

use serde_json::json;

use crate::support::{Server, kalah};

#[tokio::test]
async fn a_watcher_who_comes_late_gets_the_present_state_and_every_later_move() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.play(0).await;

    let mut watcher = server.watch(&table.room.watch_id).await;
    assert_eq!(watcher.state, table.south.state);
    assert_eq!(server.state(&table.room.watch_id).await, watcher.state);
    let update = table.play(0).await;
    assert_eq!(watcher.expect("update").await, update);
}

#[tokio::test]
async fn a_watch_id_never_takes_a_seat() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    for body in [json!({}), json!({"token": room.token})] {
        let answer = server.ask_for_seat(&room.watch_id, &body).await;
        answer.error(403, "watch_only");
    }
    assert_eq!(server.state(&room.id).await["status"], "waiting");
}

#[tokio::test]
async fn even_the_right_token_is_refused_on_a_watch_id() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut watcher = server.watch(&table.room.watch_id).await;
    for token in [&table.room.token, &"0".repeat(32)] {
        let hello = json!({"type": "hello", "token": token});
        watcher.send(&hello).await;
        watcher.expect_error("watch_only").await;
    }
    watcher.sow(0).await;
    watcher.expect_error("not_seated").await;
    table.expect_unchanged(&server).await;
}

#[tokio::test]
async fn nothing_reached_through_a_watch_id_reveals_the_id() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let watch_id = table.room.watch_id.clone();
    let mut watcher = server.watch(&watch_id).await;
    table.play(0).await;
    watcher.expect("update").await;
    watcher.sow(0).await;
    watcher.expect_error("not_seated").await;

    let answers = [
        server.get(&format!("/r/{watch_id}")).await,
        server.get(&format!("/api/rooms/{watch_id}")).await,
        server.ask_for_seat(&watch_id, &json!({})).await,
    ];
    let seen = format!("{answers:?} {:?}", watcher.heard).replace('-', "");
    assert!(seen.contains(&watch_id.replace('-', "")));
    assert!(!seen.contains(&table.room.id.replace('-', "")));
}
