//! A game as text, in the manner of PGN and of Oware's OGN: tags, then moves as letters.

mod quoting;
mod write;

use crate::{Action, Outcome, Position, Side, Sides};

/// One game, finished or not. `Display` writes it as it stands, without running the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The position before the first move: a usual start, or one that was set up.
    pub start: Position,
    /// Who did what, in order.
    pub moves: Vec<(Side, Action)>,
    /// The players' names, where known.
    pub names: Sides<Option<String>>,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
}

impl Record {
    /// A game with no names, in which nobody has moved.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            moves: Vec::new(),
            names: Sides::default(),
            outcome: None,
        }
    }
}
