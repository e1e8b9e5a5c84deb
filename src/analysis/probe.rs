//! A private copy of a world, for looking ahead without ever getting in the way.

use std::time::{Duration, Instant};

use super::forecast::FURTHEST_SHOWN;
use super::objects::Motion;
use crate::engine::Settings;
use crate::life::{Error, MemoryBudget, Point, Progress, Rect, WorldState};
use crate::world::World;

const SLICE: Duration = Duration::from_millis(4);

/// A pattern that has come to cover this many times its area is not about to repeat.
const EXPLOSION: u64 = 16;

pub struct Probe<'a> {
    world: World,
    pub budget: MemoryBudget,
    pub progress: &'a Progress,
}

impl<'a> Probe<'a> {
    pub fn new(settings: Settings, progress: &'a Progress) -> Self {
        Self { world: World::from_state(WorldState::default(), settings), budget: settings.budget, progress }
    }

    pub fn after(&mut self, state: &WorldState, generations: u128) -> Result<WorldState, Error> {
        let target = state.generation.checked_add(generations).ok_or(Error::GenerationLimit)?;
        self.world.set_state(state.clone());
        // A rest in the middle of a slice would mislead the engines that are chosen by timing them. A wide rule has only
        // one engine, and may take seconds over a generation.
        let outer = self.progress.clone();
        let within_slice =
            if state.rule.reach() > 1 { Progress::with_hook(move || outer.check()) } else { Progress::default() };
        while self.world.generation() < target {
            self.progress.check()?;
            self.world.advance_until(target - self.world.generation(), &within_slice, Some(Instant::now() + SLICE))?;
        }
        Ok(self.world.state())
    }

    /// The first state from `early` to `late` of which `holds` is true. It must be true of `late`, and once
    /// true stay true.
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

    /// Steps up to `most` generations, and stops if `start` comes round again. Gives every population on the way,
    /// that of `start` first. Under a wide rule it also stops at an explosion.
    pub fn watch(&mut self, start: &WorldState, most: u32) -> Result<(Option<Motion>, Vec<u128>), Error> {
        let mut state = start.clone();
        let mut populations = vec![start.population()];
        for period in 1..=most {
            state = self.after(&state, 1)?;
            populations.push(state.population());
            if let Some(shift) = start.shift_to(&state) {
                return Ok((Some(Motion { period, shift }), populations));
            }
            if state.rule.reach() > FURTHEST_SHOWN
                && state.cells.tile_count() > EXPLOSION * start.cells.tile_count().max(4)
            {
                break;
            }
        }
        Ok((None, populations))
    }
}

/// How `state` comes round to itself, if it does so soon enough to make a loop of. A large world gets a shorter look.
/// Where only `part` is wanted and the rest never repeats, it is enough that the part does.
pub fn find_loop(
    state: &WorldState,
    part: Option<Rect>,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Motion>, Error> {
    let longest = u32::try_from((20_000 / state.cells.tile_count().max(1)).clamp(4, 1500)).unwrap_or(4);
    let mut probe = Probe::new(Settings::in_background(budget), progress);
    let whole = probe.watch(state, longest)?.0;
    let Some(part) = part.filter(|_| whole.is_none()) else { return Ok(whole) };
    let alone = WorldState { cells: state.cells.inside(part), ..*state };
    let own = probe.watch(&alone, longest)?.0;
    let periods =
        own.into_iter().chain((1..=longest.min(256)).map(|period| Motion { period, shift: Point::default() }));
    for motion in periods.filter(|_| !alone.cells.is_empty()) {
        let later = probe.after(state, motion.period.into())?.cells;
        if later.inside(part.moved(motion.shift.x, motion.shift.y)) == alone.cells.moved(motion.shift.into()) {
            return Ok(Some(motion));
        }
    }
    Ok(None)
}
