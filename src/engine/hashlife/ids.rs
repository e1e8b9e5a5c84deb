//! Hands out a table's ids to threads, a group at a time, and keeps sets of ids.
//!
//! An id is the number of a square in a table. A sweep is the part of garbage collection that frees ids for reuse.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::halt::Halt;
use crate::life::numbers::to_f64;

/// The number of consecutive ids that a thread takes at a time.
pub const IDS_PER_GROUP: usize = 32;

/// Ids that one thread has taken and not used yet.
#[derive(Clone, Copy, Default)]
pub struct SpareIds {
    pub first: u32,
    /// One bit for each id from `first` on, which is set while that id is unused.
    pub free: u32,
}

/// A set of ids, with one bit for each id and one `u32` for each group.
#[derive(Default)]
pub struct IdSet {
    groups: Vec<u32>,
    count: usize,
}

impl IdSet {
    /// Returns a set that has room for `groups` groups of ids, and holds only id 0, which is the empty square's.
    pub fn new(groups: usize) -> Self {
        let mut set = Self { groups: vec![0; groups.max(1)], count: 0 };
        set.insert(0);
        set
    }

    pub fn groups(&self) -> &[u32] {
        &self.groups
    }

    pub fn contains(&self, id: u32) -> bool {
        self.groups[id as usize / IDS_PER_GROUP] >> (id as usize % IDS_PER_GROUP) & 1 == 1
    }

    /// Adds `id` to the set. Returns `true` if it was not there already.
    pub fn insert(&mut self, id: u32) -> bool {
        let is_new = !self.contains(id);
        self.groups[id as usize / IDS_PER_GROUP] |= 1 << (id as usize % IDS_PER_GROUP);
        self.count += usize::from(is_new);
        is_new
    }

    /// Returns the number of ids in the set, as a share of all the ids that the set has room for.
    pub fn share(&self) -> f64 {
        to_f64(self.count as u128) / to_f64((self.groups.len() * IDS_PER_GROUP) as u128)
    }
}

/// The fields of a table that a thread needs in order to take a new group of ids.
#[derive(Clone, Copy)]
pub struct IdSource<'a> {
    /// The number of groups that have been handed out since the last sweep.
    pub claimed: &'a AtomicUsize,
    /// The number of groups that may be handed out before the table is full.
    pub allowed: usize,
    /// One word for each group, with a bit set for each id that the last sweep left in use.
    pub kept: &'a [u32],
}

impl IdSource<'_> {
    /// Takes the next group that has a free id, and returns its free ids. Fails with `Halt::Full` if no group is left.
    #[cold]
    pub fn claim(self) -> Result<SpareIds, Halt> {
        loop {
            let next = |group: usize| (group < self.allowed).then_some(group + 1);
            let group = self.claimed.try_update(Relaxed, Relaxed, next).map_err(|_| Halt::Full)?;
            // Id 0 is never handed out, even before the first sweep.
            let reserved = u32::from(group == 0);
            let free = !self.kept.get(group).copied().unwrap_or(reserved);
            if free != 0 {
                return Ok(SpareIds { first: u32::try_from(group * IDS_PER_GROUP).map_err(|_| Halt::Full)?, free });
            }
        }
    }
}
