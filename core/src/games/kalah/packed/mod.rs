//! Kalah for the search: a row in a word, a sowing in two additions, and no stores.

use super::{Kalah, PITS};
use crate::engine::network::Network;
use crate::engine::node::{Edge, Edges, Next, Node};
use crate::{Action, Pit, Row, Side};

const ROW: usize = PITS as usize;
/// The places on a lap: both rows and the mover's store.
const LAP: usize = 2 * ROW + 1;
/// A seed in each pit of a row.
const ONES: u64 = 0x0101_0101_0101;

static NETWORK: Network<{ 2 * ROW }> =
    Network::new(include_bytes!("../../../../data/kalah.weights"));

/// Each row has a byte for a pit. `MAX_SEEDS` keeps even their sum from carrying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed {
    own: u64,
    other: u64,
    /// The seeds in both rows.
    seeds: u8,
    empty_capture: bool,
}

/// For each pit, and each count short of a lap, the seeds that fall in either row.
const SOWN: [[[u64; 2]; LAP]; ROW] = {
    let mut sown = [[[0; 2]; LAP]; ROW];
    let mut pit = 0;
    while pit < ROW {
        let mut count = 1;
        while count < LAP {
            let mut rows = sown[pit][count - 1];
            match (pit + count) % LAP {
                ROW => {}
                place @ ..ROW => rows[0] += 1 << (8 * place),
                place => rows[1] += 1 << (8 * (place - ROW - 1)),
            }
            sown[pit][count] = rows;
            count += 1;
        }
        pit += 1;
    }
    sown
};

/// The most seeds for which endgames are numbered.
const MAX_ENDGAME: usize = 31;

/// `FEWER[k][n]` counts the ways to put fewer than `n` seeds in `k + 1` pits.
const FEWER: [[u64; MAX_ENDGAME + 1]; 2 * ROW] = {
    let mut fewer = [[0; MAX_ENDGAME + 1]; 2 * ROW];
    let mut k = 0;
    while k < 2 * ROW {
        let mut n = 1;
        while n <= MAX_ENDGAME {
            fewer[k][n] = fewer[k][n - 1] + if k == 0 { 1 } else { fewer[k - 1][n] };
            n += 1;
        }
        k += 1;
    }
    fewer
};

const fn pit_of(row: u64, pit: usize) -> u8 {
    (row >> (8 * pit)).to_le_bytes()[0]
}

/// In each pit's place, the seeds in it and in those before it.
const fn running_totals(row: u64) -> u64 {
    row.wrapping_mul(ONES)
}

const fn total(row: u64) -> u8 {
    pit_of(running_totals(row), ROW - 1)
}

/// A one in the place of each pit that holds seeds.
const fn nonzero(row: u64) -> u64 {
    const LOW: u64 = 0x7f * ONES;
    ((((row & LOW) + LOW) | row) >> 7) & ONES
}

const fn occupied(row: u64) -> u8 {
    total(nonzero(row))
}

impl Packed {
    pub(super) fn new(game: &Kalah, mover: Side) -> Self {
        let pack = |row: Row| (row.iter().rev()).fold(0, |word, &pit| word << 8 | u64::from(pit));
        let own = pack(game.board.pits[mover]);
        let other = pack(game.board.pits[mover.other()]);
        Self {
            own,
            other,
            seeds: total(own + other),
            empty_capture: game.options.empty_capture,
        }
    }

