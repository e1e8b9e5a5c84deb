//! Gathers cells of many states, within a memory budget.
//!
//! A plane is the pattern of the cells whose state has one particular bit set.

use super::stack::planes_of;
use super::{Cells, State};
use crate::life::budget::MemoryBudget;
use crate::life::error::Error;
use crate::life::geometry::Point;
use crate::life::pattern::PatternBuilder;

/// A builder of [`Cells`]. No cell may be added twice, since the bits of its two states would be mixed.
pub struct CellsBuilder {
    /// The cells that are not in state 0.
    occupied: PatternBuilder,
    planes: Vec<PatternBuilder>,
    budget: MemoryBudget,
}

impl CellsBuilder {
    /// Makes a builder for states that fit in `planes` bits.
    pub fn new(planes: usize, budget: MemoryBudget) -> Self {
        let planes = (0..planes).map(|_| PatternBuilder::new(budget)).collect();
        Self { occupied: PatternBuilder::new(budget), planes, budget }
    }

    /// Adds `length` cells of one state, from `start` rightwards.
    pub fn add_run(&mut self, start: Point, length: u64, state: State) -> Result<(), Error> {
        if state != 0 {
            self.occupied.add_run(start, length)?;
        }
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if state >> bit & 1 == 1 {
                plane.add_run(start, length)?;
            }
        }
        self.check_room()
    }

    /// Checks that the tiles (squares of 64 × 64 cells) gathered so far fit the budget together.
    pub fn check_room(&self) -> Result<(), Error> {
        let tiles = self.planes.iter().chain([&self.occupied]).map(PatternBuilder::tile_count).sum();
        PatternBuilder::check_room(tiles, self.budget)
    }

    /// Adds a row of states from `start` rightwards, without checking the budget or the coordinate limit.
    pub fn add_states(&mut self, mut start: Point, states: &[State]) {
        for chunk in states.chunks(64) {
            let words = planes_of(chunk);
            self.occupied.add_rows(start, &[words.iter().fold(0, |all, word| all | word)]);
            for (plane, word) in self.planes.iter_mut().zip(words).filter(|&(_, word)| word != 0) {
                plane.add_rows(start, &[word]);
            }
            start = start.offset(64, 0);
        }
    }

    pub fn finish(self) -> Result<Cells, Error> {
        let planes = self.planes.into_iter().map(PatternBuilder::finish).collect::<Result<_, _>>()?;
        Ok(Cells::new(self.occupied.finish()?, planes))
    }

    /// Builds the cells without checking the budget. This is for an engine, whose budget already allows for its
    /// snapshots.
    pub fn finish_unchecked(self) -> Cells {
        let planes = self.planes.into_iter().map(PatternBuilder::finish_unchecked).collect();
        Cells::new(self.occupied.finish_unchecked(), planes)
    }
}
