//! A stroke of the pencil or the eraser. The stroke does not change the world until the button is released.

use crate::document::Edit;
use crate::life::{Pattern, PatternBuilder, Point, Rect, State};

/// The longest line that is drawn, in cells. No drag on a screen is longer, unless the view jumps in mid-stroke.
const LONGEST_LINE: u64 = 100_000;

pub struct PencilStroke {
    /// The state that the stroke paints, which is 0 for erasing.
    state: State,
    brush: u8,
    /// The world's rectangle, to which the stroke is clipped.
    world: Rect,
    first: Point,
    last: Point,
    cells: Pattern,
}

impl PencilStroke {
    pub fn begin(at: Point, state: State, brush: u8, world: Rect) -> Self {
        let mut stroke = Self { state, brush, world, first: at, last: at, cells: Pattern::default() };
        stroke.cells = stroke.line(at, at);
        stroke
    }

    /// Extends the stroke to `to`. If `is_straight`, the stroke becomes one line from where it began. Otherwise it
    /// joins up every place that the pointer has been.
    pub fn extend(&mut self, to: Point, is_straight: bool) {
        if is_straight {
            self.cells = self.line(self.first, to);
        } else if to != self.last {
            self.cells = self.cells.union(&self.line(self.last, to));
        }
        self.last = to;
    }

    pub fn edit(&self) -> Edit {
        Edit::Paint(self.cells.clone(), self.state)
    }

    /// Returns the cells that the brush covers between `from` and `to`. A line that is too long gives only its end.
    fn line(&self, from: Point, to: Point) -> Pattern {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        if steps > LONGEST_LINE {
            return self.line(to, to);
        }
        let steps = steps.cast_signed();
        // This is `distance * step / steps`, rounded to the nearest cell.
        let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
        let mut builder = PatternBuilder::unbudgeted();
        for step in 0..=steps {
            let centre = from.offset(along(to.x - from.x, step), along(to.y - from.y, step));
            if let Some(dab) = brush_at(centre, self.brush).intersection(self.world) {
                let rows: Vec<u64> = (0..dab.height()).map(|_| (1 << dab.width()) - 1).collect();
                builder.add_rows(dab.top_left(), &rows);
            }
        }
        builder.finish_unchecked()
    }
}

pub const LARGEST_BRUSH: u8 = 32;

/// Returns the square that a brush of side `brush` covers at `centre`.
pub fn brush_at(centre: Point, brush: u8) -> Rect {
    let side = brush.clamp(1, LARGEST_BRUSH);
    let back = i64::from((side - 1) / 2);
    Rect::sized(centre.offset(-back, -back), side.into(), side.into())
}
