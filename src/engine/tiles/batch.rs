//! A batch stacks the rows that several tiles need, so that the kernel can advance them as one column.
//!
//! Where two unrelated runs of rows meet in the column, each gives the other wrong neighbours. The errors reach only
//! the band at each end of a run, and those bands are thrown away.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. A
//! band is four rows. A wall is an edge of the world that does not wrap.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::array;
use std::ops::Range;

use super::bands::{Band, Bands};
use super::cells::{HALO, SIDE, TileRows, TileShape};
use super::map::TileSlot;
use super::wakes::TileVisit;
use crate::engine::kernel::{Lanes, Logic, ROW_MULTIPLE, advance_rows};
use crate::life::Edges;

/// The most rows in a batch. They are few enough to stay in the processor's nearest cache.
const MOST_ROWS: usize = 512;
pub const WHOLE_TILE_ROWS: usize = SIDE + 2 * HALO;

#[repr(align(64))]
struct BatchRows([u64; MOST_ROWS]);

impl Default for BatchRows {
    fn default() -> Self {
        Self([0; MOST_ROWS])
    }
}

/// The stacked rows of several tiles. Either every tile in a batch touches a wall, or none does.
#[derive(Default)]
pub struct Batch {
    rows: Box<BatchRows>,
    spare: Box<BatchRows>,
    /// The number of rows in use.
    pub length: usize,
    pub members: Vec<BatchMember>,
}

/// One tile in a batch.
pub struct BatchMember {
    pub slot: TileSlot,
    pub shape: TileShape,
    /// The bands that were copied into the batch.
    read: Bands,
    /// The bands that come out right, and are stored back in the tile.
    pub written: Bands,
    /// The tile's rows within the batch.
    rows: Range<usize>,
}

impl Batch {
    /// Whether another tile might not fit.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.length + WHOLE_TILE_ROWS > MOST_ROWS
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.members.clear();
        self.length = 0;
    }

    /// Appends the bands that a visit must read, with their halo. `around` holds the indices in `tiles` of the eight
    /// neighbours, in reading order.
    #[inline(always)]
    pub fn add(
        &mut self,
        TileVisit { slot, changed }: TileVisit,
        shape: TileShape,
        around: &[TileSlot; 8],
        tiles: &[TileRows],
    ) {
        // In a tile that is cut short, the southern halo does not lie next to the fourteenth band as `Bands` assumes.
        // Such a tile is therefore worked out whole.
        let is_short = shape.height() < SIDE;
        let written = if is_short { Bands::ALL } else { changed.spread() }.with_rows(0, shape.height());
        let read = if is_short { Bands::ALL } else { written.spread() };
        let [north_west, north, north_east, west, east, south_west, south, south_east] = *around;
        let rows_of = |slot: TileSlot| &tiles[slot as usize].0;
        let start = self.length;
        let out = &mut self.rows.0[start..][..WHOLE_TILE_ROWS];
        let mut length = 0;
        if read.meets(Bands::NORTH_HALO) {
            let first = usize::from(shape.down.before).clamp(HALO, SIDE) - HALO;
            join([rows_of(north_west), rows_of(north), rows_of(north_east)], first, shape, out);
            length = HALO;
        }
        let beside = [rows_of(west), rows_of(slot), rows_of(east)];
        for index in read.own() {
            join(beside, index * HALO, shape, &mut out[length..]);
            length += HALO;
        }
        if read.meets(Bands::SOUTH_HALO) {
            length -= SIDE - shape.height();
            join([rows_of(south_west), rows_of(south), rows_of(south_east)], 0, shape, &mut out[length..]);
            length += HALO;
        }
        self.length += length;
        self.members.push(BatchMember { slot, shape, read, written, rows: start..start + length });
    }

    /// Advances every row by `generations`. A batch at a wall goes one generation at a time, because the cells beyond
    /// the wall must be set again before each.
    #[inline(always)]
    pub fn advance<S: Lanes>(&mut self, simd: S, logic: &mut impl Logic<S>, generations: usize, edges: Edges) {
        let has_walls = self.members.first().is_some_and(|member| member.shape.has_wall());
        let (rounds, generations_per_round) = if has_walls { (generations, 1) } else { (1, generations) };
        let column = &mut self.rows.0[..self.length.next_multiple_of(ROW_MULTIPLE)];
        for _ in 0..rounds {
            if has_walls {
                for member in &self.members {
                    fill_beyond_walls(&mut column[member.rows.clone()], member, edges);
                }
            }
            advance_rows(simd, logic, column, &mut self.spare.0, generations_per_round);
        }
    }

    /// Returns the new cells of `member`'s band `index`, without the halo. The band must be in `member.written`.
    #[inline(always)]
    pub fn band(&self, member: &BatchMember, index: usize) -> Band {
        let rows = &self.rows.0[member.rows.start + member.read.count_before(index) * HALO..][..HALO];
        let band: Band = array::from_fn(|row| rows[row] & member.shape.own_bits());
        let own_rows = member.shape.height() - index * HALO;
        if own_rows < HALO { array::from_fn(|row| if row < own_rows { band[row] } else { 0 }) } else { band }
    }
}

/// Writes to `out` four rows of the tile `own`, starting at row `first`, with their halo from `west` and `east`.
#[inline(always)]
fn join([west, own, east]: [&[u64; SIDE]; 3], first: usize, shape: TileShape, out: &mut [u64]) {
    let (west, own, east) = (&west[first..][..HALO], &own[first..][..HALO], &east[first..][..HALO]);
    let band: Band =
        array::from_fn(|row| west[row] >> (shape.across.before % 64) | own[row] | east[row] << (shape.across.own % 64));
    out[..HALO].copy_from_slice(&band);
}

/// Sets the cells just beyond a tile's walls, for one generation.
#[inline(always)]
fn fill_beyond_walls(rows: &mut [u64], &BatchMember { shape, read, .. }: &BatchMember, edges: Edges) {
    let mirrored = if edges == Edges::Mirror { u64::MAX } else { 0 };
    let west = u64::from(shape.across.has_wall_before) << (HALO - 1);
    let east = u64::from(shape.across.has_wall_after) << HALO << shape.across.own;
    for row in &mut *rows {
        *row = *row & !(west | east) | (*row >> 1 & west | *row << 1 & east) & mirrored;
    }
    if shape.down.has_wall_before && read.meets(Bands::NORTH_HALO) {
        rows[HALO - 1] = rows[HALO] & mirrored;
    }
    if shape.down.has_wall_after && read.meets(Bands::SOUTH_HALO) {
        let beyond = rows.len() - HALO;
        rows[beyond] = rows[beyond - 1] & mirrored;
    }
}
