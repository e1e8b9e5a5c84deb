//! A spaceship on its way, whose place is known in every generation.
//!
//! A *lap* is one period of the ship's flight.

use std::sync::Arc;

use crate::analysis::objects::{CellList, Motion, Object, Placed, bounds_of, normalised};
use crate::life::{Point, Rect};

#[derive(Clone, Debug)]
pub struct Flight {
    ship: Placed,
    /// The generation at which lap 0 begins.
    pub start: i64,
    /// The bounds of all the phases of lap 0.
    sweep: Rect,
    /// The generations until the next ship comes the same way, if this one is from a gun.
    pub interval: Option<u32>,
}

impl Flight {
    /// Makes the flight of `ship`, which has its first phase at generation `start`. Returns `None` if it does not move.
    pub fn new(ship: Placed, start: i64) -> Option<Self> {
        let own = ship.object.phases.iter().filter_map(|cells| bounds_of(cells)).reduce(Rect::union)?;
        let sweep = own.moved(ship.offset.x, ship.offset.y);
        ship.object.motion.is_moving().then_some(Self { ship, start, sweep, interval: None })
    }

    pub fn object(&self) -> &Object {
        &self.ship.object
    }

    pub fn motion(&self) -> Motion {
        self.ship.object.motion
    }

    pub fn period(&self) -> i64 {
        self.motion().period.into()
    }

    pub fn cells(&self, generation: i64) -> CellList {
        self.ship.at(generation - self.start)
    }

    pub fn lap_at(&self, generation: i64) -> i64 {
        (generation - self.start).div_euclid(self.period())
    }

    /// Returns the bounds of all the phases of `lap`.
    pub fn sweep(&self, lap: i64) -> Rect {
        let flown = self.motion().shift.times(lap);
        self.sweep.moved(flown.x, flown.y)
    }

    /// Returns the lap in which the ship passes nearest to `place`.
    pub fn lap_nearest(&self, place: Point) -> i64 {
        let (Point { x, y }, from) = (self.motion().shift, self.sweep.centre());
        let length = x * x + y * y;
        ((place.x - from.x) * x + (place.y - from.y) * y + length / 2).div_euclid(length)
    }

    #[must_use]
    pub fn moved(&self, by: Point) -> Self {
        let ship = Placed { object: Arc::clone(&self.ship.object), offset: self.ship.offset.offset(by.x, by.y) };
        Self { ship, sweep: self.sweep.moved(by.x, by.y), ..*self }
    }

    /// Returns the flight of a ship that takes the same way so many `generations` later.
    #[must_use]
    pub fn delayed(self, generations: i64) -> Self {
        Self { start: self.start + generations, ..self }
    }

    /// Returns the same flight, with its laps counted from `lap`.
    #[must_use]
    pub fn begun_at(&self, lap: i64) -> Self {
        self.moved(self.motion().shift.times(lap)).delayed(lap * self.period())
    }

    /// If some phase of lap 0 is a moved copy of `cells`, returns its generation and that move.
    pub fn find_phase(&self, cells: &[Point]) -> Option<(i64, Point)> {
        let (shape, from) = normalised(cells);
        (self.start..self.start + self.period()).find_map(|generation| {
            let (own, to) = normalised(&self.cells(generation));
            (own == shape).then(|| (generation, Point::new(to.x - from.x, to.y - from.y)))
        })
    }

    /// Returns the generation in which the ship has exactly these `cells`, however long ago or far ahead that is.
    pub fn generation_of(&self, cells: &[Point]) -> Option<i64> {
        let shift = self.motion().shift;
        let (generation, by) = self.find_phase(cells)?;
        let laps = if shift.x == 0 { by.y / shift.y } else { by.x / shift.x };
        (shift.times(laps) == by).then(|| generation - laps * self.period())
    }

    /// Whether a ship that has these `cells` at `generation` takes the same way, and is early or late by a multiple of
    /// `period`. Oscillators of that period then treat the two ships alike.
    pub fn is_in_step_with(&self, cells: &[Point], generation: i64, period: u32) -> bool {
        self.generation_of(cells).is_some_and(|own| (own - generation) % i64::from(period) == 0)
    }
}
