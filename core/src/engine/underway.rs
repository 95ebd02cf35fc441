//! The nodes that threads are searching now, so that each can take one that no other has.
//!
//! This is the whole of the parallel search (simplified ABDADA). Every thread runs the same search
//! over the same tables, and leaves for last any edge but the first that another is already in.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::table::Bucket;

/// Far more than the threads have edges in hand. A prime, as buckets start at multiples of a size.
pub(super) const PLACES: usize = 4093;

/// Only advice: a clash costs some time, and changes no answer. It is empty for a lone thread.
#[derive(Clone, Copy)]
pub(super) struct Underway<'a>(pub(super) &'a [AtomicUsize]);

impl Underway<'_> {
    #[inline]
    pub(super) fn has(self, bucket: Option<Bucket>) -> bool {
        bucket.is_some_and(|Bucket(at)| {
            (self.0.get(at % PLACES)).is_some_and(|place| place.load(Relaxed) == at + 1)
        })
    }

    #[inline]
    pub(super) fn set(self, bucket: Option<Bucket>, is_underway: bool) {
        if let Some(Bucket(at)) = bucket
            && let Some(place) = self.0.get(at % PLACES)
        {
            place.store(if is_underway { at + 1 } else { 0 }, Relaxed);
        }
    }
}
