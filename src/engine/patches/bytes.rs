//! A byte a cell, for any rule. Only the cells beside a change are worked out.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::changes::set_bits;
use super::patch::{Around, Patch, PatchRule, Window};
use crate::engine::memo::{BlockRows, Memo};
use crate::life::{MAX_PLANES, StackView, State, Tile, planes_of};

/// One more row, so that four bytes can be read from any cell.
#[repr(align(64))]
pub struct Bytes([[State; 64]; 65]);

#[derive(Clone)]
pub struct ByteRule(pub Arc<Memo>);

impl PatchRule for ByteRule {
    type Cells = Box<Bytes>;

    const NANOSECONDS_PER_ROW: usize = 30;

    fn empty(&self) -> Box<Bytes> {
        Box::new(Bytes([[0; 64]; 65]))
    }

    fn bytes(&self) -> usize {
        size_of::<Bytes>()
    }

    fn load(&self, tile: StackView<'_>) -> Box<Bytes> {
        let mut cells = self.empty();
        cells.0[..64].copy_from_slice(&tile.states());
        cells
    }

    fn planes(cells: &Box<Bytes>) -> ArrayVec<Tile, MAX_PLANES> {
        let mut planes = [[0; 64]; MAX_PLANES];
        for (y, row) in cells.0[..64].iter().enumerate().filter(|(_, row)| **row != [0; 64]) {
            for (plane, bits) in planes.iter_mut().zip(planes_of(row)) {
                plane[y] = bits;
            }
        }
        planes.into()
    }

    fn get(cells: &Box<Bytes>, x: usize, y: usize) -> State {
        cells.0[y][x]
    }

    fn set(&self, cells: &mut Box<Bytes>, x: usize, y: usize, state: State) {
        cells.0[y][x] = state;
    }

    fn step(&self, around: Around<'_, Box<Bytes>>, inside: Window, _: u128, next: &mut Patch<Box<Bytes>>) {
        next.changes.clear();
        let own = &around[4].cells.0;
        let (due_rows, near_changes) = near_changes(&around);
        for y in set_bits(due_rows & inside.rows) {
            let due = (near_changes[y] | near_changes[y + 1] | near_changes[y + 2]) & inside.columns;
            let on_border = if y == 0 || y == 63 { u64::MAX } else { 1 << 63 | 1 };
            let row = &mut next.cells.0[y];
            *row = own[y];
            let mut changed = 0;
            let mut work_out = |x: usize, block| {
                row[x] = self.0.next(block);
                changed |= u64::from(row[x] != own[y][x]) << x;
            };
            for x in set_bits(due & !on_border) {
                work_out(x, block_within(own, x, y));
            }
            for x in set_bits(due & on_border) {
                work_out(x, block_across(&around, x, y));
            }
            next.changes.add(y, changed);
        }
    }

    fn commit(cells: &mut Box<Bytes>, next: &mut Patch<Box<Bytes>>) {
        for y in set_bits(next.changes.rows) {
            cells.0[y] = next.cells.0[y];
        }
    }
}

/// The rows that may change. With them, for each row from the one above the patch to the one below, the columns that
/// have a change in them or beside them.
#[inline]
fn near_changes(around: &Around<'_, Box<Bytes>>) -> (u64, [u64; 66]) {
    let widened = |first: usize, y: usize| {
        let [west, middle, east] = [&around[first].changes, &around[first + 1].changes, &around[first + 2].changes];
        let own = middle.row(y);
        own | own << 1 | own >> 1 | (west.east_rows >> y & 1) | (east.west_rows >> y) << 63
    };
    let rows = around[3].changes.east_rows | around[4].changes.rows | around[5].changes.west_rows;
    let mut near = [0; 66];
    near[0] = widened(0, 63);
    near[65] = widened(6, 0);
    for y in set_bits(rows) {
        near[y + 1] = widened(3, y);
    }
    (rows | rows << 1 | rows >> 1 | u64::from(near[0] != 0) | u64::from(near[65] != 0) << 63, near)
}

/// For a cell whose neighbours are all in the patch.
#[inline]
fn block_within(cells: &[[State; 64]; 65], x: usize, y: usize) -> BlockRows {
    let first = (y * 64 + x).wrapping_sub(65).min(61 * 64 + 61);
    let bytes = &cells.as_flattened()[first..first + 132];
    let row = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    [row(0), row(64), row(128)]
}

#[inline]
fn block_across(around: &Around<'_, Box<Bytes>>, x: usize, y: usize) -> BlockRows {
    // From the top-left of all nine patches.
    let state = |x: usize, y: usize| u32::from(around[y / 64 * 3 + x / 64].cells.0[y % 64][x % 64]);
    let row = |y: usize| state(x + 63, y) | state(x + 64, y) << 8 | state(x + 65, y) << 16;
    [row(y + 63), row(y + 64), row(y + 65)]
}
