//! Numbers the collisions of two, three and four gliders.
//!
//! A *pair* is a collision of two gliders, which first touch near the origin in generation 0. A larger collision is a
//! pair with more gliders, each of which has a heading, a lane and a delay. The *delay* is the generation in which the
//! glider passes nearest to the origin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::subject::SearchRefusal;
use crate::analysis::{CellList, Flight, Object, Placed, bounds_of, canonical, step};
use crate::life::{BinaryRule, Orientation, Point};

const GLIDER: [Point; 5] = [Point::new(0, -1), Point::new(1, 0), Point::new(-1, 1), Point::new(0, 1), Point::new(1, 1)];
const PERIOD: u32 = 4;
/// The generation from which a collision is run. No glider of it may touch another before then.
pub const START: i64 = -16;
/// Gliders that have not touched since this generation could have come from any distance.
const LONG_AGO: i64 = -160;
/// Two gliders that pass the origin within this many generations of each other may collide.
const LONGEST_GAP_IN_A_PAIR: i64 = 40;
/// Two gliders that fly towards each other may collide if their lanes are at most this far apart.
const WIDEST_GAP_IN_A_PAIR: i64 = 10;
/// The lanes of a third glider. Each is tried with every delay.
const THIRD_LANES: RangeInclusive<i64> = -20..=20;
/// The delays of a third glider.
const THIRD_DELAYS: RangeInclusive<i64> = -24..=200;
/// The last two of four gliders each get one of these lanes at random.
const RANDOM_LANES: RangeInclusive<i64> = -12..=12;
/// The last two of four gliders each get one of these delays at random.
const RANDOM_DELAYS: RangeInclusive<i64> = -8..=80;
/// A collision is shown this many generations before its gliders first touch.
const LEAD: i64 = 12;

pub struct Collisions {
    pub rule: BinaryRule,
    /// A glider for each heading, which passes the origin in generation 0.
    headings: Vec<Flight>,
    pairs: Vec<Vec<Flight>>,
}

