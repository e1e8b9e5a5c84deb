//! Reading a starting file's cells with a layout. A drawing is streamed a row at a time, since it may be vast.
//!
//! A starting file holds one pattern, as a drawing or as a list of coordinates. A slip is a typing mistake: a row of
//! the wrong length, or a stray, which is a symbol that stands for neither a dead nor a live cell.

use super::layout::{Drawing, Flow, Form, Layout};
use super::pairs::{bare_pair, pairs_on, wording};
use super::rows::{LineKind, classify};
use super::sheet::{Sheet, SheetLine};
use super::style::DrawnRow;
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::life::numbers::{counted, grouped, quoted, to_f64};
use crate::life::{Pattern, Point, Size};

/// Reads the cells, and warns of each slip that it mends.
pub fn read_cells(sheet: &Sheet<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Pattern, ReadError> {
    let start = sheet.lines.partition_point(|line| line.number < *layout.lines.start());
    let end = sheet.lines.partition_point(|line| line.number <= *layout.lines.end());
    let lines = &sheet.lines[start..end];
    let size = layout.extent.size();
    let (order, first_number, words) = match &layout.form {
        Form::Drawing(drawing) => return read_drawing(lines, drawing, size, reading),
        Form::Pairs { order, first_number, wording } => (*order, *first_number, wording),
    };
    let mut builder = reading.builder();
    for line in lines {
        reading.progress.check()?;
        let mut add = |pair| {
            let cell = order.cell(pair, first_number);
            if size.is_some_and(|size| !size.rect().contains(cell)) {
                reading.warn(format_args!("line {}: this cell lies outside the grid, and was left out", line.number));
                return Ok(());
            }
            builder.add_bits(cell, 1).map_err(|error| line.error(error))
        };
        if words.is_empty()
            && let Some(pair) = bare_pair(&line.text)
        {
            add(pair)?;
        } else if wording(&line.text).flat_map(str::chars).eq(words.chars()) {
            pairs_on(&line.text, true).unwrap_or_default().into_iter().try_for_each(add)?;
        }
    }
    Ok(builder.finish()?)
}

fn read_drawing(
    lines: &[SheetLine<'_>],
    drawing: &Drawing,
    size: Option<Size>,
    reading: &mut Reading<'_>,
) -> Result<Pattern, ReadError> {
    let columns = size.map_or(usize::MAX, |size| size.columns() as usize);
    let mut builder = reading.builder();
    // This counts the lines of cells so far or, in a folded drawing, the cells.
    let mut done = 0;
    for (index, line) in lines.iter().enumerate() {
        reading.progress.check()?;
        reading.progress.report(to_f64(index as u128) / to_f64(lines.len() as u128));
        let row = match classify(&line.text, &drawing.style) {
            LineKind::Row(row) => row,
            LineKind::Blank if drawing.flow == Flow::Trimmed => DrawnRow::default(),
            _ => continue,
        };
        note_slips(&row, line.number, drawing, columns, reading);
        let place = |x: usize, y: usize| Point::new(x.cast_signed() as i64, y.cast_signed() as i64);
        if drawing.flow == Flow::Folded {
            for is_alive in row.cells {
                builder.add_bits(place(done % columns, done / columns), is_alive.into())?;
                done += 1;
            }
        } else {
            let cells = row.cells.iter().copied().skip(drawing.margin).take(columns);
            builder.add_row(place(0, done / drawing.cell_height), cells)?;
            done += 1;
        }
    }
    let cells = builder.finish()?;
    Ok(if let Some(size) = size { cells.inside(size.rect()) } else { cells })
}

/// Warns if `row` was padded or cut to `columns` cells, or has a stray. A remark beside it is recorded as lost on
/// saving.
fn note_slips(row: &DrawnRow, line: usize, drawing: &Drawing, columns: usize, reading: &mut Reading<'_>) {
    let width = row.cells.len();
    let loses_life = drawing.margin == 0 && row.cells.get(columns..).is_some_and(|cut| cut.contains(&true));
    let must_be_whole =
        drawing.flow == Flow::Whole && drawing.margin == 0 && !drawing.style.printed_marks().has_blank_dead();
    if drawing.flow != Flow::Folded && (loses_life || (must_be_whole && width != columns)) {
        let mended = if width < columns { "padded with dead cells" } else { "cut" };
        let (has, wanted) = (counted(width, "cell"), grouped(columns));
        reading.warn(format_args!("line {line}: the row has {has}, not {wanted}, and was {mended}"));
    }
    if let Some((column, stray)) = row.stray.as_ref().filter(|&&(column, _)| column < columns) {
        let stray = quoted(stray);
        reading
            .warn(format_args!("line {line}: {stray} in column {column} is neither mark, and was read as a dead cell"));
    }
    if row.has_remark {
        reading.lose_remark_at(line);
    }
}
