//! Run-length encoded cells with more than two states, and the choice between this decoder and the two-state one.

use super::error::ReadError;
use super::reading::Reading;
use super::runs::{CUT_SHORT, RunDecoder, with_digit};
use super::text::{Line, is_blank, quoted};
use crate::life::{Cells, CellsBuilder, Error, MemoryBudget, Point, Rect, Rule, State};

/// Each prefix adds this many states.
const LETTERS: u16 = 24;
/// The cells that gather before they go to the builder.
const WINDOW: usize = 4096;

pub enum Decoder {
    TwoStates(Box<RunDecoder>),
    ManyStates(Box<StateDecoder>),
}

impl Decoder {
    pub fn read(&mut self, line: Line<'_>, reading: &mut Reading<'_>) -> Result<(), ReadError> {
        match self {
            Self::TwoStates(decoder) => decoder.read(line, reading),
            Self::ManyStates(decoder) => decoder.read(line, reading),
        }
    }

    pub fn row(&self) -> i64 {
        match self {
            Self::TwoStates(decoder) => decoder.row(),
            Self::ManyStates(decoder) => decoder.at.y,
        }
    }

    /// Whether `!` has been read.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::TwoStates(decoder) => decoder.is_finished(),
            Self::ManyStates(decoder) => decoder.is_finished,
        }
    }

    pub fn finish(self) -> Result<Cells, ReadError> {
        match self {
            Self::TwoStates(decoder) => Ok(decoder.finish()?.into()),
            Self::ManyStates(decoder) => decoder.finish(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// The prefixes are `p` to `y`, and `b` and `o` are 0 and 1.
    Rle,
    /// The prefixes are `a` to `j`.
    MCell,
}

/// What RLE writes after a count.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub prefix: Option<u8>,
    pub letter: u8,
}

impl Symbol {
    pub fn plain(letter: u8) -> Self {
        Self { prefix: None, letter }
    }

    /// Under a rule with more than two states.
    pub fn of(state: State) -> Self {
        let Some(index) = state.checked_sub(1) else { return Self::plain(b'.') };
        Self { prefix: (index >= 24).then(|| b'o' + index / 24), letter: b'A' + index % 24 }
    }
}

pub struct StateDecoder {
    dialect: Dialect,
    last_state: State,
    builder: CellsBuilder,
    left: i64,
    /// `window` holds the cells from here on. Its first is not 0.
    at: Point,
    window: Vec<State>,
    /// The digits and the prefix so far, which may go on after a line break.
    count: Option<u64>,
    prefix: Option<u16>,
    is_finished: bool,
}

impl StateDecoder {
    pub fn for_rle(rule: Rule, corner: Point, budget: MemoryBudget) -> Self {
        Self {
            dialect: Dialect::Rle,
            last_state: rule.last_state(),
            builder: CellsBuilder::new(rule.planes(), budget),
            left: corner.x,
            at: corner,
            window: Vec::new(),
            count: None,
            prefix: None,
            is_finished: false,
        }
    }

    /// It takes any state, whatever the rule.
    pub fn for_mcell(budget: MemoryBudget) -> Self {
        let builder = CellsBuilder::new(State::BITS as usize, budget);
        Self {
            dialect: Dialect::MCell,
            last_state: State::MAX,
            builder,
            ..Self::for_rle(Rule::LIFE, Point::default(), budget)
        }
    }

    pub fn read(&mut self, line: Line<'_>, reading: &mut Reading<'_>) -> Result<(), ReadError> {
        let mut symbols = line.text.chars();
        let mut taken = 0_usize;
        while !self.is_finished
            && let Some(symbol) = symbols.next()
        {
            taken += 1;
            if taken.is_multiple_of(1 << 16) {
                reading.progress.check()?;
            }
            match self.take(symbol) {
                Ok(true) => {}
                Ok(false) => {
                    return Err(
                        line.error(format_args!("{} has no meaning among the cells", quoted(&symbol.to_string())))
                    );
                }
                Err(error) => return Err(line.error(error)),
            }
        }
        reading.note_if_text(Line { text: symbols.as_str().trim_start_matches(is_blank), ..line });
        Ok(())
    }

    /// Tells whether `symbol` has a meaning.
    #[inline]
    fn take(&mut self, symbol: char) -> Result<bool, Error> {
        let Some(byte) = u8::try_from(symbol).ok().filter(u8::is_ascii_graphic) else { return Ok(is_blank(symbol)) };
        let prefix = self.prefix.take();
        if prefix.is_some() && !(b'A'..=b'X').contains(&byte) {
            // Old files mark live cells with such letters.
            self.add_run(1)?;
        }
        match (byte, self.dialect) {
            (b'0'..=b'9', _) => self.count = Some(with_digit(self.count, byte)?),
            (b'A'..=b'X', _) => self.add_run(prefix.unwrap_or(0) * LETTERS + u16::from(byte - b'A') + 1)?,
            (b'.', _) | (b'b', Dialect::Rle) => self.add_run(0)?,
            (b'o', _) => self.add_run(1)?,
            (b'p'..=b'y', Dialect::Rle) => self.prefix = Some(u16::from(byte - b'p') + 1),
            (b'a'..=b'j', Dialect::MCell) => self.prefix = Some(u16::from(byte - b'a') + 1),
            (b'$', _) => {
                self.flush()?;
                self.at = Point::new(self.left, self.at.y.saturating_add_unsigned(self.count.take().unwrap_or(1)));
            }
            (b'!', _) => self.is_finished = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline]
    fn add_run(&mut self, state: u16) -> Result<(), Error> {
        let Some(state) = State::try_from(state).ok().filter(|&state| state <= self.last_state) else {
            return Err(Error::NoSuchState { state: state.into(), last: self.last_state });
        };
        let length = self.count.take().unwrap_or(1);
        if let Ok(short @ ..64) = usize::try_from(length)
            && (state != 0 || !self.window.is_empty())
        {
            self.window.resize(self.window.len() + short, state);
            return if self.window.len() < WINDOW { Ok(()) } else { self.flush() };
        }
        self.flush()?;
        if state != 0 {
            self.builder.add_run(self.at, length, state)?;
        }
        self.at.x = self.at.x.saturating_add_unsigned(length);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        if let Some(last) = self.window.iter().rposition(|&state| state != 0) {
            if !Rect::UNIVERSE.encloses(Rect::sized(self.at, last as u64 + 1, 1)) {
                return Err(Error::CoordinateLimit);
            }
            self.builder.add_states(self.at, &self.window[..=last]);
            self.builder.check_room()?;
        }
        self.at.x = self.at.x.saturating_add_unsigned(self.window.len() as u64);
        self.window.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Cells, ReadError> {
        if (self.count.is_some() || self.prefix.is_some()) && !self.is_finished {
            return Err(ReadError::new(CUT_SHORT));
        }
        self.flush()?;
        Ok(self.builder.finish()?)
    }
}
