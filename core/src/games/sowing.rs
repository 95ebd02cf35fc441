//! The ways of sowing and capturing that several games share.

use crate::rules::step::Witness;
use crate::{Board, Landing, Note, Pit, Side};

/// How a handful of seeds goes round. It always passes over burnt pits, and pays any tuzdyk.
#[derive(Clone, Copy)]
pub(super) struct Sowing {
    pub(super) pits: u8,
    /// Whether the mover's store takes a seed as the hand goes by.
    pub(super) into_store: bool,
    /// Whether the first of several seeds falls back in the pit that they came from.
    pub(super) leaves_one: bool,
}

impl Sowing {
    /// Kalah's way.
    pub(super) const fn through_store(pits: u8) -> Self {
        Self {
            pits,
            into_store: true,
            leaves_one: false,
        }
    }

    /// Lifts a pit of `side`'s row and sows it, and returns where the last seed fell.
    #[inline]
    pub(super) fn lap(
        self,
        board: &mut Board,
        mover: Side,
        (side, pit): (Side, Pit),
        witness: &mut impl Witness,
    ) -> Landing {
        let mut seeds = board.lift(side, pit, witness);
        if self.leaves_one && seeds > 1 {
            board.sow(side, pit, witness);
            seeds -= 1;
        }
        let (mut side, mut pit) = (side, Some(pit));
        for _ in 0..seeds {
            (side, pit) = match pit {
                Some(Pit(pit)) if pit + 1 < self.pits => (side, Some(Pit(pit + 1))),
                Some(_) if self.into_store && side == mover => (side, None),
                _ => (side.other(), Some(Pit(board.burnt_pits(side.other())))),
            };
            let Some(pit) = pit else {
                board.sow_store(side, witness);
                continue;
            };
            board.sow(side, pit, witness);
            if board.is_tuzdyk(side, pit) {
                board.capture(side, pit, side.other(), witness);
            }
        }
        Landing { side, pit }
    }

    /// Sows on from each pit in which the last seed joins others. It must stop, because every trip
    /// round the board leaves a seed in the store.
    pub(super) fn relay(
        self,
        board: &mut Board,
        mover: Side,
        pit: Pit,
        witness: &mut impl Witness,
    ) -> Landing {
        let mut from = (mover, pit);
        loop {
            let last = self.lap(board, mover, from, witness);
            match last.pit {
                Some(pit) if board.pits[last.side][pit] > 1 => from = (last.side, pit),
                _ => return last,
            }
        }
    }

    /// A last seed that lies alone in the mover's row is banked with the seeds that face it. If
    /// there are none it stays, unless it is banked `even_alone`.
    pub(super) fn capture_facing(
        self,
        board: &mut Board,
        mover: Side,
        last: Landing,
        even_alone: bool,
        witness: &mut impl Witness,
    ) {
        let is_alone = |&pit: &Pit| last.side == mover && board.pits[mover][pit] == 1;
        let Some(pit) = last.pit.filter(is_alone) else {
            return;
        };
        let facing = Pit(self.pits - 1 - pit.0);
        let faces_seeds = board.pits[mover.other()][facing] > 0;
        if !faces_seeds && !even_alone {
            return witness.note(Note::FacingEmpty, mover);
        }
        witness.reach_empty_pit();
        board.capture(mover, pit, mover, witness);
        if faces_seeds {
            board.capture(mover.other(), facing, mover, witness);
        }
    }
}

/// A last seed that makes a pit of the other row even captures it.
pub(super) fn capture_even(
    board: &mut Board,
    mover: Side,
    Landing { side, pit }: Landing,
    witness: &mut impl Witness,
) {
    let is_even = |seeds: u8| seeds > 0 && seeds.is_multiple_of(2);
    if let Some(pit) = pit.filter(|&pit| side != mover && is_even(board.pits[side][pit])) {
        witness.note(Note::EvenPit, mover);
        board.capture(side, pit, mover, witness);
    }
}

/// A last seed in the store earns another move. Any other passes the turn.
pub(super) fn pass_turn(board: &mut Board, mover: Side, last: Landing, witness: &mut impl Witness) {
    if last.pit.is_none() {
        witness.note(Note::ExtraTurn, mover);
    } else {
        board.turn = Some(mover.other());
    }
}

/// As [`pass_turn`], unless a row is empty. Then each side keeps their own, and the game is over.
pub(super) fn pass_turn_or_finish(
    board: &mut Board,
    mover: Side,
    last: Landing,
    witness: &mut impl Witness,
) {
    if let Some(side) = board.empty_row() {
        witness.note(Note::RowEmpty, side);
        board.finish(witness);
    } else {
        pass_turn(board, mover, last, witness);
    }
}
