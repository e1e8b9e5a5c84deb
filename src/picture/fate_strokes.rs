//! The shapes and the tint that mark a cell's fate. The canvas, exported pictures and worksheets all draw the shapes.
//!
//! A *stroke* is a straight line between two points. Each point is measured from the cell's top-left corner, as
//! fractions of the cell's side.

use super::colour::{CellColours, Colour};
use crate::analysis::Fate;

/// The least side of a cell that has room for a mark and a number, in points or in pixels.
pub const LEAST_MARKED_CELL: f64 = 13.0;
/// Marks lie between these two fractions of the cell's side.
const NEAR: f64 = 1.0 / 9.0;
const FAR: f64 = 1.0 - NEAR;
/// How far each half of a death's stroke reaches from its corner. The gap between the halves holds the number.
const STRIKE: f64 = (0.5 - NEAR) * 0.55;
const DASHES_A_SIDE: u8 = 4;

/// Returns the tint for a cell that is about to die.
pub fn dying(colours: CellColours) -> Colour {
    colours.dead.towards(colours.alive, 90)
}

/// Returns the width of the strokes on a cell with this `side`.
pub fn stroke_width(side: f64) -> f64 {
    (side / 22.0).max(1.2)
}

/// Returns the strokes of the mark for `fate`. Births and changes are outlined and deaths are struck out, so that
/// telling them apart does not depend on colour.
pub fn strokes_of(fate: Fate) -> Vec<[[f64; 2]; 2]> {
    match fate {
        Fate::LivesOn => Vec::new(),
        Fate::Dies => vec![[[NEAR, FAR], [NEAR + STRIKE, FAR - STRIKE]], [[FAR, NEAR], [FAR - STRIKE, NEAR + STRIKE]]],
        Fate::IsBorn | Fate::Changes => {
            let pitch = (FAR - NEAR) / f64::from(DASHES_A_SIDE);
            let on_each_side = |dash: u8| {
                let from = NEAR + f64::from(dash) * pitch;
                let ends = [from, from + pitch * 2.0 / 3.0];
                [
                    ends.map(|along| [along, NEAR]),
                    ends.map(|along| [FAR, along]),
                    ends.map(|along| [1.0 - along, FAR]),
                    ends.map(|along| [NEAR, 1.0 - along]),
                ]
            };
            (0..DASHES_A_SIDE).flat_map(on_each_side).collect()
        }
    }
}
