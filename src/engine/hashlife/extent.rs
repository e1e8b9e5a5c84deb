//! Finds the population and bounds of a square, which costs far less than making a snapshot of it.
//!
//! A square of level `n` has a side of `2^n` cells. Its quadrants are numbered 0 to 3 in reading order. A tile is a
//! square of 64 × 64 cells.

use rustc_hash::FxHashMap;

use super::leaves::Leaves;
use super::squares::{EMPTY, Id, Squares};
use crate::life::{TILE_LEVEL, WidePoint, WideRect};

/// The two quadrants that lie along each side of a square.
const LEFT: [usize; 2] = [0, 2];
const RIGHT: [usize; 2] = [1, 3];
const TOP: [usize; 2] = [0, 1];
const BOTTOM: [usize; 2] = [2, 3];

/// Counts the cells of squares, and remembers each count so that a repeated square is counted once.
#[derive(Default)]
pub struct PopulationCounter {
    populations: FxHashMap<Id, u128>,
}

impl PopulationCounter {
    pub fn population<L: Leaves>(&mut self, squares: &Squares<'_, L::Stored>, id: Id, level: u8) -> u128 {
        if id == EMPTY {
            return 0;
        }
        if let Some(&population) = self.populations.get(&id) {
            return population;
        }
        squares.prefetch_children(id, level - L::LEVEL);
        let population = if level == TILE_LEVEL {
            L::occupied(squares, id).iter().map(|row| row.count_ones()).sum::<u32>().into()
        } else {
            let parts = squares.children(id).into_iter().map(|child| self.population::<L>(squares, child, level - 1));
            parts.fold(0, u128::saturating_add)
        };
        self.populations.insert(id, population);
        population
    }
}

/// Returns the bounds of the square's occupied cells, measured from its top left corner, or `None` if it is empty.
pub fn bounds<L: Leaves>(squares: &Squares<'_, L::Stored>, id: Id, level: u8) -> Option<WideRect> {
    if id == EMPTY {
        return None;
    }
    let [left, right, top, bottom] = [LEFT, RIGHT, TOP, BOTTOM].map(|side| outermost::<L>(squares, id, level, side));
    Some(WideRect { left: left?.left, top: top?.top, right: right?.right, bottom: bottom?.bottom })
}

/// Returns bounds that are correct on one side only: the side where the two quadrants in `outer` lie. Only the squares
/// nearest that side are opened.
fn outermost<L: Leaves>(squares: &Squares<'_, L::Stored>, id: Id, level: u8, outer: [usize; 2]) -> Option<WideRect> {
    let opposite_side = [3 - outer[1], 3 - outer[0]];
    // `nearest` holds the distinct occupied squares of the current level that lie nearest the side. They are all
    // equally far from it, so one `corner` is right for all of them along the axis that matters.
    let mut nearest = vec![id];
    let mut corner = WidePoint::default();
    for level in (TILE_LEVEL + 1..=level).rev() {
        let parts = |quadrants: [usize; 2]| {
            let parts = nearest.iter().flat_map(|&id| quadrants.map(|quadrant| squares.children(id)[quadrant]));
            let parts: Vec<Id> = parts.filter(|&part| part != EMPTY).collect();
            (!parts.is_empty()).then_some((parts, quadrants[0]))
        };
        let (parts, quadrant) = parts(outer).or_else(|| parts(opposite_side))?;
        corner = corner + WidePoint::of_quadrant(quadrant, level);
        nearest = parts;
        nearest.sort_unstable();
        nearest.dedup();
    }
    let tiles = nearest.into_iter().filter_map(|id| WideRect::of_rows(&L::occupied(squares, id)));
    tiles.reduce(WideRect::union).map(|area| area.moved(corner))
}
