//! A sheet: a rectangle of cells, one bit each, that the kernel advances as a whole.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::ops::Range;
use std::{iter, mem};

use bytemuck::{Pod, Zeroable};

use crate::engine::kernel::{Ends, Job, Kernel, Lanes, Logic, step_lone_strip, step_strip};
use crate::life::Edges;

const ROWS_PER_LINE: usize = 8;

/// Eight rows, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct GridLine([u64; ROWS_PER_LINE]);

/// A rectangle of cells, stored in vertical strips that are 64 cells wide.
///
/// The first strip, and the first row of each strip, hold ghost cells, which stand for what lies beyond the edges. So
/// cell (x, y) is in strip `x / 64 + 1` at row `y + 1`. More ghost cells follow the last column and the last row, and
/// whatever lies past those is junk. A strip's rows are dealt out to lanes, in the order that `kernel/logic.rs`
/// describes.
pub struct GridSheet {
    shape: GridShape,
    edges: Edges,
    /// The present generation, one strip after another.
    front: Vec<GridLine>,
    /// The room in which the next generation is written.
    back: Vec<GridLine>,
}

#[derive(Clone, Copy)]
struct GridShape {
    columns: usize,
    rows: usize,
    /// The number of rows in one of the kernel's vectors.
    lanes: usize,
}

impl GridShape {
    /// Returns the number of strips that hold real cells, which leaves out the ghost strip on each side.
    fn strips(self) -> usize {
        self.columns.div_ceil(64)
    }

    /// Returns the number of rows that are stored for each strip, with its ghost rows and padding.
    fn stride(self) -> usize {
        (self.rows + 2).next_multiple_of(ROWS_PER_LINE)
    }

    fn lines(self) -> usize {
        (self.strips() + 2) * self.stride() / ROWS_PER_LINE
    }

    /// Returns the index at which `row` is stored within a strip. The upper ghost row is row 0.
    fn place(self, row: usize) -> usize {
        let length = self.stride() / self.lanes;
        row % length * self.lanes + row / length
    }

    /// Returns [`Self::place`] for each of `rows`, without a division for each.
    fn places(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        let stride = self.stride();
        let next = move |&place: &usize| {
            Some(if place + self.lanes < stride { place + self.lanes } else { place + self.lanes - stride + 1 })
        };
        iter::successors(Some(self.place(rows.start)), next).take(rows.len())
    }

    /// Copies column `from` to column `to`, or clears `to` if `from` is `None`. Columns count from the start of the
    /// western ghost strip.
    #[inline(always)]
    fn copy_column(self, lines: &mut [GridLine], from: Option<usize>, to: usize) {
        let length = self.stride() / ROWS_PER_LINE;
        let strip = |column: usize| column / 64 * length..(column / 64 + 1) * length;
        let (from, source_mask) = from.map_or((to, 0), |from| (from, 1));
        let merged =
            |source: u64, target: u64| target & !(1 << (to % 64)) | (source >> (from % 64) & source_mask) << (to % 64);
        if let Ok([sources, targets]) = lines.get_disjoint_mut([strip(from), strip(to)]) {
            for (GridLine(sources), GridLine(targets)) in sources.iter().zip(targets) {
                *targets = std::array::from_fn(|row| merged(sources[row], targets[row]));
            }
        } else {
            for GridLine(rows) in &mut lines[strip(to)] {
                *rows = rows.map(|row| merged(row, row));
            }
        }
    }

    #[inline(always)]
    fn fill_ghost_columns(self, lines: &mut [GridLine], edges: Edges) {
        let [west, east] = beyond(edges, 64, 63 + self.columns);
        self.copy_column(lines, west, 63);
        self.copy_column(lines, east, 64 + self.columns);
    }

    /// Returns the place of each ghost row within a strip, with the place that it is filled from, or `None` if it is
    /// dead.
    fn ghost_rows(self, edges: Edges) -> [(usize, Option<usize>); 2] {
        let [north, south] = beyond(edges, self.place(1), self.place(self.rows));
        [(0, north), (self.place(self.rows + 1), south)]
    }
}

/// Returns the positions that are copied to the ghost cells before `first` and after `last`. `None` means dead cells.
#[inline(always)]
fn beyond(edges: Edges, first: usize, last: usize) -> [Option<usize>; 2] {
    match edges {
        Edges::Wrap => [Some(last), Some(first)],
        Edges::Mirror => [Some(first), Some(last)],
        _ => [None; 2],
    }
}

#[inline(always)]
fn fill_ghost_rows(strip: &mut [u64], ghosts: [(usize, Option<usize>); 2]) {
    for (ghost, from) in ghosts {
        strip[ghost] = from.map_or(0, |from| strip[from]);
    }
}

