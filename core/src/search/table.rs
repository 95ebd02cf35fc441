//! The transposition table. It holds whole keys, so it never mistakes one node for another.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};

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
pub(super) struct Bucket(usize);

/// Buckets of entries, each a key and then its record.
pub(super) struct Table<'a, K> {
    bytes: &'a mut [u8],
    key: PhantomData<K>,
}

impl<'a, K: Pod + Eq> Table<'a, K> {
    const KEY: usize = size_of::<K>();
    const ENTRY: usize = Self::KEY + size_of::<Record>();
    const BUCKET: usize = WAYS * Self::ENTRY;

    /// `bytes` must be all zero.
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        let key = PhantomData;
        Self { bytes, key }
    }

    /// Finds the bucket for `key`, unless the table has no room at all, and starts to load it.
    #[inline]
    pub(super) fn bucket(&self, key: &K) -> Option<Bucket> {
        let buckets = self.bytes.len() / Self::BUCKET;
        let index = (u128::from(mix(bytes_of(key))) * buckets as u128) >> 64;
        let start = usize::try_from(index).ok()? * Self::BUCKET;
        prefetch(self.bytes.get(start..start + Self::BUCKET)?.first()?);
        Some(Bucket(start))
    }

    #[inline]
    pub(super) fn get(&self, bucket: Bucket, key: &K) -> Option<Record> {
        (self.bytes[bucket.0..][..Self::BUCKET].chunks_exact(Self::ENTRY))
            .find(|entry| entry[..Self::KEY] == *bytes_of(key))
            .map(Self::record)
            .filter(|record| record.effort > 0)
    }

    /// Replaces the entry for `key`, or else the one that is cheapest to work out again.
    #[inline]
    pub(super) fn put(&mut self, bucket: Bucket, key: &K, record: Record) {
        let entries = self.bytes[bucket.0..][..Self::BUCKET].chunks_exact_mut(Self::ENTRY);
        let worth = |entry: &&mut [u8]| {
            let is_other = entry[..Self::KEY] != *bytes_of(key);
            u16::from(is_other) * (1 + u16::from(Self::record(entry).effort))
        };
        if let Some(entry) = entries.min_by_key(worth) {
            entry[..Self::KEY].copy_from_slice(bytes_of(key));
            entry[Self::KEY..].copy_from_slice(bytes_of(&record));
        }
    }

    fn record(entry: &[u8]) -> Record {
        pod_read_unaligned(&entry[Self::KEY..])
    }
}

/// A quick hash whose high bits are the good ones.
#[inline]
pub(super) fn mix(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(0, |hash: u64, chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        (hash.rotate_left(29) ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
