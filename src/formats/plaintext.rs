//! Plaintext `.cells`: `!` comments, then ragged rows of `.` and `O`.

use std::io::{self, Write};

use super::error::ReadError;
use super::notes::{Notes, Tags};
use super::reading::Reading;
use super::text::{Line, Lines, quoted};
use super::writing::repeat;
use crate::life::{PatternBuilder, Point, Rect, Size, WorldState};

const TAGS: Tags = Tags { name: "!Name:", author: "!Author:", comment: "!" };

fn is_mark(mark: char) -> bool {
    matches!(mark, '.' | 'O' | '*' | 'o' | 'X' | 'x')
}

/// A row of nothing but `X` belongs to the grid format.
pub fn is_row(text: &str) -> bool {
    text.chars().all(is_mark) && text.contains(['.', 'O', '*', 'o'])
}

/// Such as `3.2O.O`, where a count repeats the mark after it. David Bell's Life program wrote these.
pub fn is_counted_row(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b".O*".contains(&byte))
        && text.contains(|c: char| c.is_ascii_digit())
        && text.contains(['O', '*'])
        && text.ends_with(is_mark)
}

pub fn read_row(line: Line<'_>, start: Point, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let Some(stray) = line.text.chars().find(|&mark| !is_mark(mark)) else {
        return builder.add_row(start, line.text.bytes().map(|mark| mark != b'.')).map_err(|error| line.error(error));
    };
    let not_a_cell =
        || line.error(format_args!("{} is not a cell: rows hold only . and O or *", quoted(&stray.to_string())));
    let mut at = start;
    for run in line.text.split_inclusive(is_mark) {
        let length = match run.strip_suffix(is_mark).ok_or_else(not_a_cell)? {
            "" => 1,
            // A 0 among the marks is a mistyped O.
            count if count.starts_with(['0', '+']) => return Err(not_a_cell()),
            count => count.parse().map_err(|_| not_a_cell())?,
        };
        if !run.ends_with('.') {
            builder.add_run(at, length).map_err(|error| line.error(error))?;
        }
        at.x = at.x.saturating_add_unsigned(length);
    }
    Ok(())
}

/// The size of rows that are all equal, but for blank lines after them.
#[derive(Default)]
struct Rectangle {
    rows: u64,
    columns: usize,
    has_ended: bool,
    is_ragged: bool,
}

impl Rectangle {
    fn add_row(&mut self, length: usize) {
        if length == 0 {
            self.has_ended = true;
        } else {
            self.is_ragged |= self.has_ended || (self.rows > 0 && length != self.columns);
            self.columns = length;
            self.rows += 1;
        }
    }

    fn size(&self) -> Option<Size> {
        Size::new(self.rows, self.columns as u64).ok().filter(|_| !self.is_ragged)
    }
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut builder = reading.builder();
    let mut y = 0;
    let mut has_dots = false;
    let mut has_counts = false;
    let mut indents = Vec::new();
    let mut rectangle = Rectangle::default();
    while let Some(line) = reading.next_line(&mut lines)? {
        let is_sentence = || line.text.contains(' ') && line.text.contains(|c: char| c.is_alphabetic() && !is_mark(c));
        if line.is_comment() {
            reading.note(line);
        } else if is_sentence() && !lines.clone().any(|later| is_row(later.text)) {
            reading.warn_at(line, "the text from here on is not cells, and was left out");
            break;
        } else {
            read_row(line, Point::new(0, y), &mut builder)?;
            if line.text.contains(|c: char| c.is_ascii_digit()) && !std::mem::replace(&mut has_counts, true) {
                reading.warn_at(line, "the numbers in the rows were read as counts, so that 3O is OOO");
            }
            y += 1;
            rectangle.add_row(line.text.len());
            has_dots |= line.text.contains('.');
            if !line.text.is_empty() && indents.len() < 2 && !indents.contains(&line.indent) {
                indents.push(line.indent);
            }
        }
    }
    if indents.len() > 1 && !has_dots {
        reading.warn("the rows are indented unevenly, and the spaces were not read as cells; write . for a dead cell");
    }
    reading.drawn_size = rectangle.size().filter(|_| !has_counts);
    Ok(WorldState { cells: builder.finish()?.into(), ..WorldState::default() })
}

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
