//! A grid cut into horizontal bands, which fit a core's cache and can run side by side.
//!
//! Each band is stored in a [`GridSheet`] with its halos: copies of the nearest `HALO` rows of the adjacent bands.
//! So a band can run that many generations alone. Such a run is a round, and the halos are copied afresh for each
//! round.
//!
//! A tile is a square of 64 × 64 cells, and a strip is a column of tiles.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::sample::BusyShare;
use super::sheet::GridSheet;
use crate::engine::interface::{Engine, Work, at_most};
use crate::engine::kernel::Kernel;
use crate::engine::threads::{Threads, with_all_awake};
use crate::life::{Cells, Edges, Error, MemoryBudget, Pattern, Progress, Size, TILE_BYTES, Tile, WidePoint};

const HALO: usize = 16;
/// The size to aim for in one copy of a band's cells. Two copies should fit in the level-2 cache.
const BAND_BYTES: usize = 256 << 10;
/// The fewest cells that are worth a thread under Life. With fewer, handing a band over costs more than it saves.
const CELLS_PER_THREAD: usize = 1 << 18;
/// The most cell updates in a round under Life, unless one generation takes more. The clock and the cancel flag are
/// checked between rounds.
const ROUND_CELLS: usize = 1 << 30;
/// The most generations in a round of a grid that has only one band.
const LONGEST_ROUND: usize = 256;
/// The number of tiles that are sampled to estimate how much of the grid is busy.
const SAMPLES: usize = 48;
const FEWEST_BAND_ROWS: usize = 128;
/// The fewest cell updates under Life for which it is worth waking other threads.
const WORTH_SHARING: u128 = 1 << 24;
const CELLS_PER_TILE: u64 = 64 * 64;
/// The level of a square that covers the largest grid.
const WHOLE_GRID_LEVEL: u8 = 16;

pub struct Grid {
    kernel: Arc<Kernel>,
    size: Size,
    layout: BandLayout,
    sheets: Vec<GridSheet>,
    /// Each band's first and last rows, from which its neighbours fill their halos. A round reads the first list and
    /// writes the second, and then the two are swapped.
    rims: [Vec<Rim>; 2],
}

/// The first and the last `HALO` rows that a band owns.
#[derive(Clone, Default)]
struct Rim {
    top: Vec<u64>,
    bottom: Vec<u64>,
}

#[derive(Clone, Copy)]
struct BandLayout {
    rows: usize,
    /// The rows that each band owns, except the last, which takes whatever is left. The number is a multiple of 64, so
    /// that a tile lies in one band.
    band_rows: usize,
    wraps: bool,
}

impl BandLayout {
    fn new(size: Size, edges: Edges, kernel: &Kernel, threads: &Threads) -> Self {
        let (rows, columns) = (size.rows() as usize, size.columns() as usize);
        let for_cache = (rows * columns / 8).div_ceil(BAND_BYTES);
        let bands = match rows * columns / (CELLS_PER_THREAD / kernel.cost()) {
            0 | 1 => 1,
            most => for_cache.next_multiple_of(threads.count().min(most)),
        };
        Self {
            rows,
            band_rows: rows.div_ceil(bands).next_multiple_of(64).max(FEWEST_BAND_ROWS),
            wraps: edges == Edges::Wrap,
        }
    }

    /// Returns the number of bands. A remainder of fewer than `HALO` rows could not fill a halo, so it joins the band
    /// before it.
    fn bands(self) -> usize {
        ((self.rows + self.band_rows - HALO) / self.band_rows).max(1)
    }

    /// Returns the rows that `band` owns, counted within its sheet, and the sheet's height with its halos.
    fn sheet(self, band: usize) -> (Range<usize>, usize) {
        let is_last = band + 1 == self.bands();
        let halo = |is_inner: bool| if is_inner || (self.wraps && self.bands() > 1) { HALO } else { 0 };
        let start = halo(band > 0);
        let end = start + if is_last { self.rows - band * self.band_rows } else { self.band_rows };
        (start..end, end + halo(!is_last))
    }

    /// Copies the first and last rows that `band` owns from its sheet to the rim. A lone band needs no rim.
    fn read_rim(self, band: usize, sheet: &GridSheet, Rim { top, bottom }: &mut Rim) {
        let (own, _) = self.sheet(band);
        if self.bands() > 1 {
            sheet.read_rows(own.start..own.start + HALO, top);
            sheet.read_rows(own.end - HALO..own.end, bottom);
        }
    }

    /// Returns the band that holds row `row` of the 64 × 64 tiles, and the rows that those tiles take in the band's
    /// sheet.
    fn tile_rows(self, row: usize) -> (usize, Range<usize>) {
        let band = (row * 64 / self.band_rows).min(self.bands() - 1);
        let (own, _) = self.sheet(band);
        let start = own.start + row * 64 - band * self.band_rows;
        (band, start..own.end.min(start + 64))
    }
}

