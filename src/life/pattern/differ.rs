//! Finds where a pattern differs from the pattern that it was edited from.

use std::array;

use super::node::{Node, TILE_LEVEL, Tile};
use super::set::Pattern;
use super::view::SquareView;
use super::wide::WidePoint;
use crate::life::geometry::Point;

impl Pattern {
    /// Returns the cells that are alive in only one of `self` and `other`, as tiles with their top-left cells. Nodes
    /// that the two patterns share are skipped.
    ///
    /// Returns `None` if either pattern is empty, or if more than `most` tiles would have to be compared.
    pub(crate) fn differences(&self, other: &Self, most: usize) -> Option<Vec<(Point, Tile)>> {
        let own = self.tree()?;
        let other = other.tree()?;
        let (corner, level) = own.frame(own.bounds().union(other.bounds()));
        let mut search = DifferenceSearch { allowance: most, found: Vec::new() };
        other.view_square(corner, level, |view| search.compare(own.square(corner, level).as_ref(), view, corner))?;
        Some(search.found)
    }
}

struct DifferenceSearch {
    /// How many more tiles may be compared.
    allowance: usize,
    found: Vec<(Point, Tile)>,
}

impl DifferenceSearch {
    /// Records the differences within one square. Returns `None` if the allowance runs out.
    fn compare(&mut self, own: Option<&Node>, other: SquareView<'_>, corner: WidePoint) -> Option<()> {
        let is_shared = other.is_aligned() && other.first().map(Node::address) == own.map(Node::address);
        if is_shared || (own.is_none() && other.is_empty()) {
            return Some(());
        }
        if other.level() > TILE_LEVEL {
            return (0..4).try_for_each(|index| {
                let corner = corner + WidePoint::of_quadrant(index, other.level());
                self.compare(Node::child(own, index), other.quadrant(index), corner)
            });
        }
        self.allowance = self.allowance.checked_sub(1)?;
        let other = other.tile();
        self.found.push((corner.clamped(), array::from_fn(|row| Node::rows(own)[row] ^ other[row])));
        Some(())
    }
}
