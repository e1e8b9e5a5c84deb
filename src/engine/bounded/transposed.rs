//! Runs a low, wide grid with its axes swapped. Each row then fits in one 64-bit word, so few bits are wasted, and
//! no extra columns are needed to hold what lies beyond the left and right edges.

use super::Bounded;
use crate::engine::interface::{Engine, Work};
use crate::life::{Cells, Error, Orientation, Point, Progress, Rect, Size};

const STRIP_WIDTH: u32 = 64;

/// Swaps the axes of the cells on their way in and out. The engine inside must have the transposed size and rule.
pub struct Transposed(pub Bounded);

impl Transposed {
    pub fn suits(size: Size) -> bool {
        size.rows() <= STRIP_WIDTH && size.columns() > STRIP_WIDTH
    }
}

fn transposed(cells: &Cells) -> Cells {
    cells.oriented(Orientation::new(true, false, false), Rect::sized(Point::default(), 1, 1), Point::default())
}

impl Engine for Transposed {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        self.0.advance(remaining, work)
    }

    fn snapshot(&mut self) -> Cells {
        transposed(&self.0.snapshot())
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.0.load(&transposed(cells), progress)
    }
}
