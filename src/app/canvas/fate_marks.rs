//! The colours and marks for cells that are about to be born, change or die. The canvas and the legend both use them.

use egui::{Color32, Painter, Rect, Shape, Stroke};

use crate::analysis::Fate;
use crate::app::widgets::{color, palette};
use crate::picture::{CellColours, Colour};

/// Returns the tint for a cell that is about to die.
pub fn dying(colours: CellColours) -> Colour {
    colours.dead.towards(colours.alive, 90)
}

/// Returns the tint for a birth or a change of state, for use when cells are too small to outline.
pub fn arriving(colours: CellColours) -> Colour {
    colours.dead.towards(colours.ghost, 190)
}

/// Returns black or white, whichever is easier to read on `fill`.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE }
}

/// Paints the mark for `fate` on `cell`. Births and changes are outlined and deaths are struck out, so that telling
/// them apart does not depend on colour.
pub fn paint(painter: &Painter, cell: Rect, fate: Fate) {
    let palette = palette(painter.ctx());
    let side = cell.width();
    let width = (side / 22.0).clamp(1.2, 4.0);
    let inner = cell.shrink(side / 9.0);
    match fate {
        Fate::LivesOn => {}
        Fate::Dies => {
            // The stroke has a gap in the middle, where the neighbour count goes.
            let stroke = Stroke::new(width, color(palette.cells.alive));
            for corner in [inner.left_bottom(), inner.right_top()] {
                painter.line_segment([corner, corner.lerp(inner.center(), 0.55)], stroke);
            }
        }
        Fate::IsBorn | Fate::Changes => {
            let ink = if fate == Fate::IsBorn { color(palette.cells.alive) } else { palette.text };
            let corners =
                [inner.left_top(), inner.right_top(), inner.right_bottom(), inner.left_bottom(), inner.left_top()];
            let dash = inner.width() / 6.0;
            painter.extend(Shape::dashed_line(&corners, Stroke::new(width, ink), dash, dash / 2.0));
        }
    }
}
