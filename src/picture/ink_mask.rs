//! Turns a number or a fate's mark into pixels.
//!
//! An *ink mask* is a square that says how much ink each pixel of a cell gets. It is made once, for many cells.

use ab_glyph::{Font, OutlinedGlyph, ScaleFont, point};

use super::fate_strokes::{stroke_width, strokes_of};
use super::viewport::floor_i128;
use crate::analysis::Fate;
use crate::library::semi_bold_font;

/// The number of strengths of ink besides none. Having few of them keeps a frame within a GIF's 256 colours.
const INK_STRENGTHS: f64 = 7.0;
/// The height of a line of text, as a fraction of the cell's side.
const LINE_HEIGHT: f32 = 0.62;
/// The least height of a line of text, in pixels, unless the number would then be too wide for its cell.
const LEAST_LINE_HEIGHT: f32 = 11.0;
/// The most that the line's height times the number of digits may be, as a multiple of the cell's side.
const ROOM_FOR_DIGITS: f32 = 1.6;

pub struct InkMask {
    side: u16,
    /// The ink that each pixel gets, out of 255, row by row.
    ink: Vec<u8>,
}

impl InkMask {
    fn blank(side: u16) -> Self {
        Self { side, ink: vec![0; usize::from(side).pow(2)] }
    }

    pub fn of_fate(fate: Fate, side: u16) -> Self {
        let mut mask = Self::blank(side);
        let scale = f64::from(side);
        let half_width = stroke_width(scale) / 2.0;
        for stroke in strokes_of(fate) {
            let [from, to] = stroke.map(|end| end.map(|fraction| fraction * scale));
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let heading = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
            for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
                let offset = [f64::from(x) + 0.5 - from[0], f64::from(y) + 0.5 - from[1]];
                let along = offset[0] * heading[0] + offset[1] * heading[1];
                let across = offset[0] * heading[1] - offset[1] * heading[0];
                // This is the distance of the pixel's middle from the stroke's nearest edge. It is negative outside.
                let depth = (half_width - across.abs()).min(along).min(length - along);
                mask.cover(x.into(), y.into(), depth + 0.5);
            }
        }
        mask
    }

    /// Draws `number` in the middle of the square.
    pub fn of_number(number: u32, side: u16) -> Self {
        let mut mask = Self::blank(side);
        let digits = outlines(number, side.into());
        let bounds = || digits.iter().map(OutlinedGlyph::px_bounds);
        let least = bounds().map(|own| own.min).reduce(|a, b| point(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
        let most = bounds().map(|own| own.max).reduce(|a, b| point(a.x.max(b.x), a.y.max(b.y))).unwrap_or_default();
        let middle = f32::from(side) / 2.0;
        for digit in &digits {
            let corner = digit.px_bounds().min;
            let left = floor_i128((middle + corner.x - least.x.midpoint(most.x) + 0.5).into());
            let top = floor_i128((middle + corner.y - least.y.midpoint(most.y) + 0.5).into());
            digit.draw(|x, y, share| mask.cover(left + i128::from(x), top + i128::from(y), share.into()));
        }
        mask
    }

    /// Inks `share` of the pixel at `x` and `y`, if that pixel is in the square.
    fn cover(&mut self, x: i128, y: i128, share: f64) {
        let side = i128::from(self.side);
        if share <= 0.0 || !(0..side).contains(&x) {
            return;
        }
        let strength = (share * INK_STRENGTHS).round() / INK_STRENGTHS;
        if let Some(ink) = usize::try_from(y * side + x).ok().and_then(|index| self.ink.get_mut(index)) {
            *ink = u8::try_from(floor_i128(strength * 255.0)).unwrap_or(255).max(*ink);
        }
    }

    /// Returns the rows of the square, with the ink that each pixel gets out of 255.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.ink.chunks(usize::from(self.side).max(1))
    }
}

/// Returns the digits of `number` side by side, at a size that suits a cell of `side` pixels.
fn outlines(number: u32, side: f32) -> Vec<OutlinedGlyph> {
    let Some(font) = semi_bold_font() else { return Vec::new() };
    let text = number.to_string();
    let length = f32::from(u8::try_from(text.len()).unwrap_or(u8::MAX));
    let font = font.as_scaled((side * LINE_HEIGHT).max(LEAST_LINE_HEIGHT).min(side * ROOM_FOR_DIGITS / length));
    let mut pen = 0.0;
    let mut digits = Vec::new();
    for digit in text.chars() {
        let mut glyph = font.scaled_glyph(digit);
        glyph.position = point(pen, 0.0);
        pen += font.h_advance(glyph.id);
        digits.extend(font.outline_glyph(glyph));
    }
    digits
}
