//! Working out one rectangle's next generation. All sums wrap, which changes no difference between them.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::array;
use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, mask8x16, mask32x16, u8x16};

use super::blocks::{Blocks, length};
use super::stencil::{Stencil, Table};
use crate::engine::kernel::Vectors;
use crate::life::{Interned, RangeRule, Rect, State};

/// The cells that are worked out together.
const LANES: usize = 16;
/// Beyond the rule's reach, for lookups to land on.
const PADDING: i64 = 2;

/// In one piece of work.
const MOST_LOOKUPS: usize = 1 << 28;

/// A rule made ready.
pub struct Summing {
    pub rule: Interned<RangeRule>,
    /// For a triangular rule, the second is for cells whose coordinates have an odd sum.
    stencils: Vec<Stencil>,
    /// The first and last totals of each span. Stencils weigh the centre like the cell beside it, since a hole would take
    /// four more lookups, and these allow for that.
    birth: Vec<[i32; 2]>,
    survival: Vec<[i32; 2]>,
    last_state: State,
    /// What each state is worth at even generations and at odd ones, unless it is just that live cells count.
    worths: Option<[[u8; 256]; 2]>,
    has_diagonals: bool,
    level: Level,
}

/// Room to work in, kept from one rectangle to the next.
#[derive(Default)]
pub struct Scratch {
    states: Vec<State>,
    tables: Vec<i32>,
    /// Of each stencil's lookups: where each is in the tables for the first cell, and its factor.
    lookups: [Vec<(usize, i32)>; 2],
}

/// A rectangle's next generation.
#[derive(Default)]
pub struct Outcome {
    /// Rows of `pitch` cells, of which the last few are spare.
    pub states: Vec<State>,
    pub pitch: usize,
    /// Round the cells that must be looked at again.
    pub changed: Option<Rect>,
}

impl Summing {
    pub fn new(rule: Interned<RangeRule>, vectors: Vectors) -> Self {
        let smooth = |x: i64, y: i64| if (x, y) == (0, 0) { rule.weight(1, 0) } else { rule.weight(x, y) };
        let mut stencils = vec![Stencil::new(&rule, smooth)];
        stencils.extend(rule.is_triangular().then(|| Stencil::new(&rule, |x, y| smooth(x, -y))));
        let allowing_for_centre = |spans: &[RangeInclusive<i32>], state: State| {
            let excess = (smooth(0, 0) - rule.weight(0, 0)) * rule.true_worth(state);
            spans.iter().map(|span| [span.start() + excess, span.end() + excess]).collect()
        };
        let worth = |state: usize, generation| rule.worth(state.to_le_bytes()[0], generation).to_le_bytes()[0];
        let is_weighted = (0..=rule.last_state).any(|state| rule.true_worth(state) != i32::from(state == 1));
        Self {
            rule,
            birth: allowing_for_centre(&rule.birth, 0),
            survival: allowing_for_centre(&rule.survival, 1),
            last_state: rule.last_state,
            worths: is_weighted.then(|| [0, 1].map(|generation| array::from_fn(|state| worth(state, generation)))),
            has_diagonals: stencils.iter().any(Stencil::has_diagonals),
            stencils,
            level: vectors.portable(),
        }
    }

    /// About how many simple operations `rect` takes.
    pub fn effort(&self, rect: Rect) -> usize {
        let area = |rect: Rect| length(rect.width()) * length(rect.height());
        area(rect.grown(self.rule.reach())) + area(rect) * (8 + self.stencils[0].0.len()) / LANES
    }

    /// `rect` whole, unless the stencil is so large that it would be long before a cancel was noticed.
    pub fn bands_of(&self, rect: Rect) -> impl Iterator<Item = Rect> + use<> {
        let rows = (MOST_LOOKUPS / (length(rect.width()) * self.stencils[0].0.len()).max(1)).max(1);
        let tops = (rect.top..=rect.bottom).step_by(rows);
        tops.map(move |top| Rect { top, bottom: rect.bottom.min(top.saturating_add_unsigned(rows as u64 - 1)), ..rect })
    }

