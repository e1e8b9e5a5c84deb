//! Patches that store a *plane*, or bitmap, for each bit of the state.
//!
//! This suits rules that are a two-state rule and a little arithmetic: Generations, History, and two-state rules
//! themselves. The kernel says which cells live, and the new states follow from that a row at a time. A *wall* here is
//! a cell in History's state 6, which never changes and kills the live cells beside it.
//!
//! A patch is a square of 64 × 64 cells, the unit in which this engine stores a world. In this file, `inside` marks the
//! cells that lie within the world, and a `place` is the index at which a row is kept.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::array;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::changes::{Changes, set_bits};
use super::patch::{CENTRE, Patch, PatchRule, PatchWindow, PatchesAround};
use crate::engine::interface::TileCosts;
use crate::engine::kernel::{Job, Kernel, Lanes, Logic, Vectors, step_among, undeal};
use crate::life::{BinaryRule, Family, MAX_PLANES, MarkedRule, Marking, Rule, StackView, State, Tile};

const NANOSECONDS_PER_PATCH: usize = 200;

/// The cells of a patch. Each plane keeps its rows interleaved in the kernel's order, so the kernel reads them in
/// place.
#[repr(align(64))]
pub struct Planes {
    /// The cells that count as neighbours.
    counted: Tile,
    /// The planes, starting with the lowest bit of the state.
    bits: Box<[Tile]>,
    order: RowOrder,
    /// Whether the patch has ever had a wall. Advancing never makes a wall.
    has_walls: bool,
}

impl Planes {
    /// Returns the walls in the row that is kept at `place`. The result has a meaning only under History.
    #[inline(always)]
    fn walls(&self, place: usize) -> u64 {
        if let [_, twos, fours] = &*self.bits { twos[place] & fours[place] } else { 0 }
    }
}

/// A patch's side is 2 to this power.
const SIDE_LOG: u32 = 6;

/// The order in which a plane's rows are dealt out to the kernel's lanes.
#[derive(Clone, Copy)]
struct RowOrder {
    lanes_log: u32,
}

impl RowOrder {
    /// Returns the index at which row `y` is kept. With four lanes, rows 0, 16, 32 and 48 come first.
    #[inline(always)]
    fn place(self, y: usize) -> usize {
        (y << self.lanes_log | y >> (SIDE_LOG - self.lanes_log)) % 64
    }
}

#[derive(Clone)]
pub struct PlaneRule {
    /// The kernel for even generations, and the kernel for odd generations.
    kernels: [Arc<Kernel>; 2],
    overlay: Overlay,
    rule: Rule,
    order: RowOrder,
}

/// What a rule adds to its two-state rule.
#[derive(Clone)]
enum Overlay {
    /// A cell that does not survive ages through the remaining states. With two states, it dies at once.
    Decay,
    /// The states of a History rule. This kernel finds the cells that are beside a wall.
    History(Arc<Kernel>),
}

impl PlaneRule {
    /// Returns `None` unless `rule` is a two-state, Generations or History rule.
    pub fn new(rule: Rule, vectors: Vectors) -> Option<Self> {
        let kernel = |rule| Arc::new(Kernel::new(rule, vectors));
        let (base, overlay) = match rule.family() {
            Family::Binary(base) | Family::Generations { base, .. } => (base, Overlay::Decay),
            Family::Marked(MarkedRule { base, neighbourhood, marking: Marking::History }) => {
                (base, Overlay::History(kernel(BinaryRule::any_of(neighbourhood))))
            }
            _ => return None,
        };
        let even = kernel(base.as_shown(0));
        let odd = if rule.alternates() { kernel(base.as_shown(1)) } else { Arc::clone(&even) };
        let order = RowOrder { lanes_log: even.lanes().ilog2() };
        Some(Self { kernels: [even, odd], overlay, rule, order })
    }

