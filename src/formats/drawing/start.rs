//! Proposing the layout of a starting file, or saying why it has none.

use super::choices::{Choices, Kind};
use super::fitting::{Fit, Fitting, why_typeset};
use super::heading::{is_sizes, numbers_above, possible_sides, tokens};
use super::lattice::Outline;
use super::layout::{Extent, Layout};
use super::marks::{looks_alive, looks_dead};
use super::pairs;
use super::prose::{is_cell_like, is_comment};
use super::rows::Rows;
use super::sheet::{Sheet, SheetLine};
use super::style::Style;
use super::survey::{Purpose, survey};
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::formats::text::Lines;
use crate::life::numbers::counted;
use crate::life::{Progress, Size};

/// The lines of a starting file that may hold its cells or its sizes.
pub fn starting_sheet<'a>(text: &Lines<'a>, choices: &Choices, reading: &Reading<'_>) -> Result<Sheet<'a>, ReadError> {
    let starts_with_mark = |text: &str| text.starts_with('!') && choices.marks.iter().any(|mark| mark == "!");
    let is_wanted = |number: usize, text: &str| {
        choices.last_line.is_none_or(|last| number <= last) && (!is_comment(text) || starts_with_mark(text))
    };
    Ok(Sheet::new(text, is_wanted, reading.budget, reading.progress)?)
}

/// `sheet` is the [`starting_sheet`] of `text`.
pub fn find_layout(sheet: &Sheet<'_>, text: &str, choices: &Choices, progress: &Progress) -> Result<Layout, ReadError> {
    let lines = &sheet.lines[..];
    let start = lines.partition_point(|line| choices.first_line.is_some_and(|first| line.number < first));
    let kind = choices.implied_kind();
    let list = if kind == Some(Kind::Drawing) { None } else { pairs::find(lines, start, choices, progress)? };
    if kind == Some(Kind::Pairs) {
        return list.ok_or_else(|| ReadError::new("no line is a pair of numbers, such as 3 4"));
    }
    // Pairs that use only two numbers may be a drawing with two columns, if the sizes say so.
    if let Some(list) = list.as_ref().filter(|list| has_three_numbers(lines, list)) {
        return Ok(list.clone());
    }
    match (find_drawing(lines, start, choices, progress)?, list) {
        (Some((Fit::Exact, drawing)), _) | (Some((_, drawing)), None) => Ok(drawing),
        (_, Some(list)) => Ok(list),
        (None, None) if !choices.marks.is_empty() => Err(choices.marks.not_found()),
        (None, None) => Err(why_no_cells(&lines[start..], text)),
    }
}

