//! Finding which lines of a starting file are the rows of its drawing.
//!
//! A starting file holds one pattern, and its heading is the text above the rows. A style is one way to read a line as
//! a row. A row is mended if it could be read only by ignoring a remark, or a stray (a symbol that is no cell's mark).

use std::ops::Range;

use super::heading::{HeadingNumber, is_sizes, numbers_above};
use super::layout::{Drawing, DrawingExtent, Flow, Form, Layout};
use super::sheet::SheetLine;
use super::style::{DrawnRow, Style};
use crate::life::{Error, Progress};

/// A heading is thought to have at most this many lines that look like rows.
const MOST_HEADING_ROWS: usize = 20;
/// A run of this many rows is a drawing, even if each row looks like sizes.
const TOO_MANY_FOR_SIZES: usize = 5;

pub enum LineKind {
    Row(DrawnRow),
    Blank,
    /// The line stands between rows, and means nothing.
    Divider,
    Text,
}

pub fn classify(text: &str, style: &Style) -> LineKind {
    if let Some(row) = style.row(text) {
        LineKind::Row(row)
    } else if text.chars().all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';')) {
        LineKind::Blank
    } else if style.divider.iter().any(|divider| divider == text.trim_ascii_end()) || text.trim() == "#" {
        LineKind::Divider
    } else {
        style.mended_row(text).map_or(LineKind::Text, LineKind::Row)
    }
}

/// A shape is what must be known of a row to find the layout. The cells are not kept, since a drawing may be vast.
pub struct RowShape<'a> {
    pub line: &'a SheetLine<'a>,
    /// The index of `line` among the drawing's lines.
    pub index: usize,
    pub width: usize,
    /// The columns from the first live cell to the last. The range is empty if no cell is alive.
    pub life: Range<usize>,
    /// Whether the cells are all dead or all alive.
    pub is_uniform: bool,
    /// How many blank lines stand just above the row.
    pub blanks_above: usize,
    pub stray: Option<String>,
    has_remark: bool,
}

/// The rows of a drawing in one style, with what lies round them.
pub struct DrawingRows<'a> {
    pub lines: &'a [SheetLine<'a>],
    /// The lines before this index are not rows, whatever they look like.
    pub start: usize,
    pub style: &'a Style,
    pub cell_height: usize,
    /// There is at least one row.
    pub shapes: Vec<RowShape<'a>>,
    /// The numbers in the heading, which may be the grid's size.
    pub above: Vec<HeadingNumber>,
    /// The rows in the same style that come after other text.
    pub later: Vec<RowShape<'a>>,
}

/// Groups the rows from the line with index `start` onwards into runs. A line of other text ends a run, and a run of
/// only blank rows is left out.
fn runs_of_rows<'a>(
    lines: &'a [SheetLine<'a>],
    start: usize,
    style: &Style,
    progress: &Progress,
) -> Result<Vec<Vec<RowShape<'a>>>, Error> {
    let mut runs = Vec::new();
    let mut run = Vec::new();
    let mut blanks = 0;
    for (index, line) in lines.iter().enumerate().skip(start) {
        progress.check()?;
        match classify(&line.text, style) {
            LineKind::Row(row) => {
                run.push(RowShape::new(row, line, index, blanks));
                blanks = 0;
            }
            LineKind::Blank => blanks += 1,
            LineKind::Divider => {}
            LineKind::Text => {
                if !run.is_empty() {
                    runs.push(std::mem::take(&mut run));
                }
                blanks = 0;
            }
        }
    }
    runs.push(run);
    runs.retain(|run| run.iter().any(|row| !row.line.is_blank()));
    Ok(runs)
}

impl<'a> DrawingRows<'a> {
    /// Finds the first run of rows that is not part of a heading. The search begins at the line with index `start`.
    pub fn find(
        lines: &'a [SheetLine<'a>],
        start: usize,
        style: &'a Style,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let runs = runs_of_rows(lines, start, style, progress)?;
        // A row is announced if a number above it equals its width.
        let is_announced =
            |row: &RowShape<'_>| numbers_above(&lines[..row.index]).iter().any(|number| number.equals(row.width));
        let is_heading = |[run, next]: &&[Vec<RowShape<'_>>; 2]| {
            let filled: Vec<_> = run.iter().filter(|row| !row.line.is_blank()).take(TOO_MANY_FOR_SIZES).collect();
            let is_ruled_line =
                |row: &RowShape<'_>| row.is_uniform || row.width != next[0].width || style.lattice.is_some();
            let are_sizes = filled.len() < TOO_MANY_FOR_SIZES && filled.iter().all(|row| is_sizes(&row.line.text));
            let is_in_a_box = |row: &RowShape<'_>| row.is_mended() || (row.is_uniform && row.has_life());
            let is_title = run.iter().any(RowShape::is_mended) && run.iter().all(is_in_a_box);
            let is_decoration = (filled.len() == 1 && is_ruled_line(filled[0])) || is_title;
            are_sizes || (is_decoration && !is_announced(filled[0]))
        };
        let headings = runs.array_windows().take(MOST_HEADING_ROWS).take_while(is_heading).count();
        let mut runs = runs.into_iter().skip(headings);
        let Some(mut shapes) = runs.next() else { return Ok(None) };
        let mut later: Vec<_> = runs.flatten().collect();

