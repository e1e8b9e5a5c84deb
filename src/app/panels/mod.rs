//! The panels round the canvas.

mod graph;
mod left;
mod lesson_strip;
mod menu_bar;
mod menu_keys;
mod pages;
mod panels;
mod presenting;
mod rail;
mod right;
mod room;
mod status_bar;
mod tab_strip;
mod verdict_row;

pub use pages::{Logs, Scope};
pub use panels::{Arrangement, Panels};
pub use right::RightPanel;
