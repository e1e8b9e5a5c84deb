//! The square that holds a whole world, and its growing and shrinking about its middle.

use super::squares::{EMPTY, Id, Squares};
use super::step::middle_of;
use super::table::Halt;
use crate::life::TILE_LEVEL;

/// The smallest root whose grandchildren can be told apart.
pub const MIN_LEVEL: u8 = TILE_LEVEL + 1;

#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: u8,
}

impl Root {
    /// A result is the middle half, and in `2^step` generations cells can spread by an eighth of the side.
    pub fn with_room_for(self, step: u8, squares: &mut Squares<'_>) -> Result<Self, Halt> {
        (self.level..(self.level + 2).max(step + 3)).try_fold(self, |root, _| root.padded(squares))
    }

    /// The same cells in the middle of a square of twice the side.
    fn padded(self, squares: &mut Squares<'_>) -> Result<Self, Halt> {
        let [nw, ne, sw, se] = squares.children(self.id);
        let quadrants = squares.join_all([
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ])?;
        Ok(Self { id: squares.join(quadrants)?, level: self.level + 1 })
    }

    pub fn trimmed(mut self, squares: &mut Squares<'_>) -> Result<Self, Halt> {
        while self.level > MIN_LEVEL {
            let children = squares.children(self.id);
            let is_rim_empty = (0..4)
                .all(|index| (0..4).all(|part| part == 3 - index || squares.children(children[index])[part] == EMPTY));
            if !is_rim_empty {
                break;
            }
            self = Self { id: middle_of(squares, children, self.level)?, level: self.level - 1 };
        }
        Ok(self)
    }
}
