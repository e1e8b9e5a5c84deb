//! Objects, which are still lifes, oscillators and spaceships: how they move, and their apgcodes.
//!
//! An apgcode is the code under which Catagolue lists an object. It is the same in every phase and orientation.
//!
//! A phase is one generation of a period, and a lap is one whole period. A spark is a loose cell that has no effect on
//! the rest and comes back by itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::isometry::Isometry;
use crate::formats::apgcode_strips;
use crate::life::numbers::{grouped, speed};
use crate::life::{BinaryRule, Point, Rect, Topology};

/// Cells that share a neighbour are at most this far apart along each axis.
pub const REACH: i64 = 2;
/// Cells are taken to have exploded once they number this many times as many as at first, plus `GROWTH_ALLOWANCE`.
const GROWTH_FACTOR: usize = 8;
const GROWTH_ALLOWANCE: usize = 200;
/// The limits on the generations that missing sparks are usually given to come back.
const SHORTEST_REGROWTH: u32 = 4;
const LONGEST_REGROWTH: u32 = 48;

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u32,
    /// The move in one period.
    pub shift: Point,
}

impl Motion {
    pub fn is_moving(self) -> bool {
        self.shift != Point::default()
    }

    /// Returns the move in `generations`, which must be a multiple of the period unless the object stands still.
    pub fn shift_in(self, generations: u32) -> Point {
        self.shift.times((generations / self.period).into())
    }

    /// Returns the same velocity over a period that is `factor` times shorter, if that makes a move of whole cells.
    pub fn part(self, factor: u32) -> Option<Self> {
        let [x, y] = [self.shift.x, self.shift.y]
            .map(|cells| (cells % i64::from(factor) == 0).then(|| cells / i64::from(factor)));
        Some(Self { period: self.period / factor, shift: Point::new(x?, y?) })
    }

    /// Shortens the period by dividing it by each of its prime factors, as often as `shorter` allows. `shorter` is
    /// given the motion and a factor, and returns the shortened motion if that holds.
    pub fn divided_down<E>(mut self, mut shorter: impl FnMut(Self, u32) -> Result<Option<Self>, E>) -> Result<Self, E> {
        for factor in prime_factors(self.period) {
            while self.period.is_multiple_of(factor)
                && let Some(motion) = shorter(self, factor)?
            {
                self = motion;
            }
        }
        Ok(self)
    }

    /// Describes the speed and the direction, such as `c/4 south-east`.
    pub fn velocity(self) -> String {
        format!("{} {}", self.speed(), self.direction())
    }

    /// Describes the direction, such as `south-east`.
    pub fn direction(self) -> String {
        let Point { x, y } = self.shift;
        let words = [(y < 0, "north"), (y > 0, "south"), (x < 0, "west"), (x > 0, "east")];
        let direction: Vec<&str> = words.into_iter().filter(|&(applies, _)| applies).map(|(_, word)| word).collect();
        direction.join("-")
    }

    /// Describes the motion without a direction. This suits a whole kind of object, whose members may fly in any
    /// direction.
    pub fn in_brief(self) -> String {
        if self.is_moving() { format!("spaceship · {}", self.speed()) } else { self.in_words() }
    }

    /// Describes the speed without a direction, such as `c/4`.
    pub fn speed(self) -> String {
        let (x, y) = (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs());
        speed(x.max(y), x.min(y), self.period.into())
    }

    pub fn in_words(self) -> String {
        match self.period {
            period if self.is_moving() => format!("spaceship · period {} · {}", grouped(period), self.velocity()),
            1 => "still life".into(),
            period => format!("oscillator · period {}", grouped(period)),
        }
    }
}

fn prime_factors(mut number: u32) -> Vec<u32> {
    let mut factors = Vec::new();
    for factor in 2..=number.isqrt() {
        if number.is_multiple_of(factor) {
            factors.push(factor);
        }
        while number.is_multiple_of(factor) {
            number /= factor;
        }
    }
    if number > 1 {
        factors.push(number);
    }
    factors
}

