//! A socket's view of the room, checked message by message.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};
use siembra_table::ids::TokenHash;
use siembra_table::room::{Command, Room};
use tokio::time::timeout;

use super::dice::SECRET;
use crate::error::Result;
use crate::live::{Feed, Hello, MemberId, Outgoing, RoomHandle};

/// Every state that anyone has been shown, by version.
pub(super) type Seen = BTreeMap<u64, Value>;

pub(super) struct Viewer {
    /// `None` for a watcher, and once told that the seat is lost.
    pub(super) token: Option<TokenHash>,
    room: RoomHandle,
    member: MemberId,
    feed: Feed,
    state: Value,
    chat: Vec<Value>,
}

impl Viewer {
    pub(super) async fn join(room: RoomHandle, token: Option<TokenHash>) -> Result<Self> {
        // Watchers get whole updates, and players must come to the very same states.
        let mut hello = Hello::of(token);
        hello.wants_changes = token.is_some();
        Ok(Self {
            token,
            feed: room.join(hello).await?,
            room,
            member: hello.member,
            state: Value::Null,
            chat: Vec::new(),
        })
    }

    pub(super) async fn act(&self, command: Command) -> Result<()> {
        self.room.act_as(Some(self.member), command).await
    }

    pub(super) async fn leave(self) {
        self.room.leave(self.member).await;
    }

    pub(super) async fn hear_one(&mut self, seen: &mut Seen) {
        let next = timeout(Duration::from_secs(15), self.feed.recv()).await;
        self.hear(next.expect("the room is silent").unwrap(), seen);
    }

    pub(super) fn hear_all(&mut self, seen: &mut Seen) {
        for outgoing in self.feed.drain() {
            self.hear(outgoing, seen);
        }
    }

    fn hear(&mut self, outgoing: Outgoing, seen: &mut Seen) {
        let Outgoing::Text(frame) = outgoing else {
            panic!("{outgoing:?} for a viewer that keeps up");
        };
        let text = frame.text();
        let mut message: Value = serde_json::from_str(text).unwrap();
        if message["seats"] == json!([]) {
            self.token = None;
        }
        let lines = message.get("chat").or(message.get("lines"));
        let has_chat = lines.is_some() || text.contains(SECRET);
        assert!(self.token.is_some() || !has_chat, "a watcher got {text}");
        self.chat.extend(
            lines
                .into_iter()
                .flat_map(|it| it.as_array().unwrap().clone()),
        );

        if let Some(Value::Object(fields)) = message.get_mut("state").map(Value::take) {
            let mut state = json!({});
            if message["type"] == "changes" {
                state = self.state.clone();
            }
            state.as_object_mut().unwrap().extend(fields);
            let state = timeless(state);
            let version = state["version"].as_u64().unwrap();
            assert!(Some(version) > self.state["version"].as_u64() || message["type"] == "welcome");
            assert_eq!(*seen.entry(version).or_insert(state.clone()), state);
            self.state = state;
        }
    }

    pub(super) fn check(&self, room: &Room, state: &Value) {
        assert_eq!(self.state, *state);
        if self.token.is_some() {
            assert!(room.key_of(self.token).is_some(), "a lost seat is kept");
            let chat: Vec<_> = room.chat_after(0).iter().map(|line| json!(line)).collect();
            assert!(self.chat.ends_with(&chat), "{:?} lacks chat", self.chat);
        }
    }
}

/// The state without what depends on when it was sent.
pub(super) fn timeless(mut state: Value) -> Value {
    state["clock"] = state["clock"]["running"].take();
    state
}
