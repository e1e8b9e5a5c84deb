//! Reads Golly's macrocell format, in which each line defines one square of a quadtree and the last square is the root.
//!
//! A square of level `n` has `2^n` cells a side. Its line gives either its cells (a leaf) or the numbers of four
//! earlier squares. A tile is a square of 64 × 64 cells, which is the smallest that Petri's own trees store.

use super::placement::{LEAF_LEVEL, root_corner};
use crate::formats::error::ReadError;
use crate::formats::golly::{Setting, asks_for_mirror, parse_generation, rule_on};
use crate::formats::reading::Reading;
use crate::formats::text::{Line, Lines};
use crate::life::numbers::{counted, quoted};
use crate::life::{Cells, Error, NODE_BYTES, Node, Pattern, Rule, Stack, State, TILE_BYTES, TILE_LEVEL, WorldState};

/// The highest level that a node may have. It leaves ample room for padding round any pattern that is within the
/// coordinate limit.
const MAX_LEVEL: u8 = 100;
const LEAF_SYMBOLS: [char; 3] = ['.', '*', '$'];

struct MacrocellSquare {
    level: u8,
    /// Whether a later square or a timeline frame refers to this square.
    is_used: bool,
    cells: Filling,
}

enum Filling {
    /// A leaf of up to 8 × 8 cells, with one byte for each row.
    Rows([u8; 8]),
    /// A leaf of 2 × 2 cells, under a rule with more than two states.
    States([State; 4]),
    /// The numbers of the four children of a square that is smaller than a 64 × 64 tile. Numbers count from 1, and 0 is
    /// an empty child.
    Children([usize; 4]),
    /// A square of a tile or more, under a two-state rule.
    Node(Option<Node>),
    /// A square of a tile or more, under a rule with more than two states.
    Stack(Option<Box<Stack>>),
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut setting = Setting::default();
    let mut generation = 0;
    let mut is_mirrored = false;
    let mut squares = MacrocellSquares::default();
    // The first line is the `[M2]` header.
    lines.next();
    while let Some(line) = reading.next_filled(&mut lines)? {
        // Golly needs no space after a tag.
        let unspaced_value =
            |tag| line.text.strip_prefix(tag).filter(|value| !value.is_empty() && !value.contains(char::is_whitespace));
        if line.text.starts_with(|first: char| first.is_ascii_digit() || LEAF_SYMBOLS.contains(&first)) {
            squares.add(line)?;
        } else if let Some(rule) = rule_on(line).or_else(|| unspaced_value("#R")) {
            setting = Setting::parse(rule, line, reading)?;
            if !squares.all.is_empty() && setting.rule.last_state() != squares.rule.last_state() {
                return Err(line.error("a rule with another number of states must come before the nodes"));
            }
            squares.rule = setting.rule;
        } else if let Some(count) =
            line.after("#G ").or_else(|| unspaced_value("#G").filter(|count| count.starts_with(char::is_numeric)))
        {
            generation = parse_generation(count, line)?;
        } else if let Some(frame) = line.after("#FRAME ") {
            squares.keep_as_frame(frame);
        } else if line.after("#FRAMES ").is_some() {
            reading.lose_at(line.number, "the frames of Golly's timeline were left out");
        } else if asks_for_mirror(line)? {
            is_mirrored = true;
        } else if line.text.starts_with('#') {
            reading.note(line);
        } else {
            squares.add(line)?;
        }
        reading.budget.check(squares.bytes)?;
    }
    let unused = squares.all.iter().rev().skip(1).filter(|square| !square.is_used).count();
    if unused > 0 {
        reading.warn(format_args!(
            "the last node leaves out {}, so the file may be cut short",
            counted(unused, "earlier node")
        ));
    }
    let cells = squares.cells();
    cells.occupied().check_limit()?;
    Ok(setting.mirrored(is_mirrored).state(&cells, generation, reading))
}

