//! A private copy of a world, for looking ahead without disturbing the one that the user sees.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::engine::{EngineChoice, Settings};
use crate::life::{Error, MemoryBudget, Progress, WorldState};
use crate::world::World;

/// How long the world runs between two checks for cancellation.
const SLICE: Duration = Duration::from_millis(4);
/// A world with more tiles (squares of 64 × 64 cells) than this takes even its single steps in `Probe::leaper`.
const MOST_TILES_STEPPED: u64 = 20_000;
/// The bytes that are allowed for each tile, with room for growth and for the other world's engine.
const ROOM_FOR_A_TILE: u64 = 16_000;

pub struct Probe<'a> {
    /// The world that is used for leaps of many generations.
    leaper: World,
    /// The world that is used for single steps, which are nearly always quicker on tiles and would make HashLife forget
    /// what it has learnt.
    stepper: World,
    pub budget: MemoryBudget,
    pub progress: &'a Progress,
}

impl<'a> Probe<'a> {
    pub fn new(settings: Settings, progress: &'a Progress) -> Self {
        let world = |engine| World::from_state(WorldState::default(), Settings { engine, ..settings });
        let stepping = if settings.engine == EngineChoice::Auto { EngineChoice::Tiles } else { settings.engine };
        Self { leaper: world(settings.engine), stepper: world(stepping), budget: settings.budget, progress }
    }

    /// Returns what `state` becomes after `generations`.
    pub fn after(&mut self, state: &WorldState, generations: u128) -> Result<WorldState, Error> {
        self.leaper.set_state(state.clone());
        advance(&mut self.leaper, generations, self.progress)?;
        Ok(self.leaper.state())
    }

    /// Returns what a small `state` becomes after a few `generations`.
    pub fn step(&mut self, state: &WorldState, generations: u32) -> Result<WorldState, Error> {
        self.stepper.set_state(state.clone());
        advance(&mut self.stepper, generations.into(), self.progress)?;
        Ok(self.stepper.state())
    }

    /// Finds by bisection the first state from `early` to `late` for which `holds` is true. `holds` must be true for
    /// `late`, and must stay true once it has become so.
    pub fn first(
        &mut self,
        early: &WorldState,
        late: &WorldState,
        holds: impl Fn(&mut Self, &WorldState) -> Result<bool, Error>,
    ) -> Result<WorldState, Error> {
        if holds(self, early)? {
            return Ok(early.clone());
        }
        let mut early = early.clone();
        let mut late = late.clone();
        while late.generation - early.generation > 1 {
            let middle = self.after(&early, (late.generation - early.generation) / 2)?;
            if holds(self, &middle)? { late = middle } else { early = middle }
        }
        Ok(late)
    }

    /// Steps up to `most` generations, and shows each to `visit`. No snapshot is taken unless `visit` asks for one.
    pub fn walk(
        &mut self,
        start: &WorldState,
        most: u32,
        mut visit: impl FnMut(&World) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let fits_on_tiles = self.budget.check(start.cells.tile_count().saturating_mul(ROOM_FOR_A_TILE)).is_ok();
        let world = if fits_on_tiles && start.cells.tile_count() <= MOST_TILES_STEPPED {
            &mut self.stepper
        } else {
            &mut self.leaper
        };
        world.set_state(start.clone());
        for _ in 0..most {
            advance(world, 1, self.progress)?;
            if visit(world).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Returns the population of `start`, and of each of the next `generations`.
    pub fn populations(&mut self, start: &WorldState, generations: u32) -> Result<Vec<u128>, Error> {
        let mut populations = vec![start.population()];
        self.walk(start, generations, |world| {
            populations.push(world.extent().population);
            ControlFlow::Continue(())
        })?;
        Ok(populations)
    }
}

fn advance(world: &mut World, generations: u128, progress: &Progress) -> Result<(), Error> {
    let target = world.generation().checked_add(generations).ok_or(Error::GenerationLimit)?;
    // `progress` may rest when it is checked, and a rest within a slice would mislead the choice of engine, which goes
    // by timing. Only a wide rule is checked within a slice: it has one engine, and may take seconds over a generation.
    let outer = progress.clone();
    let within_slice =
        if world.rule().reach() > 1 { Progress::with_hook(move || outer.check()) } else { Progress::default() };
    while world.generation() < target {
        progress.check()?;
        world.advance_until(target - world.generation(), &within_slice, Some(Instant::now() + SLICE))?;
    }
    Ok(())
}
