//! Runs a rule's [`Cases`]. Each case is applied to a chunk of eight vectors at once, which makes the cost of
//! interpreting it small.
//!
//! Everything that a case can ask about is first written to a scratch array as a plane, which has one bit for each cell
//! of the chunk. There are planes for the nine cells of the block, for each bit of the count, and for the invariants if
//! the rule uses them. A pattern is then the AND of a few planes, some of them inverted.
//!
//! A case covers the cells that have one neighbour count, and lists the patterns of neighbours that decide their fate.
//! The block is a cell with its eight neighbours. An invariant is a property of the block that no turn or reflection
//! changes.

use std::array;

use super::cases::{Case, Cases, Condition, Feature, Listed};
use super::features::{self, NEIGHBOUR_BITS, Neighbours};
use super::lanes::{Lanes, Rows};
use super::logic::{Across, Column, Logic};
use crate::life::BinaryRule;

/// The number of vectors in a chunk.
const CHUNK: usize = 8;
/// The bit that the cell itself has in the nine-bit number of a block.
const CENTRE_BIT: u8 = 4;

type Chunk<S> = [Rows<S>; CHUNK];

/// The index in the scratch array at which a plane starts.
type Plane = usize;

/// The number of vectors in a plane of cells. Such a plane also holds the vectors before and after the chunk, so the
/// three rows of a block can share it at different offsets.
const PITCH: usize = CHUNK + 2;
/// The start of the three planes of cells: west, centre and east.
const CELL_PLANES: Plane = 0;
const ZERO_PLANE: Plane = CELL_PLANES + 3 * PITCH;
const COUNT_PLANES: Plane = ZERO_PLANE + CHUNK;
const INVARIANTS: Plane = COUNT_PLANES + 3 * CHUNK;
/// A power of two above the start of every plane. Starts are taken modulo this number, so that the compiler needs no
/// bounds checks.
const PLANE_LIMIT: usize = (INVARIANTS + features::INVARIANTS * CHUNK).next_power_of_two();

fn plane_of(feature: Feature) -> Plane {
    match feature {
        Feature::Cell(bit) => {
            // North-west is the highest bit.
            let place = usize::from(8 - bit);
            CELL_PLANES + place % 3 * PITCH + place / 3
        }
        Feature::Invariant(index) => INVARIANTS + usize::from(index) * CHUNK,
    }
}

/// A plane to test, with a mask that is all ones if the plane is to be inverted, and otherwise 0.
#[derive(Clone, Copy)]
struct ProgramTerm {
    plane: Plane,
    inversion: u64,
}

impl ProgramTerm {
    fn new(plane: Plane, is_set: bool) -> Self {
        Self { plane, inversion: if is_set { 0 } else { u64::MAX } }
    }

    fn of(Condition { feature, is_set }: Condition) -> Self {
        Self::new(plane_of(feature), is_set)
    }
}

/// A rule's cases in the form that an [`Interpreter`] runs.
pub struct Program {
    /// The plane of each neighbour, or [`ZERO_PLANE`] for a neighbour that the rule ignores.
    neighbours: Neighbours<Plane>,
    uses_invariants: bool,
    clauses: Vec<Clause>,
}

/// A [`Case`] with its conditions turned into terms, and its patterns grouped by length.
struct Clause {
    /// The terms that pick out the case's cells: the three bits of the count, and the cell's own state.
    guard: [ProgramTerm; 4],
    pairs: Vec<[ProgramTerm; 2]>,
    triples: Vec<[ProgramTerm; 3]>,
    quadruples: Vec<[ProgramTerm; 4]>,
    /// A mask that is all ones if the patterns pick out the cells that die, and 0 if they pick out those that live.
    inversion: u64,
}

impl Program {
    pub fn new(rule: BinaryRule) -> Self {
        let Cases { neighbours, cases } = Cases::of(rule);
        let counted = |bit| if neighbours >> bit & 1 == 1 { plane_of(Feature::Cell(bit)) } else { ZERO_PLANE };
        let mut conditions = cases.iter().flat_map(|case| &case.patterns).flatten();
        Self {
            neighbours: NEIGHBOUR_BITS.map(counted),
            uses_invariants: conditions.any(|condition| matches!(condition.feature, Feature::Invariant(_))),
            clauses: cases.iter().map(Clause::new).collect(),
        }
    }
}

