//! The transposition table. It holds whole keys, so it never mistakes one node for another.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, pod_read_unaligned};

use super::memory::prefetch;

/// Entries in a bucket. Four of Kalah's fill a cache line.
const WAYS: usize = 4;

/// What a search learnt of a node: a bound on its value, and the edge that gave it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    pub(super) value: i16,
    /// The depth searched, or for a proof a measure of its cost. Zero marks a free entry.
    pub(super) effort: u8,
    flags: u8,
}

impl Record {
    const EDGE: u8 = 0x3f;
    const LOWER: u8 = 0x40;
    const PROVEN: u8 = 0x80;

    pub(super) fn new(value: i16, effort: u8, edge: u8, is_lower: bool, proven: bool) -> Self {
        let flags = edge | (u8::from(is_lower) * Self::LOWER) | (u8::from(proven) * Self::PROVEN);
        Self {
            value,
            effort,
            flags,
        }
    }

    pub(super) fn edge(self) -> u8 {
        self.flags & Self::EDGE
    }

    pub(super) fn is_lower(self) -> bool {
        self.flags & Self::LOWER != 0
    }

    pub(super) fn is_proven(self) -> bool {
        self.flags & Self::PROVEN != 0
    }
}

/// Where a key belongs.
#[derive(Clone, Copy)]
pub(super) struct Bucket(pub(super) usize);

/// An entry while it is worked on: a key, its record, and zeros.
type Words = [u64; 8];

/// Buckets of entries, each a key and then its record.
///
/// Threads share it with no lock. An entry's first word is stored mixed with the others, so one
/// that is read while it is being written matches no key, but for one chance in 2⁶⁴.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, K> {
    words: &'a [AtomicU64],
    key: PhantomData<K>,
}

impl<'a, K: Pod + Eq> Table<'a, K> {
    const KEY: usize = size_of::<K>();
    const ENTRY: usize = (Self::KEY + size_of::<Record>()).div_ceil(size_of::<u64>());
    const BUCKET: usize = WAYS * Self::ENTRY;

    /// `words` must be all zero, or have been filled by a table of the same keys.
    pub(super) fn new(words: &'a [AtomicU64]) -> Self {
        let key = PhantomData;
        Self { words, key }
    }

    /// Finds the bucket for `key`, unless the table has no room at all, and starts to load it.
    #[inline]
    pub(super) fn bucket(self, key: &K) -> Option<Bucket> {
        let buckets = self.words.len() / Self::BUCKET;
        let index = (u128::from(mix(key)) * buckets as u128) >> 64;
        let start = usize::try_from(index).ok()? * Self::BUCKET;
        prefetch(self.words.get(start)?);
        Some(Bucket(start))
    }

    #[inline]
    pub(super) fn get(self, bucket: Bucket, key: &K) -> Option<Record> {
        (self.entries(bucket).map(Self::read))
            .find(|(held, _)| is_same(held, key))
            .map(|(_, record)| record)
            .filter(|record| record.effort > 0)
    }

    /// Replaces the entry for `key`, or else the one that is cheapest to work out again.
    #[inline]
    pub(super) fn put(self, bucket: Bucket, key: &K, record: Record) {
        let worth = |entry: &&[AtomicU64]| {
            let (held, record) = Self::read(entry);
            u16::from(!is_same(&held, key)) * (1 + u16::from(record.effort))
        };
        let mut words = Words::default();
        let bytes = bytes_of_mut(&mut words);
        bytes[..Self::KEY].copy_from_slice(bytes_of(key));
        bytes[Self::KEY..][..size_of::<Record>()].copy_from_slice(bytes_of(&record));
        Self::seal(&mut words);
        if let Some(entry) = self.entries(bucket).min_by_key(worth) {
            for (place, word) in entry.iter().zip(words) {
                place.store(word, Relaxed);
            }
        }
    }

    #[inline]
    fn entries(self, bucket: Bucket) -> impl Iterator<Item = &'a [AtomicU64]> {
        self.words[bucket.0..][..Self::BUCKET].chunks_exact(Self::ENTRY)
    }

    #[inline]
    fn read(entry: &[AtomicU64]) -> (K, Record) {
        let mut words = Words::default();
        for (word, place) in words.iter_mut().zip(&entry[..Self::ENTRY]) {
            *word = place.load(Relaxed);
        }
        Self::seal(&mut words);
        let (key, rest) = bytes_of(&words).split_at(Self::KEY);
        let record = &rest[..size_of::<Record>()];
        (pod_read_unaligned(key), pod_read_unaligned(record))
    }

    /// Doing it twice undoes it.
    #[inline]
    fn seal(words: &mut Words) {
        words[0] ^= words[1..Self::ENTRY].iter().copied().fold(0, stir);
    }
}

#[inline]
fn stir(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A key's bytes in eights, the last filled up with zeros.
#[inline]
fn words_of(key: &impl Pod) -> impl Iterator<Item = u64> {
    bytes_of(key).chunks(8).map(|chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        u64::from_le_bytes(word)
    })
}

/// Not `==`, which in WebAssembly calls a function that compares a byte at a time.
#[inline]
fn is_same<K: Pod>(one: &K, other: &K) -> bool {
    let pairs = words_of(one).zip(words_of(other));
    pairs.fold(0, |differing, (a, b)| differing | (a ^ b)) == 0
}

/// A quick hash whose high bits are the good ones.
#[inline]
fn mix(key: &impl Pod) -> u64 {
    words_of(key).fold(0, stir)
}
