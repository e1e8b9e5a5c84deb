//! Stores a world as square blocks with one byte for each cell. A block exists only once a cell has been put in it.
//!
//! A block's place is its column and row among the blocks. A rule's reach is the greatest distance at which a cell can
//! be a neighbour.

use rustc_hash::FxHashMap;

use crate::life::{Cells, CellsBuilder, MemoryBudget, Point, Rect, State, Topology};

/// A block's side is at least this many times the rule's reach.
const REACHES_PER_SIDE: u64 = 4;
/// A block's side is at least 2 to this power.
const LOWEST_LEVEL: u32 = 7;

/// Converts a length or an offset within a block and its surroundings to `usize`.
pub fn length(cells: u64) -> usize {
    usize::try_from(cells).unwrap_or(usize::MAX)
}

/// Copies a rectangle the size of `rect` between two buffers. Each comes with its pitch, which is the length of its
/// rows.
fn copy_rows(rect: Rect, (from, from_pitch): (&[State], usize), (to, to_pitch): (&mut [State], usize)) {
    let width = length(rect.width());
    for row in 0..length(rect.height()) {
        to[row * to_pitch..][..width].copy_from_slice(&from[row * from_pitch..][..width]);
    }
}

pub struct ByteBlocks {
    /// A block's side is 2 to this power.
    level: u32,
    topology: Topology,
    world: Rect,
    by_place: FxHashMap<Point, Box<[State]>>,
}

impl ByteBlocks {
    /// Makes an empty world. Blocks are large compared with `reach`, so that the margin round each adds little to its
    /// cost.
    pub fn new(reach: i64, topology: Topology) -> Self {
        let level = (REACHES_PER_SIDE * reach.unsigned_abs()).next_power_of_two().ilog2().max(LOWEST_LEVEL);
        Self { level, topology, world: topology.rect_for_engines(), by_place: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    pub fn bytes_each(&self) -> u64 {
        1 << (2 * self.level)
    }

    /// Returns the place of each block that `rect` meets, with the part of `rect` that is in that block.
    fn parts(&self, rect: Rect) -> impl Iterator<Item = (Point, Rect)> + use<> {
        let level = self.level;
        let places = (rect.top >> level..=rect.bottom >> level)
            .flat_map(move |y| (rect.left >> level..=rect.right >> level).map(move |x| Point::new(x, y)));
        places.filter_map(move |place| {
            let block = Rect::sized(Point::new(place.x << level, place.y << level), 1 << level, 1 << level);
            Some((place, block.intersection(rect)?))
        })
    }

    /// Splits `rect` among blocks, as [`Self::parts`] does, but follows the world's edges to the real cells that `rect`
    /// stands for. Each item is a block's place, the real cells in that block, and the point in `rect` where their
    /// top-left is seen.
    pub fn real_parts(&self, rect: Rect) -> impl Iterator<Item = (Point, Rect, Point)> {
        let topology = if self.world.encloses(rect) { Topology::Unlimited } else { self.topology };
        topology.images_of(rect).filter_map(|image| Some((image, image.intersection(self.world)?))).flat_map(
            move |(image, real)| {
                let seen_at = move |part: Rect| part.top_left().offset(rect.left - image.left, rect.top - image.top);
                self.parts(real).map(move |(place, part)| (place, part, seen_at(part)))
            },
        )
    }

    /// Returns the index of `cell` within its own block.
    fn index_of(&self, cell: Point) -> usize {
        let within = |place: i64| length((place & ((1 << self.level) - 1)).unsigned_abs());
        within(cell.y) << self.level | within(cell.x)
    }

    /// Copies the cells that are seen in `rect` to `out`, which has rows of `pitch` cells and its first cell at
    /// `corner`. `out` must be all 0 beforehand, since missing blocks are skipped.
    pub fn copy_out(&self, rect: Rect, corner: Point, out: &mut [State], pitch: usize) {
        for (place, part, seen_at) in self.real_parts(rect) {
            let Some(block) = self.by_place.get(&place) else { continue };
            let first = length(seen_at.y.abs_diff(corner.y)) * pitch + length(seen_at.x.abs_diff(corner.x));
            copy_rows(part, (&block[self.index_of(part.top_left())..], 1 << self.level), (&mut out[first..], pitch));
        }
    }

    /// Sets the cells of `rect`, which must lie in one block, from `states`, which has rows of `pitch` cells.
    pub fn copy_in(&mut self, rect: Rect, states: &[State], pitch: usize) {
        let first = self.index_of(rect.top_left());
        let bytes = length(self.bytes_each());
        let place = Point::new(rect.left >> self.level, rect.top >> self.level);
        let block = self.by_place.entry(place).or_insert_with(|| vec![0; bytes].into());
        copy_rows(rect, (states, pitch), (&mut block[first..], 1 << self.level));
    }

    pub fn free_empty(&mut self) {
        self.by_place.retain(|_, block| block.as_chunks::<64>().0.iter().any(|chunk| *chunk != [0; 64]));
    }

    /// Returns a snapshot of the world, with room for `planes` bits in each state.
    pub fn cells(&self, planes: usize) -> Cells {
        let mut builder = CellsBuilder::new(planes, MemoryBudget::BOUNDLESS);
        for (place, block) in &self.by_place {
            for (index, chunk) in (0_i64..).step_by(64).zip(block.as_chunks::<64>().0) {
                if *chunk == [0; 64] {
                    continue;
                }
                let within = Point::new(index & ((1 << self.level) - 1), index >> self.level);
                builder.add_states(within.offset(place.x << self.level, place.y << self.level), chunk);
            }
        }
        builder.finish_unchecked()
    }
}