    /// Returns the cells that count as neighbours in the row at `place`: those in state 1, or under History those in
    /// any odd state.
    fn counted(&self, bits: &[Tile], place: usize) -> u64 {
        match self.overlay {
            Overlay::Decay => bits[1..].iter().fold(bits[0][place], |counted, plane| counted & !plane[place]),
            Overlay::History(_) => bits[0][place],
        }
    }
}

/// A job that returns the cells of the middle tile that the kernel says will live.
struct Lives<'a>([&'a Tile; 9]);

impl Job for Lives<'_> {
    type Output = Tile;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> Tile {
        let mut lives = [0; 64];
        step_among(simd, logic, self.0, &mut lives);
        lives
    }
}

/// A job that advances one patch by one generation.
struct PlaneVisit<'a> {
    rule: &'a PlaneRule,
    around: PatchesAround<'a, Box<Planes>>,
    inside: PatchWindow,
    next: &'a mut Patch<Box<Planes>>,
}

impl Job for PlaneVisit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) {
        let Self { rule, around, inside, next } = self;
        let now = &around[CENTRE].cells;
        let mut window = [inside.columns; 64];
        for y in set_bits(!inside.rows) {
            window[rule.order.place(y)] = 0;
        }
        step_among(simd, logic, around.map(|patch| &patch.cells.counted), &mut next.cells.counted);
        let mut changed = match &rule.overlay {
            Overlay::Decay => decay(simd, rule.rule.last_state(), now, &window, &mut next.cells),
            Overlay::History(beside) => keep_history(now, &by_a_wall(beside, &around), &window, &mut next.cells),
        };
        if !Arc::ptr_eq(&rule.kernels[0], &rule.kernels[1]) {
            // The rule alternates, so a cell that is unchanged under one kernel may still change under the other.
            for place in 0..64 {
                changed[place] |= now.counted[place] & window[place];
            }
        }
        undeal(simd, &mut changed);
        next.changes.replace(&changed);
    }
}

/// Works out the new states in `next`, and returns the cells that have changed. On entry, `next.counted` must hold the
/// cells that the kernel says will live.
#[inline(always)]
fn decay<S: Lanes>(simd: S, last_state: State, now: &Planes, inside: &Tile, next: &mut Planes) -> Tile {
    let mut all_changed = [0; 64];
    for index in 0..64 / S::COUNT {
        let mut occupied = simd.splat(0);
        // No state is higher than the last, so only a cell in the last state has all of that state's bits set.
        let mut is_last = simd.splat(u64::MAX);
        for (bit, plane) in now.bits.iter().enumerate() {
            occupied |= simd.load(plane, index);
            if last_state >> bit & 1 == 1 {
                is_last &= simd.load(plane, index);
            }
        }
        let (counted, lives) = (simd.load(&now.counted, index), simd.load(&next.counted, index));
        let born = lives & !occupied & simd.load(inside, index);
        let changed = born | (occupied & !(counted & lives) & simd.load(inside, index));
        S::store(changed, &mut all_changed, index);
        S::store(born | (counted & !changed), &mut next.counted, index);
        // Every change adds one to the state, except that the last state gives way to 0.
        let ends = is_last & changed;
        let mut carry = changed;
        for (plane, next) in now.bits.iter().zip(&mut next.bits) {
            let bits = simd.load(plane, index);
            S::store((bits ^ carry) & !ends, next, index);
            carry &= bits;
        }
    }
    all_changed
}

/// Returns the cells of the middle patch that have a wall as a neighbour.
#[inline(always)]
fn by_a_wall(beside: &Kernel, around: &PatchesAround<'_, Box<Planes>>) -> Tile {
    if !around.iter().any(|patch| patch.cells.has_walls) {
        return [0; 64];
    }
    let walls = around.map(|patch| array::from_fn(|place| patch.cells.walls(place)));
    beside.run(Lives(walls.each_ref()))
}

