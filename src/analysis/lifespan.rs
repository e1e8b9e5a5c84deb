//! Finds exactly when a bounded grid starts to repeat, with what period, and how many cells it then has.
//!
//! The *horizon* is the generation up to which a repeat has been looked for.

use super::probe::Probe;
use super::repeats::Milestones;
use crate::life::{Error, WorldState};

const FIRST_HORIZON: u32 = 128;
/// Each horizon is this many times as far as the one before.
const HORIZON_GROWTH: u32 = 3;

/// The way in which a grid repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settling {
    /// The first generation that ever comes round again, counted from the start.
    pub generation: u32,
    pub period: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifespan {
    /// This is `None` if no two generations up to the limit are the same.
    pub settling: Option<Settling>,
    /// The population at the generation of settling, or else at the limit.
    pub population: u128,
}

/// Runs the bounded grid `start` until it repeats an earlier generation, for at most `limit` generations.
pub fn lifespan(start: &WorldState, limit: u32, probe: &mut Probe<'_>) -> Result<Lifespan, Error> {
    let mut milestones = Milestones::new(start);
    let mut horizon = FIRST_HORIZON.min(limit);
    loop {
        let late = milestones.reach(start.generation + u128::from(horizon), probe)?;
        if let Some(motion) = milestones.watch(1, probe)?.repeat {
            let period = motion.period;
            let settled = probe.first(start, &late, |probe, state| {
                Ok(state.shift_to(&probe.after(state, period.into())?).is_some())
            })?;
            let generation = u32::try_from(settled.generation - start.generation).unwrap_or(u32::MAX);
            // A watch may also find a repeat that ends just past the limit. Leaving it out keeps the limit exact.
            if generation.saturating_add(period) <= limit {
                return Ok(Lifespan {
                    settling: Some(Settling { generation, period }),
                    population: settled.population(),
                });
            }
        }
        if horizon == limit {
            return Ok(Lifespan { settling: None, population: late.population() });
        }
        horizon = horizon.saturating_mul(HORIZON_GROWTH).min(limit);
    }
}
