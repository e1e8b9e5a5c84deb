//! A set of items that many threads can add to at once: an arena, and an open-addressed index into it.
//!
//! A slot of the index keeps the hash beside the id, so a miss touches no item, and growing is one pass in order.
//! An item is written before its slot, and is found only through that. Growing needs the table to itself, so a
//! thread that runs out of room gives up, and starts again afterwards. Items never change their ids: a sweep only
//! takes some out of the index, and their ids are handed out again.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::halt::Halt;
use super::ids::{GROUP, IdSet, Source, Spare};
use super::pages::{Pages, prefetch};
use crate::life::Progress;

const MOST_IDS: usize = 1 << 31;
/// Below this many bytes, memory grows fourfold and not twofold.
const SMALL: usize = 1 << 20;

/// An array of words.
pub trait Item: AsRef<[AtomicU64]> + Send + Sync + Sized + 'static {
    const WORDS: usize;

    fn all_in(words: &[AtomicU64]) -> &[Self];
}

impl<const WORDS: usize> Item for [AtomicU64; WORDS] {
    const WORDS: usize = WORDS;

    fn all_in(words: &[AtomicU64]) -> &[Self] {
        words.as_chunks().0
    }
}

/// Item 0 is all zeros, and is not in the index.
pub struct Table<I> {
    item: PhantomData<I>,
    items: Pages,
    /// Hash in the high half and id in the low. 0 is free.
    slots: Pages,
    /// The groups before this one have been handed out since the last sweep, and those before `allowed` may be.
    claimed: OwnLine,
    allowed: usize,
    /// What the last sweep left in use.
    kept: IdSet,
    /// Each thread's ids that are not in use yet.
    spare: Vec<Spare>,
}

/// Keeps a counter that all threads write away from what they read.
#[derive(Default)]
#[repr(align(128))]
struct OwnLine(AtomicUsize);

impl<I: Item> Table<I> {
    pub fn new() -> Self {
        Self {
            item: PhantomData,
            items: Pages::default(),
            slots: Pages::default(),
            claimed: OwnLine::default(),
            allowed: 0,
            kept: IdSet::default(),
            spare: Vec::new(),
        }
    }

    fn groups(&self) -> usize {
        self.claimed.0.load(Relaxed).max(self.kept.groups().len())
    }

    /// Past the last id that has ever been handed out.
    fn len(&self) -> usize {
        self.groups() * GROUP
    }

    /// What it takes once it is full.
    pub fn promised_bytes(&self) -> usize {
        (self.allowed * GROUP * I::WORDS + self.slots.len()) * 8
    }

    pub fn is_full(&self) -> bool {
        self.claimed.0.load(Relaxed) == self.allowed
    }

    /// A set with room for every id, and only 0 in it.
    pub fn id_set(&self) -> IdSet {
        IdSet::new(self.groups())
    }

    /// Removes every item that is not in `kept`.
    pub fn sweep(&mut self, kept: IdSet) {
        let slots = self.slots.words();
        // Starting after a gap, each item is put back no further from its home, and behind what is still to be moved.
        let gap = slots.iter_mut().position(|slot| *slot.get_mut() == 0).unwrap_or(0);
        for at in (gap..slots.len()).chain(0..gap) {
            let slot = std::mem::take(slots[at].get_mut());
            if slot != 0 && kept.contains(halves(slot).1) {
                insert(slots, slot);
            }
        }
        self.kept = kept;
        self.claimed = OwnLine::default();
        self.spare.clear();
    }

    fn indexable(&self) -> usize {
        (self.slots.len() / 8 * 5).min(MOST_IDS - 1)
    }

    /// Makes room for more items, in up to `allowance` more bytes. For a moment it may take all of `spare`.
    pub fn grow(&mut self, allowance: usize, spare: usize, progress: &Progress) -> Result<(), Halt> {
        let slots = self.slots.len();
        if self.len() + 2 * GROUP > self.indexable() {
            self.grow_index(allowance, spare, progress)?;
        }
        let for_index = (self.slots.len() - slots) * 8;
        self.allow_more(allowance.saturating_sub(for_index), spare.saturating_sub(for_index), progress)
    }

    /// The old index and the new both exist meanwhile.
    fn grow_index(&mut self, allowance: usize, spare: usize, progress: &Progress) -> Result<(), Halt> {
        let slots = self.slots.len();
        let wanted = (slots * if slots * 8 < SMALL { 4 } else { 2 }).max(512);
        // A slot comes with its share of an item.
        let affordable = slots + allowance / (8 + I::WORDS * 5);
        let grown = wanted.min(affordable).min(spare / 8);
        if grown <= slots + slots / 8 || self.indexable() == MOST_IDS - 1 {
            return Err(Halt::Full);
        }
        let mut slots = Pages::new(grown).ok_or(Halt::Full)?;
        let new = slots.words();
        for chunk in self.slots.words().chunks_mut(1 << 16) {
            Halt::if_cancelled(progress)?;
            for slot in chunk.iter_mut().map(|slot| *slot.get_mut()).filter(|&slot| slot != 0) {
                insert(new, slot);
            }
        }
        self.slots = slots;
        Ok(())
    }

