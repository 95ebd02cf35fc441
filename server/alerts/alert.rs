//! What one player is to be told, and in which words.

use serde_json::{Value, json};
use siembra_core::Side;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::room::{Call, Name, Room};
use siembra_table::tournament::{Player, Tournament};

use crate::assets::translate;
use crate::store::Subscribed;

/// A call whose time has come.
pub(crate) struct Alert {
    /// The room's, or the tournament's.
    pub(super) watch_id: WatchId,
    pub(super) seat: Subscribed,
    /// Whoever has been told of this version needs no alert.
    pub(super) version: u64,
    pub(super) tokens: Vec<TokenHash>,
    kind: Value,
    game: &'static str,
    /// The opponent's, or the tournament's.
    name: Option<Name>,
    tournament: Option<WatchId>,
}

impl Alert {
    pub(crate) fn new(id: WatchId, room: &Room, side: Side, call: Call) -> Self {
        Self {
            watch_id: id,
            seat: Subscribed::Seat(id, side),
            version: call.version,
            tokens: room.tokens(),
            kind: json!(call.kind),
            game: room.game().position().rules().game().name,
            name: room.names()[side.other()].cloned(),
            tournament: room.fixture().map(|fixture| fixture.tournament.watch_id()),
        }
    }

    pub(crate) fn of_next_tournament(next: &Tournament, player: &Player) -> Self {
        let (watch_id, founding) = (next.id().watch_id(), next.founding());
        Self {
            watch_id,
            seat: Subscribed::Player(watch_id.of_tournament(), player.id),
            version: 1,
            tokens: vec![player.token],
            kind: "next_tournament".into(),
            game: founding.position.rules().game().name,
            name: founding.name.clone(),
            tournament: Some(watch_id),
        }
    }

    pub(super) fn message(&self, language: &str) -> String {
        let game = translate(language, &format!("game.{}", self.game));
        // Only a tournament calls anyone to a room in which nothing has happened.
        let is_new_game = self.version == 1 && matches!(self.seat, Subscribed::Seat(..));
        let words = self
            .kind
            .as_str()
            .filter(|_| !is_new_game)
            .unwrap_or("round");
        json!({
            "kind": self.kind,
            "tournament": self.tournament,
            "watch_id": self.watch_id,
            "version": self.version,
            "language": language,
            "title": self.name.as_ref().map_or(game.into(), |name| format!("{game} · {name}")),
            "body": translate(language, &format!("alert.{words}")),
        })
        .to_string()
    }
}
