//! Plays moves on a board that belongs to no room, so that worked examples and records use the
//! real rules.

use serde::Deserialize;
use siembra_core::{Position, Record, Side};

use super::setup::{RequestedMove, Setup};
use crate::protocol::{HistoryPage, PlayedMove};
use crate::room::{Move, Movement};
use crate::{Error, Result};

/// Moves from a position. `from` and `count` choose those to report.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PlayRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<RequestedMove>,
    from: Option<usize>,
    count: Option<usize>,
    /// Whether play stopped with a count, which is then one more ply, with no `move`.
    counted: Option<bool>,
    /// Whether to list what may be done on each board.
    actions: Option<bool>,
}

impl PlayRequest {
    pub fn too_many_moves() -> Error {
        Error::BadRequest(format!("give at most {} moves", Record::MAX_MOVES))
    }

    /// Every move is checked, so that a wrong line is refused whichever part is asked for.
    pub fn play(&self) -> Result<HistoryPage> {
        let total = self.moves.len();
        if total > Record::MAX_MOVES {
            return Err(Self::too_many_moves());
        }
        let (from, count) = (self.from.unwrap_or(0), HistoryPage::size(self.count));
        let mut position = self.setup.position(Side::South)?;
        let actions = |position: &Position| self.actions?.then(|| legal_moves(position));
        let mut page = HistoryPage {
            total,
            board: *position.board(),
            actions: actions(&position),
            plies: Vec::new(),
        };
        let mut report = |index, movement, after: &Position| {
            if index < from {
                page.board = *after.board();
                page.actions = (index + 1 == from.min(total))
                    .then(|| actions(after))
                    .flatten();
            } else if page.plies.len() < count {
                let mut ply = PlayedMove::new(movement, after);
                ply.actions = actions(after);
                page.plies.push(ply);
            }
        };
        for (index, requested) in self.moves.iter().enumerate() {
            let (ply, played) = requested.play_at(index, &position)?;
            let movement = Movement::of(&position, ply.side, ply.action, played);
            position = ply.position;
            report(index, movement, &position);
        }
        if self.counted == Some(true) {
            let counted = position.count();
            let after = counted.position.clone();
            report(total, counted.into(), &after);
        }
        Ok(page)
    }
}

fn legal_moves(position: &Position) -> Vec<Move> {
    let (mover, actions) = (position.board().turn, position.actions().into_iter());
    actions
        .filter_map(|action| Some(Move::new(mover?, action)))
        .collect()
}
