//! Handing out the ids of a table, a group at a time, and sets of them.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::halt::Halt;
use crate::life::numbers::to_f64;

/// The ids that a thread takes at a time.
pub const GROUP: usize = 32;

/// Ids that one thread has taken and not used yet.
#[derive(Clone, Copy, Default)]
pub struct Spare {
    pub first: u32,
    /// A bit for each id from `first` on.
    pub free: u32,
}

#[derive(Default)]
pub struct IdSet {
    groups: Vec<u32>,
    count: usize,
}

impl IdSet {
    /// With room for so many groups, and only 0 in it.
    pub fn new(groups: usize) -> Self {
        let mut set = Self { groups: vec![0; groups.max(1)], count: 0 };
        set.insert(0);
        set
    }

    pub fn groups(&self) -> &[u32] {
        &self.groups
    }

    pub fn contains(&self, id: u32) -> bool {
        self.groups[id as usize / GROUP] >> (id as usize % GROUP) & 1 == 1
    }

    /// Tells whether it is new.
    pub fn insert(&mut self, id: u32) -> bool {
        let is_new = !self.contains(id);
        self.groups[id as usize / GROUP] |= 1 << (id as usize % GROUP);
        self.count += usize::from(is_new);
        is_new
    }

    /// Of all the ids that it has room for.
    pub fn share(&self) -> f64 {
        to_f64(self.count as u128) / to_f64((self.groups.len() * GROUP) as u128)
    }
}

/// Where ids come from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub claimed: &'a AtomicUsize,
    pub allowed: usize,
    pub kept: &'a [u32],
}

impl Source<'_> {
    #[cold]
    pub fn claim(self) -> Result<Spare, Halt> {
        loop {
            let next = |group: usize| (group < self.allowed).then_some(group + 1);
            let group = self.claimed.try_update(Relaxed, Relaxed, next).map_err(|_| Halt::Full)?;
            let free = !self.kept.get(group).copied().unwrap_or((group == 0).into());
            if free != 0 {
                return Ok(Spare { first: u32::try_from(group * GROUP).map_err(|_| Halt::Full)?, free });
            }
        }
    }
}
