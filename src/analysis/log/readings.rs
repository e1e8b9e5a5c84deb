//! The ways in which a log's grids might be meant.
//!
//! Text alone cannot always tell whether `| X |` has one cell or three, whether a line of dashes is a row, or whether
//! `⬛` is alive. Each such choice gives a reading, and the rules of Life then show which one the program meant.
//!
//! A log is a Life program's console output, a grid is one picture of the world in it, and marks are the characters for
//! live and dead cells. A block is a rectangle of consecutive rows, which may hold several grids.

use super::blocks::gather;
use super::board::{Board, Margins};
use super::grids::{PrintedGrid, grids};
use super::heading::LogEnding;
use crate::formats::drawing::{
    Choices, ChosenMarks, Drawing, DrawingExtent, Flow, Form, Layout, Marks, Outline, Purpose, Sheet, Style, survey,
};
use crate::formats::{Lines, ReadError};
use crate::life::{Error, MemoryBudget, Progress, Size};

/// The most rows that a grid is thought to have, where nothing stands between grids.
const TALLEST_GUESS: usize = 200;
/// The most lines that one cell is thought to take.
const TALLEST_CELL: usize = 4;
/// The most cells that the grids may have together, once they are padded to a known size.
const MOST_FITTED_CELLS: u64 = 256 << 20;
/// The memory that is needed for each byte of a log, which is held as text and again in the grids of each reading.
const MEMORY_PER_LOG_BYTE: u64 = 6;
/// The fewest rows that a grid is thought to have, where nothing stands between grids.
const SHORTEST_GUESS: usize = 3;
/// The most spaces by which rows with no frame are thought to be indented.
const WIDEST_INDENT: usize = 4;
/// The most spaces that are thought to be padding to the left of a row's first cell.
const WIDEST_PADDING: usize = 3;
/// The most blank lines or columns that are thought to lie between a grid and the text round it.
const WIDEST_SPACING: usize = 2;
/// The dead columns that are added on the right of a grid whose lines were trimmed, if its width is not known.
const SPARE_COLUMNS: usize = 2;
/// The character with which a terminal code starts.
const ESCAPE: char = '\u{1b}';

/// One way to interpret a log's text as grids.
#[derive(Clone)]
pub struct LogReading {
    pub grids: Vec<PrintedGrid>,
    drawing: Drawing,
    pub basis: Basis,
    pub warnings: Vec<String>,
    pub ending: LogEnding,
    /// Whether the log has terminal codes, with which cells may differ only in colour.
    pub has_terminal_codes: bool,
    /// The reason why the grids cannot be trusted, if there is one. They can still be shown to the user.
    pub refusal: Option<ReadError>,
}

/// How a reading was arrived at, which decides how much evidence it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The reading is what the text most plainly says.
    Plain,
    /// The reading has other marks or another size of cell. It counts only if the grids then make sense.
    OtherMarks,
    /// One block was cut into grids of a guessed height. The reading counts only if they then make sense.
    GuessedHeight,
    /// A frame of live marks was removed, or the grids were fitted to a size, such as the starting file's.
    Fitted,
    /// Spaces that are usually padding were removed.
    Unpadded,
    /// Outer rows or columns were removed that may just as well be cells. If this reading is right, the log cannot be
    /// called wrong.
    Doubtful,
}

