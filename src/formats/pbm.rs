//! Reads plain PBM pictures: `P1`, the width, the height, then a `0` or a `1` for each cell. Lines may end anywhere.

use super::drawing::Marks;
use super::error::ReadError;
use super::reading::Reading;
use super::text::{Line, Lines, quoted};
use crate::life::numbers::{counted, grouped};
use crate::life::{Edges, Point, Size, WorldState};

pub fn is_header(line: Line<'_>) -> bool {
    line.text.split_whitespace().next() == Some("P1")
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut sides = Vec::new();
    let mut size: Option<Size> = None;
    let mut builder = reading.builder();
    // This counts the cells read so far, dead or alive.
    let mut count = 0;
    while let Some(line) = reading.next_filled(&mut lines)? {
        let (text, comment) = line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        if !comment.is_empty() {
            reading.note(Line { text: comment, ..line });
        }
        for word in text.split_whitespace().skip(usize::from(is_header(line))) {
            let Some(size) = size else {
                sides.push(word.parse().map_err(|_| line.error(format_args!("{} is not a size", quoted(word))))?);
                if let [columns, rows] = sides[..] {
                    size = Some(Size::new(rows, columns).map_err(|error| line.error(error))?);
                }
                continue;
            };
            if word.contains(|mark| mark != '0' && mark != '1') {
                return Err(line.error(format_args!("{} is not a cell: plain PBM has only 0 and 1", quoted(word))));
            }
            for mark in word.bytes() {
                let columns = i64::from(size.columns());
                if mark == b'1' {
                    builder.add_run(Point::new(count % columns, count / columns), 1)?;
                }
                count += 1;
            }
        }
    }
    let size = size.ok_or_else(|| ReadError::new("plain PBM needs a width and a height after P1"))?;
    if count.unsigned_abs() != size.cells() {
        let wanted = counted(size.cells(), "cell");
        return Err(ReadError::new(format_args!("the picture should have {wanted} but has {}", grouped(count))));
    }
    reading.marks = Some(Marks::new("0", "1"));
    Ok(WorldState::on_grid(builder.finish()?, Edges::Dead, size))
}
