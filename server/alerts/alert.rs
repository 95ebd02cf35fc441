//! What one player is to be told, and in which words.

use serde_json::json;
use siembra_core::Side;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::room::{Call, Name, Room};

use crate::assets::translate;

/// A call whose time has come.
pub(crate) struct Alert {
    pub(super) room: WatchId,
    pub(super) side: Side,
    pub(super) call: Call,
    /// If so it is only recorded, so that no other node and no restart sends it.
    pub(super) is_seen: bool,
    pub(super) tokens: Vec<TokenHash>,
    game: &'static str,
    opponent: Option<Name>,
    tournament: Option<WatchId>,
}

impl Alert {
    pub(crate) fn new(id: WatchId, room: &Room, side: Side, call: Call, is_seen: bool) -> Self {
        Self {
            room: id,
            side,
            call,
            is_seen,
            tokens: room.tokens(),
            game: room.game().position().rules().game().name,
            opponent: room.names()[side.other()].cloned(),
            tournament: room.fixture().map(|fixture| fixture.tournament.watch_id()),
        }
    }

    pub(super) fn message(&self, language: &str) -> String {
        let kind = json!(self.call.kind);
        let game = translate(language, &format!("game.{}", self.game));
        // Only a tournament calls anyone to a room in which nothing has happened.
        let words = kind
            .as_str()
            .filter(|_| self.call.version > 1)
            .unwrap_or("round");
        json!({
            "kind": kind,
            "tournament": self.tournament,
            "watch_id": self.room,
            "version": self.call.version,
            "language": language,
            "title": self.opponent.as_ref().map_or(game.into(), |name| format!("{game} · {name}")),
            "body": translate(language, &format!("alert.{words}")),
        })
        .to_string()
    }
}
