//! All that HashLife needs to know of a rule and its cells.

use super::halt::Halt;
use super::squares::{Id, Mark, Squares};
use super::subtree::Subtree;
use super::table::Item;
use crate::life::Tile;

pub trait Leaves: Clone + Send + Sync + 'static {
    type Stored: Item;
    /// The same cells in a snapshot.
    type Subtree: Subtree;

    /// A leaf's side is 2 to this power.
    const LEVEL: u8;
    /// The most that four leaves can be advanced by, before what lies round them could reach their middle.
    const GENERATIONS: u8 = 1 << (Self::LEVEL - 1);
    /// About the seconds that moving the cells of one tile in or out takes.
    const HANDOVER: f64;

    /// Gives each of `ids`, which are up to nine squares of four leaves, its middle after `generations` as its result.
    fn solve(
        &self,
        squares: &mut Squares<'_, Self::Stored>,
        ids: &[Id],
        generations: usize,
        mark: Mark,
    ) -> Result<(), Halt>;

    fn add_tile(squares: &mut Squares<'_, Self::Stored>, tile: &Self::Subtree) -> Result<Id, Halt>;

    /// For a square the size of a tile.
    fn tile(squares: &Squares<'_, Self::Stored>, id: Id) -> Option<Self::Subtree>;

    /// The cells of such a square that are not in state 0.
    fn occupied(squares: &Squares<'_, Self::Stored>, id: Id) -> Tile;
}
