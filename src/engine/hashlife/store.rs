//! The set of distinct squares.

use super::index::{Index, prefetch};
use super::leaf::{Leaf, hash_ids};
use crate::life::{Error, Progress};

/// A square in the store. Leaves have the top bit set, so equal children mean an equal level.
pub type Id = u32;

/// The empty square, of every level.
pub const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

pub const LEAF_LEVEL: u8 = 5;

/// The most squares made between two calls of [`Store::make_room`].
const BATCH: usize = 1 << 11;

#[derive(Clone, Copy)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Id; 4],
    /// The middle half of the square, `2^step` generations on.
    pub result: Id,
    /// `None` until there is a result.
    pub step: Option<u8>,
}

/// Why work on the store was abandoned. Whatever it had stored by then stays true.
#[derive(Debug)]
pub enum Halt {
    Full,
    Overdue,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub struct Store {
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
    branch_index: Index,
    leaf_index: Index,
    pub limit: u64,
    /// How many squares can be made before `make_room` must be called.
    credit: usize,
}

impl Store {
    pub fn new(limit: u64) -> Self {
        let empty = Branch { children: [EMPTY; 4], result: EMPTY, step: None };
        Self {
            branches: vec![empty],
            leaves: vec![Leaf::EMPTY],
            branch_index: Index::new(),
            leaf_index: Index::new(),
            limit,
            credit: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.branches) + size_of_val(&*self.leaves)) as u64
            + self.branch_index.bytes()
            + self.leaf_index.bytes()
    }

    pub fn branch_count(&self) -> usize {
        self.branches.len()
    }

    /// Whether fewer than `count` squares can be made before [`Self::make_room`].
    #[inline]
    pub fn is_short_of(&self, count: usize) -> bool {
        self.credit < count
    }

    /// Makes sure that at least 64 more squares can be made.
    pub fn make_room(&mut self, progress: &Progress) -> Result<(), Halt> {
        progress.check()?;
        let mut bytes = self.bytes();
        for index in [&mut self.branch_index, &mut self.leaf_index] {
            if index.room() < 64 {
                // While it grows, the old table and the new both exist.
                if bytes + 2 * index.bytes() > self.limit || !index.grow(progress)? {
                    return Err(Halt::Full);
                }
                bytes += index.bytes() / 2;
            }
        }
        let affordable = usize::try_from(self.limit.saturating_sub(bytes)).unwrap_or(usize::MAX) / size_of::<Leaf>();
        let credit = BATCH.min(self.branch_index.room()).min(self.leaf_index.room()).min(affordable);
        let has_ids = self.branches.len().max(self.leaves.len()) + credit < LEAF as usize;
        if credit < 64
            || !has_ids
            || self.branches.try_reserve(credit).is_err()
            || self.leaves.try_reserve(credit).is_err()
        {
            return Err(Halt::Full);
        }
        self.credit = credit;
        Ok(())
    }

    /// Makes sure that `count` more squares can be made, where `count` is at most 64.
    pub fn reserve(&mut self, count: usize, progress: &Progress) -> Result<(), Halt> {
        if self.is_short_of(count) { self.make_room(progress) } else { Ok(()) }
    }

    #[inline]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches[id as usize]
    }

    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branch(id).children
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[(id & !LEAF) as usize]
    }

    /// Starts fetching what advancing this square will read first.
    #[inline]
    pub fn prefetch_children(&self, id: Id) {
        for child in self.children(id) {
            prefetch(self.branch(child));
        }
    }

    #[inline]
    pub fn set_result(&mut self, id: Id, step: u8, result: Id) {
        let branch = &mut self.branches[id as usize];
        (branch.step, branch.result) = (Some(step), result);
    }

    #[inline]
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        self.join_hashed(children, hash_ids(children))
    }

    /// Like [`Self::join`] for each, with their cache misses overlapped.
    #[inline]
    pub fn join_all<const N: usize>(&mut self, groups: [[Id; 4]; N]) -> [Id; N] {
        let mut ids = [0; N];
        for (hash, &children) in ids.iter_mut().zip(&groups) {
            *hash = hash_ids(children);
            self.branch_index.prefetch(*hash);
        }
        for (id, &children) in ids.iter_mut().zip(&groups) {
            *id = self.join_hashed(children, *id);
        }
        ids
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call here keeps the next lookup's cache miss from starting")]
    fn join_hashed(&mut self, children: [Id; 4], hash: u32) -> Id {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        self.branch_index.find(hash, |id| self.children(id) == children).unwrap_or_else(|vacancy| {
            let id = next_id(&self.branches);
            self.branches.push(Branch { children, result: EMPTY, step: None });
            self.branch_index.fill(vacancy, hash, id);
            self.credit -= 1;
            id
        })
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_empty() {
            return EMPTY;
        }
        let hash = leaf.hash();
        self.leaf_index.find(hash, |id| self.leaf(id) == leaf).unwrap_or_else(|vacancy| {
            let id = next_id(&self.leaves) | LEAF;
            self.leaves.push(*leaf);
            self.leaf_index.fill(vacancy, hash, id);
            self.credit -= 1;
            id
        })
    }
}

#[expect(clippy::cast_possible_truncation, reason = "`make_room` refuses to run out of ids")]
fn next_id<T>(items: &[T]) -> Id {
    items.len() as Id
}
