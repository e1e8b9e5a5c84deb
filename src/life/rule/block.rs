//! A cell with its eight neighbours.

use super::binary::Neighbourhood;
use crate::life::cells::State;

/// The states of a 3 × 3 block of cells, in reading order. A "place" is an index into the block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub [State; 9]);

impl Block {
    /// The offset `(x, y)` of each place from the middle cell.
    pub const OFFSETS: [(i64, i64); 9] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub fn centre(self) -> State {
        self.0[4]
    }

    /// Packs the block into nine bits for a two-state rule, with the north-west cell highest.
    pub fn bits(self, is_alive: impl Fn(State) -> bool) -> u16 {
        self.0.into_iter().fold(0, |bits, state| bits << 1 | u16::from(is_alive(state)))
    }

    pub fn neighbours(self, neighbourhood: Neighbourhood) -> impl Iterator<Item = State> {
        neighbourhood.places().map(move |place| self.0[place])
    }
}

impl Neighbourhood {
    /// Returns the places of the neighbourhood's cells in a [`Block`].
    pub fn places(self) -> impl Iterator<Item = usize> + Clone {
        (0..9).filter(move |place| self.mask() >> (8 - place) & 1 == 1)
    }
}
