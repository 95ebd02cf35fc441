//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Side;

/// Who won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// `None` for a draw, and for a game that nobody gains by: see [`Outcome::is_void`].
    pub winner: Option<Side>,
    /// What ended the game.
    pub reason: Reason,
}

impl Outcome {
    /// Whether it has no winner and yet is no draw.
    pub fn is_void(self) -> bool {
        self.winner.is_none() && matches!(self.reason, Reason::Forfeit | Reason::Unplayed)
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It was played to its end.
    Seeds,
    /// The loser resigned.
    Resign,
    /// The loser's clock ran out.
    Time,
    /// The players agreed to a draw.
    Draw,
    /// The players agreed to stop, and to count what each held.
    Count,
    /// An organiser gave the result.
    Ruling,
    /// The loser did not come to a tournament's game. With no winner, neither player did.
    Forfeit,
    /// Its tournament was finished, or its first turn of days ran out, before anyone had moved in it. It has no winner.
    Unplayed,
    /// A record states the result of a game that was not played out, and not how it came about.
    Stated,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Seeds => "seeds",
            Self::Resign => "resign",
            Self::Time => "time",
            Self::Draw => "draw",
            Self::Count => "count",
            Self::Ruling => "ruling",
            Self::Forfeit => "forfeit",
            Self::Unplayed => "unplayed",
            Self::Stated => "stated",
        })
    }
}
