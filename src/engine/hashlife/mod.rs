//! HashLife: every distinct square is stored once, with the result of advancing it.

mod attempt;
mod bit_leaves;
mod collect;
mod convert;
mod extent;
mod halt;
mod hash;
mod hashlife;
mod ids;
mod leaves;
mod pages;
mod pass;
mod root;
mod squares;
mod state_leaves;
mod step;
mod store;
mod stride;
mod subtree;
mod table;

pub use bit_leaves::BitLeaves;
pub use hashlife::HashLife;
pub use leaves::Leaves;
pub use state_leaves::StateLeaves;
