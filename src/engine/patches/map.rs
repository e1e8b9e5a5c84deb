//! Stores the patches that exist, and links each to its neighbours.
//!
//! A patch is a square of 64 × 64 cells, the unit in which this engine stores a world. Its slot is its index in the
//! map's list of entries.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::patch::{Patch, PatchRule, PatchWindow, PatchesAround, SIDE};
use crate::life::{Block, Point, Rect, Stack};

pub type PatchSlot = u32;
/// The slot of an empty patch, which stands for every patch that does not exist.
const BLANK: PatchSlot = 0;

pub struct PatchEntry<C> {
    pub patch: Patch<C>,
    /// The patch's column and row, counted in patches.
    pub place: Point,
    /// The slots of this patch and the eight round it, in reading order.
    around: [PatchSlot; 9],
    /// The cells of the patch that are inside the world.
    pub inside: PatchWindow,
    /// The cells of the patch that are inside the world and not on its edge.
    pub interior: PatchWindow,
    /// Whether the patch is in the list of those to visit next.
    pub is_listed: bool,
    pub snapshot: PatchSnapshot,
}

/// A patch's part of the last snapshot, kept so that the next snapshot can share it.
#[derive(Clone)]
pub enum PatchSnapshot {
    Outdated,
    Current(Option<Stack>),
}

impl<C> PatchEntry<C> {
    pub fn corner(&self) -> Point {
        Point::new(self.place.x * SIDE, self.place.y * SIDE)
    }
}

pub struct PatchMap<R: PatchRule> {
    pub rule: R,
    world: Rect,
    entries: Vec<PatchEntry<R::Cells>>,
    slots: FxHashMap<Point, PatchSlot>,
}

impl<R: PatchRule> PatchMap<R> {
    pub fn new(rule: R, world: Rect) -> Self {
        let mut map = Self { rule, world, entries: Vec::new(), slots: FxHashMap::default() };
        map.entries.push(map.empty_entry(Point::default()));
        map
    }

    pub fn empty_patch(&self) -> Patch<R::Cells> {
        Patch { cells: self.rule.empty(), changes: Box::new(Changes::NONE) }
    }

    fn empty_entry(&self, place: Point) -> PatchEntry<R::Cells> {
        let corner = Point::new(place.x * SIDE, place.y * SIDE);
        let Rect { left, top, right, bottom } = self.world;
        let interior = Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
        PatchEntry {
            patch: self.empty_patch(),
            place,
            around: [BLANK; 9],
            inside: PatchWindow::of(self.world, corner),
            interior: PatchWindow::of(interior, corner),
            is_listed: false,
            snapshot: PatchSnapshot::Outdated,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn entries(&self) -> &[PatchEntry<R::Cells>] {
        &self.entries[1..]
    }

    pub fn entries_mut(&mut self) -> &mut [PatchEntry<R::Cells>] {
        &mut self.entries[1..]
    }

    /// Returns the slot of the patch at `place`, and makes the patch if it is missing.
    pub fn slot_at(&mut self, place: Point) -> PatchSlot {
        self.slots.get(&place).copied().unwrap_or_else(|| self.insert(self.empty_entry(place)))
    }

    fn insert(&mut self, entry: PatchEntry<R::Cells>) -> PatchSlot {
        let slot = PatchSlot::try_from(self.entries.len()).unwrap_or(BLANK);
        let place = entry.place;
        self.slots.insert(place, slot);
        self.entries.push(entry);
        for (side, (dx, dy)) in Block::OFFSETS.into_iter().enumerate() {
            let other = self.slots.get(&place.offset(dx, dy)).copied();
            self[slot].around[side] = other.unwrap_or(BLANK);
            if let Some(other) = other {
                let opposite_side = Block::OFFSETS.len() - 1 - side;
                self[other].around[opposite_side] = slot;
            }
        }
        slot
    }

    /// Returns the slot of a patch in the 3 × 3 block centred on `slot`, and makes the patch if it is missing. `side`
    /// counts the nine in reading order.
    #[inline]
    pub fn beside(&mut self, slot: PatchSlot, side: usize) -> PatchSlot {
        let (dx, dy) = Block::OFFSETS[side];
        match self[slot].around[side] {
            BLANK => self.slot_at(self[slot].place.offset(dx, dy)),
            other => other,
        }
    }

    #[inline]
    pub fn around(&self, slot: PatchSlot) -> PatchesAround<'_, R::Cells> {
        let around = &self[slot].around;
        std::array::from_fn(|side| &self[around[side]].patch)
    }

    /// Sets one cell of a patch, and records it as changed.
    pub fn set(&mut self, slot: PatchSlot, x: usize, y: usize, state: u8) {
        let patch = &mut self.entries[slot as usize].patch;
        self.rule.set(&mut patch.cells, x, y, state);
        patch.changes.add(y, 1 << x);
    }

    /// Drops the patches that are empty and not listed as awake. This renumbers the slots, so it returns the new slots
    /// of the listed patches.
    pub fn free_empty(&mut self) -> Vec<PatchSlot> {
        let is_empty =
            |entry: &PatchEntry<R::Cells>| R::planes(&entry.patch.cells).iter().all(|plane| *plane == [0; 64]);
        let mut listed = Vec::new();
        self.slots.clear();
        for entry in self.entries.split_off(1) {
            if entry.is_listed {
                listed.push(self.insert(entry));
            } else if matches!(entry.snapshot, PatchSnapshot::Current(Some(_))) || !is_empty(&entry) {
                self.insert(entry);
            }
        }
        listed
    }
}

impl<R: PatchRule> Index<PatchSlot> for PatchMap<R> {
    type Output = PatchEntry<R::Cells>;

    #[inline]
    fn index(&self, slot: PatchSlot) -> &Self::Output {
        &self.entries[slot as usize]
    }
}

impl<R: PatchRule> IndexMut<PatchSlot> for PatchMap<R> {
    #[inline]
    fn index_mut(&mut self, slot: PatchSlot) -> &mut Self::Output {
        &mut self.entries[slot as usize]
    }
}
