//! Decides whether lines that could be rows of cells really are a drawing.
//!
//! A *scrap* is a few lines of a long text that only look like rows, such as `fi` or the stars of a comment in a
//! program's source. A row is *mended* if it could be read only by ignoring part of it.

use super::heading::is_sizes;
use super::lattice::Outline;
use super::layout::Layout;
use super::marks::{looks_alive, looks_dead};
use super::prose::is_cell_like;
use super::rows::{DrawingRows, RowShape};
use super::sheet::SheetLine;

/// A drawing with only one kind of cell is believed only if at most this many other lines stand round it.
const MOST_OTHER_LINES: usize = 3;
/// A text is long if its other lines outnumber both the drawing's rows and this limit.
const MOST_LINES_IN_A_SHORT_TEXT: usize = 12;
/// In a long text, a drawing must have a row of at least this many cells.
const NARROWEST_PLAIN_DRAWING: usize = 3;
/// In a long text, a drawing must have at least this many rows.
const FEWEST_PLAIN_ROWS: usize = 2;
/// In a long text, a drawing whose dead mark is an unusual one must have at least this many rows.
const FEWEST_PLAIN_ROWS_IN_ODD_MARKS: usize = 3;
/// Rows that all need mending are believed only if one of them has at least this many cells.
const FEWEST_MENDED_CELLS: usize = 3;

/// Whether rows with no sizes are cells, as opposed to a line under a title or a few numbers.
pub fn is_a_drawing(DrawingRows { shapes, later, style, lines, .. }: &DrawingRows<'_>) -> bool {
    let marks = style.printed_marks();
    let live_rows = shapes.iter().filter(|row| row.has_life()).count();
    let is_mixed = shapes.iter().chain(later).any(|row| !row.is_uniform) || (1..shapes.len()).contains(&live_rows);
    let filled = |line: &&SheetLine<'_>| !line.is_blank();
    let own_lines = || shapes.iter().map(|row| row.line).filter(filled);
    let other_lines = lines.iter().filter(filled).count() - own_lines().count();
    // A few lines of a table of numbers may have only two values.
    let is_table_row = |line: &&SheetLine<'_>| has_higher_digit(line) && is_cell_like(&line.text);
    let rows = shapes.len() + later.len();
    let labels = if style.cutter.has_labels { rows } else { 0 };
    let is_in_table = lines.iter().filter(is_table_row).count() > labels + rows.max(MOST_OTHER_LINES);
    let is_like_pairs = style.cutter.has_labels && shapes.iter().all(|row| row.width == 1);
    let are_too_mended =
        shapes.iter().all(|row| row.is_mended() && (row.width < FEWEST_MENDED_CELLS || shapes.len() == 1));
    let are_sizes = own_lines().count() <= 2 && own_lines().all(|line| is_sizes(&line.text));
    let are_ruled_lines = !is_mixed && looks_dead(&marks.alive);
    if is_in_table || is_like_pairs || are_too_mended || are_sizes || are_ruled_lines {
        return false;
    }
    match (shapes.len(), style.outline()) {
        (1, Outline::Marked) => is_mixed || (style.is_course() && other_lines <= 1),
        (1, _) => false,
        (_, Outline::Ragged) => (looks_alive(&marks.alive) && live_rows > 1) || (live_rows > 2 && is_mixed),
        _ if live_rows == 0 => looks_dead(&marks.dead) && other_lines <= MOST_OTHER_LINES,
        _ => is_mixed || (looks_alive(&marks.alive) && other_lines <= MOST_OTHER_LINES),
    }
}

/// Whether the rows are a few lines of a long text, and are not plainly a drawing.
pub fn is_a_scrap(DrawingRows { shapes, later, style, lines, .. }: &DrawingRows<'_>) -> bool {
    let rows = shapes.len() + later.len();
    let other_lines = lines.iter().filter(|line| !line.is_blank()).count().saturating_sub(rows);
    let has_both_marks =
        shapes.iter().any(RowShape::has_life) && shapes.iter().any(|row| !row.is_uniform || !row.has_life());
    let fewest_rows =
        if looks_dead(&style.printed_marks().dead) { FEWEST_PLAIN_ROWS } else { FEWEST_PLAIN_ROWS_IN_ODD_MARKS };
    let is_plain = has_both_marks
        && shapes.len() >= fewest_rows
        && shapes.iter().any(|row| row.width >= NARROWEST_PLAIN_DRAWING)
        && shapes.iter().all(|row| !row.is_mended())
        && style.outline() != Outline::Ragged;
    other_lines > rows.max(MOST_LINES_IN_A_SHORT_TEXT) && !is_plain
}

/// Whether `layout` has a size from numbers that stand just above its rows.
pub fn has_sizes_nearby(rows: &DrawingRows<'_>, layout: &Layout) -> bool {
    let Some(last) = rows.above.last().filter(|_| layout.is_size_given()) else { return false };
    let is_between = |line: &&SheetLine<'_>| (last.line + 1..*layout.lines.start()).contains(&line.number);
    rows.lines.iter().filter(is_between).filter(|line| !line.is_blank()).count() <= MOST_OTHER_LINES
}

/// Whether `line` has a digit from 2 to 9, which a drawing in zeros and ones cannot have.
pub fn has_higher_digit(line: &SheetLine<'_>) -> bool {
    line.text.bytes().any(|byte| matches!(byte, b'2'..=b'9'))
}
