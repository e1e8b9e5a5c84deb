//! Reads and writes apgcodes, which are Catagolue's codes for objects, such as `xq4_153`.
//!
//! The part before the `_` gives the kind of object. The rest gives its cells in strips five rows tall, with one symbol
//! for each column.

use std::collections::BTreeMap;

use super::error::ReadError;
use super::golly::Setting;
use super::reading::Reading;
use super::text::Lines;
use crate::life::numbers::quoted;
use crate::life::{Point, WorldState};

/// The number of rows in a strip.
const STRIP_ROWS: i64 = 5;
/// A column is one digit in this base, with a bit for each row of its strip.
const COLUMN_RADIX: u32 = 32;
/// A long gap is written as `y` and one digit in this base.
const GAP_RADIX: u32 = 36;
/// The number of blank columns that `y0` stands for.
const SHORTEST_LONG_GAP: i64 = 4;
/// The number of blank columns that `yz` stands for.
const LONGEST_GAP: i64 = 39;

/// Returns the part of `code` after the `_`, if the code is for a still life (`xs`), an oscillator (`xp`) or a
/// spaceship (`xq`). Other kinds of code do not spell out their cells.
fn cells_of(code: &str) -> Option<&str> {
    let (kind, cells) = code.split_once('_')?;
    let number = ["xs", "xp", "xq"].into_iter().find_map(|prefix| kind.strip_prefix(prefix))?;
    if number.parse::<u64>().is_ok() { Some(cells) } else { None }
}

pub fn is_code(text: &str) -> bool {
    cells_of(text).is_some_and(|cells| !cells.contains(char::is_whitespace))
}

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let line = reading.next_filled(&mut lines)?.ok_or_else(|| ReadError::new("the apgcode is missing"))?;
    let (code, rule) = line.text.split_once('/').unwrap_or((line.text, ""));
    let setting = if rule.is_empty() { Setting::default() } else { Setting::parse(rule, line, reading)? };
    let mut symbols = cells_of(code).unwrap_or_default().chars();
    let stray = |symbol: char| line.error(format_args!("{} has no meaning in an apgcode", quoted(&symbol.to_string())));
    let mut builder = reading.builder();
    let mut at = Point::default();
    while let Some(symbol) = symbols.next() {
        reading.progress.check()?;
        match symbol {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => {
                let digit =
                    symbols.next().ok_or_else(|| line.error("the apgcode ends in y, with no length after it"))?;
                at.x += SHORTEST_LONG_GAP + i64::from(digit.to_digit(GAP_RADIX).ok_or_else(|| stray(digit))?);
            }
            'z' => at = Point::new(0, at.y + STRIP_ROWS),
            _ => {
                let column = symbol.to_digit(COLUMN_RADIX).ok_or_else(|| stray(symbol))?;
                for row in (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1) {
                    builder.add_run(at.offset(0, row), 1)?;
                }
                at.x += 1;
            }
        }
    }
    while let Some(line) = reading.next_filled(&mut lines)? {
        if line.is_comment() {
            reading.note(line);
        } else {
            reading.warn_at(line, "only the first apgcode was opened, and this line was left out");
        }
    }
    Ok(setting.state(&builder.finish()?.into(), 0, reading))
}

/// Encodes `cells` as the part of an apgcode after the `_`. The top-left of their bounding box must be the origin.
pub fn strips(cells: &[Point]) -> String {
    let mut columns: BTreeMap<(i64, i64), u32> = BTreeMap::new();
    for cell in cells {
        *columns.entry((cell.y / STRIP_ROWS, cell.x)).or_default() |= 1 << (cell.y % STRIP_ROWS);
    }
    let digit = |value: i64| u32::try_from(value).ok().and_then(|value| char::from_digit(value, GAP_RADIX));
    let mut code = String::new();
    let mut strip = 0;
    let mut x = 0;
    for ((own_strip, column), bits) in columns {
        while strip < own_strip {
            code.push('z');
            strip += 1;
            x = 0;
        }
        while x < column {
            let blanks = (column - x).min(LONGEST_GAP);
            match blanks {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => {
                    code.push('y');
                    code.extend(digit(blanks - SHORTEST_LONG_GAP));
                }
            }
            x += blanks;
        }
        code.extend(digit(bits.into()));
        x += 1;
    }
    code
}
