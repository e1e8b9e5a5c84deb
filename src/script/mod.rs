//! Runs scripts written in Rhai. A script can read and change a world, and can reach nothing else.

mod allocator;
mod bindings;
mod guarded;
mod limits;
mod output;
mod printing;
mod runner;
mod sorting;
mod study;
#[cfg(test)]
mod tests;
mod trail;

pub use allocator::CountingAllocator;
pub use output::Output;
pub use runner::{Repetition, Script, ScriptError};
pub use trail::ScriptResult;
