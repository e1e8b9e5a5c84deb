//! Plans a picture or an animation: the cells and generations that it shows, and its size.

use std::io;

use super::afterglow::Colouring;
use super::annotating::Figure;
use super::colour::CellColours;
use super::compose::LINES_START_SCALE;
use super::fate_strokes::LEAST_MARKED_CELL;
use super::geometry::CellGeometry;
use super::marks::ExplainObstacle;
use super::state_colours::ChangedColours;
use super::viewport::{Viewport, floor_i128};
use crate::engine::Settings;
use crate::formats::Annotations;
use crate::life::numbers::{grouped, to_f64};
use crate::life::{Error, Point, Progress, Rect, WidePoint, WorldState};
use crate::world::World;

const LONGEST_SIDE: f64 = 16_384.0;
const MOST_PIXELS: f64 = 64e6;
const MOST_PIXELS_IN_ALL_FRAMES: f64 = 2e9;
pub const MOST_FRAMES: u32 = 2000;
const USUAL_FRAMES: u32 = 100;
/// The default length of a picture's longer side, in pixels. It is met as nearly as a readable cell size allows.
const USUAL_SIDE: f64 = 720.0;
const LARGEST_USUAL_CELL: f64 = 24.0;
/// By default, cells are at least this many pixels a side, unless the picture would then pass `LARGE_SIDE`.
const READABLE_CELL: f64 = 4.0;
/// With Explain's marks and numbers, these two sizes take the place of `READABLE_CELL` and `LARGEST_USUAL_CELL`.
const READABLE_EXPLAINED_CELL: f64 = 20.0;
const LARGEST_EXPLAINED_CELL: f64 = 48.0;
/// The length in pixels up to which a large pattern's picture grows by default, to keep its cells readable.
const LARGE_SIDE: f64 = 2048.0;
/// By default, a pattern with a side of more cells than this gets less than a pixel for each cell.
const MOST_CELLS_AT_ONE_PIXEL: f64 = 4096.0;
/// A short loop would flicker at the usual rate, so it is slowed to last about this long, in hundredths of a second.
const SHORT_LOOP_DURATION: u32 = 80;
/// The shortest and longest default delays of a frame, in hundredths of a second.
const SHORTEST_DELAY: u32 = 7;
const LONGEST_DELAY: u32 = 35;
/// With no loop and no stated length, the first frame is held this long, since a start may soon fall apart.
const LINGERING_DELAY: u16 = 100;
/// A suggested cell size is scaled by this, so that rounding cannot take the picture back over a limit.
const SAFETY_FACTOR: f64 = 0.99;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("a picture of {size} is too large; a cell size of {cell_size} would work")]
    TooLarge { size: String, cell_size: f64 },
    #[error(transparent)]
    Unexplainable(#[from] ExplainObstacle),
    #[error(transparent)]
    World(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The settings that decide which generations an animation shows.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// How far the pattern moves in one period, and the period, if the pattern repeats.
    pub repeat: Option<(Point, u32)>,
    /// The number of frames. `None` means one loop if the pattern repeats, and otherwise [`USUAL_FRAMES`].
    pub frames: Option<u32>,
    /// The number of generations from one frame to the next.
    pub stride: u32,
}

impl Timing {
    /// Returns the number of frames after which a repeating pattern is back in its first phase. With a period of 30, a
    /// stride of 4 takes 15 frames.
    fn frames_in_a_loop(self) -> Option<u32> {
        let (_, period) = self.repeat?;
        (1..=period).find(|&frames| (u64::from(frames) * u64::from(self.stride)).is_multiple_of(period.into()))
    }
}

/// All that is needed to render an animation. A still picture is an animation with one frame.
#[derive(Clone, Debug)]
pub struct Animation {
    pub start: WorldState,
    /// The settings of the engine that runs the world.
    pub settings: Settings,
    /// The part of the world that the first frame shows.
    pub cells: Rect,
    /// The distance in pixels from one cell of a row to the next.
    pub cell_size: f64,
    pub frames: u32,
    /// The number of generations from one frame to the next.
    pub stride: u32,
    /// How long a frame is shown on average, in hundredths of a second.
    pub delay: f64,
    /// The camera's motion: it moves by this offset in this many generations, to keep pace with a moving pattern.
    pub drift: (Point, u32),
    /// Whether the last frame leads back to the first.
    pub is_loop: bool,
    /// The least time for which the first frame is shown, in hundredths of a second.
    pub least_first_delay: u16,
    pub colours: CellColours,
    pub chosen: ChangedColours,
    pub colouring: Colouring,
    pub shows_lines: bool,
    /// Whether the cells carry their counts of live neighbours, and marks for what is about to happen to them.
    pub explains: bool,
    pub annotations: Annotations,
    /// For a preview, its size as a fraction of the true picture's. Otherwise it is 1.
    pub shrinkage: f64,
}

impl Animation {
    /// Returns the default cell size for a picture of `cells`. The size is a whole number of pixels, or a power of two
    /// if it is below one pixel.
    fn usual_cell_size(cells: Rect, geometry: CellGeometry) -> f64 {
        let [width, height] = geometry.extent(cells);
        let longer = width.max(height);
        let readable = (LARGE_SIDE / longer).clamp(1.0, READABLE_CELL).floor();
        if longer > MOST_CELLS_AT_ONE_PIXEL {
            rounded_down(LARGE_SIDE / longer)
        } else {
            (USUAL_SIDE / longer).floor().clamp(readable, LARGEST_USUAL_CELL)
        }
    }

    /// Makes an animation of the rectangle `cells`, with a readable cell size and the plain dark colours.
    pub fn new(start: WorldState, cells: Rect, timing: Timing, settings: Settings) -> Self {
        let in_a_loop = timing.frames_in_a_loop();
        let frames = timing.frames.or(in_a_loop).unwrap_or(USUAL_FRAMES);
        let cell_size = Self::usual_cell_size(cells, CellGeometry::of(start.rule));
        let mut animation = Self {
            start,
            settings,
            cells,
            cell_size,
            frames,
            stride: timing.stride,
            delay: (SHORT_LOOP_DURATION / frames.max(1)).clamp(SHORTEST_DELAY, LONGEST_DELAY).into(),
            drift: timing.repeat.unwrap_or((Point::default(), 1)),
            is_loop: in_a_loop.is_some_and(|in_a_loop| frames.is_multiple_of(in_a_loop)),
            least_first_delay: if timing.frames.or(in_a_loop).is_none() { LINGERING_DELAY } else { 0 },
            colours: CellColours::DARK,
            chosen: Vec::new(),
            colouring: Colouring::Plain,
            shows_lines: true,
            explains: false,
            annotations: Annotations::default(),
            shrinkage: 1.0,
        };
        animation.cell_size = animation.smaller_cell_size().unwrap_or(animation.cell_size);
        animation
    }

    /// Makes an animation that shows the whole of a bounded grid. In any other world it shows every place that the
    /// cells reach during the animation, with a margin.
    pub fn of_whole_pattern(
        start: WorldState,
        timing: Timing,
        settings: Settings,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let animation_of = |start, cells| Self::new(start, cells, timing, settings);
        // This first animation has a placeholder rectangle. It serves only to work out the frames and the drift.
        let animation = animation_of(start, Rect::sized(Point::default(), 1, 1));
        if let Some(size) = animation.start.topology.size() {
            return Ok(animation_of(animation.start, size.rect()));
        }
        let mut world = animation.world();
        let mut all = animation.start.cells.bounds();
        let (shift, period) = animation.drift;
        for frame in 1..i64::from(animation.frames) {
            world.advance_until(timing.stride.into(), progress, None)?;
            // The camera follows a moving pattern, so the camera's own travel is taken off the pattern's bounds.
            let back = |shift: i64| -(shift * frame * i64::from(timing.stride) / i64::from(period));
            if let Some(bounds) = world.cells().bounds() {
                let seen = bounds.moved(back(shift.x), back(shift.y));
                all = Some(all.map_or(seen, |all| all.union(seen)));
            }
        }
        Ok(animation_of(animation.start, all.unwrap_or(animation.cells).grown(2)))
    }

    /// Returns the default cell size with Explain's marks. For a large pattern, it is too small to hold them.
    pub(super) fn cell_size_for_explaining(&self) -> f64 {
        let [width, height] = self.extent();
        let longer = width.max(height);
        let readable = (LARGE_SIDE / longer).min(READABLE_EXPLAINED_CELL);
        let cell_size = rounded_down((USUAL_SIDE / longer).clamp(readable, LARGEST_EXPLAINED_CELL));
        Self { cell_size, ..self.clone() }.smaller_cell_size().unwrap_or(cell_size)
    }

    /// Returns the cell size nearest to the present one at which most labels and arrows are fully shown, as far as
    /// the picture can grow.
    pub(super) fn cell_size_for_annotations(&self) -> f64 {
        let mut zooms: Vec<f64> = self.annotations.iter().map(|annotation| annotation.zoom).collect();
        zooms.sort_by(f64::total_cmp);
        let Some(&usual) = zooms.get(zooms.len() / 2) else { return self.cell_size };
        let [width, height] = self.extent();
        let largest = rounded_down(MOST_CELLS_AT_ONE_PIXEL / width.max(height)).max(self.cell_size);
        // Text can still be read at two thirds of its size, and starts to fade at twice its size.
        let wanted = self.cell_size.min(usual * 2.0).max(usual / 1.5);
        let cell_size = rounded_down(if wanted > 1.0 { wanted.round() } else { wanted }).min(largest);
        Self { cell_size, ..self.clone() }.smaller_cell_size().unwrap_or(cell_size)
    }

    /// Returns the rectangle of cells, grown to take in the first frame's labels and arrows. Any that are far from the
    /// cells are left out, and all are if the picture would become too large.
    pub(super) fn cells_with_annotations(&self) -> Rect {
        let viewport = self.viewport(0, [1, 1]);
        let reach = i64::try_from(floor_i128(LARGE_SIDE / self.cell_size)).unwrap_or(i64::MAX);
        let near = self.cells.grown(reach);
        let taken = self.figures(viewport, self.start.generation).filter_map(|figure| figure.cells(viewport));
        let cells = taken.filter(|&cells| near.encloses(cells)).fold(self.cells, Rect::union);
        if (Self { cells, ..self.clone() }).smaller_cell_size().is_some() { self.cells } else { cells }
    }

    pub(super) fn figures(&self, viewport: Viewport, generation: u128) -> impl Iterator<Item = Figure> {
        self.annotations
            .iter()
            .filter_map(move |annotation| Figure::of(annotation, viewport, generation, self.shrinkage))
    }

    /// Returns whether marks or numbers are drawn on the cells.
    pub fn has_marks(&self) -> bool {
        let numbers_states = self.colours.is_black_on_white() && self.start.rule.has_higher_states();
        (self.explains || numbers_states) && self.cell_size >= LEAST_MARKED_CELL
    }

    fn geometry(&self) -> CellGeometry {
        CellGeometry::of(self.start.rule)
    }

    /// Returns the picture's width and height, in units of the cell size.
    fn extent(&self) -> [f64; 2] {
        self.geometry().extent(self.cells)
    }

    /// Returns the viewport of a frame that is `pixels` in size.
    pub(super) fn viewport(&self, frame: u32, pixels: [usize; 2]) -> Viewport {
        let (shift, period) = self.drift;
        let travelled = [shift.x, shift.y].map(|cells| i128::from(cells) * i128::from(frame) * i128::from(self.stride));
        let [x, y] = travelled.map(|cells| cells.div_euclid(period.into()));
        let rest = travelled.map(|cells| to_f64(cells.rem_euclid(period.into()).unsigned_abs()) / f64::from(period));
        let geometry = self.geometry();
        let corner = geometry.to_place(geometry.box_corner(self.cells));
        let anchor = WidePoint::from(self.cells.top_left()) + WidePoint::new(x, y);
        Viewport::new(anchor, [corner[0] + rest[0], corner[1] + rest[1]], self.cell_size, pixels, geometry)
    }

    pub(super) fn world(&self) -> World {
        World::from_state(self.start.clone(), self.settings)
    }

    /// Returns the picture's width and height in pixels, which may be past the limits on size.
    fn sides(&self) -> [f64; 2] {
        // One more pixel closes the last grid line.
        let closing = if self.cell_size >= LINES_START_SCALE { 1.0 } else { 0.0 };
        self.extent().map(|cells| (cells * self.cell_size).ceil() + closing)
    }

    /// If the picture would pass the limits on size, returns a smaller cell size that would work.
    pub fn smaller_cell_size(&self) -> Option<f64> {
        let [width, height] = self.sides();
        let by_area = MOST_PIXELS.min(MOST_PIXELS_IN_ALL_FRAMES / f64::from(self.frames)) / (width * height);
        let room = (LONGEST_SIDE / width.max(height)).min(by_area.sqrt());
        (room < 1.0).then(|| rounded_down(self.cell_size * room * SAFETY_FACTOR))
    }

    /// Returns the picture's width and height in pixels, or an error if the picture is too large.
    pub fn pixels(&self) -> Result<[u16; 2], ExportError> {
        let sides = self.sides().map(floor_i128);
        let Some(cell_size) = self.smaller_cell_size() else {
            return Ok(sides.map(|side| u16::try_from(side).unwrap_or(1).max(1)));
        };
        let times =
            if self.frames > 1 { format!(" in each of {} frames", grouped(self.frames)) } else { String::new() };
        Err(ExportError::TooLarge {
            size: format!("{} × {} pixels{times}", grouped(sides[0]), grouped(sides[1])),
            cell_size,
        })
    }

    /// Returns a copy whose cells are small enough that the picture is not much larger than `width` by `height` pixels.
    /// Cells with marks stay large enough to hold them.
    pub fn shrunk_to(&self, [width, height]: [f64; 2]) -> Self {
        let extent = self.extent();
        let fitting = (width / extent[0]).min(height / extent[1]);
        let least = if self.has_marks() { LEAST_MARKED_CELL } else { 0.0 };
        let cell_size = self.cell_size.min(rounded_down(fitting)).max(least);
        Self { cell_size, shrinkage: self.shrinkage * cell_size / self.cell_size, ..self.clone() }
    }
}

/// Rounds a cell size down to a whole number of pixels, or to a power of two if it is below one pixel.
fn rounded_down(cell_size: f64) -> f64 {
    if cell_size >= 1.0 { cell_size.floor() } else { cell_size.log2().floor().exp2() }
}
