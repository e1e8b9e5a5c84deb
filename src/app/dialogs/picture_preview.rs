//! The small preview in the picture dialog. A `Reel` holds the preview's frames, and a `Projector` plays them.

use std::sync::Arc;
use std::time::Duration;

use egui::{ColorImage, Image, TextureHandle, TextureOptions, Ui, Vec2};

use crate::app::render::image_of;
use crate::life::Progress;
use crate::picture::{Animation, Colour, ExportError, floor_i128};

/// The most pixels in all the frames of a preview, which take 64 MB. A longer animation has only its start previewed.
const MOST_PIXELS: u32 = 16_000_000;
/// The most pixels that are rendered for a preview before they are averaged down.
const MOST_RENDERED_PIXELS: u32 = 100_000_000;
/// A still picture, or one with marks, is rendered at up to this size and then averaged down. Rendering it with smaller
/// cells would lose the grid lines and the marks that the file will have.
const LARGEST_TRUE_SIZE: [f64; 2] = [2048.0; 2];

pub struct Reel(Vec<Arc<ColorImage>>);

impl Reel {
    /// Renders the frames of `animation`, shrunk to fit `sides`, which is a width and a height in pixels.
    pub fn of(animation: &Animation, sides: [f64; 2], progress: &Progress) -> Result<Self, ExportError> {
        let is_true_size = animation.frames == 1 || animation.has_marks();
        let mut small = animation.shrunk_to(if is_true_size { LARGEST_TRUE_SIZE } else { sides });
        let pixels = Animation { frames: 1, ..small.clone() }.pixels()?;
        let excess = (f64::from(pixels[0]) / sides[0]).max(f64::from(pixels[1]) / sides[1]);
        let factor = u16::try_from(floor_i128(excess + 0.5)).unwrap_or(1).max(1);
        let area = |sides: [u16; 2]| u32::from(sides[0]) * u32::from(sides[1]);
        let affordable = MOST_RENDERED_PIXELS / area(pixels);
        let storable = MOST_PIXELS / area(pixels.map(|side| side.div_ceil(factor)));
        small.frames = small.frames.min(affordable).min(storable).max(1);
        let mut frames = Vec::new();
        small.render(progress, |frame| {
            frames.push(Arc::new(averaged(frame, pixels.map(usize::from), factor.into())));
            Ok(())
        })?;
        Ok(Self(frames))
    }

    pub fn frames(&self) -> usize {
        self.0.len()
    }
}

/// Makes an image in which each pixel is the mean of a square of `factor` by `factor` of `pixels`.
fn averaged(pixels: Vec<Colour>, [width, height]: [usize; 2], factor: usize) -> ColorImage {
    if factor == 1 {
        return image_of([width, height], pixels);
    }
    let mut means = Vec::new();
    for band in pixels.chunks(width * factor) {
        for left in (0..width).step_by(factor) {
            let mut sums = [0; 4];
            let mut count = 0;
            for pixel in band.chunks(width).flat_map(|row| &row[left..width.min(left + factor)]) {
                for (sum, part) in sums.iter_mut().zip(pixel.0) {
                    *sum += usize::from(part);
                }
                count += 1;
            }
            means.push(Colour(sums.map(|sum| (sum / count).to_le_bytes()[0])));
        }
    }
    image_of([width, height].map(|side| side.div_ceil(factor)), means)
}

#[derive(Default)]
pub struct Projector {
    shown: Option<(Arc<ColorImage>, TextureHandle)>,
}

impl Projector {
    /// Shows the frame of `reel` that is due. `delay` is the time between frames, in hundredths of a second.
    pub fn show(&mut self, ui: &mut Ui, reel: &Reel, delay: f64, size: Vec2) {
        let seconds = delay / 100.0;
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
