//! Turns blocks of rows into a log's grids, and marks where each run of the program starts.
//!
//! A log is a Life program's console output. A block is a rectangle of consecutive rows in it, and a grid is one
//! picture of the world. A block may be one grid, part of one, or several.

use rustc_hash::FxHashMap;

use super::blocks::{Printed, PrintedBlock};
use super::board::Board;
use super::heading::{Heading, ends_calmly};
use crate::formats::ReadError;
use crate::formats::drawing::Outline;
use crate::life::numbers::counted;

/// One picture of the world in a log.
#[derive(Clone)]
pub struct PrintedGrid {
    pub board: Board,
    /// The number of the grid's first line, or 0 for a starting grid that the log does not show.
    pub line: usize,
    /// The number of lines from one row to the next.
    line_step: usize,
    pub heading: Heading,
    /// Whether no text stands between this grid and the one before.
    is_joined: bool,
    /// Whether the program started afresh with this grid.
    pub starts_run: bool,
}

impl PrintedGrid {
    fn of(block: PrintedBlock<'_>) -> Self {
        let heading = Heading::of(&block.before);
        let PrintedBlock { board, line_step, .. } = block;
        Self {
            board,
            line: block.first_row.number,
            line_step,
            heading,
            is_joined: block.before.is_empty(),
            starts_run: heading.names_a_file,
        }
    }

    pub fn last_line(&self, cell_height: usize) -> usize {
        self.line + (self.board.rows() * cell_height - 1) * self.line_step
    }

    /// Makes a starting grid that the log does not show.
    pub fn unprinted(board: Board) -> Self {
        Self { board, line: 0, line_step: 0, heading: Heading::default(), is_joined: false, starts_run: true }
    }

    pub fn with_board(&self, board: Board) -> Self {
        Self { board, ..*self }
    }

    /// Cuts this grid into grids of `rows` rows, from row `first` on. Returns `None` unless the rows before and between
    /// them are ruled lines that all consist of the same mark.
    pub fn split_at_rules(&self, first: usize, rows: usize) -> Option<Vec<Self>> {
        let board = &self.board;
        let mut rules = (0..first).chain((first + rows..board.rows()).step_by(rows + 1));
        let mark = board[(rules.clone().next()?, 0)];
        let is_whole = (board.rows() - first + 1) % (rows + 1) <= 1;
        if !is_whole || !rules.all(|row| !board.row(row).contains(&!mark)) {
            return None;
        }
        let grid = |top: usize| Self {
            line: self.line + top * self.line_step,
            starts_run: top == first,
            ..Self::unprinted(Board::from_fn(rows, board.columns(), |row, column| board[(top + row, column)]))
        };
        Some((first..=board.rows() - rows).step_by(rows + 1).map(grid).collect())
    }

    /// Cuts this grid into grids of `rows` rows that were printed with nothing between them.
    pub fn split(&self, rows: usize) -> impl Iterator<Item = Self> {
        self.board.split(rows).enumerate().map(move |(index, board)| match index {
            0 => self.with_board(board),
            _ => Self {
                line: self.line + index * rows * self.line_step,
                line_step: self.line_step,
                starts_run: false,
                ..Self::unprinted(board)
            },
        })
    }
}

/// Gives the grids, with the reason why they cannot be trusted if there is one.
/// `height` is the number of lines in the first grid, where that is known.
pub fn grids(
    printed: Printed<'_>,
    height: Option<usize>,
    warnings: &mut Vec<String>,
) -> (Vec<PrintedGrid>, Option<ReadError>) {
    let outline = printed.style.outline();
    let mut refusal = None;
    let ends_in_a_grid = !ends_calmly(&printed);
    let mut grids: Vec<PrintedGrid> = printed.blocks.into_iter().map(PrintedGrid::of).collect();
    if outline == Outline::Ragged {
        refusal = even_out(&mut grids).err();
    } else {
        drop_partial(&mut grids, ends_in_a_grid, warnings);
        // A lone block is left whole, since `LogReading::variants` cuts it in several ways. The commonest height is
        // used only if there is one run, since another run may have grids of any height.
        let is_one_run = grids.iter().skip(1).all(|grid| !grid.starts_run);
        let height = if grids.len() <= 1 {
            None
        } else if is_one_run {
            height.or_else(|| commonest_height(&grids))
        } else {
            height
        };
        grids = split_tall(grids, height);
    }
    if let Some(first) = grids.first_mut() {
        first.starts_run = true;
    }
    find_restarts(&mut grids, warnings);
    let refusal = refusal.or(refuse_broken(&grids, outline).err());
    (grids, refusal)
}

/// Returns the commonest number of rows among the grids that have a live cell.
fn commonest_height(grids: &[PrintedGrid]) -> Option<usize> {
    let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
    for grid in grids.iter().filter(|grid| !grid.board.is_empty()) {
        *counts.entry(grid.board.rows()).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(rows, count)| (count, rows)).map(|(rows, _)| rows)
}

/// Makes sure that all grids have the same height, in a log whose blank lines are rows. The last grid may have lost or
/// gained blank rows, so it is resized. Empty grids that are too short are dropped.
fn even_out(grids: &mut Vec<PrintedGrid>) -> Result<(), ReadError> {
    let Some(rows) = commonest_height(grids) else { return Ok(()) };
    grids.retain(|grid| !grid.board.is_empty() || grid.board.rows() >= rows);
    if let Some(last) = grids.last_mut()
        && let Some(resized) = last.board.resized(rows, last.board.columns())
    {
        last.board = resized;
    }
    match grids.iter().find(|grid| grid.board.rows() != rows) {
        Some(odd) => Err(ReadError::at(
            odd.line,
            "dead cells are spaces and the grids have unequal numbers of lines, so it is not clear where each starts",
        )),
        None => Ok(()),
    }
}