impl GridSheet {
    /// Returns the bytes that one copy of the cells takes. A sheet holds two copies.
    pub fn bytes(columns: usize, rows: usize) -> u64 {
        (GridShape { columns, rows, lanes: 1 }.lines() * size_of::<GridLine>()) as u64
    }

    /// Creates an empty sheet. Returns `None` if the system has no memory for it.
    pub fn new(columns: usize, rows: usize, lanes: usize, edges: Edges) -> Option<Self> {
        let shape = GridShape { columns, rows, lanes };
        let blank = || bytemuck::try_zeroed_vec(shape.lines()).ok();
        Some(Self { shape, edges, front: blank()?, back: blank()? })
    }

    pub fn clear(&mut self) {
        self.front.fill(GridLine::zeroed());
    }

    pub fn strips(&self) -> usize {
        self.shape.strips()
    }

    /// Fills `out` with rows of the strip that starts at column `64 * strip`, from row `first` on. The rows of the last
    /// strip may have junk beyond the last column.
    pub fn read(&self, strip: usize, first: usize, out: &mut [u64]) {
        let words: &[u64] = &bytemuck::cast_slice(&self.front)[(strip + 1) * self.shape.stride()..];
        for (place, row) in self.shape.places(first + 1..first + 1 + out.len()).zip(out) {
            *row = words[place];
        }
    }

    /// Copies `rows` into the strip that starts at column `64 * strip`, from row `first` on.
    pub fn write(&mut self, strip: usize, first: usize, rows: &[u64]) {
        let words: &mut [u64] = &mut bytemuck::cast_slice_mut(&mut self.front)[(strip + 1) * self.shape.stride()..];
        for (place, &row) in self.shape.places(first + 1..first + 1 + rows.len()).zip(rows) {
            words[place] = row;
        }
    }

    /// Copies the same `rows` of every strip to `out`, one strip after another.
    pub fn read_rows(&self, rows: Range<usize>, out: &mut Vec<u64>) {
        out.resize(self.strips() * rows.len(), 0);
        for (strip, out) in out.chunks_exact_mut(rows.len()).enumerate() {
            self.read(strip, rows.start, out);
        }
    }

    /// Copies `words`, laid out as [`Self::read_rows`] gives them, into `rows` of every strip.
    pub fn write_rows(&mut self, rows: Range<usize>, words: &[u64]) {
        for (strip, words) in words.chunks_exact(rows.len()).enumerate() {
            self.write(strip, rows.start, words);
        }
    }

    /// Clears the junk beyond the last column.
    pub fn clear_junk(&mut self) {
        let own = u64::MAX >> (self.shape.strips() * 64 - self.shape.columns);
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.front);
        for row in &mut words[self.shape.strips() * self.shape.stride()..][..self.shape.stride()] {
            *row &= own;
        }
    }

    pub fn advance(&mut self, generations: usize, kernel: &Kernel) {
        kernel.run(Advance { sheet: self, generations });
    }
}

struct Advance<'a> {
    sheet: &'a mut GridSheet,
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) {
        // Local copies can stay in registers. The compiler cannot tell that writing cells leaves the sheet's own fields
        // alone.
        let shape = self.sheet.shape;
        let edges = self.sheet.edges;
        let mut front = &mut self.sheet.front[..];
        let mut back = &mut self.sheet.back[..];
        let stride = shape.stride();
        let ghosts = shape.ghost_rows(edges);
        // A sheet that is one strip wide needs no ghost columns, since `Ends` supplies the cells beyond its sides.
        if let Ok(columns @ ..=64) = u32::try_from(shape.columns) {
            let [mut from, mut to] =
                [front, back].map(|lines| &mut bytemuck::cast_slice_mut(lines)[stride..][..stride]);
            let ends = Ends::new(columns, edges);
            for _ in 0..self.generations {
                fill_ghost_rows(from, ghosts);
                step_lone_strip(simd, logic, ends, from, to);
                mem::swap(&mut from, &mut to);
            }
        } else {
            for _ in 0..self.generations {
                shape.fill_ghost_columns(front, edges);
                let from: &mut [u64] = bytemuck::cast_slice_mut(front);
                let to: &mut [u64] = bytemuck::cast_slice_mut(back);
                // The ghost rows are filled after the ghost columns, since reading a vector soon after writing one row
                // of it would stall the processor.
                for strip in 0..shape.strips() + 2 {
                    fill_ghost_rows(&mut from[strip * stride..], ghosts);
                }
                for strip in 0..shape.strips() {
                    let (west, rest) = from[strip * stride..].split_at(stride);
                    let (centre, rest) = rest.split_at(stride);
                    step_strip(simd, logic, [west, centre, &rest[..stride]], &mut to[(strip + 1) * stride..][..stride]);
                }
                mem::swap(&mut front, &mut back);
            }
        }
        if self.generations % 2 == 1 {
            mem::swap(&mut self.sheet.front, &mut self.sheet.back);
        }
    }
}
