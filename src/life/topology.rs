use std::fmt;

use super::geometry::{Point, Rect, Size};

/// What lies beyond a world's last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Every cell beyond an edge is dead.
    Dead,
    /// Opposite edges are joined, making a torus.
    Wrap,
    /// The cell beyond an edge is the edge cell itself.
    Mirror,
    /// There is no edge.
    Unlimited,
}

impl Edges {
    pub(crate) const ALL: [Self; 4] = [Self::Dead, Self::Wrap, Self::Mirror, Self::Unlimited];

    pub(crate) const BOUNDED: [Self; 3] = [Self::Dead, Self::Wrap, Self::Mirror];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Mirror => "mirror",
            Self::Unlimited => "unlimited",
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Edges and size together, so that only a bounded world can have a size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topology(Option<(Edges, Size)>);

impl Topology {
    pub const UNLIMITED: Self = Self(None);

    /// `size` is dropped when `edges` is unlimited.
    pub fn new(edges: Edges, size: Size) -> Self {
        Self((edges != Edges::Unlimited).then_some((edges, size)))
    }

    pub fn edges(self) -> Edges {
        self.0.map_or(Edges::Unlimited, |(edges, _)| edges)
    }

    pub fn size(self) -> Option<Size> {
        self.0.map(|(_, size)| size)
    }

    /// Every cell that can be alive.
    pub fn rect(self) -> Rect {
        self.size().map_or(Rect::UNIVERSE, Size::rect)
    }

    /// The same, as if the coordinate limit were `limit`.
    pub fn rect_within(self, limit: i64) -> Rect {
        self.size().map_or(Rect { left: -limit, top: -limit, right: limit, bottom: limit }, Size::rect)
    }

    /// Whether anything but empty space lies beyond an edge.
    pub fn has_ghosts(self) -> bool {
        matches!(self.edges(), Edges::Wrap | Edges::Mirror)
    }

    /// The places just beyond the edges at which `cell` is read.
    pub fn ghosts(self, cell: Point) -> impl Iterator<Item = Point> {
        self.images(cell).filter(move |&place| place != cell)
    }

    /// The cell that is read at `point`, which may lie beyond an edge. Beyond a dead one there is none.
    pub fn resolve(self, point: Point) -> Option<Point> {
        match self.0 {
            Some((Edges::Wrap, size)) => {
                Some(Point::new(point.x.rem_euclid(size.columns().into()), point.y.rem_euclid(size.rows().into())))
            }
            Some((Edges::Mirror, size)) => Some(size.rect().nearest(point)),
            _ => self.contains(point).then_some(point),
        }
    }

    /// The places, in the world or just beyond it, at which `cell` is read.
    pub fn images(self, cell: Point) -> impl Iterator<Item = Point> {
        let rect = self.rect();
        let places = if self.size().is_none() || rect.grown(-1).contains(cell) && rect.width().min(rect.height()) > 2 {
            1
        } else {
            9
        };
        let (columns, rows) = ([cell.x, -1, rect.right + 1], [cell.y, -1, rect.bottom + 1]);
        (0..places)
            .map(move |index| Point::new(columns[index % 3], rows[index / 3]))
            .filter(move |&place| self.resolve(place) == Some(cell))
    }

    /// `rect` and, on a torus, its copies one world away in each direction.
    pub fn images_of(self, rect: Rect) -> impl Iterator<Item = Rect> {
        let size = self.size().filter(|_| self.edges() == Edges::Wrap);
        let [across, down] = size.map_or([0; 2], |size| [size.columns(), size.rows()].map(i64::from));
        (0..if size.is_some() { 9 } else { 1 })
            .map(move |index| rect.moved((index % 3 - 1) * across, (index / 3 - 1) * down))
    }

    pub fn contains(self, point: Point) -> bool {
        self.rect().contains(point)
    }
}