impl Clause {
    fn new(case: &Case) -> Self {
        let [ones, twos, fours] =
            array::from_fn(|bit| ProgramTerm::new(COUNT_PLANES + bit * CHUNK, case.count >> bit & 1 == 1));
        // If the state does not matter, a term is repeated in its place.
        let cell =
            case.is_alive.map_or(ones, |is_alive| ProgramTerm::new(plane_of(Feature::Cell(CENTRE_BIT)), is_alive));
        let mut clause = Self {
            guard: [ones, twos, fours, cell],
            pairs: Vec::new(),
            triples: Vec::new(),
            quadruples: Vec::new(),
            inversion: if case.listed == Listed::Die { u64::MAX } else { 0 },
        };
        for pattern in &case.patterns {
            // A pattern of one condition repeats it, to make a pair.
            let term = |index: usize| ProgramTerm::of(pattern[index % pattern.len()]);
            match pattern.len() {
                ..=2 => clause.pairs.push(array::from_fn(term)),
                3 => clause.triples.push(array::from_fn(term)),
                _ => clause.quadruples.push(array::from_fn(term)),
            }
        }
        clause
    }
}

pub struct Interpreter<'a, S: Lanes> {
    program: &'a Program,
    scratch: [Rows<S>; PLANE_LIMIT + CHUNK],
}

impl<'a, S: Lanes> Interpreter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, program: &'a Program) -> Self {
        Self { program, scratch: [simd.splat(0); PLANE_LIMIT + CHUNK] }
    }

    #[inline(always)]
    fn get(&self, plane: Plane, index: usize) -> Rows<S> {
        self.scratch[plane % PLANE_LIMIT + index]
    }

    /// Writes the vector at `index` in each of `N` planes, which start at `first` and lie `pitch` apart.
    #[inline(always)]
    fn set<const N: usize>(&mut self, first: Plane, pitch: usize, index: usize, planes: [Rows<S>; N]) {
        for (plane, &rows) in planes.iter().enumerate() {
            self.scratch[first + plane * pitch + index] = rows;
        }
    }

    #[inline(always)]
    fn cells(&self, index: usize) -> Across<S> {
        [self.get(CELL_PLANES, index), self.get(CELL_PLANES + PITCH, index), self.get(CELL_PLANES + 2 * PITCH, index)]
    }

    #[inline(always)]
    fn neighbours(&self, simd: S, planes: Neighbours<Plane>, index: usize) -> Neighbours<Rows<S>> {
        let mut neighbours = [simd.splat(0); 8];
        for (neighbour, &plane) in neighbours.iter_mut().zip(&planes) {
            *neighbour = self.get(plane, index);
        }
        neighbours
    }

    /// Fills in the planes of the count, and of any invariants, for the first `length` vectors of the chunk.
    #[inline(always)]
    fn work_out_features(&mut self, simd: S, length: usize) {
        let planes = self.program.neighbours;
        if self.program.uses_invariants {
            for index in 0..length {
                let neighbours = self.neighbours(simd, planes, index);
                self.set(INVARIANTS, CHUNK, index, features::invariants(neighbours));
                self.set(COUNT_PLANES, CHUNK, index, features::count(neighbours));
            }
        } else {
            for index in 0..length {
                self.set(COUNT_PLANES, CHUNK, index, features::count(self.neighbours(simd, planes, index)));
            }
        }
    }

    /// Returns the cells of the chunk's vector `index` that satisfy all of `terms`.
    #[inline(always)]
    fn all_of<const N: usize>(&self, simd: S, terms: &[ProgramTerm; N], index: usize) -> Rows<S> {
        let mut all = simd.splat(u64::MAX);
        for term in terms {
            all &= self.get(term.plane, index) ^ simd.splat(term.inversion);
        }
        all
    }

    #[inline(always)]
    fn add_matches<const N: usize>(&self, simd: S, patterns: &[[ProgramTerm; N]], matched: &mut Chunk<S>) {
        for pattern in patterns {
            for (index, matched) in matched.iter_mut().enumerate() {
                *matched |= self.all_of(simd, pattern, index);
            }
        }
    }

    /// Returns the chunk's next generation. The planes must be filled in already.
    #[inline(always)]
    fn next_chunk(&self, simd: S) -> Chunk<S> {
        let mut alive = [simd.splat(0); CHUNK];
        for clause in &self.program.clauses {
            let mut matched = [simd.splat(0); CHUNK];
            self.add_matches(simd, &clause.pairs, &mut matched);
            self.add_matches(simd, &clause.triples, &mut matched);
            self.add_matches(simd, &clause.quadruples, &mut matched);
            for (index, alive) in alive.iter_mut().enumerate() {
                *alive |= self.all_of(simd, &clause.guard, index) & (matched[index] ^ simd.splat(clause.inversion));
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
        let [mut above, beyond] = column.ends(simd);
        for start in (0..length).step_by(CHUNK) {
            self.set(CELL_PLANES, PITCH, 0, above);
            self.set(CELL_PLANES, PITCH, 1, here);
            for index in 1..=CHUNK {
                let rows = if start + index < length { column.read(simd, start + index) } else { beyond };
                self.set(CELL_PLANES, PITCH, index + 1, rows);
            }
            self.work_out_features(simd, CHUNK.min(length - start));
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
