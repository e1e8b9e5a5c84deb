//! The bit-sliced SIMD kernel: one bit a cell, one 64-cell row a lane.
//!
//! It is written once, generic over the vector width and the kind of rule, and both are chosen at run time.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

#[cfg(target_arch = "x86_64")]
mod avx512;
mod cases;
mod counting;
mod dispatch;
mod features;
mod gates;
mod lanes;
mod logic;
mod program;
mod sweep;

pub use dispatch::{Job, Kernel, Vectors};
pub use lanes::Lanes;
pub use logic::Logic;
pub use sweep::{Ends, ROW_MULTIPLE, advance_rows, step_among, step_lone_strip, step_strip, undeal};
