//! Finds the generations in a program's output with a stencil. A *frame* is one printed grid.

use super::{Place, Stencil};
use crate::analysis::log::{Board, StudentProgram};
use crate::grading::screen::{BLANK, Screen, Token};
use crate::life::Edges;

/// The first grid is looked for within this many lines.
pub(super) const MOST_LINES_SEARCHED: usize = 400;
/// The most tokens by which the margin may differ between grids of different sizes, as row numbers grow longer.
const MARGIN_SLACK: usize = 3;
/// A program that has printed this many frames has had its chance to advance.
pub(super) const MOST_FRAMES: usize = 10;
/// A grid may be printed again this many times, under other headings. One more copy is a step that changed nothing.
const MOST_REPRINTS: usize = 2;

pub(super) struct Frame {
    pub place: Place,
    pub board: Board,
    /// Whether no output that is still to come could give a better place for this frame.
    pub is_sure: bool,
}

/// What a program printed for one start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Printout {
    /// These are the generations from the start on. A grid that was merely printed twice is here once.
    Generations(Vec<Board>),
    /// This grid stands where the start should be.
    OtherStart(Board),
    Nothing,
}

/// The grids that a stencil found in some output.
pub struct Reading {
    pub printout: Printout,
    /// Whether more output could not change the steps that were asked for.
    pub is_complete: bool,
}

impl Printout {
    pub fn generations(&self) -> &[Board] {
        if let Self::Generations(generations) = self { generations } else { &[] }
    }

    pub fn steps(&self) -> usize {
        self.generations().len().saturating_sub(1)
    }
}

impl Stencil {
    /// Reads up to `steps` steps from the `output` for `start`.
    pub fn read(&self, output: &str, start: &Board, steps: usize) -> Reading {
        self.read_screen(&Screen::new(output, self.cutting), start, steps)
    }

    pub(super) fn read_screen(&self, screen: &Screen, start: &Board, steps: usize) -> Reading {
        let Some((stencil, first)) = self.find_first(screen, start) else {
            let other = self.other_start(screen, start);
            return Reading { printout: other.map_or(Printout::Nothing, Printout::OtherStart), is_complete: false };
        };
        let frames = stencil.frames(screen, first, MOST_FRAMES);
        let mut generations = vec![start.clone()];
        let mut is_complete = frames.len() == MOST_FRAMES;
        let mut reprints = 0;
        for (index, frame) in frames.iter().enumerate().skip(self.prints_start.into()) {
            let before = &generations[generations.len() - 1];
            if frame.board == *before && !follows(before, &frame.board) && reprints < MOST_REPRINTS {
                reprints += 1;
                continue;
            }
            reprints = 0;
            generations.push(frame.board.clone());
            if generations.len() > steps {
                is_complete = frame.is_sure || index + 1 < frames.len();
                break;
            }
        }
        // One last copy may be a summary, but a program that ends with more has stopped advancing.
        if generations.len() <= steps && reprints >= steps.min(MOST_REPRINTS) {
            generations.push(generations[generations.len() - 1].clone());
        }
        Reading { printout: Printout::Generations(generations), is_complete }
    }

    /// Returns the grid that stands where `start` should be. It may have its sides swapped, or lack some rows or columns.
    fn other_start(&self, screen: &Screen, start: &Board) -> Option<Board> {
        let at_first = |shape| self.board_at(screen, self.first, shape);
        let (rows, columns) = start.shape();
        let narrower = (1..columns).map(|columns| (rows, columns));
        let shorter = (1..rows).rev().map(|rows| (rows, columns));
        let mut smaller = narrower.chain(shorter).filter_map(at_first);
        at_first((rows, columns))
            .or_else(|| at_first((columns, rows)))
            .or_else(|| smaller.find(|board| board.is_corner_of(start)))
    }

    /// Finds the first frame for `start`. Returns it with a stencil whose margin suits this size of grid.
    fn find_first(&self, screen: &Screen, start: &Board) -> Option<(Self, Frame)> {
        let lines = || [self.first.line].into_iter().chain(0..screen.lines.len().min(MOST_LINES_SEARCHED));
        let is_first = |board: &Board| if self.prints_start { board == start } else { follows(start, board) };
        let margins = self.margin.saturating_sub(MARGIN_SLACK)..=self.margin + MARGIN_SLACK;
        for margin in [self.margin].into_iter().chain(margins) {
            let stencil = Self { margin, ..self.clone() };
            for place in lines().flat_map(|line| self.places_on(screen, line, self.first.lead)) {
                if let Some(board) = stencil.board_at(screen, place, start.shape()).filter(is_first) {
                    return Some((stencil, Frame { place, board, is_sure: true }));
                }
            }
        }
        if self.prints_start {
            return None;
        }
        // The first frame is a wrong step, so only its usual place can vouch for it.
        let board = self.board_at(screen, self.first, start.shape())?;
        Some((self.clone(), Frame { place: self.first, board, is_sure: true }))
    }

    /// Returns `first` and the frames that follow it, up to `most` in all.
    pub(super) fn frames(&self, screen: &Screen, first: Frame, most: usize) -> Vec<Frame> {
        let mut frames = vec![first];
        while frames.len() < most {
            let gap = self.gaps.get(frames.len() - 1).or(self.gaps.last()).copied();
            let Some(next) = self.frame_after(screen, &frames[frames.len() - 1], gap) else { break };
            frames.push(next);
        }
        frames
    }

