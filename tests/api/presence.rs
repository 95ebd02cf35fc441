//! Who is here, and whether the line is alive.

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use crate::support::{Server, kalah, within};

#[tokio::test]
async fn everyone_hears_who_comes_and_goes_and_no_version_is_spent() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.south.await_presence(true, true, 0).await;

    let mut watcher = server.watch(&table.room.watch_id).await;
    watcher.await_presence(true, true, 1).await;
    table.south.await_presence(true, true, 1).await;
    drop(table.north);
    watcher.await_presence(true, false, 1).await;
    drop(watcher);
    table.south.await_presence(true, false, 0).await;

    table.north = server.join(&table.room.id, &table.north_token).await;
    table.south.await_presence(true, true, 0).await;
    table.expect_unchanged(&server).await;
}

#[tokio::test]
async fn a_seat_is_connected_until_its_last_socket_closes() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let phone = server.join(&table.room.id, &table.north_token).await;
    drop(table.north);
    // The watcher forces a report that is later than the close.
    let _watcher = server.watch(&table.room.id).await;
    table.south.await_presence(true, true, 1).await;
    drop(phone);
    table.south.await_presence(true, false, 1).await;
}

#[tokio::test]
async fn hundreds_of_arrivals_cause_few_messages_and_all_see_the_next_move() {
    const CROWD: usize = 400;
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut crowd = Vec::new();
    for _ in 0..CROWD {
        crowd.push(server.watch(&table.room.watch_id).await);
    }
    table.south.await_presence(true, true, CROWD).await;
    let messages = table.south.heard.len();
    assert!(messages < CROWD / 5, "{messages} messages to one player");

    let update = table.play(0).await;
    for watcher in &mut crowd {
        assert_eq!(watcher.expect("update").await, update);
    }
    drop(crowd);
    table.south.await_presence(true, true, 0).await;
}

#[tokio::test]
async fn a_ping_gets_a_heartbeat_with_the_present_version() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let update = table.play(0).await;
    // More than idle heartbeats alone could supply in the time.
    within("five heartbeats", async {
        for _ in 0..5 {
            table.north.send(&json!({"type": "ping"})).await;
            let heartbeat = table.north.expect("heartbeat").await;
            assert_eq!(heartbeat["version"], update["state"]["version"]);
        }
    })
    .await;
}

/// One test for both, because each waits out the server's real timer.
#[tokio::test]
async fn silence_brings_a_heartbeat_after_hello_and_a_close_without_it() {
    let server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    let mut mute = server.open(&room.id).await;
    let mut south = server.join(&room.id, &room.token).await;

    let heartbeat = south.expect("heartbeat").await;
    assert_eq!(heartbeat["version"], south.state["version"]);
    assert_eq!(mute.find("the close", |_| false).await, None);
    assert!(mute.state.is_null());
}

#[tokio::test]
async fn every_ping_frame_is_answered_among_the_updates_and_so_is_a_close() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    let mut watcher = server.watch(&table.room.watch_id).await;
    let pings: Vec<_> = (0..100_u8)
        .map(|length| vec![length; length.into()])
        .collect();
    for (pings, pit) in pings.chunks(25).zip([0, 0, 3, 3]) {
        for ping in pings {
            watcher.send_frame(Message::Ping(ping.clone().into())).await;
        }
        table.play(pit).await;
    }
    let (mut answers, mut updates) = (Vec::new(), 0);
    while answers.len() < pings.len() || updates < 4 {
        match watcher.read_frame().await.unwrap() {
            Message::Pong(bytes) => answers.push(bytes.to_vec()),
            text => updates += usize::from(text.to_text().unwrap().contains(r#""update""#)),
        }
    }
    assert_eq!(answers, pings);

    let (code, reason) = (CloseCode::Away, "".into());
    let close = Message::Close(Some(CloseFrame { code, reason }));
    watcher.send_frame(close).await;
    assert_eq!(watcher.close_code().await, 1001);
    table.south.await_presence(true, true, 0).await;
}
