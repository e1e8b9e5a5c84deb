//! Runs scripts written in Rhai. A script can read and change a world and ask the user questions. It can reach no files
//! and no network.

mod allocator;
mod bindings;
mod conversation;
mod discovery;
mod evolver;
mod file;
mod guarded;
mod host;
mod limits;
mod output;
mod pattern;
mod printing;
mod runner;
mod sorting;
mod study;
#[cfg(test)]
mod tests;
mod trail;
mod user;
mod values;

pub use allocator::CountingAllocator;
pub use conversation::{Answer, Conversation, Question, Turn, ViewChange, WindowChanges};
pub use file::{LONGEST_SCRIPT_BYTES, read_script, script_too_long};
pub use output::Output;
pub use runner::{Repetition, Script};
pub use trail::ScriptResult;
pub use user::LONGEST_ANSWER_CHARS;
