//! The basic types that every other layer uses: geometry, rules, topologies, cells, memory budgets and progress.

mod budget;
mod cells;
mod error;
mod geometry;
pub(crate) mod numbers;
mod orientation;
mod pattern;
mod progress;
mod rule;
#[cfg(feature = "program")]
mod symmetry;
mod topology;
mod world_state;

pub use budget::MemoryBudget;
#[cfg(feature = "program")]
pub use budget::Share;
pub(crate) use cells::{Cells, CellsBuilder, MAX_PLANES, Stack, StackView, State, StateTile, tiles_of};
pub use error::Error;
pub(crate) use geometry::COORDINATE_LIMIT;
pub use geometry::{Point, PointOf, Rect, RectOf, Size};
pub use orientation::Orientation;
#[cfg(feature = "program")]
pub(crate) use pattern::Content;
pub use pattern::Pattern;
pub(crate) use pattern::{
    NODE_BYTES, Node, PatternBuilder, SquareView, TILE_BYTES, TILE_LEVEL, Tile, WidePoint, WideRect,
};
pub use progress::Progress;
#[cfg(feature = "program")]
pub(crate) use rule::{
    Arrow, ArrowKind, Lattice, NAMED_RULES, Transition, TransitionSet, TriangularRule, WALL, marking, unmarking,
};
pub(crate) use rule::{
    BinaryRule, Block, CENTRE, Counts, Family, Flaw, Interned, LoadedRule, MarkedRule, Marking, Neighbourhood,
    RangeRule, RuleFile, Section, sections,
};
pub use rule::{Rule, RuleError};
#[cfg(feature = "program")]
pub(crate) use symmetry::Symmetry;
#[cfg(feature = "program")]
pub(crate) use topology::Axis;
pub use topology::{Edges, Topology};
#[cfg(feature = "program")]
pub(crate) use world_state::TwoStateWorld;
pub use world_state::WorldState;
