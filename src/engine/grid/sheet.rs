//! A rectangle of cells that can step itself.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::mem;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use crate::engine::kernel::{Job, Kernel, Logic, step_strip};
use crate::life::Edges;

/// Eight rows, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([u64; 8]);

/// Cells lie in vertical strips, 64 wide. The first strip, and the first row of each, are ghosts, so
/// cell (x, y) is in strip `x / 64 + 1` at row `y + 1`. Whatever lies past the ghosts is junk.
pub struct Sheet {
    shape: Shape,
    edges: Edges,
    front: Vec<Line>,
    back: Vec<Line>,
}

#[derive(Clone, Copy)]
struct Shape {
    columns: usize,
    rows: usize,
}

impl Shape {
    /// Strips with cells in them.
    fn strips(self) -> usize {
        self.columns.div_ceil(64)
    }

    fn stride(self) -> usize {
        (self.rows + 2).next_multiple_of(8)
    }

    fn lines(self) -> usize {
        (self.strips() + 2) * self.stride() / 8
    }

    /// Sets the column `to` from the column `from`, or clears it. Both count from the ghost strip.
    #[inline(always)]
    fn copy_column(self, lines: &mut [Line], from: Option<usize>, to: usize) {
        let length = self.stride() / 8;
        let strip = |column: usize| column / 64 * length..(column / 64 + 1) * length;
        let (from, wanted) = from.map_or((to, 0), |from| (from, 1));
        let merged =
            |source: u64, target: u64| target & !(1 << (to % 64)) | (source >> (from % 64) & wanted) << (to % 64);
        if let Ok([sources, targets]) = lines.get_disjoint_mut([strip(from), strip(to)]) {
            for (Line(sources), Line(targets)) in sources.iter().zip(targets) {
                *targets = std::array::from_fn(|row| merged(sources[row], targets[row]));
            }
        } else {
            for Line(rows) in &mut lines[strip(to)] {
                *rows = rows.map(|row| merged(row, row));
            }
        }
    }

    #[inline(always)]
    fn fill_ghosts(self, lines: &mut [Line], edges: Edges) {
        let beyond = |first: usize, last: usize| match edges {
            Edges::Wrap => (Some(last), Some(first)),
            Edges::Mirror => (Some(first), Some(last)),
            Edges::Dead | Edges::Unlimited => (None, None),
        };
        let (north, south) = beyond(1, self.rows);
        let words: &mut [u64] = bytemuck::cast_slice_mut(lines);
        for index in 0..self.strips() {
            let strip = &mut words[(index + 1) * self.stride()..];
            strip[0] = north.map_or(0, |row| strip[row]);
            strip[self.rows + 1] = south.map_or(0, |row| strip[row]);
        }
        let (west, east) = beyond(64, 63 + self.columns);
        self.copy_column(lines, west, 63);
        self.copy_column(lines, east, 64 + self.columns);
    }
}

impl Sheet {
    /// What one copy of the cells takes. A sheet holds two.
    pub fn bytes(columns: usize, rows: usize) -> u64 {
        (Shape { columns, rows }.lines() * size_of::<Line>()) as u64
    }

    /// `None` if the system has no memory for it.
    pub fn new(columns: usize, rows: usize, edges: Edges) -> Option<Self> {
        let shape = Shape { columns, rows };
        let blank = || bytemuck::try_zeroed_vec(shape.lines()).ok();
        Some(Self { shape, edges, front: blank()?, back: blank()? })
    }

    pub fn clear(&mut self) {
        self.front.fill(Line::zeroed());
    }

    pub fn strips(&self) -> usize {
        self.shape.strips()
    }

    /// Rows of the strip that starts at column `64 * strip`. The last strip may end in junk.
    pub fn rows(&self, strip: usize, rows: Range<usize>) -> &[u64] {
        let start = (strip + 1) * self.shape.stride() + 1;
        &bytemuck::cast_slice(&self.front)[start + rows.start..start + rows.end]
    }

    pub fn rows_mut(&mut self, strip: usize, rows: Range<usize>) -> &mut [u64] {
        let start = (strip + 1) * self.shape.stride() + 1;
        &mut bytemuck::cast_slice_mut(&mut self.front)[start + rows.start..start + rows.end]
    }

    /// Copies the same `rows` of every strip out, one strip after another.
    pub fn read_rows(&self, rows: Range<usize>, out: &mut Vec<u64>) {
        out.clear();
        (0..self.strips()).for_each(|strip| out.extend_from_slice(self.rows(strip, rows.clone())));
    }

    /// The reverse of [`Self::read_rows`].
    pub fn write_rows(&mut self, rows: Range<usize>, words: &[u64]) {
        for (strip, words) in words.chunks_exact(rows.len()).enumerate() {
            self.rows_mut(strip, rows.clone()).copy_from_slice(words);
        }
    }

    /// Clears the ghosts and the junk, so that equal cells give equal lines.
    pub fn tidy(&mut self) -> &[Line] {
        let Shape { columns, rows } = self.shape;
        let strips = bytemuck::cast_slice_mut::<_, u64>(&mut self.front).chunks_exact_mut(self.shape.stride());
        for (index, strip) in strips.enumerate() {
            let width = if index == 0 { 0 } else { columns.saturating_sub((index - 1) * 64) };
            if width < 64 {
                for row in &mut *strip {
                    *row &= (1 << width) - 1;
                }
            }
            strip[0] = 0;
            strip[rows + 1..].fill(0);
        }
        &self.front
    }

    pub fn advance(&mut self, generations: usize, kernel: &Kernel) {
        kernel.run(Advance { sheet: self, generations });
    }
}

struct Advance<'a> {
    sheet: &'a mut Sheet,
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: &mut impl Logic<S>) {
        // Copies in registers: the compiler cannot tell that writing cells leaves the sheet's own fields alone.
        let (shape, edges) = (self.sheet.shape, self.sheet.edges);
        let (mut front, mut back) = (&mut self.sheet.front[..], &mut self.sheet.back[..]);
        let stride = shape.stride();
        for _ in 0..self.generations {
            shape.fill_ghosts(front, edges);
            let from: &[u64] = bytemuck::cast_slice(front);
            let to: &mut [u64] = bytemuck::cast_slice_mut(back);
            for strip in 0..shape.strips() {
                let (west, rest) = from[strip * stride..].split_at(stride);
                let (centre, rest) = rest.split_at(stride);
                step_strip(simd, logic, [west, centre, &rest[..stride]], &mut to[(strip + 1) * stride..][..stride]);
            }
            mem::swap(&mut front, &mut back);
        }
        if self.generations % 2 == 1 {
            mem::swap(&mut self.sheet.front, &mut self.sheet.back);
        }
    }
}