/// The squares that have been read so far, in the order of their lines.
#[derive(Default)]
struct MacrocellSquares {
    rule: Rule,
    all: Vec<MacrocellSquare>,
    /// An estimate of the memory that the squares take.
    bytes: u64,
}

impl MacrocellSquares {
    fn add(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let (level, cells) = if line.text.starts_with(LEAF_SYMBOLS) {
            (LEAF_LEVEL, Filling::Rows(leaf(line)?))
        } else {
            let malformed =
                || line.error(format_args!("{} is neither a leaf nor a level and four children", quoted(line.text)));
            let [level, a, b, c, d] = five_numbers(line.text).ok_or_else(malformed)?;
            match u8::try_from(level) {
                Ok(0) => return Err(malformed()),
                Ok(1) => (1, states([a, b, c, d], self.rule).map_err(|error| line.error(error))?),
                Ok(level @ ..=MAX_LEVEL) => (level, self.branch(level, [a, b, c, d], line)?),
                _ => return Err(line.error(Error::CoordinateLimit)),
            }
        };
        // A rule with more states needs a tree for each bit of a state, and one more for the occupied cells.
        let patterns = if self.rule.has_higher_states() { self.rule.planes() as u64 + 1 } else { 1 };
        let bytes_per_pattern = match level {
            TILE_LEVEL => TILE_BYTES,
            ..TILE_LEVEL => 0,
            _ => NODE_BYTES,
        };
        // A growing vector may have room for twice as many squares as it holds.
        let bytes_in_list = 2 * size_of::<MacrocellSquare>() as u64;
        self.bytes += bytes_in_list + patterns * bytes_per_pattern;
        self.all.push(MacrocellSquare { level, is_used: false, cells });
        Ok(())
    }

    /// Joins the squares numbered `children` into a square of `level`, and marks them as used.
    fn branch(&mut self, level: u8, children: [usize; 4], line: Line<'_>) -> Result<Filling, ReadError> {
        for number in children.into_iter().filter(|&number| number > 0) {
            let child = self
                .all
                .get_mut(number - 1)
                .ok_or_else(|| line.error(format_args!("node {number} is used before it is defined")))?;
            if child.level + 1 != level {
                return Err(line.error(format_args!(
                    "node {number} has level {}, and cannot be a child of level {level}",
                    child.level
                )));
            }
            child.is_used = true;
        }
        Ok(match level {
            ..TILE_LEVEL => Filling::Children(children),
            TILE_LEVEL => self.tile(level, &Filling::Children(children)),
            _ if self.rule.has_higher_states() => {
                let quadrants = children.map(|number| match &self.get(number)?.cells {
                    Filling::Stack(stack) => stack.as_deref(),
                    _ => None,
                });
                Filling::Stack(Stack::from_quadrants(quadrants).map(Box::new))
            }
            _ => Filling::Node(Node::from_quadrants(children.map(|number| match self.get(number)?.cells {
                Filling::Node(ref node) => node.clone(),
                _ => None,
            }))),
        })
    }

    /// Marks the root of a frame of Golly's timeline as used, since no later node refers to it even in a complete file.
    /// `frame` is the text after `#FRAME`: an index, and then the number of the root node.
    fn keep_as_frame(&mut self, frame: &str) {
        let number = frame.split_whitespace().nth(1).and_then(|number| number.parse::<usize>().ok());
        if let Some(square) = number.and_then(|number| self.all.get_mut(number.checked_sub(1)?)) {
            square.is_used = true;
        }
    }

    fn get(&self, number: usize) -> Option<&MacrocellSquare> {
        self.all.get(number.checked_sub(1)?)
    }

