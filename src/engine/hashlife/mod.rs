//! HashLife: every distinct square is stored once, with the result of advancing it.

mod attempt;
mod collect;
mod convert;
mod extent;
mod halt;
mod hashlife;
mod ids;
mod leaf;
mod middles;
mod pages;
mod pass;
mod root;
mod squares;
mod step;
mod store;
mod stride;
mod table;

pub use hashlife::HashLife;