/// Drops a partial grid from either end of the log, which may have been cut off there.
fn drop_partial(grids: &mut Vec<PrintedGrid>, ends_in_a_grid: bool, warnings: &mut Vec<String>) {
    let is_part = |part: &PrintedGrid, whole: &PrintedGrid| {
        part.board.rows() < whole.board.rows() && part.board.columns() <= whole.board.columns()
    };
    let mut cut_at = None;
    // The first pass may drop part of a row, and the second then drops the rows above it.
    for _ in 0..2 {
        if let [.., whole, part] = &grids[..]
            && ends_in_a_grid
            && !part.starts_run
            && (is_part(part, whole) || (part.is_joined && part.board.rows() == 1))
        {
            let is_part_of_a_row = part.is_joined;
            cut_at = grids.pop().map(|part| part.line);
            if !is_part_of_a_row {
                break;
            }
        }
    }
    if let Some(line) = cut_at {
        warnings.push(format!("line {line}: the log ends in the middle of a grid, which was left out"));
    }
    if let [part, whole, ..] = &grids[..]
        && part.line <= 2
        && !whole.starts_run
        && is_part(part, whole)
        && (!whole.board.rows().is_multiple_of(part.board.rows())
            || grids.get(2).is_some_and(|next| next.board.shape() == whole.board.shape()))
    {
        warnings.push("the log begins in the middle of a grid, which was left out".into());
        grids.remove(0);
    }
}

/// Cuts up each grid whose height is a multiple of the previous grid's, as several grids with nothing between them.
fn split_tall(grids: Vec<PrintedGrid>, first_height: Option<usize>) -> Vec<PrintedGrid> {
    let mut split: Vec<PrintedGrid> = Vec::with_capacity(grids.len());
    for grid in grids {
        let before = split.last().filter(|last| !grid.starts_run && last.board.columns() == grid.board.columns());
        let known = if split.is_empty() { first_height } else { before.map(|last| last.board.rows()) };
        match known.filter(|&rows| grid.board.rows() > rows && grid.board.rows().is_multiple_of(rows)) {
            Some(rows) => split.extend(grid.split(rows)),
            None => split.push(grid),
        }
    }
    split
}

/// Marks the grids that start another run, going by their headings and their sizes.
fn find_restarts(grids: &mut [PrintedGrid], warnings: &mut Vec<String>) {
    let first_count = grids.iter().take(2).filter_map(|grid| grid.heading.counter).min_by_key(|counter| counter.value);
    for index in 1..grids.len() {
        let [before, this] = [&grids[index - 1], &grids[index]];
        let counts_afresh = this.heading.counter.is_some_and(|counter| counter.value <= 1)
            && this.heading.counter == first_count
            && this.heading.count_since(&before.heading).is_some_and(|count| count < 0);
        let counts_on = this.heading.count_since(&before.heading) > Some(0);
        // If the text names no file, only a change in both height and width shows that another file was loaded.
        let is_resized = !counts_on
            && !before.starts_run
            && this.board.rows() != before.board.rows()
            && this.board.columns() != before.board.columns()
            && grids.get(index + 1).is_some_and(|next| next.board.shape() == this.board.shape());
        if is_resized && !this.starts_run && !counts_afresh {
            warnings.push(format!("line {}: the grid changes size here, which was taken for another file", this.line));
        }
        grids[index].starts_run = (this.starts_run && !counts_on) || counts_afresh || is_resized;
    }
}

/// Refuses a log whose grids seem to be in pieces, which may be the fault of whoever copied it. A whole grid of another
/// size is let through, since that is the program's fault.
fn refuse_broken(grids: &[PrintedGrid], outline: Outline) -> Result<(), ReadError> {
    for (index, [before, this]) in grids.array_windows().enumerate() {
        if this.starts_run || this.board.shape() == before.board.shape() {
            continue;
        }
        refuse_uneven(before, this)?;
        let next = grids.get(index + 2);
        if let Some(next) = next {
            refuse_uneven(this, next)?;
        }
        let make_one = |top: &PrintedGrid, bottom: &PrintedGrid, whole: &PrintedGrid| {
            whole.board.rows().abs_diff(top.board.rows() + bottom.board.rows()) <= 1
        };
        let is_in_pieces = next.is_some_and(|next| make_one(this, next, before) || make_one(before, this, next));
        if is_in_pieces || outline != Outline::Marked {
            let cause = format_args!(
                "there are {} here and {} above, so it is not clear where each grid ends",
                counted(this.board.rows(), "row"),
                before.board.rows()
            );
            return Err(ReadError::at(this.line, cause));
        }
    }
    Ok(())
}

/// Refuses two grids of different widths with no text between them, which are really one grid with uneven rows.
fn refuse_uneven(above: &PrintedGrid, below: &PrintedGrid) -> Result<(), ReadError> {
    let (wanted, columns) = (above.board.columns(), below.board.columns());
    if below.is_joined && columns != wanted {
        let cause = format_args!("this row has {}, and the one above has {wanted}", counted(columns, "cell"));
        return Err(ReadError::at(below.line, cause));
    }
    Ok(())
}
