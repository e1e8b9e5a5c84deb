//! Tests whether steps that are wrong still come from some Life program.
//!
//! A log that Petri has misread looks wrong too. So a program is called wrong only if its grids follow each other in a
//! way that a misreading would not give by chance.
//!
//! A log is the program's console output, and a step is two consecutive grids in it. A cell's fate is whether it is
//! alive in the second grid.

use super::board::Board;
use super::program::StudentProgram;
use super::replay::LogStep;
use crate::life::Counts;
use crate::life::numbers::greatest_common_divisor;

/// The most cells whose fates are tallied.
const MOST_CELLS: usize = 1 << 21;
/// The score at which steps count as resembling Life. Life itself scores 1, and unrelated grids score about 0.
const LEAST_RESEMBLANCE: f64 = 0.35;
/// A rule that goes by neighbour counts must explain this many changes for each cell that it gets wrong.
const CHANGES_PER_EXCEPTION: u32 = 10;
/// An agreement with Life is put down to chance unless it is more than this many standard errors.
const CHANCE_STANDARD_ERRORS: f64 = 3.0;

/// What became of the cells that had one state and one number of neighbours.
#[derive(Clone, Copy, Default)]
struct Outcomes {
    alive: u32,
    dead: u32,
}

/// The fates of some steps' cells, by their state before the step and then by number of neighbours.
#[derive(Default)]
pub struct Fates {
    of_dead: [Outcomes; 9],
    of_alive: [Outcomes; 9],
}

impl Fates {
    /// Tallies those of `steps` that take one generation. `program` says what lies beyond the edges.
    pub fn of<'a>(steps: impl Iterator<Item = &'a LogStep<'a>>, program: &StudentProgram) -> Self {
        let steps = steps.filter(|step| step.span == 1 && step.from.board.shape() == step.to.board.shape());
        let cells = steps.flat_map(|step| step.from.board.places().map(move |cell| (step, cell)));
        let mut fates = Self::default();
        for (step, cell) in cells.take(MOST_CELLS) {
            let (from, to) = (&step.from.board, &step.to.board);
            let by_count = if from[cell] { &mut fates.of_alive } else { &mut fates.of_dead };
            let outcomes = &mut by_count[usize::from(program.count(from, to, cell))];
            outcomes.alive += u32::from(to[cell]);
            outcomes.dead += u32::from(!to[cell]);
        }
        // Empty space stays empty under any reading, so it is no evidence.
        fates.of_dead[0].dead = 0;
        fates
    }

    /// Tells whether a cell is much likelier to be alive next where Life says that it should be.
    pub fn resemble_life(&self) -> bool {
        let (births, _) = self.contrast(false);
        let (survivals, _) = self.contrast(true);
        f64::midpoint(births, survivals) >= LEAST_RESEMBLANCE
    }

    /// Tells whether both births and survivals agree with Life more often than chance could make them.
    pub fn lean_towards_life(&self) -> bool {
        let [(births, birth_error), (survivals, survival_error)] =
            [false, true].map(|was_alive| self.contrast(was_alive));
        births.min(survivals) > 0.0 && births + survivals > CHANCE_STANDARD_ERRORS * birth_error.hypot(survival_error)
    }

    /// Splits the cells whose state was `was_alive` into those that Life lets live and the rest. Returns how much
    /// likelier the first kind is to be alive next, and the standard error of that difference.
    fn contrast(&self, was_alive: bool) -> (f64, f64) {
        let by_count = if was_alive { self.of_alive } else { self.of_dead };
        let [(favoured, favoured_variance), (rest, rest_variance)] = [true, false].map(|should_live| {
            let mut total = Outcomes::default();
            for (count, outcomes) in (0..).zip(by_count) {
                if Counts::LIFE.give_life(was_alive, count) == should_live {
                    total.alive += outcomes.alive;
                    total.dead += outcomes.dead;
                }
            }
            // One imagined cell goes against Life, so that a handful of real ones proves little.
            let cells = f64::from(total.alive + total.dead + 1);
            let share = f64::from(total.alive + u32::from(!should_live)) / cells;
            (share, share * (1.0 - share) / cells)
        });
        (favoured - rest, (favoured_variance + rest_variance).sqrt())
    }

    /// Tells whether a cell's state and number of neighbours nearly always settle its fate, as under any rule like
    /// Life.
    pub fn follow_one_rule(&self) -> bool {
        let Self { of_dead: dead, of_alive: alive } = self;
        let minorities = dead[1..].iter().chain(alive).map(|outcomes| outcomes.alive.min(outcomes.dead));
        // A birth in empty space is always an exception.
        let exceptions = dead[0].alive + minorities.sum::<u32>();
        let births: u32 = dead.iter().map(|outcomes| outcomes.alive).sum();
        let deaths: u32 = alive.iter().map(|outcomes| outcomes.dead).sum();
        births + deaths >= CHANGES_PER_EXCEPTION * exceptions.max(1)
    }
}

/// Tells whether each cell seems to have been read as exactly one cell, both across and down. If each cell was printed
/// as several, no live cell stands alone. If spaces between cells were taken for cells, the live cells all lie on a
/// coarser lattice.
pub fn has_natural_grain(boards: &[&Board]) -> bool {
    let is_natural_across = |boards: &[Board]| {
        let rows = || boards.iter().flat_map(|board| (0..board.rows()).map(|row| board.row(row)));
        let has_lone_cell = rows().any(|row| row.chunk_by(PartialEq::eq).any(|run| run == [true]));
        let mut columns = rows().flat_map(|row| (0..row.len() as u64).zip(row).filter(|&(_, &cell)| cell));
        let first = columns.next().map_or(0, |(column, _)| column);
        has_lone_cell
            && columns.fold(0, |pitch, (column, _)| greatest_common_divisor(pitch, column.abs_diff(first))) == 1
    };
    let turned = |turn: fn(&Board) -> Board| boards.iter().copied().map(turn).collect::<Vec<Board>>();
    is_natural_across(&turned(Board::clone)) && is_natural_across(&turned(Board::transposed))
}
