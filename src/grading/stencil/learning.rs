//! Learns a stencil from what a program printed for a start that Petri chose.

use super::reading::{Frame, MOST_FRAMES, MOST_LINES_SEARCHED, Reading};
use super::{Place, Stencil};
use crate::analysis::log::{Board, StudentProgram};
use crate::grading::screen::{Cutting, Screen, Token};
use crate::life::Edges;

const TALLEST_CELL: usize = 6;
const WIDEST_CELL: usize = 8;
/// The most tokens before a row's first cell.
const WIDEST_MARGIN: usize = 80;
/// A token is taken for a second kind of dead cell only if it is seen this often, and never where a cell should live.
const SIGHTINGS_OF_A_DEAD_MARK: usize = 3;

impl Stencil {
    /// Learns a stencil from the `output` for `start`, and reads up to `steps` steps with it. The first frame must be
    /// `start`, or one of `successors` if the program steps before it prints.
    pub fn learn(output: &str, start: &Board, successors: &[Board], steps: usize) -> Option<(Self, Reading)> {
        let screens = Cutting::ALL.map(|cutting| (cutting, Screen::new(output, cutting)));
        let mut best: Option<(Self, Reading)> = None;
        for first in [start].into_iter().chain(successors) {
            for (cutting, screen) in &screens {
                // A program may echo its file before it prints in a style of its own, so every match is tried.
                for line in 0..screen.lines.len().min(MOST_LINES_SEARCHED) {
                    let Some(mut stencil) = Self::matching(screen, *cutting, line, first) else { continue };
                    stencil.prints_start = first == start;
                    stencil.learn_later_frames(screen, first);
                    let reading = stencil.read_screen(screen, start, steps);
                    if reading.printout.steps() >= steps {
                        return Some((stencil, reading));
                    }
                    if best.as_ref().is_none_or(|(_, best)| reading.printout.steps() > best.printout.steps()) {
                        best = Some((stencil, reading));
                    }
                }
            }
            if best.is_some() {
                break;
            }
        }
        best
    }

    /// Returns a stencil under which `board` is printed from `line` on, if there is one.
    fn matching(screen: &Screen, cutting: Cutting, line: usize, board: &Board) -> Option<Self> {
        let (rows, columns) = board.shape();
        for line_step in (1..=TALLEST_CELL).take_while(|step| line + (rows - 1) * step < screen.lines.len()) {
            let second_row = &screen.lines[line + line_step];
            for cell_step in 1..=WIDEST_CELL {
                for margin in 0..second_row.len().min(WIDEST_MARGIN) {
                    // The first row is left until last, since a prompt may have pushed it along.
                    let token = |(row, column)| screen.token(line + row * line_step, margin + column * cell_step);
                    let cells = board.places().skip(columns).map(|cell| (token(cell), board[cell]));
                    let Some([dead, alive]) = marks_of(cells) else { continue };
                    let lengths = (1..rows).map(|row| screen.lines[line + row * line_step].len());
                    let tail = lengths.max()?.saturating_sub(margin + (columns - 1) * cell_step + 1);
                    let mut stencil = Self {
                        cutting,
                        takes_new_marks: alive.len() > 1,
                        dead,
                        alive,
                        line_step,
                        cell_step,
                        margin,
                        tail,
                        first: Place::default(),
                        gaps: Vec::new(),
                        prints_start: true,
                    };
                    let mut places = (0..=screen.lines[line].len()).map(|lead| Place { line, lead });
                    let shows_board =
                        |&place: &Place| stencil.board_at(screen, place, board.shape()).as_ref() == Some(board);
                    if let Some(first) = places.find(shows_board) {
                        stencil.first = first;
                        return Some(stencil);
                    }
                }
            }
        }
        None
    }

    /// Learns how far apart the frames are, and the marks that only later generations have, such as ages and trails.
    fn learn_later_frames(&mut self, screen: &Screen, first: &Board) {
        self.takes_new_marks = true;
        let frames = self.frames(screen, Frame { place: self.first, board: first.clone(), is_sure: true }, MOST_FRAMES);
        // Each new token is listed with whether the rules make its cell alive. Border cells depend on the edges.
        let mut sightings: Vec<(Token, Option<bool>)> = Vec::new();
        if let Some([before, after]) = frames.first_chunk() {
            let right = StudentProgram::right(Edges::Dead).next(&before.board);
            for cell in first.places() {
                sightings.push((self.token_at(screen, after.place, cell), first.is_inner(cell).then_some(right[cell])));
            }
        }
        for frame in frames.iter().skip(2) {
            sightings.extend(first.places().map(|cell| (self.token_at(screen, frame.place, cell), None)));
        }
        for &(token, _) in &sightings {
            if !self.knows(token) {
                let count = |state| sightings.iter().filter(|&&seen| seen == (token, Some(state))).count();
                let is_dead = count(false) >= SIGHTINGS_OF_A_DEAD_MARK && count(true) == 0;
                if is_dead { &mut self.dead } else { &mut self.alive }.push(token);
            }
        }
        self.takes_new_marks = self.alive.len() > 1;
        let height = first.rows() * self.line_step;
        let gap = |[before, after]: &[Frame; 2]| Place {
            line: (after.place.line + self.line_step - 1) - (before.place.line + height),
            lead: after.place.lead,
        };
        self.gaps = frames.array_windows().map(gap).collect();
    }
}

/// Returns the tokens of the dead cells and those of the live cells, given each cell's token and whether it is alive.
/// Returns `None` unless the two sets have nothing in common and one of them is a single token.
fn marks_of(cells: impl Iterator<Item = (Token, bool)>) -> Option<[Vec<Token>; 2]> {
    let mut marks = [Vec::new(), Vec::new()];
    for (token, is_alive) in cells {
        if marks[usize::from(!is_alive)].contains(&token) {
            return None;
        }
        if !marks[usize::from(is_alive)].contains(&token) {
            marks[usize::from(is_alive)].push(token);
        }
        if marks.iter().all(|marks| marks.len() > 1) {
            return None;
        }
    }
    Some(marks)
}
