//! Works out the next generation of one rectangle.
//!
//! A cell's *worth* is what its state counts for as a neighbour. Its *total* is the weighted sum of the worths in its
//! neighbourhood, which a [`Stencil`] reads from tables of running sums. The sums may wrap, since wrapping does not
//! change the differences between them.
//!
//! A lookup is one read from such a table. A rule *alternates* if the empty background flips between dead and alive.
//! Cells are then stored relative to the background, so that empty space stays 0.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::array;
use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32, u16x16, u32x16};

use super::blocks::{ByteBlocks, length};
use super::stencil::{Stencil, StencilLookup, SumTable};
use super::totals::{HALF, LANES, LookupIndices, Totals, TotalsSpan, add_corners, running_sums, within};
use crate::engine::kernel::Vectors;
use crate::life::{Interned, RangeRule, Rect, State};

/// The extra margin, in cells, that the tables need because a lookup can land beyond the rule's reach.
const PADDING: i64 = 2;

/// The most lookups in one piece of work. A cancel is noticed only between pieces.
const MOST_LOOKUPS: usize = 1 << 28;

/// Deciding a cell's next state costs about as much as this many lookups.
const COST_OF_DECIDING: usize = 8;

/// Masks of every second cell in a vector of sums.
const ODD_LANES: u64 = 0xaaaa;
const EVEN_LANES: u64 = 0x5555;

/// A rule, with all that can be prepared in advance for summing its neighbourhoods.
pub struct Summing {
    pub rule: Interned<RangeRule>,
    /// The rule's stencil. A triangular rule has a second, for the cells whose coordinates have an odd sum.
    stencils: Vec<Stencil>,
    /// The totals that cause a birth. A stencil weighs the centre like the cell beside it, since a hole would take four
    /// more lookups, so these totals are shifted to make up for that.
    birth: Vec<TotalsSpan>,
    /// The totals that let a cell survive, shifted for the same reason as `birth`.
    survival: Vec<TotalsSpan>,
    width: Width,
    last_state: State,
    /// The worth of each state at even generations and at odd generations. It is `None` if a live cell is worth 1 and
    /// every other cell 0.
    worths: Option<[[u8; 256]; 2]>,
    has_diagonals: bool,
    level: Level,
}

/// The fewest bits that tell all of a rule's totals apart. Narrow sums take half as many instructions.
#[derive(Clone, Copy)]
enum Width {
    Sixteen,
    ThirtyTwo,
}

/// Working memory, which is kept from one rectangle to the next.
#[derive(Default)]
pub struct Scratch {
    /// A copy of the rectangle's cells, with a margin round them.
    states: Vec<State>,
    /// The tables of running sums. They are read as `u16` or `u32`, according to the rule's [`Width`].
    tables: Vec<u32>,
    /// The lookups of each stencil, as indices into `tables`.
    lookups: [LookupIndices; 2],
}

/// A rectangle to work out, and the layout of its data in a [`Scratch`].
#[derive(Clone, Copy)]
struct SumJob {
    rect: Rect,
    generation: u128,
    /// The length of a row in the scratch states and in each table.
    pitch: usize,
    /// The length of the scratch states, and of each table.
    area: usize,
    /// The index of the rectangle's first cell in the scratch states.
    first: usize,
}

/// A rectangle's next generation.
#[derive(Default)]
pub struct SumOutcome {
    /// The new states, in rows of `pitch` cells. The cells past the rectangle's width are spare.
    pub states: Vec<State>,
    pub pitch: usize,
    /// The bounds of the cells that have changed, or that may change next because the rule alternates.
    pub changed: Option<Rect>,
}

impl Summing {
    pub fn new(rule: Interned<RangeRule>, vectors: Vectors) -> Self {
        let weight_without_hole = |x: i64, y: i64| if (x, y) == (0, 0) { rule.weight(1, 0) } else { rule.weight(x, y) };
        let mut stencils = vec![Stencil::new(&rule, weight_without_hole)];
        if rule.is_triangular() {
            stencils.push(Stencil::new(&rule, |x, y| weight_without_hole(x, -y)));
        }
        let allowing_for_centre = |spans: &[RangeInclusive<i32>], state: State| {
            let excess = (weight_without_hole(0, 0) - rule.weight(0, 0)) * rule.true_worth(state);
            spans.iter().map(|span| TotalsSpan::new(span.start() + excess, span.end() + excess)).collect()
        };
        let worth = |state: usize, generation| rule.worth(state.to_le_bytes()[0], generation).to_le_bytes()[0];
        let is_weighted = (0..=rule.last_state).any(|state| rule.true_worth(state) != i32::from(state == 1));
        Self {
            rule,
            birth: allowing_for_centre(&rule.birth, 0),
            survival: allowing_for_centre(&rule.survival, 1),
            width: if rule.spread <= u16::MAX.into() { Width::Sixteen } else { Width::ThirtyTwo },
            last_state: rule.last_state,
            worths: is_weighted.then(|| [0, 1].map(|generation| array::from_fn(|state| worth(state, generation)))),
            has_diagonals: stencils.iter().any(Stencil::has_diagonals),
            stencils,
            level: vectors.portable(),
        }
    }

