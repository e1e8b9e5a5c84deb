//! HashLife: every distinct square is stored once, with the result of advancing it.

mod collect;
mod convert;
mod index;
mod leaf;
mod plane;
mod step;
mod store;

pub use plane::HashLife;
