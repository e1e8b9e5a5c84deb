//! The shape of a world: its size, and how its edges are joined.
//!
//! A "ghost" is a place just beyond an edge that shows the state of a cell inside the world.

mod edges;
mod suffix;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use crate::life::geometry::{COORDINATE_LIMIT, Point, Rect, Size};
use crate::life::numbers::counted;

pub use edges::Edges;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    /// The horizontal axis, along which the top and bottom edges run.
    #[default]
    X,
    Y,
}

impl Axis {
    /// Reorders an `[x, y]` pair so that the value for this axis comes first. A second call restores the order.
    pub fn first<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self == Self::X { [x, y] } else { [y, x] }
    }
}

/// A world's edges and size together. On an axis that is bounded, coordinates start at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    #[default]
    Unlimited,
    Dead(Size),
    Wrap(Size),
    Mirror(Size),
    /// A band of `width` cells between two dead edges, which has no end in the direction `along`.
    Strip {
        along: Axis,
        width: u32,
    },
    /// A band of `width` cells between two joined edges, which has no end in the direction `along`.
    Tube {
        along: Axis,
        width: u32,
    },
    /// A torus whose two edges in the direction `along` are joined `shift` cells out of line. The shift is not 0, and
    /// is shorter than those edges.
    ShiftedTorus {
        size: Size,
        along: Axis,
        shift: i64,
    },
    /// A torus whose two edges in the direction `along` are joined in reverse. `shift` is 0, or may be 1 if those edges
    /// have an even length.
    KleinBottle {
        size: Size,
        along: Axis,
        shift: i64,
    },
    CrossSurface(Size),
    /// A sphere, whose size is always square.
    Sphere(Size),
}

impl Topology {
    /// Makes a topology in which any shift or reversal applies to the top and bottom edges, and a strip or a tube runs
    /// horizontally. A shifted torus is shifted by one cell.
    pub fn new(edges: Edges, size: Size) -> Self {
        Self::joined(edges, size, Axis::X, (edges == Edges::ShiftedTorus).into())
    }

    /// Makes a topology from all its settings, and ignores those that do not apply to `edges`. A sphere takes the
    /// longer side of `size` for both of its sides.
    pub fn joined(edges: Edges, size: Size, along: Axis, shift: i64) -> Self {
        let [length, width] = along.first([size.columns(), size.rows()]);
        let shift = shift % i64::from(length);
        match edges {
            Edges::Unlimited => Self::Unlimited,
            Edges::Dead => Self::Dead(size),
            Edges::Mirror => Self::Mirror(size),
            Edges::Strip => Self::Strip { along, width },
            Edges::Tube => Self::Tube { along, width },
            Edges::ShiftedTorus if shift != 0 => Self::ShiftedTorus { size, along, shift },
            Edges::Wrap | Edges::ShiftedTorus => Self::Wrap(size),
            Edges::KleinBottle => Self::KleinBottle { size, along, shift: (shift != 0 && length % 2 == 0).into() },
            Edges::CrossSurface => Self::CrossSurface(size),
            Edges::Sphere => Self::Sphere(size.squared()),
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Unlimited => Edges::Unlimited,
            Self::Dead(_) => Edges::Dead,
            Self::Wrap(_) => Edges::Wrap,
            Self::Mirror(_) => Edges::Mirror,
            Self::Strip { .. } => Edges::Strip,
            Self::Tube { .. } => Edges::Tube,
            Self::ShiftedTorus { .. } => Edges::ShiftedTorus,
            Self::KleinBottle { .. } => Edges::KleinBottle,
            Self::CrossSurface(_) => Edges::CrossSurface,
            Self::Sphere(_) => Edges::Sphere,
        }
    }

