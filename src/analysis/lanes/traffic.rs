//! Sorts a world's cells into the ships that fly through it, and the things that are in their way.
//!
//! A *fixture* is a still life or an oscillator. A *lap* is one period of a ship's flight.

use std::sync::Arc;

use super::flight::Flight;
use crate::analysis::objects::{CellList, Placed, REACH, bounds_of};
use crate::analysis::probe::Probe;
use crate::analysis::renewal::Renewal;
use crate::analysis::separation::{Sought, separated};
use crate::analysis::settling::common_period;
use crate::life::{BinaryRule, Error, Pattern, Point, Rect, TwoStateWorld, WorldState};

/// Ships are followed only in a world with at most this many live cells.
const MOST_CELLS: u128 = 20_000;
/// Ships are followed only within this distance of the origin, so that no product of coordinates overflows.
const FURTHEST: i64 = 1 << 40;
/// A gun is run for this many generations, and then one more period, to see what it fires.
const WARM_UP_GENERATIONS: u32 = 120;

#[derive(Clone)]
pub struct Traffic {
    pub(super) rule: BinaryRule,
    /// The ships that guns fire, and then the other ships. Each has the bounds of its gun or of itself.
    pub(super) flights: Vec<(Rect, Flight)>,
    pub(super) fixtures: Vec<Placed>,
    /// The cells that are neither ships nor fixtures.
    pub(super) unsettled: Pattern,
    /// The unsettled cells, and every phase of every fixture.
    pub(super) obstacles: Pattern,
}

impl Traffic {
    /// The part of the plane in which ships are followed.
    pub const RANGE: Rect = Rect { left: -FURTHEST, top: -FURTHEST, right: FURTHEST, bottom: FURTHEST };

    /// Sorts the cells of `state`, whose edges are ignored. Returns `None` if the world is too large, or does not follow
    /// a two-state rule.
    pub fn of(state: &WorldState, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let Some(TwoStateWorld { alive, rule, .. }) = state.as_two_states() else { return Ok(None) };
        if alive.population() > MOST_CELLS || alive.bounds().is_some_and(|bounds| !Self::RANGE.encloses(bounds)) {
            return Ok(None);
        }
        // The ships are taken out first, since an oscillator that one is about to hit would not be seen to repeat.
        let Some(mut parts) = separated(&alive, rule, Sought::QuickObjects, probe)? else { return Ok(None) };
        let is_moving = |placed: &mut Placed| placed.object.motion.is_moving();
        let mut ships: Vec<Placed> = parts.objects.extract_if(.., is_moving).collect();
        if !parts.leftovers.is_empty() {
            let rest = alive.without(&Pattern::from_cells(ships.iter().flat_map(|ship| ship.at(0))));
            parts = separated(&rest, rule, Sought::ObjectsAndRenewals, probe)?.unwrap_or(parts);
            ships.extend(parts.objects.extract_if(.., is_moving));
        }
        let mut flights = Vec::new();
        for renewal in &parts.renewals {
            flights.extend(fired_by(renewal, rule, probe)?);
        }
        flights.extend(ships.into_iter().filter_map(|ship| Some((ship.bounds()?, Flight::new(ship, 0)?))));
        let fixtures = parts.objects;
        let emitting = parts.renewals.into_iter().flat_map(|renewal| renewal.cells);
        let unsettled = Pattern::from_cells(parts.leftovers.into_iter().chain(emitting));
        let phases = |fixture: &Placed| -> CellList {
            (0..fixture.object.motion.period).flat_map(|generation| fixture.at(generation.into())).collect()
        };
        let obstacles = Pattern::from_cells(fixtures.iter().flat_map(phases)).union(&unsettled);
        Ok(Some(Self { rule, flights, fixtures, unsettled, obstacles }))
    }

    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.flights.iter().map(|(_, flight)| flight)
    }

    /// Returns the flights of the ships and guns whose bounds pass `is_wanted`.
    pub fn flights_from(&self, is_wanted: impl Fn(Rect) -> bool) -> impl Iterator<Item = &Flight> {
        self.flights.iter().filter(move |(source, _)| is_wanted(*source)).map(|(_, flight)| flight)
    }

    /// Returns the period that all the fixtures share.
    pub(super) fn period(&self) -> u32 {
        common_period(self.fixtures.iter().map(|placed| placed.object.motion.period)).unwrap_or(u32::MAX)
    }

    #[must_use]
    pub fn moved(&self, by: Point) -> Self {
        let moved = |Placed { object, offset }: &Placed| Placed {
            object: Arc::clone(object),
            offset: offset.offset(by.x, by.y),
        };
        Self {
            rule: self.rule,
            flights: self.flights.iter().map(|(source, own)| (source.moved(by.x, by.y), own.moved(by))).collect(),
            fixtures: self.fixtures.iter().map(moved).collect(),
            unsettled: self.unsettled.moved(by.into()),
            obstacles: self.obstacles.moved(by.into()),
        }
    }

    /// Returns this traffic with `other` laid over it.
    #[must_use]
    pub fn with(&self, other: &Self) -> Self {
        Self {
            rule: self.rule,
            flights: [&self.flights[..], &other.flights].concat(),
            fixtures: [&self.fixtures[..], &other.fixtures].concat(),
            unsettled: self.unsettled.union(&other.unsettled),
            obstacles: self.obstacles.union(&other.obstacles),
        }
    }

    /// Returns the first lap in which the ship comes within reach of an obstacle.
    pub(super) fn first_contact(&self, flight: &Flight) -> Option<i64> {
        let bounds = self.obstacles.bounds()?.union(flight.sweep(0));
        self.first_contact_between(flight, 0, bounds.longest_side().cast_signed() + REACH)
    }

    fn first_contact_between(&self, flight: &Flight, first: i64, last: i64) -> Option<i64> {
        if !self.obstacles.touches(flight.sweep(first).union(flight.sweep(last)).grown(REACH)) {
            return None;
        }
        if first == last {
            return Some(first);
        }
        let middle = first.midpoint(last);
        self.first_contact_between(flight, first, middle)
            .or_else(|| self.first_contact_between(flight, middle + 1, last))
    }
}

/// Returns a flight for each lane on which `gun` fires, with the gun's bounds. Each begins just clear of the gun.
fn fired_by(gun: &Renewal, rule: BinaryRule, probe: &mut Probe<'_>) -> Result<Vec<(Rect, Flight)>, Error> {
    let mut flights: Vec<(Rect, Flight)> = Vec::new();
    let Some(bounds) = bounds_of(&gun.cells).filter(|_| !gun.motion.is_moving()) else { return Ok(flights) };
    let period = gun.motion.period;
    let age = WARM_UP_GENERATIONS.next_multiple_of(period) + period;
    let later = probe.after(&WorldState::of_cells(gun.cells.iter().copied(), rule), age.into())?;
    let fired = later.alive().without(&Pattern::solid(bounds.grown(REACH)));
    let ships = separated(&fired, rule, Sought::QuickObjects, probe)?.into_iter().flat_map(|parts| parts.objects);
    for flight in ships.filter_map(|ship| Flight::new(ship, age.into())) {
        if flights.iter().any(|(_, known)| known.is_in_step_with(&flight.cells(0), 0, 1)) {
            continue;
        }
        let is_clear = |lap: &i64| !flight.sweep(*lap).overlaps(bounds.grown(REACH));
        let lap = (flight.lap_nearest(bounds.centre())..=0).rev().take_while(is_clear).last().unwrap_or(0);
        let mut flight = flight.begun_at(lap);
        flight.interval = Some(period);
        flights.push((bounds, flight));
    }
    Ok(flights)
}
