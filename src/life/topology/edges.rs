//! The kinds of edge that a world can have, whatever its size.

use std::fmt;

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
    /// Two dead edges, and no end in the other direction.
    Strip,
    /// Two edges that are joined, and no end in the other direction.
    Tube,
    /// A torus on which one pair of edges is joined out of line.
    ShiftedTorus,
    /// A torus on which one pair of edges is joined in reverse.
    KleinBottle,
    /// Both pairs of opposite edges are joined in reverse.
    CrossSurface,
    /// A square whose top is joined to its left side, and its bottom to its right.
    Sphere,
}

impl Edges {
    /// The everyday kinds of edge, which need no setting other than a size.
    pub(crate) const PLAIN: [Self; 4] = [Self::Dead, Self::Wrap, Self::Mirror, Self::Unlimited];

    pub(crate) const OTHER: [Self; 6] =
        [Self::Strip, Self::Tube, Self::ShiftedTorus, Self::KleinBottle, Self::CrossSurface, Self::Sphere];
    /// The everyday kinds of edge that enclose a grid.
    pub(crate) const BOUNDED: [Self; 3] = [Self::Dead, Self::Wrap, Self::Mirror];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Mirror => "mirror",
            Self::Unlimited => "unlimited",
            Self::Strip => "strip",
            Self::Tube => "tube",
            Self::ShiftedTorus => "shifted-torus",
            Self::KleinBottle => "klein-bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }

    pub(crate) fn is_plain(self) -> bool {
        Self::PLAIN.contains(&self)
    }

    /// Tells whether both the rows and the columns are limited.
    pub(crate) const fn has_size(self) -> bool {
        !matches!(self, Self::Unlimited | Self::Strip | Self::Tube)
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
