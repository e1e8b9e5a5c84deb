//! Stores the tiles that exist, with the place and the neighbours of each.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. Its
//! place is its column and row among the tiles. A wall is an edge of the world that does not wrap.

use rustc_hash::FxHashMap;

use super::cells::{DIRECTIONS, TileReach, TileRows, TileShape, opposite};
use super::lattice::{TileLattice, TilePlace};
use crate::life::{Error, MemoryBudget, TILE_BYTES};

/// An index into the map's vectors.
pub type TileSlot = u32;

/// The slot that stands for every missing neighbour. It is always empty, and never visited.
pub const VOID: TileSlot = 0;

const BOOKKEEPING_BYTES: u64 = 96;
/// The memory that one tile takes: its cells in both buffers, its bookkeeping, and its share of a snapshot.
pub const BYTES_PER_TILE: u64 = 2 * size_of::<TileRows>() as u64 + BOOKKEEPING_BYTES + TILE_BYTES;

/// A map is mostly free once it has more than this many free slots for each tile, plus [`TOLERATED_FREE_SLOTS`].
const FREE_SLOTS_PER_TILE: usize = 4;
const TOLERATED_FREE_SLOTS: usize = 256;

pub struct TileMap {
    /// The buffer that holds the present cells of each tile.
    pub front: Vec<TileRows>,
    /// The buffer that holds each tile's previous cells, which its next cells are written over.
    pub back: Vec<TileRows>,
    /// The neighbours of each tile, in the order of [`DIRECTIONS`]. A neighbour exists whenever its halo has a live
    /// cell in either buffer.
    pub neighbours: Vec<[TileSlot; 8]>,
    pub shapes: Vec<TileShape>,
    pub places: Vec<TilePlace>,
    pub lattice: TileLattice,
    slots: FxHashMap<TilePlace, TileSlot>,
    free: Vec<TileSlot>,
    budget: MemoryBudget,
}

impl TileMap {
    pub fn new(lattice: TileLattice, budget: MemoryBudget) -> Self {
        Self {
            front: vec![TileRows::EMPTY],
            back: vec![TileRows::EMPTY],
            neighbours: vec![[VOID; 8]],
            shapes: vec![TileShape::default()],
            places: vec![(0, 0)],
            lattice,
            slots: FxHashMap::default(),
            free: Vec::new(),
            budget,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TilePlace, TileSlot)> {
        self.slots.iter().map(|(&place, &slot)| (place, slot))
    }

    pub fn find(&self, place: TilePlace) -> Option<TileSlot> {
        self.slots.get(&place).copied()
    }

    /// Returns the slot of the tile at `place`. A missing tile is made, and linked to its neighbours.
    pub fn slot_at(&mut self, place: TilePlace) -> Result<TileSlot, Error> {
        if let Some(&slot) = self.slots.get(&place) {
            return Ok(slot);
        }
        let slot = match self.free.pop() {
            Some(slot) => slot,
            None => self.grow()?,
        };
        self.slots.insert(place, slot);
        self.places[slot as usize] = place;
        self.shapes[slot as usize] = self.lattice.shape(place);
        for (direction, offset) in DIRECTIONS.into_iter().enumerate() {
            let neighbour = self.lattice.neighbour(place, offset).and_then(|place| self.find(place));
            self.neighbours[slot as usize][direction] = neighbour.unwrap_or(VOID);
            if let Some(neighbour) = neighbour {
                self.neighbours[neighbour as usize][opposite(direction)] = slot;
            }
        }
        Ok(slot)
    }

    /// Returns the neighbour of `slot` in `direction`, and makes it if it is missing. Beyond a wall it returns
    /// [`VOID`].
    pub fn neighbour(&mut self, slot: TileSlot, direction: usize) -> Result<TileSlot, Error> {
        match self.neighbours[slot as usize][direction] {
            VOID => {
                let place = self.lattice.neighbour(self.places[slot as usize], DIRECTIONS[direction]);
                place.map_or(Ok(VOID), |place| self.slot_at(place))
            }
            neighbour => Ok(neighbour),
        }
    }

    /// Makes room for `more` tiles, or for as many as the budget allows.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let most = usize::try_from(self.budget.bytes() / BYTES_PER_TILE).unwrap_or(usize::MAX);
        let more = more.min(most.saturating_sub(self.front.len()));
        let is_reserved =
            more > 0 && self.front.try_reserve_exact(more).is_ok() && self.back.try_reserve_exact(more).is_ok();
        if is_reserved { Ok(()) } else { Err(self.budget.exceeded()) }
    }

    /// Adds an empty slot, and returns it.
    fn grow(&mut self) -> Result<TileSlot, Error> {
        if self.front.len() == self.front.capacity() {
            self.reserve(self.front.len())?;
        }
        let slot = TileSlot::try_from(self.front.len()).map_err(|_| self.budget.exceeded())?;
        self.front.push(TileRows::EMPTY);
        self.back.push(TileRows::EMPTY);
        self.neighbours.push([VOID; 8]);
        self.shapes.push(TileShape::default());
        self.places.push((0, 0));
        Ok(slot)
    }

    /// Frees every tile that has no live cell in it or in its halo, in either buffer.
    pub fn free_empty(&mut self) {
        let buffers = |slot: TileSlot| [&self.front[slot as usize], &self.back[slot as usize]];
        let is_needed = |slot: TileSlot| {
            buffers(slot).iter().any(|&cells| *cells != TileRows::EMPTY)
                || self.neighbours[slot as usize].iter().enumerate().any(|(direction, &neighbour)| {
                    let reaches =
                        |cells| TileReach::of(cells, self.shapes[neighbour as usize]).includes(opposite(direction));
                    neighbour != VOID && buffers(neighbour).into_iter().any(reaches)
                })
        };
        let unneeded: Vec<TileSlot> = self.slots.values().copied().filter(|&slot| !is_needed(slot)).collect();
        for slot in unneeded {
            self.slots.remove(&self.places[slot as usize]);
            for (direction, neighbour) in std::mem::take(&mut self.neighbours[slot as usize]).into_iter().enumerate() {
                self.neighbours[neighbour as usize][opposite(direction)] = VOID;
            }
            self.free.push(slot);
        }
    }

    /// Whether so many slots are free that it is worth building a fresh map.
    pub fn is_mostly_free(&self) -> bool {
        self.free.len() > TOLERATED_FREE_SLOTS + FREE_SLOTS_PER_TILE * self.len()
    }
}
