//! Colours the blocks in view, and lays them out as pixels with grid lines.
//!
//! A block is a square of cells that is drawn in one colour. It is a single cell unless cells are smaller than a pixel.
//! When the view is zoomed far out and only a few blocks have cells, each of those blocks is called a speck.

use std::array;

use super::afterglow::{Afterglow, Colouring};
use super::colour::{CellColours, Colour};
use super::density::density;
use super::icons::IconLayer;
use super::mixture::Mixer;
use super::samples::{Sample, samples};
use super::state_colours::{ChangedColours, StateColours};
use super::tiling::Tiling;
use super::viewport::{Blocks, Viewport, floor_i128};
use crate::life::{Cells, Pattern, Rule, Topology, WorldState};

/// The scale, in pixels per cell, at which grid lines start to fade in.
pub(super) const LINES_START_SCALE: f64 = 5.0;
/// The scale at which grid lines reach full strength.
const LINES_FULL_SCALE: f64 = 9.0;
/// A cell's side is this many times the radius of its corners, until the radius reaches `MAX_RADIUS`.
const SIDE_PER_RADIUS: f64 = 5.0;
/// The largest radius of a cell's corners, in pixels.
const MAX_RADIUS: u8 = 12;
/// Specks are enlarged only if blocks are at least `2^SPECK_LEVEL` cells a side.
const SPECK_LEVEL: u8 = 4;
/// Specks are enlarged only if at most this many blocks in view have cells.
const MOST_SPECKS: usize = 64;
/// An enlarged speck grows by this many blocks on every side.
const SPECK_MARGIN: usize = 2;
/// How much of the colour of state 1 a block gets, out of 255, if it has live cells that its sample missed.
const HINT_OF_LIFE: u8 = 40;

/// A picture of a viewport, which is painted in layers and then turned into pixels.
pub struct Picture {
    viewport: Viewport,
    colours: CellColours,
    blocks: Blocks,
    /// The colour of each block, row by row. A block that has not been painted has `Colour::NONE`.
    fills: Vec<Colour>,
    chosen: ChangedColours,
    icons: Option<IconLayer>,
}

impl Picture {
    pub fn new(viewport: Viewport, colours: CellColours) -> Self {
        let blocks = viewport.blocks();
        let fills = vec![Colour::NONE; blocks.columns * blocks.rows];
        Self { viewport, colours, blocks, fills, chosen: Vec::new(), icons: None }
    }

    /// Makes the picture use the colours that the user has given to states.
    #[must_use]
    pub fn with(mut self, chosen: ChangedColours) -> Self {
        if let Some(&(_, colour)) = chosen.iter().find(|&&(state, _)| state == 1) {
            self.colours.alive = Colour::opaque(colour);
        }
        Self { chosen, ..self }
    }

    /// Paints `pattern` in `colour`. When zoomed out, a block's shade shows its density, and a lone cell is still plain
    /// to see.
    pub fn paint(&mut self, pattern: &Pattern, colour: Colour) {
        if !pattern.is_empty() {
            self.shade(&density(pattern, self.blocks), colour);
        }
    }

    /// Paints the world's cells, as the first layer. Age and trails apply only under a two-state rule, and only while
    /// every cell has at least a pixel.
    pub fn paint_world(&mut self, state: &WorldState, colouring: Colouring, afterglow: &mut Afterglow) {
        if state.rule.has_higher_states() || self.shows_icons(state.rule) {
            return self.paint_states(&state.cells, state.rule);
        }
        let densities = density(state.cells.occupied(), self.blocks);
        self.shade(&densities, self.colours.alive);
        if colouring != Colouring::Plain && self.blocks.level == 0 {
            afterglow.observe(self.blocks, state.generation, &densities);
            afterglow.apply(&mut self.fills, colouring, self.colours);
        }
    }

    /// Paints `cells` in the colours of their states, or as their icons. When zoomed out, each block takes the mean
    /// colour of a few of its cells.
    pub fn paint_states(&mut self, cells: &Cells, rule: Rule) {
        if !rule.has_higher_states() && !self.shows_icons(rule) {
            return self.paint(cells.occupied(), self.colours.alive);
        }
        let colours = StateColours::new(rule, self.colours).with(&self.chosen);
        let samples = samples(cells, self.blocks);
        if self.blocks.level > 0 {
            return self.paint_mixtures(cells, rule, &colours, &samples);
        }
        for (fill, &[state, ..]) in self.fills.iter_mut().zip(&samples) {
            *fill = [*fill, colours.of(state)][usize::from(state != 0)];
        }
        if self.shows_icons(rule) {
            let icons = self.icons.get_or_insert_with(|| IconLayer::new(rule, colours, self.blocks));
            for (shown, &[state, ..]) in icons.states.iter_mut().zip(&samples) {
                *shown = if state == 0 { *shown } else { state };
            }
        }
    }

