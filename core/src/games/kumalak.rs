//! The rules of Toguz kumalak and Bestemshe: leave a seed behind, and capture even pits.

use serde::{Deserialize, Serialize};

use super::sowing::{Sowing, capture_even};
use crate::engine::ladder::{Ladder, USUAL, search};
use crate::rules::game::{Game, Notation};
use crate::rules::options::NoOptions;
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, Landing, Note, PositionError, Side, Sides};

/// A house rule. Without a tuzdyk, seeds can go round for ever.
const MAX_QUIET_MOVES: u8 = 200;

/// What sets one size of the game apart.
pub(crate) trait Form {
    const NAME: &str;
    const ALIASES: &[&str];
    const HAS_TUZDYK: bool;
}

/// Each pit starts with as many seeds as a row has pits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Kumalak<const PITS: u8> {
    pub(crate) board: Board,
    /// Moves in a row in which nobody banked a seed.
    quiet_moves: u8,
}

impl<const PITS: u8> Kumalak<PITS> {
    const SOWING: Sowing = Sowing {
        pits: PITS,
        into_store: false,
        leaves_one: true,
    };

    fn new(board: Board) -> Self {
        let quiet_moves = 0;
        Self { board, quiet_moves }
    }

    /// A last seed that makes three in the other row wins that pit, once in a game.
    fn win_tuzdyk(&mut self, mover: Side, last: Landing, witness: &mut impl Witness) {
        let (Some(owned), Some(pit)) = (self.board.tuzdyk, last.pit) else {
            return;
        };
        if last.side == mover || self.board.pits[last.side][pit] != 3 || owned[mover].is_some() {
            return;
        }
        if pit.0 == PITS - 1 || owned[mover.other()] == Some(pit) {
            witness.note(Note::NoTuzdyk, mover);
        } else {
            self.board.take_tuzdyk(pit, mover, witness);
        }
    }

    /// Why the game is over before `mover` can move, and whom that is about.
    fn ending(&self, mover: Side) -> Option<(Note, Side)> {
        let has_enough = |&side: &Side| self.board.stores[side] > PITS * PITS;
        if let Some(side) = Side::BOTH.into_iter().find(has_enough) {
            Some((Note::EnoughSeeds, side))
        } else if self.board.pits[mover].total() == 0 {
            Some((Note::RowEmpty, mover))
        } else {
            (self.quiet_moves >= MAX_QUIET_MOVES).then_some((Note::Stalled, mover))
        }
    }
}

impl<const PITS: u8> Game for Kumalak<PITS>
where
    Self: Form,
{
    const INFO: GameInfo = GameInfo {
        name: Self::NAME,
        pits: PITS,
        options: &[],
        opener_wins: false,
        aliases: Self::ALIASES,
        notation: Notation::Digits,
    };

    type Options = NoOptions;

    fn start(_: NoOptions, first: Side) -> Self {
        Self::new(Board {
            tuzdyk: Self::HAS_TUZDYK.then(Sides::default),
            ..Board::filled(PITS, PITS, first)
        })
    }

    fn set_up(_: NoOptions, board: Board, mover: Side) -> Result<Self, PositionError> {
        let Sides { south, north } = board.tuzdyk.unwrap_or_default();
        if let Some(pit) = south.filter(|_| south == north) {
            return Err(PositionError::TuzdyksAlike(pit));
        }
        let game = Self::new(board);
        match game.ending(mover) {
            None => Ok(game),
            Some((Note::EnoughSeeds, _)) => Err(PositionError::Decided(board.stores)),
            Some(_) => Err(PositionError::EmptyRow(mover)),
        }
    }

    fn options(&self) -> NoOptions {
        NoOptions {}
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        let Action::Sow(pit) = action else { return };
        let stores = self.board.stores;
        let last = Self::SOWING.lap(&mut self.board, mover, (mover, pit), witness);
        capture_even(&mut self.board, mover, last, witness);
        self.win_tuzdyk(mover, last, witness);
        self.quiet_moves = if self.board.stores == stores {
            self.quiet_moves.saturating_add(1)
        } else {
            0
        };

        self.board.turn = Some(mover.other());
        if let Some((note, side)) = self.ending(mover.other()) {
            witness.note(note, side);
            self.board.finish(witness);
        }
    }

    /// A tuzdyk pays for the rest of the game, which is further than any search sees.
    fn estimate(&self, mover: Side) -> i16 {
        let owned = self.board.tuzdyk.unwrap_or_default();
        let has = |side: Side| i16::from(owned[side].is_some());
        (has(mover) - has(mover.other())) * self.stake().cast_signed() / 8
    }

    /// A seed matters more here than in games of large captures, so it doubts less.
    fn ladder(&self) -> Ladder {
        let mut steps = USUAL;
        steps[5..7].copy_from_slice(&[search(4, 2.5), search(5, 1.0)]);
        steps
    }
}