impl Grid {
    /// Creates an empty grid, or fails if it does not fit in memory.
    pub fn new(
        size: Size,
        edges: Edges,
        budget: MemoryBudget,
        kernel: &Arc<Kernel>,
        threads: &Threads,
    ) -> Result<Self, Error> {
        let layout = BandLayout::new(size, edges, kernel, threads);
        let columns = size.columns() as usize;
        let heights = (0..layout.bands()).map(|band| layout.sheet(band)).map(|(_, height)| height);
        let copy: u64 = heights.clone().map(|rows| GridSheet::bytes(columns, rows)).sum();
        let snapshot = size.cells() / CELLS_PER_TILE * TILE_BYTES;
        budget.check(2 * copy + snapshot)?;
        let sheets: Option<_> = heights.map(|rows| GridSheet::new(columns, rows, kernel.lanes(), edges)).collect();
        Ok(Self {
            kernel: Arc::clone(kernel),
            size,
            layout,
            sheets: sheets.ok_or(budget.exceeded())?,
            rims: [(); 2].map(|()| vec![Rim::default(); layout.bands()]),
        })
    }

    /// Estimates, from a random sample, the share of the grid that the tile engine would have to work on.
    pub fn busy_share(&self, random: &mut fastrand::Rng) -> f64 {
        let columns = self.size.columns() as usize;
        let sample = |_| {
            let (band, rows) = self.layout.tile_rows(random.usize(..self.layout.rows) / 64);
            let strip = random.usize(..columns) / 64;
            let mut tile = [0; 64];
            self.sheets[band].read(strip, rows.start, &mut tile[..rows.len()]);
            tile.map(|row| row & u64::MAX >> (strip * 64 + 64).saturating_sub(columns))
        };
        let samples: Vec<Tile> = (0..SAMPLES).map(sample).collect();
        self.kernel.run(BusyShare(&samples))
    }

    /// Advances every band by `generations`. Each band fills its halos, runs, and saves its own first and last rows for
    /// the next round. No band waits for another during a round.
    fn round(&mut self, generations: usize, is_parallel: bool) {
        let kernel = &*self.kernel;
        let layout = self.layout;
        let [rims, next_rims] = &mut self.rims;
        let run = |(band, (sheet, rim)): (usize, (&mut GridSheet, &mut Rim))| {
            let (own, height) = layout.sheet(band);
            if own.start > 0 {
                sheet.write_rows(0..HALO, &rims[(band + rims.len() - 1) % rims.len()].bottom);
            }
            if own.end < height {
                sheet.write_rows(own.end..height, &rims[(band + 1) % rims.len()].top);
            }
            sheet.advance(generations, kernel);
            layout.read_rim(band, sheet, rim);
        };
        if is_parallel {
            self.sheets.par_iter_mut().zip(next_rims).enumerate().for_each(run);
        } else {
            self.sheets.iter_mut().zip(next_rims).enumerate().for_each(run);
        }
        self.rims.swap(0, 1);
    }

    fn run(&mut self, remaining: &mut u128, work: Work<'_>, is_parallel: bool) -> Result<(), Error> {
        let cells = self.size.rows() as usize * self.size.columns() as usize;
        let limit = if self.sheets.len() == 1 { LONGEST_ROUND } else { HALO };
        let longest = (ROUND_CELLS / self.kernel.cost() / cells).clamp(1, limit);
        while *remaining > 0 {
            work.progress.check()?;
            let generations = at_most(*remaining, longest);
            self.round(generations, is_parallel);
            *remaining -= generations as u128;
            if work.is_overdue() {
                break;
            }
        }
        Ok(())
    }
}

impl Engine for Grid {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        let is_worth_sharing = self.sheets.len() > 1
            && remaining.saturating_mul(self.size.cells().into()) >= WORTH_SHARING / self.kernel.cost() as u128;
        let pool = if is_worth_sharing { work.threads.borrow_pool() } else { None };
        match pool {
            Some(pool) => with_all_awake(&pool, || self.run(remaining, work, true)),
            None => self.run(remaining, work, false),
        }
    }

    fn snapshot(&mut self) -> Cells {
        let mut tiles = Vec::new();
        for sheet in &mut self.sheets {
            sheet.clear_junk();
        }
        for (row, y) in (0..self.layout.rows.div_ceil(64)).zip(0..) {
            let (band, rows) = self.layout.tile_rows(row);
            for (strip, x) in (0..self.sheets[band].strips()).zip(0..) {
                let mut tile = [0; 64];
                self.sheets[band].read(strip, rows.start, &mut tile[..rows.len()]);
                if tile != [0; 64] {
                    tiles.push(((x, y), Box::new(tile)));
                }
            }
        }
        Pattern::from_tiles(tiles).into()
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.sheets.iter_mut().for_each(GridSheet::clear);
        let aligned =
            Pattern::from_root(cells.occupied().square(WidePoint::default(), WHOLE_GRID_LEVEL), WidePoint::default());
        for (corner, tile) in aligned.tiles() {
            progress.check()?;
            let (Ok(strip), Ok(row)) = (usize::try_from(corner.x / 64), usize::try_from(corner.y / 64)) else {
                continue;
            };
            let (band, rows) = self.layout.tile_rows(row);
            self.sheets[band].write(strip, rows.start, &tile[..rows.len()]);
        }
        for (band, (sheet, rim)) in self.sheets.iter().zip(&mut self.rims[0]).enumerate() {
            self.layout.read_rim(band, sheet, rim);
        }
        Ok(())
    }
}
