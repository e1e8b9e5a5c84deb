//! A cell with its eight neighbours.

use super::binary::Neighbourhood;
use crate::life::cells::State;

/// In reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub [State; 9]);

impl Block {
    /// Of the cell at each place, from the middle.
    pub const OFFSETS: [(i64, i64); 9] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub fn centre(self) -> State {
        self.0[4]
    }

    /// The block of a two-state rule.
    pub fn bits(self, is_alive: impl Fn(State) -> bool) -> u16 {
        self.0.into_iter().fold(0, |bits, state| bits << 1 | u16::from(is_alive(state)))
    }

    pub fn neighbours(self, neighbourhood: Neighbourhood) -> impl Iterator<Item = State> {
        neighbourhood.places().map(move |place| self.0[place])
    }
}

impl Neighbourhood {
    /// Where its cells are in a block.
    pub fn places(self) -> impl Iterator<Item = usize> + Clone {
        (0..9).filter(move |place| self.mask() >> (8 - place) & 1 == 1)
    }
}
