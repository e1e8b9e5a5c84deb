//! The window. Only this layer imports egui and rfd. Outside it, only `folders.rs` imports eframe.
//!
//! Widgets read `Facts`, a summary of the window's state for one frame. They push `Action`s, which the window carries
//! out after drawing. `docs/architecture.md` has a map of the modules.

mod background;
mod canvas;
mod challenges;
mod clipboard;
mod commands;
mod decorations;
mod dialogs;
mod files;
mod handlers;
mod launch;
mod lessons;
#[cfg(target_os = "macos")]
mod macos;
mod notices;
mod open_world;
mod options;
mod own_scripts;
mod panels;
mod preferences;
mod render;
mod storage;
mod timed_verdict;
mod welcome;
mod widgets;
mod window;
#[cfg(windows)]
mod windows;

pub use background::Simulation;
pub use launch::launch;
pub use options::Options;
pub use window::Window;
