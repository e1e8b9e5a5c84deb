//! Larger than Life. Cells are bytes in large blocks, and only the rectangles within reach of a change are worked out.

mod blocks;
mod engine;
mod stencil;
mod sums;
mod totals;

pub use engine::RangeEngine;
