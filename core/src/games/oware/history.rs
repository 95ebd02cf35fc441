//! The positions that could still come up again.
//!
//! Captured seeds never return, so those are the ones since the last capture. Every stored move
//! carries them, so they are kept as the first of them and a digit for each move after it.

use serde::{Deserialize, Serialize};

use super::ring::Ring;
use super::{MAX_QUIET_MOVES, PITS};
use crate::{MAX_SEEDS, Pit};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub(super) struct History {
    /// The pits after the last capture or at the start, from the row of the side that was to move.
    from: [u8; 12],
    /// The pits sown since.
    moves: String,
}

impl History {
    pub(super) fn new(from: Ring) -> Self {
        let (from, moves) = (from.0, String::new());
        Self { from, moves }
    }

    /// Adds a move that captured nothing.
    pub(super) fn push(&mut self, pit: Pit) {
        self.moves.push(char::from(b'0' + pit.0));
    }

    pub(super) fn quiet_moves(&self) -> usize {
        self.moves.len()
    }

    /// The position before each of the moves, oldest first, as its mover saw it.
    pub(super) fn earlier(&self) -> impl Iterator<Item = Ring> {
        self.moves.bytes().scan(Ring(self.from), |ring, digit| {
            let before = *ring;
            ring.sow(Pit(digit - b'0'), |_| {});
            *ring = ring.turned();
            Some(before)
        })
    }

    /// Whether the side that is now to move has had `ring` before.
    pub(super) fn has_seen(&self, ring: Ring) -> bool {
        let mut same_side = self.earlier().skip(self.quiet_moves() % 2).step_by(2);
        same_side.any(|earlier| earlier == ring)
    }
}

/// A history as it is read back, before the checks that keep its replay within bounds.
#[derive(Deserialize)]
struct Unchecked {
    from: [u8; 12],
    moves: String,
}

impl TryFrom<Unchecked> for History {
    type Error = String;

    fn try_from(Unchecked { from, moves }: Unchecked) -> Result<Self, String> {
        let is_pit = |digit| (b'0'..b'0' + PITS).contains(&digit);
        if from.into_iter().map(u16::from).sum::<u16>() > MAX_SEEDS {
            Err(format!("a history starts from at most {MAX_SEEDS} seeds"))
        } else if moves.len() > MAX_QUIET_MOVES || !moves.bytes().all(is_pit) {
            Err(format!(
                "a history has at most {MAX_QUIET_MOVES} moves, each a pit's digit"
            ))
        } else {
            Ok(Self { from, moves })
        }
    }
}
