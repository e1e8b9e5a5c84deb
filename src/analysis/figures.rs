//! The figures by which hobbyists describe something that repeats.

use std::ops::{ControlFlow, RangeInclusive};

use super::objects::{CellList, Motion, Object, Patience, normalised, orientations};
use super::probe::Probe;
use super::rule_range::RuleRange;
use crate::life::numbers::to_f64;
use crate::life::{BinaryRule, Cells, Error, Pattern, Topology, WorldState};

/// The most work, in tiles times generations, that is spent on any figures.
const MOST_WORK: u64 = 8_000_000;
/// The most work, in tiles times generations, for a map of each cell's period, which needs every phase in memory at
/// once.
const MOST_WORK_FOR_A_MAP: u64 = 20_000;
/// The most work, in cells times generations, that is spent on an apgcode.
const MOST_WORK_FOR_A_CODE: u128 = 1_000_000;
/// A pattern that is wider or taller than this gets no apgcode.
const LONGEST_SIDE_FOR_A_CODE: u64 = 4000;
/// A pattern with more live cells than this gets no modulus.
const MOST_CELLS_FOR_A_MOD: u128 = 1_000_000;
/// A pattern must be narrower and shorter than this to get a modulus, so that turning it cannot overflow.
const SIDE_LIMIT_FOR_A_MOD: u64 = 1 << 60;

#[derive(Clone, Debug)]
pub struct Figures {
    /// The code that Catagolue gives the pattern. On a grid, there is one only if the pattern would do the same with no
    /// edges.
    pub apgcode: Option<String>,
    /// The rules in which the pattern works. It is given only if there is an apgcode and the rule is isotropic.
    pub rule_range: Option<RuleRange>,
    /// The generations until the pattern is back in any orientation. On a grid, this is given only if there is an
    /// apgcode.
    pub modulus: Option<u32>,
    pub populations: RangeInclusive<u128>,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The cells that change in the course of a period. A spaceship has no rotor.
    pub rotor: Option<Rotor>,
}

#[derive(Clone, Debug)]
pub struct Rotor {
    /// The number of cells that change.
    pub cells: u128,
    /// The number of live cells that never change.
    pub stator: u128,
    /// Each period that a cell has, shortest first, with the cells that have it. The list is empty for a pattern that
    /// is too large.
    pub by_period: Vec<(u32, Pattern)>,
}

impl Rotor {
    /// Returns the share of the oscillator's cells that belong to the rotor.
    pub fn volatility(&self) -> f64 {
        to_f64(self.cells) / to_f64(self.cells + self.stator)
    }
}

impl Figures {
    /// Measures `state`, which repeats with `motion`. Returns `None` if running one period is too much work.
    pub fn of(state: &WorldState, motion: Motion, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let work = state.cells.tile_count().saturating_mul(motion.period.into());
        if work > MOST_WORK {
            return Ok(None);
        }
        let mut phases = Vec::new();
        let mut populations = state.population()..=state.population();
        let mut changes = 0;
        let mut changing = Pattern::default();
        let mut last = state.cells.clone();
        probe.walk(state, motion.period, |world| {
            populations = world.population().min(*populations.start())..=world.population().max(*populations.end());
            let difference = last.unlike(world.cells());
            changes += difference.population();
            if !motion.is_moving() {
                changing = changing.union(&difference);
            }
            last = world.cells().clone();
            if work <= MOST_WORK_FOR_A_MAP {
                phases.push(last.clone());
            }
            ControlFlow::Continue(())
        })?;
        let rotor = (!motion.is_moving()).then(|| Rotor {
            cells: changing.population(),
            stator: state.cells.occupied().without(&changing).population(),
            by_period: by_period(&phases, state.cells.occupied().union(&changing)),
        });
        let object = as_object(state, motion);
        let rule_range = object.as_ref().and_then(|(object, rule)| RuleRange::of(object, *rule));
        let apgcode = object.map(|(object, _)| object.apgcode);
        let is_its_own_period = state.topology == Topology::Unlimited || apgcode.is_some();
        Ok(Some(Self {
            apgcode,
            rule_range,
            modulus: if is_its_own_period { modulus(state, motion.period, probe)? } else { None },
            populations,
            heat: to_f64(changes) / f64::from(motion.period),
            rotor,
        }))
    }
}

/// Sorts the cells of `unsorted` by the period with which each repeats in `phases`, which make up one whole period.
fn by_period(phases: &[Cells], mut unsorted: Pattern) -> Vec<(u32, Pattern)> {
    let mut found = Vec::new();
    for (period, length) in (1..).zip(1..=phases.len()).filter(|&(_, length)| phases.len().is_multiple_of(length)) {
        let pairs = phases.iter().zip(&phases[length..]);
        // A cell that differs between two phases `length` apart does not repeat with this period.
        let longer = pairs.fold(Pattern::default(), |all, (phase, later)| all.union(&phase.unlike(later)));
        let own = unsorted.without(&longer);
        unsorted = unsorted.intersection(&longer);
        if !own.is_empty() {
            found.push((period, own));
        }
    }
    found
}

/// Returns `state` as an object with its rule, if it is small enough and repeats with `motion` on the unlimited plane
/// too.
fn as_object(state: &WorldState, motion: Motion) -> Option<(Object, BinaryRule)> {
    let world = state.as_two_states()?;
    let bounds = world.alive.bounds()?;
    if world.alive.population().saturating_mul(motion.period.into()) > MOST_WORK_FOR_A_CODE
        || bounds.longest_side() > LONGEST_SIDE_FOR_A_CODE
    {
        return None;
    }
    let patience = Patience::for_known_period(motion.period, state.topology);
    let object = Object::of(&shape_of(state), world.rule, patience)?;
    (object.motion == motion).then_some((object, world.rule))
}

fn shape_of(state: &WorldState) -> CellList {
    normalised(&state.alive().cells().collect::<CellList>()).0
}

/// Returns the generations until `state` is back in any orientation. Only a half, a third, a quarter and a sixth of
/// `period` are tried, because a turn or a flip undoes itself when it is done 2, 3, 4 or 6 times.
fn modulus(state: &WorldState, period: u32, probe: &mut Probe<'_>) -> Result<Option<u32>, Error> {
    let is_small = state.population() <= MOST_CELLS_FOR_A_MOD
        && state.cells.bounds().is_some_and(|bounds| bounds.longest_side() < SIDE_LIMIT_FOR_A_MOD);
    if !is_small {
        return Ok(None);
    }
    let Some(world) = state.as_two_states() else { return Ok(None) };
    let shape = shape_of(state);
    for generations in
        [6, 4, 3, 2].into_iter().filter(|&divisor| period.is_multiple_of(divisor)).map(|divisor| period / divisor)
    {
        let later = probe.after(state, generations.into())?;
        if later.population() == state.population() {
            let later = shape_of(&later);
            if orientations(&shape, world.rule).contains(&later) {
                return Ok(Some(generations));
            }
        }
    }
    Ok(Some(period))
}
