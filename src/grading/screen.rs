//! Cuts a program's output into lines of tokens, so that a cell can be found by its line and its place in the line.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::FxBuildHasher;
use unicode_width::UnicodeWidthChar;

use crate::formats::Lines;
use crate::formats::drawing::Sheet;
use crate::life::{MemoryBudget, Progress};

/// A character, or the hash of a word.
pub type Token = u64;

/// The token for a space, which also stands for everything past the end of a line.
pub const BLANK: Token = ' ' as Token;

/// Coloured characters are renamed as characters of this private-use plane of Unicode.
const PRIVATE_PLANE: u32 = 0xf_0000;
const PRIVATE_CHARACTERS: u64 = 0xfffe;

/// A way to cut a line into tokens. A program's cells are evenly spaced under at least one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutting {
    /// Each column of the terminal is a token.
    Columns,
    /// Each word and each other symbol is a token, which suits marks of unequal length such as `True` and `False`.
    Words,
    /// Whatever stands between two spaces is a token.
    Fields,
    /// Each column is a token, and characters of different colours are different tokens.
    Colours,
}

pub struct Screen {
    pub lines: Vec<Vec<Token>>,
}

impl Cutting {
    pub const ALL: [Self; 4] = [Self::Columns, Self::Words, Self::Fields, Self::Colours];

    fn tokens(self, line: &str) -> Vec<Token> {
        let hash = |word: &str| FxBuildHasher.hash_one(word);
        match self {
            Self::Columns | Self::Colours => {
                line.trim_end().chars().flat_map(|symbol| std::iter::repeat_n(symbol.into(), width(symbol))).collect()
            }
            Self::Fields => line.split_whitespace().map(hash).collect(),
            Self::Words => {
                let symbols: Vec<char> = line.chars().collect();
                let words = symbols.chunk_by(|one, next| one.is_alphanumeric() && next.is_alphanumeric());
                words.filter(|word| !word[0].is_whitespace()).map(|word| hash(&String::from_iter(word))).collect()
            }
        }
    }
}

/// Returns the columns that `symbol` takes on a terminal. A tab counts as one.
fn width(symbol: char) -> usize {
    symbol.width().unwrap_or(1)
}

impl Screen {
    pub fn new(output: &str, cutting: Cutting) -> Self {
        let recoloured = (cutting == Cutting::Colours).then(|| with_colours_as_characters(output));
        let text = Lines::new(recoloured.as_deref().unwrap_or(output));
        // A run's output is limited in size, and nothing cancels this progress, so making the sheet cannot fail.
        let sheet = Sheet::new(&text, |_, _| true, MemoryBudget::BOUNDLESS, &Progress::default());
        Self { lines: sheet.iter().flat_map(|sheet| &sheet.lines).map(|line| cutting.tokens(&line.text)).collect() }
    }

    pub fn token(&self, line: usize, place: usize) -> Token {
        self.lines.get(line).and_then(|line| line.get(place)).copied().unwrap_or(BLANK)
    }
}

/// The colours that a terminal is printing in, each as the numbers of the code that chose it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Pen {
    ink: Vec<u32>,
    paper: Vec<u32>,
    is_reversed: bool,
    weight: u32,
}

impl Pen {
    /// Applies the numbers of a Select Graphic Rendition code, such as `1;32` in `ESC[1;32m`.
    fn apply(&mut self, code: &str) {
        let mut numbers = code.split([';', ':']).map(|number| number.parse::<u32>().unwrap_or(0));
        while let Some(number) = numbers.next() {
            let mut colour = vec![number];
            if matches!(number, 38 | 48) {
                // A 2 is followed by red, green and blue, and a 5 by an index into a palette.
                let count = if numbers.next() == Some(2) { 3 } else { 1 };
                colour.extend(numbers.by_ref().take(count));
            }
            match number {
                0 => *self = Self::default(),
                1 | 2 => self.weight = number,
                22 => self.weight = 0,
                7 | 27 => self.is_reversed = number == 7,
                39 => self.ink.clear(),
                49 => self.paper.clear(),
                30..=38 | 90..=97 => self.ink = colour,
                40..=48 | 100..=107 => self.paper = colour,
                _ => {}
            }
        }
    }

    /// Returns a character that stands for `symbol` in this pen's colours, or `None` if it looks as it would uncoloured.
    fn renamed(&self, symbol: char) -> Option<char> {
        let is_bare_paper = symbol == ' ' && !self.is_reversed;
        let seen = if is_bare_paper { Self { paper: self.paper.clone(), ..Self::default() } } else { self.clone() };
        if seen == Self::default() || symbol.is_control() {
            return None;
        }
        let number = u32::try_from(FxBuildHasher.hash_one((symbol, seen)) % PRIVATE_CHARACTERS).ok()?;
        char::from_u32(PRIVATE_PLANE + number)
    }
}

/// Returns `output` with each coloured character replaced by one that stands for that character in that colour.
fn with_colours_as_characters(output: &str) -> String {
    static CODE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"^\x1b(\[[0-9;:?]*)?[A-Za-z]").ok());
    let mut pen = Pen::default();
    let mut text = String::new();
    let mut rest = output;
    while let Some(symbol) = rest.chars().next() {
        let code = if symbol == '\x1b' { CODE.as_ref().and_then(|code| code.find(rest)) } else { None };
        let (piece, after) = rest.split_at(code.map_or(symbol.len_utf8(), |code| code.end()));
        rest = after;
        if let Some(numbers) = piece.strip_prefix("\x1b[").and_then(|code| code.strip_suffix('m')) {
            pen.apply(numbers);
        } else if let Some(renamed) = pen.renamed(symbol) {
            text.extend(std::iter::repeat_n(renamed, width(symbol)));
        } else {
            text += piece;
        }
    }
    text
}
