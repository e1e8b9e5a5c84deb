//! A plane for each bit of the state, for rules that are a two-state rule and a little arithmetic: Generations,
//! History, and two-state rules themselves. The kernel says which cells live, and the rest follows a row at a time.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::array;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::changes::Changes;
use super::patch::{Around, Patch, PatchRule, Window};
use crate::engine::interface::TileCosts;
use crate::engine::kernel::{Job, Kernel, Lanes, Logic, Vectors, step_between};
use crate::life::{BinaryRule, Family, MAX_PLANES, MarkedRule, Marking, Rule, StackView, State, Tile};

/// A patch's rows, the one south of it, and last the one north: the kernel joins last to first.
const STRIP: usize = 80;

pub struct Planes {
    /// The cells that count as neighbours.
    counted: Tile,
    bits: Box<[Tile]>,
}

#[derive(Clone)]
pub struct PlaneRule {
    /// For even generations, and for odd ones.
    kernels: [Arc<Kernel>; 2],
    overlay: Overlay,
    rule: Rule,
    vectors: Vectors,
}

#[derive(Clone)]
enum Overlay {
    /// With two states, a cell dies at once.
    Decay,
    /// Its kernel finds the cells that are beside a wall.
    History(Arc<Kernel>),
}

impl PlaneRule {
    /// `None` if the rule is of no such kind.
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
        Some(Self { kernels: [even, odd], overlay, rule, vectors })
    }

    #[inline(always)]
    fn counted(&self, bits: &[Tile], y: usize) -> u64 {
        match self.overlay {
            Overlay::Decay => bits[1..].iter().fold(bits[0][y], |counted, plane| counted & !plane[y]),
            Overlay::History(_) => bits[0][y],
        }
    }

    /// Tells which cells have changed.
    #[inline(always)]
    fn decay(&self, now: &Planes, lives: &Tile, inside: &Tile, next: &mut Planes) -> Tile {
        let mut occupied = [0; 64];
        let mut is_last = [u64::MAX; 64];
        for (bit, plane) in now.bits.iter().enumerate() {
            let flip = u64::from(self.rule.last_state() >> bit & 1).wrapping_sub(1);
            for y in 0..64 {
                occupied[y] |= plane[y];
                is_last[y] &= plane[y] ^ flip;
            }
        }
        // Every change adds one to the state, except that the last state gives way to 0.
        let mut changed = [0; 64];
        for y in 0..64 {
            let born = lives[y] & !occupied[y] & inside[y];
            changed[y] = born | (occupied[y] & !(now.counted[y] & lives[y]) & inside[y]);
            is_last[y] &= changed[y];
            next.counted[y] = born | (now.counted[y] & !changed[y]);
        }
        let mut carry = changed;
        for (plane, next) in now.bits.iter().zip(&mut next.bits) {
            for y in 0..64 {
                next[y] = (plane[y] ^ carry[y]) & !is_last[y];
                carry[y] &= plane[y];
            }
        }
        changed
    }
}

#[inline(always)]
fn walls(planes: &Planes, y: usize) -> u64 {
    planes.bits[1][y] & planes.bits[2][y]
}

/// Tells which cells have changed.
#[inline(always)]
fn keep_history(now: &Planes, lives: &Tile, by_a_wall: &Tile, inside: &Tile, next: &mut Planes) -> Tile {
    let mut changed = [0; 64];
    let ([ones, twos, fours], [next_ones, next_twos, next_fours]) = (&*now.bits, &mut *next.bits) else {
        return changed;
    };
    for y in 0..64 {
        let dying = ones[y] & (!lives[y] | by_a_wall[y]) & inside[y];
        let born = !ones[y] & lives[y] & !(twos[y] & fours[y]) & inside[y];
        let is_marked = twos[y] | fours[y];
        changed[y] = dying | born;
        // 1 dies to 2, and 3 and 5 to 4. 4 is born as 3, and 0 and 2 as 1.
        next_ones[y] = ones[y] ^ changed[y];
        next_twos[y] = (twos[y] & !changed[y]) | (dying & !is_marked) | (born & fours[y]);
        next_fours[y] = (fours[y] & !changed[y]) | (dying & is_marked);
    }
    next.counted = *next_ones;
    changed
}

