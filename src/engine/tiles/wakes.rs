//! Collects the tiles that the next pass must visit.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. A
//! pass advances the world by visiting each tile that is awake, which means that it or its halo differs from two passes
//! ago. A share is one thread's part of a pass. A band is four rows. A slot is a tile's index in the map's vectors.

use std::mem;

use super::bands::Bands;
use super::cells::TileReach;
use super::map::{TileMap, TileSlot, VOID};
use crate::life::Error;

/// The number of slots that are checked for changes at once.
const CHUNK_SLOTS: usize = 8;

/// A tile that is awake, with the bands in which the tile or its halo differs from two passes ago.
#[derive(Clone, Copy, Default)]
pub struct TileVisit {
    pub slot: TileSlot,
    pub changed: Bands,
}

/// The work that one share of a pass has found for the next pass.
#[derive(Default)]
pub struct Wakes {
    /// The changed bands of each slot. A slot with no changes is not visited.
    pub changed: Vec<Bands>,
    /// The tiles whose changes have *spilled*: they reach a neighbour that may not exist yet.
    pub spills: Vec<(TileSlot, TileReach)>,
}

impl Wakes {
    pub fn make_room(&mut self, slots: usize) {
        self.changed.resize(self.changed.len().max(slots.next_multiple_of(CHUNK_SLOTS)), Bands::NONE);
    }

    /// Marks every band of the tile in `slot` as changed.
    pub fn wake(&mut self, slot: TileSlot) {
        self.make_room(slot as usize + 1);
        self.changed[slot as usize] = Bands::ALL;
    }

    /// Makes and wakes every neighbour that a spill reaches. After an error it is safe to call this again.
    pub fn make_spilled_tiles(&mut self, map: &mut TileMap) -> Result<(), Error> {
        while let Some(&(slot, reach)) = self.spills.last() {
            for direction in reach.directions() {
                self.wake(map.neighbour(slot, direction)?);
            }
            self.spills.pop();
        }
        Ok(())
    }

    /// Moves all of `other`'s changes and spills into this collection.
    pub fn take_from(&mut self, other: &mut Self) {
        self.make_room(other.changed.len());
        for (changed, other) in self.changed.iter_mut().zip(other.changed.drain(..)) {
            *changed |= other;
        }
        self.spills.append(&mut other.spills);
    }

    /// Appends a visit to `awake` for each slot that has changes, in order of slot, and clears those changes.
    pub fn list(&mut self, awake: &mut Vec<TileVisit>) {
        if let Some(void) = self.changed.get_mut(VOID as usize) {
            *void = Bands::NONE;
        }
        for (first, chunk) in (0..).step_by(CHUNK_SLOTS).zip(self.changed.as_chunks_mut::<CHUNK_SLOTS>().0) {
            if chunk.iter().fold(true, |is_quiet, changed| is_quiet & changed.is_empty()) {
                continue;
            }
            // Other threads wait for this list, so the loop saves time by not branching on each slot.
            let mut visits = [TileVisit::default(); CHUNK_SLOTS];
            let mut count = 0;
            for (slot, changed) in (first..).zip(mem::take(chunk)) {
                visits[count % CHUNK_SLOTS] = TileVisit { slot, changed };
                count += usize::from(!changed.is_empty());
            }
            let length = awake.len() + count;
            awake.extend_from_slice(&visits);
            awake.truncate(length);
        }
    }
}
