//! Writes Golly's macrocell format, in which each line defines one square of a quadtree, children first.
//!
//! A square of level `n` has `2^n` cells a side, and a tile is a square of 64 × 64 cells. Squares are numbered from 1
//! in the order of their lines, and 0 stands for an empty square. A square is shared if several owners hold it in
//! memory.

use std::array;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::placement::{LEAF_LEVEL, root_corner};
use crate::formats::golly::{centred, rule_with_suffix, write_mirror_line};
use crate::formats::notes::{Notes, Tags};
use crate::life::{
    Family, MAX_PLANES, Node, SquareView, Stack, StackView, StateTile, TILE_LEVEL, Tile, WideRect, WorldState,
};

/// The most squares that the writer remembers by content. Forgetting is harmless, since a square is just written again.
/// A limit is needed because a random soup adds 85 new squares for each tile.
const MOST_REMEMBERED: usize = 900_000;
/// An unshared square of at most this many tiles is not remembered by address.
const FEW_TILES: u64 = 8;

pub fn write(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (Petri)\n#R {}", rule_with_suffix(state))?;
    if state.generation > 0 {
        writeln!(out, "#G {}", state.generation)?;
    }
    write_mirror_line(state, out)?;
    notes.write(Tags::hash("#C"), out)?;

    let cells = centred(state);
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    let mut level = TILE_LEVEL;
    while !WideRect::square(root_corner(level), level).encloses(bounds.into()) {
        level += 1;
    }
    let mut writer = MacrocellWriter { out, count: 0, numbers: FxHashMap::default(), visited: FxHashMap::default() };
    // Golly takes the kind of leaf from the rule, and reads no 8 × 8 leaves under a rule file.
    if state.rule.has_higher_states() || matches!(state.rule.family(), Family::File(_)) {
        let root = cells.square(root_corner(level), level);
        return writer.stack(root.as_ref().map(Stack::view), &mut FxHashMap::default()).map(drop);
    }
    cells.occupied().view_square(root_corner(level), level, |root| writer.square(root)).transpose()?;
    Ok(())
}

/// One line of the file: the rows of an 8 × 8 leaf, or a level and the numbers of four children.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MacrocellEntry {
    Leaf([u8; 8]),
    Branch(u8, [usize; 4]),
}

struct MacrocellWriter<'a, W> {
    out: &'a mut W,
    /// The number of squares written so far.
    count: usize,
    /// The number of each square written, keyed by content, so that equal squares are written once even if the pattern
    /// does not share them.
    numbers: FxHashMap<MacrocellEntry, usize>,
    /// The number of each square visited, keyed by address, so that a vast pattern of few distinct squares is not
    /// walked in full.
    visited: FxHashMap<[usize; 4], usize>,
}

impl<W: Write> MacrocellWriter<'_, W> {
    /// Writes a two-state square after its children, and returns its number.
    fn square(&mut self, view: SquareView<'_>) -> io::Result<usize> {
        if view.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.visited.get(&view.key()) {
            return Ok(number);
        }
        let number = if view.level() == TILE_LEVEL {
            let tile = view.tile();
            if tile == [0; 64] { 0 } else { self.part_of_tile(&tile, TILE_LEVEL, 0, 0)? }
        } else {
            self.branch(view.level(), |writer, index| writer.square(view.quadrant(index)))?
        };
        // Only shared or large squares are remembered. A small square is quick to walk again, and each cell of a
        // scattered pattern has a dozen such squares to itself.
        if view.nodes().all(Node::is_shared) || view.nodes().any(|node| node.tiles() > FEW_TILES) {
            self.visited.try_reserve(1).map_err(|_| io::ErrorKind::OutOfMemory)?;
            self.visited.insert(view.key(), number);
        }
        Ok(number)
    }

    /// Writes the square of `level` at (`x`, `y`) in `tile`, and returns its number.
    fn part_of_tile(&mut self, tile: &Tile, level: u8, x: usize, y: usize) -> io::Result<usize> {
        if level == LEAF_LEVEL {
            return self.entry(MacrocellEntry::Leaf(array::from_fn(|row| tile[y + row].to_le_bytes()[x / 8])));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, index| {
            writer.part_of_tile(tile, level - 1, x + index % 2 * half, y + index / 2 * half)
        })
    }

    /// Writes a square that has several states, and returns its number. `visited` maps the key of each square already
    /// written to its number.
    fn stack(
        &mut self,
        view: Option<StackView<'_>>,
        visited: &mut FxHashMap<[usize; MAX_PLANES], usize>,
    ) -> io::Result<usize> {
        let Some(view) = view else { return Ok(0) };
        if let Some(&number) = visited.get(&view.key()) {
            return Ok(number);
        }
        let number = if view.is_tile() {
            self.part_of_states(&view.states(), TILE_LEVEL, 0, 0)?
        } else {
            self.branch(view.level(), |writer, index| writer.stack(view.quadrant(index), visited))?
        };
        visited.insert(view.key(), number);
        Ok(number)
    }

    /// Writes the square of `level` at (`x`, `y`) in `tile`, and returns its number. At level 0 it returns the cell's
    /// state, since the format lists states as the children of a level 1 node.
    fn part_of_states(&mut self, tile: &StateTile, level: u8, x: usize, y: usize) -> io::Result<usize> {
        let Some(below) = level.checked_sub(1) else { return Ok(tile[y][x].into()) };
        self.branch(level, |writer, index| {
            writer.part_of_states(tile, below, x + ((index % 2) << below), y + ((index / 2) << below))
        })
    }

    /// Writes a square of `level`, and returns its number. `child` writes the child at an index and returns its number.
    fn branch(&mut self, level: u8, mut child: impl FnMut(&mut Self, usize) -> io::Result<usize>) -> io::Result<usize> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.entry(MacrocellEntry::Branch(level, children))
    }

    /// Returns the number of `entry`, after writing its line unless it is empty or is remembered as written.
    fn entry(&mut self, entry: MacrocellEntry) -> io::Result<usize> {
        if matches!(entry, MacrocellEntry::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | MacrocellEntry::Branch(_, [0, 0, 0, 0])) {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&entry) {
            return Ok(number);
        }
        match entry {
            MacrocellEntry::Branch(level, [a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            MacrocellEntry::Leaf(rows) => {
                let used_rows = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                for &row in &rows[..used_rows] {
                    for x in 0..8 - row.leading_zeros() {
                        self.out.write_all(if row >> x & 1 == 1 { b"*" } else { b"." })?;
                    }
                    self.out.write_all(b"$")?;
                }
                writeln!(self.out)?;
            }
        }
        if self.numbers.len() == MOST_REMEMBERED || self.numbers.try_reserve(1).is_err() {
            self.numbers.clear();
        }
        self.count += 1;
        self.numbers.insert(entry, self.count);
        Ok(self.count)
    }
}
