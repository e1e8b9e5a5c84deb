//! Conway's Game of Life and its relatives, from a course's 5 × 9 grid to patterns of 10^30 cells.
//!
//! [`read`] a file or start a [`World`], edit it, [`advance`](World::advance) it and [`write()`] it:
//!
//! ```
//! let mut opened = petri::read("3\n3\n---\nXXX\n---\n".as_bytes())?;
//! opened.world.advance(1)?;
//!
//! let mut file = Vec::new();
//! petri::write(&opened.world, &opened.notes, opened.format, &mut file)?;
//! assert_eq!(file, b"3\n3\n-X-\n-X-\n-X-\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything documented here keeps working in later releases. Hidden items serve the `petri` program, and may change.
//! With `default-features = false`, the window and the commands are left out, and so are the crates that they need.

mod engine;
#[cfg_attr(not(feature = "program"), expect(dead_code, reason = "formats also name files for the program"))]
mod formats;
#[cfg_attr(not(feature = "program"), expect(dead_code, reason = "its types also have methods for the program"))]
mod life;
mod world;

#[cfg(feature = "program")]
mod analysis;
#[cfg(feature = "program")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "program")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "program")]
mod document;
#[cfg(feature = "program")]
mod experiments;
#[cfg(feature = "program")]
mod folders;
#[cfg(feature = "program")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "program")]
mod grading;
#[cfg(feature = "program")]
mod library;
#[cfg(feature = "program")]
mod picture;
#[cfg(feature = "program")]
mod script;
#[cfg(feature = "program")]
mod search;
#[cfg(feature = "program")]
mod termination;
#[cfg(feature = "program")]
mod worksheet;

#[cfg(test)]
mod testing;

pub use formats::{Format, Notes, ReadError, WriteError};
pub use life::{Edges, Error, Pattern, Point, PointOf, Rect, RectOf, Rule, RuleError, Size};
#[cfg(feature = "program")]
#[doc(hidden)]
pub use script::CountingAllocator;
pub use world::{Opened, World, read, write};
