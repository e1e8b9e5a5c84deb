//! Bounded worlds: the dense engine or tiles, whichever suits the cells.

mod bounded;
mod transposed;

pub use bounded::Bounded;
pub use transposed::Transposed;
