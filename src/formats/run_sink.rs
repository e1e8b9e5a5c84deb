//! Buffers decoded runs of cells, and passes them on to a builder in batches.
//!
//! The buffer holds a bit for each cell under a two-state rule, and a byte for each cell under any other.
//!
//! A run is a stretch of cells in one row that all have the same state.

use std::mem;

use crate::life::{Cells, CellsBuilder, Error, MemoryBudget, PatternBuilder, Point, Rect, State};

/// The number of cells that the buffer gathers before they go to the builder.
const BUFFER_CELLS: u64 = 4096;
/// A run of this length or more goes straight to the builder.
const LONG_RUN: u64 = 64;
/// The 64 words that hold [`BUFFER_CELLS`] bits, and two more as room for a last run that goes past them.
const BUFFER_WORDS: usize = 66;

enum Buffer {
    Bits(Box<[u64; BUFFER_WORDS]>, PatternBuilder),
    States(Vec<State>, CellsBuilder),
}

pub struct RunSink {
    /// The column at which every row starts.
    left: i64,
    /// The buffer holds `filled` cells, from `at` rightwards.
    at: Point,
    filled: u64,
    buffer: Buffer,
}

impl RunSink {
    /// Makes a sink for states up to `last_state`. The first run starts at `corner`, the pattern's top-left cell.
    pub fn new(last_state: State, corner: Point, budget: MemoryBudget) -> Self {
        let buffer = match last_state {
            1 => Buffer::Bits(Box::new([0; _]), PatternBuilder::new(budget)),
            _ => Buffer::States(Vec::new(), CellsBuilder::new(last_state.ilog2() as usize + 1, budget)),
        };
        Self { left: corner.x, at: corner, filled: 0, buffer }
    }

    pub fn row(&self) -> i64 {
        self.at.y
    }

    #[inline]
    pub fn add_run(&mut self, state: State, length: u64) -> Result<(), Error> {
        if length >= LONG_RUN || (self.filled == 0 && state == 0) {
            return self.add_unbuffered(state, length);
        }
        if let Buffer::States(states, _) = &mut self.buffer {
            states.resize(states.len() + (length % LONG_RUN) as usize, state);
        }
        self.add_bits(((1 << length) - 1) * u64::from(state == 1), length)
    }

    /// Moves on by `length` cells, which is less than 64. A two-state sink takes their values from `cells`.
    #[inline]
    pub fn add_bits(&mut self, cells: u64, length: u64) -> Result<(), Error> {
        if let Buffer::Bits(words, _) = &mut self.buffer {
            let word = (self.filled % BUFFER_CELLS / 64) as usize;
            let bit = self.filled % 64;
            words[word] |= cells << bit;
            // The shift is in two parts, because one shift by 64 would overflow.
            words[word + 1] |= cells >> 1 >> (63 - bit);
        }
        self.filled += length;
        if self.filled < BUFFER_CELLS { Ok(()) } else { self.flush() }
    }

    #[cold]
    fn add_unbuffered(&mut self, state: State, length: u64) -> Result<(), Error> {
        self.flush()?;
        if state != 0 {
            match &mut self.buffer {
                Buffer::Bits(_, builder) => builder.add_run(self.at, length)?,
                Buffer::States(_, builder) => builder.add_run(self.at, length, state)?,
            }
        }
        self.at.x = self.at.x.saturating_add_unsigned(length);
        Ok(())
    }

    /// Moves down by `count` rows, and back to the left edge.
    pub fn end_rows(&mut self, count: u64) -> Result<(), Error> {
        self.flush()?;
        self.at = Point::new(self.left, self.at.y.saturating_add_unsigned(count));
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        match &mut self.buffer {
            Buffer::Bits(words, builder) => {
                for (word, offset) in words.iter_mut().zip((0..self.filled.cast_signed()).step_by(64)) {
                    builder.add_bits(self.at.offset(offset, 0), mem::take(word))?;
                }
            }
            Buffer::States(states, builder) => {
                if let Some(last) = states.iter().rposition(|&state| state != 0) {
                    if !Rect::UNIVERSE.encloses(Rect::sized(self.at, last as u64 + 1, 1)) {
                        return Err(Error::CoordinateLimit);
                    }
                    builder.add_states(self.at, &states[..=last]);
                    builder.check_room()?;
                }
                states.clear();
            }
        }
        self.at.x = self.at.x.saturating_add_unsigned(mem::take(&mut self.filled));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Cells, Error> {
        self.flush()?;
        match self.buffer {
            Buffer::Bits(_, builder) => Ok(builder.finish()?.into()),
            Buffer::States(_, builder) => builder.finish(),
        }
    }
}
