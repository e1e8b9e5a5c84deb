use super::row::{is_alive, is_cell, is_damaged_row, is_plain_row, is_row, is_typeset, marks};
use super::sizes::sizes_in;
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::formats::text::{Line, Lines, quoted};
use crate::life::numbers::{counted, grouped};
use crate::life::{Edges, PatternBuilder, Point, Size, WorldState};

const REMARK_LOST: &str = "the remark at its end would be left out";

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let is_sized = lines.clone().next().is_some_and(|line| sizes_in(line.text).is_some());
    let size = if is_sized {
        let declared = read_sizes(&mut lines, reading)?;
        real_shape(declared, &lines, reading)?
    } else {
        measure(&lines, reading)?
    };
    let mut builder = reading.builder();
    let mut y = 0;
    while y < size.rows() {
        let missing = || format!("the grid should have {} but has {}", counted(size.rows(), "row"), grouped(y));
        let line = reading.next_filled(&mut lines)?.ok_or_else(|| ReadError::new(missing()))?;
        if is_comment(line, size.columns() as usize) || (y == 0 && !is_row(line.text)) {
            reading.note(line);
        } else if is_row(line.text) {
            read_row(line, y, size.columns() as usize, &mut builder, reading)?;
            y += 1;
        } else {
            return Err(line.error(format_args!("{} is not a row; {}", quoted(line.text), missing())));
        }
    }
    reading.note_trailing(lines)?;
    Ok(WorldState::on_grid(builder.finish()?, Edges::Dead, size))
}

/// As opposed to a row that starts with a stray `#` or `!`.
fn is_comment(line: Line<'_>, columns: usize) -> bool {
    let fits = line.text.len() == columns
        && line.text.chars().skip(1).all(|mark| is_cell(mark) || mark == '#')
        && line.text.contains(is_cell);
    line.is_comment() && !fits
}