    /// The memory that working out `rect` takes.
    pub fn bytes_for(&self, rect: Rect) -> u64 {
        let seen = rect.grown(self.rule.reach() + PADDING);
        seen.width() * seen.height() * if self.has_diagonals { 13 } else { 5 }
    }

    pub fn work_out(
        &self,
        blocks: &Blocks,
        rect: Rect,
        generation: u128,
        scratch: &mut Scratch,
        outcome: &mut Outcome,
    ) {
        let margin = self.rule.reach() + PADDING;
        let frame = rect.grown(margin);
        let pitch = length(frame.width()).next_multiple_of(LANES);
        // One more row, for the spare lanes of the last.
        let area = pitch * (length(frame.height()) + 1);
        scratch.states.clear();
        scratch.states.resize(area, 0);
        blocks.copy_out(rect.grown(self.rule.reach()), frame.top_left(), &mut scratch.states, pitch);
        scratch.tables.resize(scratch.tables.len().max(area * if self.has_diagonals { 3 } else { 1 }), 0);
        let place = |x: i64, y: i64| length((y + margin).unsigned_abs()) * pitch + length((x + margin).unsigned_abs());
        for (lookups, stencil) in scratch.lookups.iter_mut().zip(&self.stencils) {
            lookups.clear();
            lookups.extend(
                stencil
                    .0
                    .iter()
                    .map(|lookup| (lookup.table as usize * area + place(lookup.x, lookup.y), lookup.factor)),
            );
        }
        outcome.pitch = length(rect.width()).next_multiple_of(LANES);
        outcome.states.resize(outcome.pitch * length(rect.height()), 0);
        dispatch!(self.level, simd => {
            self.fill_tables(simd, scratch, pitch, area, generation);
            self.decide(simd, scratch, rect, [pitch, place(0, 0)], generation, outcome);
        });
    }

    #[inline(always)]
    fn fill_tables<S: Simd>(&self, simd: S, scratch: &mut Scratch, pitch: usize, area: usize, generation: u128) {
        let Scratch { states, tables, .. } = scratch;
        let counted = u8x16::splat(simd, 1 ^ State::from(self.rule.background.now_and_next(generation)[0]));
        let weighted = self.worths.as_ref().map(|worths| &worths[usize::from(generation % 2 == 1)]);
        let (sums, diagonals) = tables.split_at_mut(area);
        sums[..pitch].fill(0);
        for (start, row) in (0..).step_by(pitch).zip(states[pitch..].chunks_exact(pitch)) {
            let (above, here) = sums[start..start + 2 * pitch].split_at_mut(pitch);
            let mut to_the_left = 0_i32;
            let chunks = here.as_chunks_mut::<LANES>().0.iter_mut().zip(above.as_chunks::<LANES>().0);
            for ((here, above), states) in chunks.zip(row.as_chunks::<LANES>().0) {
                let worths = match weighted {
                    Some(worths) => u8x16::load_array(simd, states.map(|state| worths[usize::from(state)])),
                    None => u8x16::load_array_ref(simd, states)
                        .simd_eq(counted)
                        .select(u8x16::splat(simd, 1), u8x16::splat(simd, 0)),
                };
                let running = running_sums(worths);
                (widened(running) + i32x16::load_array_ref(simd, above) + to_the_left).store_array(here);
                to_the_left += i32::from(running.as_array()[LANES - 1]);
            }
        }
        if self.has_diagonals {
            // Whatever a diagonal starts from at the border cancels out.
            for (table, back) in [(Table::FromNorthWest, pitch + 1), (Table::FromNorthEast, pitch - 1)] {
                let table = &mut diagonals[(table as usize - 1) * area..][..area];
                for start in (back..area).step_by(back) {
                    let (earlier, rest) = table[start - back..].split_at_mut(back);
                    for ((own, earlier), sum) in rest.iter_mut().zip(earlier).zip(&sums[start..]) {
                        *own = earlier.wrapping_add(*sum);
                    }
                }
            }
        }
    }

