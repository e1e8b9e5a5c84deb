//! Which tiles the next pass must visit.

use std::mem;

use super::cells::Reach;
use super::map::{Slot, TileMap, VOID};
use crate::life::Error;

/// What a share of a pass found out about the next one.
#[derive(Default)]
pub struct Wakes {
    /// A byte for each slot, 1 if it must be visited. Bytes, because setting one needs no read.
    pub flags: Vec<u8>,
    /// Tiles that reached into a neighbour which may not exist.
    pub spills: Vec<(Slot, Reach)>,
}

impl Wakes {
    pub fn make_room(&mut self, slots: usize) {
        self.flags.resize(self.flags.len().max(slots.next_multiple_of(8)), 0);
    }

    pub fn wake(&mut self, slot: Slot) {
        self.make_room(slot as usize + 1);
        self.flags[slot as usize] = 1;
    }

    /// If it fails it can be tried again.
    pub fn make_spilled_tiles(&mut self, map: &mut TileMap) -> Result<(), Error> {
        while let Some(&(slot, reach)) = self.spills.last() {
            for direction in reach.directions() {
                self.wake(map.neighbour(slot, direction)?);
            }
            self.spills.pop();
        }
        Ok(())
    }

    pub fn take_from(&mut self, other: &mut Self) {
        self.make_room(other.flags.len());
        for (flag, other) in self.flags.iter_mut().zip(other.flags.drain(..)) {
            *flag |= other;
        }
        self.spills.append(&mut other.spills);
    }

    /// Adds the flagged slots to `awake` in order, and clears the flags.
    pub fn list(&mut self, awake: &mut Vec<Slot>) {
        if let Some(void) = self.flags.get_mut(VOID as usize) {
            *void = 0;
        }
        for (first, flags) in (0..).step_by(8).zip(self.flags.as_chunks_mut::<8>().0) {
            if *flags == [0; 8] {
                continue;
            }
            // With no branch on a flag, since other threads wait for this.
            let mut slots = [0; 8];
            let mut count = 0;
            for (slot, flag) in (first..).zip(mem::take(flags)) {
                slots[count % 8] = slot;
                count += usize::from(flag);
            }
            let length = awake.len() + count;
            awake.extend_from_slice(&slots);
            awake.truncate(length);
        }
    }
}