    /// Estimates the number of simple operations that working out `rect` takes.
    pub fn effort(&self, rect: Rect) -> usize {
        let area = |rect: Rect| length(rect.width()) * length(rect.height());
        area(rect.grown(self.rule.reach())) + area(rect) * (COST_OF_DECIDING + self.stencils[0].0.len()) / HALF
    }

    /// Splits `rect` into bands of rows, each small enough that a cancel is soon noticed. Unless the stencil is very
    /// large, the only band is `rect` itself.
    pub fn bands_of(&self, rect: Rect) -> impl Iterator<Item = Rect> + use<> {
        let rows = (MOST_LOOKUPS / (length(rect.width()) * self.stencils[0].0.len()).max(1)).max(1);
        let tops = (rect.top..=rect.bottom).step_by(rows);
        tops.map(move |top| Rect { top, bottom: rect.bottom.min(top.saturating_add_unsigned(rows as u64 - 1)), ..rect })
    }

    /// Returns the bytes of working memory that `rect` needs.
    pub fn bytes_for(&self, rect: Rect) -> u64 {
        let seen = rect.grown(self.rule.reach() + PADDING);
        let bytes_per_cell = size_of::<State>() + self.table_count() * size_of::<u32>();
        seen.width() * seen.height() * bytes_per_cell as u64
    }

    /// Returns how many of the kinds of [`SumTable`] the stencils read.
    fn table_count(&self) -> usize {
        if self.has_diagonals { 3 } else { 1 }
    }

    /// Writes to `outcome` the next generation of `rect`, whose cells in `blocks` are at `generation`.
    pub fn work_out(
        &self,
        blocks: &ByteBlocks,
        rect: Rect,
        generation: u128,
        scratch: &mut Scratch,
        outcome: &mut SumOutcome,
    ) {
        let margin = self.rule.reach() + PADDING;
        let frame = rect.grown(margin);
        let pitch = length(frame.width()).next_multiple_of(HALF).max(LANES);
        // An extra row lets the spare lanes of the last row be read.
        let area = (pitch * (length(frame.height()) + 1)).next_multiple_of(LANES);
        scratch.states.clear();
        scratch.states.resize(area, 0);
        blocks.copy_out(rect.grown(self.rule.reach()), frame.top_left(), &mut scratch.states, pitch);
        scratch.tables.resize(scratch.tables.len().max(area * self.table_count()), 0);
        let place = |x: i64, y: i64| length((y + margin).unsigned_abs()) * pitch + length((x + margin).unsigned_abs());
        for (lookups, stencil) in scratch.lookups.iter_mut().zip(&self.stencils) {
            let index = |lookup: &StencilLookup| lookup.table as usize * area + place(lookup.x, lookup.y);
            lookups.set(stencil.0.iter().map(|lookup| (index(lookup), lookup.factor)));
        }
        outcome.pitch = length(rect.width()).next_multiple_of(LANES);
        outcome.states.resize(outcome.pitch * length(rect.height()), 0);
        let job = SumJob { rect, generation, pitch, area, first: place(0, 0) };
        dispatch!(self.level, simd => match self.width {
            Width::Sixteen => self.run::<_, u16x16<_>>(simd, job, scratch, outcome),
            Width::ThirtyTwo => self.run::<_, u32x16<_>>(simd, job, scratch, outcome),
        });
    }

    #[inline(always)]
    fn run<S: Simd, T: Totals<S>>(&self, simd: S, job: SumJob, scratch: &mut Scratch, outcome: &mut SumOutcome) {
        self.fill_tables::<S, T>(simd, job, scratch);
        let Scratch { states, tables, lookups: [lookups, upside_down] } = &*scratch;
        let tables: &[T::Element] = bytemuck::cast_slice(tables);
        // Nearly all rules in use are a box with one span for birth and one for survival. That case needs no loops.
        if let (Some(corners), &[birth], &[survival], 1) =
            (lookups.corners(), &self.birth[..], &self.survival[..], self.stencils.len())
        {
            return self.decide(
                simd,
                job,
                states,
                outcome,
                #[inline(always)]
                |x, y| {
                    let totals: [T; 2] = add_corners(simd, &tables[y * job.pitch + x..], corners);
                    [within(simd, &[birth], totals), within(simd, &[survival], totals)]
                },
            );
        }
        self.decide(
            simd,
            job,
            states,
            outcome,
            #[inline(always)]
            |x, y| {
                let tables = &tables[y * job.pitch + x..];
                let mut totals: [T; 2] = lookups.add_up(simd, tables);
                if self.stencils.len() > 1 {
                    let starts_even = (job.rect.left ^ job.rect.top) & 1 == (y % 2).cast_signed() as i64;
                    let odd_cells = T::Mask::from_bitmask(simd, if starts_even { ODD_LANES } else { EVEN_LANES });
                    for (totals, upside_down) in totals.iter_mut().zip(upside_down.add_up(simd, tables)) {
                        *totals = odd_cells.select(upside_down, *totals);
                    }
                }
                [within(simd, &self.birth, totals), within(simd, &self.survival, totals)]
            },
        );
    }

