//! The user's choices for an exported picture or GIF, from the window or the command line.
//!
//! *Explain* is the view that counts each cell's live neighbours, and marks the cells that are about to change.

use std::time::Duration;

use super::afterglow::Colouring;
use super::animation::{Animation, ExportError, Timing};
use super::colour::CellColours;
use super::export::PictureFormat;
use super::fate_strokes::LEAST_MARKED_CELL;
use super::marks::ExplainObstacle;
use super::pace::Pace;
use super::state_colours::ChangedColours;
use crate::analysis::{Forecast, find_loop};
use crate::engine::Settings;
use crate::formats::Annotations;
use crate::life::{Error, Progress, Rect, WorldState};

/// The longest that a GIF is searched for a loop. A pattern that takes longer is growing, or is too large to loop soon.
const LOOP_SEARCH: Duration = Duration::from_millis(600);

/// All the options that decide the picture. An option that is `None` leaves the choice to Petri.
#[derive(Clone, PartialEq)]
pub struct PictureOptions {
    /// The rectangle of cells to show, or `None` for the whole pattern.
    pub cells: Option<Rect>,
    pub format: PictureFormat,
    /// The side of a cell, in pixels.
    pub cell_size: Option<f64>,
    pub frames: Option<u32>,
    /// The pace for a GIF to match, which may have more frames a second than a GIF can show.
    pub pace: Option<Pace>,
    /// The number of generations from one frame to the next. It replaces the number that `pace` leads to.
    pub stride: Option<u32>,
    pub colours: CellColours,
    pub chosen: ChangedColours,
    pub colouring: Colouring,
    /// Whether the picture is for print. If it is, `colours`, `chosen` and `colouring` do not apply.
    pub is_black_on_white: bool,
    pub shows_lines: bool,
    /// Whether Explain is wanted. It is left out if there is an [`ExplainObstacle`].
    pub explains: bool,
    /// The labels and arrows to draw over the cells.
    pub annotations: Annotations,
}

impl PictureOptions {
    /// Returns the options for the whole pattern in the plain dark colours.
    pub fn new(format: PictureFormat) -> Self {
        Self {
            cells: None,
            format,
            cell_size: None,
            frames: None,
            pace: None,
            stride: None,
            colours: CellColours::DARK,
            chosen: Vec::new(),
            colouring: Colouring::Plain,
            is_black_on_white: false,
            shows_lines: true,
            explains: false,
            annotations: Annotations::default(),
        }
    }

    /// Plans the picture or the GIF that begins at `start`. A still picture is an animation of one frame.
    pub fn animation(
        &self,
        start: WorldState,
        settings: Settings,
        progress: &Progress,
    ) -> Result<Animation, ExportError> {
        let is_animated = self.format == PictureFormat::Gif;
        let search = || find_loop(&start, self.cells, settings.budget, &progress.for_at_most(LOOP_SEARCH));
        let motion = match is_animated.then(search) {
            Some(Err(Error::Cancelled)) | None => None,
            Some(outcome) => outcome?,
        };
        progress.check()?;
        let pace = self.pace.map(|pace| pace.within_a_gif(motion.map_or(1, |motion| motion.period)));
        let timing = Timing {
            repeat: motion.map(|motion| (motion.shift, motion.period)),
            frames: if is_animated { self.frames } else { Some(1) },
            stride: self.stride.or(pace.map(|pace| pace.stride)).unwrap_or(1),
        };
        let usual = match self.cells {
            Some(cells) => Animation::new(start, cells, timing, settings),
            None => Animation::of_whole_pattern(start, timing, settings, progress)?,
        };
        let usual = Animation { annotations: self.annotations.clone(), ..usual };
        let explains = self.explains && self.obstacle_to_explaining(&usual).is_none();
        let usual_cell_size =
            if explains { usual.cell_size_for_explaining() } else { usual.cell_size_for_annotations() };
        let mut animation = Animation {
            cell_size: self.cell_size.unwrap_or(usual_cell_size),
            delay: pace.map_or(usual.delay, |pace| 100.0 / pace.frames_a_second),
            colours: if self.is_black_on_white { CellColours::PRINT } else { self.colours },
            chosen: if self.is_black_on_white { Vec::new() } else { self.chosen.clone() },
            colouring: if self.is_black_on_white { Colouring::Plain } else { self.colouring },
            shows_lines: self.shows_lines,
            explains,
            ..usual
        };
        if self.cells.is_none() {
            animation.cells = animation.cells_with_annotations();
        }
        Ok(animation)
    }

    /// Says why `animation`, which these options led to, could not include Explain. Returns `None` if it could.
    pub fn obstacle_to_explaining(&self, animation: &Animation) -> Option<ExplainObstacle> {
        if !Forecast::can_be_shown(&animation.start) {
            return Some(ExplainObstacle::Rule);
        }
        let cell_size = self.cell_size.unwrap_or_else(|| animation.cell_size_for_explaining());
        (cell_size < LEAST_MARKED_CELL).then_some(ExplainObstacle::SmallCells)
    }
}
