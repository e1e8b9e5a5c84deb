//! Reads and writes Life 1.06, in which each line holds the coordinates of one live cell.

use std::io::{self, Write};
use std::num::IntErrorKind;

use super::error::ReadError;
use super::golly::{Setting, rule_on};
use super::notes::{Notes, Tags};
use super::reading::Reading;
use super::text::{Line, Lines};
use crate::life::numbers::quoted;
use crate::life::{Point, WorldState};

/// The full-width digit zero. Notes are written with full-width digits, because LifeViewer takes ordinary digits on any
/// line for a cell.
const WIDE_ZERO: char = '０';

/// Parses `text` as exactly two whole numbers, x and then y. A number too large for an `i64` becomes `i64::MAX`, which
/// is past the coordinate limit.
pub fn coordinates(text: &str) -> Option<Point> {
    let number = |word: &str| match word.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) => matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow).then_some(i64::MAX),
    };
    let mut words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
    let point = Point::new(number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(point)
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut builder = reading.builder();
    let mut setting = Setting::default();
    while let Some(line) = reading.next_filled(&mut lines)? {
        if let Some(rule) = rule_on(line) {
            setting = Setting::parse(rule, line, reading)?;
        } else if line.is_comment() {
            if line.after("#Life").is_none() {
                reading.note(Line { text: &with_digits_from(line.text, WIDE_ZERO, '0'), ..line });
            }
        } else {
            let cause = || line.error(format_args!("{} is not a cell's x and y, such as 12 -7", quoted(line.text)));
            builder.add_run(coordinates(line.text).ok_or_else(cause)?, 1).map_err(|error| line.error(error))?;
        }
    }
    Ok(setting.state(&builder.finish()?.into(), 0, reading))
}

pub fn write(state: &WorldState, notes: &Notes, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    state.alive().try_for_each_run(|start, length| {
        (start.x..start.x.saturating_add_unsigned(length)).try_for_each(|x| writeln!(out, "{x} {}", start.y))
    })?;
    // The notes go last. A program that does not know comments stops at them, or repeats the last cell. If they came
    // earlier, such a program would lose or invent cells.
    let mut lines = Vec::new();
    notes.write(Tags::hash("#D"), &mut lines)?;
    out.write_all(with_digits_from(&String::from_utf8_lossy(&lines), '0', WIDE_ZERO).as_bytes())
}

/// Replaces the ten digits that start at `old_zero` with those that start at `new_zero`.
fn with_digits_from(text: &str, old_zero: char, new_zero: char) -> String {
    let replace = |symbol| match (old_zero..).take(10).position(|digit| digit == symbol) {
        Some(value) => (new_zero..).nth(value).unwrap_or(symbol),
        None => symbol,
    };
    text.chars().map(replace).collect()
}
