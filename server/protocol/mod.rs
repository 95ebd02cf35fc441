//! The socket's messages. `docs/api.md` describes each.

mod moves;
mod state;

use axum::extract::ws::Utf8Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use siembra_core::{Sides, Step};

pub(crate) use self::moves::{Move, MoveList, Scene, Scenes, ScoredMove};
pub(crate) use self::state::{Snapshot, State};
use crate::error::{Error, ErrorBody, Result};
use crate::ids::TokenHash;
use crate::metrics::METRICS;
use crate::room::{Command, Intent, KeyId, Line, Name, OfferKind, Phrase, Remark, Seats, Words};

/// What a client sends, as it is written.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Written {
    Hello {
        token: Option<String>,
    },
    Ping,
    DeleteRoom,
    Move {
        turn_id: u64,
        pit: i64,
    },
    Claim {
        turn_id: u64,
        pit: i64,
    },
    Swap {
        turn_id: u64,
    },
    Resign,
    Offer {
        kind: OfferKind,
    },
    Answer {
        kind: OfferKind,
        accept: bool,
    },
    Name {
        name: String,
    },
    Chat {
        text: Option<String>,
        phrase: Option<Phrase>,
    },
    Mute {
        muted: bool,
    },
    Admit {
        code: String,
        accept: bool,
    },
    Revoke {
        key: KeyId,
    },
    FreeSeat,
}

/// What a client sends, by who deals with it.
pub(crate) enum ClientMessage {
    Hello(Option<TokenHash>),
    Ping,
    DeleteRoom,
    Command(Command),
}

impl ClientMessage {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let play = |turn_id, intent| Command::Move { turn_id, intent };
        let command = match from_json(text.as_bytes()).map_err(Error::BadMessage)? {
            Written::Hello { token } => {
                return Ok(Self::Hello(token.as_deref().map(TokenHash::of)));
            }
            Written::Ping => return Ok(Self::Ping),
            Written::DeleteRoom => return Ok(Self::DeleteRoom),
            Written::Move { turn_id, pit } => play(turn_id, Intent::Sow(pit)),
            Written::Claim { turn_id, pit } => play(turn_id, Intent::Claim(pit)),
            Written::Swap { turn_id } => play(turn_id, Intent::Swap),
            Written::Resign => Command::Resign,
            Written::Offer { kind } => Command::Offer(kind),
            Written::Answer { kind, accept } => Command::Answer { kind, accept },
            Written::Name { name } => Command::Rename(Name::new(&name)?),
            Written::Chat { text, phrase } => Command::Say(match (text, phrase) {
                (Some(text), None) => Words::Text(Remark::new(&text)?),
                (None, Some(phrase)) => Words::Phrase(phrase),
                _ => {
                    return Err(Error::BadMessage(
                        "chat takes either text or a phrase".into(),
                    ));
                }
            }),
            Written::Mute { muted } => Command::Mute(muted),
            Written::Admit { code, accept } => Command::Admit { code, accept },
            Written::Revoke { key } => Command::Revoke(key),
            Written::FreeSeat => Command::FreeSeat,
        };
        Ok(Self::Command(command))
    }
}

/// What the server sends.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ServerMessage<'a> {
    Welcome {
        seats: Seats,
        key: Option<KeyId>,
        state: &'a State<'a>,
        presence: Presence,
        #[serde(skip_serializing_if = "Option::is_none")]
        chat: Option<Vec<&'a Line>>,
        build: &'a str,
    },
    Update {
        state: &'a State<'a>,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        cause: Option<Move>,
        steps: &'a [Step],
    },
    Chat {
        lines: Vec<&'a Line>,
    },
    Presence(Presence),
    Heartbeat {
        version: u64,
    },
    Error(ErrorBody),
}

impl ServerMessage<'_> {
    /// The message as text that any number of sockets can share.
    pub(crate) fn encode(&self) -> Utf8Bytes {
        // Most updates fit, so the buffer seldom grows.
        write_json(self, 2048).into()
    }
}

impl From<&Error> for ServerMessage<'_> {
    fn from(error: &Error) -> Self {
        METRICS.count_error(error.code());
        Self::Error(error.into())
    }
}

/// Who has a socket in the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Presence {
    pub(crate) connected: Sides<bool>,
    pub(crate) watchers: usize,
}

impl Presence {
    /// Everyone who is in either.
    pub(crate) fn with(self, more: Self) -> Self {
        Self {
            connected: Sides::from_fn(|side| self.connected[side] || more.connected[side]),
            watchers: self.watchers.saturating_add(more.watchers),
        }
    }
}

/// Writes one of the server's own types.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    write_json(value, 256)
}

fn write_json(value: &impl Serialize, capacity: usize) -> String {
    let mut json = Vec::with_capacity(capacity);
    serde_json::to_writer(&mut json, value)
        .expect("no type here has a map key or a value that JSON lacks");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Reads a client's JSON object. The error names the field at fault.
pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    // Serde would also take an array for a struct.
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err("expected a JSON object".into());
    }
    serde_json::from_slice(json).map_err(|error| {
        // Tracking the path is slower, so only input that has failed pays for it.
        let again = &mut serde_json::Deserializer::from_slice(json);
        match serde_path_to_error::deserialize::<_, T>(again) {
            Err(located) => located.to_string(),
            Ok(_) => error.to_string(),
        }
    })
}
