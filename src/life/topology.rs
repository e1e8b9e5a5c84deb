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

    pub fn contains(self, point: Point) -> bool {
        self.rect().contains(point)
    }
}