fn read_sizes(lines: &mut Lines<'_>, reading: &mut Reading<'_>) -> Result<Size, ReadError> {
    let mut sides: Vec<(i64, Line<'_>)> = Vec::new();
    while sides.len() < 2
        && let Some(line) = reading.next_filled(&mut lines.clone())?
    {
        if !line.is_comment() && sizes_in(line.text).is_none() && is_row(line.text) {
            break;
        }
        reading.next_filled(lines)?;
        match sizes_in(line.text) {
            Some((first, second)) => {
                sides.extend([Some(first), second].into_iter().flatten().map(|side| (side, line)));
                if line.text.contains(|mark: char| mark.is_alphabetic() && !matches!(mark, 'x' | 'X')) {
                    reading.lose_at(line, REMARK_LOST);
                }
            }
            None => reading.note(line),
        }
    }
    if let Some((side, line)) = sides.iter().find(|(side, _)| *side <= 0) {
        return Err(
            line.error(format_args!("a size of {side} is too small: a grid has at least one row and one column"))
        );
    }
    let is_square = |side: i64| {
        measure(lines, &mut reading.clone()).is_ok_and(|size| [size.rows(), size.columns()].map(i64::from) == [side; 2])
    };
    match sides[..] {
        [(side, line)] if is_square(side) => {
            Size::new(side.unsigned_abs(), side.unsigned_abs()).map_err(|error| line.error(error))
        }
        [(rows, line), (columns, _), ..] => {
            Size::new(rows.unsigned_abs(), columns.unsigned_abs()).map_err(|error| line.error(error))
        }
        _ => Err(ReadError::at(
            sides.first().map_or(1, |(_, line)| line.number),
            "only one size is given: a grid file starts with its number of rows, then its number of columns",
        )),
    }
}

/// The declared size, or that size turned round if only so do the rows fit it.
fn real_shape(declared: Size, lines: &Lines<'_>, reading: &mut Reading<'_>) -> Result<Size, ReadError> {
    let (rows, columns) = (declared.rows() as usize, declared.columns() as usize);
    if rows == columns {
        return Ok(declared);
    }
    let is_turned = |line: &Line<'_>| is_row(line.text) && marks(line.text, rows).chars().count() == rows;
    let filled = lines.clone().filter(|line| !line.text.is_empty() && !line.is_comment());
    let found = filled.skip_while(|line| !is_row(line.text)).take(rows.max(columns)).take_while(is_turned).count();
    if found < columns || (rows > columns && found == rows) {
        return Ok(declared);
    }
    let real = Size::new(columns as u64, rows as u64)?;
    reading.warn(format_args!(
        "rows and columns are swapped: the file says {declared}, and was opened in its real shape, {real}"
    ));
    Ok(real)
}

/// The size of a grid that gives none, as when it is copied from a console.
fn measure(lines: &Lines<'_>, reading: &mut Reading<'_>) -> Result<Size, ReadError> {
    let mut lines = lines.clone();
    let mut columns = None;
    let mut blocks = vec![0_u64];
    while let Some(line) = reading.next_line(&mut lines)? {
        if line.text.is_empty() || line.is_comment() {
            blocks.extend(blocks.last().filter(|&&rows| rows > 0 && line.text.is_empty()).map(|_| 0));
            continue;
        }
        if !is_plain_row(line.text) && !is_damaged_row(line.text) {
            let starts_with_row = columns.is_some_and(|columns| {
                columns > 1 && line.text.chars().take(columns).filter(|&mark| is_cell(mark)).count() == columns
            });
            if starts_with_row {
                reading.warn_at(line, "this line was left out, but it starts like a row");
            } else if lines.any(|line| !line.text.is_empty() && is_plain_row(line.text)) {
                reading.warn_at(line, "the grid ends here, and the rows further down were left out");
            }
            break;
        }
        let row = marks(line.text, usize::MAX);
        refuse_typeset(line, &row)?;
        let length = row.chars().count();
        let wanted = *columns.get_or_insert(length);
        if length != wanted {
            let cause = format_args!("this row has {} and the first has {wanted}", counted(length, "cell"));
            return Err(line.error(format_args!("{cause}; with no sizes given, all rows must be equal")));
        }
        if let Some(rows) = blocks.last_mut() {
            *rows += 1;
        }
        Size::new(blocks.len() as u64 - 1 + blocks.last().copied().unwrap_or(1), length as u64)
            .map_err(|error| line.error(error))?;
    }
    blocks.retain(|&rows| rows > 0);
    let rows = match blocks[..] {
        [first, _, ..] if first > 1 && blocks.iter().all(|&rows| rows == first) => {
            reading.warn(format_args!(
                "the file looks like {} grids of {first} rows, and the first was opened",
                blocks.len()
            ));
            first
        }
        _ => blocks.iter().sum(),
    };
    Ok(Size::new(rows, columns.unwrap_or(0) as u64)?)
}

fn refuse_typeset(line: Line<'_>, row: &str) -> Result<(), ReadError> {
    match row.chars().find(|&mark| is_typeset(mark)) {
        Some('…') => Err(line.error("a word processor has joined dots into “…”; retype them in a plain text editor")),
        Some(dash) => Err(line.error(format_args!(
            "a word processor has joined hyphens into the long dash “{dash}”; retype them as - in a plain text editor"
        ))),
        None => Ok(()),
    }
}

fn read_row(
    line: Line<'_>,
    y: u32,
    columns: usize,
    builder: &mut PatternBuilder,
    reading: &mut Reading<'_>,
) -> Result<(), ReadError> {
    let row = marks(line.text, columns);
    let length = row.chars().count();
    if length != columns {
        refuse_typeset(line, &row)?;
        let mended = if length < columns { "padded with dead cells" } else { "cut" };
        reading.warn_at(
            line,
            format_args!("the row has {}, not {}, and was {mended}", counted(length, "cell"), grouped(columns)),
        );
    }
    if line.text.strip_prefix(&*row).is_some_and(|rest| rest.contains(char::is_alphanumeric)) {
        reading.lose_at(line, REMARK_LOST);
    }
    if let Some((column, stray)) = row.chars().take(columns).enumerate().find(|&(_, mark)| !is_cell(mark)) {
        let stray = quoted(&stray.to_string());
        reading.warn_at(line, format_args!("{stray} in column {column} is not - or X, and was read as a dead cell"));
    }
    Ok(builder.add_row(Point::new(0, y.into()), row.chars().take(columns).map(is_alive))?)
}
