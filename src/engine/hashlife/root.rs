//! The square that holds a whole world, and its growing and shrinking about its middle.

use super::halt::Halt;
use super::squares::{EMPTY, Id, Squares};
use super::table::Item;
use crate::life::TILE_LEVEL;

/// The smallest root whose grandchildren can be told apart.
pub const MIN_LEVEL: u8 = TILE_LEVEL + 1;

/// Among the grandchildren of a square.
const MIDDLE: [usize; 4] = [5, 6, 9, 10];

#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: u8,
}

impl Root {
    /// With the cells in its middle half, and at least `level`.
    pub fn with_margin(self, level: u8, squares: &mut Squares<'_, impl Item>) -> Result<Self, Halt> {
        (self.level..level.max(self.level + 1)).try_fold(self, |root, _| root.padded(squares))
    }

    /// The same cells in the middle of a square of twice the side.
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
