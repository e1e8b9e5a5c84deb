//! The tokenizer for run-length encoded cells, in RLE and in MCell's files.
//!
//! A run is an optional count and then a state's letter, as in `3o`. The fast path decodes two-state runs with
//! one-digit counts from a table, several bytes at a time. The general path decodes everything else, a byte at a time.

use std::array;

use super::error::ReadError;
use super::reading::Reading;
use super::run_sink::RunSink;
use super::text::{Line, is_blank};
use crate::life::numbers::quoted;
use crate::life::{COORDINATE_LIMIT, Cells, Error, MemoryBudget, Point, State};

/// The letters `A` to `X` are this many states, and each prefix adds as many again.
pub const LETTERS: u8 = 24;
/// The fast path decodes this many bytes together, so that their cells fit one word.
const GROUP_BYTES: usize = 10;
/// The tokenizer checks for cancellation after this many bytes.
const CHUNK_BYTES: usize = 1 << 16;
/// The value that the fast path uses in place of a digit when a cell has no count.
const NO_COUNT: u8 = 10;
/// The longest run reaches from one coordinate limit to the other.
const LONGEST_RUN: u64 = 2 * COORDINATE_LIMIT.unsigned_abs() + 1;

#[derive(Clone, Copy)]
pub enum Dialect {
    Rle,
    /// Some two-state RLE is written with `B` and `O`.
    CapitalRle,
    MCell,
}

#[derive(Clone, Copy)]
enum Token {
    Digit,
    /// A letter that gives a state by itself, such as `b` or `o`.
    Cell(State),
    /// A letter from `A` to `X`, which gives a state from 1 to 24. A prefix before it adds to that state.
    Capital(State),
    /// A prefix adds this many times [`LETTERS`] to the capital after it.
    Prefix(u8),
    RowEnd,
    End,
    Other,
}

impl Dialect {
    fn token(self, byte: u8) -> Token {
        match (self, byte) {
            (_, b'0'..=b'9') => Token::Digit,
            (_, b'$') => Token::RowEnd,
            (_, b'!') => Token::End,
            (Self::Rle, b'b') | (Self::Rle | Self::MCell, b'.') | (Self::CapitalRle, b'B') => Token::Cell(0),
            (Self::Rle | Self::MCell, b'o') | (Self::CapitalRle, b'O') => Token::Cell(1),
            (Self::Rle | Self::MCell, b'A'..=b'X') => Token::Capital(byte - b'A' + 1),
            (Self::Rle | Self::CapitalRle, b'p'..=b'z') => Token::Prefix(byte - b'p' + 1),
            (Self::MCell, b'a'..=b'j') => Token::Prefix(byte - b'a' + 1),
            _ => Token::Other,
        }
    }
}

/// A short run is what one byte adds to a two-state row, after a count of one digit or none.
#[derive(Clone, Copy, Default)]
struct ShortRun {
    /// The run's cells as bits, with the leftmost cell in bit 0.
    cells: u16,
    length: u8,
    needs_general_path: bool,
}

impl ShortRun {
    fn new(count: u8, token: Token) -> Self {
        let length = if count == NO_COUNT { 1 } else { count };
        match token {
            Token::Cell(0) => Self { length, ..Self::default() },
            Token::Cell(1) | Token::Capital(1) => Self { cells: (1 << length) - 1, length, ..Self::default() },
            Token::Digit if count == NO_COUNT => Self::default(),
            _ => Self { needs_general_path: true, ..Self::default() },
        }
    }
}

/// Decodes run-length encoded cells, a line at a time.
pub struct RunDecoder {
    tokens: [Token; 256],
    /// The fast path's table, indexed by count and then by byte. Only two-state rules have a fast path.
    short_runs: Option<Box<[[ShortRun; 256]; NO_COUNT as usize + 1]>>,
    last_state: State,
    sink: RunSink,
    /// The count that is waiting for its cell, which may be on a later line.
    count: Option<u64>,
    /// The prefix that is waiting for its capital, which may be on a later line.
    prefix: Option<u8>,
    /// The number of the line that is being read.
    line: usize,
    /// The first line on which a prefix had no capital after it.
    lone_prefix_line: Option<usize>,
    is_finished: bool,
}

impl RunDecoder {
    /// Makes a decoder for states up to `last_state`. The pattern's top-left cell goes at `corner`.
    pub fn new(dialect: Dialect, last_state: State, corner: Point, budget: MemoryBudget) -> Self {
        let tokens: [Token; 256] = array::from_fn(|byte| dialect.token(byte.to_le_bytes()[0]));
        let after_count = |count: usize| tokens.map(|token| ShortRun::new(count.to_le_bytes()[0], token));
        Self {
            tokens,
            short_runs: (last_state == 1).then(|| Box::new(array::from_fn(after_count))),
            last_state,
            sink: RunSink::new(last_state, corner, budget),
            count: None,
            prefix: None,
            line: 0,
            lone_prefix_line: None,
            is_finished: false,
        }
    }

    pub fn row(&self) -> i64 {
        self.sink.row()
    }

