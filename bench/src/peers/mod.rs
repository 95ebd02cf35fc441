//! The servers under test, behind one interface.

mod colyseus;
mod relay;
mod siembra;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use siembra_core::{Board, Pit, Position, Side};
use tokio_tungstenite::tungstenite::Message;

pub use self::colyseus::{Colyseus, Style};
pub use self::relay::Relay;
pub use self::siembra::{Json, Siembra};
use crate::client::Client;

/// The ways into one room.
pub struct Room {
    pub id: String,
    /// What the maker must show to take their seat.
    pub key: String,
}

/// What a client knows of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub turn_id: u64,
    pub board: Board,
}

#[async_trait]
pub trait Peer: Send + Sync {
    /// Makes a room for two that begins at `start`.
    async fn make_room(&self, start: &Position) -> Result<Room>;

    /// Takes a seat, or watches. South must come first, then north.
    async fn enter(&self, room: &Room, seat: Option<Side>) -> Result<Client>;
}

/// One socket's end of a server's protocol. `outcome` is for a server that has no rules.
pub trait Dialect: Send + Sync {
    fn sow(&self, turn_id: u64, pit: Pit, outcome: &Board) -> Message;

    /// What `side` sends to have another game, if anything.
    fn rematch(&self, side: Side, turn_id: u64, outcome: &Board) -> Option<Message>;

    /// What a player's page sends once it has shown the opponent's move, if anything.
    fn seen(&self) -> Option<Message> {
        None
    }

    /// Whether the message can be skipped unread, as a heartbeat can.
    fn is_aside(&self, _: &Message) -> bool {
        false
    }

    fn read(&mut self, message: &Message) -> Result<View>;
}

/// The body of an answer, unless it is a refusal.
pub async fn answer<T: DeserializeOwned>(request: reqwest::RequestBuilder) -> Result<T> {
    let response = request.send().await?;
    let status = response.status();
    ensure!(status.is_success(), "{status}: {}", response.text().await?);
    Ok(response.json().await?)
}

fn text(message: &Value) -> Message {
    message.to_string().into()
}
