//! One side's row of pits.

use std::fmt;
use std::ops::{Deref, Index};

use serde::{Deserialize, Serialize, Serializer};

/// The longest row of any game.
pub(crate) const MAX_PITS: u8 = 9;

/// A place in a row, counted from 0 at its owner's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "i64")]
pub struct Pit(pub(crate) u8);

impl Pit {
    /// How many pits lie to its owner's left of this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<i64> for Pit {
    type Error = NoSuchPit;

    fn try_from(index: i64) -> Result<Self, NoSuchPit> {
        match u8::try_from(index) {
            Ok(index) if index < MAX_PITS => Ok(Self(index)),
            _ => Err(NoSuchPit(index)),
        }
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A number that names no pit in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no pit {0}")]
pub struct NoSuchPit(i64);

/// The seeds in each pit of a row. It dereferences to a slice, and is a JSON array.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(with = "Vec<u8>"))]
#[serde(try_from = "Vec<u8>")]
pub struct Row {
    /// Zero past `len`, so that any [`Pit`] can index any row.
    seeds: [u8; MAX_PITS as usize],
    len: u8,
}

impl Row {
    pub(crate) fn filled(len: u8, each: u8) -> Self {
        let mut seeds = [0; MAX_PITS as usize];
        seeds[..usize::from(len)].fill(each);
        Self { seeds, len }
    }

    /// Not `IndexMut`: outside this crate, that would let seeds hide past the row's end.
    pub(crate) fn seeds_mut(&mut self, pit: Pit) -> &mut u8 {
        &mut self.seeds[pit.index()]
    }

    /// Every pit, from the left.
    pub(crate) fn pits(self) -> impl DoubleEndedIterator<Item = Pit> {
        (0..self.len).map(Pit)
    }

    /// The pits that hold seeds, from the left.
    pub(crate) fn occupied(self) -> impl DoubleEndedIterator<Item = Pit> {
        self.pits().filter(move |&pit| self[pit] > 0)
    }

    /// The seeds in the whole row.
    pub fn total(&self) -> u16 {
        self.seeds.iter().copied().map(u16::from).sum()
    }
}

impl TryFrom<Vec<u8>> for Row {
    type Error = String;

    fn try_from(pits: Vec<u8>) -> Result<Self, String> {
        let len = u8::try_from(pits.len())
            .ok()
            .filter(|&len| len <= MAX_PITS)
            .ok_or_else(|| format!("no game has a row of {} pits", pits.len()))?;
        let mut row = Self::filled(len, 0);
        row.seeds[..pits.len()].copy_from_slice(&pits);
        Ok(row)
    }
}

impl Deref for Row {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.seeds[..usize::from(self.len)]
    }
}

impl Index<Pit> for Row {
    type Output = u8;

    fn index(&self, pit: Pit) -> &u8 {
        &self.seeds[pit.index()]
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
