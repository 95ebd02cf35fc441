//! The messages on a room's socket.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use siembra_core::{Action, Pit, Side};

use super::{Clock, ErrorBody, Play, Presence, State};
use crate::answers::RematchSetup;
use crate::ids::RoomId;
use crate::json::{from_json, write_json};
use crate::room::{
    ChatLine, ChatText, Command, KeyId, Movement, Name, OfferKind, Phrase, Seats, Words,
};
use crate::{Error, Result};

/// What a client sends on the socket.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// Comes first, within 10 s, and may come again. Without a token you watch.
    Hello {
        token: Option<String>,
        /// On a tournament's socket, the organiser's token. The welcome says whether it is right.
        organiser: Option<String>,
        /// On a tournament's socket, says that nobody may be looking, so a player who is resting stays so.
        #[serde(default)]
        passive: bool,
        /// Asks for `changes` in place of most updates.
        #[serde(default)]
        changes: bool,
    },
    /// Asks for a heartbeat now.
    Ping,
    /// Says that a visible page has shown this version, so that its seat needs no alert for it.
    Seen { version: u64 },
    /// Sows a pit of the side to move. `turn_id` is that of the state which it answers.
    Move { turn_id: u64, pit: i64 },
    /// Banks a four that waits in the mover's row.
    Claim { turn_id: u64, pit: i64 },
    /// Takes the opener's side of the board instead of a first reply.
    Swap { turn_id: u64 },
    /// With both seats, the side to move resigns.
    Resign,
    /// With no other player to ask, it is carried out at once.
    Offer {
        kind: OfferKind,
        /// Only for a rematch on other terms.
        #[cfg_attr(feature = "schemars", schemars(with = "Option<RematchSetup>"))]
        setup: Option<Value>,
    },
    /// Answers the other side's offer.
    Answer {
        kind: OfferKind,
        accept: bool,
        /// That of the state which it answers. An offer that was made since then is left unanswered.
        version: Option<u64>,
    },
    /// Ends your own offer. That counts as if it had been declined.
    Withdraw,
    /// Sets your name, or clears it if empty.
    Name {
        name: String,
        /// One of your seats. It is needed only if you hold both.
        side: Option<Side>,
    },
    /// Says either one line of up to 200 characters, or a phrase.
    Chat {
        text: Option<String>,
        phrase: Option<Phrase>,
    },
    /// Turns chat off for both players, or lifts your own mute.
    Mute { muted: bool },
    /// Answers the request for the other seat that has this code.
    Admit { code: String, accept: bool },
    /// Removes a token that was added to your seat after your own.
    Revoke { key: KeyId },
    /// For the maker, until the guest has moved.
    FreeSeat,
    /// For the maker. Every socket then gets `room_not_found`, and is closed.
    DeleteRoom,
}

impl ClientMessage {
    pub fn parse(text: &str) -> Result<Self> {
        from_json(text.as_bytes()).map_err(Error::BadMessage)
    }

    /// What it asks of the room machine, if it is for that.
    pub fn command(self) -> Result<Option<Command>> {
        let play = |turn_id, action| Command::Move { turn_id, action };
        Ok(Some(match self {
            Self::Hello { .. } | Self::Ping | Self::Seen { .. } | Self::DeleteRoom => {
                return Ok(None);
            }
            Self::Move { turn_id, pit } => play(turn_id, Pit::try_from(pit).map(Action::Sow)),
            Self::Claim { turn_id, pit } => play(turn_id, Pit::try_from(pit).map(Action::Claim)),
            Self::Swap { turn_id } => play(turn_id, Ok(Action::Swap)),
            Self::Resign => Command::Resign,
            Self::Offer { kind, setup } => RematchSetup::command(kind, setup)?,
            Self::Answer {
                kind,
                accept,
                version: as_of,
            } => Command::Answer {
                kind,
                accept,
                as_of,
            },
            Self::Withdraw => Command::WithdrawOffer,
            Self::Name { name, side } => Command::Rename {
                side,
                name: Name::new(&name)?,
            },
            Self::Chat { text, phrase } => Command::Say(match (text, phrase) {
                (Some(text), None) => Words::Text(ChatText::new(&text)?),
                (None, Some(phrase)) => Words::Phrase(phrase),
                _ => Err(Error::BadMessage(
                    "chat takes either text or a phrase".into(),
                ))?,
            }),
            Self::Mute { muted } => Command::Mute(muted),
            Self::Admit { code, accept } => Command::Admit { code, accept },
            Self::Revoke { key } => Command::Revoke(key),
            Self::FreeSeat => Command::FreeSeat,
        }))
    }
}

/// What the server sends on the socket.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage<'a> {
    /// Answers `hello`. It comes again unasked if you lose your seat, or fall behind.
    Welcome {
        seats: Seats,
        /// Your token's id: 0 for a seat's first.
        key: Option<KeyId>,
        state: &'a State,
        presence: Presence,
        /// The last 50 lines. A watcher gets none.
        #[serde(skip_serializing_if = "Option::is_none")]
        chat: Option<Vec<&'a ChatLine>>,
        /// It changes when the page's files do.
        build: &'a str,
        /// Only for a player in a tournament's room.
        #[serde(skip_serializing_if = "Option::is_none")]
        tournament_id: Option<RoomId>,
    },
    /// To everyone, once a change is stored.
    Update {
        state: &'a State,
        #[serde(flatten)]
        movement: &'a Movement,
    },
    /// An update for a client whose `hello` asked for it. The rest of the state is as it was.
    Changes {
        state: &'a Play,
        #[serde(flatten)]
        movement: &'a Movement,
    },
    /// To the players alone, after the update.
    Chat { lines: Vec<&'a ChatLine> },
    /// Changes are gathered, for longer in a fuller room.
    Presence {
        #[serde(flatten)]
        presence: Presence,
        /// Only in a game with clocks. After an outage they wait for the mover to come back.
        #[serde(skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
    },
    /// After at most 25 s of silence.
    Heartbeat { version: u64 },
    /// To the sender alone. The socket stays open.
    Error(ErrorBody),
}

impl ServerMessage<'_> {
    pub fn encode(&self) -> String {
        // Most fit, so the buffer seldom grows.
        let is_whole = matches!(self, Self::Welcome { .. } | Self::Update { .. });
        write_json(self, if is_whole { 2048 } else { 1024 })
    }
}
