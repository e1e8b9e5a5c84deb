//! The SIMD kernel, which advances cells under a two-state rule with bitwise logic. Each cell is one bit, and each lane
//! of a vector holds one row of 64 cells.
//!
//! The kernel is written once, generic over the vector width and the kind of rule, and both are chosen at run time.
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