    /// Finds the frame that follows `before`. `gap` is how far on that frame lay when the stencil was learnt.
    ///
    /// A ruled or blank line can pass for a row of dead cells, so several places may hold a grid. The choice leans
    /// towards a right step, so that a right program is never failed for the look of its output.
    fn frame_after(&self, screen: &Screen, before: &Frame, gap: Option<Place>) -> Option<Frame> {
        let shape = before.board.shape();
        let height = before.board.rows() * self.line_step;
        let end = before.place.line + height - (self.line_step - 1);
        let usual = gap.map(|gap| Place { line: end + gap.line, lead: gap.lead });
        let boards_on = |line| {
            let places = self.places_on(screen, line, gap.map_or(0, |gap| gap.lead));
            places.filter_map(move |place| Some((place, self.board_at(screen, place, shape)?)))
        };
        let mut all = (end..screen.lines.len()).flat_map(boards_on);
        let (nearest, _) = if gap.is_some() {
            all.next()?
        } else {
            // While the stencil is being learnt, blank lines and words must not pass for a grid. So a frame must show
            // both known marks, unless it is an empty or a full grid with every row drawn.
            let shows = |place: Place, marks: &[Token]| {
                before.board.places().any(|cell| marks.contains(&self.token_at(screen, place, cell)))
            };
            let is_drawn =
                |place: Place| (0..shape.0).all(|row| !screen.lines[place.line + row * self.line_step].is_empty());
            let is_mixed = |place| shows(place, &self.dead) && shows(place, &self.alive);
            let is_full =
                |place| before.board.places().all(|cell| self.alive.contains(&self.token_at(screen, place, cell)));
            all.find(|&(place, ref board)| {
                is_mixed(place) || ((board.is_empty() || is_full(place)) && is_drawn(place))
            })?
        };
        let nearest = nearest.line;
        let last = (nearest + height - 1).max(usual.map_or(0, |usual| usual.line));
        let right = StudentProgram::right(Edges::Dead).next(&before.board);
        let above = |place: Place| screen.lines.get(place.line.wrapping_sub(1)).map(Vec::len);
        let merit = |(place, board): &(Place, Board)| {
            let known = board.places().filter(|&cell| self.knows(self.token_at(screen, *place, cell))).count();
            let agreeing = board.places().filter(|&cell| board[cell] == right[cell]).count();
            let has_like_heading = above(*place) == above(before.place);
            let is_exact = follows(&before.board, board) || (*board == before.board && !board.is_empty());
            let is_usual = Some(*place) == usual;
            // An empty grid in an unusual place proves nothing, since any blank lines would give one.
            let is_telling = is_exact && (usual.is_none() || is_usual || !board.is_empty());
            // A wrong program may agree with the rules better when it is read a line off, so a heading outweighs that.
            let is_headed = self.has_heading_of(screen, *place, before.place);
            (is_telling, is_usual, is_headed, known + agreeing + usize::from(has_like_heading) * shape.1)
        };
        let candidates: Vec<(Place, Board)> = (nearest..=last).flat_map(boards_on).collect();
        // The search is reversed because the last of several equal maxima wins, and the earliest place should.
        let best = candidates.into_iter().rev().max_by_key(merit)?;
        let (is_exact, is_usual, ..) = merit(&best);
        Some(Frame { place: best.0, board: best.1, is_sure: is_exact || is_usual })
    }

    /// Returns whether the lines above `place` and `other` are mostly the same text, and that text is not cells.
    fn has_heading_of(&self, screen: &Screen, place: Place, other: Place) -> bool {
        let above = |place: Place| screen.lines.get(place.line.wrapping_sub(1));
        let (Some(heading), Some(other)) = (above(place), above(other)) else { return false };
        let shared = heading.iter().zip(other).filter(|&(token, other)| token == other && !self.knows(*token));
        !heading.is_empty() && 2 * shared.count() >= heading.len().max(other.len())
    }

    /// Returns the places on `line` at which a frame may begin: after the `usual_lead`, at the start of the line, or as
    /// far along as makes the row end where the next row ends.
    fn places_on(&self, screen: &Screen, line: usize, usual_lead: usize) -> impl Iterator<Item = Place> + use<> {
        let length = |line: usize| screen.lines.get(line).map_or(0, Vec::len);
        let mut leads = vec![usual_lead, 0];
        // A row that is longer only by its own cells has no prompt before it.
        let excess = length(line).saturating_sub(length(line + self.line_step));
        let mut cells = (self.margin..self.margin + excess).step_by(self.cell_step);
        if cells.any(|place| !self.knows(screen.token(line, place))) {
            leads.push(excess);
        }
        // Rows that end in blank cells have no fixed length, so there the prompt's last symbol must be found.
        if self.knows(BLANK)
            && let Some(tokens) = screen.lines.get(line)
        {
            let prompt_end = tokens.iter().rposition(|&token| "?:>".chars().any(|symbol| token == Token::from(symbol)));
            leads.extend(prompt_end.into_iter().flat_map(|end| [end + 2, end + 1]));
        }
        leads.dedup();
        leads.into_iter().map(move |lead| Place { line, lead })
    }
}

/// Returns whether `after` is the generation after `before` under some kind of edge.
fn follows(before: &Board, after: &Board) -> bool {
    Edges::BOUNDED.into_iter().any(|edges| StudentProgram::right(edges).gives(before, after))
}
