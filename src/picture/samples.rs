//! Picks one state to stand for each block in view. A block is a square of cells that is drawn in one colour.

use super::viewport::{Blocks, Viewport};
use crate::life::{
    Cells, CellsBuilder, MAX_PLANES, MemoryBudget, Node, Point, StackView, State, TILE_LEVEL, WidePoint,
};

/// Returns a state for each block, row by row. It is the state of one of the block's occupied cells, or 0 if the block
/// is empty.
///
/// The quadtree's squares are assigned to blocks just as in `density`, so the two functions agree on which blocks have
/// cells.
pub fn samples(cells: &Cells, blocks: Blocks) -> Vec<State> {
    let mut sampler = Sampler { blocks, states: vec![0; blocks.columns * blocks.rows] };
    if let Some((root, origin)) = cells.root() {
        sampler.square(root.view(), origin);
    }
    sampler.states
}

struct Sampler {
    blocks: Blocks,
    states: Vec<State>,
}

impl Sampler {
    fn square(&mut self, square: StackView<'_>, corner: WidePoint) {
        let level = self.blocks.level;
        if !square.occupied.bounds().moved(corner).overlaps(self.blocks.area()) {
            return;
        }
        let block = WidePoint::new(corner.x >> level, corner.y >> level);
        if square.level() <= level {
            self.set(block, || first_state(square));
        } else if square.is_tile() {
            self.tile(square, block);
        } else {
            for index in 0..4 {
                if let Some(child) = square.quadrant(index) {
                    self.square(child, corner + WidePoint::of_quadrant(index, square.level()));
                }
            }
        }
    }

    /// Samples each block of a tile (64 × 64 cells) that is larger than a block. `block` is the one at its top left.
    fn tile(&mut self, tile: StackView<'_>, block: WidePoint) {
        let level = self.blocks.level;
        let occupied = Node::rows(Some(tile.occupied));
        let planes = tile.tiles();
        let within_block = u64::MAX >> (64 - (1 << level));
        for (band, rows) in occupied.chunks(1 << level).enumerate() {
            let mut unsampled_columns = rows.iter().fold(0, |all, row| all | row);
            // Each pass takes the top cell of the leftmost occupied column, and then clears all the columns of its
            // block.
            while unsampled_columns != 0 {
                let x = unsampled_columns.trailing_zeros();
                unsampled_columns &= !(within_block << (x >> level << level));
                let y = (band << level) + rows.iter().position(|row| row >> x & 1 == 1).unwrap_or(0);
                let state =
                    || planes.iter().rev().fold(0, |state, plane| state << 1 | State::from(plane[y] >> x & 1 == 1));
                self.set(block + WidePoint::new((x >> level).into(), band as i128), state);
            }
        }
    }

    #[inline]
    fn set(&mut self, block: WidePoint, state: impl FnOnce() -> State) {
        if let Some(index) = self.blocks.index(block) {
            self.states[index] = state();
        }
    }
}

/// Returns the state of the first occupied cell in the first occupied tile of `square`.
fn first_state(mut square: StackView<'_>) -> State {
    while square.level() > TILE_LEVEL
        && let Some(child) = (0..4).find_map(|index| square.quadrant(index))
    {
        square = child;
    }
    let y = Node::rows(Some(square.occupied)).iter().position(|&row| row != 0).unwrap_or(0);
    square.row(y).into_iter().find(|&state| state != 0).unwrap_or(1)
}

/// Returns a miniature of `cells` that is at most about `side` cells across. Each block that has any cells becomes one
/// cell.
pub fn reduced(cells: &Cells, side: usize) -> Cells {
    let Some(bounds) = cells.bounds() else { return Cells::default() };
    let blocks = Viewport::fitting(bounds, [side; 2], 1.0).blocks();
    let mut builder = CellsBuilder::new(MAX_PLANES, MemoryBudget::BOUNDLESS);
    for (y, row) in (0..).zip(samples(cells, blocks).chunks(blocks.columns)) {
        builder.add_states(Point::new(0, y), row);
    }
    builder.finish_unchecked()
}
