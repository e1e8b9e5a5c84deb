//! Gathers a log's rows into blocks, which are rectangles of cells.
//!
//! A log is a Life program's console output, and a grid is one picture of the world in it. Marks are the characters
//! that stand for live and dead cells, and a style is the marks together with the layout of a row.

use rustc_hash::FxHashSet;

use super::board::Board;
use super::prompts::{row_after_prompt, row_before_prompt};
use super::strays::RowModel;
use crate::formats::ReadError;
use crate::formats::drawing::{DrawnRow, Marks, SheetLine, Style, are_consecutive, has_words, is_cell_like, is_gap};
use crate::life::{Error, Progress};

/// Text passes for a grid in other marks only if it has at least this many lines, each of at least this many bytes.
const SHORTEST_OTHER_SIDE: usize = 3;
/// The most kinds of character that a grid in other marks is thought to have.
const MOST_OTHER_MARKS: usize = 3;

/// A log's text, cut into blocks of rows in one style.
pub struct Printed<'a> {
    /// The blocks, of which there is at least one.
    pub blocks: Vec<PrintedBlock<'a>>,
    /// The text after the last block.
    pub after: Vec<SheetLine<'a>>,
    pub style: &'a Style,
}

/// Rows of equal length that follow each other. They may be a grid, part of one, or several with nothing between them.
pub struct PrintedBlock<'a> {
    /// The text between the previous block and this one.
    pub before: Vec<SheetLine<'a>>,
    pub first_row: SheetLine<'a>,
    /// The number of lines from one row to the next.
    pub line_step: usize,
    pub board: Board,
}

impl Printed<'_> {
    /// Returns the block with the most cells. A single row may be just a ruled line, so any taller block is preferred.
    fn largest(&self) -> &PrintedBlock<'_> {
        let size = |block: &&PrintedBlock<'_>| (block.board.rows() > 1, block.board.cells().len());
        self.blocks.iter().rev().max_by_key(size).unwrap_or(&self.blocks[0])
    }

    /// Returns an error for the first line that looks like cells but was not read as a row. Ignoring such a line could
    /// hide a wrong grid. If `are_marks_chosen` (by the user), grids in other marks are ignored.
    pub fn stray_line(&self, are_marks_chosen: bool) -> Option<ReadError> {
        let largest = self.largest();
        let marks = self.style.printed_marks();
        let model = RowModel::new(&largest.first_row.text, largest.board.columns(), marks);
        let gaps = self.blocks.iter().map(|block| &block.before).chain([&self.after]);
        for (number, gap) in gaps.enumerate() {
            let is_last = number == self.blocks.len();
            for (index, line) in gap.iter().enumerate() {
                let touches_a_grid = (index == 0 && number > 0) || (index + 1 == gap.len() && !is_last);
                // A log may be cut off in the middle of a row.
                let is_cut_off = is_last && index + 1 == gap.len() && largest.first_row.text.len() > line.text.len();
                if let Some(cause) = model.flaw(&line.text, touches_a_grid && !is_cut_off) {
                    return Some(ReadError::at(line.number, cause));
                }
            }
            if !are_marks_chosen && let Some(line) = other_grid(gap, largest.board.rows(), marks) {
                let cause = format_args!(
                    "this looks like a grid, but not like the one at line {}, which has {marks}; say which marks to read",
                    largest.first_row.number
                );
                return Some(ReadError::at(line.number, cause));
            }
        }
        // A few lines may pass for tiny grids, while the true ones lie unread between them.
        let is_bulky = |line: &&SheetLine<'_>| {
            is_cell_like(&line.text) && line.text.len() > 2 * largest.first_row.text.trim().len()
        };
        let bulky_gaps = self.blocks.iter().map(|block| &block.before).chain([&self.after]);
        // Two gaps must each have over twice as many bulky lines as a grid has rows.
        let most_bulky_lines = 2 * largest.board.rows() + 2;
        let second = bulky_gaps.filter_map(|gap| gap.iter().filter(is_bulky).nth(most_bulky_lines)).nth(1)?;
        Some(ReadError::at(
            second.number,
            "these lines look like grids, but Petri found no two marks that make rows of them",
        ))
    }
}

/// Looks in `gap` for a grid in other marks: a rectangle of text that has at least `rows` lines and only a few kinds of
/// character. Returns its first line.
fn other_grid<'a>(gap: &'a [SheetLine<'a>], rows: usize, marks: &Marks) -> Option<&'a SheetLine<'a>> {
    let is_grid = |lines: &&[SheetLine<'_>]| {
        let symbols = lines.iter().flat_map(|line| line.text.chars()).filter(|&symbol| !is_gap(symbol));
        let is_varied =
            lines.len() >= rows.max(SHORTEST_OTHER_SIDE) && lines.iter().any(|line| line.text != lines[0].text);
        is_varied
            && lines[0].text.len() >= SHORTEST_OTHER_SIDE
            && (1..=MOST_OTHER_MARKS).contains(&symbols.collect::<FxHashSet<char>>().len())
    };
    let are_alike = |above: &SheetLine<'_>, below: &SheetLine<'_>| {
        above.text.chars().count() == below.text.chars().count()
            && !has_words(&above.text, marks)
            && !has_words(&below.text, marks)
    };
    gap.chunk_by(are_alike).find(is_grid)?.first()
}

