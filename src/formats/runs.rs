//! Run-length encoded cells, as in RLE and MCell.

use super::error::ReadError;
use super::text::{Line, is_blank, quoted};
use crate::life::{COORDINATE_LIMIT, Error, Pattern, PatternBuilder, Point, Progress};

/// The letters that stand for dead and for live cells.
#[derive(Clone, Copy)]
pub struct Alphabet {
    dead: &'static [u8],
    alive: &'static [u8],
}

impl Alphabet {
    pub const PLAIN: Self = Self { dead: b"b.", alive: b"oA" };
    pub const CAPITALS: Self = Self { dead: b"B", alive: b"O" };
    pub const HISTORY: Self = Self { dead: b"b.BDF", alive: b"oACE" };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Digit,
    Dead,
    Alive,
    Other,
}

pub struct RunDecoder {
    symbols: [Symbol; 256],
    builder: PatternBuilder,
    left: i64,
    at: Point,
    /// The digits so far, which may go on after a line break.
    count: Option<u64>,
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
        Self { symbols, builder, left: corner.x, at: corner, count: None, is_finished: false }
    }

    /// Whether `!` has been read.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn read(&mut self, line: Line<'_>, progress: &Progress) -> Result<(), ReadError> {
        let mut rest = line.text;
        while !self.is_finished && !rest.is_empty() {
            progress.check()?;
            let chunk = &rest.as_bytes()[..rest.len().min(1 << 16)];
            let taken = self.read_cells(chunk).map_err(|error| line.error(error))?;
            rest = &rest[taken..];
            if taken == chunk.len() {
                continue;
            }
            let mut symbols = rest.chars();
            match symbols.next() {
                Some('$') => {
                    self.at = Point::new(self.left, self.at.y.saturating_add_unsigned(self.count.take().unwrap_or(1)))
                }
                Some('!') => self.is_finished = true,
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
        Ok(())
    }

    /// Reads counts and cells up to any other byte, and tells how many bytes that was.
    fn read_cells(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        // Short runs gather in `bits`, which covers `filled` cells from `self.at`.
        let (mut bits, mut filled, mut count) = (0_u64, 0_u64, self.count);
        let mut taken = bytes.len();
        for (index, &byte) in bytes.iter().enumerate() {
            let symbol = self.symbols[usize::from(byte)];
            if symbol == Symbol::Digit {
                let more = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add((byte - b'0').into()));
                count = Some(
                    more.filter(|&count| count <= 2 * COORDINATE_LIMIT.unsigned_abs() + 1)
                        .ok_or(Error::CoordinateLimit)?,
                );
                continue;
            }
            if symbol == Symbol::Other {
                taken = index;
                break;
            }
            let length = count.take().unwrap_or(1);
            if filled + length >= 64 {
                self.flush(bits, filled)?;
                (bits, filled) = (0, 0);
                if length >= 64 {
                    if symbol == Symbol::Alive {
                        self.builder.add_run(self.at, length)?;
                    }
                    self.at.x = self.at.x.saturating_add_unsigned(length);
                    continue;
                }
            }
            let cell = u64::from(symbol == Symbol::Alive);
            bits |= ((cell << length) - cell) << filled;
            filled += length;
        }
        self.count = count;
        self.flush(bits, filled).map(|()| taken)
    }

    fn flush(&mut self, bits: u64, filled: u64) -> Result<(), Error> {
        self.builder.add_bits(self.at, bits)?;
        self.at.x = self.at.x.saturating_add_unsigned(filled);
        Ok(())
    }

    pub fn finish(self) -> Result<Pattern, ReadError> {
        if self.count.is_some() && !self.is_finished {
            return Err(ReadError::new(
                "the cells end in a count with nothing after it, so the file is probably cut short",
            ));
        }
        Ok(self.builder.finish()?)
    }
}
