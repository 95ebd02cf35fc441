//! Oware's twelve pits as the side to move sees them, and all that follows from the pits alone.

use std::ops::Range;

use super::PITS;
use crate::{Pit, Row, Side, Sides};

const ROW: usize = PITS as usize;
const PLACES: usize = 2 * ROW;

/// The pits in the order of sowing: the mover's row, then the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ring(pub(super) [u8; PLACES]);

/// What the last seed of a sowing earns.
pub(super) enum Harvest {
    Nothing,
    /// It would take every seed of the other side, and so takes none.
    GrandSlam,
    /// The seeds in these places.
    Run(Range<usize>),
}

impl Ring {
    pub(super) fn new(pits: &Sides<Row>, mover: Side) -> Self {
        Self(std::array::from_fn(|place| {
            let (side, pit) = Self::locate(place, mover);
            pits[side][pit]
        }))
    }

    /// The row and the pit of a place.
    pub(super) fn locate(place: usize, mover: Side) -> (Side, Pit) {
        let [pit, ..] = (place % ROW).to_le_bytes();
        (if place < ROW { mover } else { mover.other() }, Pit(pit))
    }

    /// The seeds in the mover's row, and in the other.
    pub(super) fn rows(self) -> (u8, u8) {
        (self.0[..ROW].iter().sum(), self.0[ROW..].iter().sum())
    }

    /// The pits that the mover may sow: if the other row is empty, only those that reach it.
    pub(super) fn moves(self) -> impl Iterator<Item = Pit> {
        let must_feed = self.0[ROW..] == [0; ROW];
        let least = move |pit: Pit| if must_feed { PITS - pit.0 } else { 1 };
        (0..PITS)
            .map(Pit)
            .filter(move |&pit| self.0[pit.index()] >= least(pit))
    }

    /// Sows a pit, tells `on_seed` each place that gets a seed, and returns the last of them.
    pub(super) fn sow(&mut self, pit: Pit, mut on_seed: impl FnMut(usize)) -> usize {
        let next = |place: usize| if place + 1 == PLACES { 0 } else { place + 1 };
        let mut place = pit.index();
        for _ in 0..std::mem::take(&mut self.0[place]) {
            place = next(place);
            if place == pit.index() {
                place = next(place);
            }
            self.0[place] += 1;
            on_seed(place);
        }
        place
    }

    /// Judges a sowing that has just ended in the place `last`.
    pub(super) fn harvest(self, last: usize) -> Harvest {
        let is_ripe = |&place: &usize| matches!(self.0[place], 2 | 3);
        let Some(first) = (ROW..=last).rev().take_while(is_ripe).last() else {
            return Harvest::Nothing;
        };
        if self.0[first..=last].iter().sum::<u8>() == self.rows().1 {
            Harvest::GrandSlam
        } else {
            Harvest::Run(first..last + 1)
        }
    }

    /// The same pits as the other side sees them.
    pub(super) fn turned(self) -> Self {
        Self(std::array::from_fn(|place| self.0[(place + ROW) % PLACES]))
    }
}
