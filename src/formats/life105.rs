//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line.

use super::error::ReadError;
use super::golly::{Setting, rule_on};
use super::life106::coordinates;
use super::plaintext::read_row;
use super::reading::Reading;
use super::text::Lines;
use crate::life::{Point, Rule, WorldState};

pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let mut builder = reading.builder();
    let mut setting = Setting::default();
    let mut at = Point::default();
    while let Some(line) = reading.next_filled(&mut lines)? {
        if let Some(place) = line.after("#P").filter(|place| !place.starts_with(char::is_alphabetic)) {
            let place = if place.is_empty() { Some(Point::default()) } else { coordinates(place) };
            at = place.ok_or_else(|| line.error("#P takes a block's x and y, such as #P -1 4"))?;
        } else if let Some(rule) =
            rule_on(line).or_else(|| line.text.strip_prefix("#R").filter(|rule| rule.parse::<Rule>().is_ok()))
        {
            setting = Setting::parse(rule, line, reading)?;
        } else if line.text == "#N" {
            setting = Setting::default();
        } else if !line.is_comment() {
            read_row(line, at, &mut builder)?;
            at = at.offset(0, 1);
        } else if line.after("#Life").is_none() {
            reading.note(line);
        }
    }
    Ok(setting.state(&builder.finish()?.into(), 0, reading))
}
