//! One game in a room: where it began, every move since, and how it ended.

use serde::{Deserialize, Serialize};
use siembra_core::{Action, Position, Side};

/// A move with the whole position that it led to, so that reading it back runs no rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ply {
    pub(crate) side: Side,
    pub(crate) action: Action,
    pub(crate) position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Outcome {
    pub(crate) winner: Option<Side>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// It was played to the end.
    Seeds,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    start: Position,
    /// Bounded by the rules, under which every game ends.
    plies: Vec<Ply>,
}

impl Game {
    pub(super) fn new(start: Position) -> Self {
        let plies = Vec::new();
        Self { start, plies }
    }

    pub(super) fn push(&mut self, ply: Ply) {
        self.plies.push(ply);
    }

    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub(crate) fn position(&self) -> &Position {
        self.position_before(self.plies.len())
    }

    /// The position after `ply` moves, or the latest if there are fewer.
    pub(crate) fn position_before(&self, ply: usize) -> &Position {
        let played = self.plies.get(..ply).unwrap_or(&self.plies);
        played.last().map_or(&self.start, |ply| &ply.position)
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let board = self.position().board();
        board.turn.is_none().then(|| Outcome {
            winner: board.leader(),
            reason: Reason::Seeds,
        })
    }
}
