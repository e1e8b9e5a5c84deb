//! `Cells`: cells with up to 256 states, as a pattern for each bit of the state.

mod builder;
mod cells;
mod runs;
mod stack;
mod states;
#[cfg(test)]
mod tests;

pub use builder::CellsBuilder;
pub use cells::{Cells, MAX_PLANES, State};
pub use stack::{Stack, StackView, StateTile, tiles_of};
pub use states::StateMap;
