//! A seat in a room, as a cookie.

use cookie::Cookie;
use serde::{Deserialize, Serialize};
use serde_json::json;
use siembra_core::{GAMES, Side};
use siembra_table::ids::{RoomId, Token};
use siembra_table::room::Mode;

use super::jar::Kept;

pub(super) const PREFIX: &str = "seat.";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct KeptSeat {
    pub(super) id: RoomId,
    token: Token,
    game: String,
    seats: Vec<Side>,
    #[serde(default)]
    pub(super) mode: Mode,
}

impl KeptSeat {
    pub(super) fn is_sound(&self) -> bool {
        GAMES.iter().any(|game| game.name == self.game) && matches!(self.seats.len(), 1 | 2)
    }
}

impl Kept for KeptSeat {
    fn name(&self) -> String {
        format!("{PREFIX}{}", self.id)
    }

    /// Its value is `token.game.mode.side`, with a second side on one device. This is a stored format.
    fn value(&self) -> String {
        let words = [json!(self.token), json!(self.game), json!(self.mode)];
        let words: Vec<_> = words
            .into_iter()
            .chain(self.seats.iter().map(|side| json!(side)))
            .collect();
        let words: Vec<_> = words.iter().filter_map(|word| word.as_str()).collect();
        words.join(".")
    }

    fn read(cookie: &Cookie) -> Option<Self> {
        let (id, words) = (
            cookie.name().strip_prefix(PREFIX)?,
            cookie.value().split('.').collect::<Vec<_>>(),
        );
        let ([token, game, mode], seats) = words.split_first_chunk()?;
        let seat = json!({"id": id, "token": token, "game": game, "mode": mode, "seats": seats});
        serde_json::from_value(seat).ok().filter(Self::is_sound)
    }
}
