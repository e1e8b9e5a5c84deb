//! Running a rule's [`Cases`]. Each is taken over eight vectors at once, which makes the cost of reading it small.
//!
//! Everything that a case can ask is first written to a scratch array as a plane: each of the nine cells, each bit of
//! the count, and their opposites. A pattern is then the AND of a few planes.

use super::cases::{Case, Cases, Condition, Listed};
use super::gates::add;
use super::lanes::{Lanes, Rows};
use super::logic::{Across, Column, Logic, to_next_lane, to_previous_lane};
use crate::life::BinaryRule;

const CHUNK: usize = 8;

/// Where a chunk's worth of some plane starts in the scratch array. A byte, so that no bounds are checked.
type Plane = u8;

/// A plane of cells also has the vectors before and after the chunk, so the three rows of a block share it.
const PITCH: Plane = 10;
/// West, centre and east, and then their opposites.
const CELLS: Plane = 0;
/// Ones, twos and fours, and then their opposites.
const COUNT: Plane = 6 * PITCH;
const ZEROS: Plane = 12 * PITCH;

fn plane_of(Condition { bit, is_alive }: Condition) -> Plane {
    // North-west is the highest bit.
    let place = 8 - bit;
    CELLS + (place % 3 + if is_alive { 0 } else { 3 }) * PITCH + place / 3
}

pub struct Program {
    neighbours: [Plane; 8],
    clauses: Vec<Clause>,
}

/// A [`Case`] in planes.
struct Clause {
    guard: [Plane; 4],
    pairs: Vec<[Plane; 2]>,
    triples: Vec<[Plane; 3]>,
    quadruples: Vec<[Plane; 4]>,
    listed: Listed,
}

impl Program {
    pub fn new(rule: BinaryRule) -> Self {
        let Cases { neighbours, cases } = Cases::of(rule);
        let counted =
            |bit| if neighbours >> bit & 1 == 1 { plane_of(Condition { bit, is_alive: true }) } else { ZEROS };
        Self { neighbours: [0, 1, 2, 3, 5, 6, 7, 8].map(counted), clauses: cases.iter().map(Clause::new).collect() }
    }
}

impl Clause {
    fn new(case: &Case) -> Self {
        let [ones, twos, fours] =
            [0, 1, 2].map(|bit: u8| COUNT + (bit + if case.count >> bit & 1 == 1 { 0 } else { 3 }) * PITCH);
        let cell = case.is_alive.map_or(ones, |is_alive| plane_of(Condition { bit: 4, is_alive }));
        let mut clause = Self {
            guard: [ones, twos, fours, cell],
            pairs: Vec::new(),
            triples: Vec::new(),
            quadruples: Vec::new(),
            listed: case.listed,
        };
        for pattern in &case.patterns {
            // A lone condition is asked twice.
            let plane = |index: usize| plane_of(pattern[index % pattern.len()]);
            match pattern.len() {
                ..=2 => clause.pairs.push(std::array::from_fn(plane)),
                3 => clause.triples.push(std::array::from_fn(plane)),
                _ => clause.quadruples.push(std::array::from_fn(plane)),
            }
        }
        clause
    }
}

pub struct Interpreter<'a, S: Lanes> {
    program: &'a Program,
    scratch: [Rows<S>; 256 + CHUNK],
}

impl<'a, S: Lanes> Interpreter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, program: &'a Program) -> Self {
        Self { program, scratch: [simd.splat(0); 256 + CHUNK] }
    }

    #[inline(always)]
    fn get(&self, plane: Plane, index: usize) -> Rows<S> {
        self.scratch[usize::from(plane) + index]
    }

    /// Sets one vector of three planes, and of their opposites.
    #[inline(always)]
    fn set(&mut self, first: Plane, index: usize, planes: [Rows<S>; 3]) {
        for (plane, &rows) in planes.iter().enumerate() {
            self.scratch[usize::from(first) + plane * usize::from(PITCH) + index] = rows;
            self.scratch[usize::from(first) + (plane + 3) * usize::from(PITCH) + index] = !rows;
        }
    }

    #[inline(always)]
    fn cells(&self, index: usize) -> Across<S> {
        [self.get(CELLS, index), self.get(CELLS + PITCH, index), self.get(CELLS + 2 * PITCH, index)]
    }

    #[inline(always)]
    fn count_neighbours(&mut self, simd: S) {
        let near = self.program.neighbours;
        for index in 0..CHUNK {
            let below = add(simd, self.get(near[0], index), self.get(near[1], index), self.get(near[2], index));
            let above = add(simd, self.get(near[5], index), self.get(near[6], index), self.get(near[7], index));
            let east = self.get(near[3], index);
            let west = self.get(near[4], index);
            let (ones, twos_a) = add(simd, above.0, west ^ east, below.0);
            let (twos_b, fours) = add(simd, above.1, west & east, below.1);
            self.set(COUNT, index, [ones, twos_a ^ twos_b, fours ^ (twos_a & twos_b)]);
        }
    }

    #[inline(always)]
    fn all_of<const N: usize>(&self, planes: [Plane; N], index: usize) -> Rows<S> {
        let mut all = self.get(planes[0], index);
        for &plane in &planes[1..] {
            all &= self.get(plane, index);
        }
        all
    }

    #[inline(always)]
    fn add_matches<const N: usize>(&self, patterns: &[[Plane; N]], matched: &mut [Rows<S>; CHUNK]) {
        for &pattern in patterns {
            for (index, matched) in matched.iter_mut().enumerate() {
                *matched |= self.all_of(pattern, index);
            }
        }
    }

    #[inline(always)]
    fn next_chunk(&mut self, simd: S) -> [Rows<S>; CHUNK] {
        self.count_neighbours(simd);
        let mut alive = [simd.splat(0); CHUNK];
        for clause in &self.program.clauses {
            let mut matched = [simd.splat(0); CHUNK];
            self.add_matches(&clause.pairs, &mut matched);
            self.add_matches(&clause.triples, &mut matched);
            self.add_matches(&clause.quadruples, &mut matched);
            let inversion = simd.splat(if clause.listed == Listed::Die { u64::MAX } else { 0 });
            for (index, alive) in alive.iter_mut().enumerate() {
                *alive |= self.all_of(clause.guard, index) & (matched[index] ^ inversion);
            }
        }
        alive
    }
}

impl<S: Lanes> Logic<S> for Interpreter<'_, S> {
    #[inline(always)]
    fn step(&mut self, simd: S, mut column: impl Column<S>) {
        let length = column.len();
        let mut here = column.read(simd, 0);
        let mut above = to_next_lane::<S, 3>(column.read(simd, length - 1));
        let beyond = to_previous_lane::<S, 3>(here);
        for start in (0..length).step_by(CHUNK) {
            self.set(CELLS, 0, above);
            self.set(CELLS, 1, here);
            for index in 1..=CHUNK {
                let rows = if start + index < length { column.read(simd, start + index) } else { beyond };
                self.set(CELLS, index + 1, rows);
            }
            for (index, &rows) in self.next_chunk(simd).iter().enumerate() {
                if start + index < length {
                    column.write(start + index, rows);
                }
            }
            above = self.cells(CHUNK);
            here = self.cells(CHUNK + 1);
        }
    }
}
