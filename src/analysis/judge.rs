//! Finds what becomes of a world. Nothing is claimed that has not been established.
//!
//! The world is run in leaps of growing length. Each leap is followed by a watch: a run of single generations, which
//! looks for a repeat, for having settled, and for steady growth. Whatever is found is then traced back to its first
//! generation.
//!
//! An emitter is a gun, a puffer or a rake. Milestones are hashes of earlier generations, by which a watch notices a
//! repeat. A tile is a square of 64 × 64 cells.

use super::emitter::Emitter;
use super::growth::{Growth, is_level};
use super::objects::{Motion, Placed};
use super::probe::Probe;
use super::repeats::{Milestones, Watched, least_period};
use super::separation::{Separation, Sought, separate};
use super::settling::{SettledWorld, common_period};
use super::verdict::{Finding, Verdict};
use crate::engine::Settings;
use crate::life::numbers::{greatest_common_divisor, to_f64};
use crate::life::{Edges, Error, Progress, Topology, WorldState};

/// The work, in tiles times generations, that one watch may take.
const WATCH_WORK: u64 = 150_000;
/// The fewest generations that a watch lasts.
const SHORTEST_WATCH: u64 = 128;
/// The most generations that a watch lasts.
const LONGEST_WATCH: u64 = 1 << 16;
/// Every leap but the last is a multiple of this many generations.
const LEAP_UNIT: u128 = 128;
/// Growth that was found earlier is checked for this many periods, within the two limits below.
const RECHECKED_PERIODS: u32 = 4;
const SHORTEST_RECHECK: u32 = 128;
const LONGEST_RECHECK: u32 = 512;
/// The work, in tiles times generations, for all the longer watches of a world that seems to grow in proportion to
/// time. The period of such growth may be thousands of generations.
const GROWTH_WORK: u64 = 45_000_000;
/// The most work, in tiles times generations, for testing a period that has been worked out from a grid's objects.
const TRIAL_WORK: u64 = 1 << 23;
/// Beyond this many generations, a long period is looked for only after the last leap. The leaps before that one do not
/// count as watched.
const THOROUGH_UP_TO: u128 = 1 << 22;
/// A world with this many tiles is large enough for a trial of HashLife to pay.
const TILES_WORTH_A_TRIAL: u64 = 500;
/// How often Petri looks for the emitter of a growing world. One look may fail because the emitter is idle in that
/// generation, or because its first debris is still burning.
const TRIES_AT_AN_EMITTER: u8 = 4;

/// Judges `start`, looking up to `most` generations ahead. If `progress` or a limit ends the search early, the error is
/// returned beside what was found until then.
pub fn judge(start: &WorldState, most: u128, settings: Settings, progress: &Progress) -> (Finding, Result<(), Error>) {
    // The marks of a History rule are dropped, because a spaceship that leaves a trail of them is still a spaceship.
    let start = &match start.as_two_states() {
        Some(world) if start.rule.keeps_history() => start.under_rule(world.rule.into()),
        _ => start.clone(),
    };
    let mut judge = Judge {
        probe: Probe::new(settings, progress),
        start,
        milestones: Milestones::new(start),
        growth: None,
        growth_work: GROWTH_WORK,
        tries_at_an_emitter: 0,
        known: new_finding(Verdict::Unknown, start.clone(), start),
    };
    let outcome = judge.run(start.generation.saturating_add(most));
    (judge.known, outcome)
}

fn new_finding(verdict: Verdict, first: WorldState, watched: &WorldState) -> Finding {
    Finding { verdict, state: first, watched: watched.generation, emitter: None }
}

/// A search for a verdict, with what it has found so far.
struct Judge<'a> {
    probe: Probe<'a>,
    start: &'a WorldState,
    milestones: Milestones,
    growth: Option<Growth>,
    /// The part of `GROWTH_WORK` that has not been spent.
    growth_work: u64,
    tries_at_an_emitter: u8,
    /// The best finding so far, which is the answer if the search ends now.
    known: Finding,
}

