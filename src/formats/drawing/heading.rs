//! Finds the numbers in a heading, which is the text above the cells. They may be the grid's sides (its numbers of rows
//! and columns), a count of cells, or a number of steps. A ruler is a line that numbers the columns, and is ignored.

use std::ops::Range;

use super::prose::is_ruler;
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::Size;

const ROW_WORDS: [&str; 5] = ["row", "height", "tall", "high", "line"];
const COLUMN_WORDS: [&str; 3] = ["col", "width", "wide"];
const SIZE_WORDS: [&str; 7] = ["x", "by", "size", "dimensions", "grid", "board", "n"];
/// A line with more numbers than this is a table or a ruler.
const MOST_ON_A_LINE: usize = 4;
/// Only this many of the numbers nearest the cells are kept, because each is tried against every row.
const MOST_KEPT: usize = 32;
/// A number outside this range is more likely a row of digits than a size.
const LIKELY_SIZES: Range<i64> = 1..100_000;
/// Only this many tokens at the start of a line are searched for sizes.
const SEARCHED_TOKENS: usize = 40;

#[derive(Clone, Copy, Debug)]
pub struct HeadingNumber {
    pub value: i64,
    pub line: usize,
    /// The side that a word beside the number names.
    side: Option<Dimension>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dimension {
    Rows,
    Columns,
}

/// Two numbers that may be a grid's size.
#[derive(Clone, Copy)]
pub struct HeadingSides {
    pub rows: HeadingNumber,
    pub columns: HeadingNumber,
}

impl HeadingNumber {
    pub fn equals(self, count: usize) -> bool {
        usize::try_from(self.value) == Ok(count)
    }
}

impl HeadingSides {
    pub fn swapped(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    pub fn size(self) -> Result<Size, ReadError> {
        if let Some(HeadingNumber { value, line, .. }) =
            [self.rows, self.columns].into_iter().find(|side| side.value < 1)
        {
            let cause = format_args!("a size of {value} is too small: a grid has at least one row and one column");
            return Err(ReadError::at(line, cause));
        }
        Size::new(self.rows.value.unsigned_abs(), self.columns.value.unsigned_abs())
            .map_err(|error| ReadError::at(self.rows.line, error))
    }
}

pub fn is_between_tokens(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | ':' | '=' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'' | '×')
}

/// The words, numbers and other symbols of a line, without the punctuation between them.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    // A word such as `3x4` is cut wherever its letters start or end.
    text.split(is_between_tokens).flat_map(|word| {
        let is_fraction = word.contains('.');
        let are_alike =
            move |one: &u8, next: &u8| is_fraction || one.is_ascii_alphabetic() == next.is_ascii_alphabetic();
        word.as_bytes().chunk_by(are_alike).flat_map(str::from_utf8)
    })
}

/// Parses a number, but not a row of cells such as `0110`. A huge number saturates, which puts it past every limit.
pub fn whole_number(token: &str) -> Option<i64> {
    // NumPy writes a whole number as `3.000e+00`.
    if token.contains('.') && !token.ends_with('.') {
        let value: f64 = token.parse().ok()?;
        return value.to_string().parse().ok();
    }
    let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_row_of_cells = digits.len() > 2 && digits.starts_with('0');
    if is_number && !is_row_of_cells { Some(token.parse().unwrap_or(i64::MAX)) } else { None }
}

/// Whether a line is nothing but a few numbers that could be sizes.
pub fn is_sizes(text: &str) -> bool {
    let is_size = |token: &str| whole_number(token).is_some_and(|value| LIKELY_SIZES.contains(&value));
    (1..=MOST_ON_A_LINE).contains(&tokens(text).take(MOST_ON_A_LINE + 1).count()) && tokens(text).all(is_size)
}

fn side_named(token: &str) -> Option<Dimension> {
    let word = token.to_lowercase();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    if starts_with_any(&ROW_WORDS) {
        Some(Dimension::Rows)
    } else {
        starts_with_any(&COLUMN_WORDS).then_some(Dimension::Columns)
    }
}

/// Returns the numbers in `lines` that stand alone, beside a word such as `rows`, or before a remark. The numbers in a
/// title are left out.
pub fn numbers_above(lines: &[SheetLine<'_>]) -> Vec<HeadingNumber> {
    let mut numbers: Vec<_> = lines.iter().filter(|line| !is_ruler(&line.text)).flat_map(numbers_on).collect();
    numbers.split_off(numbers.len().saturating_sub(MOST_KEPT))
}

/// Whether a line above the cells has any number that [`numbers_above`] would give.
pub fn has_numbers(text: &str) -> bool {
    !numbers_on(&SheetLine { number: 0, text: text.into() }).is_empty()
}

fn numbers_on(line: &SheetLine<'_>) -> Vec<HeadingNumber> {
    let tokens: Vec<&str> = tokens(&line.text).take(SEARCHED_TOKENS).collect();
    let is_number = |token: &&str| whole_number(token).is_some();
    let is_about_size = |token: &&str| side_named(token).is_some() || SIZE_WORDS.contains(&&*token.to_lowercase());
    let remark_start = tokens.iter().position(|token| !is_number(token) && !is_about_size(token));
    let is_title = remark_start.is_some_and(|start| {
        start < 2 && tokens[start].starts_with(char::is_alphabetic) && !tokens.iter().any(is_about_size)
    });
    // A line gives either its words first, as in `rows: 3`, or its numbers first, as in `3 rows`.
    let are_labels_first = !tokens.first().is_some_and(is_number);
    let mut numbers = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let Some(value) = whole_number(token) else { continue };
        let side = if are_labels_first {
            side_named(tokens[index - 1])
        } else {
            tokens[index + 1..].iter().take_while(|token| !is_number(token)).find_map(|token| side_named(token))
        };
        let is_before_remark = remark_start.is_none_or(|start| index < start);
        if (is_before_remark && !is_title) || (are_labels_first && side.is_some()) {
            numbers.push(HeadingNumber { value, line: line.number, side });
        }
    }
    if numbers.len() > MOST_ON_A_LINE { Vec::new() } else { numbers }
}

pub fn named_sides(numbers: &[HeadingNumber]) -> Option<HeadingSides> {
    let named = |side| numbers.iter().copied().find(|number| number.side == Some(side));
    Some(HeadingSides { rows: named(Dimension::Rows)?, columns: named(Dimension::Columns)? })
}

/// Returns the two numbers that words such as `rows` name as the sides, or else every pair of neighbouring numbers.
pub fn possible_sides(numbers: &[HeadingNumber]) -> Vec<HeadingSides> {
    if let Some(sides) = named_sides(numbers) {
        return vec![sides];
    }
    numbers.array_windows().map(|&[rows, columns]| HeadingSides { rows, columns }).collect()
}
