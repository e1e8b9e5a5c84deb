//! Points and rectangles with `i128` coordinates, since a quadtree's squares may extend beyond the range of `i64`.

use std::ops::{Add, Sub};

use crate::life::geometry::{Point, Rect};

/// A point or an offset with `i128` coordinates. It is most often the top-left cell of a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Corner {
    pub x: i128,
    pub y: i128,
}

impl Corner {
    pub const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }

    /// Returns the offset of child `index` in a square of `level`. The children are north-west, north-east, south-west
    /// and south-east, in that order.
    pub const fn of_quadrant(index: usize, level: u8) -> Self {
        let half = 1 << (level - 1);
        Self::new(if index & 1 == 0 { 0 } else { half }, if index & 2 == 0 { 0 } else { half })
    }

    /// Returns the index of the child that holds this point, in a square of `level` whose corner is at a multiple of
    /// its side.
    pub fn quadrant(self, level: u8) -> usize {
        let is_far = |value: i128| usize::from(value >> (level - 1) & 1 == 1);
        is_far(self.y) * 2 + is_far(self.x)
    }

    /// Returns the point's position within its 64 × 64 tile, as `(bit, row)`.
    pub fn in_tile(self) -> (u32, usize) {
        let low = |value: i128| value.to_le_bytes()[0] & 63;
        (low(self.x).into(), low(self.y).into())
    }

    pub fn clamped(self) -> Point {
        let narrow = |value| i64::try_from(value).unwrap_or(if value < 0 { i64::MIN } else { i64::MAX });
        Point::new(narrow(self.x), narrow(self.y))
    }
}

impl From<Point> for Corner {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Corner {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Corner {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle that includes both of its corners, `min` and `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub min: Corner,
    pub max: Corner,
}

impl Area {
    pub fn square(min: Corner, level: u8) -> Self {
        let last = (1 << level) - 1;
        Self { min, max: min + Corner::new(last, last) }
    }

    /// Returns the bounds of the set bits in `rows`, where bit 0 of the first row is (0, 0). Returns `None` if no bit
    /// is set.
    pub fn of_rows(rows: &[u64]) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)?;
        let bottom = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |all, row| all | row);
        Some(Self {
            min: Corner::new(columns.trailing_zeros().into(), top as i128),
            max: Corner::new(columns.ilog2().into(), bottom as i128),
        })
    }

    pub fn clamped(self) -> Rect {
        Rect::spanning(self.min.clamped(), self.max.clamped())
    }

    pub fn moved(self, by: Corner) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Corner::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Corner::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Corner::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Corner::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { min: rect.top_left().into(), max: rect.bottom_right().into() }
    }
}