/// Cells in sorted order.
pub type CellList = Vec<Point>;

pub fn bounds_of(cells: &[Point]) -> Option<Rect> {
    cells.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union)
}

pub fn shifted(cells: &[Point], by: Point) -> CellList {
    cells.iter().map(|cell| cell.offset(by.x, by.y)).collect()
}

/// Tells whether `all` contains every one of `cells`, once they are moved by `shift`.
pub fn holds(all: &CellList, cells: &[Point], shift: Point) -> bool {
    cells.iter().all(|cell| all.binary_search(&cell.offset(shift.x, shift.y)).is_ok())
}

/// Returns the cells, sorted and moved so that their top-left corner is at the origin, and where that corner was.
pub fn normalised(cells: &[Point]) -> (CellList, Point) {
    let corner = bounds_of(cells).map_or(Point::default(), Rect::top_left);
    let mut cells = shifted(cells, Point::new(-corner.x, -corner.y));
    cells.sort_unstable();
    (cells, corner)
}

/// Returns the cells turned or flipped by `way`, and then normalised.
pub fn oriented(cells: &[Point], way: Isometry) -> CellList {
    normalised(&normalised(cells).0.into_iter().map(|cell| way.image(cell)).collect::<CellList>()).0
}

/// Returns the least of the forms that `cells` take when they are turned and flipped in the ways that `rule` allows.
/// Two patterns have the same form only if they behave alike.
pub fn canonical(cells: &[Point], rule: BinaryRule) -> CellList {
    orientations(cells, rule).into_iter().next().unwrap_or_default()
}

/// Returns each different form that `cells` take when they are turned and flipped in the ways that `rule` allows.
pub fn orientations(cells: &[Point], rule: BinaryRule) -> BTreeSet<CellList> {
    Isometry::all_of(rule).into_iter().map(|way| oriented(cells, way)).collect()
}

/// Returns the 3 × 3 block, as nine bits, of each place that is alive or next to a live cell.
pub fn blocks_round(cells: &[Point]) -> FxHashMap<Point, u16> {
    let mut blocks: FxHashMap<Point, u16> = FxHashMap::with_capacity_and_hasher(5 * cells.len(), FxBuildHasher);
    for (cell, bit) in cells.iter().flat_map(|cell| (0..9).map(move |bit| (cell, bit))) {
        *blocks.entry(cell.offset(bit % 3 - 1, bit / 3 - 1)).or_default() |= 1 << bit;
    }
    blocks
}

/// Returns the next generation of `cells`. This is quicker than loading an engine when there are only a few.
pub fn step(cells: &[Point], rule: BinaryRule) -> CellList {
    let blocks = blocks_round(cells);
    let mut next: CellList = blocks.into_iter().filter(|&(_, block)| rule.lives(block)).map(|(cell, _)| cell).collect();
    next.sort_unstable();
    next
}

/// Tells whether `start` has grown so much, in becoming `now`, that it is not worth following further.
pub fn has_exploded(start: &[Point], now: &[Point]) -> bool {
    now.len() > GROWTH_FACTOR * start.len() + GROWTH_ALLOWANCE
}

/// Something that repeats when left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub motion: Motion,
    /// The cells of each generation of one period.
    pub phases: Vec<CellList>,
    pub apgcode: String,
}

/// How long cells are run to see whether they repeat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patience {
    pub longest_period: u32,
    /// The generations that missing sparks may take to come back.
    pub regrowth: u32,
    /// Whether the cells are followed however large they grow, because they are known to repeat.
    pub allows_any_growth: bool,
}

impl Patience {
    /// Suits cells that may lack short-lived sparks, and that may not repeat at all.
    pub fn up_to(longest_period: u32) -> Self {
        Self {
            longest_period,
            regrowth: longest_period.clamp(SHORTEST_REGROWTH, LONGEST_REGROWTH),
            allows_any_growth: false,
        }
    }

