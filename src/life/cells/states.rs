//! Counts and changes the states of cells. The cost depends on the number of distinct squares, and not on the
//! population.
//!
//! A square is a node of the quadtree, and a tile is a leaf of 64 × 64 cells. A plane holds one bit of every state.

use std::array;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::stack::{Stack, StackView};
use super::{Cells, MAX_PLANES, State};
use crate::life::pattern::{Node, Tile};

/// The new state for each old state. State 0 must map to 0.
pub type StateMap = [State; 256];

impl Cells {
    /// Returns the number of cells in each state above 0. States that no cell has are left out.
    pub fn count_by_state(&self) -> BTreeMap<State, u128> {
        if !self.has_higher_states() {
            return if self.is_empty() { BTreeMap::new() } else { BTreeMap::from([(1, self.occupied().population())]) };
        }
        let root = self.root();
        let mut counts = BTreeMap::<State, u128>::new();
        // `squares` holds the distinct squares of one level, each with the number of times that it occurs.
        let mut squares: Vec<(StackView<'_>, u128)> = root.iter().map(|(root, _)| (root.view(), 1)).collect();
        while squares.first().is_some_and(|(square, _)| !square.is_tile()) {
            let mut children = FxHashMap::default();
            for (square, times) in squares {
                for child in (0..4).filter_map(|index| square.quadrant(index)) {
                    let (_, child_times) = children.entry(child.key()).or_insert((child, 0));
                    *child_times += times;
                }
            }
            squares = children.into_values().collect();
        }
        for (tile, times) in squares {
            for_each_state(tile, |state, rows| {
                *counts.entry(state).or_default() +=
                    times * u128::from(rows.iter().map(|row| row.count_ones()).sum::<u32>());
            });
        }
        counts
    }

    /// Returns the cells with each state replaced by its entry in `map`.
    pub fn mapped(&self, map: &StateMap) -> Self {
        if !self.has_higher_states() {
            return Self::uniform(self.occupied(), map[1]);
        }
        let is_unchanged =
            (0..=State::MAX).take(1 << self.planes().len()).all(|state| map[usize::from(state)] == state);
        if is_unchanged {
            return self.clone();
        }
        match self.root() {
            Some((root, origin)) => Self::from_root(mapped(root.view(), map, &mut FxHashMap::default()), origin),
            None => self.clone(),
        }
    }
}

/// Applies `map` to one square, and returns `None` if no cell is left. `memo` holds the squares already done.
fn mapped(
    square: StackView<'_>,
    map: &StateMap,
    memo: &mut FxHashMap<[usize; MAX_PLANES], Option<Stack>>,
) -> Option<Stack> {
    if let Some(known) = memo.get(&square.key()) {
        return known.clone();
    }
    let result = if square.is_tile() {
        let mut tiles = [[0; 64]; MAX_PLANES];
        for_each_state(square, |state, rows| {
            for (_, tile) in tiles.iter_mut().enumerate().filter(|(bit, _)| map[usize::from(state)] >> bit & 1 == 1) {
                *tile = array::from_fn(|y| tile[y] | rows[y]);
            }
        });
        Stack::from_tiles(&tiles)
    } else {
        let quadrants: [_; 4] = array::from_fn(|index| mapped(square.quadrant(index)?, map, memo));
        Stack::from_quadrants(quadrants.each_ref().map(Option::as_ref))
    };
    memo.insert(square.key(), result.clone());
    result
}

/// Calls `visit` with each state above 0 that occurs in `tile`, and with the cells in that state. The states are found
/// by splitting the cells on one plane after another.
fn for_each_state(tile: StackView<'_>, mut visit: impl FnMut(State, &Tile)) {
    fn split(rows: &Tile, planes: &[&Tile], high_bits: State, visit: &mut impl FnMut(State, &Tile)) {
        if *rows == [0; 64] {
            return;
        }
        match planes.split_last() {
            None => visit(high_bits, rows),
            Some((plane, lower)) => {
                split(&array::from_fn(|y| rows[y] & !plane[y]), lower, high_bits << 1, visit);
                split(&array::from_fn(|y| rows[y] & plane[y]), lower, high_bits << 1 | 1, visit);
            }
        }
    }
    split(Node::rows(Some(tile.occupied)), &tile.tiles(), 0, &mut visit);
}