    /// The mover's row, then the other.
    #[inline]
    fn pits(&self) -> [u8; 2 * ROW] {
        let [pits @ .., _, _, _, _] =
            (u128::from(self.own) | u128::from(self.other) << (8 * ROW)).to_le_bytes();
        pits
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it builds the edge in its place")]
    fn sow(&self, from: Pit) -> Edge<Self> {
        let pit = from.index();
        let count = usize::from(pit_of(self.own, pit));
        let (laps, rest) = (count / LAP, count % LAP);
        let [near, far] = SOWN[pit][rest];
        let mut own = (self.own & !(0xff << (8 * pit))) + near + laps as u64 * ONES;
        let mut other = self.other + far + laps as u64 * ONES;

        let last = (pit + rest) % LAP;
        if last < ROW && pit_of(own, last) == 1 {
            let facing = 0xff << (8 * (ROW - 1 - last));
            if self.empty_capture || other & facing != 0 {
                own -= 1 << (8 * last);
                other &= !facing;
            }
        }

        let seeds = total(own + other);
        let mut gain = i16::from(self.seeds - seeds);
        let next = if own == 0 || other == 0 {
            gain += i16::from(total(own)) - i16::from(total(other));
            Next::Over
        } else if last == ROW {
            Next::Same
        } else {
            (own, other) = (other, own);
            Next::Other
        };
        Edge {
            action: Action::Sow(from),
            gain,
            next,
            node: Self {
                own,
                other,
                seeds,
                ..*self
            },
        }
    }
}

#[inline]
fn weigh<const N: usize>(terms: [(i16, u8); N]) -> i16 {
    let weighed = terms.map(|(weight, count)| weight * i16::from(count));
    weighed.iter().sum()
}

/// How many pits would end in the store, laps aside.
const fn extra_turns(row: u64) -> u8 {
    PITS - occupied(row ^ 0x0102_0304_0506)
}

/// The most that `row` could capture from `facing` without leaving its own side.
#[inline]
fn threat(row: u64, facing: u64) -> u8 {
    let prizes = (facing.swap_bytes() >> 16) & !(nonzero(row) * 0xff);
    let prize = |pit| {
        pit_of(prizes, (pit + usize::from(pit_of(row, pit))).min(ROW))
            * u8::from(pit_of(row, pit) > 0)
    };
    (0..ROW - 1).map(prize).fold(0, u8::max)
}

impl Node for Packed {
    type Key = [u8; 2 * ROW];

    const HAS_ENDGAME: bool = true;

    #[inline]
    fn key(&self) -> Option<Self::Key> {
        Some(self.pits())
    }

    /// No tighter: without `empty_capture`, even the mover may never bank another seed.
    #[inline]
    fn stake(&self) -> i16 {
        self.seeds.into()
    }

    #[inline]
    fn estimate(&self) -> i16 {
        NETWORK.estimate(self.pits(), self.stake())
    }

    #[inline]
    fn expand(&self, edges: &mut Edges<Self>) {
        for pit in (0..PITS).map(Pit) {
            if pit_of(self.own, pit.index()) > 0 {
                edges.push(self.sow(pit));
            }
        }
    }

    /// Extra turns first, from the right, as those spoil no others. Otherwise it matters as much
    /// to leave the other side few moves as to bank seeds. The weights are fitted to small proofs.
    #[inline]
    fn promise(edge: &Edge<Self>) -> i16 {
        const BY_PIT: [i16; ROW] = [-14, -7, 2, 0, -2, 3];
        let Action::Sow(from) = edge.action else {
            return 0;
        };
        if edge.next != Next::Other {
            return 10_000 + i16::from(from.0);
        }
        let (own, other) = (edge.node.other, edge.node.own);
        let terms = [
            (-2, total(own)),
            (4, occupied(own)),
            (-25, occupied(other)),
            (8, extra_turns(own)),
            (-3, extra_turns(other)),
            (4, threat(own, other)),
        ];
        24 * edge.gain + BY_PIT[from.index()] + weigh(terms)
    }

    /// The combinatorial number system over running totals, which puts fewer seeds first.
    #[inline]
    fn endgame_index(&self, len: usize) -> Option<usize> {
        if *FEWER[2 * ROW - 1].get(usize::from(self.seeds))? >= len as u64 {
            return None;
        }
        let near = running_totals(self.own);
        let far = running_totals(self.other + u64::from(total(self.own)));
        let fewer = |k: usize, seeds: u8| FEWER[k][usize::from(seeds) & MAX_ENDGAME];
        let terms = (0..ROW).map(|k| fewer(k, pit_of(near, k)) + fewer(ROW + k, pit_of(far, k)));
        let index = usize::try_from(terms.sum::<u64>()).ok();
        index.filter(|&index| index < len)
    }
}

#[cfg(test)]
mod tests;
