//! What every page is given for one frame.

use super::hover_preview::HoverPreview;
use crate::app::background::Background;
use crate::app::commands::Controls;
use crate::app::open_world::OpenWorld;
use crate::app::preferences::Preferences;
use crate::app::render::Miniatures;

pub struct PageContext<'a> {
    pub controls: &'a mut Controls,
    /// The world of the active tab.
    pub world: &'a OpenWorld,
    pub preferences: &'a mut Preferences,
    pub miniatures: &'a mut Miniatures,
    pub animation: &'a mut HoverPreview,
    pub background: &'a Background,
}
