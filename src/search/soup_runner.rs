//! Runs one soup at a time until it has settled.
//!
//! Nearly every soup runs in a small world, from which its escaping gliders are taken, until nothing changes any more.
//! That proves that it has settled. The rest, which reach the small world's rim or hold an oscillator of another
//! period, go on in an unlimited world. There the population is sampled, and once the samples repeat, the cells are
//! split into objects that are then proved never to meet.
//!
//! A soup is a small random pattern. An object is a still life, an oscillator or a spaceship.

use std::collections::BTreeMap;

use super::clumps::KnownClumps;
use super::gliders::Gliders;
use super::growers::Growers;
use crate::analysis::{CellList, Placed, Probe, SettledWorld, Sought, name_or_code};
use crate::engine::{EngineChoice, Settings, SmallWorld, SmallWorldStop};
use crate::life::numbers::counted;
use crate::life::{BinaryRule, Error, MemoryBudget, Pattern, Point, Progress, WorldState};
use crate::world::World;

/// The generations between samples of the population. Most periods divide this number.
const STRIDE: u32 = 24;
/// The longest period of the population, counted in samples, that is noticed before the last generation.
const LONGEST_LAG: usize = 30;
/// The passes of a small world between two looks for an escaping glider.
const PASSES_PER_LOOK: u32 = 6;
/// The passes between two comparisons of a small world with its past. Their generations are a multiple of most periods.
const PASSES_PER_SUMMARY: u32 = 5 * PASSES_PER_LOOK;
/// A soup with more cells than this is compared with its past, and counted, at every look, since it may be exploding.
const CROWDED: u32 = 1500;
/// The number of samples after which a soup is first searched for what makes it grow. Later searches follow whenever
/// the number has doubled.
const SAMPLES_BEFORE_GROWTH: usize = 64;

/// The points at which a soup is given up.
#[derive(Clone, Copy)]
pub struct SoupLimits {
    pub most_generations: u32,
    pub most_cells: u32,
    /// The most cells with which a soup goes on in an unlimited world, where it costs far more.
    pub cells_worth_moving: u32,
    /// Whether a soup that is still changing at the last generation is searched for long periods, which is slow.
    pub seeks_long_periods: bool,
}

impl SoupLimits {
    const USUAL: Self =
        Self { most_generations: 60_000, most_cells: 10_000, cells_worth_moving: 10_000, seeks_long_periods: true };
}

/// The objects that a soup has settled into, as they are at `generation`.
pub struct Ash {
    pub objects: Vec<Placed>,
    pub generation: u128,
    /// The generation at which the soup was seen to have settled, which is usually a few hundred after it did.
    pub rough_lifespan: u128,
}

impl Ash {
    /// Describes the objects, such as `2 × block, glider`. Only the first few kinds are named.
    pub fn in_words(&self, rule: BinaryRule) -> String {
        const MOST_KINDS_NAMED: usize = 3;
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for placed in &self.objects {
            *counts.entry(&placed.object.apgcode).or_default() += 1;
        }
        if counts.is_empty() {
            return "nothing".into();
        }
        if counts.len() > MOST_KINDS_NAMED {
            return counted(self.objects.len(), "object");
        }
        let kinds = counts.into_iter().map(|(apgcode, count)| {
            let name = name_or_code(apgcode, rule);
            if count == 1 { name } else { format!("{count} × {name}") }
        });
        kinds.collect::<Vec<_>>().join(", ")
    }

    /// Returns the cells of each object at `generation`, as if the objects had always been there.
    pub fn objects_at(&self, generation: i64) -> impl Iterator<Item = CellList> {
        let later = generation - i64::try_from(self.generation).unwrap_or(0);
        self.objects.iter().map(move |placed| placed.at(later))
    }
}

pub enum SoupOutcome {
    Settled(Ash),
    /// The soup was given up, since two looks in a row found the gun, puffer, rake or replicator that has this name.
    Growing(String),
    /// The soup exploded, or did not settle in time.
    Unsettled,
}

