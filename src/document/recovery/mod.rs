//! The recovery copy: what a window needs to carry on where it was, even after a crash.

mod cells;
mod copy;
mod slot;

pub use copy::{Recovered, View, decode};
pub use slot::Slot;
