//! Takes the gliders that are escaping from a soup out of its small world, so that they cost nothing and the small
//! world falls quiet.
//!
//! A glider's *way* is the quarter of the plane that lies ahead of it, with a margin. A glider is taken out only while
//! its way is empty, and is put back as soon as any cell comes alive there, so the soup runs exactly as it would have.

use std::sync::Arc;

use crate::analysis::{Object, Placed};
use crate::engine::SmallWorld;
use crate::life::{BinaryRule, Point, Rect};

/// The side of the square that holds a glider in any one phase.
const SIDE: i64 = 3;
const CELLS: u32 = 5;
/// The margin of a way. Within a pass, a glider moves by a cell and anything else by up to three. The two must then
/// still share no neighbour.
const MARGIN: i64 = 1 + 3 + 2;

/// A glider that has been taken out of the small world.
struct EscapingGlider {
    /// The glider, whose first phase has its top left corner at the origin.
    object: Arc<Object>,
    /// Where that corner would have been before the first pass.
    start: Point,
}

pub struct Gliders {
    /// The glider that each 3 × 3 square of cells is, if it is one. The top left cell is the lowest bit of the index.
    by_shape: Vec<Option<Arc<Object>>>,
    flights: Vec<EscapingGlider>,
}

impl EscapingGlider {
    fn bounds(&self, passes: u32) -> Rect {
        let flown = self.object.motion.shift.times(passes.into());
        let corner = self.start.offset(flown.x, flown.y);
        Rect::spanning(corner, corner.offset(SIDE - 1, SIDE - 1))
    }

    fn way(&self, passes: u32) -> Rect {
        self.bounds(passes).grown(MARGIN).union(self.bounds(u32::MAX))
    }

    /// Returns whether the two gliders are clear of each other along an axis on which they come no closer.
    fn is_leaving(&self, other: &Self, passes: u32) -> bool {
        let gaps = |passes| {
            let [own, other] = [self, other].map(|flight| flight.bounds(passes));
            [own.left - other.left, own.top - other.top].map(i64::abs)
        };
        gaps(passes).into_iter().zip(gaps(passes + 1)).any(|(now, later)| now >= SIDE + MARGIN && later >= now)
    }

    fn placed(&self, passes: u32) -> Placed {
        Placed { object: Arc::clone(&self.object), offset: self.bounds(passes).top_left() }
    }

    /// Adds the glider to `small_world`, or takes it out. Returns `false` if it is too near the rim for that.
    fn flip(&self, small_world: &mut SmallWorld, passes: u32) -> bool {
        let bounds = self.bounds(passes);
        small_world.flip(bounds, self.object.phases[0].iter().map(|cell| cell.offset(bounds.left, bounds.top)))
    }
}

impl Gliders {
    /// Finds the gliders of `rule`, which may have none.
    pub fn new(rule: BinaryRule) -> Self {
        let square = Rect::spanning(Point::default(), Point::new(SIDE - 1, SIDE - 1));
        let glider = |shape: u32| {
            let places = (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| Point::new(x, y)));
            let cells: Vec<Point> = places.filter(|cell| shape >> (SIDE * cell.y + cell.x) & 1 == 1).collect();
            let object = Object::with_period(&cells, rule, SmallWorld::PASS)?;
            let is_diagonal = object.motion.shift.x.abs() == 1 && object.motion.shift.y.abs() == 1;
            let is_compact = object.phases.iter().flatten().all(|&cell| square.grown(1).contains(cell));
            (is_diagonal && is_compact).then(|| Arc::new(object))
        };
        let shapes = 0..1_u32 << (SIDE * SIDE);
        let by_shape = shapes.map(|shape| if shape.count_ones() == CELLS { glider(shape) } else { None }).collect();
        Self { by_shape, flights: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.flights.clear();
    }

    /// Returns the areas in which no cell may come alive unnoticed, after so many `passes` and from then on.
    pub fn ways(&self, passes: u32) -> impl Iterator<Item = Rect> {
        self.flights.iter().map(move |flight| flight.way(passes))
    }

    /// Returns the gliders that have been taken out, where they are after so many `passes`.
    pub fn placed(&self, passes: u32) -> impl Iterator<Item = Placed> {
        self.flights.iter().map(move |flight| flight.placed(passes))
    }

    /// Takes one glider out of `small_world`, which has made so many `passes`, if one has a clear way. Returns whether
    /// it did.
    pub fn take_one_out(&mut self, small_world: &mut SmallWorld, passes: u32) -> bool {
        let escaping = |corner: Point| {
            let row = |y: i64| (small_world.row_from(corner.offset(0, y)) & ((1 << SIDE) - 1)) << (SIDE * y);
            let shape = usize::try_from((0..SIDE).map(row).sum::<u64>()).ok()?;
            let object = Arc::clone(self.by_shape[shape].as_ref()?);
            let flown = object.motion.shift.times(passes.into());
            let flight = EscapingGlider { object, start: corner.offset(-flown.x, -flown.y) };
            let is_clear = !small_world.has_more_than(CELLS, flight.way(passes))
                && self.flights.iter().all(|other| flight.is_leaving(other, passes));
            is_clear.then_some(flight)
        };
        let Some(flight) = small_world.small_changes().find_map(escaping) else { return false };
        let is_out = flight.flip(small_world, passes);
        if is_out {
            self.flights.push(flight);
        }
        is_out
    }

    /// Puts back each glider whose way is no longer empty. Returns `false` if one has flown too far for that.
    pub fn put_back(&mut self, small_world: &mut SmallWorld, passes: u32) -> bool {
        while let Some(index) = self.flights.iter().position(|flight| small_world.has_more_than(0, flight.way(passes)))
        {
            if !self.flights[index].flip(small_world, passes) {
                return false;
            }
            self.flights.swap_remove(index);
        }
        true
    }
}
