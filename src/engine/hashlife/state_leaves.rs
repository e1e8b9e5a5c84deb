//! Leaves of 4 × 4 cells with any number of states. Advancing a cell here costs a hundred times what it does in the
//! kernel under Life, so the leaves are small, and more of the work is left to looking up stored results.
//!
//! A leaf is HashLife's smallest square. Advancing four leaves by up to two generations gives their middle 4 × 4 cells
//! as a new leaf. A square of level `n` has a side of `2^n` cells. A tile is a square of 64 × 64 cells.
#![expect(clippy::cast_possible_truncation, reason = "rows are cut into parts on purpose")]

use std::array;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::halt::Halt;
use super::hash::hash_words;
use super::leaves::{Leaves, MOST_SOLVED_AT_ONCE};
use super::squares::{EMPTY, Id, SquareMark, Squares};
use crate::engine::memo::Memo;
use crate::life::{Node, Stack, State, StateTile, TILE_LEVEL, Tile};

type StoredStateLeaf = [AtomicU64; 2];
/// Four rows with a byte for each cell. The westernmost cell is in the lowest byte.
type StateLeaf = [u32; 4];
/// Eight rows of eight cells, with a byte for each cell.
type FourLeaves = [u64; 8];

#[derive(Clone)]
pub struct StateLeaves(pub Arc<Memo>);

impl Leaves for StateLeaves {
    type Stored = StoredStateLeaf;
    type Subtree = Stack;

    const LEVEL: u8 = 2;
    const HANDOVER: f64 = 12e-6;

    #[inline]
    fn solve(
        &self,
        squares: &mut Squares<'_, StoredStateLeaf>,
        ids: &[Id],
        generations: usize,
        mark: SquareMark,
    ) -> Result<(), Halt> {
        let middle = |&id: &Id| {
            let rows = four_leaves(squares, id);
            let rows = match generations {
                0 => rows,
                1 => self.step::<2>(&rows),
                _ => self.step::<2>(&self.step::<1>(&rows)),
            };
            let leaf: StateLeaf = array::from_fn(|y| (rows[y + 2] >> 16) as u32);
            squares.prefetch_leaf(hash_words::<2>(&bytemuck::cast(leaf)));
            leaf
        };
        let middles: ArrayVec<StateLeaf, MOST_SOLVED_AT_ONCE> = ids.iter().map(middle).collect();
        for (&id, &leaf) in ids.iter().zip(&middles) {
            let result = add_leaf(squares, leaf)?;
            squares.set_result(id, mark, result);
        }
        Ok(())
    }

    fn add_tile(squares: &mut Squares<'_, StoredStateLeaf>, tile: &Stack) -> Result<Id, Halt> {
        add_part(squares, &tile.view().states(), Node::rows(Some(tile.view().occupied)), TILE_LEVEL, 0, 0)
    }

    fn tile(squares: &Squares<'_, StoredStateLeaf>, id: Id) -> Option<Stack> {
        let mut states = [[0; 64]; 64];
        for_each_row(squares, id, TILE_LEVEL, 0, 0, &mut |x, y, row| states[y][x..x + 8].copy_from_slice(&row));
        Stack::from_states(&states)
    }

    fn occupied(squares: &Squares<'_, StoredStateLeaf>, id: Id) -> Tile {
        let mut tile = [0; 64];
        for_each_row(squares, id, TILE_LEVEL, 0, 0, &mut |x, y, row| {
            tile[y] |= row.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state != 0)) << x;
        });
        tile
    }
}

impl StateLeaves {
    /// Returns the next generation of the cells that are at least `MARGIN` from the border. The other cells are left 0.
    #[inline]
    fn step<const MARGIN: usize>(&self, rows: &FourLeaves) -> FourLeaves {
        let memo = self.0.reader();
        let mut next = [0; 8];
        for y in MARGIN..8 - MARGIN {
            if rows[y - 1] | rows[y] | rows[y + 1] == 0 {
                continue;
            }
            for x in MARGIN..8 - MARGIN {
                let from_west = |row: u64| (row >> (8 * (x - 1))) as u32;
                let state = memo.next([from_west(rows[y - 1]), from_west(rows[y]), from_west(rows[y + 1])]);
                next[y] |= u64::from(state) << (8 * x);
            }
        }
        next
    }
}

#[inline]
fn leaf(squares: &Squares<'_, StoredStateLeaf>, id: Id) -> StateLeaf {
    let [north, south] = squares.leaf(id);
    bytemuck::cast([north.load(Relaxed), south.load(Relaxed)])
}

/// Returns the cells of the square `id`, whose children must be leaves.
#[inline]
fn four_leaves(squares: &Squares<'_, StoredStateLeaf>, id: Id) -> FourLeaves {
    let leaves = squares.children(id).map(|child| leaf(squares, child));
    array::from_fn(|y| u64::from(leaves[y / 4 * 2][y % 4]) | u64::from(leaves[y / 4 * 2 + 1][y % 4]) << 32)
}

#[inline]
fn add_leaf(squares: &mut Squares<'_, StoredStateLeaf>, leaf: StateLeaf) -> Result<Id, Halt> {
    let words: [u64; 2] = bytemuck::cast(leaf);
    if words == [0; 2] { Ok(EMPTY) } else { squares.add_leaf(&words, hash_words(&words)) }
}

/// Adds the square of `level` whose top left corner is at (`x`, `y`) in a tile, and returns its id.
fn add_part(
    squares: &mut Squares<'_, StoredStateLeaf>,
    states: &StateTile,
    occupied: &Tile,
    level: u8,
    x: usize,
    y: usize,
) -> Result<Id, Halt> {
    let columns = occupied[y..y + (1 << level)].iter().fold(0, |all, row| all | row);
    let columns_in_part = columns >> x << (64 - (1 << level));
    if columns_in_part == 0 {
        return Ok(EMPTY);
    }
    if level == StateLeaves::LEVEL {
        return add_leaf(squares, array::from_fn(|row| u32::from_le_bytes(states[y + row].as_chunks().0[x / 4])));
    }
    let half = 1 << (level - 1);
    let mut children = [EMPTY; 4];
    for (index, child) in children.iter_mut().enumerate() {
        *child = add_part(squares, states, occupied, level - 1, x + index % 2 * half, y + index / 2 * half)?;
    }
    squares.join(children)
}

/// Calls `visit` with the x, the y and the states of each run of eight cells in a row. Empty children are skipped.
fn for_each_row(
    squares: &Squares<'_, StoredStateLeaf>,
    id: Id,
    level: u8,
    x: usize,
    y: usize,
    visit: &mut impl FnMut(usize, usize, [State; 8]),
) {
    if level == StateLeaves::LEVEL + 1 {
        for (y, row) in (y..).zip(four_leaves(squares, id)) {
            visit(x, y, row.to_le_bytes());
        }
        return;
    }
    let half = 1 << (level - 1);
    for (index, child) in squares.children(id).into_iter().enumerate().filter(|&(_, child)| child != EMPTY) {
        for_each_row(squares, child, level - 1, x + index % 2 * half, y + index / 2 * half, visit);
    }
}
