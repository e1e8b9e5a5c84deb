//! The window. Only this layer imports egui, eframe and rfd.
//!
//! Widgets read [`controls::Facts`] and return [`controls::Action`]s, which `perform` carries out after drawing.

mod canvas;
mod clipboard;
mod command;
mod controls;
mod dialogs;
mod files;
mod frame_timer;
mod keys;
mod launch;
mod notices;
mod panels;
mod perform;
mod preferences;
mod session;
mod startup;
mod storage;
mod theme;
mod widgets;
mod window;

pub use launch::launch;
pub use startup::Options;
pub use window::Window;
