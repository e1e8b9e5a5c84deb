//! Giving a drawing the size of its own rows, when no other size fits it.
//!
//! A row's shape records its width and where its live cells lie. A course's grid has rows such as `-X-`, and plaintext
//! has rows such as `.O.`. A layout's doubts become warnings, and its refusal stops the file opening.

use super::heading::is_sizes;
use super::lattice::Outline;
use super::layout::{DrawingExtent, Flow, Layout};
use super::marks::{is_gap, words};
use super::prose::is_ruler;
use super::rows::{DrawingRows, RowShape, usual_width};
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::Size;
use crate::life::numbers::{counted, quoted};

/// A border of live cells in a drawing of fewer rows than this is taken for part of the pattern.
const FEWEST_FRAMED_ROWS: usize = 5;

pub fn measured_size(shapes: &[RowShape<'_>], cell_height: usize) -> Result<Size, ReadError> {
    let width = shapes.iter().map(|row| row.width).max().unwrap_or(0);
    Size::new(shapes.len().div_ceil(cell_height) as u64, width as u64).map_err(|error| shapes[0].line.error(error))
}

/// Lays out rows by their own size. Plaintext opens unlimited, and any other drawing must be a rectangle.
pub fn measure(rows: &DrawingRows<'_>) -> Result<Layout, ReadError> {
    let DrawingRows { style, cell_height, .. } = *rows;
    let mut shapes = &rows.shapes[..];
    // Blank lines divide the rows into groups, which may be separate grids.
    let grids: Vec<_> = shapes.chunk_by(|_, next| next.blanks_above == 0).collect();
    let mut layout;
    if style.is_dotted() && (style.is_course() || !rows.is_rectangle()) {
        let drawn = measured_size(shapes, cell_height).ok().filter(|_| rows.is_rectangle() && grids.len() == 1);
        layout = rows.layout(shapes, DrawingExtent::Unlimited(drawn), Flow::Trimmed, 0);
        // Whoever writes out a row's last dead cells would write out an empty row too.
        if grids.len() > 1 && rows.is_rectangle() && shapes.iter().any(|row| row.life.end < row.width) {
            layout.doubts.push("the blank lines among the rows were read as rows of dead cells".into());
        }
    } else {
        if style.outline() == Outline::Ragged {
            let first = shapes.iter().position(RowShape::has_life).unwrap_or(0);
            shapes = &shapes[first..=shapes.iter().rposition(RowShape::has_life).unwrap_or(first)];
        } else if grids[0].len() > 1 && grids.iter().all(|grid| grid.len() == grids[0].len()) {
            shapes = grids[0];
        }
        layout = rows.layout(shapes, DrawingExtent::Measured(measured_size(shapes, cell_height)?), Flow::Whole, 0);
        layout.refusal = why_no_rectangle(shapes, style.is_course());
    }
    let is_size_unsure = match style.outline() {
        Outline::Marked => {
            !style.is_course()
                && (!rows.is_rectangle() || (shapes.len() >= FEWEST_FRAMED_ROWS && rows.has_live_frame()))
        }
        outline => outline == Outline::Ragged || shapes.iter().all(|row| !row.life.contains(&0)),
    };
    if is_size_unsure {
        layout.doubts.push(format!("the file gives no sizes, so {layout}"));
    }
    layout.doubts.extend(rows.more_cells_after(shapes.len()));
    if let Some(line) = line_like_a_row(rows) {
        layout.refuse(line.error(format_args!("{} is among the rows, but is not like them", quoted(line.text.trim()))));
    }
    Ok(layout)
}

/// Returns an error if the rows differ in width, or are a single row or column that may be a whole grid strung out.
fn why_no_rectangle(shapes: &[RowShape<'_>], is_course: bool) -> Option<ReadError> {
    let width = usual_width(shapes);
    if let Some(odd) = shapes.iter().find(|row| row.width != width) {
        let cause = format!("this row has {} and others have {width}", counted(odd.width, "cell"));
        return Some(odd.line.error(cause + "; with no sizes given, all rows must be equal"));
    }
    if is_course || shapes[0].line.text.contains('[') {
        return None;
    }
    let cause = match (shapes.len(), width) {
        (1, _) => format!("all {} are on one line", counted(width, "cell")),
        (_, 1) => format!("each of the {} has a line to itself", counted(shapes.len(), "cell")),
        _ => return None,
    };
    Some(shapes[0].line.error(cause + ", so the grid's size is not known"))
}

/// Finds a line that touches or interrupts the drawing and may be one of its rows, since no sizes say otherwise.
fn line_like_a_row<'a>(rows: &'a DrawingRows<'_>) -> Option<&'a SheetLine<'a>> {
    let DrawingRows { lines, start, shapes, later, above, style, .. } = rows;
    let marks = style.printed_marks();
    let symbols = |line: &SheetLine<'_>| line.text.chars().filter(|&symbol| !is_gap(symbol)).count();
    let is_like_a_row = |line: &&SheetLine<'_>| {
        let is_heading = is_ruler(&line.text) || above.iter().any(|number| number.line == line.number);
        let is_short_number = is_sizes(&line.text) && 2 * symbols(line) <= symbols(shapes[0].line);
        let [dead, alive] = [&marks.dead, &marks.alive].map(|mark| line.text.matches(mark.as_str()).count());
        let marked = dead * marks.dead.trim().chars().count() + alive * marks.alive.chars().count();
        // Both marks occur, and they fill two thirds of this line and half the length of the first row.
        let is_mostly_marks =
            dead.min(alive) > 0 && 3 * marked >= 2 * symbols(line) && 2 * marked >= symbols(shapes[0].line);
        let after_word = line.text.split_once(' ').and_then(|(_, cells)| style.row(cells));
        let is_row_of_list = [*line, shapes[0].line].iter().all(|line| line.text.starts_with('['))
            && words(&line.text).count() == shapes[0].width;
        let is_row_after_word =
            after_word.is_some_and(|row| row.cells.len() == shapes[0].width && !marks.has_blank_dead());
        !is_heading && (is_row_of_list || (!is_short_number && (is_mostly_marks || is_row_after_word)))
    };
    let touching = [lines[*start..shapes[0].index].last(), lines.get(shapes[shapes.len() - 1].index + 1)];
    let goes_on = later.iter().any(|row| !row.is_uniform) && !later.len().is_multiple_of(shapes.len());
    let is_interrupted = goes_on && (later[0].width == shapes[0].width || style.is_dotted());
    let interruption = if is_interrupted { rows.line_below() } else { None };
    touching.into_iter().flatten().find(is_like_a_row).or(interruption)
}