    /// Tells whether `!` has been read.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Decodes the cells on `line`. Any text after the closing `!` is kept as a note.
    pub fn read(&mut self, line: Line<'_>, reading: &mut Reading<'_>) -> Result<(), ReadError> {
        self.line = line.number;
        let mut rest = line.text;
        while !self.is_finished && !rest.is_empty() {
            reading.progress.check()?;
            let chunk = &rest.as_bytes()[..rest.len().min(CHUNK_BYTES)];
            let taken = self.read_tokens(chunk).map_err(|error| line.error(error))?;
            rest = &rest[taken..];
            if taken < chunk.len() && !self.is_finished {
                if let Some(stray) = rest.chars().next().filter(|&stray| !is_blank(stray)) {
                    let stray = quoted(&stray.to_string());
                    return Err(line.error(format_args!("{stray} has no meaning among the cells")));
                }
                rest = rest.trim_start_matches(is_blank);
            }
        }
        reading.note_if_text(Line { text: rest.trim_start_matches(is_blank), ..line });
        Ok(())
    }

    /// Reads as far as `!` or a byte that is no token, and returns the number of bytes read.
    fn read_tokens(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        for (start, group) in (0..).step_by(GROUP_BYTES).zip(bytes.chunks(GROUP_BYTES)) {
            if let Some((cells, length)) = self.read_short_runs(group) {
                self.sink.add_bits(cells, length)?;
                continue;
            }
            for (index, &byte) in group.iter().enumerate() {
                let token = self.tokens[usize::from(byte)];
                if byte.is_ascii_digit() && self.prefix.is_none() {
                    self.count = Some(with_digit(self.count, byte)?);
                } else if let (Token::Cell(state) | Token::Capital(state), None) = (token, self.prefix) {
                    self.add_run(state.into())?;
                } else if let Token::Other = token {
                    return Ok(start + index);
                } else {
                    self.read_rare_token(token, byte)?;
                    if self.is_finished {
                        return Ok(start + index + 1);
                    }
                }
            }
        }
        Ok(bytes.len())
    }

    /// Decodes `group` by the fast path. Returns its cells as bits and the number of cells, or `None` if the group
    /// needs the general path.
    ///
    /// The loop has no branch that depends on a byte, because in a random soup no such branch could be predicted.
    #[inline]
    fn read_short_runs(&mut self, group: &[u8]) -> Option<(u64, u64)> {
        let short_runs = self.short_runs.as_deref()?;
        if self.prefix.is_some() {
            return None;
        }
        let mut count = match self.count {
            None => NO_COUNT,
            Some(count) => u8::try_from(count).ok().filter(|&count| count < NO_COUNT)?,
        };
        let mut cells = 0_u64;
        let mut length = 0_u32;
        let mut needs_general_path = false;
        for &byte in group {
            let run = short_runs[usize::from(count)][usize::from(byte)];
            cells |= u64::from(run.cells).wrapping_shl(length);
            length += u32::from(run.length);
            needs_general_path |= run.needs_general_path;
            count = byte.wrapping_sub(b'0').min(NO_COUNT);
        }
        if needs_general_path {
            return None;
        }
        self.count = (count != NO_COUNT).then_some(count.into());
        Some((cells, length.into()))
    }

    #[cold]
    fn read_rare_token(&mut self, token: Token, byte: u8) -> Result<(), Error> {
        if !matches!(token, Token::Capital(_)) {
            self.add_lone_prefix()?;
        }
        let added = i64::from(self.prefix.take().unwrap_or(0)) * i64::from(LETTERS);
        match token {
            Token::Digit => self.count = Some(with_digit(self.count, byte)?),
            Token::Cell(state) | Token::Capital(state) => self.add_run(added + i64::from(state))?,
            Token::Prefix(prefix) => self.prefix = Some(prefix),
            Token::RowEnd => self.sink.end_rows(self.count.take().unwrap_or(1))?,
            Token::End => self.is_finished = true,
            Token::Other => {}
        }
        Ok(())
    }

    /// Adds a waiting prefix that has no capital after it as a run of live cells. Old collections mark some live cells
    /// with letters such as `x`.
    fn add_lone_prefix(&mut self) -> Result<(), Error> {
        if self.prefix.take().is_none() {
            return Ok(());
        }
        self.lone_prefix_line.get_or_insert(self.line);
        self.add_run(1)
    }

    #[inline]
    fn add_run(&mut self, state: i64) -> Result<(), Error> {
        match State::try_from(state) {
            Ok(state) if state <= self.last_state => self.sink.add_run(state, self.count.take().unwrap_or(1)),
            _ => Err(Error::NoSuchState { state, last: self.last_state }),
        }
    }

    pub fn finish(mut self, reading: &mut Reading<'_>) -> Result<Cells, ReadError> {
        if self.last_state <= LETTERS {
            self.add_lone_prefix()?;
        }
        if !self.is_finished && (self.count.is_some() || self.prefix.is_some()) {
            return Err(ReadError::new("the cells end in the middle of a run, so the file is probably cut short"));
        }
        if let Some(line) = self.lone_prefix_line {
            reading.warn(format_args!("line {line}: cells marked with a letter that is no state were read as state 1"));
        }
        Ok(self.sink.finish()?)
    }
}

/// Appends the ASCII `digit` to `count`. Fails if the count passes [`LONGEST_RUN`].
fn with_digit(count: Option<u64>, digit: u8) -> Result<u64, Error> {
    let count = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
    count.filter(|&count| count <= LONGEST_RUN).ok_or(Error::CoordinateLimit)
}
