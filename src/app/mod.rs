//! The window. Only this layer imports egui, eframe and rfd.
//!
//! Widgets read [`controls::Facts`] and return [`controls::Action`]s, which `perform` carries out after drawing.

mod answers;
mod canvas;
mod clipboard;
mod command;
mod controls;
mod dialogs;
mod drawing;
mod files;
mod frame_timer;
mod keys;
mod latest;
mod launch;
mod notices;
mod outlook;
mod panels;
mod perform;
mod preferences;
mod screen;
mod session;
mod startup;
mod storage;
mod tabs;
mod theme;
mod widgets;
mod window;

pub use launch::launch;
pub use startup::Options;
pub use window::Window;
