//! Writes and reads the cells of a recovery copy. Each plane's quadtree is stored with the same sharing as in memory,
//! so any cells that fit the memory budget can be written and read back.
//!
//! A plane starts with the root's level in one byte, and the root's top-left cell as two `i128`s. Numbers are
//! little-endian. The root square follows, and every square starts with a tag:
//!
//! - `EMPTY` has nothing after it.
//! - `NEW` is followed by a tile's 64 `u64` rows, or by a larger square's four quadrants.
//! - `SEEN` is followed by the `u64` number of an earlier square. New squares are numbered from 0, in the order in
//!   which they end.
//!
//! A *plane* is a pattern that holds one bit for each cell; rules with more than two states need several. A *tile* is a
//! square of 64 × 64 cells, and is a leaf of the quadtree. A square of *level* `n` has sides of 2^`n` cells.

use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use crate::life::{
    Cells, Content, MAX_PLANES, MemoryBudget, NODE_BYTES, Node, Pattern, Progress, TILE_BYTES, TILE_LEVEL, WidePoint,
};

const EMPTY: u8 = 0;
const NEW: u8 = 1;
const SEEN: u8 = 2;
/// A level higher than any root needs for cells that are within the coordinate limit.
const MAX_LEVEL: u8 = 70;

pub fn write(cells: &Cells, out: &mut impl Write, progress: &Progress) -> io::Result<()> {
    cells.planes().iter().try_for_each(|plane| write_plane(plane, out, progress))
}

fn write_plane(pattern: &Pattern, out: &mut impl Write, progress: &Progress) -> io::Result<()> {
    let (root, origin) = pattern.root().unzip();
    let WidePoint { x, y } = origin.unwrap_or_default();
    out.write_all(&[root.map_or(TILE_LEVEL, Node::level)])?;
    out.write_all([x, y].map(i128::to_le_bytes).as_flattened())?;
    CellsWriter { out, shared: FxHashMap::default(), count: 0, progress }.square(root)
}

struct CellsWriter<'a, W> {
    out: &'a mut W,
    /// The number of each shared square that has been written, keyed by the square's address.
    shared: FxHashMap<usize, u64>,
    /// The number of new squares written so far, which is also the number that the next one gets.
    count: u64,
    progress: &'a Progress,
}

impl<W: Write> CellsWriter<'_, W> {
    fn square(&mut self, node: Option<&Node>) -> io::Result<()> {
        let Some(node) = node else { return self.out.write_all(&[EMPTY]) };
        if let Some(number) = self.shared.get(&node.address()) {
            self.out.write_all(&[SEEN])?;
            return self.out.write_all(&number.to_le_bytes());
        }
        self.progress.check().map_err(io::Error::other)?;
        self.out.write_all(&[NEW])?;
        match node.content() {
            Content::Tile(rows) => self.out.write_all(rows.map(u64::to_le_bytes).as_flattened())?,
            Content::Quadrants(quadrants) => quadrants.iter().try_for_each(|child| self.square(child.as_ref()))?,
        }
        if node.is_shared() {
            self.shared.insert(node.address(), self.count);
        }
        self.count += 1;
        Ok(())
    }
}

pub fn read(input: &mut impl Read, planes: usize, budget: MemoryBudget, progress: &Progress) -> io::Result<Cells> {
    if planes > MAX_PLANES {
        return Err(malformed());
    }
    let planes = (0..planes).map(|_| read_plane(input, budget, progress)).collect::<Result<_, _>>()?;
    Cells::from_planes(planes, budget).map_err(io::Error::other)
}

fn read_plane(input: &mut impl Read, budget: MemoryBudget, progress: &Progress) -> io::Result<Pattern> {
    let mut reader = CellsReader { input, squares: Vec::new(), bytes: 0, budget, progress };
    let [level] = reader.take()?;
    let x = i128::from_le_bytes(reader.take()?);
    let y = i128::from_le_bytes(reader.take()?);
    if !(TILE_LEVEL..=MAX_LEVEL).contains(&level) || x.unsigned_abs().max(y.unsigned_abs()) >> MAX_LEVEL != 0 {
        return Err(malformed());
    }
    Ok(Pattern::from_root(reader.square(level)?, WidePoint::new(x, y)))
}

struct CellsReader<'a, R> {
    input: &'a mut R,
    /// The new squares read so far, indexed by their numbers.
    squares: Vec<Node>,
    bytes: u64,
    budget: MemoryBudget,
    progress: &'a Progress,
}

impl<R: Read> CellsReader<'_, R> {
    fn take<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes).map(|()| bytes)
    }

    fn square(&mut self, level: u8) -> io::Result<Option<Node>> {
        let node = match self.take()? {
            [EMPTY] => return Ok(None),
            [NEW] => self.new_square(level)?,
            [SEEN] => {
                let number = usize::try_from(u64::from_le_bytes(self.take()?)).map_err(|_| malformed())?;
                self.squares.get(number).filter(|node| node.level() == level).cloned()
            }
            _ => None,
        };
        node.map(Some).ok_or_else(malformed)
    }

    fn new_square(&mut self, level: u8) -> io::Result<Option<Node>> {
        self.bytes += if level == TILE_LEVEL { TILE_BYTES } else { NODE_BYTES };
        self.budget.check(self.bytes).and(self.progress.check()).map_err(io::Error::other)?;
        let node = if level == TILE_LEVEL {
            let rows: [[u8; 8]; 64] = bytemuck::cast(self.take::<512>()?);
            Node::from_tile(Box::new(rows.map(u64::from_le_bytes)))
        } else {
            let mut child = || self.square(level - 1);
            Node::from_quadrants([child()?, child()?, child()?, child()?])
        };
        self.squares.extend(node.clone());
        Ok(node)
    }
}

fn malformed() -> io::Error {
    io::Error::other("its cells are malformed")
}
