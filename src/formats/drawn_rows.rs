//! Writing the two formats that draw each row of cells as a line of marks.

use std::io::{self, Write};

use super::notes::{Notes, Tags};
use crate::life::{Pattern, Point, Rect, WorldState};

/// Writes the grid format that programming courses use: the number of rows, the number of columns, then rows of `-` and
/// `X`. An unlimited world is written as its bounding box.
pub fn write_grid(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    let rect = state.extent().unwrap_or(Rect::sized(Point::default(), 1, 1));
    writeln!(out, "{}\n{}", rect.height(), rect.width())?;
    write_rows(state.alive(), rect, rect.width(), *b"-X", out)?;
    notes.write(Tags::hash("#"), out)
}

/// Writes plaintext `.cells`: `!` comments, then ragged rows of `.` and `O`.
pub fn write_plaintext(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    notes.write(Tags { name: "!Name:", author: "!Author:", comment: "!" }, out)?;
    let rect = state.alive().bounds().unwrap_or(Rect::sized(Point::default(), 1, 1));
    // An empty row gets one dot, because editors and forums drop blank lines.
    write_rows(state.alive(), rect, 1, *b".O", out)
}

/// Writes each row of `rect` as far as its last live cell, and pads it with dead cells to `least_width`.
fn write_rows(
    cells: &Pattern,
    rect: Rect,
    least_width: u64,
    [dead, alive]: [u8; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut at = rect.top_left();
    let mut write_run = |start: Point, length: u64| {
        while at.y < start.y {
            repeat(out, dead, least_width.saturating_sub(at.x.abs_diff(rect.left)))?;
            out.write_all(b"\n")?;
            at = Point::new(rect.left, at.y + 1);
        }
        repeat(out, dead, at.x.abs_diff(start.x))?;
        at.x = start.x.saturating_add_unsigned(length);
        repeat(out, alive, length)
    };
    cells.try_for_each_run(&mut write_run)?;
    // Writing an empty run below the last row finishes all the remaining rows.
    write_run(Point::new(rect.left, rect.bottom + 1), 0)
}

/// Writes `byte`, `count` times over.
fn repeat(out: &mut impl Write, byte: u8, count: u64) -> io::Result<()> {
    let block = [byte; 64];
    for _ in 0..count / 64 {
        out.write_all(&block)?;
    }
    out.write_all(&block[..(count % 64) as usize])
}
