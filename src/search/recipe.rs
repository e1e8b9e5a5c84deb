//! Which soups a search runs.
//!
//! A soup is a small random pattern. Catagolue is the public census of what soups settle into.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::life::{BinaryRule, Error, MemoryBudget, Point, Progress, Rect, Rule, Symmetry, WorldState};

/// The size and symmetry of a soup, under the name that Catagolue uses. A number at the end of a symmetry's name says
/// whether its middle is a cell (1), an edge (2) or a corner (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupShape {
    pub name: &'static str,
    pub symmetry: Symmetry,
    columns: u64,
    rows: u64,
}

const fn shape(name: &'static str, symmetry: Symmetry, columns: u64, rows: u64) -> SoupShape {
    SoupShape { name, symmetry, columns, rows }
}

/// The chance that a cell of a soup is alive.
const SOUP_DENSITY: f64 = 0.5;

pub const SHAPES: [SoupShape; 20] = [
    shape("C1", Symmetry::None, 16, 16),
    shape("C2_1", Symmetry::HalfTurn, 31, 17),
    shape("C2_2", Symmetry::HalfTurn, 31, 16),
    shape("C2_4", Symmetry::HalfTurn, 32, 16),
    shape("C4_1", Symmetry::QuarterTurn, 31, 31),
    shape("C4_4", Symmetry::QuarterTurn, 32, 32),
    shape("D2_+1", Symmetry::Mirror, 31, 16),
    shape("D2_+2", Symmetry::Mirror, 32, 16),
    shape("D2_x", Symmetry::DiagonalMirror, 16, 16),
    shape("D4_+1", Symmetry::TwoMirrors, 31, 31),
    shape("D4_+2", Symmetry::TwoMirrors, 31, 32),
    shape("D4_+4", Symmetry::TwoMirrors, 32, 32),
    shape("D4_x1", Symmetry::TwoDiagonalMirrors, 31, 31),
    shape("D4_x4", Symmetry::TwoDiagonalMirrors, 32, 32),
    shape("D8_1", Symmetry::Full, 31, 31),
    shape("D8_4", Symmetry::Full, 32, 32),
    shape("8x32", Symmetry::None, 32, 8),
    shape("4x64", Symmetry::None, 64, 4),
    shape("2x128", Symmetry::None, 128, 2),
    shape("1x256", Symmetry::None, 256, 1),
];

/// The settings that decide every soup of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub rule: BinaryRule,
    pub shape: SoupShape,
    pub seed: u64,
}

impl Recipe {
    pub fn new(rule: Rule, shape: SoupShape, seed: u64) -> Result<Self, &'static str> {
        let world = WorldState { rule, ..WorldState::default() }.as_two_states();
        let world = world.ok_or("soups are searched only under a two-state rule in which empty space stays empty")?;
        Ok(Self { rule: world.rule, shape, seed })
    }

    /// Makes the soup with this `number`. It depends only on the recipe and the number, so any thread can make it.
    pub fn soup(self, number: u64) -> Result<WorldState, Error> {
        let SoupShape { symmetry, columns, rows, .. } = self.shape;
        let seed = fastrand::Rng::with_seed(FxBuildHasher.hash_one((self.seed, number))).u64(..);
        let rect = Rect::sized(Point::default(), columns, rows);
        let cells = symmetry.soup(rect, SOUP_DENSITY, seed, MemoryBudget::BOUNDLESS, &Progress::default())?;
        Ok(WorldState::on_the_plane(cells, self.rule))
    }
}