    /// Allows as many more items as the index has room for, within `allowance` bytes.
    ///
    /// Threads add items without a lock, so the arena cannot move while they work. They stop when they reach `allowed`,
    /// and this raises it between two spells of work.
    ///
    /// A move to a larger arena holds the items twice. So the arena grows eightfold while it is small beside
    /// the budget, and then takes all the address space that it could ever use, which costs nothing until it is
    /// written. With 10 MiB in use and 990 spare, it may grow to 160 MiB, but anything past 500 becomes 1,000.
    fn allow_more(&mut self, allowance: usize, spare_bytes: usize, progress: &Progress) -> Result<(), Halt> {
        let used = self.len() * I::WORDS;
        let spare = spare_bytes / 8;
        let allowed = self.indexable().min(self.len() + allowance / 8 / I::WORDS);
        if allowed < self.len() + 2 * GROUP {
            return Err(Halt::Full);
        }
        if allowed * I::WORDS > self.items.len() {
            let wanted = allowed * I::WORDS * 8;
            let words = if wanted > used.midpoint(spare) { used + spare } else { wanted };
            let mut items = Pages::new(words).ok_or(Halt::Full)?;
            let old = self.items.bytes();
            for (from, to) in old[..old.len().min(used * 8)].chunks(SMALL).zip(items.bytes().chunks_mut(SMALL)) {
                Halt::if_cancelled(progress)?;
                to[..from.len()].copy_from_slice(from);
            }
            self.items = items;
        }
        self.allowed = allowed / GROUP;
        Ok(())
    }

    /// For a thread that has the table to itself.
    pub fn handle(&mut self) -> TableHandle<'_, I> {
        self.spare.resize(self.spare.len().max(1), Spare::default());
        let source = Source { claimed: &self.claimed.0, allowed: self.allowed, kept: self.kept.groups() };
        let saved = &mut self.spare[0];
        let items = I::all_in(self.items.words());
        TableHandle { items, slots: self.slots.words(), source, spare: *saved, saved, is_shared: false }
    }

    /// One for each of `threads`.
    pub fn handles(&mut self, threads: usize) -> impl Iterator<Item = TableHandle<'_, I>> {
        self.spare.resize(self.spare.len().max(threads), Spare::default());
        let items = I::all_in(self.items.words());
        let slots = &*self.slots.words();
        let source = Source { claimed: &self.claimed.0, allowed: self.allowed, kept: self.kept.groups() };
        let is_shared = threads > 1;
        let spares = self.spare.iter_mut().take(threads);
        spares.map(move |saved| TableHandle { items, slots, source, spare: *saved, saved, is_shared })
    }
}

/// One thread's access to a table.
pub struct TableHandle<'a, I> {
    items: &'a [I],
    slots: &'a [AtomicU64],
    source: Source<'a>,
    /// A copy of `saved`, which shares a cache line with those of other threads.
    spare: Spare,
    saved: &'a mut Spare,
    pub is_shared: bool,
}

impl<I> Drop for TableHandle<'_, I> {
    fn drop(&mut self) {
        *self.saved = self.spare;
    }
}

impl<I: Item> TableHandle<'_, I> {
    #[inline]
    pub fn item(&self, id: u32) -> &I {
        &self.items[id as usize]
    }

    #[inline]
    pub fn prefetch_slot(&self, hash: u32) {
        prefetch(&self.slots[home(hash, self.slots.len())]);
    }

    /// The id of the item that starts with `key`. If there is none it is made, with zeros after the key.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call here keeps the next lookup's cache miss from starting")]
    pub fn intern<const KEY: usize>(&mut self, key: &[u64; KEY], hash: u32) -> Result<u32, Halt> {
        let mut at = home(hash, self.slots.len());
        loop {
            let slot = &self.slots[at];
            let (slot_hash, id) = halves(slot.load(Acquire));
            if id == 0 {
                if self.spare.free == 0 {
                    self.spare = self.source.claim()?;
                }
                let id = self.spare.first + self.spare.free.trailing_zeros();
                // Filling a slot waits for the item to have been written, so its memory is fetched well ahead.
                if let Some(later) = self.items.get(id as usize + 8) {
                    later.as_ref().iter().step_by(8).for_each(prefetch);
                }
                for (index, word) in self.item(id).as_ref().iter().enumerate() {
                    word.store(key.get(index).copied().unwrap_or(0), Relaxed);
                }
                let filled = u64::from(hash) << 32 | u64::from(id);
                if !self.is_shared {
                    slot.store(filled, Relaxed);
                } else if slot.compare_exchange(0, filled, Release, Relaxed).is_err() {
                    // Another thread came first, perhaps with this very item.
                    continue;
                }
                self.spare.free &= self.spare.free - 1;
                return Ok(id);
            }
            if slot_hash == hash
                && self.item(id).as_ref().iter().zip(key).fold(0, |all, (word, key)| all | word.load(Relaxed) ^ key)
                    == 0
            {
                return Ok(id);
            }
            at = after(at, self.slots.len());
        }
    }
}

/// For an item that is not in the index.
fn insert(slots: &mut [AtomicU64], slot: u64) {
    let mut at = home(halves(slot).0, slots.len());
    while *slots[at].get_mut() != 0 {
        at = after(at, slots.len());
    }
    *slots[at].get_mut() = slot;
}

#[inline]
fn after(at: usize, slots: usize) -> usize {
    if at + 1 == slots { 0 } else { at + 1 }
}

/// The first of `slots` to try.
#[inline]
fn home(hash: u32, slots: usize) -> usize {
    halves(u64::from(hash) * slots as u64).0 as usize
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "takes the low half")]
pub fn halves(word: u64) -> (u32, u32) {
    ((word >> 32) as u32, word as u32)
}
