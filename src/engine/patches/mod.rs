//! Any rule on the 3 × 3 block in any topology, a generation at a time, on patches of 64 × 64 cells.
//!
//! A patch is visited only if a cell in it or beside it has just changed. What lies beyond an edge is held in ghost
//! cells just outside the world, which no rule changes: each is written when the cell that it stands for changes.

mod bytes;
mod changes;
mod map;
mod patch;
mod patches;
mod planes;

pub use bytes::ByteRule;
pub use patch::PatchRule;
pub use patches::Patches;
pub use planes::PlaneRule;
