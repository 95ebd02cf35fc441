//! The endgame table: a byte for each position with few seeds, filled in as proofs turn up.
//!
//! A search meets only a small share of all endgames, and seldom needs their exact values, so
//! nothing is built ahead. A byte's halves count the seeds that the mover and the other side are
//! each proven to get. Zero claims nothing, which makes fresh memory a valid table.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::memory::prefetch;
use crate::engine::node::Node;

const HALF: u8 = 0xf;

/// If two threads write one byte at once, a proof may be forgotten, but none is made up.
#[derive(Clone, Copy)]
pub(super) struct Endgame<'a>(pub(super) &'a [AtomicU8]);

impl Endgame<'_> {
    /// Finds the place of `node`, if it has one, and starts to load it.
    #[inline]
    pub(super) fn place(self, node: &impl Node) -> Option<usize> {
        let place = node.endgame_index(self.0.len())?;
        prefetch(self.0.get(place)?);
        Some(place)
    }

    /// The least and the most that the node's value can be.
    #[inline]
    pub(super) fn bounds(self, place: usize, stake: i16) -> (i16, i16) {
        let (own, other) = self.halves(place);
        (2 * i16::from(own) - stake, stake - 2 * i16::from(other))
    }

    /// Records a proven bound, and says whether it was small enough to be kept in full.
    #[inline]
    pub(super) fn learn(self, place: usize, stake: i16, value: i16, is_lower: bool) -> bool {
        let sure = i16::midpoint(stake, if is_lower { value } else { -value });
        let kept = u8::try_from(sure).unwrap_or(0).min(HALF);
        let (own, other) = self.halves(place);
        let halves = if is_lower {
            own.max(kept) | other << 4
        } else {
            own | other.max(kept) << 4
        };
        self.0[place].store(halves, Relaxed);
        i16::from(kept) == sure
    }

    #[inline]
    fn halves(self, place: usize) -> (u8, u8) {
        let byte = self.0[place].load(Relaxed);
        (byte & HALF, byte >> 4)
    }
}
