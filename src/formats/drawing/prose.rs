//! Telling the text round a grid from its cells.
//!
//! A mark is the text that stands for a dead or a live cell. A starting file holds one pattern, unlike a program's log.

use super::marks::Marks;

/// Whether there is a word in `text`, which is taken to mean two different letters that are in neither of `marks`.
pub fn has_words(text: &str, marks: &Marks) -> bool {
    let mut letters = Vec::new();
    for symbol in text.chars().filter(|&symbol| symbol.is_alphabetic()) {
        if !letters.contains(&symbol) && !marks.alive.contains(symbol) && !marks.dead.contains(symbol) {
            letters.push(symbol);
        }
        if letters.len() > 1 {
            return true;
        }
    }
    false
}

/// Whether a line could be a row of cells, which means that it is not blank and has no word.
pub fn is_cell_like(text: &str) -> bool {
    !text.trim().is_empty() && !has_words(text, &Marks::new("", ""))
}

/// Whether a line is a comment in a starting file. A `#` may also be a live cell or a frame.
pub fn is_comment(text: &str) -> bool {
    let text = text.trim();
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with('!') };
    let first_word = rest.trim_start_matches('#').split(char::is_whitespace).next().unwrap_or_default();
    let starts_as_a_row = first_word.len() > 1 && is_cell_like(first_word);
    // A spreadsheet writes `#N/A` for a missing value.
    let is_fields = rest.matches([',', ';']).count() > 1 && !rest.contains(' ');
    let has_tag = ["N", "O", "C", "D", "R", "r"].contains(&first_word) && rest.starts_with(first_word);
    let is_set_off = rest.starts_with(' ') && !rest.contains('#') && rest.contains(char::is_alphabetic);
    let holds_a_list = rest.contains(['[', '{']);
    has_tag || is_set_off || holds_a_list || (has_words(rest, &Marks::new("", "")) && !starts_as_a_row && !is_fields)
}

/// Takes off a comment that follows the cells on a line. A `#` with no word or number after it may be a cell.
pub fn without_comment(text: &str) -> &str {
    let Some(start) = memchr::memrchr2(b'#', b'/', text.as_bytes()) else { return text };
    if !text[start..].contains(char::is_alphanumeric) {
        return text;
    }
    let cells = text[..start].trim_end_matches('/');
    if cells.is_empty() || cells.ends_with([' ', '\t']) { cells } else { text }
}

/// Whether a line is words between two ruled lines, such as `----- generation 3 -----`.
pub fn is_banner(text: &str) -> bool {
    let is_rule = |word: &str| word.len() > 1 && word.chars().all(|symbol| word.starts_with(symbol));
    let mut words = text.split_whitespace();
    let ends = [words.next(), words.next_back()];
    ends.into_iter().all(|word| word.is_some_and(is_rule)) && words.next().is_some() && !text.contains(['?', '>'])
}

/// Whether the line numbers the columns.
pub fn is_ruler(text: &str) -> bool {
    let numbers = text.split(|symbol: char| !symbol.is_ascii_digit()).flat_map(str::parse).collect::<Vec<usize>>();
    let counts_on =
        numbers.array_windows().all(|&[one, next]| next.checked_sub(one) == Some(1) || (one, next) == (9, 0));
    (numbers.len() > 2 && numbers[0] <= 1 && counts_on) || text.trim_start().starts_with("12345")
}
