//! Tells the user why a text could not be read as a drawing or as a list of cells.

use super::heading::{is_sizes, numbers_above, possible_sides, tokens, whole_number};
use super::prose::is_cell_like;
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::numbers::counted;

/// A line with more numbers than this is taken for a row of a table.
const MOST_NUMBERS_IN_PROSE: usize = 6;
const FEWEST_WORDS_IN_A_SENTENCE: usize = 5;
/// Only this many lines are looked at to say why a text has no cells.
const EXPLAINED_LINES: usize = 1000;
/// A file is taken to be binary if there is a control character among this many characters at its start.
const BINARY_SAMPLE: usize = 4096;

/// Returns an error if a word processor has joined `--` into a dash or `...` into an ellipsis, which leaves a row too
/// short.
pub fn why_typeset(line: &SheetLine<'_>) -> Option<ReadError> {
    if line.text.is_ascii() {
        return None;
    }
    let joined = line.text.chars().find(|mark| matches!(mark, '\u{2010}'..='\u{2015}' | '\u{2212}' | '…'))?;
    let what = if joined == '…' { "dots into" } else { "hyphens into the long dash" };
    let cause = format_args!("a word processor has joined {what} “{joined}”; retype the row in a plain text editor");
    is_cell_like(&line.text).then(|| line.error(cause))
}

fn is_a_sentence(text: &str) -> bool {
    text.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic)).count() >= FEWEST_WORDS_IN_A_SENTENCE
}

/// Says what a text is made of, when that is neither a drawing nor a list.
pub fn why_no_cells(lines: &[SheetLine<'_>], text: &str) -> ReadError {
    let filled: Vec<&SheetLine<'_>> = lines.iter().filter(|line| !line.is_blank()).take(EXPLAINED_LINES).collect();
    let is_cells = |line: &&&SheetLine<'_>| is_cell_like(&line.text) && !is_sizes(&line.text);
    let numbers = |index: usize| {
        let line = filled.get(index).filter(|line| !is_a_sentence(&line.text));
        line.map_or(0, |line| tokens(&line.text).filter_map(whole_number).count())
    };
    let starts_a_table = |&index: &usize| {
        numbers(index) > MOST_NUMBERS_IN_PROSE
            || numbers(index).min(numbers(index + 1)) > 1
            || (numbers(index) > 2 && is_cell_like(&filled[index].text))
    };
    let is_binary = |symbol: char| symbol.is_control() && !"\t\n\u{c}\u{1a}\u{1b}".contains(symbol);
    let cause = if text.chars().take(BINARY_SAMPLE).any(is_binary) {
        "this is not a pattern but a binary file, such as a picture or a program"
    } else if filled.is_empty() {
        if text.trim().is_empty() { "the file is empty" } else { "the file has only comments, and no cells" }
    } else if let Some(index) = (0..filled.len()).find(starts_a_table) {
        return filled[index]
            .error("these numbers are neither a drawing with two marks nor a list of pairs")
            .about_layout();
    } else if filled.len() <= 2
        && let [sides] = possible_sides(&numbers_above(lines))[..]
    {
        return match sides.size() {
            Ok(size) => ReadError::new(format_args!("the grid should have {} but has 0", counted(size.rows(), "row"))),
            Err(error) => error,
        };
    } else if let Some([line, _]) = filled.array_windows().find(|pair| pair.iter().all(|line| is_cells(&line))) {
        let no_marks = || line.error("no two marks make rows of the lines from here on; say which mark is dead");
        return why_typeset(line).unwrap_or_else(no_marks).about_layout();
    } else {
        "this is text with no pattern in it; Petri reads grids of two marks, such as - and X or 0 and 1, \
         lists of coordinates, RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes"
    };
    ReadError::new(cause)
}
