//! The cells as a texture, redrawn only when something in it has changed.

use egui::{Color32, ColorImage, Painter, Pos2, TextureHandle, TextureOptions};

use super::frame::Frame;
use crate::life::{Pattern, WorldState};
use crate::picture::{Afterglow, CellColours, Colour, Colouring, Picture, Viewport};

/// Cells to paint in a colour, or with none, to rub out.
pub type Layer = (Pattern, Option<Colour>);

pub struct Scenery {
    pub state: WorldState,
    pub colouring: Colouring,
    /// Drawn over the state's own cells.
    pub layers: Vec<Layer>,
    pub colours: CellColours,
    pub shows_lines: bool,
}

impl Scenery {
    fn looks_like(&self, other: &Self) -> bool {
        let style = |scenery: &Self| (scenery.colouring, scenery.colours, scenery.shows_lines, scenery.layers.len());
        let is_same = |(a, b): (&Layer, &Layer)| a.0.is_clone_of(&b.0) && a.1 == b.1;
        self.state.is_clone_of(&other.state)
            && style(self) == style(other)
            && self.layers.iter().zip(&other.layers).all(is_same)
    }

    fn image(&self, viewport: Viewport, afterglow: &mut Afterglow) -> ColorImage {
        let mut picture = Picture::new(viewport, self.colours);
        picture.paint_world(&self.state, self.colouring, afterglow);
        picture.enlarge_specks();
        for (cells, colour) in &self.layers {
            match colour {
                Some(colour) => picture.paint(cells, *colour),
                None => picture.erase(cells),
            }
        }
        image_of(viewport.pixels, picture.pixels(self.state.topology, self.shows_lines))
    }
}

pub fn image_of(sides: [usize; 2], pixels: Vec<Colour>) -> ColorImage {
    ColorImage::new(
        sides,
        pixels.into_iter().map(|Colour([r, g, b, a])| Color32::from_rgba_premultiplied(r, g, b, a)).collect(),
    )
}

#[derive(Default)]
pub struct CellTexture {
    texture: Option<TextureHandle>,
    afterglow: Afterglow,
    shown: Option<(Scenery, Viewport)>,
}

impl CellTexture {
    pub fn paint(&mut self, painter: &Painter, frame: &Frame, scenery: Scenery) {
        if !self
            .shown
            .as_ref()
            .is_some_and(|(shown, viewport)| *viewport == frame.viewport && shown.looks_like(&scenery))
        {
            let image = scenery.image(frame.viewport, &mut self.afterglow);
            match &mut self.texture {
                Some(texture) if texture.resolution() == frame.viewport.pixels => {
                    texture.set_partial([0, 0], image, TextureOptions::NEAREST)
                }
                texture => *texture = Some(painter.ctx().load_texture("cells", image, TextureOptions::NEAREST)),
            }
            self.shown = Some((scenery, frame.viewport));
        }
        if let Some(texture) = &self.texture {
            painter.image(
                texture.id(),
                frame.rect,
                egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}
