//! The floor to compare with: it passes each message to everyone in the room, with no rules and
//! no storage.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpSocket;
use tokio::sync::broadcast;

type Rooms = Arc<Mutex<HashMap<u64, broadcast::Sender<Message>>>>;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(4096)?;
    println!("The relay is ready at http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let router = Router::new().route("/{room}", get(enter));
    Ok(axum::serve(listener, router.with_state(Rooms::default())).await?)
}

async fn enter(
    State(rooms): State<Rooms>,
    Path(id): Path<u64>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let mut rooms = rooms.lock().expect("nothing panics under this lock");
    let room = rooms.entry(id).or_insert_with(|| broadcast::Sender::new(4));
    let (room, feed) = (room.clone(), room.subscribe());
    upgrade
        .read_buffer_size(4096)
        .on_upgrade(|socket| relay(socket, room, feed))
}

async fn relay(
    mut socket: WebSocket,
    room: broadcast::Sender<Message>,
    mut feed: broadcast::Receiver<Message>,
) {
    let mut is_open = true;
    while is_open {
        is_open = tokio::select! {
            Ok(message) = feed.recv() => socket.send(message).await.is_ok(),
            incoming = socket.recv() => {
                matches!(incoming, Some(Ok(message)) if room.send(message.clone()).is_ok())
            }
        };
    }
}
