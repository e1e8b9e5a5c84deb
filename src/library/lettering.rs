//! Draws a line of text as live cells, in the bundled typeface.

use ab_glyph::{Font, FontRef, point};
use unicode_normalization::UnicodeNormalization;

use super::fonts::semi_bold_font;
use crate::life::{Pattern, Point};

/// The most characters in a line.
pub const LONGEST_LETTERING: usize = 40;
/// The size of the typeface in cells. At this size a capital is 12 cells tall, a small letter is 9 and a stroke is 2,
/// all very nearly exactly, so the letters come out even.
const CELLS_IN_AN_EM: f32 = 16.5;
const LETTER_GAP: i64 = 2;
const SPACE_WIDTH: i64 = 5;
/// A cell is alive if a letter covers at least this share of it.
const LEAST_COVERAGE: f32 = 0.45;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LetteringError {
    #[error("the text is too long: Petri draws at most {LONGEST_LETTERING} characters")]
    TooLong,
    #[error("Petri cannot draw “{}” (U+{:04X}). It has Latin, Greek and Cyrillic letters", .0, u32::from(*.0))]
    Undrawable(char),
    #[error("the bundled typeface cannot be read")]
    Typeface,
}

/// Returns the cells that spell `text`. They start at column 0, and the letters stand on top of row 0.
pub fn lettering(text: &str) -> Result<Pattern, LetteringError> {
    // Pasted text may have a letter and its accent as two characters, which `nfc` joins into one.
    let characters: Vec<char> = text.nfc().take(LONGEST_LETTERING + 1).collect();
    if characters.len() > LONGEST_LETTERING {
        return Err(LetteringError::TooLong);
    }
    let font = semi_bold_font().ok_or(LetteringError::Typeface)?;
    let mut cells = Vec::new();
    let mut left = 0;
    for character in characters {
        if character.is_whitespace() {
            left += SPACE_WIDTH;
            continue;
        }
        let letter = letter_cells(&font, character).unwrap_or_default();
        let last_column = letter.iter().map(|cell| cell.x).max().ok_or(LetteringError::Undrawable(character))?;
        cells.extend(letter.iter().map(|cell| Point::new(left + cell.x, cell.y)));
        left += last_column + 1 + LETTER_GAP;
    }
    Ok(Pattern::from_cells(cells))
}

/// Returns the cells of one character, or `None` if the typeface has no shape that stands by itself for it.
fn letter_cells(font: &FontRef<'_>, character: char) -> Option<Vec<Point>> {
    let id = font.glyph_id(character);
    let is_missing = id.0 == 0;
    let is_lone_accent = font.h_advance_unscaled(id) <= 0.0;
    if is_missing || is_lone_accent {
        return None;
    }
    let cells_in_a_unit = CELLS_IN_AN_EM / font.units_per_em()?;
    // The letter's left side is put on the side of a cell, so that its upright strokes fill whole cells.
    let position = point(-font.outline(id)?.bounds.min.x * cells_in_a_unit, 0.0);
    let shape = font.outline_glyph(id.with_scale_and_position(font.height_unscaled() * cells_in_a_unit, position))?;
    #[expect(clippy::cast_possible_truncation, reason = "the bounds are small whole numbers")]
    let [left, top] = [shape.px_bounds().min.x as i64, shape.px_bounds().min.y as i64];
    let mut cells = Vec::new();
    shape.draw(|x, y, coverage| {
        if coverage >= LEAST_COVERAGE {
            cells.push(Point::new(left + i64::from(x), top + i64::from(y)));
        }
    });
    Some(cells)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{CellSet, cells_of};

    fn cells(text: &str) -> CellSet {
        cells_of(&lettering(text).unwrap())
    }

    #[test]
    fn letters_are_set_side_by_side() {
        let bars = [0, 1, 4, 5, 13, 14].into_iter().flat_map(|x| (-12..0).map(move |y| Point::new(x, y)));
        assert_eq!(lettering("II I"), Ok(Pattern::from_cells(bars)));
    }

    #[test]
    fn every_accented_latin_letter_is_drawn_and_its_accent_shows() {
        let vietnamese = '\u{1EA0}'..='\u{1EF9}';
        // Unicode has withdrawn U+0149, and the typeface leaves it out.
        for letter in ('À'..='ž').chain('Ș'..='ț').chain(vietnamese).filter(|&letter| letter != '\u{149}') {
            assert!(!cells(&letter.to_string()).is_empty(), "{letter}");
        }
        for family in ["aàáâãäåăąạả", "eèéêëěęėễệ", "EÈÉÊË", "oòóôõöøőơ", "cçćč", "iıíîï", "lł", "nñń", "sśšş", "zźżž"]
        {
            let shapes: BTreeSet<Vec<Point>> =
                family.chars().map(|letter| lettering(&letter.to_string()).unwrap().cells().collect()).collect();
            assert_eq!(shapes.len(), family.chars().count(), "{family}");
        }
        assert_eq!(cells("Zoe\u{308}"), cells("Zoë"));
    }

    #[test]
    fn what_cannot_be_drawn_is_refused() {
        for character in ['猫', '🙂', '\u{200B}', '\0', '\u{301}'] {
            assert_eq!(lettering(&format!("x{character}")), Err(LetteringError::Undrawable(character)));
        }
        assert!(lettering(&"é".repeat(LONGEST_LETTERING)).is_ok());
        assert_eq!(lettering(&"é".repeat(LONGEST_LETTERING + 1)), Err(LetteringError::TooLong));
    }
}