    /// `first` is where the first cell is in the scratch states.
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        simd: S,
        scratch: &Scratch,
        rect: Rect,
        [pitch, first]: [usize; 2],
        generation: u128,
        outcome: &mut Outcome,
    ) {
        let [now, next] = self.rule.background.now_and_next(generation).map(State::from);
        let width = length(rect.width());
        // Round the changes so far, from the rectangle's corner.
        let [mut left, mut top, mut right, mut bottom] = [usize::MAX, usize::MAX, 0, 0];
        for (y, row) in outcome.states.chunks_exact_mut(outcome.pitch).enumerate() {
            let old_row = scratch.states[first + y * pitch..].as_chunks::<LANES>().0;
            let odd_cells = if (rect.left ^ rect.top) & 1 == (y % 2).cast_signed() as i64 { 0xaaaa } else { 0x5555 };
            for ((x, out), old) in (0..).step_by(LANES).zip(row.as_chunks_mut::<LANES>().0).zip(old_row) {
                let mut totals = add_up(simd, &scratch.tables, &scratch.lookups[0], y * pitch + x);
                if self.stencils.len() > 1 {
                    let upside_down = add_up(simd, &scratch.tables, &scratch.lookups[1], y * pitch + x);
                    totals = mask32x16::from_bitmask(simd, odd_cells).select(upside_down, totals);
                }
                let old = u8x16::load_array_ref(simd, old);
                let new = self.next_states(simd, old ^ now, totals) ^ next;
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

    #[inline(always)]
    fn next_states<S: Simd>(&self, simd: S, states: u8x16<S>, totals: i32x16<S>) -> u8x16<S> {
        let is_dead = states.simd_eq(0);
        let born = is_dead.to_bitmask() & within(simd, &self.birth, totals);
        let survives = states.simd_eq(1).to_bitmask() & within(simd, &self.survival, totals);
        let aged = (is_dead | states.simd_eq(self.last_state)).select(u8x16::splat(simd, 0), states + 1);
        mask8x16::from_bitmask(simd, born | survives).select(u8x16::splat(simd, 1), aged)
    }
}

/// Each lane with all those before it. No worth is above 15, so they fit.
#[inline(always)]
fn running_sums<S: Simd>(mut sums: u8x16<S>) -> u8x16<S> {
    sums += sums.shift_elements_right::<1>(0);
    sums += sums.shift_elements_right::<2>(0);
    sums += sums.shift_elements_right::<4>(0);
    sums + sums.shift_elements_right::<8>(0)
}

#[inline(always)]
fn widened<S: Simd>(bytes: u8x16<S>) -> i32x16<S> {
    let (low, high) = bytes.widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high).bitcast()
}

#[inline(always)]
fn add_up<S: Simd>(simd: S, tables: &[i32], lookups: &[(usize, i32)], offset: usize) -> i32x16<S> {
    let mut totals = i32x16::splat(simd, 0);
    for &(place, factor) in lookups {
        let sums = i32x16::from_slice(simd, &tables[place + offset..place + offset + LANES]);
        // Multiplying is slow, and most neighbourhoods have no other factors than these two.
        match factor {
            1 => totals += sums,
            -1 => totals -= sums,
            _ => totals += sums * factor,
        }
    }
    totals
}

/// A bit for each lane.
#[inline(always)]
fn within<S: Simd>(simd: S, spans: &[[i32; 2]], totals: i32x16<S>) -> u64 {
    let mut found = mask32x16::splat(simd, false);
    for &[from, to] in spans {
        found |= totals.simd_ge(from) & totals.simd_le(to);
    }
    found.to_bitmask()
}