    /// Returns the size, or `None` unless both the rows and the columns are limited.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Unlimited | Self::Strip { .. } | Self::Tube { .. } => None,
            Self::Dead(size)
            | Self::Wrap(size)
            | Self::Mirror(size)
            | Self::ShiftedTorus { size, .. }
            | Self::KleinBottle { size, .. }
            | Self::CrossSurface(size)
            | Self::Sphere(size) => Some(size),
        }
    }

    /// Returns the `along` and `shift` that [`Self::joined`] needs to make this topology.
    pub fn axis_and_shift(self) -> (Axis, i64) {
        match self {
            Self::Strip { along, .. } | Self::Tube { along, .. } => (along, 0),
            Self::ShiftedTorus { along, shift, .. } | Self::KleinBottle { along, shift, .. } => (along, shift),
            Self::Unlimited
            | Self::Dead(_)
            | Self::Wrap(_)
            | Self::Mirror(_)
            | Self::CrossSurface(_)
            | Self::Sphere(_) => (Axis::X, 0),
        }
    }

    /// Returns the numbers of columns and of rows, in that order. Each is `None` if it is unlimited.
    pub fn sides(self) -> [Option<u32>; 2] {
        if let Self::Strip { along, width } | Self::Tube { along, width } = self {
            return along.first([None, Some(width)]);
        }
        [Size::columns, Size::rows].map(|side| self.size().map(side))
    }

    /// Describes the size, such as `20 rows × 30 columns`, or `20 rows` for a strip. Returns `None` for an unlimited
    /// world.
    pub fn size_in_words(self) -> Option<String> {
        let [columns, rows] = self.sides();
        let sides = [rows.map(|rows| counted(rows, "row")), columns.map(|columns| counted(columns, "column"))];
        sides.into_iter().flatten().reduce(|rows, columns| format!("{rows} × {columns}"))
    }

    /// Returns the rectangle of all the cells that can be alive.
    pub fn rect(self) -> Rect {
        self.rect_within(COORDINATE_LIMIT)
    }

    /// Returns the rectangle in which an engine may have cells. Along an unlimited axis it extends past the coordinate
    /// limit, so that the runner can see when cells have passed that limit.
    pub fn rect_for_engines(self) -> Rect {
        self.rect_within(COORDINATE_LIMIT / 2 * 3)
    }

    /// Returns the rectangle of all the cells that could be alive if the coordinate limit were `limit`.
    pub fn rect_within(self, limit: i64) -> Rect {
        let [[left, right], [top, bottom]] =
            self.sides().map(|side| side.map_or([-limit, limit], |side| [0, i64::from(side) - 1]));
        Rect { left, top, right, bottom }
    }

    pub fn contains(self, point: Point) -> bool {
        self.rect().contains(point)
    }

    /// Tells whether anything but empty space lies beyond an edge.
    pub fn has_ghosts(self) -> bool {
        !matches!(self, Self::Unlimited | Self::Dead(_) | Self::Strip { .. })
    }

    /// Returns the cell whose state is seen at `point`, which may lie just beyond an edge. Returns `None` beyond a dead
    /// edge.
    ///
    /// This is the one definition of each kind of edge.
    pub fn resolve(self, point: Point) -> Option<Point> {
        let rect = self.rect();
        if rect.contains(point) {
            return Some(point);
        }
        let Point { x, y } = point;
        let nearest = rect.nearest(point);
        // `beyond` tells, for each axis, whether the point lies before the world (-1), within it (0) or after it (1).
        let beyond = [x.cmp(&nearest.x) as i64, y.cmp(&nearest.y) as i64];
        let is_corner = !beyond.contains(&0);
        // Each arm applies the join's shift or reversal. The result is wrapped into the world below, which takes `-1 -
        // x` to the mirror image of `x`.
        let [x, y] = match self {
            Self::Unlimited | Self::Dead(_) | Self::Strip { .. } => return None,
            Self::Wrap(_) | Self::Tube { .. } => [x, y],
            Self::Mirror(_) => return Some(nearest),
            Self::CrossSurface(_) | Self::Sphere(_) if is_corner => return Some(nearest),
            Self::ShiftedTorus { along, shift, .. } => {
                let [place, other] = along.first([x, y]);
                let [_, crossing] = along.first(beyond);
                along.first([place + crossing * shift, other])
            }
            Self::KleinBottle { along, shift, .. } => {
                let [place, other] = along.first([x, y]);
                let [_, crossing] = along.first(beyond);
                along.first([if crossing == 0 { place } else { -1 - place - shift }, other])
            }
            Self::CrossSurface(_) if beyond[0] == 0 => [-1 - x, y],
            Self::CrossSurface(_) => [x, -1 - y],
            Self::Sphere(_) => [nearest.y, nearest.x],
        };
        let [columns, rows] = self.sides();
        let wrapped = |place: i64, side: Option<u32>| side.map_or(place, |side| place.rem_euclid(side.into()));
        Some(Point::new(wrapped(x, columns), wrapped(y, rows)))
    }

    /// Returns the places just beyond the edges at which the state of `cell` is seen.
    ///
    /// A join works both ways. So each such place, apart from the four corners, lies beside a cell that `cell` itself
    /// sees across an edge.
    pub fn ghosts(self, cell: Point) -> ArrayVec<Point, 8> {
        let rect = self.rect();
        let outside = move |cell: Point| {
            let beside = [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| cell.offset(dx, dy));
            beside.into_iter().filter(move |&place| !rect.contains(place))
        };
        let mut ghosts = ArrayVec::new();
        if outside(cell).next().is_none() {
            return ghosts;
        }
        let Rect { left, top, right, bottom } = rect.grown(1);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| Point::new(x, y));
        for place in outside(cell).filter_map(|place| self.resolve(place)).flat_map(outside).chain(corners) {
            if self.resolve(place) == Some(cell) && !ghosts.contains(&place) {
                ghosts.push(place);
            }
        }
        ghosts
    }

    /// Returns `rect` and, with wrap edges, its eight copies that lie one world away.
    pub fn images_of(self, rect: Rect) -> impl Iterator<Item = Rect> {
        let (copies, across, down) = match self {
            Self::Wrap(size) => (9, i64::from(size.columns()), i64::from(size.rows())),
            _ => (1, 0, 0),
        };
        (0..copies).map(move |index| rect.moved((index % 3 - 1) * across, (index / 3 - 1) * down))
    }
}