        // Sizes, a ruled line or a sentence that starts with marks may have been taken for a row of another width.
        let usual = usual_width(&shapes[..shapes.len().min(MOST_HEADING_ROWS)]);
        let numbers = numbers_above(&lines[..shapes[0].index]);
        let has_odd_width =
            |row: &RowShape<'_>| row.width != usual && !numbers.iter().any(|number| number.equals(row.width));
        let is_in_heading = |row: &&RowShape<'_>| {
            let is_ruled_line = row.stray.is_some() || (row.is_uniform && row.width > usual + 2 && numbers.is_empty());
            let closes_a_banner = headings > 0
                && row.is_uniform
                && row.index == shapes[0].index
                && numbers.is_empty()
                && lines[row.index.saturating_sub(2)].text == row.line.text;
            (closes_a_banner && shapes.len() > 1)
                || (has_odd_width(row)
                    && (is_sizes(&row.line.text) || row.has_remark || (is_ruled_line && !style.is_dotted())))
        };
        shapes.drain(..shapes.iter().take_while(is_in_heading).count());
        if let Some(sentence) = shapes.iter().position(|row| row.has_remark && has_odd_width(row)) {
            later.splice(..0, shapes.drain(sentence..).skip(1));
        }
        shapes.pop_if(|row| has_odd_width(row) && is_sizes(&row.line.text) && 2 * row.width <= usual);
        let Some(first) = shapes.first() else { return Ok(None) };
        let above = numbers_above(&lines[..first.index]);
        Ok(Some(Self { lines, start, style, cell_height: 1, shapes, above, later }))
    }

    /// Gives the layout of `rows`, which must not be empty.
    pub fn layout(&self, rows: &[RowShape<'_>], extent: DrawingExtent, flow: Flow, margin: usize) -> Layout {
        let drawing = Drawing { style: self.style.clone(), cell_height: self.cell_height, margin, flow };
        Layout::new(rows[0].line.number..=rows[rows.len() - 1].line.number, Form::Drawing(drawing.into()), extent)
    }

    /// The first line with anything on it after the last row.
    pub fn line_below(&self) -> Option<&SheetLine<'_>> {
        self.lines[self.shapes.last()?.index + 1..].iter().find(|line| !line.is_blank())
    }

    pub fn has_stray_in(&self, layout: &Layout) -> bool {
        self.shapes.iter().any(|row| row.stray.is_some() && layout.lines.contains(&row.line.number))
    }

    pub fn is_rectangle(&self) -> bool {
        self.shapes.iter().all(|row| row.width == self.shapes[0].width)
    }

    /// Whether all the outermost cells are alive, and some others are not.
    pub fn has_live_frame(&self) -> bool {
        let [first, inner @ .., last] = &self.shapes[..] else { return false };
        let are_ends_alive = self.shapes.iter().all(|row| row.life == (0..first.width));
        are_ends_alive && first.is_uniform && last.is_uniform && inner.iter().any(|row| !row.is_uniform)
    }

    /// Gives a warning if more cells follow the first `count` rows.
    pub fn more_cells_after(&self, count: usize) -> Option<String> {
        let rest = self.shapes.iter().skip(count).chain(&self.later);
        let next = rest.clone().find(|row| !row.is_uniform)?.line.number;
        Some(match rest.count() {
            rows if rows.is_multiple_of(count) => {
                format!("the file looks like {} grids, and the first was opened", 1 + rows / count)
            }
            _ => format!("line {next}: more cells follow the drawing, and were left out"),
        })
    }
}

impl<'a> RowShape<'a> {
    fn new(
        DrawnRow { cells, stray, has_remark, .. }: DrawnRow,
        line: &'a SheetLine<'a>,
        index: usize,
        blanks_above: usize,
    ) -> Self {
        let end = cells.iter().rposition(|&cell| cell).map_or(0, |last| last + 1);
        let live_part = cells.iter().position(|&cell| cell).unwrap_or(0)..end;
        let is_uniform = end == 0 || !cells.contains(&false);
        let stray = stray.map(|(_, stray)| stray);
        Self { line, index, width: cells.len(), life: live_part, is_uniform, blanks_above, stray, has_remark }
    }

    pub fn is_mended(&self) -> bool {
        self.stray.is_some() || self.has_remark
    }

    pub fn has_life(&self) -> bool {
        !self.life.is_empty()
    }
}

/// Gives the width that most of `rows` have. If several are equally common, the greatest wins.
pub fn usual_width(rows: &[RowShape<'_>]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0])
}
