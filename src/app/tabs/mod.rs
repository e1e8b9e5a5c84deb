//! The right panel and its tabs.

mod check;
mod library;
mod notes;
mod objects;
mod panel;
mod room;
mod scan;
mod script;
mod shelf_item;

pub use panel::Tabs;
