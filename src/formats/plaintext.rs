//! Writing plaintext `.cells`: `!` comments, then ragged rows of `.` and `O`.

use std::io::{self, Write};

use super::notes::{Notes, Tags};
use super::writing::repeat;
use crate::life::{Point, Rect, WorldState};

const TAGS: Tags = Tags { name: "!Name:", author: "!Author:", comment: "!" };

pub fn write(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    notes.write(TAGS, out)?;
    let corner = state.alive().bounds().map_or(Point::default(), Rect::top_left);
    let mut at = corner;
    state.alive().try_for_each_run(|start, length| {
        while at.y < start.y {
            // Editors and forums drop blank lines.
            out.write_all(if at.x == corner.x { b".\n" } else { b"\n" })?;
            at = Point::new(corner.x, at.y + 1);
        }
        repeat(out, b'.', at.x.abs_diff(start.x))?;
        at.x = start.x.saturating_add_unsigned(length);
        repeat(out, b'O', length)
    })?;
    out.write_all(if state.alive().is_empty() { b".\n" } else { b"\n" })
}
