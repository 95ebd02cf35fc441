//! The node that any game can use: its position, played by its rules.

use std::hash::Hasher;

use arrayvec::ArrayVec;

use crate::Side;
use crate::engine::node::{Edge, Edges, Next, Node};
use crate::rules::game::Game;

/// With its record, a key fills one cache line.
const KEY_WORDS: usize = 15;

pub(crate) struct Plain<G> {
    pub(crate) game: G,
    pub(crate) mover: Side,
}

impl<G: Game> Node for Plain<G> {
    type Key = [u32; KEY_WORDS];

    fn key(&self) -> Option<Self::Key> {
        let mut written = KeyBytes::default();
        self.game.hash(&mut written);
        // Such a game would still be searched rightly, but with no table. The tests reach this.
        debug_assert!(!written.overflowed, "{} needs a longer key", G::INFO.name);
        let mut key = [0; KEY_WORDS];
        bytemuck::bytes_of_mut(&mut key)[..written.bytes.len()].copy_from_slice(&written.bytes);
        (!written.overflowed).then_some(key)
    }

    fn stake(&self) -> i16 {
        self.game.stake().cast_signed()
    }

    fn estimate(&self) -> i16 {
        self.game.estimate(self.mover)
    }

    fn expand(&self, edges: &mut Edges<Self>) {
        let before = self.game.board();
        for action in self.game.actions(self.mover) {
            let mut game = self.game.clone();
            game.play(self.mover, action, &mut ());
            let after = game.board();
            let mut gain = after.lead(self.mover) - before.lead(self.mover);
            let (next, mover) = match after.turn.filter(|_| after.round == before.round) {
                Some(side) if side == self.mover => (Next::Same, side),
                Some(side) => (Next::Other, side),
                None => {
                    // A new round has already been dealt from the stores, so count it back.
                    let row = |side| after.pits[side].total().cast_signed();
                    gain += row(self.mover) - row(self.mover.other());
                    (Next::Over, self.mover)
                }
            };
            edges.push(Edge {
                action,
                gain,
                next,
                node: Self { game, mover },
            });
        }
    }
}

/// Keeps all that it is fed instead of mixing it, so that two positions never share a key.
#[derive(Default)]
struct KeyBytes {
    bytes: ArrayVec<u8, { 4 * KEY_WORDS }>,
    overflowed: bool,
}

impl Hasher for KeyBytes {
    fn write(&mut self, bytes: &[u8]) {
        self.overflowed |= self.bytes.try_extend_from_slice(bytes).is_err();
    }

    /// Lengths and enum variants come this way, and need only a byte.
    fn write_usize(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(byte) => self.write(&[byte]),
            Err(_) => self.overflowed = true,
        }
    }

    /// Only the bytes are read.
    fn finish(&self) -> u64 {
        0
    }
}
