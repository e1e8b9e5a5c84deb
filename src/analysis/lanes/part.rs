//! Fits an eater or a reflector to a lane.
//!
//! A *part* is a group of still lifes and oscillators that takes a ship and recovers. An *inlet* is a way of flying
//! into the part for which that happens. A *leg* is a straight stretch of a ship's route.

use std::sync::Arc;

use super::flight::Flight;
use super::lane::LaneEnd;
use super::routes::Leg;
use super::traffic::Traffic;
use crate::analysis::objects::{CellList, Object, Placed, REACH, bounds_of, orientations};
use crate::analysis::probe::Probe;
use crate::life::numbers::greatest_common_divisor;
use crate::life::{Error, Orientation, Pattern, Point, Rect, WorldState};

/// The longest side of a part.
const LONGEST_SIDE: u64 = 100;
/// The longest side of a part whose inlets are searched for. A larger part must come with the ship that it takes.
const LONGEST_SIDE_SEARCHED: u64 = 48;
/// The longest period of a part whose inlets are searched for.
const LONGEST_PERIOD_SEARCHED: u32 = 30;
/// The most cells in a ship for which inlets are searched.
const LARGEST_SHIP: usize = 20;
/// A part snaps to a place whose middle is within this many cells of the pointer, or within half its own side.
const LEAST_SNAP_DISTANCE: i64 = 8;
/// The most places that are run before the part is left where the pointer is.
const MOST_PLACES_TRIED: usize = 8;

struct Inlet {
    flight: Flight,
    outputs: Vec<Flight>,
}

pub struct Part {
    /// The part's cells, sorted into fixtures and perhaps one ship.
    traffic: Traffic,
    bounds: Rect,
    inlets: Vec<Inlet>,
}

/// A place for a part, where it has been seen to work.
pub struct Snap {
    pub cells: Pattern,
    /// The cells at which the pointer may be, while the part stays in this place.
    pub reach: Rect,
    pub traffic: Traffic,
}

/// A place for a part that has yet to be run.
struct Fit<'a> {
    leg: &'a Leg,
    orientation: Orientation,
    /// The move that follows the orientation.
    offset: Point,
    /// The generations by which the part is advanced, so that it meets the ship in the right phase.
    age: i64,
    /// Whether a ship that leaves the part flies along a known leg, as it does when a loop is closed.
    is_joining: bool,
    distance_squared: i64,
}

impl Fit<'_> {
    fn apply(&self, cells: impl IntoIterator<Item = Point>) -> CellList {
        cells.into_iter().map(|cell| self.orientation.image(cell).offset(self.offset.x, self.offset.y)).collect()
    }
}

impl Part {
    /// Returns `held` as a part, if it can take the ship that it comes with, or else any ship that flies in `world`.
    pub fn of(held: &Traffic, world: &Traffic, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let Some(bounds) = held.obstacles.bounds() else { return Ok(None) };
        if !held.unsettled.is_empty() || held.flights.len() > 1 || bounds.longest_side() > LONGEST_SIDE {
            return Ok(None);
        }
        let mut part = Self { traffic: held.clone(), bounds, inlets: Vec::new() };
        if let Some(own) = held.flights().next() {
            part.try_inlet(own.clone(), probe)?;
        } else {
            let mut kinds: Vec<&Object> = world.flights().map(Flight::object).collect();
            kinds.sort_by_key(|ship| &ship.apgcode);
            kinds.dedup_by_key(|ship| &ship.apgcode);
            for ship in kinds.into_iter().filter(|ship| ship.phases[0].len() <= LARGEST_SHIP) {
                part.search_for_inlets(ship, probe)?;
            }
        }
        Ok((!part.inlets.is_empty()).then_some(part))
    }

    fn try_inlet(&mut self, flight: Flight, probe: &mut Probe<'_>) -> Result<(), Error> {
        if let Some(meeting) = self.traffic.meeting_of(&flight, probe)?
            && matches!(meeting.end, LaneEnd::Eaten | LaneEnd::Continues)
        {
            self.inlets.push(Inlet { flight, outputs: meeting.outputs });
        }
        Ok(())
    }

