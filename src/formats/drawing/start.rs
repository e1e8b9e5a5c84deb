//! Proposing the layout of a starting file.
//!
//! A starting file holds one pattern, as a drawing or as a list of coordinate pairs. Its heading is the text above the
//! cells, and may give sizes. A mark is the text for a dead or a live cell, and a stray is anything else in a cell's
//! place. A style is one way to read a line as a row. A layout's doubts become warnings, and its refusal stops the file
//! opening.

use super::belief::{has_higher_digit, has_sizes_nearby, is_a_drawing, is_a_scrap};
use super::choices::{Choices, LayoutKind};
use super::fitting::{Fit, first_rows, fit_to, fit_to_heading, mend_to_heading};
use super::layout::Layout;
use super::marks::looks_alive;
use super::measuring::{measure, measured_size};
use super::pairs;
use super::prose::is_comment;
use super::refusals::{why_no_cells, why_typeset};
use super::rows::DrawingRows;
use super::sheet::{Sheet, SheetLine};
use super::survey::{Purpose, survey};
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::formats::text::Lines;
use crate::life::Progress;
use crate::life::numbers::quoted;

/// Gives the lines of a starting file that may hold its cells or its sizes.
pub fn starting_sheet<'a>(text: &Lines<'a>, choices: &Choices, reading: &Reading<'_>) -> Result<Sheet<'a>, ReadError> {
    let starts_with_mark = |text: &str| text.starts_with('!') && choices.marks.iter().any(|mark| mark == "!");
    let is_wanted = |number: usize, text: &str| {
        choices.last_line.is_none_or(|last| number <= last) && (!is_comment(text) || starts_with_mark(text))
    };
    Ok(Sheet::new(text, is_wanted, reading.budget, reading.progress)?)
}

/// Proposes the layout of `text`, whose [`starting_sheet`] is `sheet`.
pub fn find_layout(sheet: &Sheet<'_>, text: &str, choices: &Choices, progress: &Progress) -> Result<Layout, ReadError> {
    let lines = &sheet.lines[..];
    let start = lines.partition_point(|line| choices.first_line.is_some_and(|first| line.number < first));
    let kind = choices.implied_kind();
    let list = if kind == Some(LayoutKind::Drawing) { None } else { pairs::find(lines, start, choices, progress)? };
    if kind == Some(LayoutKind::Pairs) {
        return list.ok_or_else(|| ReadError::new("no line is a pair of numbers, such as 3 4"));
    }
    // Pairs of zeros and ones may be a drawing with two columns, if the sizes say so.
    let is_surely_a_list =
        |list: &&Layout| lines.iter().any(|line| list.lines.contains(&line.number) && has_higher_digit(line));
    if let Some(list) = list.as_ref().filter(is_surely_a_list) {
        return Ok(list.clone());
    }
    match (find_drawing(lines, start, choices, progress)?, list) {
        (Some((Fit::Exact, layout)), _) | (_, Some(layout)) | (Some((_, layout)), None) => Ok(layout),
        (None, None) if !choices.marks.is_empty() => Err(choices.marks.not_found()),
        (None, None) if choices.has_lines() && lines[start..].iter().all(SheetLine::is_blank) => {
            Err(ReadError::new("there are no cells from the first line to the last line that were given"))
        }
        (None, None) => Err(why_no_cells(&lines[start..], text)),
    }
}

