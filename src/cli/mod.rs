//! The command-line commands, which offer the window's abilities to scripts and to machines with no display.

mod analyze;
mod arguments;
mod check;
#[cfg(windows)]
mod console;
mod entry;
mod failure;
mod grade;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod info;
mod make;
mod progress_bar;
mod render;
mod run;
mod search;
mod setup;
mod test;
mod worksheet;

pub use entry::{Invocation, invoke};
