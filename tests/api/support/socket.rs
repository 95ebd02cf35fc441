//! A client's WebSocket.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::{Server, text, within};

pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// The state in the latest `welcome` or `update`.
    pub state: Value,
    /// Every message read so far.
    pub heard: Vec<Value>,
}

impl Server {
    /// Opens a socket at `path`, or returns the status that refused it.
    pub async fn upgrade(&self, path: &str) -> Result<Socket, u16> {
        let url = format!("ws://{}{path}", self.address);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let connecting = connect_async_with_config(url, Some(config), true);
        match within("an upgrade", connecting).await {
            Ok((stream, _)) => Ok(Socket {
                stream,
                state: Value::Null,
                heard: Vec::new(),
            }),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("no upgrade: {error}"),
        }
    }

    /// A socket that has not said `hello`.
    pub async fn open(&self, id: &str) -> Socket {
        self.upgrade(&format!("/api/rooms/{id}/ws")).await.unwrap()
    }

    pub async fn join(&self, id: &str, token: &str) -> Socket {
        let mut socket = self.open(id).await;
        socket.hello(Some(token)).await;
        socket
    }

    pub async fn watch(&self, id: &str) -> Socket {
        let mut socket = self.open(id).await;
        socket.hello(None).await;
        socket
    }
}

impl Socket {
    /// Sends a frame. If the socket has closed, the next read says so.
    pub async fn send_frame(&mut self, frame: impl Into<Message>) {
        let _ = within("room to send", self.stream.send(frame.into())).await;
    }

    pub async fn send(&mut self, message: &Value) {
        self.send_frame(message.to_string()).await;
    }

    /// Says `hello`, and returns the `welcome`.
    pub async fn hello(&mut self, token: Option<&str>) -> Value {
        let hello = match token {
            Some(token) => json!({"type": "hello", "token": token}),
            None => json!({"type": "hello"}),
        };
        self.send(&hello).await;
        self.expect("welcome").await
    }

    /// Sends a move that answers the latest state heard.
    pub async fn sow(&mut self, pit: u64) {
        let turn_id = &self.state["turn_id"];
        self.send(&json!({"type": "move", "turn_id": turn_id, "pit": pit}))
            .await;
    }

    /// Sows each pit in turn, and returns the last update.
    pub async fn play(&mut self, pits: &[u64]) -> Value {
        let mut update = Value::Null;
        for &pit in pits {
            self.sow(pit).await;
            update = self.expect("update").await;
        }
        update
    }

    /// Sends a message that must change the room, and returns the new state.
    pub async fn change(&mut self, message: &Value) -> Value {
        self.send(message).await;
        self.expect("update").await["state"].clone()
    }

    pub async fn offer(&mut self, kind: &str) {
        self.send(&json!({"type": "offer", "kind": kind})).await;
    }

    pub async fn accept(&mut self, kind: &str) {
        let answer = json!({"type": "answer", "kind": kind, "accept": true});
        self.send(&answer).await;
    }

    pub async fn chat(&mut self, text: &str) {
        self.send(&json!({"type": "chat", "text": text})).await;
    }

    /// The next message of any type, or `None` once the socket has closed.
    pub async fn read(&mut self) -> Option<Value> {
        let message: Value = within("a message", async {
            loop {
                if let Message::Text(text) = self.stream.next().await?.ok()? {
                    return Some(serde_json::from_str(&text).unwrap());
                }
            }
        })
        .await?;
        if let Some(state) = message.get("state") {
            self.state = state.clone();
        }
        self.heard.push(message.clone());
        Some(message)
    }

    /// The next frame, whatever its kind.
    pub async fn read_frame(&mut self) -> Option<Message> {
        Some(within("a frame", self.stream.next()).await?.unwrap())
    }

    /// Reads up to the close frame, which must come, and returns its code.
    pub async fn close_code(&mut self) -> u16 {
        within("a close frame", async {
            loop {
                if let Message::Close(frame) = self.stream.next().await.unwrap().unwrap() {
                    return frame.unwrap().code.into();
                }
            }
        })
        .await
    }

    /// Reads up to the first message that is `wanted`, or to the close.
    pub async fn find(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        within(what, async {
            loop {
                let message = self.read().await?;
                if wanted(&message) {
                    return Some(message);
                }
            }
        })
        .await
    }

    /// The next message other than presence and heartbeats, which may come at any time.
    pub async fn news(&mut self) -> Option<Value> {
        self.find("news", |message| !is_ambient(message)).await
    }

    /// Asserts that `kind` comes next, presence and heartbeats aside, and returns it.
    pub async fn expect(&mut self, kind: &str) -> Value {
        let wanted = |message: &Value| message["type"] == kind || !is_ambient(message);
        let message = self.find(kind, wanted).await.expect("the socket closed");
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    pub async fn expect_error(&mut self, code: &str) {
        let error = self.expect("error").await;
        assert_eq!(error["code"], code, "{error}");
        assert!(!text(&error["message"]).is_empty());
    }

    /// Asserts that the socket is open, has no news waiting, and has missed no version.
    pub async fn expect_nothing_new(&mut self) {
        self.send(&json!({"type": "ping"})).await;
        let heartbeat = self.expect("heartbeat").await;
        assert_eq!(heartbeat["version"], self.state["version"]);
    }

    /// Waits until the organiser is told that just these players are away.
    pub async fn await_away(&mut self, players: &[u16]) {
        let away = json!({"type": "away", "players": players});
        let what = away.to_string();
        self.find(&what, |heard| *heard == away).await.unwrap();
    }

    /// Waits until the latest presence heard is this one.
    pub async fn await_presence(&mut self, south: bool, north: bool, watchers: usize) {
        let connected = json!({"south": south, "north": north});
        let wanted = |message: &Value| {
            presence(message).is_some_and(|presence| {
                presence["connected"] == connected && presence["watchers"] == watchers
            })
        };
        let latest = self.heard.iter().rfind(|heard| presence(heard).is_some());
        if !latest.is_some_and(wanted) {
            let what = format!("{connected} and {watchers} watching");
            self.find(&what, wanted).await.expect("the socket closed");
        }
    }
}

fn is_ambient(message: &Value) -> bool {
    message["type"] == "presence" || message["type"] == "heartbeat"
}

fn presence(message: &Value) -> Option<&Value> {
    match message["type"].as_str()? {
        "presence" => Some(message),
        "welcome" => Some(&message["presence"]),
        _ => None,
    }
}
