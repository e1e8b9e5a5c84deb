//! The bit-sliced SIMD kernel: one bit a cell, one 64-cell row a lane.
//!
//! It is written once, generic over the vector width and the kind of rule, and both are chosen at run time.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

mod cases;
mod counting;
mod dispatch;
mod gates;
mod logic;
mod program;
mod sweep;

pub use dispatch::{Job, Kernel, lanes};
pub use logic::Logic;
pub use sweep::{Ends, advance_block, step_lone_strip, step_strip};
