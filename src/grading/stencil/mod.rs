//! Records where a program prints each cell. `learning` finds that out from the output for a start that Petri chose,
//! and `reading` then finds the grids in any later output.
//!
//! A *stencil* is that knowledge: the spacing of the cells, and the tokens that mean dead and alive. Since the first
//! grid is known, frames, row numbers, colours, ages and large cells need no case of their own. A *frame* here is one
//! printed grid, and its *lead* is the length of any prompt that stands before its first row on the same line.

mod learning;
mod reading;
#[cfg(test)]
mod tests;

use super::screen::{BLANK, Cutting, Screen, Token};
use crate::analysis::log::Board;

pub use reading::Printout;

const MOST_KINDS_OF_NEW_MARK: usize = 2;

#[derive(Clone, Debug)]
pub struct Stencil {
    cutting: Cutting,
    dead: Vec<Token>,
    alive: Vec<Token>,
    /// The lines from one row to the next.
    line_step: usize,
    /// The tokens from one cell to the next.
    cell_step: usize,
    /// The tokens before a row's first cell.
    margin: usize,
    /// The most tokens that a row has after its last cell.
    tail: usize,
    first: Place,
    /// The lines between each frame and the next, with the next one's lead. The last entry stands for all later frames.
    gaps: Vec<Place>,
    /// Whether the program prints its start before the first step.
    prints_start: bool,
    /// Whether a token that has not been seen before is taken for a live cell, as it is when live cells show their age.
    takes_new_marks: bool,
}

/// Where a frame begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Place {
    line: usize,
    lead: usize,
}

impl Stencil {
    /// Returns whether something stands before each row's cells, as a row number does.
    pub fn has_margin(&self) -> bool {
        self.margin > 0
    }

    fn knows(&self, token: Token) -> bool {
        self.dead.contains(&token) || self.alive.contains(&token)
    }

    fn token_at(&self, screen: &Screen, place: Place, (row, column): (usize, usize)) -> Token {
        let lead = if row == 0 { place.lead } else { 0 };
        screen.token(place.line + row * self.line_step, lead + self.margin + column * self.cell_step)
    }

    /// Reads the grid of this shape at `place`. Returns `None` if the text there is no such grid.
    fn board_at(&self, screen: &Screen, place: Place, (rows, columns): (usize, usize)) -> Option<Board> {
        let last_cell = self.margin + (columns - 1) * self.cell_step;
        let may_end_early = self.knows(BLANK);
        let mut new_marks = Vec::new();
        let mut board = Board::from_fn(rows, columns, |_, _| false);
        for row in 0..rows {
            let lead = if row == 0 { place.lead } else { 0 };
            let length = screen.lines.get(place.line + row * self.line_step)?.len().saturating_sub(lead);
            // A prompt or a closing bracket may follow the last row.
            let is_too_long = length > last_cell + self.cell_step + self.tail && (row + 1 < rows || rows == 1);
            if is_too_long || (length <= last_cell && !may_end_early) {
                return None;
            }
            for column in 0..columns {
                let token = self.token_at(screen, place, (row, column));
                if !self.knows(token) {
                    new_marks.push(token);
                }
                board[(row, column)] = !self.dead.contains(&token);
            }
        }
        let most_new_marks = if self.takes_new_marks { rows * columns / 2 } else { 0 };
        let is_mostly_known = new_marks.len() <= most_new_marks;
        // A step brings only a few new marks, such as another age. Words bring many.
        new_marks.sort_unstable();
        new_marks.dedup();
        (is_mostly_known && new_marks.len() <= self.alive.len() + MOST_KINDS_OF_NEW_MARK).then_some(board)
    }
}
