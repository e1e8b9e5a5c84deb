//! Points and rectangles with `i128` coordinates, since a quadtree's squares may extend beyond the range of `i64`.
//!
//! A square of level n has a side of 2^n cells.

use std::ops::{Add, Sub};

use crate::life::geometry::{Point, PointOf, Rect, RectOf};

/// A point or an offset with `i128` coordinates. It is most often the top-left cell of a square.
pub type WidePoint = PointOf<i128>;

impl WidePoint {
    /// Returns the offset of child `index` in a square of `level`. The children are north-west, north-east, south-west
    /// and south-east, in that order.
    pub(crate) const fn of_quadrant(index: usize, level: u8) -> Self {
        let half = 1 << (level - 1);
        Self::new(if index & 1 == 0 { 0 } else { half }, if index & 2 == 0 { 0 } else { half })
    }

    /// Returns the index of the child that holds this point, in a square of `level` whose corner is at a multiple of
    /// its side.
    pub(crate) fn quadrant(self, level: u8) -> usize {
        let is_far = |value: i128| usize::from(value >> (level - 1) & 1 == 1);
        is_far(self.y) * 2 + is_far(self.x)
    }

    /// Returns the point's position within its 64 × 64 tile, as `(bit, row)`.
    pub(crate) fn in_tile(self) -> (u32, usize) {
        let low = |value: i128| value.to_le_bytes()[0] & 63;
        (low(self.x).into(), low(self.y).into())
    }

    /// Returns the nearest point whose coordinates fit in `i64`.
    pub(crate) fn clamped(self) -> Point {
        let narrow = |value| i64::try_from(value).unwrap_or(if value < 0 { i64::MIN } else { i64::MAX });
        Point::new(narrow(self.x), narrow(self.y))
    }
}

impl From<Point> for WidePoint {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for WidePoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for WidePoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle with `i128` coordinates. All four sides are inclusive.
pub type WideRect = RectOf<i128>;

impl WideRect {
    /// Returns the square of `level` whose top-left cell is `corner`.
    pub(crate) fn square(corner: WidePoint, level: u8) -> Self {
        let last = (1 << level) - 1;
        Self { left: corner.x, top: corner.y, right: corner.x + last, bottom: corner.y + last }
    }

    /// Returns the bounds of the set bits in `rows`, where bit 0 of the first row is (0, 0). Returns `None` if no bit
    /// is set.
    pub(crate) fn of_rows(rows: &[u64]) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)?;
        let bottom = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |all, row| all | row);
        Some(Self {
            left: columns.trailing_zeros().into(),
            top: top as i128,
            right: columns.ilog2().into(),
            bottom: bottom as i128,
        })
    }

    pub(crate) fn clamped(self) -> Rect {
        Rect::spanning(self.top_left().clamped(), self.bottom_right().clamped())
    }

    pub(crate) fn moved(self, by: WidePoint) -> Self {
        Self { left: self.left + by.x, top: self.top + by.y, right: self.right + by.x, bottom: self.bottom + by.y }
    }
}

impl From<Rect> for WideRect {
    fn from(rect: Rect) -> Self {
        Self { left: rect.left.into(), top: rect.top.into(), right: rect.right.into(), bottom: rect.bottom.into() }
    }
}
