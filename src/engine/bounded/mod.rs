//! Bounded worlds: the dense engine or tiles, whichever suits the cells, with whole periods skipped.

mod bounded;
mod repeats;
mod transposed;

pub use bounded::Bounded;
pub use transposed::Transposed;