impl Judge<'_> {
    /// Leaps and watches by turns, until the verdict is final or generation `last` is reached.
    fn run(&mut self, last: u128) -> Result<(), Error> {
        let mut earlier = self.start.clone();
        let mut generation = self.start.generation;
        loop {
            let elapsed = generation - self.start.generation;
            self.probe.progress.report(to_f64(elapsed) / to_f64((last - self.start.generation).max(1)));
            let state = match self.still_growing(&earlier, generation)? {
                Some(state) => state,
                None => self.look_afresh(&earlier, generation, generation == last)?,
            };
            self.look_for_an_emitter(&state)?;
            if self.known.verdict.is_final() || generation == last {
                return Ok(());
            }
            generation += (elapsed / 2).next_multiple_of(LEAP_UNIT).max(LEAP_UNIT).min(last - generation);
            earlier = state;
        }
    }

    /// Returns the state at `generation`, if growth was found earlier and still goes on there.
    fn still_growing(&mut self, earlier: &WorldState, generation: u128) -> Result<Option<WorldState>, Error> {
        let Some(growth) = self.growth.take() else { return Ok(None) };
        let state = self.probe.after(earlier, generation - earlier.generation)?;
        let length = growth.period.saturating_mul(RECHECKED_PERIODS).clamp(SHORTEST_RECHECK, LONGEST_RECHECK);
        let populations = self.probe.populations(&state, length)?;
        if growth.last_break(&populations, generation).is_some() {
            self.known = new_finding(Verdict::Unknown, earlier.clone(), earlier);
            return Ok(None);
        }
        self.known.watched = generation;
        self.growth = Some(growth);
        Ok(Some(state))
    }

    /// Runs on to `generation`, watches the world there and records what is found. Returns the state at `generation`.
    fn look_afresh(&mut self, earlier: &WorldState, generation: u128, is_last: bool) -> Result<WorldState, Error> {
        let is_thorough = is_last || generation - self.start.generation <= THOROUGH_UP_TO;
        // One long leap lets the automatic choice of engine try HashLife, which the short leaps between milestones
        // never would. Only that choice is wanted from this leap, so its result is dropped.
        if is_thorough && earlier.cells.tile_count() >= TILES_WORTH_A_TRIAL {
            self.probe.after(earlier, generation - earlier.generation)?;
        }
        let state = if is_thorough {
            self.milestones.reach(generation, &mut self.probe)?
        } else {
            self.probe.after(earlier, generation - earlier.generation)?
        };
        let length = self.watch_length(earlier, &state);
        let Watched { repeat, populations } = if is_thorough {
            self.milestones.watch(length, &mut self.probe)?
        } else {
            Milestones::new(&state).watch(length, &mut self.probe)?
        };
        if state.alive().is_empty() {
            let first = self.probe.first(self.start, &state, |_, state| Ok(state.alive().is_empty()))?;
            self.known = new_finding(Verdict::Dies, first, &state);
        } else if let Some(motion) = repeat {
            self.known = self.repeating(&state, motion)?;
        } else if state.topology.size().is_none()
            && let Some(growth) = Growth::among(&populations, generation)
        {
            let first = growth.trace_back(&state, [earlier, self.start], &mut self.probe)?;
            self.known = new_finding(Verdict::Grows { period: growth.period, gains: growth.gains() }, first, &state);
            self.growth = Some(growth);
            self.tries_at_an_emitter = 0;
        } else {
            if is_thorough {
                self.known = new_finding(Verdict::Unknown, state.clone(), &state);
            }
            if (is_level(&populations) && state.topology == Topology::Unlimited) || is_last {
                self.judge_by_objects(&state)?;
            }
        }
        Ok(state)
    }

    /// Returns the generations for which to watch `state`. `earlier` is the world before the last leap. A world that
    /// seems to grow steadily gets a longer watch, which is paid for from `growth_work`.
    fn watch_length(&mut self, earlier: &WorldState, state: &WorldState) -> u32 {
        let elapsed = u64::try_from(state.generation - self.start.generation).unwrap_or(u64::MAX);
        let tiles = state.cells.tile_count().max(1);
        let mut length = (WATCH_WORK / tiles).min(elapsed / 2);
        // A leap is a third of the time so far, so a population that grows in proportion to time gains up to a half.
        let [before, now] = [earlier, state].map(WorldState::population);
        let is_in_proportion = now > self.start.population() && now.saturating_sub(before) <= before / 3 * 2;
        if is_in_proportion && state.topology.size().is_none() && state.rule.as_binary().is_some() {
            length = length.max((self.growth_work / 3 / tiles).min(elapsed.saturating_mul(2)).min(LONGEST_WATCH));
            self.growth_work = self.growth_work.saturating_sub(length * tiles);
        }
        u32::try_from(length.clamp(SHORTEST_WATCH, LONGEST_WATCH)).unwrap_or(u32::MAX)
    }

    /// Returns the finding for `state`, which repeats with `motion`, traced back to the first generation that does so.
    fn repeating(&mut self, state: &WorldState, motion: Motion) -> Result<Finding, Error> {
        let repeats = |probe: &mut Probe<'_>, state: &WorldState| {
            Ok(state.shift_to(&probe.after(state, motion.period.into())?).is_some())
        };
        Ok(new_finding(Verdict::Repeats(motion), self.probe.first(self.start, state, repeats)?, state))
    }

    /// Tries to reach a verdict from the world's objects. If every cell belongs to one, they tell more than watching
    /// can.
    fn judge_by_objects(&mut self, state: &WorldState) -> Result<(), Error> {
        let Some(world) = state.as_two_states() else { return Ok(()) };
        let separation = separate(&world, Sought::Objects, self.probe.budget, self.probe.progress)?;
        let Some(objects) = separation.and_then(Separation::into_objects) else { return Ok(()) };
        if state.topology != Topology::Unlimited {
            let longest = TRIAL_WORK / state.cells.tile_count().max(1);
            if let Some(multiple) = time_to_return(&objects, state.topology)
                && u64::from(multiple) <= longest
                && let Some(motion) = least_period(state, multiple.into(), &mut self.probe)?
            {
                self.known = self.repeating(state, motion)?;
            }
        } else if let Some(settled) = SettledWorld::of(objects, state, &mut self.probe)? {
            if settled.never_meet(&self.probe)? {
                let verdict =
                    settled.as_a_whole().map_or(Verdict::Settles { period: settled.period() }, Verdict::Repeats);
                self.known = new_finding(verdict, settled.trace_back(self.start, state, &mut self.probe)?, state);
            } else if let Some(generation) = settled.apart_until(&self.probe)?.filter(|&until| until > state.generation)
            {
                self.known.verdict = Verdict::ApartUntil(generation);
            }
        }
        Ok(())
    }

    fn look_for_an_emitter(&mut self, state: &WorldState) -> Result<(), Error> {
        if let Some(growth) = &self.growth
            && self.known.emitter.is_none()
            && self.tries_at_an_emitter < TRIES_AT_AN_EMITTER
        {
            self.tries_at_an_emitter += 1;
            self.known.emitter = Emitter::of(state, growth.period, &mut self.probe)?;
        }
        Ok(())
    }
}

/// Returns the generations after which every object of a grid would be back where it is, if none met another. A
/// spaceship can come back only on a torus.
fn time_to_return(objects: &[Placed], topology: Topology) -> Option<u32> {
    let size = topology.size()?;
    let times = objects.iter().map(|placed| {
        let Motion { period, shift } = placed.object.motion;
        let laps = |cells: i64, side: u32| {
            u32::try_from(u64::from(side) / greatest_common_divisor(side.into(), cells.unsigned_abs())).ok()
        };
        let can_return = topology.edges() == Edges::Wrap || !placed.object.motion.is_moving();
        if !can_return {
            return None;
        }
        common_period([laps(shift.x, size.columns())?, laps(shift.y, size.rows())?])?.checked_mul(period)
    });
    common_period(times.collect::<Option<Vec<_>>>()?)
}