    fn paint_mixtures(&mut self, cells: &Cells, rule: Rule, colours: &StateColours, samples: &[Sample]) {
        let mixer = Mixer::new(rule, colours);
        let strengths: [u8; 256] = array::from_fn(strength);
        let densities = density(cells.occupied(), self.blocks);
        for ((fill, &sample), density) in self.fills.iter_mut().zip(samples).zip(densities) {
            if density > 0 {
                *fill = self.colours.dead.towards(mixer.mix(sample), strengths[usize::from(density)]);
            }
        }
        if !rule.keeps_history() {
            return;
        }
        // A spaceship would otherwise be lost in its own trail.
        let living = density(rule.alive_among(cells), self.blocks);
        for ((fill, sample), density) in self.fills.iter_mut().zip(samples).zip(living) {
            if density > 0 && !sample.iter().any(|&state| rule.is_alive(state)) {
                *fill = fill.towards(colours.of(1), HINT_OF_LIFE);
            }
        }
    }

    /// Tells whether cells are drawn as icons. In print, states are told apart by their numbers instead.
    fn shows_icons(&self, rule: Rule) -> bool {
        IconLayer::is_wanted(rule, self.viewport) && !self.colours.is_black_on_white()
    }

    /// Enlarges each speck to 5 × 5 blocks. From far away, a few scattered objects would otherwise be a pixel each, and
    /// the view would seem empty.
    pub fn enlarge_specks(&mut self) {
        let Blocks { level, columns, rows, .. } = self.blocks;
        if level < SPECK_LEVEL {
            return;
        }
        let lit = self.fills.iter().enumerate().filter(|(_, fill)| **fill != Colour::NONE);
        let specks: Vec<(usize, Colour)> = lit.map(|(index, &fill)| (index, fill)).take(MOST_SPECKS + 1).collect();
        if specks.len() > MOST_SPECKS {
            return;
        }
        let around =
            |place: usize, count: usize| place.saturating_sub(SPECK_MARGIN)..count.min(place + SPECK_MARGIN + 1);
        for (index, fill) in specks {
            for row in around(index / columns, rows) {
                self.fills[row * columns..][around(index % columns, columns)].fill(fill);
            }
        }
    }

    pub fn erase(&mut self, pattern: &Pattern) {
        self.fill(&density(pattern, self.blocks), &[Colour::NONE; 256]);
    }

    fn shade(&mut self, densities: &[u8], colour: Colour) {
        let shades = array::from_fn(|density| self.colours.dead.towards(colour, strength(density)));
        self.fill(densities, &shades);
    }

    /// Gives each block whose density is above 0 the colour that `shades` has for that density.
    fn fill(&mut self, densities: &[u8], shades: &[Colour; 256]) {
        for (fill, &density) in self.fills.iter_mut().zip(densities) {
            // Indexing a pair picks the colour without a branch.
            *fill = [*fill, shades[usize::from(density)]][usize::from(density > 0)];
        }
    }

    /// Returns the pixels, row by row. The area outside a grid gets its own colour, but only along an axis that
    /// `topology` limits.
    pub fn pixels(&self, topology: Topology, shows_lines: bool) -> Vec<Colour> {
        let scale = self.viewport.scale;
        let colours = self.colours;
        let fade = if shows_lines { (scale - LINES_START_SCALE) / (LINES_FULL_SCALE - LINES_START_SCALE) } else { 0.0 };
        let strength = u8::try_from(floor_i128(fade.max(0.0) * 255.0)).unwrap_or(255);
        if !self.viewport.geometry.is_square() {
            // A slanting line is spread over two pixels, so it needs a stronger colour to look the same.
            let line = colours.dead.towards(colours.tenth_line, strength);
            return Tiling::new(self.viewport, self.blocks, &self.fills, colours, topology).pixels(line);
        }
        let mut pixels = self.squares(topology, strength);
        if let Some(icons) = &self.icons {
            icons.draw(self.viewport, self.blocks, &self.fills, &mut pixels);
        }
        pixels
    }

