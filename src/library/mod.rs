//! The patterns and scripts of `assets/`, built into the program.

mod catalogue;
mod examples;
mod introduction;
mod record;
mod scripts;

pub use catalogue::{Behaviour, CATALOGUE, Entry};
pub use examples::{EXAMPLES, Example};
pub use introduction::{INTRODUCTION, Lesson, Play};
pub use scripts::SCRIPTS;
