//! Siembra, through the same routes and messages as its page.

use anyhow::{Context, Result};
use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};
use siembra_core::{Board, Pit, Position, Side};
use tokio_tungstenite::tungstenite::Message;

use super::{Dialect, Peer, Room, View, answer, text};
use crate::client::{Client, http};

pub struct Siembra {
    /// South uses the first node, and everyone else the last.
    nodes: [String; 2],
    http: reqwest::Client,
}

#[derive(Deserialize)]
struct Granted {
    #[serde(default)]
    id: String,
    token: String,
}

impl Siembra {
    pub fn new(url: &str) -> Self {
        Self::on_two_nodes(url, url)
    }

    pub fn on_two_nodes(south: &str, north: &str) -> Self {
        Self {
            nodes: [south, north].map(|url| url.trim_end_matches('/').to_owned()),
            http: http(),
        }
    }

    /// `settings` are further fields of the request, such as `mode`.
    pub async fn make(&self, start: &Position, mut settings: Value) -> Result<Room> {
        settings["game"] = start.rules().game().name.into();
        // Only those that differ, so that an older release can be measured too.
        let (mut options, changed) = (
            start.rules().option_values(),
            start.rules().changed_options(),
        );
        options.retain(|name, _| changed.contains(&name.as_str()));
        settings["options"] = options.into();
        if *start == start.rules().start(Side::South) {
            settings["first"] = "south".into();
        } else {
            settings["position"] = serde_json::to_value(start.board())?;
        }
        let request = self.http.post(format!("{}/api/rooms", self.nodes[0]));
        let Granted { id, token } = answer(request.json(&settings)).await?;
        Ok(Room { id, key: token })
    }

    /// Opens the socket of the room at `url`.
    pub async fn greet(url: &str, token: Option<&str>) -> Result<Client> {
        let mut client = Client::connect(&format!("{url}/ws"), Json::default()).await?;
        let hello = json!({"type": "hello", "token": token, "changes": true});
        client.send(text(&hello)).await?;
        client.next_view().await?;
        Ok(client)
    }

    /// The room as it stands, which the server must load if it is not in memory.
    pub async fn look(&self, id: &str) -> Result<View> {
        answer(self.http.get(format!("{}/api/rooms/{id}", self.nodes[0]))).await
    }
}

#[async_trait]
impl Peer for Siembra {
    async fn make_room(&self, start: &Position) -> Result<Room> {
        self.make(start, json!({})).await
    }

    async fn enter(&self, room: &Room, seat: Option<Side>) -> Result<Client> {
        let node = &self.nodes[usize::from(seat != Some(Side::South))];
        let url = format!("{node}/api/rooms/{}", room.id);
        let token = match seat {
            Some(Side::South) => Some(room.key.clone()),
            Some(Side::North) => {
                let request = self.http.post(format!("{url}/seats")).json(&json!({}));
                Some(answer::<Granted>(request).await?.token)
            }
            None => None,
        };
        Self::greet(&url, token.as_deref()).await
    }
}

#[derive(Default)]
pub struct Json {
    /// That of the last state which was read.
    version: u64,
}

impl Dialect for Json {
    fn sow(&self, turn_id: u64, pit: Pit, _: &Board) -> Message {
        format!(r#"{{"type":"move","turn_id":{turn_id},"pit":{pit}}}"#).into()
    }

    fn rematch(&self, _: Side, _: u64, _: &Board) -> Option<Message> {
        Some(text(&json!({"type": "offer", "kind": "rematch"})))
    }

    fn seen(&self) -> Option<Message> {
        Some(text(&json!({"type": "seen", "version": self.version})))
    }

    fn is_aside(&self, message: &Message) -> bool {
        let text = message.to_text().unwrap_or_default();
        text.starts_with(r#"{"type":"presence""#) || text.starts_with(r#"{"type":"heartbeat""#)
    }

    fn read(&mut self, message: &Message) -> Result<View> {
        #[derive(Deserialize)]
        struct Update {
            state: State,
        }
        #[derive(Deserialize)]
        struct State {
            version: u64,
            turn_id: u64,
            board: Board,
        }
        let text = message.to_text()?;
        let Update { state } =
            serde_json::from_str(text).with_context(|| format!("Siembra sent {text}"))?;
        self.version = state.version;
        Ok(View {
            turn_id: state.turn_id,
            board: state.board,
        })
    }
}