fn length_of(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

/// Takes from `number` its lowest digit in the given `base`.
fn take_digit(number: &mut u64, base: u64) -> u64 {
    let digit = *number % base;
    *number /= base;
    digit
}

pub fn cells_at(gliders: &[Flight], generation: i64) -> CellList {
    let mut cells: CellList = gliders.iter().flat_map(|glider| glider.cells(generation)).collect();
    cells.sort_unstable();
    cells
}

impl Collisions {
    pub fn new(rule: BinaryRule) -> Result<Self, SearchRefusal> {
        let heading = |way: Orientation| {
            let mut cells = GLIDER.map(|cell| way.image(cell));
            cells.sort_unstable();
            let object = Object::with_period(&cells, rule, PERIOD)?;
            let is_glider = object.motion.shift == way.image(Point::new(1, 1));
            Flight::new(Placed { object: Arc::new(object), offset: Point::default() }, 0).filter(|_| is_glider)
        };
        let headings: Option<_> = Orientation::all().filter(|way| !way.swaps_axes).map(heading).collect();
        let mut collisions = Self { rule, headings: headings.ok_or(SearchRefusal::NoGlider)?, pairs: Vec::new() };
        collisions.pairs = collisions.find_pairs();
        Ok(collisions)
    }

    /// Returns each collision of two gliders once, however it is turned or flipped.
    fn find_pairs(&self) -> Vec<Vec<Flight>> {
        let mut seen = FxHashSet::default();
        let mut pairs = Vec::new();
        for (index, first) in self.headings.iter().enumerate() {
            for second in &self.headings[index + 1..] {
                // Lanes that cross differ only in whether they are an odd or an even number of cells apart. For gliders
                // that fly towards each other, a delay of two periods only moves the collision.
                let (lanes, delays) = if second.motion().shift == first.motion().shift.times(-1) {
                    (-WIDEST_GAP_IN_A_PAIR..=WIDEST_GAP_IN_A_PAIR, 0..=2 * i64::from(PERIOD))
                } else {
                    (0..=1, -LONGEST_GAP_IN_A_PAIR..=LONGEST_GAP_IN_A_PAIR)
                };
                for (lane, delay) in lanes.flat_map(|lane| delays.clone().map(move |delay| (lane, delay))) {
                    let pair = [first.clone(), second.moved(Point::new(lane, 0)).delayed(delay)];
                    let Some(touch) = self.first_touch(&pair, LONGEST_GAP_IN_A_PAIR) else { continue };
                    let cells = cells_at(&pair, touch);
                    if let Some(bounds) = bounds_of(&cells)
                        && seen.insert(canonical(&cells, self.rule))
                    {
                        pairs.push(pair.map(|glider| glider.moved(bounds.centre().times(-1)).delayed(-touch)).into());
                    }
                }
            }
        }
        pairs
    }

    /// Returns the last generation in which all of `gliders` are as they would be alone, if that is no later than `last`.
    fn first_touch(&self, gliders: &[Flight], last: i64) -> Option<i64> {
        (LONG_AGO..=last).find(|&generation| {
            let near = |glider: &Flight| glider.sweep(glider.lap_at(generation)).grown(1);
            let is_near_a_later_one =
                |index: usize| gliders[index + 1..].iter().any(|other| near(other).overlaps(near(&gliders[index])));
            (0..gliders.len()).any(is_near_a_later_one)
                && step(&cells_at(gliders, generation), self.rule) != cells_at(gliders, generation + 1)
        })
    }

    pub fn pair_count(&self) -> u64 {
        self.pairs.len() as u64
    }

    pub fn triple_count(&self) -> u64 {
        self.pair_count() * self.headings.len() as u64 * length_of(&THIRD_LANES) * length_of(&THIRD_DELAYS)
    }

    pub fn pair(&self, number: u64) -> Vec<Flight> {
        self.pairs[usize::try_from(number).unwrap_or(0)].clone()
    }

    /// Returns the collision of three gliders with this `number`. Lower numbers have shorter delays.
    pub fn triple(&self, mut number: u64) -> Vec<Flight> {
        let mut gliders = self.pair(take_digit(&mut number, self.pair_count()));
        let heading = take_digit(&mut number, self.headings.len() as u64);
        let lane = THIRD_LANES.start() + take_digit(&mut number, length_of(&THIRD_LANES)).cast_signed();
        gliders.push(self.glider(heading, lane, THIRD_DELAYS.start() + number.cast_signed()));
        gliders
    }

    /// Returns a random collision of four gliders, which depends only on `number`.
    pub fn quadruple(&self, number: u64) -> Vec<Flight> {
        let mut random = Rng::with_seed(Rng::with_seed(number).u64(..));
        let mut gliders = self.pair(random.u64(..self.pair_count()));
        for _ in 0..2 {
            let heading = random.u64(..self.headings.len() as u64);
            gliders.push(self.glider(heading, random.i64(RANDOM_LANES), random.i64(RANDOM_DELAYS)));
        }
        gliders
    }

    fn glider(&self, heading: u64, lane: i64, delay: i64) -> Flight {
        let glider = &self.headings[usize::try_from(heading).unwrap_or(0)];
        // Each cell of a sideways move also takes a diagonal glider half a period further on its way.
        let head_start = lane * glider.motion().shift.x * i64::from(PERIOD / 2);
        glider.moved(Point::new(lane, 0)).delayed(delay + head_start)
    }

    /// Returns the cells of `gliders` a little before they collide. Returns `None` if they could not have come from far
    /// away, or if two of them are then too close to be told apart.
    pub fn approach(&self, gliders: &[Flight]) -> Option<CellList> {
        let generation = self.first_touch(gliders, 0).filter(|&touch| touch >= START)? - LEAD;
        let each: Vec<CellList> = gliders.iter().map(|glider| glider.cells(generation)).collect();
        let touches = |a: &Point, b: &Point| a.x.abs_diff(b.x) <= 1 && a.y.abs_diff(b.y) <= 1;
        let touches_a_later_one = |index: usize| {
            each[index].iter().any(|own| each[index + 1..].iter().flatten().any(|other| touches(own, other)))
        };
        if (0..each.len()).any(touches_a_later_one) {
            return None;
        }
        Some(canonical(&each.concat(), self.rule))
    }
}
