//! Looks for steady growth whose period is too long for one watch to show. It keeps one unbroken record of the
//! population, which each look carries further, so that no generation is stepped through twice.
//!
//! A tile is a square of 64 × 64 cells, and work is counted in tiles times generations.

use std::ops::ControlFlow;

use super::allowance::Allowance;
use super::growth::{Growth, has_swollen};
use super::probe::Probe;
use crate::life::{Error, WorldState};

/// The work for all the looks at one world. The period of steady growth may be thousands of generations.
const MOST_WORK: u64 = 45_000_000;
/// This much of the work is never cut short, so that the common guns and puffers are found on any machine.
const SURE_WORK: u64 = 4_000_000;
/// One look may take the work that is left divided by this.
const LOOKS_AFFORDED: u64 = 3;
/// The most generations by which one look lengthens the record.
const LONGEST_LOOK: u128 = 1 << 16;
/// Growth must hold for this many generations beyond the state that is asked about, if the look goes that far.
const LEAST_LEAD: u128 = 512;
/// The record is searched whenever it has grown by a quarter, or by this many generations if that is more.
const SHORTEST_STRETCH: usize = 256;

pub struct GrowthHunt {
    /// The generation at which the search for a verdict began.
    start: u128,
    /// The world at the record's first generation.
    first: WorldState,
    /// The world at the record's last generation.
    last: WorldState,
    populations: Vec<u128>,
    work_done: u64,
}

impl GrowthHunt {
    pub fn new(start: &WorldState) -> Self {
        let populations = vec![start.population()];
        Self { start: start.generation, first: start.clone(), last: start.clone(), populations, work_done: 0 }
    }

    /// Looks for growth that holds from `state` on. Returns it with the earliest state that is known to fit it.
    pub fn look(
        &mut self,
        state: &WorldState,
        allowance: &Allowance,
        probe: &mut Probe<'_>,
    ) -> Result<Option<(Growth, WorldState)>, Error> {
        // A gap is stepped through only while that costs little, since it saves tracing the growth back afterwards.
        let gap = state.generation.saturating_sub(self.last.generation);
        if gap.saturating_mul(state.cells.tile_count().into()) > (SURE_WORK / 4).into() {
            *self = Self { start: self.start, work_done: self.work_done, ..Self::new(state) };
        }
        let affordable = MOST_WORK.saturating_sub(self.work_done) / LOOKS_AFFORDED / state.cells.tile_count().max(1);
        let furthest = self.last.generation.saturating_add(LONGEST_LOOK.min(affordable.into()));
        let end = state.generation.saturating_add(state.generation - self.start).min(furthest);
        while self.last.generation < end {
            let stretch = (self.populations.len() / 4).max(SHORTEST_STRETCH) as u128;
            let stretch = u32::try_from(stretch.min(end - self.last.generation)).unwrap_or(u32::MAX);
            let is_sure = self.work_done < SURE_WORK;
            let mut extend = || self.extend(stretch, probe);
            let is_longer = if is_sure { allowance.insist(extend)? } else { extend()? };
            if !is_longer {
                break;
            }
            let is_far_enough = self.last.generation >= end.min(state.generation.saturating_add(LEAST_LEAD));
            if is_far_enough && let Some(growth) = self.growth_from(state.generation) {
                let broken = growth.last_break(&self.populations, self.first.generation);
                let fitting = broken.map_or(0, |index| index as u128 + 1);
                return Ok(Some((growth, allowance.insist(|| probe.after(&self.first, fitting))?)));
            }
        }
        Ok(None)
    }

    /// Lengthens the record by `generations`. Returns `false`, and adds nothing, if the world explodes meanwhile.
    fn extend(&mut self, generations: u32, probe: &mut Probe<'_>) -> Result<bool, Error> {
        let end = self.last.generation + u128::from(generations);
        let mut populations = Vec::new();
        let mut last = None;
        probe.walk(&self.last, generations, |world| {
            let population = world.extent().population;
            populations.push(population);
            last = (world.generation() == end).then(|| world.state());
            if has_swollen(&self.last, population) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let Some(last) = last else { return Ok(false) };
        self.work_done += last.cells.tile_count().max(1) * u64::from(generations);
        self.populations.append(&mut populations);
        self.last = last;
        Ok(true)
    }

    /// Returns growth that holds from `generation` to the end of the record. Earlier starting points are tried first,
    /// since a longer record can show a longer period.
    fn growth_from(&self, generation: u128) -> Option<Growth> {
        let skipped = usize::try_from(generation - self.first.generation).ok()?;
        let from = |skipped: usize| {
            let populations = self.populations.get(skipped..).filter(|rest| rest.len() >= SHORTEST_STRETCH)?;
            Growth::among(populations, self.first.generation + skipped as u128)
        };
        [0, skipped / 2, skipped].into_iter().filter(|_| skipped < self.populations.len()).find_map(from)
    }
}
