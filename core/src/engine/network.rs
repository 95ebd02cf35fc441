//! A small trained network that guesses what a position is worth. `examples/train.rs` makes one.
//!
//! Each input is a count of seeds, and picks one row of weights. The rows are summed, sums below
//! zero become zero, and the rest are weighed into one number.

const HIDDEN: usize = 32;

/// The rows for each input. A larger count takes the last.
const COUNTS: usize = 25;

/// A guess is in this many parts of a seed.
pub(crate) const PARTS: i16 = 16;

/// The weights of both layers are stored times 256.
const SCALE: i32 = 256 * 256;

type Layer = [i16; HIDDEN];

#[repr(align(64))]
pub(crate) struct Network<const INPUTS: usize> {
    hidden: [[Layer; COUNTS]; INPUTS],
    output: Layer,
}

impl<const INPUTS: usize> Network<INPUTS> {
    /// Reads little-endian weights: the output's, then each input's rows.
    pub(crate) const fn new(bytes: &[u8]) -> Self {
        const fn layer(bytes: &[u8], index: usize) -> Layer {
            let (mut layer, mut unit) = ([0; HIDDEN], 0);
            while unit < HIDDEN {
                let at = 2 * (index * HIDDEN + unit);
                layer[unit] = i16::from_le_bytes([bytes[at], bytes[at + 1]]);
                unit += 1;
            }
            layer
        }
        assert!(bytes.len() == (1 + INPUTS * COUNTS) * size_of::<Layer>());
        let (mut hidden, mut row) = ([[[0; HIDDEN]; COUNTS]; INPUTS], 0);
        while row < INPUTS * COUNTS {
            hidden[row / COUNTS][row % COUNTS] = layer(bytes, 1 + row);
            row += 1;
        }
        let output = layer(bytes, 0);
        Self { hidden, output }
    }

    /// What the mover will add to their lead, in [`PARTS`] of a seed.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it is some seeds' worth")]
    pub(crate) fn guess(&self, counts: [u8; INPUTS]) -> i16 {
        let mut sums = [0_i16; HIDDEN];
        for (rows, count) in self.hidden.iter().zip(counts) {
            let row = &rows[usize::from(count).min(COUNTS - 1)];
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        let weigh = |(&sum, &by): (&i16, &i16)| i32::from(sum.max(0)) * i32::from(by);
        let weighed = sums.iter().zip(&self.output).map(weigh);
        (weighed.fold(0, i32::wrapping_add) / (SCALE / i32::from(PARTS))) as i16
    }

    /// The guess to the nearest seed, and no further from zero than `stake`.
    #[inline]
    pub(crate) fn estimate(&self, counts: [u8; INPUTS], stake: i16) -> i16 {
        ((self.guess(counts) + PARTS / 2).div_euclid(PARTS)).clamp(-stake, stake)
    }
}
