//! The work behind the two experiments, which needs no window.
//!
//! The *twins* are two worlds that start with one cell different. A *sweep* runs many random grids, from nearly empty
//! to nearly full, and records what becomes of each.

mod random_grids;
mod sweep;
#[cfg(test)]
mod tests;
mod twins;

pub use random_grids::RandomGrids;
pub use sweep::{DENSITIES, Sweep, SweepPlan, Trial};
pub use twins::{Twins, telling_cell};