/// Finds the layout of a drawing, and how well it fits its size. The style that explains most lines gives the layout,
/// unless another style starts at least as early and fits the sizes better.
fn find_drawing(
    lines: &[SheetLine<'_>],
    start: usize,
    choices: &Choices,
    progress: &Progress,
) -> Result<Option<(Fit, Layout)>, ReadError> {
    let findings = survey(&lines[start..], choices, Purpose::Start);
    let rivals = findings.iter().skip(1).filter(|finding| finding.may_rival(&findings[0]));
    let mut layouts = Vec::new();
    for finding in findings.iter().take(1).chain(rivals) {
        let styles = finding.styles(&lines[start..], choices, progress)?;
        for style in &styles {
            let Some(rows) = DrawingRows::find(lines, start, style, progress)? else { continue };
            let rows = DrawingRows { cell_height: choices.cell_height.unwrap_or(1), ..rows };
            let has_odd_marks = !style.marks().are_customary() || !looks_alive(&style.marks().alive);
            // A single word such as `fi` may fit the numbers above it by chance.
            let may_be_a_word = has_odd_marks && rows.shapes.len() == 1;
            let (fit, mut layout) = match layout_of(&rows, choices) {
                Ok((_, layout)) if !layout.is_size_given() && choices.is_empty() && !is_a_drawing(&rows) => continue,
                Ok((_, layout))
                    if choices.is_empty()
                        && is_a_scrap(&rows)
                        && (may_be_a_word || !has_sizes_nearby(&rows, &layout)) =>
                {
                    continue;
                }
                // Sizes vouch for odd marks only if the rows fit them exactly.
                Ok((Fit::Loose | Fit::Poor, _)) | Err(_)
                    if has_odd_marks && choices.is_empty() && !is_a_drawing(&rows) =>
                {
                    continue;
                }
                // Only the first style may have slips, since with enough of them any style would fit.
                Ok((_, layout)) if !layouts.is_empty() && (layout.refusal.is_some() || rows.has_stray_in(&layout)) => {
                    continue;
                }
                Err(_) if !layouts.is_empty() => continue,
                fitted => fitted?,
            };
            if !layout.is_size_given() && styles.len() > 1 && style.cell_width() > 1 && layout.doubts.is_empty() {
                layout.doubts.push(format!("the file gives no sizes, so {layout}"));
            }
            let is_under_sizes = rows.above.last().is_none_or(|last| last.line + 1 >= *layout.lines.start());
            let has_no_size = rows.above.is_empty() && !choices.has_size();
            if (has_no_size && layouts.is_empty()) || (fit == Fit::Exact && is_under_sizes) {
                return Ok(Some((fit, layout)));
            }
            layouts.push((fit, layout, style.cell_width()));
        }
    }
    // Trimmed rows fit any size that is large enough, so among loose fits the one with the narrowest cells is taken.
    let best = layouts.into_iter().min_by_key(|(fit, layout, cell_width)| match fit {
        Fit::Exact => (*fit, *layout.lines.start()),
        Fit::Loose => (*fit, *cell_width),
        Fit::Poor => (*fit, 0),
    });
    Ok(best.map(|(fit, layout, _)| (fit, layout)))
}

/// Lays out `rows` at the size that the user or the heading gives, or else at their own size, and says how well they
/// fit.
fn layout_of(rows: &DrawingRows<'_>, choices: &Choices) -> Result<(Fit, Layout), ReadError> {
    let (mut fit, mut layout) = match fit_to_heading(rows) {
        Some(fitted) => fitted,
        None => (Fit::Poor, despite_heading(rows, choices)?),
    };
    if choices.has_size() {
        let found = match layout.extent.size() {
            Some(size) => size,
            None => measured_size(&rows.shapes, rows.cell_height)?,
        };
        let size = choices.size(Some(found))?;
        (fit, layout) = fit_to(rows, size, true).unwrap_or_else(|| (Fit::Poor, first_rows(rows, size)));
    }
    let marks = rows.style.marks();
    // A stray is read as a dead cell only where it is likely to be a slip of the finger.
    for row in rows.shapes.iter().filter(|row| layout.lines.contains(&row.line.number)) {
        let Some(stray) = &row.stray else { continue };
        let is_value =
            stray.chars().count() > 1 || [stray, &marks.dead].iter().all(|mark| mark.starts_with(char::is_numeric));
        let may_be_a_mark = stray.starts_with(char::is_alphanumeric) || looks_alive(stray);
        if is_value || (may_be_a_mark && !layout.is_size_given()) {
            layout.refuse(row.line.error(format_args!("this row has {}, but the others have {marks}", quoted(stray))));
            break;
        }
    }
    if fit == Fit::Poor && (layout.refusal.is_some() || layout.is_size_given()) {
        let end = if layout.refusal.is_some() { usize::MAX } else { *layout.lines.end() };
        layout.refusal =
            rows.lines.iter().take_while(|line| line.number <= end).find_map(why_typeset).or(layout.refusal);
    }
    if choices.marks.is_empty() && !marks.are_customary() {
        layout.doubts.push(format!("the grid was read with {marks}, which may be the wrong way round"));
    }
    Ok((fit, layout))
}

/// The layout of rows that fit none of the numbers above them.
fn despite_heading(rows: &DrawingRows<'_>, choices: &Choices) -> Result<Layout, ReadError> {
    if let Some(layout) = mend_to_heading(rows, rows.style.is_course() && !choices.has_lines())? {
        return Ok(layout);
    }
    let mut layout = measure(rows)?;
    if choices.has_lines() {
        return Ok(layout);
    }
    match rows.above[..] {
        [only] if rows.style.has_dashes() => {
            let cause =
                "only one size is given: a grid file starts with its number of rows, then its number of columns";
            layout.refuse(ReadError::at(only.line, cause));
        }
        [only] if only.equals(rows.shapes.len()) => {}
        [first, ..] => {
            layout.doubts.push(format!("line {}: the numbers above the drawing are not its size", first.line))
        }
        [] => {}
    }
    Ok(layout)
}
