//! Puts cells on the screen, for the canvas and for every smaller picture.

mod animation;
mod frame;
mod miniatures;
mod texture;

pub use animation::ThumbnailAnimation;
pub use frame::Frame;
pub use miniatures::Miniatures;
pub use texture::{CellTexture, Layer, Scenery, image_of};
