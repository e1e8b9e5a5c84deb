//! HashLife: every distinct square is stored once, with the result of advancing it.

mod collect;
mod convert;
mod leaf;
mod pages;
mod plane;
mod root;
mod squares;
mod step;
mod store;
mod table;

pub use plane::HashLife;
