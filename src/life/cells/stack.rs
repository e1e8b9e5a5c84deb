//! Stacks, which let cells of many states be walked and built node by node.
//!
//! A stack is the same square of the quadtree taken from every plane. A plane holds one bit of every cell's state.
//!
//! A square of level n has a side of 2^n cells. The smallest squares are tiles, of 64 × 64 cells.

use std::array;

use rustc_hash::FxHashMap;

use super::{Cells, MAX_PLANES, State};
use crate::life::geometry::Point;
use crate::life::pattern::{Content, Node, Pattern, Tile, WidePoint};

/// The states of 64 × 64 cells, by row.
pub type StateTile = [[State; 64]; 64];

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = u64::MAX / 255;

/// The nodes of every plane for one square, and the node of their union. At least one of its cells is not in state 0.
#[derive(Clone)]
pub struct Stack {
    occupied: Node,
    planes: [Option<Node>; MAX_PLANES],
}

/// A borrowed [`Stack`].
#[derive(Clone, Copy)]
pub struct StackView<'a> {
    pub occupied: &'a Node,
    planes: [Option<&'a Node>; MAX_PLANES],
}

impl Cells {
    /// Returns the square of `level` whose top-left cell is `corner`, or `None` if that square is empty.
    pub fn square(&self, corner: WidePoint, level: u8) -> Option<Stack> {
        let planes = array::from_fn(|bit| self.planes().get(bit)?.square(corner, level));
        Some(Stack { occupied: self.occupied().square(corner, level)?, planes })
    }

    /// Returns a square that holds all the cells, with its top-left cell. Returns `None` if there are no cells.
    pub fn root(&self) -> Option<(Stack, WidePoint)> {
        let (root, origin) = self.occupied().root()?;
        Some((self.square(origin, root.level())?, origin))
    }

    pub fn from_root(root: Option<Stack>, origin: WidePoint) -> Self {
        let Some(Stack { occupied, planes }) = root else { return Self::default() };
        let planes = planes.map(|plane| Pattern::from_root(plane, origin));
        Self::new(Pattern::from_root(Some(occupied), origin), planes.into())
    }

    /// Builds cells from stacks that are each one tile in size. Each point is a tile's top-left cell divided by 64, and
    /// no two points may be equal.
    pub fn from_tiles(tiles: &[(Point, Stack)]) -> Self {
        let left = tiles.iter().map(|(place, _)| place.x).min().unwrap_or(0);
        let top = tiles.iter().map(|(place, _)| place.y).min().unwrap_or(0);
        let mut squares: Vec<_> = tiles.iter().map(|(place, tile)| (place.offset(-left, -top), tile.clone())).collect();
        // Each pass joins the squares in 2 × 2 groups, until only the root is left.
        while squares.len() > 1 {
            let mut parents = FxHashMap::<Point, [Option<&Stack>; 4]>::default();
            for (place, square) in &squares {
                let quadrant = usize::from(place.x % 2 == 1) + 2 * usize::from(place.y % 2 == 1);
                parents.entry(Point::new(place.x / 2, place.y / 2)).or_default()[quadrant] = Some(square);
            }
            squares =
                parents.into_iter().filter_map(|(place, parts)| Some((place, Stack::from_quadrants(parts)?))).collect();
        }
        Self::from_root(
            squares.pop().map(|(_, root)| root),
            WidePoint::new(i128::from(left) * 64, i128::from(top) * 64),
        )
    }

    /// Returns the same cells, in tiles whose top-left cells have coordinates that are multiples of 64.
    pub fn on_the_lattice(&self) -> Self {
        let Some((root, origin)) = self.occupied().root() else { return Self::default() };
        let corner = WidePoint::new(origin.x & !63, origin.y & !63);
        Self::from_root(self.square(corner, root.level() + 1), corner)
    }

    /// Calls `visit` with the top-left cell and the contents of each tile that is not empty.
    pub fn try_for_each_tile<E>(
        &self,
        mut visit: impl FnMut(WidePoint, StackView<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((root, origin)) = self.root() else { return Ok(()) };
        let mut pending = vec![(origin, root.view())];
        while let Some((corner, view)) = pending.pop() {
            if view.is_tile() {
                visit(corner, view)?;
            }
            let child = |index| Some((view.quadrant(index)?, WidePoint::of_quadrant(index, view.level())));
            pending.extend((0..4).filter_map(child).map(|(child, offset)| (corner + offset, child)));
        }
        Ok(())
    }
}

impl Stack {
    /// Makes a stack from the union `occupied` and the node that `plane` gives for each bit.
    ///
    /// If no state is above 1, the first plane equals the union, so the node `occupied` serves as both. [`Cells`] does
    /// the same, so [`StackView::key`], which is made of node addresses, stays the same when the stack joins a `Cells`.
    fn new(occupied: Node, plane: impl Fn(usize) -> Option<Node>) -> Self {
        let mut planes = array::from_fn(|bit| if bit == 0 { None } else { plane(bit) });
        planes[0] = if planes.iter().any(Option::is_some) { plane(0) } else { Some(occupied.clone()) };
        Self { occupied, planes }
    }

