//! Scripts in Rhai, which can read and change a world and reach nothing else.

mod bindings;
mod limits;
mod runner;
#[cfg(test)]
mod tests;

pub use runner::{Output, Script, ScriptError};
