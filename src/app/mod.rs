//! The window. Only this layer imports egui, eframe and rfd.
//!
//! Widgets read `Facts` and push `Action`s, which the window carries out after drawing. `docs/architecture.md` has a map.

mod appraisal;
mod background;
mod canvas;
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
mod panels;
mod preferences;
mod render;
mod storage;
mod welcome;
mod widgets;
mod window;

pub use background::Simulation;
pub use launch::launch;
pub use options::Options;
pub use window::Window;
