//! Finding which lines of a starting file are the rows of its drawing.

use std::ops::Range;

use super::heading::{Number, is_sizes, numbers_above};
use super::sheet::SheetLine;
use super::style::{Row, Style};
use crate::life::{Error, Progress};

/// A banner is thought to have at most this many lines that look like rows.
const MOST_RULES: usize = 20;
/// How many of the first rows are looked at to see how wide a row usually is.
const FIRST_ROWS: usize = 9;

pub enum LineKind {
    Row(Row),
    Blank,
    /// The line stands between rows, and means nothing.
    Divider,
    Text,
}

pub fn classify(lines: &[SheetLine<'_>], index: usize, style: &Style) -> LineKind {
    let text = &*lines[index].text;
    let after_prompt =
        || Some(Row { has_remark: true, ..style.row_after_prompt(text, &lines.get(index + 1)?.text)?.1 });
    if let Some(row) = style.row(text) {
        LineKind::Row(row)
    } else if text.chars().all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';')) {
        LineKind::Blank
    } else if style.divider.iter().any(|divider| divider == text.trim_ascii_end()) {
        LineKind::Divider
    } else if let Some(row) = style.mended_row(text).or_else(after_prompt) {
        LineKind::Row(row)
    } else if text.split_whitespace().next() == Some("#") {
        LineKind::Divider
    } else {
        LineKind::Text
    }
}

/// What fitting needs to know of a row. The cells are not kept, since a drawing may be vast.
pub struct RowShape {
    /// The index of the row's line.
    pub index: usize,
    pub width: usize,
    /// The columns from the first live cell to the last.
    pub life: Option<Range<usize>>,
    pub is_uniform: bool,
    /// How many blank lines stand just above the row.
    pub blanks_above: usize,
    pub stray: Option<String>,
    has_remark: bool,
}

/// The rows of a drawing, with what lies round them.
pub struct Rows {
    /// There is at least one.
    pub shapes: Vec<RowShape>,
    pub above: Vec<Number>,
    /// The rows in the same style that come after other text.
    pub later: Vec<RowShape>,
}

impl RowShape {
    fn new(row: Row, index: usize, blanks_above: usize) -> Self {
        let first = row.cells.iter().position(|&cell| cell);
        let last = row.cells.iter().rposition(|&cell| cell);
        Self {
            index,
            width: row.cells.len(),
            life: first.zip(last).map(|(first, last)| first..last + 1),
            is_uniform: first.is_none() || !row.cells.contains(&false),
            blanks_above,
            stray: row.stray.map(|(_, stray)| stray),
            has_remark: row.has_remark,
        }
    }
}

impl Rows {
    /// Gives the first run of rows from line `start` on that is no part of a heading.
    pub fn find(
        lines: &[SheetLine<'_>],
        start: usize,
        style: &Style,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let mut runs = runs(lines, start, style, progress)?;
        let is_heading = |[run, next]: &[Vec<RowShape>; 2]| {
            let filled: Vec<&RowShape> =
                run.iter().filter(|row| !lines[row.index].text.trim().is_empty()).take(5).collect();
            let [only] = filled[..] else {
                return filled.len() < 5 && filled.iter().all(|row| is_sizes(&lines[row.index].text));
            };
            let is_announced = numbers_above(&lines[..only.index]).iter().any(|number| number.equals(only.width));
            let is_rule = only.is_uniform || only.width != next[0].width || style.printed_marks().has_blank_dead();
            is_sizes(&lines[only.index].text) || (is_rule && !is_announced)
        };
        let headings = runs.array_windows().take(MOST_RULES).take_while(|pair| is_heading(pair)).count();
        let mut runs = runs.drain(headings..);
        let Some(mut shapes) = runs.next() else { return Ok(None) };
        let mut later: Vec<RowShape> = runs.flatten().collect();

        let usual = usual_width(&shapes[..shapes.len().min(FIRST_ROWS)]);
        let numbers = numbers_above(&lines[..shapes[0].index]);
        let is_odd = |row: &RowShape| row.width != usual && !numbers.iter().any(|number| number.equals(row.width));
        let is_heading = |row: &&RowShape| {
            let is_decoration = row.stray.is_some() || (row.is_uniform && row.width > usual + 2 && numbers.is_empty());
            is_odd(row) && (is_sizes(&lines[row.index].text) || row.has_remark || (is_decoration && !style.is_dotted()))
        };
        shapes.drain(..shapes.iter().take_while(is_heading).count());
        // A sentence that starts with a few marks is no row.
        if let Some(end) = shapes.iter().skip(1).position(|row| row.has_remark && is_odd(row)) {
            later.splice(..0, shapes.split_off(end + 1).into_iter().skip(1));
        }
        Ok(Some(Self { above: numbers_above(&lines[..shapes[0].index]), shapes, later }))
    }
}

/// The width that most of `rows` have. Of widths that are equally common, it is the greatest.
pub fn usual_width(rows: &[RowShape]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0])
}

/// The rows that follow each other with no text between them. Runs of nothing but blank lines are left out.
fn runs(
    lines: &[SheetLine<'_>],
    start: usize,
    style: &Style,
    progress: &Progress,
) -> Result<Vec<Vec<RowShape>>, Error> {
    let mut runs = Vec::new();
    let mut run = Vec::new();
    let mut blanks = 0;
    for index in start..lines.len() {
        progress.check()?;
        match classify(lines, index, style) {
            LineKind::Row(row) => run.push(RowShape::new(row, index, std::mem::take(&mut blanks))),
            LineKind::Blank => blanks += 1,
            LineKind::Divider => {}
            LineKind::Text => {
                runs.extend((!run.is_empty()).then(|| std::mem::take(&mut run)));
                blanks = 0;
            }
        }
    }
    runs.push(run);
    runs.retain(|run| run.iter().any(|row| !lines[row.index].text.trim().is_empty()));
    Ok(runs)
}
