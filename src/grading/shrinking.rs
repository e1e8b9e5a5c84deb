//! Makes a start on which a program goes wrong as small and as empty as it can be, so that the mistake is plain to see.

use std::time::{Duration, Instant};

use super::judging::{Flaw, Trial};
use super::process::RunError;
use crate::analysis::log::{Board, StudentProgram};
use crate::life::Edges;

/// No more runs are started after this long, and the smallest start so far is kept.
const MOST_TIME: Duration = Duration::from_secs(15);
/// A grid keeps at least this many rows and columns, so that one cell has all eight neighbours.
const LEAST_SIDE: usize = 3;
/// The shapes on which a model of the mistake is tried, and the most live cells that it is given there.
const SMALL_SHAPES: [(usize, usize); 6] = [(3, 3), (3, 4), (4, 3), (4, 4), (3, 5), (5, 3)];
const MOST_LIVE_CELLS: u32 = 4;

struct Shrinker<'a> {
    best: Trial,
    /// The generation at which `best` goes wrong. A smaller start must go wrong no later.
    generation: usize,
    edges: Edges,
    deadline: Instant,
    run: &'a dyn Fn(Board, usize) -> Result<Trial, RunError>,
}

/// Returns the trial of the smallest start found that goes wrong, given that `trial` is wrong at `generation`.
/// `model` is a program with the same mistake, if that is known. `run` runs the real program for some steps.
pub fn shrink(
    trial: Trial,
    generation: usize,
    edges: Edges,
    model: Option<StudentProgram>,
    run: &dyn Fn(Board, usize) -> Result<Trial, RunError>,
) -> Result<Trial, RunError> {
    let mut shrinker = Shrinker { best: trial, generation, edges, deadline: Instant::now() + MOST_TIME, run };
    // The model is free to run, so one run of the real program may be all that is needed.
    if let Some(start) = model.and_then(|model| smallest_for_model(&model, edges))
        && shrinker.try_start(start)?
    {
        return Ok(shrinker.best);
    }
    if generation > 1 {
        let before = shrinker.best.printout.generations()[generation - 1].clone();
        shrinker.try_start(before)?;
    }
    shrinker.crop_to_a_wrong_cell()?;
    while shrinker.drop_lines()? | shrinker.kill_cells()? {}
    Ok(shrinker.best)
}

/// Returns the small start with the fewest live cells on which `model` goes wrong in one step.
fn smallest_for_model(model: &StudentProgram, edges: Edges) -> Option<Board> {
    let right = StudentProgram::right(edges);
    for live_cells in 1..=MOST_LIVE_CELLS {
        for (rows, columns) in SMALL_SHAPES {
            for bits in (0_u32..1 << (rows * columns)).filter(|bits| bits.count_ones() == live_cells) {
                let start = Board::from_fn(rows, columns, |row, column| bits >> (row * columns + column) & 1 == 1);
                if !model.gives(&start, &right.next(&start)) {
                    return Some(start);
                }
            }
        }
    }
    None
}

impl Shrinker<'_> {
    fn start(&self) -> &Board {
        &self.best.case.start
    }

    /// Runs the program on `start`, and keeps the trial if it goes wrong. Returns whether it did.
    fn try_start(&mut self, start: Board) -> Result<bool, RunError> {
        if Instant::now() >= self.deadline || start == *self.start() {
            return Ok(false);
        }
        let trial = (self.run)(start, self.generation)?;
        let Some(Flaw::WrongStep(generation)) = trial.flaw(self.edges) else { return Ok(false) };
        self.best = trial;
        self.generation = generation;
        Ok(true)
    }

    /// Tries the smallest square round each of the first few wrong cells.
    fn crop_to_a_wrong_cell(&mut self) -> Result<(), RunError> {
        const CELLS_TRIED: usize = 3;
        let start = self.start().clone();
        let Some([from, to]) = self.best.steps().nth(self.generation - 1) else { return Ok(()) };
        let right = StudentProgram::right(self.edges).next(from);
        let wrong: Vec<_> = from.places().filter(|&cell| right[cell] != to[cell]).take(CELLS_TRIED).collect();
        let (rows, columns) = (start.rows().min(LEAST_SIDE), start.columns().min(LEAST_SIDE));
        for (row, column) in wrong {
            let top = row.saturating_sub(1).min(start.rows() - rows);
            let left = column.saturating_sub(1).min(start.columns() - columns);
            if self.try_start(Board::from_fn(rows, columns, |row, column| start[(top + row, left + column)]))? {
                break;
            }
        }
        Ok(())
    }

    /// Tries the start without each row and each column in turn. Returns whether it became smaller.
    fn drop_lines(&mut self) -> Result<bool, RunError> {
        let mut has_shrunk = false;
        for row in (0..self.start().rows()).rev() {
            if self.start().rows() > LEAST_SIDE {
                has_shrunk |= self.try_start(without_row(self.start(), row))?;
            }
        }
        for column in (0..self.start().columns()).rev() {
            if self.start().columns() > LEAST_SIDE {
                has_shrunk |= self.try_start(without_row(&self.start().transposed(), column).transposed())?;
            }
        }
        Ok(has_shrunk)
    }

    /// Tries the start without each live cell in turn. Returns whether it became emptier.
    fn kill_cells(&mut self) -> Result<bool, RunError> {
        let mut has_shrunk = false;
        for cell in self.start().places() {
            if self.start()[cell] {
                let mut start = self.start().clone();
                start[cell] = false;
                has_shrunk |= self.try_start(start)?;
            }
        }
        Ok(has_shrunk)
    }
}

fn without_row(board: &Board, dropped: usize) -> Board {
    Board::from_fn(board.rows() - 1, board.columns(), |row, column| board[(row + usize::from(row >= dropped), column)])
}
