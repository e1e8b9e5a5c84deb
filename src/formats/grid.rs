//! Writing the course format: rows, columns, then that many rows of `-` and `X`.

use std::io::{self, Write};

use super::notes::{Notes, Tags};
use super::writing::repeat;
use crate::life::{Point, Rect, WorldState};

/// An unlimited world is written as its bounding box.
pub fn write(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    let rect = state.extent().unwrap_or(Rect::spanning(Point::default(), Point::default()));
    writeln!(out, "{}\n{}", rect.height(), rect.width())?;
    let mut at = rect.top_left();
    let mut write_up_to = |place: Point, run: u64, out: &mut _| -> io::Result<()> {
        while at.y < place.y {
            repeat(out, b'-', at.x.abs_diff(rect.right + 1))?;
            repeat(out, b'\n', 1)?;
            at = Point::new(rect.left, at.y + 1);
        }
        repeat(out, b'-', at.x.abs_diff(place.x))?;
        at.x = place.x.saturating_add_unsigned(run);
        repeat(out, b'X', run)
    };
    state.alive().try_for_each_run(|start, length| write_up_to(start, length, &mut *out))?;
    write_up_to(Point::new(rect.left, rect.bottom + 1), 0, &mut *out)?;
    notes.write(Tags::hash("#"), out)
}