    /// Suits cells that are known to repeat after `period` generations in `topology`. Growth stays limited for a bounded
    /// world, because the cells are run here without its edges and may then explode.
    pub fn for_known_period(period: u32, topology: Topology) -> Self {
        Self { longest_period: period, regrowth: 0, allows_any_growth: topology == Topology::Unlimited }
    }
}

impl Object {
    /// Returns the object of which `cells` are a phase, if it repeats within `patience`.
    ///
    /// `cells` may lack sparks, which are loose cells that have no effect and come back by themselves. The object's
    /// first phase then has more cells than `cells` does.
    pub fn of(cells: &[Point], rule: BinaryRule, patience: Patience) -> Option<Self> {
        let longest = patience.longest_period;
        let sparks_return_within = patience.regrowth as usize;
        let mut states = vec![cells.to_vec()];
        let mut shapes = vec![normalised(cells)];
        for _ in 0..longest as usize + sparks_return_within {
            let next = step(states.last()?, rule);
            let (shape, corner) = normalised(&next);
            if next.is_empty() || (has_exploded(cells, &next) && !patience.allows_any_growth) {
                return None;
            }
            // The cycle begins at generation `first`, which is above 0 if sparks had to grow back. The phases before it
            // are taken from a later lap, and moved back to where they would have been.
            if let Some(first) = shapes.iter().position(|(known, _)| *known == shape) {
                let period = states.len() - first;
                let (_, first_corner) = shapes[first];
                let shift = Point::new(corner.x - first_corner.x, corner.y - first_corner.y);
                let phase = |generation: usize| {
                    let laps = first.saturating_sub(generation).div_ceil(period);
                    let back = -i64::try_from(laps).unwrap_or(0);
                    shifted(&states[generation + laps * period], shift.times(back))
                };
                let phases: Vec<CellList> = (0..period).map(phase).collect();
                let motion = Motion { period: u32::try_from(period).ok().filter(|&period| period <= longest)?, shift };
                if !holds(&phases[0], cells, Point::default()) {
                    return None;
                }
                return Some(Self { apgcode: apgcode(&phases, motion, rule), motion, phases });
            }
            states.push(next);
            if shapes.len() <= sparks_return_within {
                shapes.push((shape, corner));
            }
        }
        None
    }

    /// Returns the object of which `cells` are a whole phase, if its period is exactly `period`.
    pub fn with_period(cells: &[Point], rule: BinaryRule, period: u32) -> Option<Self> {
        let patience = Patience::for_known_period(period, Topology::Unlimited);
        Self::of(cells, rule, patience).filter(|object| object.motion.period == period)
    }

    /// Returns the object's cells `generations` after its first phase. A negative number goes back in time.
    pub fn at(&self, generations: i64) -> CellList {
        let Motion { period, shift } = self.motion;
        let laps = generations.div_euclid(period.into());
        let phase = generations.rem_euclid(period.into());
        shifted(&self.phases[usize::try_from(phase).unwrap_or(0)], shift.times(laps))
    }
}

/// An object at a place in the world.
#[derive(Clone, Debug)]
pub struct Placed {
    pub object: Arc<Object>,
    pub offset: Point,
}

impl Placed {
    pub fn at(&self, generations: i64) -> CellList {
        shifted(&self.object.at(generations), self.offset)
    }

    pub fn bounds(&self) -> Option<Rect> {
        bounds_of(&self.at(0))
    }
}

/// Returns the apgcode: the shortest code of any phase in any orientation, with ties broken in alphabetical order.
fn apgcode(phases: &[CellList], motion: Motion, rule: BinaryRule) -> String {
    let ways = Isometry::all_of(rule);
    let codes = phases.iter().flat_map(|cells| ways.iter().map(|&way| apgcode_strips(&oriented(cells, way))));
    let code = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match motion.period {
        period if motion.is_moving() => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", phases[0].len()),
        period => format!("xp{period}_{code}"),
    }
}
