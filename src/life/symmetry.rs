//! Makes soups, which are rectangles of random cells, with a chosen symmetry.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::budget::MemoryBudget;
use super::error::Error;
use super::geometry::{Point, Rect};
use super::orientation::Orientation;
use super::pattern::{Pattern, PatternBuilder};
use super::progress::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,
    DiagonalMirror,
    TwoMirrors,
    TwoDiagonalMirrors,
    Full,
}

impl Symmetry {
    /// Returns the symmetry's name in plain words, followed by the name of its group.
    pub fn label(self) -> &'static str {
        match self {
            Self::None => "No symmetry · C1",
            Self::HalfTurn => "Half turn · C2",
            Self::QuarterTurn => "Quarter turn · C4",
            Self::Mirror => "Mirror · D2+",
            Self::DiagonalMirror => "Diagonal mirror · D2x",
            Self::TwoMirrors => "Two mirrors · D4+",
            Self::TwoDiagonalMirrors => "Two diagonal mirrors · D4x",
            Self::Full => "Every turn and mirror · D8",
        }
    }

    /// Returns the turns and flips that leave a soup of this symmetry unchanged.
    pub fn orientations(self) -> impl Iterator<Item = Orientation> {
        Orientation::all().filter(move |&Orientation { swaps_axes, flips_x, flips_y }| match self {
            Self::None => !(swaps_axes || flips_x || flips_y),
            Self::HalfTurn => !swaps_axes && flips_x == flips_y,
            Self::QuarterTurn => swaps_axes == (flips_x != flips_y),
            Self::Mirror => !(swaps_axes || flips_y),
            Self::DiagonalMirror => !(flips_x || flips_y),
            Self::TwoMirrors => !swaps_axes,
            Self::TwoDiagonalMirrors => flips_x == flips_y,
            Self::Full => true,
        })
    }

    /// Fills `rect` with random cells that have this symmetry, each alive with probability `density`. A symmetry that
    /// swaps the axes fills only the largest square in the middle of `rect`.
    pub fn soup(
        self,
        rect: Rect,
        density: f64,
        seed: u64,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Pattern, Error> {
        if self == Self::None {
            return Pattern::random(rect, density, seed, budget, progress);
        }
        let ways: Vec<Orientation> = self.orientations().collect();
        let rect = if ways.iter().any(|way| way.swaps_axes) { largest_square(rect) } else { rect };
        PatternBuilder::check_room(rect.width().div_ceil(64).saturating_mul(rect.height().div_ceil(64)), budget)?;
        // `place` is measured from the middle in half cells, so the symmetry can be applied about the origin. The least
        // of a cell's images seeds its random number, so all the images come out alike.
        let is_alive = |x: i64, y: i64| {
            let place = Point::new((x - rect.left) - (rect.right - x), (y - rect.top) - (rect.bottom - y));
            let first = ways.iter().map(|way| way.image(place)).min().map(|first| (seed, first.x, first.y));
            fastrand::Rng::with_seed(FxBuildHasher.hash_one(first)).f64() < density
        };
        let mut builder = PatternBuilder::new(budget);
        for y in rect.top..=rect.bottom {
            progress.check()?;
            builder.add_row(Point::new(rect.left, y), (rect.left..=rect.right).map(|x| is_alive(x, y)))?;
        }
        builder.finish()
    }
}

fn largest_square(rect: Rect) -> Rect {
    let side = rect.width().min(rect.height());
    let margin = |length: u64| ((length - side) / 2).cast_signed();
    Rect::sized(rect.top_left().offset(margin(rect.width()), margin(rect.height())), side, side)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soup_has_its_symmetry_and_no_more_at_the_density_asked_for() {
        use Symmetry::*;
        let all = [None, Mirror, DiagonalMirror, HalfTurn, QuarterTurn, TwoMirrors, TwoDiagonalMirrors, Full];
        for (symmetry, side) in all.into_iter().flat_map(|symmetry| [(symmetry, 90), (symmetry, 91)]) {
            let rect = Rect::sized(Point::new(-7, 30), side, side);
            let soup = symmetry.soup(rect, 0.3, 5, MemoryBudget::default(), &Progress::default()).unwrap();
            let kept: Vec<_> =
                Orientation::all().filter(|&way| soup.oriented(way, rect, rect.top_left()) == soup).collect();
            assert_eq!(kept, symmetry.orientations().collect::<Vec<_>>(), "{symmetry:?}");
            assert!((25..35).contains(&(100 * soup.population() / u128::from(side * side))), "{symmetry:?}");
        }
    }
}