    /// Fills the tables of running sums from the scratch states.
    ///
    /// The sum from the left is not reset between rows. That adds the same amount to a whole row of the table, and the
    /// amount cancels out in the lookups.
    #[inline(always)]
    fn fill_tables<S: Simd, T: Totals<S>>(&self, simd: S, job: SumJob, scratch: &mut Scratch) {
        let SumJob { pitch, area, generation, .. } = job;
        let [background, _] = self.rule.background.now_and_next(generation);
        let counted = 1 ^ State::from(background);
        let weighted = self.worths.as_ref().map(|worths| &worths[usize::from(generation % 2 == 1)]);
        let (sums, diagonals) = bytemuck::cast_slice_mut::<_, T::Element>(&mut scratch.tables).split_at_mut(area);
        sums[..pitch].fill(T::Element::default());
        let mut to_the_left = T::splat(simd, T::Element::default());
        for (above, states) in (0..).step_by(LANES).zip(scratch.states[pitch..].as_chunks::<LANES>().0) {
            let worths = match weighted {
                Some(worths) => u8x32::load_array(simd, states.map(|state| worths[usize::from(state)])),
                None => u8x32::load_array_ref(simd, states)
                    .simd_eq(counted)
                    .select(u8x32::splat(simd, 1), u8x32::splat(simd, 0)),
            };
            let [low, high] = running_sums(worths, &mut to_the_left);
            let sums = &mut sums[above..][..pitch + LANES];
            (low + T::from_slice(simd, &sums[..HALF])).store_slice(&mut sums[pitch..][..HALF]);
            (high + T::from_slice(simd, &sums[HALF..LANES])).store_slice(&mut sums[pitch + HALF..]);
        }
        if self.has_diagonals {
            // The value that a diagonal starts from at the border does not matter, since it cancels out in the lookups.
            for (table, back) in [(SumTable::FromNorthWest, pitch + 1), (SumTable::FromNorthEast, pitch - 1)] {
                let table = &mut diagonals[(table as usize - 1) * area..][..area];
                for start in (back..=area - HALF).step_by(HALF) {
                    let earlier = T::from_slice(simd, &table[start - back..][..HALF]);
                    (earlier + T::from_slice(simd, &sums[start..][..HALF])).store_slice(&mut table[start..][..HALF]);
                }
            }
        }
    }

    /// Writes the rectangle's new states, and the bounds of its changes, to `outcome`.
    ///
    /// `judge(x, y)` returns two masks for the 32 cells that start at that offset in the rectangle: the cells whose
    /// totals allow a birth, and the cells whose totals allow survival.
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        simd: S,
        SumJob { rect, generation, pitch, first, .. }: SumJob,
        states: &[State],
        outcome: &mut SumOutcome,
        judge: impl Fn(usize, usize) -> [mask8x32<S>; 2],
    ) {
        let [now, next] = self.rule.background.now_and_next(generation).map(State::from);
        let last_state = self.last_state;
        let width = length(rect.width());
        // These are the bounds of the changes so far, measured from the rectangle's corner.
        let [mut left, mut top, mut right, mut bottom] = [usize::MAX, usize::MAX, 0, 0];
        for (y, row) in outcome.states.chunks_exact_mut(outcome.pitch).enumerate() {
            let old_row = states[first + y * pitch..].as_chunks::<LANES>().0;
            for (index, (out, old)) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(old_row).enumerate() {
                let x = index * LANES;
                let old = u8x32::load_array_ref(simd, old);
                let new = next_states(simd, old ^ now, judge(x, y), last_state) ^ next;
                new.store_array(out);
                // Under a rule that alternates, a cell that has stayed may yet change.
                let kept = if now == next { 0 } else { old.simd_ne(0).to_bitmask() };
                let changes = (old.simd_ne(new).to_bitmask() | kept) & !(u64::MAX << (width - x).min(LANES));
                if changes != 0 {
                    left = left.min(x + changes.trailing_zeros() as usize);
                    right = right.max(x + changes.ilog2() as usize);
                    top = top.min(y);
                    bottom = y;
                }
            }
        }
        let place = |x: usize, y: usize| rect.top_left().offset(x.cast_signed() as i64, y.cast_signed() as i64);
        outcome.changed = (left <= right).then(|| Rect::spanning(place(left, top), place(right, bottom)));
    }
}

/// Returns the next states of 32 cells. A cell that is born or survives gets state 1. Any other cell that is not dead
/// moves on to the next state, or from `last` to 0.
#[inline(always)]
fn next_states<S: Simd>(simd: S, states: u8x32<S>, [birth, survival]: [mask8x32<S>; 2], last: State) -> u8x32<S> {
    let is_dead = states.simd_eq(0);
    let aged = (is_dead | states.simd_eq(last)).select(u8x32::splat(simd, 0), states + 1);
    (is_dead & birth | states.simd_eq(1) & survival).select(u8x32::splat(simd, 1), aged)
}