    /// Returns the pixels of square cells. `strength` is that of the grid lines, out of 255.
    fn squares(&self, topology: Topology, strength: u8) -> Vec<Colour> {
        let scale = self.viewport.scale;
        let colours = self.colours;
        // These colours are in the order of the variants of `Ground`, which index them.
        let grounds = [
            colours.dead,
            colours.dead.towards(colours.line, strength),
            colours.dead.towards(colours.tenth_line, strength),
            colours.outside,
        ];
        let radius =
            u8::try_from(floor_i128(scale / SIDE_PER_RADIUS)).map_or(MAX_RADIUS, |radius| radius.min(MAX_RADIUS));
        let coverage = corner_coverage(radius);

        let [across, down] = topology.sides().map(|side| side.map(|side| [0, i64::from(side) - 1]));
        let columns = self.slices_along(0, across, radius);
        let mut pixels = Vec::with_capacity(columns.len() * self.viewport.pixels[1]);
        let mut previous = None;
        for row in self.slices_along(1, down, radius) {
            // A row whose slice equals the previous row's has the same pixels, so those pixels are copied.
            if previous.replace(row) == Some(row) {
                pixels.extend_from_within(pixels.len() - columns.len()..);
                continue;
            }
            let fills = &self.fills[row.block * self.blocks.columns..][..self.blocks.columns];
            let coverage = &coverage[usize::from(row.depth)];
            pixels.extend(columns.iter().map(|column| {
                let fill = fills[column.block];
                let ground = grounds[row.ground.max(column.ground) as usize];
                match coverage[usize::from(column.depth)] {
                    255 => [fill, ground][usize::from(fill == Colour::NONE)],
                    _ if fill == Colour::NONE => ground,
                    covered => ground.towards(fill, covered),
                }
            }));
        }
        pixels
    }

    /// Returns a [`Slice`] for each pixel along `axis` (0 for x, 1 for y). `ends` holds the first and last cells of a
    /// limited axis, and `radius` is the radius of a cell's corners in pixels.
    fn slices_along(&self, axis: usize, ends: Option<[i64; 2]>, radius: u8) -> Vec<Slice> {
        let margin = usize::from(radius) + 1;
        let cells = self.viewport.cells_along(axis, margin);
        let Blocks { level, first: first_block, columns, rows } = self.blocks;
        let (start, count) = [(first_block.x, columns), (first_block.y, rows)][axis];
        let has_gaps = self.viewport.scale >= LINES_START_SCALE;
        // The window `around` holds the cell under one pixel, between the cells under `margin` pixels on either side.
        let slice = |around: &[i128]| {
            let cell = around[margin];
            // A cell's first pixel is the gap between it and the one before.
            let is_gap = has_gaps && around[margin - 1] != cell;
            // A pixel is within `reach` if its cell extends at least that many pixels both ways, not counting the gap.
            let is_within = |&reach: &u8| {
                around[margin - 1 - usize::from(reach)] == cell && around[margin + usize::from(reach)] == cell
            };
            let is_inside = ends.is_none_or(|[first, last]| {
                (i128::from(first) >> level..=i128::from(last) >> level).contains(&(cell >> level))
            });
            Slice {
                block: usize::try_from((cell >> level) - start).map_or(0, |block| block.min(count - 1)),
                ground: match (is_inside, is_gap) {
                    (false, _) => Ground::Outside,
                    (_, false) => Ground::Dead,
                    _ if cell % 10 == 0 => Ground::TenthLine,
                    _ => Ground::Line,
                },
                depth: if is_gap { 0 } else { 1 + (1..=radius).take_while(is_within).last().unwrap_or(0) },
            }
        };
        cells.windows(2 * margin + 1).map(slice).collect()
    }
}

/// Returns how much of its colour a block of this `density` gets, out of 255. Even a lone cell gets most of the colour,
/// or a far view would be dim.
fn strength(density: usize) -> u8 {
    const LEAST_STRENGTH: usize = 190;
    const DENSITY_GAIN: usize = 40;
    u8::try_from(LEAST_STRENGTH + (density * DENSITY_GAIN).isqrt()).unwrap_or(255)
}

/// The part of the world that one column or one row of pixels crosses.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slice {
    /// The column or row of blocks that the slice lies in, counted from the first one in view.
    block: usize,
    ground: Ground,
    /// How far into its cell the slice is: 0 in the gap between cells, 1 in a cell's outermost pixel, and so on until
    /// past the rounded corners.
    depth: u8,
}

/// The background behind the cells. Where a row and a column of pixels differ, the later variant is the one shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Dead,
    Line,
    TenthLine,
    Outside,
}

/// Returns a table of how much of a pixel a live cell with rounded corners covers, out of 255. The table is indexed by
/// the pixel's depth into the cell along each axis.
fn corner_coverage(radius: u8) -> [[u8; 16]; 16] {
    let from_centre = |depth: u8| (f64::from(radius) + 0.5 - f64::from(depth)).max(0.0);
    let mut coverage = [[0; 16]; 16];
    for (y, x) in (1..16).flat_map(|y| (1..16).map(move |x| (y, x))) {
        let covered = if radius < 2 { 1.0 } else { f64::from(radius) + 0.5 - from_centre(x).hypot(from_centre(y)) };
        coverage[usize::from(y)][usize::from(x)] = u8::try_from(floor_i128(covered.max(0.0) * 255.0)).unwrap_or(255);
    }
    coverage
}
