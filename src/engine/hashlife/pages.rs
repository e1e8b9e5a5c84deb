//! Zeroed memory straight from the system, which costs nothing until it is touched.

use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;
use zerocopy::FromBytes;

pub const WORD_BYTES: usize = size_of::<u64>();
pub const WORDS_PER_CACHE_LINE: usize = 8;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// An array of 64-bit words in a memory map of its own.
#[derive(Default)]
pub struct Pages {
    map: Option<MmapMut>,
    /// The bytes that are skipped at the start of the map, so that the words begin on a huge page.
    skipped: usize,
    words: usize,
}

impl Pages {
    /// Maps `words` zeroed words. Returns `None` if the system has no memory for them.
    pub fn new(words: usize) -> Option<Self> {
        let bytes = words.checked_mul(WORD_BYTES)?;
        if bytes < HUGE_PAGE_BYTES || cfg!(not(target_os = "linux")) {
            return Some(Self { map: Some(MmapMut::map_anon(bytes).ok()?), skipped: 0, words });
        }
        let map = MmapMut::map_anon(bytes.checked_add(2 * HUGE_PAGE_BYTES)?).ok()?;
        // Lookups land all over the table, so huge pages save many misses in the processor's address cache (TLB).
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Some(Self { map: Some(map), skipped, words })
    }

    /// Returns the length in words.
    pub fn len(&self) -> usize {
        self.words
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.map.as_deref_mut().unwrap_or_default()[self.skipped..][..self.words * WORD_BYTES]
    }

    pub fn words(&mut self) -> &mut [AtomicU64] {
        FromBytes::mut_from_bytes(self.bytes()).unwrap_or_default()
    }
}

/// Starts fetching `item`, so that several cache misses overlap.
#[inline]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline]
            fn fetch(_sse: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse, std::ptr::from_ref(item).cast());
    }
    // Stable Rust has no safe prefetch on other processors.
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
