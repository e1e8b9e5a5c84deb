//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line.
//!
//! A count may repeat a mark, as in `3.2O`. David Bell's Life program wrote plaintext with such rows.

use super::error::ReadError;
use super::format::Format;
use super::golly::{Setting, rule_on};
use super::life106::coordinates;
use super::reading::Reading;
use super::text::{Line, Lines};
use crate::life::numbers::quoted;
use crate::life::{PatternBuilder, Point, Rule, WorldState};

fn is_mark(mark: char) -> bool {
    matches!(mark, '.' | 'O' | '*' | 'o' | 'X' | 'x')
}

pub fn is_row(text: &str) -> bool {
    text.chars().all(|symbol| is_mark(symbol) || symbol.is_ascii_digit()) && text.ends_with(is_mark)
}

/// Returns whether `row` has repeat counts in it. A number that starts with `0` is not a count: the `0` is either a
/// mark itself or a mistyped `O`.
pub fn has_counts(row: &str) -> bool {
    row.contains(|symbol: char| symbol.is_ascii_digit())
        && row.contains(['O', '*'])
        && !row.split(is_mark).any(|count| count.starts_with('0'))
}

fn read_row(line: Line<'_>, mut at: Point, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    for run in line.text.split_inclusive(is_mark) {
        let not_a_cell = || line.error(format_args!("{} is not a cell: rows hold only . and O or *", quoted(run)));
        let length = match run.strip_suffix(is_mark).ok_or_else(not_a_cell)? {
            "" => 1,
            count if count.starts_with(['0', '+']) => return Err(not_a_cell()),
            count => count.parse().map_err(|_| not_a_cell())?,
        };
        if !run.ends_with('.') {
            builder.add_run(at, length).map_err(|error| line.error(error))?;
        }
        at.x = at.x.saturating_add_unsigned(length);
    }
    Ok(())
}

/// Reads Life 1.05, or plaintext with counts, as `format` says. Only in plaintext is a blank line an empty row.
pub fn read(mut lines: Lines<'_>, format: Format, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut builder = reading.builder();
    let mut setting = Setting::default();
    let mut at = Point::default();
    let mut has_warned_of_counts = false;
    while let Some(line) = reading.next_line(&mut lines)? {
        if line.text.is_empty() {
            // Blank lines above the first row are not rows.
            if format == Format::Plaintext && at != Point::default() {
                at = at.offset(0, 1);
            }
        } else if let Some(place) = line.after("#P").filter(|place| !place.starts_with(char::is_alphabetic)) {
            let place = if place.is_empty() { Some(Point::default()) } else { coordinates(place) };
            at = place.ok_or_else(|| line.error("#P takes a block's x and y, such as #P -1 4"))?;
        } else if let Some(rule) =
            rule_on(line).or_else(|| line.text.strip_prefix("#R").filter(|rule| rule.parse::<Rule>().is_ok()))
        {
            setting = Setting::parse(rule, line, reading)?;
        } else if line.text == "#N" {
            // A bare `#N` asks for the normal rule, which is Conway's Life.
            setting = Setting::default();
        } else if !line.is_comment() {
            read_row(line, at, &mut builder)?;
            at = at.offset(0, 1);
            if !has_warned_of_counts && has_counts(line.text) {
                has_warned_of_counts = true;
                reading.warn_at(line, "the numbers in the rows were read as counts, so that 3O is OOO");
            }
        } else if line.after("#Life").is_none() {
            reading.note(line);
        }
    }
    Ok(setting.state(&builder.finish()?.into(), 0, reading))
}
