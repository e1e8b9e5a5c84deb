//! An open-addressed table from hashes to ids.
//!
//! Each slot keeps the hash beside the id, so a miss touches no node, and growing is one pass in order.

use crate::life::{Error, Progress};

pub struct Index {
    /// Hash in the high half and id in the low. 0 is free. The length is a power of two.
    slots: Vec<u64>,
    shift: u32,
    used: usize,
}

/// Where a missing entry belongs.
#[derive(Clone, Copy)]
pub struct Vacancy(usize);

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![0; 256], shift: 24, used: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.slots.len() as u64 * 8
    }

    /// How many more entries fit before it must grow.
    pub fn room(&self) -> usize {
        (self.slots.len() / 8 * 5).saturating_sub(self.used)
    }

    /// Starts fetching the slot for `hash`, so that several cache misses overlap.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[(hash >> self.shift) as usize]);
    }

    #[inline]
    pub fn find(&self, hash: u32, is_match: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let (slot_hash, id) = halves(self.slots[at]);
            if id == 0 {
                return Err(Vacancy(at));
            }
            if slot_hash == hash && is_match(id) {
                return Ok(id);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn fill(&mut self, Vacancy(at): Vacancy, hash: u32, id: u32) {
        self.slots[at] = u64::from(hash) << 32 | u64::from(id);
        self.used += 1;
    }

    /// Doubles in size. `Ok(false)` if the system has no memory for that.
    pub fn grow(&mut self, progress: &Progress) -> Result<bool, Error> {
        let Some(shift) = self.shift.checked_sub(1) else { return Ok(false) };
        let Ok(slots) = bytemuck::try_zeroed_vec(self.slots.len() * 2) else { return Ok(false) };
        let mut grown = Self { slots, shift, used: 0 };
        for chunk in self.slots.chunks(1 << 16) {
            progress.check()?;
            for (hash, id) in chunk.iter().filter(|&&slot| slot != 0).map(|&slot| halves(slot)) {
                if let Err(vacancy) = grown.find(hash, |_| false) {
                    grown.fill(vacancy, hash, id);
                }
            }
        }
        *self = grown;
        Ok(true)
    }
}

#[expect(clippy::cast_possible_truncation, reason = "takes the low half")]
fn halves(slot: u64) -> (u32, u32) {
    ((slot >> 32) as u32, slot as u32)
}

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
    // Stable Rust has no safe prefetch elsewhere.
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
