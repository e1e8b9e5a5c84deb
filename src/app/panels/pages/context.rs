//! What every page is given for one frame.

use crate::app::background::Background;
use crate::app::commands::Controls;
use crate::app::open_world::OpenWorld;
use crate::app::preferences::Preferences;
use crate::app::render::{Miniatures, ThumbnailAnimation};

pub struct PageContext<'a> {
    pub controls: &'a mut Controls,
    /// The world of the active tab.
    pub world: &'a OpenWorld,
    pub preferences: &'a mut Preferences,
    pub miniatures: &'a mut Miniatures,
    pub animation: &'a mut ThumbnailAnimation,
    pub background: &'a Background,
}
