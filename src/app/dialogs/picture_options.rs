//! The user's choices for an exported picture or GIF.

use egui::Context;

use crate::analysis::find_loop;
use crate::app::preferences::Preferences;
use crate::app::widgets::palette;
use crate::engine::Settings;
use crate::life::{MemoryBudget, Progress, Rect, WorldState};
use crate::picture::{Animation, CellColours, Colouring, ExportError, PictureFormat, Timing};

/// All the options that decide the picture. An option that is `None` leaves the choice to Petri.
#[derive(Clone, PartialEq)]
pub struct PictureOptions {
    /// The rectangle of cells to show, or `None` for the whole pattern.
    pub cells: Option<Rect>,
    pub format: PictureFormat,
    /// The side of a cell, in pixels.
    pub cell_size: Option<f64>,
    pub frames: Option<u32>,
    /// The number of generations from one frame to the next.
    pub stride: u32,
    pub colours: CellColours,
    pub colouring: Colouring,
    pub shows_lines: bool,
}

impl PictureOptions {
    pub fn usual(ctx: &Context, preferences: &Preferences, cells: Option<Rect>) -> Self {
        Self {
            cells,
            format: PictureFormat::Png,
            cell_size: None,
            frames: None,
            stride: 1,
            colours: palette(ctx).cells,
            colouring: preferences.colouring,
            shows_lines: preferences.shows_lines,
        }
    }

    /// Plans the picture or the GIF that begins at `start`. A still picture is an animation of one frame.
    pub fn animation(
        &self,
        start: WorldState,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Animation, ExportError> {
        let is_animated = self.format == PictureFormat::Gif;
        let frames = if is_animated { self.frames } else { Some(1) };
        let motion = if is_animated { find_loop(&start, self.cells, budget, progress)? } else { None };
        let repeat = motion.map(|motion| (motion.shift, motion.period));
        let timing = Timing { repeat, frames, stride: self.stride };
        let animation = match self.cells {
            Some(cells) => Animation::new(start, cells, timing, Settings::new(budget)),
            None => Animation::of_whole_pattern(start, timing, Settings::new(budget), progress)?,
        };
        Ok(Animation {
            cell_size: self.cell_size.unwrap_or(animation.cell_size),
            colours: self.colours,
            colouring: self.colouring,
            shows_lines: self.shows_lines,
            ..animation
        })
    }
}