fn has_three_numbers(lines: &[SheetLine<'_>], list: &Layout) -> bool {
    let mut seen = Vec::new();
    lines.iter().filter(|line| list.lines.contains(&line.number)).flat_map(|line| tokens(&line.text)).any(|token| {
        seen.extend((!seen.contains(&token)).then_some(token));
        seen.len() > 2
    })
}

/// The style that explains most lines gives the layout, unless a style that starts as early fits the sizes better.
fn find_drawing(
    lines: &[SheetLine<'_>],
    start: usize,
    choices: &Choices,
    progress: &Progress,
) -> Result<Option<(Fit, Layout)>, ReadError> {
    let findings = survey(&lines[start..], choices, Purpose::Start);
    let mut best: Option<(Fit, Layout)> = None;
    let rivals = findings.iter().skip(1).filter(|finding| finding.may_rival(&findings[0]));
    for finding in findings.iter().take(1).chain(rivals) {
        // Only sizes can make a later finding better, and then only if its rows start sooner or fit more closely.
        let end = match &best {
            Some((Fit::Exact, layout)) => lines.partition_point(|line| line.number < *layout.lines.start()),
            Some((_, layout)) if !choices.has_size() && !has_numbers_above(lines, layout) => break,
            _ => lines.len(),
        };
        let lines = &lines[..end.max(start)];
        let is_first = best.is_none();
        let styles = finding.styles(&lines[start..], choices, progress)?;
        for style in &styles {
            let Some(rows) = Rows::find(lines, start, style, progress)? else { continue };
            let (fit, mut layout) = match (Fitting { lines, choices, style, rows: &rows }).layout() {
                Err(_) if !is_first => continue,
                fitted => fitted?,
            };
            let is_given = matches!(layout.extent, Extent::Given(_));
            if !is_given && choices.is_empty() && !is_a_drawing(&rows, style, lines) {
                continue;
            }
            if !is_given && styles.len() > 1 && style.cell_width() > 1 && layout.doubts.is_empty() {
                layout.doubts.push(format!("the file gives no sizes, so {layout}"));
            }
            let is_better = best.as_ref().is_none_or(|(other_fit, other)| {
                // Trimmed rows fit any size that is large enough, so of those the narrowest cells are taken.
                let is_narrower = other.drawing().is_some_and(|other| style.cell_width() < other.style.cell_width());
                layout.refusal.is_none()
                    && match (fit, *other_fit) {
                        (Fit::Exact, Fit::Exact) => !is_first,
                        (Fit::Loose, Fit::Loose) => is_first && is_narrower,
                        _ => fit < *other_fit && (is_first || fit == Fit::Exact || style.outline() != Outline::Marked),
                    }
            });
            if is_better {
                best = Some((fit, layout));
            }
        }
    }
    Ok(best)
}

fn has_numbers_above(lines: &[SheetLine<'_>], layout: &Layout) -> bool {
    !numbers_above(&lines[..lines.partition_point(|line| line.number < *layout.lines.start())]).is_empty()
}

/// Whether rows with no sizes are cells, as opposed to a line under a title or a few numbers.
fn is_a_drawing(rows: &Rows, style: &Style, lines: &[SheetLine<'_>]) -> bool {
    let shapes = &rows.shapes;
    let marks = style.printed_marks();
    let live_rows = shapes.iter().filter(|row| row.life.is_some()).count();
    let is_mixed = shapes.iter().any(|row| !row.is_uniform) || (1..shapes.len()).contains(&live_rows);
    if let [only] = &shapes[..] {
        let is_in_prose = lines.iter().filter(|line| !line.text.trim().is_empty()).nth(2).is_some();
        return only.stray.is_none()
            && !is_sizes(&lines[only.index].text)
            && (!is_in_prose || is_mixed)
            && (is_mixed || style.is_course());
    }
    if style.outline() == Outline::Ragged {
        return (looks_alive(&marks.alive) && live_rows > 1) || (live_rows > 2 && is_mixed);
    }
    is_mixed || if live_rows == 0 { looks_dead(&marks.dead) } else { looks_alive(&marks.alive) }
}

/// Says what a text is made of, when that is neither a drawing nor a list.
fn why_no_cells(lines: &[SheetLine<'_>], text: &str) -> ReadError {
    let filled: Vec<&SheetLine<'_>> = lines.iter().filter(|line| !line.text.trim().is_empty()).take(1000).collect();
    let is_binary =
        text.chars().take(4096).any(|symbol| symbol.is_control() && !"\t\n\u{c}\u{1a}\u{1b}".contains(symbol));
    let are_all_numbers = filled.iter().all(|line| tokens(&line.text).all(|token| token.parse::<i64>().is_ok()));
    let sides = possible_sides(&numbers_above(lines));
    let table =
        filled.array_windows().find(|pair| pair.iter().all(|line| is_cell_like(&line.text) && !is_sizes(&line.text)));
    let numbers = filled
        .iter()
        .find(|line| is_cell_like(&line.text) && tokens(&line.text).filter(|token| is_sizes(token)).count() > 2);
    if is_binary {
        return ReadError::new("this is not a pattern but a binary file, such as a picture or a program");
    }
    if filled.is_empty() {
        return ReadError::new(if text.trim().is_empty() {
            "the file is empty"
        } else {
            "the file has only comments, and no cells"
        });
    }
    if let ([sides], true) = (&sides[..], are_all_numbers && filled.len() <= 2) {
        let missing = |size: Size| format!("the grid should have {} but has 0", counted(size.rows(), "row"));
        return sides.size().map_or_else(|error| error, |size| ReadError::new(missing(size)));
    }
    let refusal = if let Some(refusal) = table.and_then(|[line, _]| why_typeset(line)) {
        refusal
    } else if let Some(line) = numbers.or(filled.first().filter(|_| are_all_numbers)) {
        ReadError::at(
            line.number,
            "these numbers are neither a drawing with two marks nor a list of pairs of coordinates",
        )
    } else if let Some([line, _]) = table {
        ReadError::at(
            line.number,
            "Petri found no two marks that make rows of the lines from here on; say which mark is dead",
        )
    } else {
        return ReadError::new(
            "this is text with no pattern in it; Petri reads grids of two marks, such as - and X or 0 and 1, \
             lists of coordinates, RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes",
        );
    };
    refusal.about_layout()
}
