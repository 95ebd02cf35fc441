//! The bare relay. It knows no rules, so each message carries the board that should follow.

use anyhow::Result;
use async_trait::async_trait;
use siembra_core::{Board, Pit, Position, Side};
use tokio_tungstenite::tungstenite::Message;

use super::{Dialect, Peer, Room, View};
use crate::client::Client;

const MESSAGE_BYTES: usize = 200;

pub struct Relay(pub String);

#[async_trait]
impl Peer for Relay {
    async fn make_room(&self, _: &Position) -> Result<Room> {
        let (id, key) = (fastrand::u64(..).to_string(), String::new());
        Ok(Room { id, key })
    }

    async fn enter(&self, room: &Room, _: Option<Side>) -> Result<Client> {
        Client::connect(&format!("{}/{}", self.0, room.id), Echo).await
    }
}

struct Echo;

fn after(turn_id: u64, &board: &Board) -> Message {
    let turn_id = turn_id + 1;
    let json = serde_json::to_string(&View { turn_id, board }).expect("a view is plain data");
    format!("{json:MESSAGE_BYTES$}").into()
}

impl Dialect for Echo {
    fn sow(&self, turn_id: u64, _: Pit, outcome: &Board) -> Message {
        after(turn_id, outcome)
    }

    fn rematch(&self, side: Side, turn_id: u64, outcome: &Board) -> Option<Message> {
        (side == Side::South).then(|| after(turn_id, outcome))
    }

    fn read(&mut self, message: &Message) -> Result<View> {
        Ok(serde_json::from_str(message.to_text()?)?)
    }
}