    /// Makes a stack from one tile for each plane, lowest bit first. Returns `None` if all the tiles are empty.
    pub fn from_tiles(tiles: &[Tile]) -> Option<Self> {
        let occupied = array::from_fn(|row| tiles.iter().fold(0, |all, tile| all | tile[row]));
        let plane = |bit: usize| Node::from_tile(Box::new(*tiles.get(bit).filter(|&tile| *tile != [0; 64])?));
        Some(Self::new(Node::from_tile(Box::new(occupied))?, plane))
    }

    pub fn from_states(states: &StateTile) -> Option<Self> {
        Self::from_tiles(&tiles_of(states))
    }

    pub fn from_quadrants(quadrants: [Option<&Self>; 4]) -> Option<Self> {
        let occupied = Node::from_quadrants(quadrants.map(|child| Some(child?.occupied.clone())))?;
        let plane = |bit: usize| Node::from_quadrants(quadrants.map(|child| child?.planes[bit].clone()));
        Some(Self::new(occupied, plane))
    }

    pub fn view(&self) -> StackView<'_> {
        StackView { occupied: &self.occupied, planes: self.planes.each_ref().map(Option::as_ref) }
    }
}

/// Splits a row of up to 64 states into one word for each plane. The cell `states[n]` supplies bit n of each word.
pub fn planes_of(states: &[State]) -> [u64; MAX_PLANES] {
    let mut row = [0; 64];
    row[..states.len()].copy_from_slice(states);
    let mut planes = [0; MAX_PLANES];
    for (group, &bytes) in row.as_chunks::<8>().0.iter().enumerate().filter(|(_, bytes)| **bytes != [0; 8]) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            // The product has the low bit of byte n at bit 56 + n.
            let gathered = (u64::from_le_bytes(bytes) >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            *plane |= gathered << (8 * group);
        }
    }
    planes
}

/// Returns a word in which the low bit of byte n is bit n of `bits`.
fn spread(bits: u8) -> u64 {
    // The product copies `bits` into every byte, and the mask keeps bit n of byte n. Adding 0x7f to each byte then
    // carries that bit to the byte's top.
    let own_bits = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    (own_bits + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

impl<'a> StackView<'a> {
    pub fn level(&self) -> u8 {
        self.occupied.level()
    }

    pub fn is_tile(&self) -> bool {
        matches!(self.occupied.content(), Content::Tile(_))
    }

    /// Returns a key for memos. Stacks with equal keys have equal cells, for as long as both stacks live.
    pub fn key(&self) -> [usize; MAX_PLANES] {
        self.planes.map(|plane| plane.map_or(0, Node::address))
    }

    pub fn to_stack(self) -> Stack {
        Stack { occupied: self.occupied.clone(), planes: self.planes.map(Option::<&Node>::cloned) }
    }

    /// Returns quadrant `index`, or `None` if that quadrant is empty or this stack is a tile.
    pub fn quadrant(&self, index: usize) -> Option<Self> {
        let occupied = Node::child(Some(self.occupied), index)?;
        Some(Self { occupied, planes: self.planes.map(|plane| Node::child(plane, index)) })
    }

    /// Returns the tile of each plane, up to the last plane that has a cell. The stack must be a tile.
    pub fn tiles(&self) -> arrayvec::ArrayVec<&'a Tile, MAX_PLANES> {
        let count = self.planes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.planes[..count].iter().map(|&plane| Node::rows(plane)).collect()
    }

    /// Returns the states of row `y`. The stack must be a tile.
    pub fn row(&self, y: usize) -> [State; 64] {
        let mut words = [0_u64; 8];
        for (bit, plane) in self.planes.into_iter().enumerate() {
            let row = Node::rows(plane)[y];
            if row != 0 {
                for (word, byte) in words.iter_mut().zip(row.to_le_bytes()) {
                    *word |= spread(byte) << bit;
                }
            }
        }
        bytemuck::cast(words.map(u64::to_le_bytes))
    }

    /// Returns the states of all the cells. The stack must be a tile.
    pub fn states(&self) -> StateTile {
        array::from_fn(|y| self.row(y))
    }
}

/// Splits up to 64 rows of states into one tile for each plane.
pub fn tiles_of(rows: &[[State; 64]]) -> [Tile; MAX_PLANES] {
    let mut tiles = [[0; 64]; MAX_PLANES];
    for (y, row) in rows.iter().enumerate().filter(|(_, row)| **row != [0; 64]) {
        for (tile, bits) in tiles.iter_mut().zip(planes_of(row)) {
            tile[y] = bits;
        }
    }
    tiles
}
