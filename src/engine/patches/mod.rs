//! The engine that runs any rule on the 3 × 3 block in any topology, one generation at a time.
//!
//! The world is stored as *patches* of 64 × 64 cells. A patch is *awake*, and so is worked out, only if a cell in it or
//! beside it has just changed. *Ghost cells* lie just outside a bounded world, and hold what is seen beyond its edges.
//! No rule changes a ghost cell: it is written when the cell that it stands for changes.
//!
//! A slot is a patch's index in the map of patches.

mod bytes;
mod changes;
mod map;
mod patch;
mod planes;

use std::mem;

use rayon::prelude::*;

use self::changes::{Changes, set_bits};
use self::map::{PatchEntry, PatchMap, PatchSlot, PatchSnapshot};
use self::patch::{Patch, SIDE};
use crate::engine::driver::{self, Stepwise};
use crate::engine::interface::{Engine, TileCosts, TileEngine, Work};
use crate::life::{Cells, Error, MemoryBudget, Node, Point, Progress, Stack, State, Topology};

pub use bytes::ByteRule;
pub use patch::PatchRule;
pub use planes::PlaneRule;

/// The least work in a generation, in nanoseconds, that is worth sharing among threads.
const WORTH_SHARING: usize = 40_000;
/// The fewest awake patches that are worth sharing among threads.
const FEWEST_SHARED_PATCHES: usize = 4;

pub struct Patches<R: PatchRule> {
    map: PatchMap<R>,
    topology: Topology,
    budget: MemoryBudget,
    generation: u128,
    /// The patches to visit next. These are exactly the entries that have `is_listed` set.
    awake: Vec<PatchSlot>,
    /// Room for the next generation of each patch in `awake`.
    next: Vec<Patch<R::Cells>>,
    /// The patches that have just changed. The list is emptied when the patches round them are woken.
    changed: Vec<PatchSlot>,
    /// About how many nanoseconds the next generation will take.
    effort: usize,
    count_after_freeing: usize,
}

impl<R: PatchRule> Patches<R> {
    pub fn new(rule: R, topology: Topology, budget: MemoryBudget) -> Self {
        let world = topology.rect_for_engines();
        Self {
            map: PatchMap::new(rule, world),
            topology,
            budget,
            generation: 0,
            awake: Vec::new(),
            next: Vec::new(),
            changed: Vec::new(),
            effort: 0,
            count_after_freeing: 0,
        }
    }

    /// Returns the memory that a patch takes, doubled to allow for its next generation or its part of a snapshot.
    fn bytes_per_patch(&self) -> u64 {
        (2 * (self.map.rule.bytes() + size_of::<Changes>() + size_of::<PatchEntry<R::Cells>>())) as u64
    }

    /// Passes the changes on to ghost cells, and wakes every patch that they reach.
    fn spread_changes(&mut self) {
        if self.topology.has_ghosts() {
            for index in 0..self.changed.len() {
                self.write_ghosts(self.changed[index]);
            }
        }
        self.effort = 0;
        for slot in self.changed.drain(..) {
            let changes = &self.map[slot].patch.changes;
            self.effort += R::nanoseconds_after(changes);
            for side in set_bits(changes.reach()) {
                let other = self.map.beside(slot, side);
                if !mem::replace(&mut self.map[other].is_listed, true) {
                    self.awake.push(other);
                }
            }
        }
    }

    /// Copies each changed cell of a patch that lies on the world's edge to the ghost cells that stand for it.
    fn write_ghosts(&mut self, slot: PatchSlot) {
        let PatchEntry { inside, interior, .. } = self.map[slot];
        if inside == interior {
            return;
        }
        let corner = self.map[slot].corner();
        for y in set_bits(self.map[slot].patch.changes.rows & inside.rows) {
            for x in set_bits(self.map[slot].patch.changes.row(y) & inside.columns & !interior.row(y)) {
                let state = R::get(&self.map[slot].patch.cells, x, y);
                let [dx, dy] = [x, y].map(|offset| offset.cast_signed() as i64);
                for ghost in self.topology.ghosts(corner.offset(dx, dy)) {
                    self.set_ghost(ghost, state);
                }
            }
        }
    }

    fn set_ghost(&mut self, ghost: Point, state: State) {
        let slot = self.map.slot_at(Point::new(ghost.x.div_euclid(SIDE), ghost.y.div_euclid(SIDE)));
        if self.map[slot].patch.changes.rows == 0 {
            self.changed.push(slot);
        }
        let [x, y] = [ghost.x, ghost.y].map(|place| usize::try_from(place.rem_euclid(SIDE)).unwrap_or(0));
        self.map.set(slot, x, y, state);
    }
}