/// The columns of patches to the west, here and to the east.
#[inline(always)]
fn strips(around: &Around<'_, Box<Planes>>, row: impl Fn(&Planes, usize) -> u64) -> [[u64; STRIP]; 3] {
    let mut strips = [[0; STRIP]; 3];
    for (column, strip) in strips.iter_mut().enumerate() {
        for (y, own) in strip[..64].iter_mut().enumerate() {
            *own = row(&around[3 + column].cells, y);
        }
        strip[64] = row(&around[6 + column].cells, 0);
        strip[STRIP - 1] = row(&around[column].cells, 63);
    }
    strips
}

struct Lives<'a>(&'a [[u64; STRIP]; 3]);

impl Job for Lives<'_> {
    type Output = Tile;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> Tile {
        step_between(simd, logic, self.0).as_chunks().0[0]
    }
}

impl PatchRule for PlaneRule {
    type Cells = Box<Planes>;

    const COSTS: TileCosts = TileCosts { handover: 10e-6, pace: 2e-7, ..TileCosts::OF_THE_KERNEL };

    fn nanoseconds_after(_: &Changes) -> usize {
        200
    }

    fn empty(&self) -> Box<Planes> {
        Box::new(Planes { counted: [0; 64], bits: vec![[0; 64]; self.rule.planes()].into() })
    }

    fn bytes(&self) -> usize {
        (self.rule.planes() + 1) * size_of::<Tile>()
    }

    fn load(&self, tile: StackView<'_>) -> Box<Planes> {
        let mut planes = self.empty();
        for (plane, rows) in planes.bits.iter_mut().zip(tile.tiles()) {
            *plane = *rows;
        }
        planes.counted = array::from_fn(|y| self.counted(&planes.bits, y));
        planes
    }

    fn planes(cells: &Box<Planes>) -> ArrayVec<Tile, MAX_PLANES> {
        cells.bits.iter().copied().collect()
    }

    fn get(cells: &Box<Planes>, x: usize, y: usize) -> State {
        cells.bits.iter().rev().fold(0, |state, plane| state << 1 | State::from(plane[y] >> x & 1 == 1))
    }

    fn set(&self, cells: &mut Box<Planes>, x: usize, y: usize, state: State) {
        for (bit, plane) in cells.bits.iter_mut().enumerate() {
            plane[y] = plane[y] & !(1 << x) | u64::from(state >> bit & 1) << x;
        }
        cells.counted[y] = self.counted(&cells.bits, y);
    }

    fn step(&self, around: Around<'_, Box<Planes>>, inside: Window, generation: u128, next: &mut Patch<Box<Planes>>) {
        if inside.rows == 0 || inside.columns == 0 {
            return next.changes.clear();
        }
        let kernel = &self.kernels[usize::from(generation % 2 == 1)];
        let alternates = !Arc::ptr_eq(&self.kernels[0], &self.kernels[1]);
        self.vectors.run(
            #[inline(always)]
            || {
                let now = &around[4].cells;
                let lives = kernel.run(Lives(&strips(&around, |planes, y| planes.counted[y])));
                let mut window = [0; 64];
                for (y, row) in window.iter_mut().enumerate() {
                    *row = inside.row(y);
                }
                let mut changed = match &self.overlay {
                    Overlay::Decay => self.decay(now, &lives, &window, &mut next.cells),
                    Overlay::History(beside) => {
                        let walls = strips(&around, walls);
                        let has_walls = walls.as_flattened().iter().fold(0, |all, row| all | row) != 0;
                        let by_a_wall = if has_walls { beside.run(Lives(&walls)) } else { [0; 64] };
                        keep_history(now, &lives, &by_a_wall, &window, &mut next.cells)
                    }
                };
                if alternates {
                    // A cell that has stayed under one rule may yet change under the other.
                    for y in 0..64 {
                        changed[y] |= now.counted[y] & window[y];
                    }
                }
                next.changes.replace(&changed);
            },
        );
    }

    fn commit(cells: &mut Box<Planes>, next: &mut Patch<Box<Planes>>) {
        std::mem::swap(cells, &mut next.cells);
    }
}
