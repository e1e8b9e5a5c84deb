//! Giving a drawing its size: the one that stands above it if its rows fit that, and else their own.

use super::choices::Choices;
use super::heading::{Sides, possible_sides};
use super::lattice::Outline;
use super::layout::{Drawing, Extent, Flow, Form, Layout};
use super::marks::looks_alive;
use super::prose::is_cell_like;
use super::rows::{RowShape, Rows, usual_width};
use super::sheet::SheetLine;
use super::strays::RowModel;
use super::style::Style;
use crate::formats::error::ReadError;
use crate::formats::text::quoted;
use crate::life::Size;
use crate::life::numbers::{counted, grouped};

/// How well rows fit a size that was given, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// They fit without a frame or padding, or with the dead cells that were left out.
    Loose,
    None,
}

pub struct Fitting<'a> {
    pub lines: &'a [SheetLine<'a>],
    pub choices: &'a Choices,
    pub style: &'a Style,
    pub rows: &'a Rows,
}

impl Fitting<'_> {
    pub fn layout(&self) -> Result<(Fit, Layout), ReadError> {
        let (mut fit, mut layout) = match self.as_announced() {
            Some(fitted) => fitted,
            None => (Fit::None, self.despite_numbers()?),
        };
        if self.choices.has_size() {
            let found = layout.extent.size().map_or_else(|| self.size_of(&self.rows.shapes), Ok)?;
            let length = |chosen: Option<usize>, found: u32| chosen.map_or(found.into(), |side| side as u64);
            let size =
                Size::new(length(self.choices.rows, found.rows()), length(self.choices.columns, found.columns()))?;
            (fit, layout) = match self.exactly(size, true) {
                Some(layout) => (Fit::Exact, layout),
                None => self.loosely(size).map_or_else(|| (Fit::None, self.first_rows(size)), |own| (Fit::Loose, own)),
            };
        }
        layout.refuse(self.why_not_mended(&layout));
        let marks = self.style.marks();
        let is_guessed = self.choices.marks.is_empty() && !marks.are_customary();
        Ok((
            fit,
            layout.with_doubt(
                is_guessed.then(|| format!("the grid was read with {marks}, which may be the wrong way round")),
            ),
        ))
    }

    fn cell_height(&self) -> usize {
        self.choices.cell_height.unwrap_or(1)
    }

    fn line_of(&self, row: &RowShape) -> usize {
        self.lines[row.index].number
    }

    fn size_of(&self, rows: &[RowShape]) -> Result<Size, ReadError> {
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        Size::new(rows.len().div_ceil(self.cell_height()) as u64, width as u64)
            .map_err(|error| ReadError::at(self.line_of(&self.rows.shapes[0]), error))
    }

    /// `rows` must not be empty.
    fn of_rows(&self, rows: &[RowShape], extent: Extent, flow: Flow, margin: usize) -> Layout {
        let drawing = Drawing { margin, flow, ..Drawing::new(self.style.clone(), self.cell_height()) };
        Layout::new(self.line_of(&rows[0])..=self.line_of(&rows[rows.len() - 1]), Form::Drawing(drawing.into()), extent)
    }

    /// The layout of as many rows as a grid of `size` has room for.
    fn first_rows(&self, size: Size) -> Layout {
        let count = self.rows.shapes.len().min(self.lines_for(size));
        self.of_rows(&self.rows.shapes[..count], Extent::Given(size), Flow::Whole, 0)
    }

    fn lines_for(&self, size: Size) -> usize {
        (size.rows() as usize).saturating_mul(self.cell_height())
    }

    /// Tries the numbers above as the rows and columns, the other way round, and as the side of a square.
    fn as_announced(&self) -> Option<(Fit, Layout)> {
        let above = &self.rows.above;
        let sides = possible_sides(above);
        let straight = sides.iter().map(|&sides| (sides, None));
        let swapped = sides.iter().map(|sides| (sides.swapped(), Some("rows and columns are swapped")));
        // In a course's own form, a square under its number of columns has lost some rows.
        let has_course_form = self.style.is_course() && self.style.marks().dead == "-" && above.len() == 2;
        let possible_squares = if has_course_form { &above[..1] } else { &above[..] };
        let square = possible_squares.iter().map(|&side| {
            (Sides { rows: side, columns: side }, (above.len() > 1).then_some("only one of the numbers is a side"))
        });
        let ways: Vec<_> = straight.chain(swapped).chain(square).collect();
        for fit in [Fit::Exact, Fit::Loose] {
            for &(sides, flaw) in &ways {
                let Some(size) = sides.size().ok().filter(|size| flaw.is_none() || size.columns() > 1) else {
                    continue;
                };
                // Anything may follow a course's last row. With other marks, a further row makes the sizes doubtful.
                let next_row = self.rows.shapes.get(self.lines_for(size));
                let has_further_row = next_row.is_some_and(|row| row.width == size.columns() as usize);
                let may_go_on = flaw.is_none()
                    && above.len() > 1
                    && self.style.is_course()
                    && (has_course_form || !has_further_row);
                let layout = if fit == Fit::Exact { self.exactly(size, may_go_on) } else { self.loosely(size) };
                if let Some(layout) = layout {
                    let line = sides.rows.line.min(sides.columns.line);
                    let doubt = flaw.map(|flaw| format!("line {line}: {flaw}, and the grid was opened as {size}"));
                    let more = self.more_grids(self.rows.shapes.len()).filter(|_| !self.style.is_course());
                    return Some((fit, layout.with_doubt(doubt).with_doubt(more)));
                }
            }
        }
        None
    }

    fn exactly(&self, size: Size, may_go_on: bool) -> Option<Layout> {
        let (own, rest) = self.rows.shapes.split_at_checked(self.lines_for(size))?;
        let are_whole = own.iter().all(|row| row.width == size.columns() as usize);
        (are_whole && (may_go_on || rest.is_empty())).then(|| self.first_rows(size))
    }

    fn loosely(&self, size: Size) -> Option<Layout> {
        let rows = &self.rows.shapes[..];
        let (height, width) = (self.lines_for(size), size.columns() as usize);
        let own_width = rows[0].width;
        let is_rectangle = rows.iter().all(|row| row.width == own_width);
        let given = Extent::Given(size);
        if is_rectangle && (rows.len() == 1 || own_width == 1) && (rows.len() * own_width) as u64 == size.cells() {
            return Some(self.of_rows(rows, given, Flow::Folded, 0));
        }
        if is_rectangle && (rows.len(), own_width) == (height + 2, width + 2) && has_live_frame(rows) {
            return Some(self.of_rows(&rows[1..=height], given, Flow::Whole, 1));
        }
        let spare = own_width.saturating_sub(width);
        let margin = match self.style.outline() {
            Outline::Framed => spare / 2,
            Outline::OpenOnTheRight => spare,
            Outline::Bare | Outline::Ragged | Outline::Marked => return self.trimmed(size),
        };
        let is_inside =
            rows.iter().flat_map(|row| &row.life).all(|life| life.start >= margin && life.end <= margin + width);
        (is_inside && rows.len() == height && own_width >= width)
            .then(|| self.of_rows(rows, given, Flow::Whole, margin))
    }

    /// Fits rows whose dead ends, and whose last dead rows, may have been left out.
    fn trimmed(&self, size: Size) -> Option<Layout> {
        let rows = &self.rows.shapes[..];
        let width = size.columns() as usize;
        let live_end = |row: &RowShape| row.life.as_ref().map_or(0, |life| life.end);
        let is_trimmed = self.style.outline() != Outline::Marked
            || (rows.iter().all(|row| row.width <= live_end(row).max(1))
                && rows.iter().any(|row| row.width != rows[0].width));
        let last_live = rows.iter().rposition(|row| row.life.is_some())?;
        let depth: usize = rows[..=last_live].iter().map(|row| row.blanks_above + 1).sum();
        let first_live = rows.iter().position(|row| row.life.is_some())?;
        let blanks_on_top = rows[..=first_live].iter().map(|row| row.blanks_above + 1).sum::<usize>() - 1;
        // A blank line under the sizes may be no row.
        let spare_lines = depth.saturating_sub(self.lines_for(size));
        if !is_trimmed || spare_lines > blanks_on_top.min(1) || rows.iter().any(|row| live_end(row) > width) {
            return None;
        }
        let mut layout = self.of_rows(&rows[..=last_live], Extent::Given(size), Flow::Trimmed, 0);
        layout.lines = self.lines[rows[0].index - rows[0].blanks_above + spare_lines].number..=*layout.lines.end();
        let is_sure =
            rows.len() == self.lines_for(size) && rows[0].width <= width && self.style.outline() != Outline::Marked;
        let doubt = format!("the drawing is not {size}, and was put in the top left corner of such a grid");
        Some(layout.with_doubt((!is_sure).then_some(doubt)))
    }

    /// The layout of rows that fit none of the numbers above them.
    fn despite_numbers(&self) -> Result<Layout, ReadError> {
        let Rows { shapes, above, .. } = self.rows;
        let width = usual_width(shapes);
        let all_sides = possible_sides(above);
        let is_typed = self.style.is_course() && self.choices.first_line.is_none() && self.choices.last_line.is_none();
        let with_right_width = all_sides.iter().find(|sides| sides.columns.equals(width));
        let Some(sides) = with_right_width.or(all_sides.first().filter(|_| is_typed)) else {
            let mut layout = self.measured()?;
            match above[..] {
                [only] if is_typed && self.style.marks().dead == "-" => layout.refuse(Some(ReadError::at(
                    only.line,
                    "only one size is given: a grid file starts with its number of rows, then its number of columns",
                ))),
                [only] if only.equals(shapes.len()) => {}
                _ if self.choices.first_line.is_some() => {}
                [first, ..] => {
                    layout.doubts.push(format!("line {}: the numbers above the drawing are not its size", first.line))
                }
                [] => {}
            }
            return Ok(layout);
        };
        let size = sides.size()?;
        let mut layout = self.first_rows(size);
        match shapes.get(self.lines_for(size)) {
            Some(next) if next.width == width || !self.style.is_course() => layout.doubts.push(format!(
                "line {}: the sizes give only {}, so the rows from here on were left out",
                self.line_of(next),
                counted(size.rows(), "row")
            )),
            None if shapes.len() < self.lines_for(size) => {
                let missing =
                    format!("the grid should have {} but has {}", counted(size.rows(), "row"), grouped(shapes.len()));
                layout.refuse(Some(match self.line_below(shapes) {
                    Some(line) => {
                        ReadError::at(line.number, format_args!("{} is not a row; {missing}", quoted(line.text.trim())))
                    }
                    None => ReadError::at(sides.rows.line, missing),
                }));
            }
            _ => {}
        }
        Ok(layout)
    }

    fn line_below(&self, rows: &[RowShape]) -> Option<&SheetLine<'_>> {
        self.lines[rows.last()?.index + 1..].iter().find(|line| !line.text.trim().is_empty())
    }

    /// The layout of a drawing that has only its own rows to go by.
    fn measured(&self) -> Result<Layout, ReadError> {
        let mut rows = &self.rows.shapes[..];
        let is_ragged = rows.iter().any(|row| row.width != rows[0].width);
        let mut layout;
        if self.style.is_dotted() && (self.style.is_course() || is_ragged) {
            let has_blank_line = rows[1..].iter().any(|row| row.blanks_above > 0);
            let drawn = self.size_of(rows).ok().filter(|_| !is_ragged && !has_blank_line);
            layout = self.of_rows(rows, Extent::Unlimited(drawn), Flow::Trimmed, 0);
            // Whoever writes out a row's last dead cells would write out an empty row too.
            if has_blank_line
                && !is_ragged
                && rows.iter().any(|row| row.life.as_ref().is_none_or(|life| life.end < row.width))
            {
                layout.doubts.push("the blank lines among the rows were read as rows of dead cells".into());
            }
        } else {
            let grids: Vec<&[RowShape]> = rows.chunk_by(|_, next| next.blanks_above == 0).collect();
            if grids[0].len() > 1 && grids.iter().all(|grid| grid.len() == grids[0].len()) {
                rows = grids[0];
            }
            if self.style.outline() == Outline::Ragged {
                let first = rows.iter().position(|row| row.life.is_some()).unwrap_or(0);
                rows = &rows[first..=rows.iter().rposition(|row| row.life.is_some()).unwrap_or(first)];
            }
            layout = self.of_rows(rows, Extent::Measured(self.size_of(rows)?), Flow::Whole, 0);
            layout.refuse(self.why_no_grid(rows));
        }
        let is_indented = rows.iter().flat_map(|row| &row.life).all(|life| life.start > 0);
        let is_size_unsure = match self.style.outline() {
            Outline::Marked => rows.len() > 4 && has_live_frame(rows) && !self.style.is_course(),
            outline => outline == Outline::Ragged || is_indented,
        };
        if is_size_unsure || (is_ragged && !self.style.is_course()) {
            layout.doubts.push(format!("the file gives no sizes, so {layout}"));
        }
        layout.refuse(self.why_not_alone());
        Ok(layout.with_doubt(self.more_grids(rows.len())))
    }

    fn why_no_grid(&self, rows: &[RowShape]) -> Option<ReadError> {
        let (first, width) = (&rows[0], usual_width(rows));
        let is_listed = self.lines[first.index].text.contains('[');
        let (row, cause) = if let Some(odd) = rows.iter().find(|row| row.width != width) {
            let cells = counted(odd.width, "cell");
            (odd, format!("this row has {cells} and others have {width}; with no sizes given, all rows must be equal"))
        } else if self.style.is_course() || is_listed {
            return None;
        } else if rows.len() == 1 {
            (first, format!("all {} cells are on one line, so the grid's size is not known", grouped(width)))
        } else if width == 1 {
            (
                first,
                format!(
                    "each of the {} cells has a line to itself, so the grid's size is not known",
                    grouped(rows.len())
                ),
            )
        } else {
            return None;
        };
        Some(ReadError::at(self.line_of(row), cause))
    }

    /// With no sizes to go by, a line beside the drawing that looks like cells may be one of its rows.
    fn why_not_alone(&self) -> Option<ReadError> {
        let Rows { shapes, later, above } = self.rows;
        let first = &shapes[0];
        let model = RowModel::new(&self.lines[first.index].text, first.width, self.style.printed_marks());
        let is_heading = |line: &&SheetLine<'_>| above.iter().any(|number| number.line == line.number);
        let line_above =
            self.lines[..first.index].last().filter(|line| self.choices.first_line.is_none() && !is_heading(line));
        let line_below = self.lines.get(shapes[shapes.len() - 1].index + 1);
        for line in line_above.into_iter().chain(line_below) {
            if let Some(cause) = model.flaw(&line.text, true) {
                return Some(ReadError::at(line.number, cause));
            }
        }
        let line = self.line_below(shapes)?;
        let goes_on =
            later.iter().any(|row| row.life.is_some() && !row.is_uniform) && !later.len().is_multiple_of(shapes.len());
        (goes_on && (is_cell_like(&line.text) || later[0].width == first.width || self.style.is_dotted())).then(|| {
            ReadError::at(
                line.number,
                format_args!("{} is not a row, and more rows follow it", quoted(line.text.trim())),
            )
        })
    }

    /// The doubt that more cells follow the first `count` rows.
    fn more_grids(&self, count: usize) -> Option<String> {
        let rest = self.rows.shapes.iter().skip(count).chain(&self.rows.later);
        let next = rest.clone().find(|row| !row.is_uniform)?;
        let rows = rest.count();
        Some(if rows.is_multiple_of(count) {
            format!("the file looks like {} grids, and the first was opened", 1 + rows / count)
        } else {
            format!("line {}: more cells follow the drawing, and were left out", self.line_of(next))
        })
    }

    /// A stray is read as a dead cell only where it is likely to be a slip of the finger.
    fn why_not_mended(&self, layout: &Layout) -> Option<ReadError> {
        let marks = self.style.marks();
        let width = layout.extent.size().map(|size| size.columns() as usize);
        // The line that ends a drawing too soon may be a row that a word processor has spoilt.
        let spoilt = self.line_below(&self.rows.shapes).filter(|_| layout.refusal.is_some());
        for row in self.rows.shapes.iter().take_while(|row| self.line_of(row) <= *layout.lines.end()) {
            let line = &self.lines[row.index];
            if let Some(refusal) = why_typeset(line).filter(|_| width != Some(row.width) || layout.refusal.is_some()) {
                return Some(refusal);
            }
            let Some(stray) = &row.stray else { continue };
            let is_value = stray.chars().count() > 1
                || (stray.starts_with(char::is_numeric) && marks.dead.starts_with(char::is_numeric));
            let may_be_alive = stray.starts_with(char::is_alphanumeric) || looks_alive(stray);
            if is_value || (may_be_alive && !matches!(layout.extent, Extent::Given(_))) {
                return Some(ReadError::at(
                    line.number,
                    format_args!("this row has {}, but the others have {marks}", quoted(stray)),
                ));
            }
        }
        spoilt.filter(|line| is_cell_like(&line.text)).and_then(why_typeset)
    }
}

/// Word processors join `--` into a dash and `...` into an ellipsis, which leaves a row too short.
pub fn why_typeset(line: &SheetLine<'_>) -> Option<ReadError> {
    let cause = match line.text.chars().find(|mark| matches!(mark, '\u{2010}'..='\u{2015}' | '\u{2212}' | '…'))? {
        '…' => "a word processor has joined dots into “…”".into(),
        dash => format!("a word processor has joined hyphens into the long dash “{dash}”"),
    };
    Some(ReadError::at(line.number, format_args!("{cause}; retype the row in a plain text editor")))
}

/// Whether all the outermost cells are alive, and some others are not.
fn has_live_frame(rows: &[RowShape]) -> bool {
    let are_ends_alive = rows.iter().all(|row| row.life == Some(0..row.width));
    are_ends_alive && rows[0].is_uniform && rows[rows.len() - 1].is_uniform && rows.iter().any(|row| !row.is_uniform)
}