/// Returns a patch's cells without its ghost cells, or `None` if that leaves it empty.
fn stack_of<R: PatchRule>(entry: &PatchEntry<R::Cells>) -> Option<Stack> {
    let mut planes = R::planes(&entry.patch.cells);
    for plane in &mut planes {
        *plane = std::array::from_fn(|y| plane[y] & entry.inside.row(y));
    }
    Stack::from_tiles(&planes)
}

impl<R: PatchRule> Stepwise for Patches<R> {
    const EFFORT_BETWEEN_LOOKS: usize = 50_000;
    const LEAST_GROWTH: usize = 64;

    fn is_settled(&self) -> bool {
        self.awake.is_empty()
    }

    /// Estimates the nanoseconds that the next generation will take.
    fn effort(&self) -> usize {
        self.effort
    }

    fn is_worth_sharing(&self) -> bool {
        self.effort >= WORTH_SHARING && self.awake.len() >= FEWEST_SHARED_PATCHES
    }

    fn piece_count(&self) -> usize {
        self.map.len()
    }

    fn piece_count_after_freeing(&self) -> usize {
        self.count_after_freeing
    }

    fn free_empty(&mut self) {
        self.awake = self.map.free_empty();
        self.count_after_freeing = self.map.len();
    }

    fn check_budget(&self, _: usize) -> Result<(), Error> {
        self.budget.check(self.map.len() as u64 * self.bytes_per_patch())
    }

    fn step(&mut self, threads: usize, _: &Progress) -> Result<(), Error> {
        let Self { map, awake, next, generation, .. } = self;
        while next.len() < awake.len() {
            next.push(map.empty_patch());
        }
        let visit =
            |(&slot, next): (&PatchSlot, &mut _)| map.rule.step(map.around(slot), map[slot].inside, *generation, next);
        if threads == 1 {
            awake.iter().zip(next.iter_mut()).for_each(visit);
        } else {
            awake.par_iter().zip(next.par_iter_mut()).for_each(visit);
        }
        for (slot, next) in awake.drain(..).zip(next) {
            let entry = &mut map[slot];
            entry.is_listed = false;
            if next.changes.rows != 0 {
                R::commit(&mut entry.patch.cells, next);
                entry.snapshot = PatchSnapshot::Outdated;
                self.changed.push(slot);
            }
            mem::swap(&mut entry.patch.changes, &mut next.changes);
        }
        self.generation += 1;
        self.spread_changes();
        Ok(())
    }
}

impl<R: PatchRule> Engine for Patches<R> {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        driver::advance(self, remaining, work)
    }

    fn snapshot(&mut self) -> Cells {
        let mut tiles = Vec::new();
        for entry in self.map.entries_mut() {
            if let PatchSnapshot::Outdated = entry.snapshot {
                entry.snapshot = PatchSnapshot::Current(stack_of::<R>(entry));
            }
            if let PatchSnapshot::Current(Some(stack)) = &entry.snapshot {
                tiles.push((entry.place, stack.clone()));
            }
        }
        Cells::from_tiles(&tiles)
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.budget.check(self.bytes_for(cells))?;
        let mut fresh = Self { generation: self.generation, ..self.emptied() };
        cells.on_the_lattice().try_for_each_tile(|corner, tile| {
            let corner = corner.clamped();
            let cells = fresh.map.rule.load(tile);
            let slot = fresh.map.slot_at(Point::new(corner.x / SIDE, corner.y / SIDE));
            let entry = &mut fresh.map[slot];
            entry.patch.cells = cells;
            for (y, &row) in Node::rows(Some(tile.occupied)).iter().enumerate() {
                entry.patch.changes.add(y, row);
            }
            entry.snapshot = PatchSnapshot::Current(Some(tile.to_stack()));
            fresh.changed.push(slot);
            progress.check()
        })?;
        fresh.spread_changes();
        fresh.count_after_freeing = fresh.map.len();
        *self = fresh;
        Ok(())
    }

    fn set_generation(&mut self, generation: u128) {
        self.generation = generation;
    }
}

impl<R: PatchRule> TileEngine for Patches<R> {
    const COSTS: TileCosts = R::COSTS;

    fn emptied(&self) -> Self {
        Self::new(self.map.rule.clone(), self.topology, self.budget)
    }

    fn bytes_for(&self, cells: &Cells) -> u64 {
        cells.tile_count().saturating_mul(self.bytes_per_patch())
    }

    fn tile_count(&self) -> usize {
        self.map.len()
    }

    fn population(&self) -> u64 {
        let population = |entry: &PatchEntry<R::Cells>| {
            let stack =
                if let PatchSnapshot::Current(stack) = &entry.snapshot { stack.clone() } else { stack_of::<R>(entry) };
            stack.map_or(0, |stack| stack.view().occupied.population())
        };
        u64::try_from(self.map.entries().iter().map(population).sum::<u128>()).unwrap_or(u64::MAX)
    }
}
