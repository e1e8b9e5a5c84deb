//! One generation of a column of 64-cell rows.

use fearless_simd::prelude::*;

use super::gates::Rows;
use super::logic::{Logic, Summary};

/// Steps `rows` in place. What lies past its sides is unknown, so one more cell all round goes wrong
/// each generation. The first row follows the last. The length must be a multiple of 8.
#[inline(always)]
pub fn step_block<S: Simd>(simd: S, logic: &mut impl Logic<S>, rows: &mut [u64]) {
    let lanes = Rows::<S>::LEN;
    let first = summarise_alone(simd, logic, &rows[..lanes]);
    let (mut earlier, mut here) = (summarise_alone(simd, logic, &rows[rows.len() - lanes..]), first);
    for index in 0..rows.len() / lanes {
        let end = (index + 1) * lanes;
        let later = if end < rows.len() { summarise_alone(simd, logic, &rows[end..end + lanes]) } else { first };
        next(simd, logic, earlier, here, later).store_slice(&mut rows[end - lanes..end]);
        (earlier, here) = (here, later);
    }
}

/// Writes the next generation of `centre`, which lies between `west` and `east`, to `out`.
/// The first and last rows come out wrong. All four have one length, a multiple of 8.
#[inline(always)]
pub fn step_strip<S: Simd>(simd: S, logic: &mut impl Logic<S>, [west, centre, east]: [&[u64]; 3], out: &mut [u64]) {
    let lanes = Rows::<S>::LEN;
    let mut here = summarise_between(simd, logic, &west[..lanes], &centre[..lanes], &east[..lanes]);
    let mut earlier = here;
    let (body, last) = out.split_at_mut(out.len() - lanes);
    let inputs = west[lanes..]
        .chunks_exact(lanes)
        .zip(centre[lanes..].chunks_exact(lanes))
        .zip(east[lanes..].chunks_exact(lanes));
    for (((west, centre), east), out) in inputs.zip(body.chunks_exact_mut(lanes)) {
        let later = summarise_between(simd, logic, west, centre, east);
        next(simd, logic, earlier, here, later).store_slice(out);
        (earlier, here) = (here, later);
    }
    next(simd, logic, earlier, here, here).store_slice(last);
}

#[inline(always)]
fn summarise_alone<S: Simd>(simd: S, logic: &impl Logic<S>, rows: &[u64]) -> Summary<S> {
    let centre = Rows::<S>::from_slice(simd, rows);
    logic.summarise(simd, centre + centre, centre, centre >> 1)
}

#[inline(always)]
fn summarise_between<S: Simd>(
    simd: S,
    logic: &impl Logic<S>,
    west: &[u64],
    centre: &[u64],
    east: &[u64],
) -> Summary<S> {
    let (west, east) = (Rows::<S>::from_slice(simd, west), Rows::<S>::from_slice(simd, east));
    let centre = Rows::<S>::from_slice(simd, centre);
    logic.summarise(simd, centre << 1 | west >> 63, centre, centre >> 1 | east << 63)
}

/// The next generation of `here`, given the vectors of rows before and after it.
#[inline(always)]
fn next<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S>,
    earlier: Summary<S>,
    here: Summary<S>,
    later: Summary<S>,
) -> Rows<S> {
    let above = [up::<S>(earlier[0], here[0]), up::<S>(earlier[1], here[1]), up::<S>(earlier[2], here[2])];
    let below = [here[0].slide::<1>(later[0]), here[1].slide::<1>(later[1]), here[2].slide::<1>(later[2])];
    logic.next(simd, above, here, below)
}

/// The last row of `earlier`, then all but the last of `here`.
#[inline(always)]
fn up<S: Simd>(earlier: Rows<S>, here: Rows<S>) -> Rows<S> {
    const { assert!(matches!(Rows::<S>::LEN, 2 | 4 | 8)) };
    match Rows::<S>::LEN {
        2 => earlier.slide::<1>(here),
        4 => earlier.slide::<3>(here),
        _ => earlier.slide::<7>(here),
    }
}
