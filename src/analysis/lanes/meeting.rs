//! Runs a ship into the fixtures in its way, to see what comes out.
//!
//! A *fixture* is a still life or an oscillator. A *lap* is one period of a ship's flight.

use super::flight::Flight;
use super::lane::LaneEnd;
use super::traffic::Traffic;
use crate::analysis::objects::{Placed, REACH};
use crate::analysis::probe::Probe;
use crate::analysis::separation::{Separation, Sought, separated};
use crate::life::{BinaryRule, Error, Pattern, Rect, WorldState};

/// The fixtures within this many cells of the ship are run with it.
const NEARBY: i64 = 200;
/// The generations between two looks at a meeting.
const STRIDE: u32 = 8;
/// Fixtures that have not recovered after this many generations count as wrecked.
const LONGEST_RECOVERY: i64 = 800;
/// Fixtures that have lost more cells than this count as wrecked.
const MOST_CELLS_LOST: u128 = 60;
/// A meeting that has made more cells than this counts as a crash.
const MOST_CELLS_MADE: u128 = 400;
/// The cells that a meeting has made may be ships only if they outnumber the incoming ship by at most this many.
const MOST_CELLS_IN_SHIPS: u128 = 64;
/// A ship is followed past at most this many fixtures that it does not disturb.
const MOST_NEAR_MISSES: usize = 500;
/// The fixtures within this many cells of a contact must have recovered from a gun's later ships.
const NEAR_THE_CONTACT: i64 = 12;
/// The number of a gun's ships that are sent after the first.
const FOLLOWERS: i64 = 3;
/// A gun's later ships start up to this many laps before the contact, since a ship that comes out may cross their way.
const RUN_UP_LAPS: i64 = 24;

/// The first time that a ship disturbs anything.
pub struct Meeting {
    /// The lap in which the ship was last whole.
    pub lap: i64,
    pub end: LaneEnd,
    /// The ships that come out, if the fixtures recover.
    pub outputs: Vec<Flight>,
}

enum Encounter {
    /// The ship is whole and clear of the fixtures again at this lap.
    NearMiss(i64),
    Meeting(Meeting),
}

/// The fixtures round one place.
struct Surroundings<'a> {
    rule: BinaryRule,
    still: Pattern,
    oscillators: Vec<&'a Placed>,
}

impl<'a> Surroundings<'a> {
    fn of(traffic: &'a Traffic, area: Rect) -> Self {
        let near = traffic.fixtures.iter().filter(|placed| placed.bounds().is_some_and(|own| own.overlaps(area)));
        let (still, oscillators): (Vec<_>, Vec<_>) = near.partition(|placed| placed.object.motion.period == 1);
        Self {
            rule: traffic.rule,
            still: Pattern::from_cells(still.iter().flat_map(|placed| placed.at(0))),
            oscillators,
        }
    }

    fn at(&self, generation: i64) -> Pattern {
        self.still.union(&Pattern::from_cells(self.oscillators.iter().flat_map(|placed| placed.at(generation))))
    }

    fn with_ship(&self, flight: &Flight, generation: i64) -> WorldState {
        WorldState::on_the_plane(self.at(generation).union(&Pattern::from_cells(flight.cells(generation))), self.rule)
    }

