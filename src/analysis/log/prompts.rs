//! Finds rows that share a line with a prompt, as they do when a program reads its input from a pipe.

use crate::formats::drawing::{DrawnRow, Outline, Style, has_words, is_banner};

/// Splits `text` into a grid's last row and a prompt that follows it. `above` is the line with the row before.
pub fn row_before_prompt<'a>(style: &Style, text: &'a str, above: &str) -> Option<(DrawnRow, &'a str)> {
    let (end, _) = text.char_indices().nth(above.chars().count())?;
    let (row, prompt) = text.split_at(end);
    let is_cut_off = style.printed_marks().at_start_of(prompt.as_bytes()).is_some();
    // A remark beside a row does not end the grid.
    let is_remark = prompt.starts_with([' ', '\t']) && !prompt.contains(['?', '>']);
    if is_cut_off || is_remark || row.trim().is_empty() {
        return None;
    }
    Some((row_beside(style, text, row, above)?, prompt))
}

/// Splits `text` into a prompt and a grid's first row that follows it. `below` is the line with the next row.
pub fn row_after_prompt<'a>(style: &Style, text: &'a str, below: &str) -> Option<(&'a str, DrawnRow)> {
    let (start, _) = text.char_indices().nth_back(below.chars().count().checked_sub(1)?)?;
    let (prompt, row) = text.split_at(start);
    if style.printed_marks().at_start_of(prompt.as_bytes().last_chunk::<1>()?).is_some() {
        return None;
    }
    let has_blank_dead = style.outline() != Outline::Marked;
    let end = if has_blank_dead { prompt.strip_suffix(' ').unwrap_or(prompt) } else { prompt };
    let is_prompt = !has_blank_dead || end.ends_with(|symbol: char| symbol.is_ascii_punctuation());
    if !is_prompt {
        return None;
    }
    Some((prompt, row_beside(style, text, row, below)?))
}

/// Reads `row`, a part of `line`, as cells. It succeeds only if `line` looks as if it holds a prompt, and `row` has as
/// many cells as `neighbour`, the row above or below.
fn row_beside(style: &Style, line: &str, row: &str, neighbour: &str) -> Option<DrawnRow> {
    let is_prompt = has_words(line, style.printed_marks()) || line.contains(['?', '>']);
    if !is_prompt || is_banner(line) || style.outline() == Outline::Ragged {
        return None;
    }
    let columns = style.row(neighbour)?.cells.len();
    style.row(row).filter(|row| columns > 2 && row.cells.len() == columns)
}
