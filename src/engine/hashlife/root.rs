//! The root, which is the square that holds the whole world. It grows and shrinks about its middle.
//!
//! A square of level `n` has a side of `2^n` cells. A tile is a square of 64 × 64 cells, and a branch is a square that
//! is stored as four children.

use super::halt::Halt;
use super::squares::{EMPTY, Id, Squares};
use super::table::Item;
use crate::life::TILE_LEVEL;

/// The lowest level of a root. Its children are then whole tiles, and so are branches with children of their own.
pub const MIN_LEVEL: u8 = TILE_LEVEL + 1;

/// The places of the middle four among a square's sixteen grandchildren, in reading order.
const MIDDLE: [usize; 4] = [5, 6, 9, 10];

#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: u8,
}

impl Root {
    /// Pads the root until its cells lie within its middle half and its level is at least `level`.
    pub fn with_margin(self, level: u8, squares: &mut Squares<'_, impl Item>) -> Result<Self, Halt> {
        let mut root = self.padded(squares)?;
        while root.level < level {
            root = root.padded(squares)?;
        }
        Ok(root)
    }

    /// Returns the same cells in the middle of a square of twice the side.
    fn padded(self, squares: &mut Squares<'_, impl Item>) -> Result<Self, Halt> {
        let [nw, ne, sw, se] = squares.children(self.id);
        let quadrants = [
            squares.join([EMPTY, EMPTY, EMPTY, nw])?,
            squares.join([EMPTY, EMPTY, ne, EMPTY])?,
            squares.join([EMPTY, sw, EMPTY, EMPTY])?,
            squares.join([se, EMPTY, EMPTY, EMPTY])?,
        ];
        Ok(Self { id: squares.join(quadrants)?, level: self.level + 1 })
    }

    /// Returns the smallest root with the same centre that holds the same cells.
    pub fn trimmed(mut self, squares: &mut Squares<'_, impl Item>) -> Result<Self, Halt> {
        while self.level > MIN_LEVEL {
            let grid = squares.grandchildren(self.id);
            if (0..16).any(|place| grid[place] != EMPTY && !MIDDLE.contains(&place)) {
                break;
            }
            self = Self { id: squares.join(MIDDLE.map(|place| grid[place]))?, level: self.level - 1 };
        }
        Ok(self)
    }
}