/// Returns at least one reading of `text`, the plainest first. Only the first may have a refusal. `start` is the grid
/// that the program was given, if that is known, and `choices` are the user's own settings for reading the text.
pub fn read(
    text: &str,
    start: Option<&Board>,
    choices: &Choices,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Vec<LogReading>, ReadError> {
    let wanted = choices.first_line.unwrap_or(1)..=choices.last_line.unwrap_or(usize::MAX);
    let sheet = budget
        .check(MEMORY_PER_LOG_BYTE * text.len() as u64)
        .and_then(|()| Sheet::new(&Lines::new(text), |number, _| wanted.contains(&number), budget, progress))
        .map_err(|error| match error {
            Error::OutOfMemory { .. } => {
                ReadError::new(format_args!("the log is too long to check: {error}; cut it short"))
            }
            other => other.into(),
        })?;
    progress.report(0.2);
    let best = survey(&sheet.lines, choices, Purpose::Log).into_iter().next();
    let styles = best.map(|best| best.styles(&sheet.lines, choices, progress)).transpose()?;
    let cell_height = choices.cell_height.unwrap_or(1);
    let height = choices.rows.or(start.map(Board::rows)).map(|rows| rows.saturating_mul(cell_height));
    let mut readings: Vec<LogReading> = Vec::new();
    for style in styles.iter().flatten() {
        let Some(printed) = gather(&sheet.lines, style, progress)? else { continue };
        let ending = LogEnding::of(&printed);
        let stray_line = printed.stray_line(!choices.marks.is_empty());
        let mut warnings = Vec::from_iter(
            ending.crash.map(|line| format!("line {line}: the program seems to have ended with an error")),
        );
        // Equal blocks that are taller than the starting grid may have tall cells, and so be one grid each.
        let are_equal = printed.blocks.array_windows().all(|[one, next]| one.board.shape() == next.board.shape());
        let height = if are_equal && choices.rows.is_none() { None } else { height };
        let (grids, broken_grid) = grids(printed, height, &mut warnings);
        let is_solid = grids.iter().all(|grid| grid.board.is_uniform() && !grid.board.is_empty());
        let solid = is_solid.then(|| {
            ReadError::new("every cell has the same mark; cells that differ only in colour cannot be checked")
        });
        let reading = LogReading {
            grids,
            drawing: Drawing { style: style.clone(), cell_height: 1, margin: 0, flow: Flow::Whole },
            basis: if readings.is_empty() { Basis::Plain } else { Basis::OtherMarks },
            warnings,
            ending,
            has_terminal_codes: text.contains(ESCAPE),
            refusal: stray_line.or(broken_grid).or(solid),
        };
        if readings.is_empty() || reading.refusal.is_none() {
            readings.push(if cell_height == 1 {
                reading
            } else {
                reading.with_cell_height(cell_height, reading.basis)
            });
        }
    }
    match readings.first() {
        None if !choices.marks.is_empty() => Err(choices.marks.not_found()),
        None => Err(ReadError::new("Petri found no grids in the log, and at least two are needed to check anything")),
        Some(_) => Ok(readings),
    }
}

impl LogReading {
    pub fn style(&self) -> &Style {
        &self.drawing.style
    }

    pub fn marks(&self) -> Marks {
        self.style().marks()
    }

    /// Returns the choices under which a log that was refused might be read. The log may have more than two marks, for
    /// live cells of other ages or for dead cells that were once alive.
    pub fn choices_for_further_marks(&self, choices: &Choices) -> Vec<Choices> {
        if self.refusal.is_none() || !choices.marks.is_empty() {
            return Vec::new();
        }
        let Marks { dead, alive, .. } = self.marks();
        let with_one_mark = [ChosenMarks::new(Some(&dead), None), ChosenMarks::new(None, Some(&alive))];
        with_one_mark.map(|marks| Choices { marks, ..choices.clone() }).into()
    }

    /// Returns the layout of the log's grids, with the size of the first.
    pub fn layout(&self) -> Option<Layout> {
        let first = self.grids.iter().find(|grid| grid.line > 0)?;
        let lines = first.line..=self.grids.last()?.last_line(self.drawing.cell_height);
        let size = Size::new(first.board.rows() as u64, first.board.columns() as u64).ok()?;
        Some(Layout::new(lines, Form::Drawing(self.drawing.clone().into()), DrawingExtent::Measured(size)))
    }

    pub fn has_chosen_size(&self, choices: &Choices) -> bool {
        self.grids.first().is_some_and(|PrintedGrid { board, .. }| {
            choices.rows.is_none_or(|rows| rows == board.rows())
                && choices.columns.is_none_or(|columns| columns == board.columns())
        })
    }

    /// Returns the other readings that this one suggests. Each is made only when it is needed.
    pub fn variants<'a>(&'a self, start: Option<&'a Board>, choices: &'a Choices) -> impl Iterator<Item = Self> + 'a {
        let rows = choices.rows.or(start.map(Board::rows));
        let columns = choices.columns.or(start.map(Board::columns));
        let crops = self
            .crops()
            .into_iter()
            .filter_map(|(margins, basis)| self.with_each_board(basis, |board| board.cropped(margins)));
        let is_tall = |&height: &usize| choices.cell_height.is_none() && self.has_tall_cells(height);
        let tall =
            (2..=TALLEST_CELL).rev().filter(is_tall).map(|height| self.with_cell_height(height, Basis::OtherMarks));
        let swapped =
            std::iter::once_with(move || if choices.marks.is_empty() { self.with_marks_swapped() } else { None })
                .flatten();
        crops
            .chain(self.resized(rows, columns, choices.has_size()))
            .chain(self.guessed_heights(rows))
            .chain(tall)
            .chain(swapped)
    }

    /// Tells whether every `height` lines show one row, repeated or with blank lines, in the same way throughout the
    /// log.
    fn has_tall_cells(&self, height: usize) -> bool {
        let mut filled_lines = None;
        let mut most_live_rows = 0;
        for PrintedGrid { board, .. } in &self.grids {
            let mut live_rows = 0;
            for top in (0..board.rows()).step_by(height) {
                let filled: Vec<usize> = (0..height)
                    .filter(|line| top + line < board.rows() && board.row(top + line).contains(&true))
                    .collect();
                let Some(&first) = filled.first() else { continue };
                let are_equal = filled.iter().all(|line| board.row(top + line) == board.row(top + first));
                if !are_equal || *filled_lines.get_or_insert_with(|| filled.clone()) != filled {
                    return false;
                }
                live_rows += 1;
            }
            most_live_rows = most_live_rows.max(live_rows);
        }
        // One live row would pass for a tall one of any height.
        most_live_rows > 1
    }

    fn with_cell_height(&self, cell_height: usize, basis: Basis) -> Self {
        let grids = self.grids.iter().map(|grid| grid.with_board(grid.board.with_rows_merged(cell_height))).collect();
        let mut reading = self.with_grids(grids, basis);
        reading.drawing.cell_height = cell_height;
        reading
    }

    fn with_each_board(&self, basis: Basis, change: impl Fn(&Board) -> Option<Board>) -> Option<Self> {
        let grids = self.grids.iter().map(|grid| Some(grid.with_board(change(&grid.board)?))).collect::<Option<_>>()?;
        Some(self.with_grids(grids, basis))
    }

    fn with_grids(&self, grids: Vec<PrintedGrid>, basis: Basis) -> Self {
        let basis = if self.basis == Basis::OtherMarks && basis == Basis::Fitted { Basis::OtherMarks } else { basis };
        Self {
            grids,
            basis,
            drawing: self.drawing.clone(),
            warnings: self.warnings.clone(),
            refusal: self.refusal.clone(),
            ..*self
        }
    }

    /// Counts the rows and columns on each side in which, in every grid, every cell's state equals `is_alive`.
    fn margins(&self, is_alive: bool) -> Margins {
        self.grids.iter().map(|grid| grid.board.margins(is_alive)).reduce(Margins::least).unwrap_or_default()
    }

    /// Returns the margins that may be a frame or padding, each with the basis of the reading that removes it.
    fn crops(&self) -> Vec<(Margins, Basis)> {
        let dead = self.margins(false);
        let sides = |left, top, right, bottom| Margins { left, top, right, bottom };
        let mut crops = vec![(self.margins(true).least(Margins::all(1)), Basis::Fitted)];
        match self.style().outline() {
            Outline::Marked if self.marks().dead.starts_with(['-', '_', '=', '~']) => {
                let rules = [sides(0, 1, 0, 0), sides(0, 0, 0, 1), sides(0, 1, 0, 1)];
                crops.extend(rules.map(|margins| (margins, Basis::Doubtful)));
            }
            Outline::Marked => {}
            Outline::Bare => {
                let indents = (0..=WIDEST_INDENT).flat_map(|left| [0, 1].map(|right| sides(left, 0, right, 0)));
                crops.extend(indents.map(|margins| (margins, Basis::Doubtful)));
            }
            Outline::OpenOnTheRight => {
                crops.extend((1..=WIDEST_PADDING).map(|left| (sides(left, 0, 0, 0), Basis::Unpadded)));
                crops.extend((0..=WIDEST_PADDING).map(|left| (sides(left, 0, 1, 0), Basis::Doubtful)));
            }
            Outline::Framed => {
                crops.push((sides(1, 0, 1, 0), Basis::Unpadded));
                crops.extend(
                    [sides(1, 0, 0, 0), sides(0, 0, 1, 0), sides(2, 0, 2, 0)].map(|margins| (margins, Basis::Doubtful)),
                );
            }
            Outline::Ragged => {
                for top in 0..=WIDEST_SPACING {
                    for bottom in 0..=WIDEST_SPACING {
                        for left in 0..=WIDEST_SPACING {
                            crops.push((sides(left, top, 0, bottom), Basis::Unpadded));
                        }
                    }
                }
            }
        }
        // Outer cells that are never alive may be a border that is no part of the world.
        if self.style().outline() == Outline::Marked {
            crops.push((Margins::all(1), Basis::Doubtful));
        } else {
            // Each of the four bits stands for one side, so this gives every set of sides but the empty one.
            let borders = (1..=0b1111).map(|bits: usize| sides(bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3));
            let new: Vec<Margins> = borders.filter(|border| crops.iter().all(|(known, _)| known != border)).collect();
            crops.extend(new.into_iter().map(|margins| (margins, Basis::Doubtful)));
        }
        crops.retain(|&(margins, basis)| {
            margins != Margins::default() && (basis == Basis::Fitted || margins.least(dead) == margins)
        });
        crops
    }

    /// Returns readings with the grids fitted to a known size. If a log's lines were trimmed, a row shows only as far
    /// as its last live cell, so the true grid may be wider. `is_chosen` tells whether the user gave the size.
    fn resized(&self, rows: Option<usize>, columns: Option<usize>, is_chosen: bool) -> impl Iterator<Item = Self> + '_ {
        let outline = self.style().outline();
        let is_unsure = outline == Outline::Ragged || is_chosen || (outline != Outline::Marked && rows.is_some());
        let dead = self.margins(false);
        let most_left = if columns.is_some() && outline != Outline::Marked { dead.left.min(WIDEST_PADDING) } else { 0 };
        let corners = (0..=dead.top.min(WIDEST_SPACING))
            .flat_map(move |top| (0..=most_left).map(move |left| Margins { left, top, ..Margins::default() }));
        let spare_columns = if outline == Outline::Ragged { SPARE_COLUMNS } else { 0 };
        corners.filter(move |_| is_unsure).filter_map(move |corner| {
            self.with_each_board(Basis::Fitted, |board| {
                let board = board.cropped(corner)?;
                let size = Size::new(
                    rows.unwrap_or(board.rows()) as u64,
                    columns.unwrap_or(board.columns() + spare_columns) as u64,
                )
                .ok()?;
                let is_affordable = size.cells() * self.grids.len() as u64 <= MOST_FITTED_CELLS;
                if !is_affordable {
                    return None;
                }
                board.resized(size.rows() as usize, size.columns() as usize)
            })
        })
    }

    /// Returns the ways to cut a log that is one block into several grids of equal height.
    fn guessed_heights(&self, rows: Option<usize>) -> impl Iterator<Item = Self> + '_ {
        let only = if let [only] = &self.grids[..] { Some(only) } else { None };
        let heights = rows.map_or(SHORTEST_GUESS..=TALLEST_GUESS, |rows| rows..=rows);
        only.into_iter().flat_map(move |only| {
            let all = only.board.rows();
            let splits = heights.clone().filter(move |rows| *rows <= all / 2).flat_map(move |rows| {
                let plain = all.is_multiple_of(rows).then(|| only.split(rows).collect());
                plain.into_iter().chain([0, 1].into_iter().filter_map(move |first| only.split_at_rules(first, rows)))
            });
            splits.map(|grids| self.with_grids(grids, Basis::GuessedHeight))
        })
    }

    fn with_marks_swapped(&self) -> Option<Self> {
        let inverse = |board: &Board| {
            let mut board = board.clone();
            board.invert();
            Some(board)
        };
        let mut swapped = self.with_each_board(Basis::OtherMarks, inverse)?;
        swapped.drawing.style.is_inverted = !self.style().is_inverted;
        Some(swapped)
    }
}
