//! Quarter turns and flips, and where they take points and rectangles.

use super::geometry::{Point, Rect};

/// One of the eight ways to turn and flip a rectangle. The axes are swapped first, and flipped after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub swaps_axes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Orientation {
    pub const UNCHANGED: Self = Self::new(false, false, false);
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);
    pub const FLIP_X: Self = Self::new(false, true, false);
    pub const FLIP_Y: Self = Self::new(false, false, true);

    /// Returns all eight orientations, starting with [`Self::UNCHANGED`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self::new(bits & 4 != 0, bits & 1 != 0, bits & 2 != 0))
    }

    pub const fn new(swaps_axes: bool, flips_x: bool, flips_y: bool) -> Self {
        Self { swaps_axes, flips_x, flips_y }
    }

    /// Returns the one orientation that has the effect of `self` followed by `next`.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let (flips_x, flips_y) =
            if next.swaps_axes { (self.flips_y, self.flips_x) } else { (self.flips_x, self.flips_y) };
        Self::new(self.swaps_axes ^ next.swaps_axes, flips_x ^ next.flips_x, flips_y ^ next.flips_y)
    }

    /// Returns where a point goes when the plane is turned and flipped about the origin.
    pub const fn image(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        Point::new(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    /// Returns where `rect` lies once it has been oriented and its top-left cell put at `corner`.
    pub const fn place(self, rect: Rect, corner: Point) -> Rect {
        if self.swaps_axes {
            Rect::sized(corner, rect.height(), rect.width())
        } else {
            Rect::sized(corner, rect.width(), rect.height())
        }
    }

    /// Returns where `rect` lies once it has been oriented about its middle. Four quarter turns bring it back exactly.
    pub const fn about_centre(self, rect: Rect) -> Rect {
        let turned = self.place(rect, Point::new(0, 0));
        let (from, to) = (turned.centre(), rect.centre());
        turned.moved(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y))
    }
}
