//! Makes puzzles at random. A puzzle is *lively* if it neither dies away nor stands still during its steps.

use super::puzzle::{Puzzle, check_rule, check_size};
use super::refusal::Refusal;
use crate::life::{Edges, MemoryBudget, Pattern, Progress, Rect, Rule, Size, Topology, WorldState};

pub const DEFAULT_SIDE: u8 = 8;
pub const SHORTEST_SIDE: u8 = 5;
/// The number of starts that are tried for each puzzle.
const MOST_TRIES: usize = 300;
/// The shares of live cells that are tried in turn, since some rules need a crowd and others need space.
const DENSITIES: [f64; 5] = [0.3, 0.35, 0.2, 0.45, 0.6];
const FEWEST_CELLS: u128 = 4;
const FEWEST_CHANGES: u128 = 2;

/// A request for random puzzles. The same request always gives the same puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RandomPuzzles {
    pub count: u8,
    pub seed: u64,
    pub rule: Rule,
    pub edges: Edges,
    /// The grid's size. An unlimited pattern starts well within this size, and its grid is cut to fit its steps.
    pub size: Size,
}

impl RandomPuzzles {
    /// Returns a seed that is short enough to copy from a printed page.
    pub fn new_seed() -> u64 {
        fastrand::u64(..1_000_000)
    }

    /// Returns lively puzzles that all start differently.
    pub fn make(&self, steps: u8, progress: &Progress) -> Result<Vec<Puzzle>, Refusal> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut puzzles = Vec::new();
        for made in 0..self.count {
            progress.report(f64::from(made) / f64::from(self.count));
            puzzles.push(self.another(&puzzles, steps, &mut random, progress)?);
        }
        Ok(puzzles)
    }

    fn another(
        &self,
        earlier: &[Puzzle],
        steps: u8,
        random: &mut fastrand::Rng,
        progress: &Progress,
    ) -> Result<Puzzle, Refusal> {
        check_rule(self.rule)?;
        let area = self.starting_area()?;
        let topology = Topology::new(self.edges, self.size);
        let mut refusal = Refusal::NothingLively { steps };
        for density in DENSITIES.into_iter().cycle().take(MOST_TRIES) {
            let cells = Pattern::random(area, density, random.u64(..), MemoryBudget::BOUNDLESS, progress)?;
            let start = WorldState { cells: cells.into(), rule: self.rule, topology, generation: 0 };
            match Puzzle::new(String::new(), &start, steps) {
                Ok(puzzle) if is_lively(&puzzle) && is_new(&puzzle, earlier) => return Ok(puzzle),
                Ok(_) | Err(Refusal::Empty) => {}
                Err(too_large @ Refusal::PatternTooLarge { .. }) => refusal = too_large,
                Err(other) => return Err(other),
            }
        }
        Err(refusal)
    }

    /// Returns the cells that may be alive at the start. They reach the edges only if there is something beyond them.
    fn starting_area(&self) -> Result<Rect, Refusal> {
        check_size(self.size)?;
        let shorter_side = self.size.rows().min(self.size.columns());
        if shorter_side < SHORTEST_SIDE.into() {
            return Err(Refusal::TooSmallForRandom { least: SHORTEST_SIDE });
        }
        let margin = match self.edges {
            Edges::Unlimited if shorter_side >= DEFAULT_SIDE.into() => 2,
            Edges::Unlimited | Edges::Dead => 1,
            _ => 0,
        };
        Ok(self.size.rect().grown(-margin))
    }
}

fn is_lively(puzzle: &Puzzle) -> bool {
    let mut changes = puzzle.steps.iter().map(|step| &step.forecast);
    puzzle.generations().all(|state| state.population() >= FEWEST_CELLS)
        && changes.all(|next| next.births.population() + next.deaths.population() >= FEWEST_CHANGES)
}

fn is_new(puzzle: &Puzzle, earlier: &[Puzzle]) -> bool {
    earlier.iter().all(|other| other.generations().next() != puzzle.generations().next())
}
