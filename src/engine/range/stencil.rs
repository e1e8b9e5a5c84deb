//! A *stencil* expresses the sum over a neighbourhood as a few lookups in tables of running sums.
//!
//! Let the table `Area` hold, for each cell, the sum of all that lies above it and to its left. The sum over a box is
//! then four lookups, one at each corner. Any other shape needs a lookup wherever its outline turns a corner, which for
//! a diamond is at every step of its sides. But those corners lie on diagonals, and a run of equal lookups along a
//! diagonal can be replaced by two lookups in a table that sums `Area` along that diagonal.
//!
//! So a box, a diamond, a hexagon or a star costs the same at any range, while a circle's cost grows with its outline.

use crate::life::RangeRule;

/// Making the diagonal tables costs about as much as this many lookups.
const COST_OF_DIAGONALS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumTable {
    Area,
    /// `Area`, summed along each diagonal from the north-west.
    FromNorthWest,
    /// `Area`, summed along each diagonal from the north-east.
    FromNorthEast,
}

/// One term of a total: `factor` times the entry of `table` at the offset (`x`, `y`) from the cell. The offset is at
/// most two cells further out than the rule reaches.
#[derive(Clone, Copy, Debug)]
pub struct StencilLookup {
    pub table: SumTable,
    pub x: i64,
    pub y: i64,
    pub factor: i32,
}

pub struct Stencil(pub Vec<StencilLookup>);

impl Stencil {
    /// Builds the stencil in which the neighbour at the offset (`x`, `y`) counts `weight(x, y)` times. The weight must
    /// be 0 beyond the rule's reach.
    pub fn new(rule: &RangeRule, weight: impl Fn(i64, i64) -> i32) -> Self {
        let reach = rule.reach();
        let row = |y: i64| -> Vec<i32> { (-reach - 1..=reach + 1).map(|x| weight(x, y)).collect() };
        let mut corners = Vec::new();
        let mut here = row(-reach - 1);
        for y in -reach - 1..=reach {
            let below = row(y + 1);
            for (x, (upper, lower)) in (-reach - 1..).zip(here.windows(2).zip(below.windows(2))) {
                let factor = upper[0] - upper[1] - lower[0] + lower[1];
                if factor != 0 {
                    corners.push(StencilLookup { table: SumTable::Area, x, y, factor });
                }
            }
            here = below;
        }
        let half_shortened = merge_diagonal_runs(corners.clone(), SumTable::FromNorthWest, 1);
        let shortened = merge_diagonal_runs(half_shortened, SumTable::FromNorthEast, -1);
        Self(if shortened.len() + COST_OF_DIAGONALS < corners.len() { shortened } else { corners })
    }

    pub fn has_diagonals(&self) -> bool {
        self.0.iter().any(|lookup| lookup.table != SumTable::Area)
    }
}

/// Replaces each run of three or more equal lookups along a diagonal with two lookups in `table`. The diagonals go `dx`
/// cells across for each row down.
fn merge_diagonal_runs(mut lookups: Vec<StencilLookup>, table: SumTable, dx: i64) -> Vec<StencilLookup> {
    lookups.sort_unstable_by_key(|lookup| (lookup.table as u8, lookup.x - dx * lookup.y, lookup.y));
    let continues = |a: &StencilLookup, b: &StencilLookup| {
        [a.table, b.table] == [SumTable::Area; 2] && (a.x + dx, a.y + 1, a.factor) == (b.x, b.y, b.factor)
    };
    let mut shorter = Vec::new();
    for run in lookups.chunk_by(continues) {
        match *run {
            [first, _, .., last] => shorter.extend([
                StencilLookup { table, ..last },
                StencilLookup { table, x: first.x - dx, y: first.y - 1, factor: -first.factor },
            ]),
            _ => shorter.extend(run),
        }
    }
    shorter
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_and_a_diamond_take_as_few_lookups_at_any_range() {
        for letter in ['M', 'N'] {
            let [near, far] = [20, 200].map(|range| {
                let rule = RangeRule::parse(&format!("R{range},C2,S1,B1,N{letter}")).unwrap();
                Stencil::new(&rule, |x, y| rule.weight(x, y)).0.len()
            });
            assert!(near == far && far < 30, "{letter}: {near}, {far}");
        }
    }
}