/// Builds blocks from a log's lines, which it is given in order.
#[derive(Default)]
struct Gatherer<'a> {
    /// The lines that stand between each two rows of a grid.
    divider: &'a [String],
    blocks: Vec<PrintedBlock<'a>>,
    /// The text since the last row.
    text: Vec<SheetLine<'a>>,
    /// The row number that was printed beside the last row, if it had one.
    last_label: Option<u32>,
}

impl<'a> Gatherer<'a> {
    fn add_text(&mut self, number: usize, text: &'a str) {
        self.text.push(SheetLine { number, text: text.into() });
    }

    /// Adds `row`, read from `text` on line `number`, to the last block if it continues that block, or else to a new
    /// one.
    fn add_row(&mut self, number: usize, text: &'a str, row: DrawnRow) {
        let follows = self.text.iter().map(|line| line.text.trim_ascii_end()).eq(self.divider)
            && are_consecutive(self.last_label, row.label);
        self.last_label = row.label;
        match self.blocks.last_mut().filter(|block| follows && block.board.columns() == row.cells.len()) {
            Some(block) => {
                if block.board.rows() == 1 {
                    block.line_step = number - block.first_row.number;
                }
                block.board.push_row(&row.cells);
                self.text.clear();
            }
            None => self.blocks.push(PrintedBlock {
                before: std::mem::take(&mut self.text),
                first_row: SheetLine { number, text: text.into() },
                line_step: 1,
                board: Board::of_row(row.cells),
            }),
        }
    }
}

/// Gathers the rows among `lines` into blocks. Returns `None` if no line is a row.
pub fn gather<'a>(
    lines: &'a [SheetLine<'_>],
    style: &'a Style,
    progress: &Progress,
) -> Result<Option<Printed<'a>>, Error> {
    let mut gatherer = Gatherer { divider: &style.divider, ..Gatherer::default() };
    let mut above = None;
    for (index, line) in lines.iter().enumerate() {
        progress.check()?;
        let mut text: &str = &line.text;
        if let Some(row) = style.row(text) {
            gatherer.add_row(line.number, text, row);
            above = Some(text);
            continue;
        }
        if let Some((row, prompt)) = above.take().and_then(|above| row_before_prompt(style, text, above)) {
            gatherer.add_row(line.number, &text[..text.len() - prompt.len()], row);
            text = prompt;
        }
        match lines.get(index + 1).and_then(|below| row_after_prompt(style, text, &below.text)) {
            Some((prompt, row)) => {
                gatherer.add_text(line.number, prompt);
                gatherer.add_row(line.number, &text[prompt.len()..], row);
            }
            None => gatherer.add_text(line.number, text),
        }
    }
    let Gatherer { blocks, text: after, .. } = gatherer;
    let printed = Printed { blocks, after, style };
    Ok((!printed.blocks.is_empty()).then(|| without_decoration(printed)))
}

/// Turns blocks back into text if they are only ruled lines, or numbers such as `10` that happen to consist of marks.
fn without_decoration(mut printed: Printed<'_>) -> Printed<'_> {
    let (rows, columns) = printed.largest().board.shape();
    let is_decoration = |board: &Board| {
        let is_narrow = board.columns() * 2 <= columns;
        match board.rows() {
            1 if rows > 1 => board.is_uniform() || is_narrow,
            2 if rows > 2 => is_narrow || (board.is_uniform() && board.columns() != columns),
            _ => is_narrow && board.columns() < 3,
        }
    };
    let marks = printed.style.marks();
    let mut text = Vec::new();
    printed.blocks.retain_mut(|block| {
        text.append(&mut block.before);
        if !is_decoration(&block.board) {
            block.before = std::mem::take(&mut text);
            return true;
        }
        for (row, number) in (0..block.board.rows()).zip(block.first_row.number..) {
            let spelt = || block.board.row(row).iter().map(|&cell| if cell { &marks.alive } else { &marks.dead });
            let own = if row == 0 {
                block.first_row.text.clone()
            } else {
                spelt().map(String::as_str).collect::<String>().into()
            };
            text.push(SheetLine { number, text: own });
        }
        false
    });
    text.append(&mut printed.after);
    printed.after = text;
    printed
}
