//! Mangala: leave a seed behind, capture even pits, and race to empty your own row.

use serde::{Deserialize, Serialize};

use super::sowing::{Sowing, capture_even, pass_turn};
use crate::rules::game::{Game, Notation};
use crate::rules::options::NoOptions;
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, Note, PositionError, Side};

const PITS: u8 = 6;
const SEEDS: u8 = 4;
const SOWING: Sowing = Sowing {
    leaves_one: true,
    ..Sowing::through_store(PITS)
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mangala {
    pub(crate) board: Board,
}

impl Game for Mangala {
    const INFO: GameInfo = GameInfo {
        name: "mangala",
        pits: PITS,
        options: &[],
        opener_wins: false,
        aliases: &["Türk Mangalası", "Turkish Mangala", "மங்கலா"],
        notation: Notation::Own,
    };

    type Options = NoOptions;

    fn start(_: NoOptions, first: Side) -> Self {
        let board = Board::filled(PITS, SEEDS, first);
        Self { board }
    }

    fn set_up(_: NoOptions, board: Board, _: Side) -> Result<Self, PositionError> {
        let flaw = board.empty_row().map(PositionError::EmptyRow);
        flaw.map_or(Ok(Self { board }), Err)
    }

    fn options(&self) -> NoOptions {
        NoOptions {}
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        let Action::Sow(pit) = action else { return };
        let board = &mut self.board;
        let last = SOWING.lap(board, mover, (mover, pit), witness);
        capture_even(board, mover, last, witness);
        SOWING.capture_facing(board, mover, last, false, witness);

        let Some(emptied) = board.empty_row() else {
            return pass_turn(board, mover, last, witness);
        };
        witness.note(Note::TakesTheRest, emptied);
        for pit in board.pits[emptied.other()].occupied() {
            board.capture(emptied.other(), pit, emptied, witness);
        }
        board.turn = None;
    }
}
