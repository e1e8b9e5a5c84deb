//! The engine for Larger than Life rules, whose neighbourhoods reach many cells away.
//!
//! Cells are bytes in large blocks, and only the rectangles within reach of a change are worked out.

mod blocks;
mod engine;
mod stencil;
mod sums;
mod totals;

pub use engine::RangeEngine;
