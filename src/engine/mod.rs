//! Advancing cells: the SIMD kernel, the engines, and the choice between them.
//!
//! An engine stores a world's cells and advances them. `interface` has the traits that engines implement, `selection`
//! picks the engine for a rule and a topology, and [`Runner`] drives that engine for the rest of the crate.

mod bounded;
mod chooser;
mod driver;
mod grid;
mod hashlife;
mod interface;
#[cfg(feature = "program")]
mod jobs;
mod kernel;
mod memo;
mod patches;
mod range;
mod repeats;
mod runner;
mod selection;
#[cfg(feature = "program")]
mod small_world;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;

pub use interface::Settings;
#[cfg(feature = "program")]
pub use interface::{EngineChoice, Extent};
#[cfg(feature = "program")]
pub use jobs::Jobs;
pub use runner::Runner;
#[cfg(feature = "program")]
pub use small_world::{SmallWorld, SmallWorldStop};
#[cfg(feature = "program")]
pub use threads::Threads;