    /// Flies `ship` at the part from every direction, on every lane, and at every time that makes a difference.
    fn search_for_inlets(&mut self, ship: &Object, probe: &mut Probe<'_>) -> Result<(), Error> {
        let period = self.traffic.period();
        if period > LONGEST_PERIOD_SEARCHED || self.bounds.longest_side() > LONGEST_SIDE_SEARCHED {
            return Ok(());
        }
        let mut headings: Vec<Flight> = Vec::new();
        for cells in orientations(&ship.phases[0], self.traffic.rule) {
            let Some(object) = Object::with_period(&cells, self.traffic.rule, ship.motion.period) else { continue };
            if !headings.iter().any(|known| known.find_phase(&cells).is_some()) {
                headings.extend(Flight::new(Placed { object: Arc::new(object), offset: self.bounds.centre() }, 0));
            }
        }
        let distance = (self.bounds.width() + self.bounds.height()).cast_signed() / 2 + LEAST_SNAP_DISTANCE;
        for heading in headings {
            let shift = heading.motion().shift;
            let aside = if shift.y == 0 { Point::new(0, 1) } else { Point::new(1, 0) };
            // A ship that moves two cells in a period meets the part differently if it starts one cell further on.
            let cells_in_a_lap = greatest_common_divisor(shift.x.unsigned_abs(), shift.y.unsigned_abs()).cast_signed();
            for along in 0..cells_in_a_lap {
                let first = Point::new(shift.x * along / cells_in_a_lap, shift.y * along / cells_in_a_lap);
                for lane in -distance..=distance {
                    let flight = heading.moved(first).moved(aside.times(lane)).begun_at(-distance);
                    for delay in 0..period {
                        self.try_inlet(flight.clone().delayed(delay.into()), probe)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns the best place near `pointer` in which the part takes the ship of one of `legs`. The part must lie within
    /// `room`, and clear of everything in `world`.
    pub fn snap(
        &self,
        (world, legs): (&Traffic, &[Leg]),
        room: Rect,
        pointer: Point,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Snap>, Error> {
        let mut fits = Vec::new();
        for leg in legs {
            for inlet in &self.inlets {
                for orientation in Orientation::all() {
                    fits.extend(self.fits(inlet, orientation, leg, legs, pointer));
                }
            }
        }
        fits.sort_by_key(|fit| (!fit.is_joining, fit.distance_squared));
        let ships = Pattern::from_cells(world.flights().filter(|own| own.start == 0).flat_map(|own| own.cells(0)));
        let taken = world.obstacles.union(&ships);
        let free = fits.iter().filter_map(|fit| {
            let cells = fit.apply(self.traffic.fixtures.iter().flat_map(|placed| placed.at(fit.age)));
            let is_free = |&cell: &Point| !taken.touches(Rect::sized(cell, 1, 1).grown(REACH));
            let bounds = bounds_of(&cells).filter(|bounds| room.encloses(bounds.grown(REACH)))?;
            cells.iter().all(is_free).then(|| (fit, Pattern::from_cells(cells), bounds))
        });
        for (fit, cells, bounds) in free.take(MOST_PLACES_TRIED) {
            let Some(traffic) = Traffic::of(&WorldState::on_the_plane(cells.clone(), world.rule), probe)? else {
                continue;
            };
            let flight = &fit.leg.flight;
            if let Some(meeting) = world.with(&traffic).meeting_of(flight, probe)?
                && matches!(meeting.end, LaneEnd::Eaten | LaneEnd::Continues)
                && flight.sweep(meeting.lap).overlaps(bounds.grown(LEAST_SNAP_DISTANCE))
            {
                let reach = Rect::sized(bounds.centre(), 1, 1).grown(self.snap_distance() + REACH);
                return Ok(Some(Snap { cells, reach, traffic }));
            }
        }
        Ok(None)
    }

    fn snap_distance(&self) -> i64 {
        (self.bounds.longest_side().cast_signed() / 2).max(LEAST_SNAP_DISTANCE)
    }

    /// Returns the places near `pointer` in which the oriented `inlet` lies on `leg`, which is one of `legs`.
    fn fits<'a>(
        &self,
        inlet: &Inlet,
        orientation: Orientation,
        leg: &'a Leg,
        legs: &[Leg],
        pointer: Point,
    ) -> Vec<Fit<'a>> {
        let shift = leg.flight.motion().shift;
        let entry: CellList = inlet.flight.cells(0).into_iter().map(|cell| orientation.image(cell)).collect();
        let is_heading_alike = orientation.image(inlet.flight.motion().shift) == shift;
        let Some((generation, offset)) = leg.flight.find_phase(&entry).filter(|_| is_heading_alike) else {
            return Vec::new();
        };
        let middle = orientation.image(self.bounds.centre()).offset(offset.x, offset.y);
        let nearest = leg.flight.lap_nearest(pointer) - leg.flight.lap_nearest(middle);
        let distance = self.snap_distance();
        let mut fits = Vec::new();
        for laps in nearest - distance..=nearest + distance {
            let middle = middle.offset(laps * shift.x, laps * shift.y);
            let [x, y] = [middle.x - pointer.x, middle.y - pointer.y];
            let lap = leg.flight.lap_nearest(middle);
            if x.abs().max(y.abs()) > distance || lap <= 0 || leg.end.is_some_and(|(last, _)| lap > last) {
                continue;
            }
            let mut fit = Fit {
                leg,
                orientation,
                offset: offset.offset(laps * shift.x, laps * shift.y),
                age: -(generation + laps * leg.flight.period()),
                is_joining: false,
                distance_squared: x * x + y * y,
            };
            fit.is_joining = inlet.outputs.iter().any(|output| {
                let cells = fit.apply(output.cells(output.start));
                let (generation, period) = (output.start - fit.age, self.traffic.period());
                legs.iter().any(|other| other.end.is_some() && other.flight.is_in_step_with(&cells, generation, period))
            });
            fits.push(fit);
        }
        fits
    }
}
