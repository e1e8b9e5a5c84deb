//! Fitting a drawing's rows to a size that stands above them, or that the user has given.
//!
//! The heading is the text above the rows. A course's form is the one that programming courses hand out: two sizes, and
//! then rows such as `-X-`. A margin is the cells at the start of each row that are only a frame or padding.

use super::heading::{HeadingSides, possible_sides};
use super::lattice::Outline;
use super::layout::{DrawingExtent, Flow, Layout};
use super::rows::{DrawingRows, RowShape, usual_width};
use crate::formats::error::ReadError;
use crate::life::Size;
use crate::life::numbers::{counted, quoted};

/// How well rows fit a size, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The rows fit once a frame or padding is taken off, omitted dead cells are put back, or a strip is folded.
    Loose,
    /// The rows are mended to fit, or have no size but their own.
    Poor,
}

/// Fits the rows to the numbers above them, and returns the best fit. The numbers are tried as rows and columns, then
/// the other way round, and then each as the side of a square.
pub fn fit_to_heading(rows: &DrawingRows<'_>) -> Option<(Fit, Layout)> {
    let DrawingRows { above, style, .. } = rows;
    // In a course's own form, anything may follow the last row. Its second number is never the side of a square,
    // because such a grid has more likely lost some rows.
    let has_course_form = style.has_dashes() && above.len() == 2;
    let sides = possible_sides(above);
    // Each way to read the numbers comes with its flaw, if it has one, which becomes a warning.
    let mut ways: Vec<(HeadingSides, Option<&str>)> = sides.iter().map(|&sides| (sides, None)).collect();
    ways.extend(sides.iter().map(|sides| (sides.swapped(), Some("rows and columns are swapped"))));
    let flaw = (above.len() > 1).then_some("only one of the numbers is a side");
    let squares = above.iter().take(if has_course_form { 1 } else { above.len() });
    ways.extend(squares.map(|&side| (HeadingSides { rows: side, columns: side }, flaw)));
    let fitted = ways.into_iter().filter_map(|(sides, flaw)| {
        // Among many numbers, some pair could fit a single row or column by chance, so such a size needs a plain
        // heading.
        let is_plain = flaw.is_none() && (above.len() <= 2 || style.is_course());
        let size = sides.size().ok().filter(|size| is_plain || size.rows().min(size.columns()) > 1)?;
        let (fit, mut layout) = fit_to(rows, size, has_course_form && flaw.is_none())?;
        let line = sides.rows.line.min(sides.columns.line);
        layout.doubts.extend(flaw.map(|flaw| format!("line {line}: {flaw}, and the grid was opened as {size}")));
        if !style.is_course() {
            layout.doubts.extend(rows.more_cells_after(rows.shapes.len()));
        }
        Some((fit, layout))
    });
    fitted.min_by_key(|&(fit, _)| fit)
}

/// Fits the rows to `size`, if they can be fitted. With `may_go_on`, any rows below the grid are passed over.
pub fn fit_to(rows: &DrawingRows<'_>, size: Size, may_go_on: bool) -> Option<(Fit, Layout)> {
    let shapes = &rows.shapes[..];
    let (height, width) = (size.rows() as usize * rows.cell_height, size.columns() as usize);
    let whole_rows = shapes.iter().take_while(|row| row.width == width).count();
    if whole_rows >= height && (may_go_on || shapes.len() == height) {
        return Some((Fit::Exact, first_rows(rows, size)));
    }
    let own_width = shapes[0].width;
    let spare = own_width.saturating_sub(width);
    let layout =
        |shapes, flow, margin| Some((Fit::Loose, rows.layout(shapes, DrawingExtent::Given(size), flow, margin)));
    let is_strip = shapes.len() == 1 || (own_width == 1 && rows.is_rectangle());
    let margin = match rows.style.outline() {
        Outline::Framed => spare / 2,
        Outline::OpenOnTheRight => spare,
        Outline::Marked | Outline::Bare | Outline::Ragged => {
            if is_strip && (shapes.len() * own_width) as u64 == size.cells() {
                return layout(shapes, Flow::Folded, 0);
            }
            // A frame of live cells adds one row or column on each side.
            if shapes.len() == height + 2 && spare == 2 && rows.has_live_frame() {
                return layout(&shapes[1..=height], Flow::Whole, 1);
            }
            return Some((Fit::Loose, fit_trimmed(rows, size)?));
        }
    };
    let is_inside =
        shapes.iter().all(|row| !row.has_life() || (row.life.start >= margin && row.life.end <= margin + width));
    if is_inside && shapes.len() == height && own_width >= width { layout(shapes, Flow::Whole, margin) } else { None }
}