/// Works out the new states in `next`, and returns the cells that have changed. On entry, `next.counted` must hold the
/// cells that the kernel says will live.
#[inline(always)]
fn keep_history(now: &Planes, by_a_wall: &Tile, inside: &Tile, next: &mut Planes) -> Tile {
    let mut changed = [0; 64];
    let ([ones, twos, fours], [next_ones, next_twos, next_fours]) = (&*now.bits, &mut *next.bits) else {
        return changed;
    };
    let lives = &next.counted;
    for place in 0..64 {
        let dying = ones[place] & (!lives[place] | by_a_wall[place]) & inside[place];
        let born = !ones[place] & lives[place] & !(twos[place] & fours[place]) & inside[place];
        let is_marked = twos[place] | fours[place];
        changed[place] = dying | born;
        // On dying, state 1 becomes 2, and states 3 and 5 become 4. On birth, state 4 becomes 3, and states 0 and 2
        // become 1.
        next_ones[place] = ones[place] ^ changed[place];
        next_twos[place] = (twos[place] & !changed[place]) | (dying & !is_marked) | (born & fours[place]);
        next_fours[place] = (fours[place] & !changed[place]) | (dying & is_marked);
    }
    next.counted = *next_ones;
    next.has_walls = now.has_walls;
    changed
}

impl PatchRule for PlaneRule {
    type Cells = Box<Planes>;

    const COSTS: TileCosts = TileCosts { pace: 2e-7, ..TileCosts::OF_THE_KERNEL };

    fn nanoseconds_after(_: &Changes) -> usize {
        NANOSECONDS_PER_PATCH
    }

    fn empty(&self) -> Box<Planes> {
        Box::new(Planes {
            counted: [0; 64],
            bits: vec![[0; 64]; self.rule.planes()].into(),
            order: self.order,
            has_walls: false,
        })
    }

    fn bytes(&self) -> usize {
        (self.rule.planes() + 1) * size_of::<Tile>()
    }

    fn load(&self, tile: StackView<'_>) -> Box<Planes> {
        let mut planes = self.empty();
        for (plane, rows) in planes.bits.iter_mut().zip(tile.tiles()) {
            for (y, &row) in rows.iter().enumerate() {
                plane[self.order.place(y)] = row;
            }
        }
        planes.counted = array::from_fn(|place| self.counted(&planes.bits, place));
        planes.has_walls = (0..64).any(|place| planes.walls(place) != 0);
        planes
    }

    fn planes(cells: &Box<Planes>) -> ArrayVec<Tile, MAX_PLANES> {
        cells.bits.iter().map(|plane| array::from_fn(|y| plane[cells.order.place(y)])).collect()
    }

    fn get(cells: &Box<Planes>, x: usize, y: usize) -> State {
        let place = cells.order.place(y);
        cells.bits.iter().rev().fold(0, |state, plane| state << 1 | State::from(plane[place] >> x & 1 == 1))
    }

    fn set(&self, cells: &mut Box<Planes>, x: usize, y: usize, state: State) {
        let place = self.order.place(y);
        for (bit, plane) in cells.bits.iter_mut().enumerate() {
            plane[place] = plane[place] & !(1 << x) | u64::from(state >> bit & 1) << x;
        }
        cells.counted[place] = self.counted(&cells.bits, place);
        cells.has_walls |= cells.walls(place) != 0;
    }

    fn step(
        &self,
        around: PatchesAround<'_, Box<Planes>>,
        inside: PatchWindow,
        generation: u128,
        next: &mut Patch<Box<Planes>>,
    ) {
        if inside.rows == 0 || inside.columns == 0 {
            return next.changes.clear();
        }
        self.kernels[usize::from(generation % 2 == 1)].run(PlaneVisit { rule: self, around, inside, next });
    }

    fn commit(cells: &mut Box<Planes>, next: &mut Patch<Box<Planes>>) {
        std::mem::swap(cells, &mut next.cells);
    }
}
