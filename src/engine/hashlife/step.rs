//! The recursion that finds the results of squares.
//!
//! A square is a grid of 4 × 4 smaller ones, which hold nine overlapping squares of half its side. Their results make
//! a grid of 3 × 3, which holds four squares, and the results of those make its own.
//!
//! Any number of threads can work on one square with no plan between them, and none ever waits. Each claims a large
//! part before it starts on it, and passes over those that are claimed. If one of them is still not done when it has
//! nothing else left, it works on that too, and so comes to share out that part's parts. Half of the threads go
//! backwards, which keeps them apart among the small squares, where a claim would cost more than it saves.
#![expect(clippy::inline_always, reason = "a call would pass arrays through memory, and hold up the next cache miss")]

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::halt::Halt;
use super::leaves::Leaves;
use super::pass::{Direction, Pass};
use super::squares::{Id, Squares};
use crate::engine::interface::Work;

/// Squares worked out between looks at the clock.
const SQUARES_PER_LOOK: u32 = 64;
/// In levels above the leaves.
const SMALLEST_CLAIMED: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Forwards,
    Backwards,
}

pub struct Stepper<'a, L: Leaves> {
    leaves: &'a L,
    squares: Squares<'a, L::Stored>,
    pass: Pass,
    order: Order,
    work: Work<'a>,
    /// Set by the first thread to stop, for whatever reason.
    is_over: &'a AtomicBool,
    worked_out: u32,
    in_hand: Vec<Id>,
}

/// How one thread's share of a pass ended.
pub struct Ending {
    pub halt: Option<Halt>,
    /// The parts of the squares that it had begun. With their results, they are all that is needed to go on.
    pub in_hand: Vec<Id>,
    pub has_worked: bool,
}

impl<'a, L: Leaves> Stepper<'a, L> {
    pub fn new(
        leaves: &'a L,
        squares: Squares<'a, L::Stored>,
        pass: Pass,
        order: Order,
        work: Work<'a>,
        is_over: &'a AtomicBool,
    ) -> Self {
        Self { leaves, squares, pass, order, work, is_over, worked_out: 0, in_hand: Vec::new() }
    }

    /// Leaves the result with the square.
    pub fn run(mut self, id: Id, level: u8) -> Ending {
        let halt = self.results([id], level).err();
        self.is_over.store(true, Relaxed);
        Ending { halt, in_hand: self.in_hand, has_worked: self.worked_out > 0 }
    }

    /// Looks all of them up before working any out, so that their cache misses overlap.
    #[inline(always)]
    fn results<const N: usize>(&mut self, ids: [Id; N], level: u8) -> Result<[Id; N], Halt> {
        let mark = self.pass.mark(level);
        let mut unknown = 0_u32;
        for (index, &id) in ids.iter().enumerate() {
            unknown |= u32::from(!self.squares.is_solved(id, mark)) << index;
        }
        if unknown != 0 {
            self.solve(&ids, unknown, level).inspect_err(|_| self.in_hand.extend(ids))?;
        }
        let mut results = ids;
        for id in &mut results {
            *id = self.squares.result(*id);
        }
        Ok(results)
    }

    /// `unknown` has a bit for each of `ids` that needs it.
    fn solve(&mut self, ids: &[Id], unknown: u32, level: u8) -> Result<(), Halt> {
        let order = self.order;
        let unknown = || set_bits(unknown, order).map(|index| ids[index]);
        for id in unknown() {
            self.squares.prefetch_children(id, level - L::LEVEL);
        }
        if level == L::LEVEL + 1 {
            return self.solve_from_leaves(unknown());
        }
        let mark = self.pass.mark(level);
        if level >= L::LEVEL + SMALLEST_CLAIMED && self.squares.is_shared() {
            for id in unknown() {
                if self.squares.claim(id, mark) {
                    self.work_out(id, level)?;
                }
            }
        }
        for id in unknown() {
            // It may have come up twice, or another thread may have got to it.
            if !self.squares.is_solved(id, mark) {
                self.work_out(id, level)?;
            }
        }
        Ok(())
    }

    fn solve_from_leaves(&mut self, ids: impl Iterator<Item = Id>) -> Result<(), Halt> {
        let mut distinct = ArrayVec::<Id, 9>::new();
        for id in ids {
            if !distinct.contains(&id) {
                distinct.push(id);
            }
        }
        let mark = self.pass.mark(L::LEVEL + 1);
        self.leaves.solve(&mut self.squares, &distinct, self.pass.leaf_generations.into(), mark)
    }

    fn work_out(&mut self, id: Id, level: u8) -> Result<(), Halt> {
        let [nw, ne, sw, se] = self.squares.children(id);
        let grid = self.squares.grandchildren(id);
        let from = |at: usize| [grid[at], grid[at + 1], grid[at + 4], grid[at + 5]];
        let quarters = if level <= self.pass.level {
            let [north, west, middle, east, south] =
                self.squares.join_all([from(1), from(4), from(5), from(6), from(9)])?;
            let nine = [nw, north, ne, west, middle, east, sw, south, se];
            let half_way = self.results(nine, level - 1)?;
            self.second_half(half_way, level - 1).inspect_err(|_| self.in_hand.extend(nine))?
        } else if self.pass.direction == Direction::SouthEast {
            let [north, west, middle] = self.squares.join_all([from(1), from(4), from(5)])?;
            self.results([nw, north, west, middle], level - 1)?
        } else {
            let [middle, east, south] = self.squares.join_all([from(5), from(6), from(9)])?;
            self.results([middle, east, south, se], level - 1)?
        };
        let result = self.squares.join(quarters)?;
        self.squares.set_result(id, self.pass.mark(level), result);
        self.look()
    }

    #[inline(always)]
    fn second_half(&mut self, grid: [Id; 9], level: u8) -> Result<[Id; 4], Halt> {
        let from = |at: usize| [grid[at], grid[at + 1], grid[at + 3], grid[at + 4]];
        let four = self.squares.join_all([from(0), from(1), from(3), from(4)])?;
        self.results(four, level)
    }

    /// Only finished squares count, so every slice of time gets some done, however deep they lie.
    #[inline]
    fn look(&mut self) -> Result<(), Halt> {
        self.worked_out = self.worked_out.wrapping_add(1);
        if !self.worked_out.is_multiple_of(SQUARES_PER_LOOK) {
            return Ok(());
        }
        Halt::if_cancelled(self.work.progress)?;
        if self.work.is_overdue() || self.is_over.load(Relaxed) { Err(Halt::Overdue) } else { Ok(()) }
    }
}

fn set_bits(mut bits: u32, order: Order) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        let index = if order == Order::Backwards { highest } else { bits.trailing_zeros() };
        bits ^= 1 << index;
        Some(index as usize)
    })
}
