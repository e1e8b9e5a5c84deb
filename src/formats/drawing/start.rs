//! Proposing the layout of a starting file, or saying why it has none.
//!
//! A starting file holds one pattern, as a drawing or as a list of coordinate pairs. Its heading is the text above the
//! cells, and may give sizes. A mark is the text for a dead or a live cell, and a stray is anything else in a cell's
//! place. A style is one way to read a line as a row. A layout's doubts become warnings, and its refusal stops the file
//! opening.

use super::choices::{Choices, LayoutKind};
use super::fitting::{Fit, first_rows, fit_to, fit_to_heading, mend_to_heading};
use super::heading::{is_sizes, numbers_above, possible_sides, tokens, whole_number};
use super::lattice::Outline;
use super::layout::Layout;
use super::marks::{looks_alive, looks_dead};
use super::measuring::{measure, measured_size};
use super::pairs;
use super::prose::{is_cell_like, is_comment};
use super::rows::{DrawingRows, RowShape};
use super::sheet::{Sheet, SheetLine};
use super::survey::{Purpose, survey};
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::formats::text::Lines;
use crate::life::Progress;
use crate::life::numbers::{counted, quoted};

/// A drawing with only one kind of cell is believed only if at most this many other lines stand round it.
const MOST_OTHER_LINES: usize = 3;
/// A drawing must be plain if the other lines outnumber both its rows and this limit. A program's source is full of
/// scraps that look like rows, such as `fi` or the stars of a comment.
const MOST_LINES_ROUND_A_SCRAP: usize = 12;
/// A plain drawing has a row of at least this many cells, some dead and some alive.
const NARROWEST_PLAIN_DRAWING: usize = 3;
/// A line with more numbers than this is taken for a row of a table.
const MOST_NUMBERS_IN_PROSE: usize = 6;
const FEWEST_WORDS_IN_A_SENTENCE: usize = 5;
/// Rows that all need mending are believed only if one of them has at least this many cells.
const FEWEST_MENDED_CELLS: usize = 3;
/// Only this many lines are looked at to say why a text has no cells.
const EXPLAINED_LINES: usize = 1000;
/// A file is taken to be binary if there is a control character among this many characters at its start.
const BINARY_SAMPLE: usize = 4096;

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

/// Whether rows with no sizes are cells, as opposed to a line under a title or a few numbers.
fn is_a_drawing(DrawingRows { shapes, later, style, lines, .. }: &DrawingRows<'_>) -> bool {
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
    let are_scraps = shapes.iter().all(|row| row.is_mended() && (row.width < FEWEST_MENDED_CELLS || shapes.len() == 1));
    let are_sizes = own_lines().count() <= 2 && own_lines().all(|line| is_sizes(&line.text));
    let are_ruled_lines = !is_mixed && looks_dead(&marks.alive);
    if is_in_table || is_like_pairs || are_scraps || are_sizes || are_ruled_lines {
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
fn is_a_scrap(DrawingRows { shapes, later, style, lines, .. }: &DrawingRows<'_>) -> bool {
    let rows = shapes.len() + later.len();
    let other_lines = lines.iter().filter(|line| !line.is_blank()).count().saturating_sub(rows);
    let has_both_marks =
        shapes.iter().any(RowShape::has_life) && shapes.iter().any(|row| !row.is_uniform || !row.has_life());
    let fewest_rows = if looks_dead(&style.printed_marks().dead) { 2 } else { NARROWEST_PLAIN_DRAWING };
    let is_plain = has_both_marks
        && shapes.len() >= fewest_rows
        && shapes.iter().any(|row| row.width >= NARROWEST_PLAIN_DRAWING)
        && shapes.iter().all(|row| !row.is_mended())
        && style.outline() != Outline::Ragged;
    other_lines > rows.max(MOST_LINES_ROUND_A_SCRAP) && !is_plain
}

/// Whether `layout` has a size from numbers that stand just above its rows.
fn has_sizes_nearby(rows: &DrawingRows<'_>, layout: &Layout) -> bool {
    let Some(last) = rows.above.last().filter(|_| layout.is_size_given()) else { return false };
    let is_between = |line: &&SheetLine<'_>| (last.line + 1..*layout.lines.start()).contains(&line.number);
    rows.lines.iter().filter(is_between).filter(|line| !line.is_blank()).count() <= MOST_OTHER_LINES
}

/// Whether `line` has a digit from 2 to 9, which a drawing in zeros and ones cannot have.
fn has_higher_digit(line: &SheetLine<'_>) -> bool {
    line.text.bytes().any(|byte| matches!(byte, b'2'..=b'9'))
}

/// Returns an error if a word processor has joined `--` into a dash or `...` into an ellipsis, which leaves a row too
/// short.
fn why_typeset(line: &SheetLine<'_>) -> Option<ReadError> {
    if line.text.is_ascii() {
        return None;
    }
    let joined = line.text.chars().find(|mark| matches!(mark, '\u{2010}'..='\u{2015}' | '\u{2212}' | '…'))?;
    let what = if joined == '…' { "dots into" } else { "hyphens into the long dash" };
    let cause = format_args!("a word processor has joined {what} “{joined}”; retype the row in a plain text editor");
    is_cell_like(&line.text).then(|| line.error(cause))
}

fn is_a_sentence(text: &str) -> bool {
    text.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic)).count() >= FEWEST_WORDS_IN_A_SENTENCE
}

/// Says what a text is made of, when that is neither a drawing nor a list.
fn why_no_cells(lines: &[SheetLine<'_>], text: &str) -> ReadError {
    let filled: Vec<&SheetLine<'_>> = lines.iter().filter(|line| !line.is_blank()).take(EXPLAINED_LINES).collect();
    let is_cells = |line: &&&SheetLine<'_>| is_cell_like(&line.text) && !is_sizes(&line.text);
    let numbers = |index: usize| {
        let line = filled.get(index).filter(|line| !is_a_sentence(&line.text));
        line.map_or(0, |line| tokens(&line.text).filter_map(whole_number).count())
    };
    let starts_a_table = |&index: &usize| {
        numbers(index) > MOST_NUMBERS_IN_PROSE
            || numbers(index).min(numbers(index + 1)) > 1
            || (numbers(index) > 2 && is_cell_like(&filled[index].text))
    };
    let is_binary = |symbol: char| symbol.is_control() && !"\t\n\u{c}\u{1a}\u{1b}".contains(symbol);
    let cause = if text.chars().take(BINARY_SAMPLE).any(is_binary) {
        "this is not a pattern but a binary file, such as a picture or a program"
    } else if filled.is_empty() {
        if text.trim().is_empty() { "the file is empty" } else { "the file has only comments, and no cells" }
    } else if let Some(index) = (0..filled.len()).find(starts_a_table) {
        return filled[index]
            .error("these numbers are neither a drawing with two marks nor a list of pairs")
            .about_layout();
    } else if filled.len() <= 2
        && let [sides] = possible_sides(&numbers_above(lines))[..]
    {
        return match sides.size() {
            Ok(size) => ReadError::new(format_args!("the grid should have {} but has 0", counted(size.rows(), "row"))),
            Err(error) => error,
        };
    } else if let Some([line, _]) = filled.array_windows().find(|pair| pair.iter().all(|line| is_cells(&line))) {
        let no_marks = || line.error("no two marks make rows of the lines from here on; say which mark is dead");
        return why_typeset(line).unwrap_or_else(no_marks).about_layout();
    } else {
        "this is text with no pattern in it; Petri reads grids of two marks, such as - and X or 0 and 1, \
         lists of coordinates, RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes"
    };
    ReadError::new(cause)
}
