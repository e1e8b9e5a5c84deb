//! A hash of cells that does not depend on where they are.
//!
//! A live cell at (x, y) from the top-left of the bounds adds `ACROSS^x * DOWN^y`. Moving a square of the quadtree only
//! multiplies its sum by a factor, so each shared square is summed once. Equal hashes are only ever a hint.
//!
//! Cells with more than two states are held as several planes, each a quadtree whose leaves are tiles of 64 × 64 cells.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::{Cells, Content, Node, Tile, WidePoint};

/// The factor for one step to the right. Like `DOWN`, it is odd, so that a negative power equals a large positive one.
const ACROSS: u64 = 0x9e37_79b9_7f4a_7c15;
/// The factor for one step down.
const DOWN: u64 = 0xc2b2_ae3d_27d4_eb4b;
/// The factor by which the hash so far is multiplied before another plane is added.
const NEXT_PLANE: u64 = 0x1656_67b1_9e37_79f9;
/// Any odd number to this power is 1 in wrapping 64-bit arithmetic, so exponents are taken modulo it.
const EXPONENT_PERIOD: i128 = 1 << 62;

pub fn fingerprint(cells: &Cells) -> u64 {
    let Some(bounds) = cells.bounds() else { return 0 };
    let mut known = FxHashMap::default();
    cells.planes().iter().fold(0, |hash: u64, plane| {
        let sum = plane.root().map_or(0, |(root, corner)| {
            factor(corner - bounds.top_left().into()).wrapping_mul(sum_of(root, &mut known))
        });
        hash.wrapping_mul(NEXT_PLANE).wrapping_add(sum)
    })
}

fn factor(offset: WidePoint) -> u64 {
    power(ACROSS, offset.x).wrapping_mul(power(DOWN, offset.y))
}

fn power(mut base: u64, exponent: i128) -> u64 {
    let mut bits = exponent.rem_euclid(EXPONENT_PERIOD);
    let mut product: u64 = 1;
    while bits > 0 {
        product = product.wrapping_mul(if bits & 1 == 1 { base } else { 1 });
        base = base.wrapping_mul(base);
        bits >>= 1;
    }
    product
}

/// Returns the sum for `node`, measured from its own top-left corner. `known` has the sums of shared nodes by address.
fn sum_of(node: &Node, known: &mut FxHashMap<usize, u64>) -> u64 {
    if let Some(&sum) = known.get(&node.address()) {
        return sum;
    }
    let sum = match node.content() {
        Content::Tile(rows) => sum_of_tile(rows),
        Content::Quadrants(quadrants) => (0..4)
            .filter_map(|index| {
                let sum = sum_of(quadrants[index].as_ref()?, known);
                Some(factor(WidePoint::of_quadrant(index, node.level())).wrapping_mul(sum))
            })
            .fold(0, u64::wrapping_add),
    };
    if node.is_shared() {
        known.insert(node.address(), sum);
    }
    sum
}

fn sum_of_tile(rows: &Tile) -> u64 {
    static COLUMNS: LazyLock<Vec<u64>> = LazyLock::new(|| (0..64).map(|x| power(ACROSS, x)).collect());
    let columns = &COLUMNS[..64];
    rows.iter().rev().fold(0, |below: u64, &row| {
        let mut sum = below.wrapping_mul(DOWN);
        let mut bits = row;
        while bits != 0 {
            sum = sum.wrapping_add(columns[bits.trailing_zeros() as usize]);
            bits &= bits - 1;
        }
        sum
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::{Pattern, Point};
    use crate::testing::{scattered_cells, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_ignores_place_and_not_shape(cells in scattered_cells(), x in -1_i64 << 40..1 << 40, y in -99..99_i64) {
            let of = |cells: Vec<Point>| fingerprint(&Pattern::from_cells(cells).into());
            let own = of(cells.iter().copied().collect());
            prop_assert_eq!(own, of(cells.iter().map(|cell| cell.offset(x, y)).collect()));
            prop_assert!(cells.is_empty() || own != of(cells.iter().copied().skip(1).collect()));
        }
    }
}
