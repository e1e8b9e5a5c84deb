//! Works out how full of live cells each block in view is. A block is a square of cells that is drawn in one colour.
//!
//! A block or a quadtree square of level n has a side of 2^n cells. A tile is a leaf of the quadtree, of 64 × 64 cells.

use super::viewport::Blocks;
use crate::life::{Content, Node, Pattern, TILE_LEVEL, Tile, WidePoint, WideRect};

/// Returns the density of each block, row by row, from 0 for empty to 255 for full. A block with any live cell gets at
/// least 1.
pub fn density(pattern: &Pattern, blocks: Blocks) -> Vec<u8> {
    let mut painter = Painter { blocks, view: blocks.area(), densities: vec![0; blocks.columns * blocks.rows] };
    if let Some((root, origin)) = pattern.root() {
        painter.node(root, origin);
    }
    painter.densities
}

/// Walks a pattern's quadtree and fills in the densities. The tree need not line up with the blocks, but each
/// block-sized square is counted wholly towards one block, which misplaces its cells by less than a block.
struct Painter {
    blocks: Blocks,
    view: WideRect,
    densities: Vec<u8>,
}

impl Painter {
    fn node(&mut self, node: &Node, corner: WidePoint) {
        let level = self.blocks.level;
        if !node.bounds().moved(corner).overlaps(self.view) {
            return;
        }
        let block = WidePoint::new(corner.x >> level, corner.y >> level);
        match node.content() {
            _ if node.level() <= level => {
                if let Some(index) = self.blocks.index(block) {
                    self.densities[index] = shade(node.population(), level);
                }
            }
            // With the level as a constant, the compiler unrolls the counting into vector instructions.
            Content::Tile(rows) => match level {
                0 => self.tile::<0>(rows, block),
                1 => self.tile::<1>(rows, block),
                2 => self.tile::<2>(rows, block),
                3 => self.tile::<3>(rows, block),
                4 => self.tile::<4>(rows, block),
                _ => self.tile::<5>(rows, block),
            },
            Content::Quadrants(quadrants) => {
                for (index, child) in quadrants.iter().enumerate() {
                    if let Some(child) = child {
                        self.node(child, corner + WidePoint::of_quadrant(index, node.level()));
                    }
                }
            }
        }
    }

    /// Fills in the densities of a tile that is larger than a block. `block` is the block at its top-left corner.
    fn tile<const LEVEL: u8>(&mut self, rows: &Tile, block: WidePoint) {
        let side = 1_usize << LEVEL;
        let across = 1_usize << (TILE_LEVEL - LEVEL);
        let offset = block - self.blocks.first;
        // `skipped` is the number of the tile's columns of blocks that lie to the left of the view.
        let skipped = usize::try_from(-offset.x).unwrap_or(0).min(across);
        for (band, down) in rows.chunks_exact(side).zip(0..) {
            let Some(start) = self.blocks.index(block + WidePoint::new(skipped as i128, down)) else { continue };
            if band.iter().all(|&row| row == 0) {
                continue;
            }
            let room = self.blocks.columns - start % self.blocks.columns;
            let densities = self.densities[start..start + room].iter_mut().zip(skipped..across);
            if LEVEL == 0 {
                for (density, x) in densities {
                    *density = u8::from(band[0] >> x & 1 == 1) * 255;
                }
                continue;
            }
            let sums = block_counts::<LEVEL>(band);
            for (density, x) in densities {
                let count = sums[x % 2] >> (x / 2 * 2 * side) & u64::MAX >> (64 - 2 * side);
                *density = shade(count.into(), LEVEL);
            }
        }
    }
}

/// Counts the live cells in each block of `band`, which is the rows of a tile that make up one row of blocks. Returns
/// one word for the even blocks and one for the odd, with each count in a bit field two blocks wide.
fn block_counts<const LEVEL: u8>(band: &[u64]) -> [u64; 2] {
    // Entry n selects the low half of every field of 2^(n + 1) bits.
    const LOW_HALVES: [u64; 6] =
        [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65_537, u64::MAX >> 32];
    let level = usize::from(LEVEL);
    band.iter().fold([0; 2], |[even, odd], &row| {
        let counts =
            (0..level).fold(row, |sums, step| (sums & LOW_HALVES[step]) + (sums >> (1 << step) & LOW_HALVES[step]));
        [even + (counts & LOW_HALVES[level]), odd + (counts >> (1 << level) & LOW_HALVES[level])]
    })
}

/// Returns the density of a block of `level` that has `population` live cells. A block has `2^(2 * level)` cells, so a
/// shift scales the population to 256ths.
#[inline]
fn shade(population: u128, level: u8) -> u8 {
    let share =
        if level < 4 { population << (8 - 2 * level) } else { population.unbounded_shr(u32::from(2 * level - 8)) };
    u8::try_from(share).unwrap_or(255).max(u8::from(population > 0))
}
