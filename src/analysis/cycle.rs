//! Finds whether a whole world is already repeating, and what following it through one period would cost.

use std::ops::ControlFlow;

use super::objects::Motion;
use super::probe::Probe;
use crate::engine::{Extent, Settings};
use crate::life::{Error, MemoryBudget, Progress, TwoStateWorld, WorldState};

/// The search for a cycle ends after this many generations.
const LONGEST_CYCLE: u64 = 10_000;
/// The search also ends when the starting number of tiles (squares of 64 × 64 cells) times the generations reaches
/// this.
const MOST_TILE_STEPS: u64 = 4_000_000;
/// A world has outgrown its start once its population passes this many times the first, plus `GROWTH_ALLOWANCE`.
const GROWTH_FACTOR: u128 = 8;
const GROWTH_ALLOWANCE: u128 = 2000;
/// A world has also outgrown its start once its width or height has gained this many cells.
const SPREAD_ALLOWANCE: u64 = 600;

/// One period of a world that repeats as a whole. Both fields are the same in every phase.
pub struct Cycle {
    pub motion: Motion,
    /// The sum of the populations of all its phases.
    pub cell_steps: u128,
}

impl Cycle {
    /// Returns the world's cycle, if the world soon comes back to what it is now.
    pub fn of(world: &TwoStateWorld, budget: MemoryBudget, progress: &Progress) -> Result<Option<Self>, Error> {
        let start = WorldState {
            cells: world.alive.clone().into(),
            rule: world.rule.into(),
            topology: world.topology,
            generation: 0,
        };
        let longest = (MOST_TILE_STEPS / start.cells.tile_count().max(1)).min(LONGEST_CYCLE);
        let first = Extent::of(&world.alive);
        let mut found = None;
        let mut period = 0;
        let mut cell_steps = 0;
        let mut probe = Probe::new(Settings::in_background(budget), progress);
        let walked = probe.walk(&start, u32::try_from(longest).unwrap_or(u32::MAX), |later| {
            let extent = later.extent();
            period += 1;
            cell_steps += extent.population;
            if extent.population == first.population
                && sides(&extent) == sides(&first)
                && let Some(shift) = start.shift_to(&later.state())
            {
                found = Some(Self { motion: Motion { period, shift }, cell_steps });
            }
            if found.is_some() || has_outgrown(&extent, &first) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        // A world that outgrows its budget or the coordinates has no cycle to follow, but can still be counted.
        if walked == Err(Error::Cancelled) {
            return Err(Error::Cancelled);
        }
        Ok(found)
    }
}

fn sides(extent: &Extent) -> [u64; 2] {
    extent.bounds.map_or([0; 2], |bounds| [bounds.width(), bounds.height()])
}

/// Tells whether a world has grown or spread so far since `first` that it is not worth waiting for it to come back.
fn has_outgrown(now: &Extent, first: &Extent) -> bool {
    let has_spread = |axis: usize| sides(now)[axis] > sides(first)[axis].saturating_add(SPREAD_ALLOWANCE);
    now.population > GROWTH_FACTOR * first.population + GROWTH_ALLOWANCE || has_spread(0) || has_spread(1)
}
