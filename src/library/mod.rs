//! The patterns of `assets/`, built into the program.

mod examples;

pub use examples::{EXAMPLES, Example};
