//! Patches that store one byte for each cell, which suits any rule. Only the cells beside a change are worked out.
//!
//! A patch is a square of 64 × 64 cells, the unit in which this engine stores a world. A cell is due if it or a
//! neighbour changed in the last generation. The [`Memo`] is a cache of the rule's answers for blocks of 3 × 3 cells.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::changes::{Changes, set_bits};
use super::patch::{CENTRE, Patch, PatchRule, PatchWindow, PatchesAround};
use crate::engine::interface::TileCosts;
use crate::engine::kernel::Vectors;
use crate::engine::memo::{BlockRows, Memo};
use crate::life::{MAX_PLANES, StackView, State, Tile, tiles_of};

/// The places of some of the nine patches in a [`PatchesAround`], which is in reading order.
const NORTH_WEST: usize = 0;
const WEST: usize = 3;
const EAST: usize = 5;
const SOUTH_WEST: usize = 6;

const NANOSECONDS_PER_PATCH: usize = 40;
const NANOSECONDS_PER_CHANGE: usize = 10;

/// The states of a patch. A spare row at the end lets four bytes be read starting at any cell.
#[repr(align(64))]
pub struct Bytes([[State; 64]; 65]);

#[derive(Clone)]
pub struct ByteRule {
    memo: Arc<Memo>,
    level: Level,
}

impl ByteRule {
    pub fn new(memo: Arc<Memo>, vectors: Vectors) -> Self {
        Self { memo, level: vectors.portable() }
    }

    /// Writes to `next` the rows of the middle patch that have due cells `inside` the world, and records their changes.
    #[inline(always)]
    fn work_out<S: Simd>(
        &self,
        simd: S,
        around: &PatchesAround<'_, Box<Bytes>>,
        inside: PatchWindow,
        next: &mut Patch<Box<Bytes>>,
    ) {
        let memo = self.memo.reader();
        let own = &around[CENTRE].cells.0;
        let near = NearChanges::of(around, self.memo.sees_corners());
        for y in set_bits(near.due_rows & inside.rows) {
            let due = (near.above_or_below[y] | near.beside[y] | near.above_or_below[y + 2]) & inside.columns;
            let on_border = if y == 0 || y == 63 { u64::MAX } else { 1 << 63 | 1 };
            let row = &mut next.cells.0[y];
            *row = own[y];
            for x in set_bits(due & !on_border) {
                row[x] = memo.next(block_within(own, x, y));
            }
            for x in set_bits(due & on_border) {
                row[x] = memo.next(block_across(around, x, y));
            }
        }
        // Changes are found in a second loop, because reading a whole row straight after writing its bytes would stall
        // the processor.
        for y in set_bits(near.due_rows & inside.rows) {
            let [new, old] = [&next.cells.0[y], &own[y]];
            next.changes
                .add(y, u8x64::load_array_ref(simd, new).simd_ne(u8x64::load_array_ref(simd, old)).to_bitmask());
        }
    }
}

impl PatchRule for ByteRule {
    type Cells = Box<Bytes>;

    const COSTS: TileCosts =
        TileCosts { pace: 4e-6, shortest_trial: 64.0, dense: f64::INFINITY, large: 256, sparse: 400 };

    fn nanoseconds_after(changes: &Changes) -> usize {
        NANOSECONDS_PER_PATCH + NANOSECONDS_PER_CHANGE * changes.count as usize
    }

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
        tiles_of(&cells.0[..64]).into()
    }

    fn get(cells: &Box<Bytes>, x: usize, y: usize) -> State {
        cells.0[y][x]
    }

    fn set(&self, cells: &mut Box<Bytes>, x: usize, y: usize, state: State) {
        cells.0[y][x] = state;
    }

    fn step(&self, around: PatchesAround<'_, Box<Bytes>>, inside: PatchWindow, _: u128, next: &mut Patch<Box<Bytes>>) {
        next.changes.clear();
        dispatch!(self.level, simd => self.work_out(simd, &around, inside, next));
    }

    fn commit(cells: &mut Box<Bytes>, next: &mut Patch<Box<Bytes>>) {
        for y in set_bits(next.changes.rows) {
            cells.0[y] = next.cells.0[y];
        }
    }
}

/// The columns that the last generation's changes can affect.
struct NearChanges {
    due_rows: u64,
    /// For each row, the columns that the row's own changes affect.
    beside: [u64; 64],
    /// For each row, the columns that its changes affect in the rows above and below it. Index 0 is the row above the
    /// patch, and index 65 is the row below the patch.
    above_or_below: [u64; 66],
}

impl NearChanges {
    #[inline(always)]
    fn of(around: &PatchesAround<'_, Box<Bytes>>, sees_corners: bool) -> Self {
        // This gives the columns that the changes in row `y` affect, first in that row and then in the rows next to it.
        // `first` is the westernmost of three patches side by side.
        let spread = |first: usize, y: usize| {
            let [west, middle, east] = [&around[first].changes, &around[first + 1].changes, &around[first + 2].changes];
            let own = middle.row(y);
            let wide = own | own << 1 | own >> 1 | (west.east_rows >> y & 1) | (east.west_rows >> y) << 63;
            [wide, if sees_corners { wide } else { own }]
        };
        let rows = around[WEST].changes.east_rows | around[CENTRE].changes.rows | around[EAST].changes.west_rows;
        let [_, above] = spread(NORTH_WEST, 63);
        let [_, below] = spread(SOUTH_WEST, 0);
        let due_rows = rows | rows << 1 | rows >> 1 | u64::from(above != 0) | u64::from(below != 0) << 63;
        let mut near = Self { due_rows, beside: [0; 64], above_or_below: [0; 66] };
        near.above_or_below[0] = above;
        near.above_or_below[65] = below;
        for y in set_bits(rows) {
            [near.beside[y], near.above_or_below[y + 1]] = spread(WEST, y);
        }
        near
    }
}

/// The index of the top-left cell of the last 3 × 3 block that lies within a patch.
const LAST_BLOCK_START: usize = 61 * 64 + 61;
/// The bytes that reading a block spans: two whole rows, and four bytes of the third.
const BLOCK_SPAN: usize = 2 * 64 + 4;

/// Returns the 3 × 3 block round a cell whose neighbours are all in the same patch.
#[inline(always)]
fn block_within(cells: &[[State; 64]; 65], x: usize, y: usize) -> BlockRows {
    // The block starts one row up and one column left. The limit is never passed, and only spares a bounds check.
    let first = (y * 64 + x).wrapping_sub(64 + 1).min(LAST_BLOCK_START);
    let bytes = &cells.as_flattened()[first..first + BLOCK_SPAN];
    let row = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    [row(0), row(64), row(128)]
}

/// Returns the 3 × 3 block round a cell on the border of the middle patch.
#[inline(always)]
fn block_across(around: &PatchesAround<'_, Box<Bytes>>, x: usize, y: usize) -> BlockRows {
    // These coordinates count from the top-left corner of the nine patches.
    let state = |x: usize, y: usize| u32::from(around[y / 64 * 3 + x / 64].cells.0[y % 64][x % 64]);
    let row = |y: usize| state(x + 63, y) | state(x + 64, y) << 8 | state(x + 65, y) << 16;
    [row(y + 63), row(y + 64), row(y + 65)]
}
