//! Which cells fall on which pixels.

use crate::life::{Area, Corner, Rect};

/// The whole part of a position, rounded down.
#[expect(clippy::cast_possible_truncation, reason = "rounding is the purpose, and it saturates")]
pub fn floor_i128(value: f64) -> i128 {
    value.floor() as i128
}

#[expect(
    clippy::cast_precision_loss,
    reason = "used for distances in view, and for those so far out of it that they need not be exact"
)]
fn distance(cells: i128) -> f64 {
    cells as f64
}

/// A window on the plane. Whole cells are counted in integers, so it is as exact far out as at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The cell under the top-left corner, and how far into that cell the corner is.
    pub corner: Corner,
    pub fraction: [f64; 2],
    /// Pixels a cell.
    pub scale: f64,
    pub pixels: [usize; 2],
}

impl Viewport {
    /// With its top-left corner at `offset` cells from `anchor`.
    pub fn new(anchor: Corner, offset: [f64; 2], scale: f64, pixels: [usize; 2]) -> Self {
        let corner = anchor + Corner::new(floor_i128(offset[0]), floor_i128(offset[1]));
        Self { corner, fraction: offset.map(|cells| cells - cells.floor()), scale, pixels }
    }

    /// With `cells` in the middle, at whole pixels a cell where they fit so, and at most `largest`.
    pub fn fitting(cells: Rect, pixels: [usize; 2], largest: f64) -> Self {
        let room = pixels.map(|pixels| distance(pixels as i128));
        let sides = [cells.width(), cells.height()].map(|side| distance(side.into()));
        let scale = ((room[0] - 1.0).max(1.0) / sides[0]).min((room[1] - 1.0).max(1.0) / sides[1]).min(largest);
        let scale = if scale >= 2.0 { scale.floor() } else { scale };
        let start = [0, 1].map(|axis| -((room[axis] - sides[axis] * scale) / 2.0).floor() / scale);
        Self::new(cells.top_left().into(), start, scale, pixels)
    }

    /// Where a cell's top-left corner falls, in pixels.
    pub fn position_of(&self, cell: Corner) -> [f64; 2] {
        let offset = cell - self.corner;
        [(distance(offset.x) - self.fraction[0]) * self.scale, (distance(offset.y) - self.fraction[1]) * self.scale]
    }

    pub fn cell_at(&self, [x, y]: [f64; 2]) -> Corner {
        self.corner
            + Corner::new(floor_i128(self.fraction[0] + x / self.scale), floor_i128(self.fraction[1] + y / self.scale))
    }

    /// Every cell that is at least partly in view.
    pub fn visible(&self) -> Rect {
        let last = self.pixels.map(|pixels| distance(pixels as i128) - 0.5);
        Rect::spanning(self.corner.clamped(), self.cell_at(last).clamped())
    }

    /// Cells are gathered into square blocks with this power of two for a side, so that none is under a pixel.
    pub fn block_level(&self) -> u8 {
        (0..100).find(|&level| self.scale * 2_f64.powi(level.into()) >= 1.0).unwrap_or(100)
    }

    /// The blocks in view.
    pub fn blocks(&self) -> Blocks {
        let level = self.block_level();
        let first = Corner::new(self.corner.x >> level, self.corner.y >> level);
        let last = self.cell_at(self.pixels.map(|pixels| distance(pixels as i128)));
        let count = |first: i128, last: i128| usize::try_from((last >> level) - first + 1).unwrap_or(1);
        Blocks { level, first, columns: count(first.x, last.x), rows: count(first.y, last.y) }
    }

    /// The cell at the middle of each pixel along `axis` (0 for x, 1 for y), from `margin` pixels before the
    /// first to as many after the last.
    pub(super) fn cells_along(&self, axis: usize, margin: usize) -> Vec<i128> {
        let start = [self.corner.x, self.corner.y][axis];
        let pixels = -(margin as i128)..(self.pixels[axis] + margin) as i128;
        pixels.map(|pixel| start + floor_i128(self.fraction[axis] + (distance(pixel) + 0.5) / self.scale)).collect()
    }
}

/// A rectangle of blocks, each `2^level` cells a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blocks {
    pub level: u8,
    /// The top-left block, counted in blocks from the origin.
    pub first: Corner,
    pub columns: usize,
    pub rows: usize,
}

impl Blocks {
    /// Their cells, and a block more to the right and below.
    pub fn area(self) -> Area {
        let past = self.first + Corner::new(self.columns as i128 + 1, self.rows as i128 + 1);
        let [min, max] = [self.first, past].map(|block| Corner::new(block.x << self.level, block.y << self.level));
        Area { min, max }
    }

    /// The index of the block at this column and row from the origin, if it is one of these.
    pub fn index(self, block: Corner) -> Option<usize> {
        let offset = block - self.first;
        let (column, row) = (usize::try_from(offset.x).ok()?, usize::try_from(offset.y).ok()?);
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }
}
