//! Chat between the two players.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use siembra_core::{Side, Sides};

use super::command::{Decision, allow};
use super::text::ChatText;
use super::{Event, Mode, Refusal, Room, Seats, Status};

/// The lines that a room remembers.
const KEPT_LINES: usize = 50;

/// A fixed phrase, which each reader sees in their own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    Thanks,
    Oops,
    OneMoment,
    GoodGame,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Words {
    Phrase(Phrase),
    Text(ChatText),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ChatLine {
    pub(super) version: u64,
    pub side: Side,
    #[serde(flatten)]
    pub words: Words,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chat(VecDeque<ChatLine>);

impl Chat {
    pub(super) fn push(&mut self, line: ChatLine) {
        if self.0.len() == KEPT_LINES {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }
}

impl Room {
    /// The remembered lines that came after `version`. They are for the players alone.
    pub fn chat_after(&self, version: u64) -> Vec<&ChatLine> {
        self.chat
            .0
            .iter()
            .filter(|line| line.version > version)
            .collect()
    }

    /// The remembered lines that the holder of `seats` may read. A watcher has none.
    pub fn chat_for(&self, seats: Seats) -> Option<Vec<&ChatLine>> {
        let side = seats.sides().next()?;
        Some(self.chat_after(self.seats[side].hears_chat_after))
    }

    pub(crate) fn muted(&self) -> Sides<bool> {
        Sides::from_fn(|side| self.seats[side].muted)
    }

    pub(crate) fn may_chat(&self) -> bool {
        !self.is_log_full() && self.check_listener().is_ok() && self.muted() == Sides::default()
    }

    fn check_listener(&self) -> Result<(), Refusal> {
        let is_off = self.fixture().is_some_and(|fixture| !fixture.has_chat);
        allow(!is_off, "this tournament has no chat")?;
        let has_listener = self.mode == Mode::Online && self.status() != Status::Waiting;
        allow(has_listener, "there is no other player to talk to")
    }

    pub(super) fn say(&self, seats: Seats, words: Words) -> Decision {
        let side = seats.any()?;
        self.check_listener()?;
        if !self.may_chat() {
            return Err(Refusal::Muted);
        }
        Event::Said { side, words }.into()
    }

    pub(super) fn mute(&self, seats: Seats, muted: bool) -> Decision {
        let side = seats.any()?;
        self.check_listener()?;
        if self.seats[side].muted == muted {
            return Ok(None);
        }
        Event::Muted { side, muted }.into()
    }
}
