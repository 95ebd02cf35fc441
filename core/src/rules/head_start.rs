//! A head start, which lets a child play an adult.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Board, Pit, Position, PositionError, Side, Sides};

/// Seeds that one side has in its store from the start. They come from the other side's row, one
/// from each pit from pit 0, and round again if need be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct HeadStart {
    /// Who gets them.
    pub side: Side,
    /// 1 to 12.
    pub seeds: u8,
}

impl HeadStart {
    /// No game's row starts with so few.
    const SEEDS: RangeInclusive<u8> = 1..=12;

    /// A pit that a random start left with few seeds is passed over once it is empty.
    fn given_on(self, mut board: Board) -> Board {
        let (row, store) = (
            &mut board.pits[self.side.other()],
            &mut board.stores[self.side],
        );
        for _ in 0..self.seeds {
            for pit in (0..).map(Pit).take(row.len()) {
                if *store < self.seeds && row[pit] > 0 {
                    *row.seeds_mut(pit) -= 1;
                    *store += 1;
                }
            }
        }
        board
    }
}

impl Position {
    /// This start of a game, with a head start given.
    ///
    /// ```
    /// # use siembra_core::{HeadStart, Rules, Side};
    /// let start = Rules::new("kalah", &serde_json::Map::new())?.start(Side::South);
    /// let given = start.with_head_start(HeadStart { side: Side::North, seeds: 8 })?;
    /// assert_eq!(*given.board().pits.south, [2, 2, 3, 3, 3, 3]);
    /// assert_eq!(given.board().stores.north, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_head_start(&self, head_start: HeadStart) -> Result<Self, HeadStartError> {
        let rules = self.rules();
        if !HeadStart::SEEDS.contains(&head_start.seeds) {
            return Err(HeadStartError::Seeds(head_start.seeds));
        } else if rules.0.has_swap() {
            return Err(HeadStartError::Swap);
        } else if !rules.could_deal(self.board()) {
            return Err(HeadStartError::NotTheStart);
        }
        Ok(rules.set_up(head_start.given_on(*self.board()))?)
    }

    /// The head start that gives this board, if it is a game's start with one.
    pub fn head_start(&self) -> Option<HeadStart> {
        let board = *self.board();
        let side = board.leader()?;
        let seeds = board.stores[side];
        let dealt = Board {
            pits: Sides::from_fn(|_| board.pits[side]),
            stores: Sides::default(),
            ..board
        };
        let (dealt, head_start) = (self.rules().set_up(dealt).ok()?, HeadStart { side, seeds });
        (*dealt.with_head_start(head_start).ok()?.board() == board).then_some(head_start)
    }
}

/// Why a game cannot have a head start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum HeadStartError {
    #[error("head_start.seeds must be 1 to 12, not {0}")]
    Seeds(u8),
    #[error("head_start cannot go with pie, because the swap would hand it to the other player")]
    Swap,
    #[error("head_start cannot go with a chosen position; put the seeds in that position's store")]
    NotTheStart,
    #[error("head_start leaves no game to play: {0}")]
    Unplayable(#[from] PositionError),
}