    /// Draws a square that is no larger than a tile into the top-left corner of a new tile.
    fn tile(&self, level: u8, cells: &Filling) -> Filling {
        if !self.rule.has_higher_states() {
            let mut tile = Box::new([0; 64]);
            self.for_each_leaf(level, cells, 0, 0, &mut |leaf, x, y| {
                if let Filling::Rows(rows) = leaf {
                    for (row, &bits) in tile[y..].iter_mut().zip(rows) {
                        *row |= u64::from(bits) << x;
                    }
                }
            });
            return Filling::Node(Node::from_tile(tile));
        }
        let mut tile = [[0; 64]; 64];
        self.for_each_leaf(level, cells, 0, 0, &mut |leaf, x, y| match leaf {
            Filling::States(states) => {
                tile[y][x..x + 2].copy_from_slice(&states[..2]);
                tile[y + 1][x..x + 2].copy_from_slice(&states[2..]);
            }
            Filling::Rows(rows) => {
                for index in 0..64 {
                    tile[y + index / 8][x + index % 8] = rows[index / 8] >> (index % 8) & 1;
                }
            }
            _ => {}
        });
        Filling::Stack(Stack::from_states(&tile).map(Box::new))
    }

    /// Calls `visit` with each leaf of a square that is no larger than a tile, and with the leaf's position. The
    /// square's own top-left cell is at (`x`, `y`).
    fn for_each_leaf(
        &self,
        level: u8,
        cells: &Filling,
        x: usize,
        y: usize,
        visit: &mut impl FnMut(&Filling, usize, usize),
    ) {
        let Filling::Children(children) = cells else { return visit(cells, x, y) };
        let half = 1 << (level - 1);
        for (index, &number) in children.iter().enumerate() {
            if let Some(child) = self.get(number) {
                self.for_each_leaf(level - 1, &child.cells, x + index % 2 * half, y + index / 2 * half, visit);
            }
        }
    }

    /// Returns the cells of the root, which is the last square.
    fn cells(mut self) -> Cells {
        let Some(MacrocellSquare { level, cells, .. }) = self.all.pop() else { return Cells::default() };
        let root = if level < TILE_LEVEL { self.tile(level, &cells) } else { cells };
        match root {
            Filling::Node(node) => Pattern::from_root(node, root_corner(level)).into(),
            Filling::Stack(stack) => Cells::from_root(stack.map(|stack| *stack), root_corner(level)),
            _ => Cells::default(),
        }
    }
}

/// Parses a line of exactly five numbers. It makes a single pass for speed, since most of a large file is such lines.
fn five_numbers(text: &str) -> Option<[usize; 5]> {
    let mut numbers = [0_usize; 5];
    let mut index = 0;
    let mut is_in_number = false;
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            let number = numbers.get_mut(index)?;
            *number = number.checked_mul(10)?.checked_add(digit as usize)?;
            is_in_number = true;
        } else if symbol.is_whitespace() {
            index += usize::from(std::mem::take(&mut is_in_number));
        } else {
            return None;
        }
    }
    (index + usize::from(is_in_number) == 5).then_some(numbers)
}

/// Parses an 8 × 8 leaf such as `.*$..*$***$` into a byte for each row. Bit 0 is the leftmost cell.
fn leaf(line: Line<'_>) -> Result<[u8; 8], ReadError> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for symbol in line.text.bytes() {
        match symbol {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(symbol == b'*') << x;
                x += 1;
            }
            _ => return Err(line.error("a leaf is at most eight rows of eight . and *, each ended by $")),
        }
    }
    Ok(rows)
}

/// Makes a 2 × 2 leaf from the four states on a line of level 1. Fails if `rule` lacks one of the states.
fn states(numbers: [usize; 4], rule: Rule) -> Result<Filling, Error> {
    let last = rule.last_state();
    if let Some(state) = numbers.into_iter().find(|&state| state > last.into()) {
        return Err(Error::NoSuchState { state: state.try_into().unwrap_or(i64::MAX), last });
    }
    let states @ [a, b, c, d] = numbers.map(|state| state.to_le_bytes()[0]);
    Ok(if last > 1 { Filling::States(states) } else { Filling::Rows([a | b << 1, c | d << 1, 0, 0, 0, 0, 0, 0]) })
}
