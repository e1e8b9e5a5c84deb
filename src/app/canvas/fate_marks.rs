//! The colours and marks for cells that are about to be born, change or die. The canvas and the legend both use them.

use egui::{Color32, Painter, Rect, Stroke};

use crate::analysis::Fate;
use crate::app::widgets::{color, palette, to_f32};
pub use crate::picture::dying;
use crate::picture::{self, CellColours, Colour, stroke_width, strokes_of};

/// The width, in points, beyond which a mark's strokes do not grow with the zoom.
const WIDEST_STROKE: f32 = 4.0;

/// Returns the tint for a birth or a change of state, for use when cells are too small to outline.
pub fn arriving(colours: CellColours) -> Colour {
    colours.dead.towards(colours.ghost, 190)
}

/// Returns black or white, whichever is easier to read on `fill`.
pub fn ink_on(fill: Color32) -> Color32 {
    color(picture::ink_on(Colour(fill.to_array())))
}

/// Paints the mark for `fate` on `cell`.
pub fn paint(painter: &Painter, cell: Rect, fate: Fate) {
    let palette = palette(painter.ctx());
    let width = to_f32(stroke_width(cell.width().into())).min(WIDEST_STROKE);
    let ink = if fate == Fate::Changes { palette.text } else { color(palette.cells.alive) };
    for ends in strokes_of(fate) {
        painter.line_segment(ends.map(|end| cell.lerp_inside(end.map(to_f32))), Stroke::new(width, ink));
    }
}
