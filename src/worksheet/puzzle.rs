//! Works out a puzzle's steps, and the part of the world that its grids show, which is called its *frame*.

use super::refusal::Refusal;
use crate::analysis::Forecast;
use crate::life::{Counts, Edges, Family, Lattice, Neighbourhood, Point, Rect, Rule, Size, WorldState};

/// The most rows or columns in a grid. This many cells of 5 mm fit across both A4 and Letter.
pub const LONGEST_SIDE: u8 = 35;
pub const DEFAULT_STEPS: u8 = 2;
pub const MOST_STEPS: u8 = 10;
pub const MOST_PUZZLES: u8 = 40;

/// A rule that a person can follow by counting a cell's nearest live neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CountingRule {
    pub rule: Rule,
    pub neighbourhood: Neighbourhood,
    pub counts: Counts,
}

impl CountingRule {
    /// Returns the rule that the live cells follow under `rule`. A History rule's trails are left out.
    fn of(rule: Rule) -> Result<Self, Refusal> {
        let base = match rule.family() {
            Family::Binary(base) => base,
            Family::Marked(marked) if rule.keeps_history() => marked.base,
            Family::Range(_) if rule.lattice() == Lattice::Triangular => return Err(Refusal::Triangles),
            Family::Range(_) if !rule.has_higher_states() => return Err(Refusal::LongReach),
            Family::File(_) if !rule.has_higher_states() => return Err(Refusal::RuleFile),
            _ => return Err(Refusal::ManyStates(rule)),
        };
        if base.lives(0) {
            return Err(Refusal::LiveBackground);
        }
        let neighbourhood = base.neighbourhood();
        let counts = base.counts(neighbourhood).ok_or(Refusal::NotByCounting)?;
        Ok(Self { rule: base.into(), neighbourhood, counts })
    }
}

/// Checks that a worksheet can explain `rule`.
pub fn check_rule(rule: Rule) -> Result<(), Refusal> {
    CountingRule::of(rule).map(drop)
}

/// Checks that a grid of `size` fits on paper.
pub fn check_size(size: Size) -> Result<(), Refusal> {
    if fits(size.rect()) { Ok(()) } else { Err(Refusal::GridTooLarge { size, most: LONGEST_SIDE }) }
}

fn fits(rect: Rect) -> bool {
    rect.longest_side() <= LONGEST_SIDE.into()
}

/// One generation of a puzzle, and the changes that lead to the next.
#[derive(Clone)]
pub struct PuzzleStep {
    pub state: WorldState,
    pub forecast: Forecast,
}

#[derive(Clone)]
pub struct Puzzle {
    pub(super) name: String,
    pub(super) rule: CountingRule,
    pub(super) frame: Rect,
    /// Every generation but the last, beginning with the start.
    pub(super) steps: Vec<PuzzleStep>,
    pub(super) last: WorldState,
}

impl Puzzle {
    /// Makes a puzzle that starts from `world`. A world that is too large is refused before it is run.
    pub fn new(name: String, world: &WorldState, steps: u8) -> Result<Self, Refusal> {
        let rule = CountingRule::of(world.rule)?;
        let mut state = start_of(world, rule)?;
        let mut frame = frame_of(&state).ok_or(Refusal::Empty)?;
        let mut taken = Vec::new();
        while fits(frame) && taken.len() < steps.into() {
            let forecast = Forecast::of(&state, frame);
            let alive = state.alive().without(&forecast.deaths).union(&forecast.births);
            let next = WorldState { cells: alive.into(), ..state };
            frame = frame_of(&next).map_or(frame, |needed| frame.union(needed));
            taken.push(PuzzleStep { state, forecast });
            state = next;
        }
        if !fits(frame) {
            let (rows, columns) = (frame.height(), frame.width());
            return Err(Refusal::PatternTooLarge { steps, rows, columns, most: LONGEST_SIDE });
        }
        Ok(Self { name, rule, frame, steps: taken, last: state })
    }

    pub(super) fn edges(&self) -> Edges {
        self.last.topology.edges()
    }

    /// Returns the frame's numbers of columns and of rows, in that order.
    pub(super) fn sides(&self) -> [u8; 2] {
        [self.frame.width(), self.frame.height()].map(|side| u8::try_from(side).unwrap_or(LONGEST_SIDE))
    }

    /// Returns the start and the world after each step.
    pub(super) fn generations(&self) -> impl Iterator<Item = &WorldState> {
        self.steps.iter().map(|step| &step.state).chain([&self.last])
    }
}

/// Returns the live cells of `world` under `rule`. An unlimited pattern is moved to the origin, so that the coordinate
/// limit cannot stop it.
fn start_of(world: &WorldState, rule: CountingRule) -> Result<WorldState, Refusal> {
    let topology = world.topology;
    if !topology.edges().is_plain() {
        return Err(Refusal::UnusualEdges(topology.edges()));
    }
    let alive = world.as_two_states().ok_or(Refusal::Walls)?.alive;
    let bounds = alive.bounds().ok_or(Refusal::Empty)?;
    let alive = match topology.size() {
        None => alive.moved(Point::new(-bounds.left, -bounds.top).into()),
        Some(size) if !fits(size.rect()) && fits(bounds.grown(1)) => {
            return Err(Refusal::GridTooRoomy { size, most: LONGEST_SIDE });
        }
        Some(size) => {
            check_size(size)?;
            alive
        }
    };
    Ok(WorldState { cells: alive.into(), rule: rule.rule, topology, generation: 0 })
}

/// Returns the whole of a grid, or an unlimited pattern with every cell that touches it.
fn frame_of(state: &WorldState) -> Option<Rect> {
    match state.topology.size() {
        Some(size) => Some(size.rect()),
        None => Some(state.cells.bounds()?.grown(1)),
    }
}
