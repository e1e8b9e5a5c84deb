//! `Pattern`, with its queries and set operations.
//!
//! A pattern is a quadtree whose leaves are tiles of 64 × 64 cells. A square of level n has a side of 2^n cells.

use std::fmt;

use super::combine::{Operation, combine, solid};
use super::node::{Node, TILE_LEVEL};
use super::tree::Tree;
use super::view::SquareView;
use super::wide::{WidePoint, WideRect};
use crate::life::budget::MemoryBudget;
use crate::life::error::Error;
use crate::life::geometry::{Point, Rect};

/// An immutable set of live cells.
///
/// A clone is O(1), and so are [`population`](Self::population) and [`bounds`](Self::bounds).
/// Memory follows the live cells and never their bounding box, and repeated parts can be shared.
#[derive(Clone, Default)]
pub struct Pattern(Option<Tree>);

impl Pattern {
    /// The number of live cells.
    #[must_use]
    pub fn population(&self) -> u128 {
        self.0.as_ref().map_or(0, |tree| tree.root.population())
    }

    /// The smallest rectangle round the live cells, or `None` if there are none.
    #[must_use]
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.0.as_ref()?.bounds().clamped())
    }

    /// Whether the cell at `point` is alive.
    #[must_use]
    pub fn contains(&self, point: Point) -> bool {
        let Some(tree) = &self.0 else { return false };
        let at = WidePoint::from(point) - tree.origin;
        if !tree.root.bounds().encloses(WideRect::square(at, 0)) {
            return false;
        }
        let tile = (TILE_LEVEL + 1..=tree.root.level())
            .rev()
            .try_fold(&tree.root, |node, level| Node::child(Some(node), at.quadrant(level)));
        let (bit, row) = at.in_tile();
        Node::rows(tile)[row] >> bit & 1 == 1
    }

    /// Makes a pattern from `root`, whose top-left cell is `origin`. Levels that the cells do not need are dropped.
    pub(crate) fn from_root(root: Option<Node>, origin: WidePoint) -> Self {
        Self(root.and_then(|root| {
            let tree = Tree { root, origin };
            let (origin, level) = tree.frame(tree.bounds());
            if level >= tree.root.level() {
                return Some(tree);
            }
            tree.square(origin, level).map(|root| Tree { root, origin })
        }))
    }

    pub(super) fn tree(&self) -> Option<&Tree> {
        self.0.as_ref()
    }

    /// Returns the root and its top-left cell, or `None` if the pattern is empty.
    pub(crate) fn root(&self) -> Option<(&Node, WidePoint)> {
        self.0.as_ref().map(|tree| (&tree.root, tree.origin))
    }

    /// Returns the cells of the square of `level` whose top-left cell is `corner`.
    pub(crate) fn square(&self, corner: WidePoint, level: u8) -> Option<Node> {
        self.0.as_ref()?.square(corner, level)
    }

    /// Calls `look` with a view of the square of `level` at `corner`, without copying the square's cells. Returns
    /// `None` if the whole pattern is empty.
    pub(crate) fn view_square<T>(
        &self,
        corner: WidePoint,
        level: u8,
        look: impl FnOnce(SquareView<'_>) -> T,
    ) -> Option<T> {
        self.0.as_ref().map(|tree| tree.view_square(corner, level, look))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Returns the number of tiles that are not empty, counting a shared tile each time that it occurs.
    pub(crate) fn tile_count(&self) -> u64 {
        self.0.as_ref().map_or(0, |tree| tree.root.tiles())
    }

    /// Tells whether `self` and `other` are clones of one pattern. Equal patterns need not be clones.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        let identity = |pattern: &Self| pattern.root().map(|(root, origin)| (root.address(), origin));
        identity(self) == identity(other)
    }

    pub(crate) fn check_limit(&self) -> Result<(), Error> {
        match self.bounds() {
            Some(bounds) if !Rect::UNIVERSE.encloses(bounds) => Err(Error::CoordinateLimit),
            _ => Ok(()),
        }
    }

    pub(crate) fn set(&mut self, point: Point, alive: bool) {
        if self.contains(point) == alive {
            return;
        }
        let at = WidePoint::from(point);
        let cell = WideRect::square(at, 0);
        // The root must cover the cell, so it is made or enlarged if it does not.
        let (root, origin, level) = match self.0.take() {
            None => (None, WidePoint::new(at.x & !63, at.y & !63), TILE_LEVEL),
            Some(Tree { root, origin }) if WideRect::square(origin, root.level()).encloses(cell) => {
                let level = root.level();
                (Some(root), origin, level)
            }
            Some(tree) => {
                let (origin, level) = tree.frame(tree.bounds().union(cell));
                (tree.square(origin, level), origin, level)
            }
        };
        self.0 = Node::with_cell(root, level, at - origin, alive).map(|root| Tree { root, origin });
    }

    /// Returns the pattern of all the cells in `rect`.
    pub(crate) fn solid(rect: Rect) -> Self {
        Self(solid(rect.into()))
    }

    /// Returns the pattern moved by the offset `by`. The caller must check the coordinate limit.
    pub(crate) fn moved(&self, by: WidePoint) -> Self {
        Self(self.0.clone().map(|tree| Tree { origin: tree.origin + by, ..tree }))
    }

    /// Returns the move that takes the pattern to the middle of `rect`.
    pub(crate) fn way_to_middle_of(&self, rect: Rect) -> WidePoint {
        let Some(tree) = &self.0 else { return WidePoint::default() };
        let (from, to) = (tree.bounds(), WideRect::from(rect));
        let slack = (to.bottom_right() - to.top_left()) - (from.bottom_right() - from.top_left());
        to.top_left() - from.top_left() + WidePoint::new(slack.x / 2, slack.y / 2)
    }

    pub(crate) fn inside(&self, rect: Rect) -> Self {
        match self.bounds() {
            Some(bounds) if !rect.encloses(bounds) => self.intersection(&Self::solid(rect)),
            _ => self.clone(),
        }
    }

    /// Returns the union, with no limit on its memory. Use this only when one of the patterns is small or simple, and
    /// use [`Self::union_within`] otherwise.
    pub(crate) fn union(&self, other: &Self) -> Self {
        self.union_within(other, MemoryBudget::BOUNDLESS).unwrap_or_default()
    }

    pub(crate) fn union_within(&self, other: &Self, budget: MemoryBudget) -> Result<Self, Error> {
        self.combined(other, Operation::Union, budget)
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.combined(other, Operation::Intersection, MemoryBudget::BOUNDLESS).unwrap_or_default()
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.combined(other, Operation::Difference, MemoryBudget::BOUNDLESS).unwrap_or_default()
    }

    fn combined(&self, other: &Self, operation: Operation, budget: MemoryBudget) -> Result<Self, Error> {
        Ok(match (&self.0, &other.0, operation) {
            (Some(a), Some(b), _) => combine(a, b, operation, budget)?
                .map_or_else(Self::default, |tree| Self::from_root(Some(tree.root), tree.origin)),
            (_, _, Operation::Intersection) => Self::default(),
            (None, _, Operation::Union) => other.clone(),
            _ => self.clone(),
        })
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.is_clone_of(other)
            || self.population() == other.population()
                && self.bounds() == other.bounds()
                && self.without(other).is_empty()
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
