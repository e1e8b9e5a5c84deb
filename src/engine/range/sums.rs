//! Working out one rectangle's next generation. All sums wrap, which changes no difference between them.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use std::array;
use std::ops::RangeInclusive;

use super::blocks::{Blocks, length};
use super::stencil::{Stencil, Table};
use crate::engine::kernel::Vectors;
use crate::life::{Interned, Point, RangeRule, Rect, State};

/// The cells that are worked out together.
const LANES: usize = 16;
type Totals = [i32; LANES];
/// Beyond the rule's reach, for lookups to land on.
const PADDING: i64 = 2;

/// A rule made ready.
pub struct Summing {
    pub rule: Interned<RangeRule>,
    /// For a triangular rule, the second is for cells whose coordinates have an odd sum.
    stencils: Vec<Stencil>,
    /// Stencils count the centre as the cell beside it, since a hole would take four more lookups. This corrects that.
    centre_correction: i32,
    /// At even generations and at odd: what each state is worth, less what state 0 is.
    worths: [[i32; 256]; 2],
    has_diagonals: bool,
    vectors: Vectors,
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
        let worth =
            |state: usize, generation| rule.worth(state.to_le_bytes()[0], generation) - rule.worth(0, generation);
        Self {
            rule,
            centre_correction: rule.weight(0, 0) - smooth(0, 0),
            worths: [0, 1].map(|generation| array::from_fn(|state| worth(state, generation))),
            has_diagonals: stencils.iter().any(Stencil::has_diagonals),
            stencils,
            vectors,
        }
    }

    /// About how many simple operations `rect` takes.
    pub fn effort(&self, rect: Rect) -> usize {
        let area = |rect: Rect| length(rect.width()) * length(rect.height());
        area(rect.grown(self.rule.reach())) + area(rect) * (8 + self.stencils[0].0.len()) / LANES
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
        self.vectors.run(
            #[inline(always)]
            || {
                self.fill_tables(scratch, pitch, area, generation);
                self.decide(scratch, rect, [pitch, place(0, 0)], generation, outcome);
            },
        );
    }

    #[inline(always)]
    fn fill_tables(&self, Scratch { states, tables, .. }: &mut Scratch, pitch: usize, area: usize, generation: u128) {
        let worths = &self.worths[usize::from(generation % 2 == 1)];
        let (sums, diagonals) = tables.split_at_mut(area);
        sums[..pitch].fill(0);
        for (start, row) in (0..).step_by(pitch).zip(states[pitch..].chunks_exact(pitch)) {
            let (above, here) = sums[start..start + 2 * pitch].split_at_mut(pitch);
            let mut running = 0_i32;
            let chunks = here.as_chunks_mut::<LANES>().0.iter_mut().zip(above.as_chunks::<LANES>().0);
            for ((here, above), states) in chunks.zip(row.as_chunks::<LANES>().0) {
                if *states == [0; LANES] {
                    *here = array::from_fn(|lane| above[lane].wrapping_add(running));
                    continue;
                }
                for lane in 0..LANES {
                    running = running.wrapping_add(worths[usize::from(states[lane])]);
                    here[lane] = above[lane].wrapping_add(running);
                }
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
    fn decide(
        &self,
        scratch: &Scratch,
        rect: Rect,
        [pitch, first]: [usize; 2],
        generation: u128,
        outcome: &mut Outcome,
    ) {
        let rule = &*self.rule;
        let worths = &self.worths[usize::from(generation % 2 == 1)];
        let baseline = rule.total_weight * rule.worth(0, generation);
        let [now, next] = rule.background.now_and_next(generation).map(i32::from);
        let last = i32::from(rule.last_state);
        let width = length(rect.width());
        let mut changed: Option<Rect> = None;
        for ((y, row), start) in
            (rect.top..).zip(outcome.states.chunks_exact_mut(outcome.pitch)).zip((0..).step_by(pitch))
        {
            let mut span: Option<[usize; 2]> = None;
            for (x, out) in (0..).step_by(LANES).zip(row.as_chunks_mut::<LANES>().0) {
                let old: &[State; LANES] = &scratch.states[first + start + x..].as_chunks().0[0];
                let mut totals = add_up(&scratch.tables, &scratch.lookups[0], start + x, baseline);
                if self.stencils.len() > 1 {
                    let upside_down = add_up(&scratch.tables, &scratch.lookups[1], start + x, baseline);
                    for lane in (usize::from((rect.left ^ y) & 1 == 0)..LANES).step_by(2) {
                        totals[lane] = upside_down[lane];
                    }
                }
                // Only the totals of states 0 and 1 matter.
                let own_share = self.centre_correction * worths[1];
                for lane in 0..LANES {
                    totals[lane] = totals[lane].wrapping_add(if old[lane] == 1 { own_share } else { 0 });
                }
                let [born, survives] = [within(&rule.birth, &totals), within(&rule.survival, &totals)];
                for lane in 0..LANES {
                    let state = i32::from(old[lane]) ^ now;
                    let aged = if state == last { 0 } else { state + 1 };
                    let aged = if state == 1 && survives[lane] != 0 { 1 } else { aged };
                    out[lane] = ((if state == 0 { born[lane] } else { aged }) ^ next).to_le_bytes()[0];
                }
                // Under a rule that alternates, a cell that has stayed may yet change.
                let [old, new] = [*old, *out].map(u128::from_le_bytes);
                let marks = ((old ^ new) | if now == next { 0 } else { old })
                    & u128::MAX >> (8 * (x + LANES).saturating_sub(width));
                if marks != 0 {
                    let from = span.map_or(x + marks.trailing_zeros() as usize / 8, |[from, _]| from);
                    span = Some([from, x + marks.ilog2() as usize / 8]);
                }
            }
            if let Some(span) = span {
                let [from, to] = span.map(|x| Point::new(rect.left.saturating_add_unsigned(x as u64), y));
                let row = Rect::spanning(from, to);
                changed = Some(changed.map_or(row, |changed| changed.union(row)));
            }
        }
        outcome.changed = changed;
    }
}

#[inline(always)]
fn add_up(tables: &[i32], lookups: &[(usize, i32)], offset: usize, baseline: i32) -> Totals {
    let mut totals = [baseline; LANES];
    for &(place, factor) in lookups {
        let sums = &tables[place + offset..][..LANES];
        for lane in 0..LANES {
            totals[lane] = totals[lane].wrapping_add(sums[lane].wrapping_mul(factor));
        }
    }
    totals
}

/// 1 for each total that is in one of `spans`, and otherwise 0.
#[inline(always)]
fn within(spans: &[RangeInclusive<i32>], totals: &Totals) -> Totals {
    let mut found = [0; LANES];
    for span in spans {
        for lane in 0..LANES {
            found[lane] |= i32::from(totals[lane] >= *span.start()) & i32::from(totals[lane] <= *span.end());
        }
    }
    found
}
