//! Finds renewals: cells that come back, perhaps somewhere else, and leave something over each time. Guns, puffers and
//! rakes do this. A lap is one period of a renewal.
//!
//! A spark is a loose cell that has no effect on the rest and comes back by itself.

use super::objects::{CellList, Motion, bounds_of, has_exploded, holds, shifted, step};
use crate::life::{BinaryRule, Point, Rect};

/// The cells must keep coming back for this many generations, since a spaceship that is regrowing its sparks also gains
/// cells for a while.
const LEAST_GENERATIONS: u32 = 96;
/// The population must rise over every run of this many laps. It may fall from one lap to the next, as spaceships
/// shrink.
const LAPS_COMPARED: u32 = 4;
/// How many cells away from the rest of a renewal a spark may be.
const SPARK_REACH: i64 = 3;

#[derive(Clone, Debug)]
pub struct Renewal {
    pub motion: Motion,
    /// The cells from which the renewal was found, and any sparks that they lacked.
    pub cells: CellList,
}

impl Renewal {
    /// Returns the renewal that `cells` form when run alone, if it has a period of at most `longest` generations.
    pub fn of(cells: &[Point], rule: BinaryRule, longest: u32) -> Option<Self> {
        let bounds = bounds_of(cells)?;
        let mut now = cells.to_vec();
        for period in 1..=longest {
            now = step(&now, rule);
            if has_exploded(cells, &now) {
                return None;
            }
            let reached = bounds_of(&now)?;
            if let Some(shift) = moves_between(bounds, reached).find(|&shift| holds(&now, cells, shift)) {
                return Self::confirmed(cells, now, Motion { period, shift }, rule);
            }
        }
        None
    }

    /// Returns the renewal if `cells` keep coming back with `motion` while the population rises. `now` is what `cells`
    /// have become after one lap.
    fn confirmed(cells: &[Point], mut now: CellList, motion: Motion, rule: BinaryRule) -> Option<Self> {
        let laps = LEAST_GENERATIONS.div_ceil(motion.period).next_multiple_of(LAPS_COMPARED);
        let mut before = cells.len();
        for lap in 2..=laps {
            for _ in 0..motion.period {
                now = step(&now, rule);
            }
            if lap.is_multiple_of(LAPS_COMPARED) {
                if now.len() <= before {
                    return None;
                }
                before = now.len();
            }
            if !holds(&now, cells, motion.shift.times(lap.into())) {
                return None;
            }
        }
        let near = bounds_of(cells)?.grown(SPARK_REACH);
        let mut cells = shifted(&now, motion.shift.times(-i64::from(laps)));
        cells.retain(|&cell| near.contains(cell));
        Some(Self { motion, cells })
    }
}

/// Returns the moves that a renewal may have made while its bounds grew from `from` to `to`. Along each axis, it has
/// either stayed where it was or is at one end of the new bounds.
fn moves_between(from: Rect, to: Rect) -> impl Iterator<Item = Point> {
    let down = [0, to.top - from.top, to.bottom - from.bottom];
    [0, to.left - from.left, to.right - from.right].into_iter().flat_map(move |x| down.map(|y| Point::new(x, y)))
}
