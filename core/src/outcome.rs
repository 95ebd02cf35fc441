//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Side;

/// Who won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// What ended the game.
    pub reason: Reason,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
        })
    }
}
