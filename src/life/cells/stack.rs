//! The same square of every plane, so that states can be walked and built node by node.

use std::array;

use rustc_hash::FxHashMap;

use super::{Cells, MAX_PLANES, State};
use crate::life::geometry::Point;
use crate::life::pattern::{Content, Corner, Node, Pattern, Tile};

/// The states of 64 × 64 cells, by row.
pub type StateTile = [[State; 64]; 64];

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = u64::MAX / 255;

/// It has a cell that is not 0.
#[derive(Clone)]
pub struct Stack {
    occupied: Node,
    planes: [Option<Node>; MAX_PLANES],
}

#[derive(Clone, Copy)]
pub struct StackView<'a> {
    pub occupied: &'a Node,
    planes: [Option<&'a Node>; MAX_PLANES],
}

impl Cells {
    /// The square of `level` whose top-left is `corner`.
    pub fn square(&self, corner: Corner, level: u8) -> Option<Stack> {
        let planes = array::from_fn(|bit| self.planes().get(bit)?.square(corner, level));
        Some(Stack { occupied: self.occupied().square(corner, level)?, planes })
    }

    /// All the cells, and the square's top-left.
    pub fn root(&self) -> Option<(Stack, Corner)> {
        let (root, origin) = self.occupied().root()?;
        Some((self.square(origin, root.level())?, origin))
    }

    pub fn from_root(root: Option<Stack>, origin: Corner) -> Self {
        let Some(Stack { occupied, planes }) = root else { return Self::default() };
        let planes = planes.map(|plane| Pattern::from_root(plane, origin));
        Self::new(Pattern::from_root(Some(occupied), origin), planes.into())
    }

    /// From tiles at distinct columns and rows of the 64-cell lattice through (0, 0).
    pub fn from_tiles(tiles: &[(Point, Stack)]) -> Self {
        let left = tiles.iter().map(|(place, _)| place.x).min().unwrap_or(0);
        let top = tiles.iter().map(|(place, _)| place.y).min().unwrap_or(0);
        let mut squares: Vec<_> = tiles.iter().map(|(place, tile)| (place.offset(-left, -top), tile.clone())).collect();
        while squares.len() > 1 {
            let mut parents = FxHashMap::<Point, [Option<&Stack>; 4]>::default();
            for (place, square) in &squares {
                let quadrant = usize::from(place.x % 2 == 1) + 2 * usize::from(place.y % 2 == 1);
                parents.entry(Point::new(place.x / 2, place.y / 2)).or_default()[quadrant] = Some(square);
            }
            squares =
                parents.into_iter().filter_map(|(place, parts)| Some((place, Stack::from_quadrants(parts)?))).collect();
        }
        Self::from_root(squares.pop().map(|(_, root)| root), Corner::new(i128::from(left) * 64, i128::from(top) * 64))
    }

    /// The same cells, with tiles that lie on that lattice.
    pub fn on_the_lattice(&self) -> Self {
        let Some((root, origin)) = self.occupied().root() else { return Self::default() };
        let corner = Corner::new(origin.x & !63, origin.y & !63);
        Self::from_root(self.square(corner, root.level() + 1), corner)
    }

    /// Visits each tile that has a cell, with its top-left.
    pub fn try_for_each_tile<E>(&self, mut visit: impl FnMut(Corner, StackView<'_>) -> Result<(), E>) -> Result<(), E> {
        let Some((root, origin)) = self.root() else { return Ok(()) };
        let mut pending = vec![(origin, root.view())];
        while let Some((corner, view)) = pending.pop() {
            if view.is_tile() {
                visit(corner, view)?;
            }
            let child = |index| Some((view.quadrant(index)?, Corner::of_quadrant(index, view.level())));
            pending.extend((0..4).filter_map(child).map(|(child, offset)| (corner + offset, child)));
        }
        Ok(())
    }
}

impl Stack {
    /// With no state above 1 the first plane is `occupied` itself, as in [`Cells`], so the stack keeps its key there.
    fn new(occupied: Node, plane: impl Fn(usize) -> Option<Node>) -> Self {
        let mut planes = array::from_fn(|bit| if bit == 0 { None } else { plane(bit) });
        planes[0] = if planes.iter().any(Option::is_some) { plane(0) } else { Some(occupied.clone()) };
        Self { occupied, planes }
    }

    /// From a tile for each plane.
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

/// Up to 64 states in a row, as a word for each plane.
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

/// Bit n of `bits` as the low bit of byte n.
fn spread(bits: u8) -> u64 {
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

    /// Stacks with equal keys have equal cells, for as long as both live.
    pub fn key(&self) -> [usize; MAX_PLANES] {
        self.planes.map(|plane| plane.map_or(0, Node::address))
    }

    pub fn to_stack(self) -> Stack {
        Stack { occupied: self.occupied.clone(), planes: self.planes.map(Option::<&Node>::cloned) }
    }

    /// `None` if it is empty, or this is a tile.
    pub fn quadrant(&self, index: usize) -> Option<Self> {
        let occupied = Node::child(Some(self.occupied), index)?;
        Some(Self { occupied, planes: self.planes.map(|plane| Node::child(plane, index)) })
    }

    /// Of a tile: each plane up to the last that has a cell.
    pub fn tiles(&self) -> arrayvec::ArrayVec<&'a Tile, MAX_PLANES> {
        let count = self.planes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.planes[..count].iter().map(|&plane| Node::rows(plane)).collect()
    }

    /// Of a tile.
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

    /// Of a tile.
    pub fn states(&self) -> StateTile {
        array::from_fn(|y| self.row(y))
    }
}

/// The planes of up to 64 rows of states.
pub fn tiles_of(rows: &[[State; 64]]) -> [Tile; MAX_PLANES] {
    let mut tiles = [[0; 64]; MAX_PLANES];
    for (y, row) in rows.iter().enumerate().filter(|(_, row)| **row != [0; 64]) {
        for (tile, bits) in tiles.iter_mut().zip(planes_of(row)) {
            tile[y] = bits;
        }
    }
    tiles
}
