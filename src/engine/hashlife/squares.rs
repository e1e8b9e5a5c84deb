//! One thread's view of the distinct squares.
#![expect(clippy::inline_always, reason = "a call would pass arrays through memory, and hold up the next cache miss")]

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::halt::Halt;
use super::hash::hash_words;
use super::pages::prefetch;
use super::table::{Item, TableHandle, halves};

/// Leaves have the top bit set, so equal children mean an equal level.
pub type Id = u32;

/// The empty square, of every level.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;

/// Which pass a result is from. It is never 0.
pub type Mark = u32;

/// In place of a result: some thread has begun on the square.
const CLAIMED: u64 = 1;

/// Two for the children, and one for the result, with its mark in the high half.
pub type Branch = [AtomicU64; 3];

/// Four children, two to a word.
type Key = [u64; 2];

/// `I` is how a leaf is stored.
pub struct Squares<'a, I> {
    branches: TableHandle<'a, Branch>,
    leaves: TableHandle<'a, I>,
}

impl<'a, I: Item> Squares<'a, I> {
    pub fn new(branches: TableHandle<'a, Branch>, leaves: TableHandle<'a, I>) -> Self {
        Self { branches, leaves }
    }

    /// Whether other threads are at work on the same squares.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.branches.is_shared
    }

    /// North-west, north-east, south-west, south-east.
    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        let [north, south, _] = self.branches.item(id);
        bytemuck::cast([north.load(Relaxed), south.load(Relaxed)])
    }

    /// In reading order.
    #[inline(always)]
    pub fn grandchildren(&self, id: Id) -> [Id; 16] {
        let [nw, ne, sw, se] = self.children(id).map(|child| self.branches.item(child));
        let half = |item: &Branch, half: usize| item[half].load(Relaxed);
        let rows = [[nw, ne], [nw, ne], [sw, se], [sw, se]];
        let words: [u64; 8] = std::array::from_fn(|index| half(rows[index / 2][index % 2], index / 2 % 2));
        bytemuck::cast(words)
    }

    #[inline]
    fn outcome(&self, id: Id) -> &AtomicU64 {
        &self.branches.item(id)[2]
    }

    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch here could not be predicted")]
    pub fn is_solved(&self, id: Id, mark: Mark) -> bool {
        (halves(self.outcome(id).load(Acquire)).0 == mark) | (id == EMPTY)
    }

    /// For a square that is solved.
    #[inline]
    pub fn result(&self, id: Id) -> Id {
        halves(self.outcome(id).load(Acquire)).1
    }

    /// From whichever pass last solved the square.
    pub fn any_result(&self, id: Id) -> Option<Id> {
        let (mark, result) = halves(self.outcome(id).load(Acquire));
        (mark != 0).then_some(result)
    }

    #[inline]
    pub fn set_result(&self, id: Id, mark: Mark, result: Id) {
        self.outcome(id).store(u64::from(mark) << 32 | u64::from(result), Release);
    }

    /// Drops any claim too.
    pub fn forget_result(&self, id: Id) {
        self.outcome(id).store(0, Relaxed);
    }

    /// Tells whether the square was neither solved nor claimed. A claim is only advice, and may be left over.
    #[inline]
    pub fn claim(&self, id: Id, mark: Mark) -> bool {
        let old = self.outcome(id).load(Relaxed);
        old != CLAIMED
            && halves(old).0 != mark
            && self.outcome(id).compare_exchange(old, CLAIMED, Relaxed, Relaxed).is_ok()
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &I {
        self.leaves.item(id & !LEAF)
    }

    /// Does nothing useful for a leaf.
    #[inline]
    pub fn prefetch_branch(&self, id: Id) {
        prefetch(self.branches.item(if id & LEAF == 0 { id } else { EMPTY }));
    }

    /// Starts fetching what advancing this square will read first. `height` is its level above the leaves.
    #[inline]
    pub fn prefetch_children(&self, id: Id, height: u8) {
        for child in self.children(id) {
            if height > 1 {
                prefetch(self.branches.item(child));
            } else {
                self.leaf(child).as_ref().iter().step_by(8).for_each(prefetch);
            }
        }
    }

    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4]) -> Result<Id, Halt> {
        let key = key_of(children);
        self.join_hashed(key, hash_words(&key))
    }

    #[inline(always)]
    fn join_hashed(&mut self, key: Key, hash: u32) -> Result<Id, Halt> {
        if key[0] | key[1] == 0 { Ok(EMPTY) } else { self.branches.intern(&key, hash) }
    }

    /// Like [`Self::join`] for each, with their cache misses overlapped.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, groups: [[Id; 4]; N]) -> Result<[Id; N], Halt> {
        let mut hashed = [([0; 2], 0); N];
        for ((key, hash), &children) in hashed.iter_mut().zip(&groups) {
            *key = key_of(children);
            *hash = hash_words(key);
            self.branches.prefetch_slot(*hash);
        }
        let mut ids = [EMPTY; N];
        for (id, &(key, hash)) in ids.iter_mut().zip(&hashed) {
            *id = self.join_hashed(key, hash)?;
        }
        Ok(ids)
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, hash: u32) {
        self.leaves.prefetch_slot(hash);
    }

    /// For a leaf that is not empty.
    #[inline]
    pub fn add_leaf<const WORDS: usize>(&mut self, leaf: &[u64; WORDS], hash: u32) -> Result<Id, Halt> {
        const { assert!(WORDS == I::WORDS) };
        Ok(LEAF | self.leaves.intern(leaf, hash)?)
    }
}

/// By shifts, since a word that is read from memory just after being written in halves keeps the processor waiting.
#[inline(always)]
fn key_of([nw, ne, sw, se]: [Id; 4]) -> Key {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}
