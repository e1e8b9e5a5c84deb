//! Draws the small pictures that tell states apart where colour cannot: the icons of a rule file, and arrowheads for
//! the states of von Neumann's rules that have a direction.

use rustc_hash::FxHashMap;

use super::colour::Colour;
use super::geometry::CellGeometry;
use super::state_colours::StateColours;
use super::viewport::{Blocks, Viewport, floor_i128};
use crate::life::numbers::to_f64;
use crate::life::{Family, Rule, State, WidePoint};

/// The least scale, in pixels per cell, at which icons are drawn.
const LEAST_SCALE: f64 = 8.0;
/// The greatest such scale. It bounds the memory that the resized icons take.
const GREATEST_SCALE: f64 = 512.0;
/// Each pixel of a resized icon is the mean of this many samples along each side.
const SAMPLES: usize = 3;
/// How opaque an arrowhead is, out of 255.
const ARROWHEAD_INK: u8 = 170;

/// Returns the icon of `state` at a width and height of `sides` pixels, row by row, or `None` if the state has no icon.
/// The pixels are to be laid over the state's colour, and their alpha is not premultiplied.
pub fn icon_pixels(rule: Rule, colours: &StateColours, state: State, sides: [usize; 2]) -> Option<Vec<Colour>> {
    if let Some(heading) = rule.heading_of(state) {
        return Some(sampled(sides, |x, y| {
            let place = [(x, sides[0]), (y, sides[1])]
                .map(|(sample, side)| (to_f64(sample as u128) + 0.5) / to_f64((side * SAMPLES) as u128) - 0.5);
            [0, 0, 0, if is_in_arrowhead(place, heading) { ARROWHEAD_INK } else { 0 }]
        }));
    }
    let icon = rule.icons().filter(|_| CellGeometry::of(rule).is_square())?.get(state, sides[0].max(sides[1]))?;
    let [own, ground] = [colours.for_thin_lines(state), colours.of(0)].map(Colour::rgb);
    Some(sampled(sides, |x, y| {
        let along = |sample: usize, side: usize| (2 * sample + 1) * icon.side() / (2 * side * SAMPLES);
        let [red, green, blue] = icon.pixel(along(x, sides[0]), along(y, sides[1]), own, ground);
        [red, green, blue, 255]
    }))
}

/// Tells whether a place, measured from the middle of a cell, is in the arrowhead that points along `heading`, which is
/// in quarter turns anticlockwise from east.
fn is_in_arrowhead([x, y]: [f64; 2], heading: u8) -> bool {
    const TIP: f64 = 0.3;
    const BACK: f64 = -0.24;
    let (ahead, aside) = match heading {
        0 => (x, y),
        1 => (-y, x),
        2 => (-x, y),
        _ => (y, x),
    };
    ahead >= BACK && aside.abs() <= (TIP - ahead) * 0.55
}

/// Makes pixels from `sample`, which takes coordinates that are `SAMPLES` times as fine.
fn sampled([width, height]: [usize; 2], sample: impl Fn(usize, usize) -> [u8; 4]) -> Vec<Colour> {
    let pixel = |x: usize, y: usize| {
        let mut sums = [0; 4];
        for index in 0..SAMPLES * SAMPLES {
            let parts = sample(x * SAMPLES + index % SAMPLES, y * SAMPLES + index / SAMPLES);
            for (sum, part) in sums.iter_mut().zip(parts) {
                *sum += usize::from(part);
            }
        }
        Colour(sums.map(|sum| (sum / (SAMPLES * SAMPLES)).to_le_bytes()[0]))
    };
    (0..width * height).map(|index| pixel(index % width, index / width)).collect()
}

/// The states of the cells in view, for drawing their icons.
pub struct IconLayer {
    rule: Rule,
    colours: StateColours,
    /// The state of each cell, row by row.
    pub states: Vec<State>,
}

impl IconLayer {
    /// Tells whether `rule` has icons, and `viewport` has room for them.
    pub fn is_wanted(rule: Rule, viewport: Viewport) -> bool {
        (LEAST_SCALE..=GREATEST_SCALE).contains(&viewport.scale)
            && viewport.geometry.is_square()
            && (rule.icons().is_some() || matches!(rule.family(), Family::VonNeumann(_)))
    }

    pub fn new(rule: Rule, colours: StateColours, blocks: Blocks) -> Self {
        Self { rule, colours, states: vec![0; blocks.columns * blocks.rows] }
    }

    /// Draws the icons on `pixels`. A cell gets none if its entry in `fills` has been tinted or rubbed out.
    pub fn draw(&self, viewport: Viewport, blocks: Blocks, fills: &[Colour], pixels: &mut [Colour]) {
        let [width, height] = viewport.pixels;
        let mut resized = FxHashMap::default();
        for (index, (&state, &fill)) in self.states.iter().zip(fills).enumerate() {
            if state == 0 || fill != self.colours.of(state) {
                continue;
            }
            let cell =
                blocks.first + WidePoint::new((index % blocks.columns) as i128, (index / blocks.columns) as i128);
            let [start, end] = [cell, cell + WidePoint::new(1, 1)]
                .map(|cell| viewport.position_of(cell).map(|edge| floor_i128((edge - 0.5).ceil())));
            // A cell's first row and first column of pixels belong to the grid lines.
            let [left, top] = start.map(|edge| edge + 1);
            let sides = [end[0] - left, end[1] - top].map(|side| usize::try_from(side).unwrap_or(1).max(1));
            let icon =
                resized.entry((state, sides)).or_insert_with(|| icon_pixels(self.rule, &self.colours, state, sides));
            let Some(icon) = icon else { continue };
            let hidden = usize::try_from(-left).unwrap_or(0);
            let first = usize::try_from(left).unwrap_or(0).min(width);
            for (y, row) in (top..).zip(icon.chunks(sides[0])) {
                let Some(y) = usize::try_from(y).ok().filter(|&y| y < height) else { continue };
                for (pixel, &ink) in pixels[y * width + first..(y + 1) * width].iter_mut().zip(row.iter().skip(hidden))
                {
                    *pixel = pixel.under(ink);
                }
            }
        }
    }
}
