//! Memory for the tables.

use zerocopy::{FromBytes, IntoBytes};

#[cfg(not(target_family = "wasm"))]
type Block = memmap2::MmapMut;

/// Its words give it the alignment that the tables need.
#[cfg(target_family = "wasm")]
type Block = Vec<u64>;

#[cfg(not(target_family = "wasm"))]
fn zeroed(len: usize) -> Option<Block> {
    let map = Block::map_anon(len).ok()?;
    // Probes land anywhere, so with small pages nearly each would miss the TLB as well.
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Some(map)
}

#[cfg(target_family = "wasm")]
fn zeroed(len: usize) -> Option<Block> {
    let (mut words, count) = (Block::new(), len / size_of::<u64>());
    words.try_reserve_exact(count).ok()?;
    words.resize(count, 0);
    Some(words)
}

/// Zeroed bytes. Outside a browser they cost nothing until touched, and go back to the system when dropped.
#[derive(Debug, Default)]
pub(super) struct Pages(Option<Block>);

impl Pages {
    /// At most `len` bytes: fewer if the system refuses, since a smaller table is only slower.
    pub(super) fn new(len: usize) -> Self {
        let lens = std::iter::successors(Some(len), |len| Some(len / 2));
        Self(lens.take_while(|&len| len > 0).find_map(zeroed))
    }

    /// The bytes as atomic integers, which threads can share.
    pub(super) fn shared<T: FromBytes + IntoBytes>(&mut self) -> &[T] {
        let bytes = self.0.as_deref_mut().unwrap_or_default().as_mut_bytes();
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
