//! Points, rectangles and grid sizes, all measured in cells.

use std::fmt;

use super::error::Error;
use super::numbers::counted;

/// No live cell lies further than this from the origin, along either axis.
pub const COORDINATE_LIMIT: i64 = 1 << 62;

/// A cell's place. `x` grows to the right and `y` downwards.
pub type Point = PointOf<i64>;

/// A rectangle of cells. All four sides are inclusive.
pub type Rect = RectOf<i64>;

/// A place whose coordinates have the type `C`. The library's functions take and return a [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PointOf<C> {
    /// The column.
    pub x: C,
    /// The row.
    pub y: C,
}

impl<C> PointOf<C> {
    /// The cell in column `x` of row `y`.
    #[must_use]
    pub const fn new(x: C, y: C) -> Self {
        Self { x, y }
    }
}

impl Point {
    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// Treats the point as a move, and returns the result of making that move `count` times.
    pub(crate) const fn times(self, count: i64) -> Self {
        Self::new(self.x.saturating_mul(count), self.y.saturating_mul(count))
    }
}

/// A rectangle whose coordinates have the type `C`. The library's functions take and return a [`Rect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RectOf<C> {
    /// The first column.
    pub left: C,
    /// The first row.
    pub top: C,
    /// The last column.
    pub right: C,
    /// The last row.
    pub bottom: C,
}

impl<C: Copy + Ord> RectOf<C> {
    /// Returns the rectangle with `a` and `b` at opposite corners.
    pub(crate) fn spanning(a: PointOf<C>, b: PointOf<C>) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    pub(crate) const fn top_left(self) -> PointOf<C> {
        PointOf::new(self.left, self.top)
    }

    pub(crate) const fn bottom_right(self) -> PointOf<C> {
        PointOf::new(self.right, self.bottom)
    }

    pub(crate) fn contains(self, point: PointOf<C>) -> bool {
        self.left <= point.x && point.x <= self.right && self.top <= point.y && point.y <= self.bottom
    }

    /// Returns the cell of the rectangle that is closest to `point`.
    pub(crate) fn nearest(self, point: PointOf<C>) -> PointOf<C> {
        PointOf::new(point.x.clamp(self.left, self.right), point.y.clamp(self.top, self.bottom))
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }
}

impl Rect {
    /// The rectangle of all the cells within the coordinate limit.
    pub(crate) const UNIVERSE: Self =
        Self { left: -COORDINATE_LIMIT, top: -COORDINATE_LIMIT, right: COORDINATE_LIMIT, bottom: COORDINATE_LIMIT };

    pub(crate) const fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    pub(crate) const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    pub(crate) fn longest_side(self) -> u64 {
        self.width().max(self.height())
    }

    /// Returns the rectangle of `width` by `height` cells whose top-left cell is `corner`.
    pub(crate) const fn sized(corner: Point, width: u64, height: u64) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x.saturating_add_unsigned(width - 1),
            bottom: corner.y.saturating_add_unsigned(height - 1),
        }
    }

    /// Returns the middle cell. Along a side of even length, this is the cell just above or left of the middle.
    pub(crate) const fn centre(self) -> Point {
        Point::new(
            self.left.saturating_add_unsigned((self.width() - 1) / 2),
            self.top.saturating_add_unsigned((self.height() - 1) / 2),
        )
    }

    pub(crate) const fn moved(self, dx: i64, dy: i64) -> Self {
        Self::sized(self.top_left().offset(dx, dy), self.width(), self.height())
    }

    /// Returns the rectangle with `margin` more cells on every side.
    pub(crate) fn grown(self, margin: i64) -> Self {
        Self::spanning(self.top_left().offset(-margin, -margin), self.bottom_right().offset(margin, margin))
    }
}

/// The rows and columns of a bounded world, each from 1 to 65,536.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u32,
    columns: u32,
}

impl Size {
    pub(crate) const MAX_SIDE: u32 = 65_536;

    /// A size of `rows` by `columns`.
    ///
    /// # Errors
    /// [`Error::GridSize`] if either is 0 or more than 65,536.
    pub fn new(rows: u64, columns: u64) -> Result<Self, Error> {
        let side = |length| {
            u32::try_from(length)
                .ok()
                .filter(|length| (1..=Self::MAX_SIDE).contains(length))
                .ok_or(Error::GridSize { rows, columns })
        };
        Ok(Self { rows: side(rows)?, columns: side(columns)? })
    }

    /// The height in cells.
    #[must_use]
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The width in cells.
    #[must_use]
    pub const fn columns(self) -> u32 {
        self.columns
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// Returns the smallest square size that has at least as many rows and columns as this size.
    pub(crate) fn squared(self) -> Self {
        let side = self.rows.max(self.columns);
        Self { rows: side, columns: side }
    }

    pub(crate) fn cells(self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }

    pub(crate) fn rect(self) -> Rect {
        let last = Point::new(i64::from(self.columns) - 1, i64::from(self.rows) - 1);
        Rect::spanning(Point::default(), last)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", counted(self.rows, "row"), counted(self.columns, "column"))
    }
}
