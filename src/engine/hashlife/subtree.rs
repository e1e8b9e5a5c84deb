//! A square of cells in the form that a snapshot uses: a `Node` where leaves hold bits, and a `Stack` of nodes where
//! leaves hold states.
//!
//! A `Node` is a quadtree with one bit for each cell, and a `Stack` has one such tree for each bit of the state.
//! Throughout this file, `None` stands for an empty square.

use std::borrow::Cow;
use std::hash::Hash;

use crate::life::{Cells, MAX_PLANES, Node, Pattern, Stack, WidePoint};

pub trait Subtree: Clone + Send {
    type Key: Eq + Hash + Send;

    /// Returns the square of `cells` whose top left is `corner` and whose side is `2^level`.
    fn cut(cells: &Cells, corner: WidePoint, level: u8) -> Option<Self>;
    /// Returns the cells of `root`, placed with its top left at `corner`.
    fn into_cells(root: Option<Self>, corner: WidePoint) -> Cells;
    fn from_quadrants(quadrants: [Option<Self>; 4]) -> Option<Self>;
    fn quadrant(&self, index: usize) -> Option<Cow<'_, Self>>;

    /// Returns a key made from addresses. Two subtrees with equal keys have equal cells, for as long as both exist.
    fn key(&self) -> Self::Key;

    /// Returns whether a walk over the tree might meet this subtree more than once.
    fn is_shared(&self) -> bool;
}

impl Subtree for Node {
    type Key = usize;

    fn cut(cells: &Cells, corner: WidePoint, level: u8) -> Option<Self> {
        cells.occupied().square(corner, level)
    }

    fn into_cells(root: Option<Self>, corner: WidePoint) -> Cells {
        Pattern::from_root(root, corner).into()
    }

    fn from_quadrants(quadrants: [Option<Self>; 4]) -> Option<Self> {
        Self::from_quadrants(quadrants)
    }

    fn quadrant(&self, index: usize) -> Option<Cow<'_, Self>> {
        Self::child(Some(self), index).map(Cow::Borrowed)
    }

    fn key(&self) -> usize {
        self.address()
    }

    fn is_shared(&self) -> bool {
        Self::is_shared(self)
    }
}

impl Subtree for Stack {
    type Key = [usize; MAX_PLANES];

    fn cut(cells: &Cells, corner: WidePoint, level: u8) -> Option<Self> {
        cells.square(corner, level)
    }

    fn into_cells(root: Option<Self>, corner: WidePoint) -> Cells {
        Cells::from_root(root, corner)
    }

    fn from_quadrants(quadrants: [Option<Self>; 4]) -> Option<Self> {
        Self::from_quadrants(quadrants.each_ref().map(Option::as_ref))
    }

    fn quadrant(&self, index: usize) -> Option<Cow<'_, Self>> {
        Some(Cow::Owned(self.view().quadrant(index)?.to_stack()))
    }

    fn key(&self) -> Self::Key {
        self.view().key()
    }

    fn is_shared(&self) -> bool {
        true
    }
}