/// Runs soups one after another, and remembers what it has seen in them.
pub struct SoupRunner<'a> {
    limits: SoupLimits,
    rule: BinaryRule,
    small_world: SmallWorld,
    gliders: Gliders,
    world: World,
    /// Runs cells ahead for the checks that the objects have settled.
    pub probe: Probe<'a>,
    known: KnownClumps,
    growers: Growers,
}

impl<'a> SoupRunner<'a> {
    pub fn new(rule: BinaryRule, budget: MemoryBudget, progress: &'a Progress) -> Self {
        let settings = Settings { engine: EngineChoice::Tiles, budget, ..Settings::in_background(budget) };
        Self {
            limits: SoupLimits::USUAL,
            rule,
            small_world: SmallWorld::new(rule),
            gliders: Gliders::new(rule),
            world: World::from_state(WorldState::default(), settings),
            probe: Probe::new(settings, progress),
            known: KnownClumps::new(rule),
            growers: Growers::new(rule),
        }
    }

    #[must_use]
    pub fn with_limits(self, limits: SoupLimits) -> Self {
        Self { limits, ..self }
    }

    /// Returns what `cells` settle into, or `None` if they are given up.
    pub fn ash_of(&mut self, cells: impl IntoIterator<Item = Point>) -> Result<Option<Ash>, Error> {
        match self.settle(WorldState::of_cells(cells, self.rule)) {
            Ok(SoupOutcome::Settled(ash)) => Ok(Some(ash)),
            Ok(SoupOutcome::Growing(_) | SoupOutcome::Unsettled) | Err(Error::OutOfMemory { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Runs `soup`, which must be at generation 0, until it has settled or is given up.
    pub fn settle(&mut self, soup: WorldState) -> Result<SoupOutcome, Error> {
        if !self.small_world.load(soup.alive()) {
            return self.settle_in_a_world(soup);
        }
        let (passes, is_quiet) = self.run_in_the_small_world()?;
        let generation = u128::from(passes * SmallWorld::PASS);
        if is_quiet {
            let Some(mut objects) = self.known.objects_in(&mut self.small_world, &mut self.probe)? else {
                return self.settle_in_a_world(soup);
            };
            objects.extend(self.gliders.placed(passes));
            return Ok(SoupOutcome::Settled(Ash { objects, generation, rough_lifespan: generation }));
        }
        let is_out_of_time = generation + u128::from(STRIDE) >= self.limits.most_generations.into();
        if self.small_world.summary().0 > self.limits.cells_worth_moving
            || (is_out_of_time && !self.limits.seeks_long_periods)
        {
            return Ok(SoupOutcome::Unsettled);
        }
        let gliders = Pattern::from_cells(self.gliders.placed(passes).flat_map(|placed| placed.at(0)));
        self.settle_in_a_world(WorldState {
            cells: self.small_world.pattern().union(&gliders).into(),
            generation,
            ..soup
        })
    }

    /// Runs the small world until it is quiet, or is no longer the place for its soup. Returns the number of passes,
    /// and whether it is quiet.
    fn run_in_the_small_world(&mut self) -> Result<(u32, bool), Error> {
        self.gliders.clear();
        let mut hashes = Vec::new();
        let mut passes = 0;
        let mut is_crowded = false;
        while passes * SmallWorld::PASS < self.limits.most_generations - STRIDE {
            let until_look = PASSES_PER_LOOK - passes % PASSES_PER_LOOK;
            let (done, stop) = self.small_world.advance(until_look, self.gliders.ways(passes));
            passes += done;
            match stop {
                SmallWorldStop::Quiet => return Ok((passes, true)),
                SmallWorldStop::AtTheRim => break,
                SmallWorldStop::Trespass if !self.gliders.put_back(&mut self.small_world, passes) => break,
                SmallWorldStop::Trespass => {}
                SmallWorldStop::Done => while self.gliders.take_one_out(&mut self.small_world, passes) {},
            }
            if passes.is_multiple_of(if is_crowded { PASSES_PER_LOOK } else { PASSES_PER_SUMMARY }) {
                self.probe.progress.check()?;
                let (population, hash) = self.small_world.summary();
                if population > self.limits.most_cells || hashes.contains(&hash) {
                    break;
                }
                hashes.push(hash);
                is_crowded = population > CROWDED;
            }
        }
        Ok((passes, false))
    }

    pub(super) fn settle_in_a_world(&mut self, start: WorldState) -> Result<SoupOutcome, Error> {
        let last = u128::from(self.limits.most_generations);
        self.world.set_state(start);
        let mut populations = Vec::new();
        // A try is an attempt to prove that the soup has settled. After each failure the wait, `patience`, doubles.
        let mut next_try = 0;
        let mut patience = u128::from(STRIDE);
        let mut grower = None;
        while self.world.generation() < last {
            self.world.advance_until(STRIDE.into(), self.probe.progress, None)?;
            let generation = self.world.generation();
            let population = self.world.extent().population;
            if population > self.limits.most_cells.into() {
                break;
            }
            populations.push(population);
            if (generation >= next_try && repeating_samples(&populations).is_some()) || generation >= last {
                // The population may repeat by chance while the soup is still active, and looking for long periods is
                // slow then. So the first try looks only for short ones.
                let is_quick = if generation < last { next_try == 0 } else { !self.limits.seeks_long_periods };
                let sought = if is_quick { Sought::QuickObjects } else { Sought::Objects };
                let settled = self.known.settled_world(&self.world.state(), sought, &mut self.probe)?;
                if let Some(settled) = &settled
                    && settled.never_meet(&self.probe)?
                {
                    let quiet_for = repeating_samples(&populations).unwrap_or(0) as u128 * u128::from(STRIDE);
                    let objects = settled.objects().cloned().collect();
                    return Ok(SoupOutcome::Settled(Ash {
                        objects,
                        generation,
                        rough_lifespan: generation - quiet_for,
                    }));
                }
                // If the objects are going to meet, there is no point in trying again before they do.
                let meeting = match settled {
                    Some(settled) => settled.apart_until(&self.probe)?,
                    None => None,
                };
                patience *= 2;
                next_try = meeting.unwrap_or(0).max(generation + patience);
            }
            if populations.len() >= SAMPLES_BEFORE_GROWTH && populations.len().is_power_of_two() {
                let latest = (&populations[populations.len() / 2..], STRIDE);
                let name = self.growers.name(&self.world.state(), latest, &mut self.known, &mut self.probe)?;
                match name {
                    Some(name) if grower.as_ref() == Some(&name) => return Ok(SoupOutcome::Growing(name)),
                    _ => grower = name,
                }
            }
        }
        // A soup that has reached a limit gets its second look there.
        if let Some(name) = grower {
            let latest = (&populations[populations.len() / 2..], STRIDE);
            if self.growers.name(&self.world.state(), latest, &mut self.known, &mut self.probe)?.as_ref() == Some(&name)
            {
                return Ok(SoupOutcome::Growing(name));
            }
        }
        Ok(SoupOutcome::Unsettled)
    }

    /// Returns the first generation from which `soup` is just the objects of its `ash`.
    pub fn lifespan(&mut self, soup: &WorldState, ash: Ash) -> Result<u128, Error> {
        let cells = Pattern::from_cells(ash.objects.iter().flat_map(|placed| placed.at(0)));
        let state = WorldState { cells: cells.into(), generation: ash.generation, ..*soup };
        let Some(settled) = SettledWorld::of(ash.objects, &state, &mut self.probe)? else { return Ok(ash.generation) };
        Ok(settled.trace_back(soup, &state, &mut self.probe)?.generation)
    }
}

/// If each of the last few samples equals the one that lies a fixed number of samples before it, returns for how many
/// samples that has been so.
fn repeating_samples(populations: &[u128]) -> Option<usize> {
    (1..=LONGEST_LAG).take_while(|lag| 2 * lag + 2 <= populations.len()).find_map(|lag| {
        let latest = populations.iter().rev();
        let equal = latest.clone().zip(latest.skip(lag)).take_while(|(now, before)| now == before).count();
        (equal >= lag + 2).then_some(equal)
    })
}
