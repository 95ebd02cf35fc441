//! Memory for the tables.

use memmap2::MmapMut;
use zerocopy::{FromBytes, IntoBytes};

/// Zeroed bytes, which cost nothing until touched and go back to the system when dropped.
#[derive(Debug, Default)]
pub(super) struct Pages(Option<MmapMut>);

impl Pages {
    /// At most `len` bytes: fewer if the system refuses, since a smaller table is only slower.
    pub(super) fn new(len: usize) -> Self {
        let lens = std::iter::successors(Some(len), |len| Some(len / 2));
        let map = (lens.take_while(|&len| len > 0)).find_map(|len| MmapMut::map_anon(len).ok());
        // Probes land anywhere, so with small pages nearly each would miss the TLB as well.
        #[cfg(target_os = "linux")]
        if let Some(map) = &map {
            map.advise(memmap2::Advice::HugePage).ok();
        }
        Self(map)
    }

    /// The bytes as atomic integers, which threads can share.
    pub(super) fn shared<T: FromBytes + IntoBytes>(&mut self) -> &[T] {
        let bytes = self.0.as_deref_mut().unwrap_or_default();
        let count = bytes.len() / size_of::<T>();
        <[T]>::mut_from_prefix_with_elems(bytes, count).map_or(&[], |(items, _)| items)
    }
}

/// Starts to bring `place` into the cache, so that the misses of sibling nodes overlap.
#[inline]
pub(super) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the standard library has no safe prefetch")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
