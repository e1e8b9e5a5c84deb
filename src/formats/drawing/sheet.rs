//! Turns a text into a sheet: its lines as they would look on a terminal, without control codes.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle_parse::{Params, Parser, Perform, Utf8Parser};

use super::lists::with_a_line_for_each_row;
use crate::formats::error::ReadError;
use crate::formats::text::Lines;
use crate::life::{Error, MemoryBudget, Progress};

/// The line that stands where the screen was cleared or the cursor moved.
const JUMP: &str = "\u{c}";
/// This space is two columns wide.
const IDEOGRAPHIC_SPACE: char = '\u{3000}';
/// The memory that is budgeted for each line. A line is held several times over, in the sheet and in what is found
/// there.
const BYTES_PER_LINE: u64 = 160;

#[derive(Clone, Debug)]
pub struct SheetLine<'a> {
    /// The line's number in the text, from 1. Several lines may share one.
    pub number: usize,
    /// The text keeps the spaces at its ends, which may be cells.
    pub text: Cow<'a, str>,
}

impl SheetLine<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn error(&self, cause: impl Display) -> ReadError {
        ReadError::at(self.number, cause)
    }
}

pub struct Sheet<'a> {
    pub lines: Vec<SheetLine<'a>>,
}

impl<'a> Sheet<'a> {
    /// Makes a sheet of the lines that `is_wanted` accepts. `is_wanted` is given each line's number and text.
    pub fn new(
        source: &Lines<'a>,
        is_wanted: impl Fn(usize, &str) -> bool,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let text = source.rest();
        // An escape code or the `]` of a list's row may start a line of the sheet, just as a line end does.
        let count = memchr::memchr3_iter(b'\n', b'\x1b', b']', text.as_bytes()).count();
        budget.check(BYTES_PER_LINE * count as u64)?;
        let mut lines = Vec::new();
        for (text, number) in text.lines().zip(source.next_number()..).filter(|&(text, number)| is_wanted(number, text))
        {
            progress.check()?;
            let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte));
            if !is_plain && text.contains(is_unseen) {
                lines.extend(as_seen(text).into_iter().map(|text| SheetLine { number, text: text.into() }));
            } else {
                lines.push(SheetLine { number, text: text.into() });
            }
        }
        Ok(Self { lines: with_a_line_for_each_row(lines) })
    }
}

/// Whether a character does not show, or shows as a space and is not one.
fn is_unseen(symbol: char) -> bool {
    match symbol {
        ' '..='~' | '\t' => false,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' => true,
        _ => symbol.is_control() || symbol.is_whitespace(),
    }
}

fn as_seen(text: &str) -> Vec<String> {
    let mut screen = Screen::default();
    let mut parser = Parser::<Utf8Parser>::new();
    for byte in text.bytes() {
        parser.advance(&mut screen, byte);
    }
    screen.done.push(screen.line);
    screen.done
}

/// Gathers the lines that a terminal would show for one line of text with control codes in it.
#[derive(Default)]
struct Screen {
    done: Vec<String>,
    line: String,
}

impl Screen {
    fn jump(&mut self) {
        if !self.line.is_empty() {
            self.done.push(std::mem::take(&mut self.line));
        }
        self.done.push(JUMP.into());
    }
}

impl Perform for Screen {
    fn print(&mut self, symbol: char) {
        if symbol == IDEOGRAPHIC_SPACE {
            self.line += "  ";
        } else if symbol.is_whitespace() {
            self.line.push(' ');
        } else if !is_unseen(symbol) {
            self.line.push(symbol);
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.line.push('\t'),
            b'\x0c' => self.jump(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        // `E` starts a new line. `J` clears the screen, and the other letters move the cursor.
        if action == b'E' {
            self.done.push(std::mem::take(&mut self.line));
        } else if matches!(action, b'A'..=b'H' | b'J' | b'f') {
            self.jump();
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, action: u8) {
        // `ESC c` resets the terminal.
        if action == b'c' {
            self.jump();
        }
    }
}
