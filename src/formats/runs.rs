//! Run-length encoded cells with two states.

use super::error::ReadError;
use super::reading::Reading;
use super::text::{Line, is_blank, quoted};
use crate::life::{COORDINATE_LIMIT, Error, Pattern, PatternBuilder, Point};

/// The letters that stand for dead and for live cells.
#[derive(Clone, Copy)]
pub struct Alphabet {
    dead: &'static [u8],
    alive: &'static [u8],
}

impl Alphabet {
    pub const PLAIN: Self = Self { dead: b"b.", alive: b"oA" };
    pub const CAPITALS: Self = Self { dead: b"B", alive: b"O" };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Digit,
    Dead,
    Alive,
    Other,
}

/// What a byte adds after a count of one digit or none: its cells, and how many they are.
#[derive(Clone, Copy, Default)]
struct ShortRun {
    cells: u16,
    length: u8,
    /// The byte needs the general path: it is a second digit, or neither digit nor cell.
    is_special: bool,
}

/// The cells that gather before they go to the builder.
const WINDOW: u64 = 4096;
/// Bytes decoded together. Their cells fit one word.
const GROUP: usize = 10;
const NO_COUNT: u8 = 10;

pub const CUT_SHORT: &str = "the cells end in a count with nothing after it, so the file is probably cut short";

/// A count with one more digit.
pub fn with_digit(count: Option<u64>, digit: u8) -> Result<u64, Error> {
    let count = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
    count.filter(|&count| count <= 2 * COORDINATE_LIMIT.unsigned_abs() + 1).ok_or(Error::CoordinateLimit)
}

pub struct RunDecoder {
    symbols: [Symbol; 256],
    short_runs: Box<[[ShortRun; 256]]>,
    builder: PatternBuilder,
    left: i64,
    /// `filled` cells from `at` onwards are in `window`, which has room for a last run past `WINDOW`.
    at: Point,
    window: [u64; 66],
    filled: u64,
    /// The digits so far, which may go on after a line break.
    count: Option<u64>,
    has_marked_cells: bool,
    is_finished: bool,
}

impl RunDecoder {
    pub fn new(alphabet: Alphabet, corner: Point, builder: PatternBuilder) -> Self {
        let mut symbols = [Symbol::Other; 256];
        for (bytes, symbol) in
            [(&b"0123456789"[..], Symbol::Digit), (alphabet.dead, Symbol::Dead), (alphabet.alive, Symbol::Alive)]
        {
            for &byte in bytes {
                symbols[usize::from(byte)] = symbol;
            }
        }
        let short_runs = (0..=NO_COUNT).map(|count| {
            let length = if count == NO_COUNT { 1 } else { count };
            symbols.map(|symbol| match symbol {
                Symbol::Alive => ShortRun { cells: (1 << length) - 1, length, is_special: false },
                Symbol::Dead => ShortRun { length, ..ShortRun::default() },
                Symbol::Digit | Symbol::Other => {
                    ShortRun { is_special: symbol == Symbol::Other || count != NO_COUNT, ..ShortRun::default() }
                }
            })
        });
        Self {
            symbols,
            short_runs: short_runs.collect(),
            builder,
            left: corner.x,
            at: corner,
            window: [0; _],
            filled: 0,
            count: None,
            has_marked_cells: false,
            is_finished: false,
        }
    }

    pub fn row(&self) -> i64 {
        self.at.y
    }