/// Fits rows whose dead ends, and whose last dead rows, may have been left out.
fn fit_trimmed(rows: &DrawingRows<'_>, size: Size) -> Option<Layout> {
    let shapes = &rows.shapes[..];
    let (height, width) = (size.rows() as usize * rows.cell_height, size.columns() as usize);
    let has_blank_dead = rows.style.outline() != Outline::Marked;
    let is_trimmed =
        has_blank_dead || (!rows.is_rectangle() && shapes.iter().all(|row| row.width <= row.life.end.max(1)));
    let last_live = shapes.iter().rposition(RowShape::has_life)?;
    let mut top = shapes[0].index - shapes[0].blanks_above;
    // A blank line under the sizes may be only spacing, and not a row.
    if shapes[last_live].index - top == height && rows.lines[top].is_blank() {
        top += 1;
    }
    if !is_trimmed || shapes[last_live].index - top >= height || shapes.iter().any(|row| row.life.end > width) {
        return None;
    }
    let mut layout = rows.layout(shapes, DrawingExtent::Given(size), Flow::Trimmed, 0);
    layout.lines = rows.lines[top].number..=shapes[last_live].line.number;
    if !has_blank_dead || shapes.len() != height || shapes[0].width > width {
        layout.doubts.push(format!("the drawing is not {size}, and was put in the top left corner of such a grid"));
    }
    Some(layout)
}

/// The layout of as many rows as a grid of `size` has room for.
pub fn first_rows(rows: &DrawingRows<'_>, size: Size) -> Layout {
    let count = rows.shapes.len().min(size.rows() as usize * rows.cell_height);
    rows.layout(&rows.shapes[..count], DrawingExtent::Given(size), Flow::Whole, 0)
}

/// Pads or cuts the rows to the sizes above them, if most have the right width or the file is in a course's marks.
pub fn mend_to_heading(rows: &DrawingRows<'_>, is_course: bool) -> Result<Option<Layout>, ReadError> {
    let width = usual_width(&rows.shapes);
    let mut all_sides = possible_sides(&rows.above);
    // Among three or more numbers, a 0 is likelier to be a cell's place than a mistaken size.
    all_sides.retain(|sides| rows.above.len() <= 2 || sides.rows.value.min(sides.columns.value) > 0);
    let with_right_width = all_sides.iter().find(|sides| sides.columns.equals(width));
    let fallback = if is_course { all_sides.first() } else { None };
    let Some(sides) = with_right_width.or(fallback) else { return Ok(None) };
    let size = sides.size()?;
    let mut layout = first_rows(rows, size);
    let (wanted, height) = (counted(size.rows(), "row"), size.rows() as usize * rows.cell_height);
    if let Some(next) = rows.shapes.get(height).filter(|next| next.width == width || !is_course) {
        layout
            .doubts
            .push(format!("line {}: the sizes give only {wanted}, so the rest were left out", next.line.number));
    } else if rows.shapes.len() < height {
        let missing = format!("the grid should have {wanted} but has {}", rows.shapes.len());
        layout.refuse(match rows.line_below() {
            Some(line) => line.error(format_args!("{} is not a row; {missing}", quoted(line.text.trim()))),
            None => ReadError::at(sides.rows.line, missing),
        });
    }
    Ok(Some(layout))
}
