//! The small preview in the picture dialog. A `Reel` holds the preview's frames, and a `Projector` plays them.

use std::sync::Arc;
use std::time::Duration;

use egui::{ColorImage, Image, TextureHandle, TextureOptions, Ui, Vec2};

use crate::app::render::image_of;
use crate::life::Progress;
use crate::picture::{Animation, ExportError, floor_i128};

/// The most pixels in all the frames of a preview, which take 64 MB. A longer animation has only its start previewed.
const MOST_PIXELS: u32 = 16_000_000;

pub struct Reel(Vec<Arc<ColorImage>>);

impl Reel {
    /// Renders the frames of `animation`, shrunk to fit `sides`, which is a width and a height in pixels.
    pub fn of(animation: &Animation, sides: [f64; 2], progress: &Progress) -> Result<Self, ExportError> {
        let mut small = animation.shrunk_to(sides);
        let pixels = Animation { frames: 1, ..small.clone() }.pixels()?;
        small.frames = small.frames.min(MOST_PIXELS / u32::from(pixels[0]) / u32::from(pixels[1])).max(1);
        let mut frames = Vec::new();
        small.render(progress, |frame| {
            frames.push(Arc::new(image_of(pixels.map(usize::from), frame)));
            Ok(())
        })?;
        Ok(Self(frames))
    }

    pub fn frames(&self) -> usize {
        self.0.len()
    }
}

#[derive(Default)]
pub struct Projector {
    shown: Option<(Arc<ColorImage>, TextureHandle)>,
}

impl Projector {
    /// Shows the frame of `reel` that is due. `delay` is the time between frames, in hundredths of a second.
    pub fn show(&mut self, ui: &mut Ui, reel: &Reel, delay: u16, size: Vec2) {
        let seconds = f64::from(delay) / 100.0;
        let ticks = ui.input(|input| input.time) / seconds;
        let Some(frame) = reel.0.get(usize::try_from(floor_i128(ticks)).unwrap_or(0) % reel.frames().max(1)) else {
            return;
        };
        self.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, frame));
        let (_, texture) = self.shown.get_or_insert_with(|| {
            (Arc::clone(frame), ui.ctx().load_texture("preview", Arc::clone(frame), TextureOptions::LINEAR))
        });
        ui.add(Image::new(&*texture).fit_to_exact_size(size).alt_text("Preview"));
        if reel.frames() > 1 {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds * (1.0 - ticks.fract())));
        }
    }
}