    /// Whether `!` has been read.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn read(&mut self, line: Line<'_>, reading: &mut Reading<'_>) -> Result<(), ReadError> {
        let mut rest = line.text;
        while !self.is_finished && !rest.is_empty() {
            reading.progress.check()?;
            let chunk = &rest.as_bytes()[..rest.len().min(1 << 16)];
            let taken = self.read_cells(chunk).map_err(|error| line.error(error))?;
            rest = &rest[taken..];
            if taken == chunk.len() {
                continue;
            }
            let mut symbols = rest.chars();
            match symbols.next() {
                Some('$') => {
                    self.flush().map_err(|error| line.error(error))?;
                    self.at = Point::new(self.left, self.at.y.saturating_add_unsigned(self.count.take().unwrap_or(1)));
                }
                Some('!') => self.is_finished = true,
                // Old collections mark some live cells so. Before a capital, the letter is half of a higher state.
                Some('x' | 'y' | 'z') if !symbols.as_str().starts_with(|next| ('A'..='X').contains(&next)) => {
                    self.read_run(true).map_err(|error| line.error(error))?;
                    if !std::mem::replace(&mut self.has_marked_cells, true) {
                        reading.warn_at(line, "cells marked x, y or z were read as ordinary live cells");
                    }
                }
                Some(stray) if !is_blank(stray) => {
                    let cause = if stray.is_ascii_uppercase() {
                        "is a state that this two-state rule does not have"
                    } else {
                        "has no meaning among the cells"
                    };
                    return Err(line.error(format_args!("{} {cause}", quoted(&stray.to_string()))));
                }
                _ => {}
            }
            rest = symbols.as_str();
        }
        reading.note_if_text(Line { text: rest.trim_start_matches(is_blank), ..line });
        Ok(())
    }

    /// Reads counts and cells up to any other byte, and tells how many bytes that was.
    fn read_cells(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        for (start, group) in (0..).step_by(GROUP).zip(bytes.chunks(GROUP)) {
            if let Some((cells, length)) = self.read_short_runs(group) {
                self.push(cells, length)?;
                continue;
            }
            for (index, &byte) in group.iter().enumerate() {
                match self.symbols[usize::from(byte)] {
                    Symbol::Other => return Ok(start + index),
                    Symbol::Digit => self.count = Some(with_digit(self.count, byte)?),
                    cell => self.read_run(cell == Symbol::Alive)?,
                }
            }
        }
        Ok(bytes.len())
    }

    /// With no branch that depends on a byte, because in a soup none could be predicted.
    #[inline]
    fn read_short_runs(&mut self, group: &[u8]) -> Option<(u64, u64)> {
        let mut count =
            self.count.map_or(Some(NO_COUNT), |count| u8::try_from(count).ok().filter(|&count| count < NO_COUNT))?;
        let mut cells = 0_u64;
        let mut length = 0_u32;
        let mut is_special = false;
        let short_runs = &self.short_runs[..=usize::from(NO_COUNT)];
        for &byte in group {
            let run = short_runs[usize::from(count)][usize::from(byte)];
            cells |= u64::from(run.cells).wrapping_shl(length);
            length += u32::from(run.length);
            is_special |= run.is_special;
            count = byte.wrapping_sub(b'0').min(NO_COUNT);
        }
        if is_special {
            return None;
        }
        self.count = (count != NO_COUNT).then_some(count.into());
        Some((cells, length.into()))
    }

    fn read_run(&mut self, is_alive: bool) -> Result<(), Error> {
        let length = self.count.take().unwrap_or(1);
        if length < 64 {
            return self.push(if is_alive { (1 << length) - 1 } else { 0 }, length);
        }
        self.flush()?;
        if is_alive {
            self.builder.add_run(self.at, length)?;
        }
        self.at.x = self.at.x.saturating_add_unsigned(length);
        Ok(())
    }

    #[inline]
    fn push(&mut self, cells: u64, length: u64) -> Result<(), Error> {
        let word = (self.filled % WINDOW / 64) as usize;
        let bit = self.filled % 64;
        self.window[word] |= cells << bit;
        self.window[word + 1] |= cells >> 1 >> (63 - bit);
        self.filled += length;
        if self.filled < WINDOW { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), Error> {
        for (word, offset) in self.window.iter_mut().zip((0..self.filled.cast_signed()).step_by(64)) {
            self.builder.add_bits(self.at.offset(offset, 0), std::mem::take(word))?;
        }
        self.at.x = self.at.x.saturating_add_unsigned(std::mem::take(&mut self.filled));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Pattern, ReadError> {
        self.flush()?;
        if self.count.is_some() && !self.is_finished {
            return Err(ReadError::new(CUT_SHORT));
        }
        Ok(self.builder.finish()?)
    }
}