    /// Tells whether the next few ships, each `interval` generations behind the last, have the same `outputs` as the
    /// first, which has finished at generation `end`. Each ship appears at lap `first_lap`.
    fn take_more_ships(
        &self,
        (flight, first_lap): (&Flight, i64),
        interval: u32,
        (end, outputs): (i64, &[Flight]),
        probe: &mut Probe<'_>,
    ) -> Result<bool, Error> {
        let start = flight.begun_at(first_lap).start;
        let newcomer = Pattern::from_cells(flight.cells(start));
        let ships = Pattern::from_cells(outputs.iter().flat_map(|output| output.cells(end)));
        let mut state = self.with_ship(flight, start);
        for followers in 1..=FOLLOWERS {
            let busy = probe.after(&state, interval.into())?;
            state = WorldState::on_the_plane(busy.alive().union(&newcomer), self.rule);
            let later = probe.after(&state, end.abs_diff(start).into())?;
            let fixtures = self.at(end + followers * i64::from(interval));
            let expected = fixtures.inside(flight.sweep(0).grown(NEAR_THE_CONTACT)).union(&ships);
            if !expected.without(later.alive()).is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Traffic {
    /// Returns the first meeting of `flight`, or `None` if the ship flies for ever.
    pub(super) fn meeting_of(&self, flight: &Flight, probe: &mut Probe<'_>) -> Result<Option<Meeting>, Error> {
        let mut lap = 0;
        for _ in 0..MOST_NEAR_MISSES {
            let Some(ahead) = self.first_contact(&flight.begun_at(lap)) else { return Ok(None) };
            lap += ahead;
            match self.encounter(&flight.begun_at(lap), lap.min(RUN_UP_LAPS), probe)? {
                Encounter::NearMiss(laps) => lap += laps,
                Encounter::Meeting(meeting) => return Ok(Some(Meeting { lap: lap + meeting.lap, ..meeting })),
            }
        }
        Ok(Some(Meeting { lap, end: LaneEnd::Unknown, outputs: Vec::new() }))
    }

    /// Runs `flight`, whose lap 0 comes within reach of an obstacle, until the outcome is clear. The ship has flown
    /// freely for at least `run_up` laps.
    fn encounter(&self, flight: &Flight, run_up: i64, probe: &mut Probe<'_>) -> Result<Encounter, Error> {
        let ended = |lap, end| Ok(Encounter::Meeting(Meeting { lap, end, outputs: Vec::new() }));
        let surroundings = Surroundings::of(self, flight.sweep(0).grown(NEARBY));
        let mut state = surroundings.with_ship(flight, flight.start);
        let mut generation = flight.start;
        let mut last_whole = flight.start;
        while generation - last_whole < LONGEST_RECOVERY {
            let lap = flight.lap_at(last_whole);
            if self.unsettled.touches(flight.sweep(lap).grown(REACH)) {
                return ended(lap, LaneEnd::Unknown);
            }
            state = probe.step(&state, STRIDE)?;
            generation += i64::from(STRIDE);
            let fixtures = surroundings.at(generation);
            let made = state.alive().without(&fixtures);
            let lost = fixtures.population() + made.population() - state.population();
            let ship = Pattern::from_cells(flight.cells(generation));
            let gained = made.population().saturating_sub(ship.population());
            if lost > MOST_CELLS_LOST || gained > MOST_CELLS_MADE {
                break;
            }
            if lost > 0 || gained > MOST_CELLS_IN_SHIPS {
                continue;
            }
            if made == ship {
                last_whole = generation;
                let lap = flight.lap_at(generation);
                let is_leaving = !self.obstacles.touches(flight.sweep(lap).grown(REACH));
                if is_leaving || !flight.sweep(lap).overlaps(flight.sweep(0).grown(NEARBY / 2)) {
                    return Ok(Encounter::NearMiss(lap.max(1)));
                }
            } else if let Some(mut outputs) = self.as_ships(&made, generation, probe)? {
                if let Some(interval) = flight.interval
                    && !surroundings.take_more_ships((flight, -run_up), interval, (generation, &outputs), probe)?
                {
                    break;
                }
                for output in &mut outputs {
                    output.interval = flight.interval;
                }
                let end = if outputs.is_empty() { LaneEnd::Eaten } else { LaneEnd::Continues };
                return Ok(Encounter::Meeting(Meeting { lap, end, outputs }));
            }
        }
        ended(flight.lap_at(last_whole), LaneEnd::Crash)
    }

    /// Returns the flights of `cells` from `generation` on, if those cells are nothing but ships.
    fn as_ships(&self, cells: &Pattern, generation: i64, probe: &Probe<'_>) -> Result<Option<Vec<Flight>>, Error> {
        let objects = separated(cells, self.rule, Sought::QuickObjects, probe)?.and_then(Separation::into_objects);
        Ok(objects.and_then(|objects| objects.into_iter().map(|ship| Flight::new(ship, generation)).collect()))
    }
}
