//! Parses RLE's header line, such as `x = 3, y = 3, rule = B3/S23`, and tells it apart from the body.
//!
//! The body is the run-length encoded cells, such as `bo$2bo$3o!`. It may start on the same line as the header.
//!
//! A stray is a character in the body that is not a cell letter, a digit, `$`, `!` or blank space.

/// Only this many bytes of a text are looked at to tell whether it is encoded cells.
const BODY_SAMPLE_BYTES: usize = 1000;
/// With no count and no row end, a text needs this many cell letters to be told from a word such as `bob`.
const FEWEST_LETTERS_ALONE: usize = 5;
/// With a stray character and no row end, a text needs a count and this many cell letters.
const FEWEST_LETTERS_WITH_STRAYS: usize = 3;
/// At most one in this many bytes of a body may be a stray.
const BYTES_PER_STRAY: usize = 4;
/// The end of a rule is looked for among this many characters.
const SEARCHED_RULE_CHARACTERS: usize = 1000;

/// If `text` starts with `key =`, returns the key and all the text after the `=`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let value = rest.trim_start().strip_prefix('=')?.trim_start();
    if key.is_empty() { None } else { Some((key, value)) }
}

pub fn is_header(text: &str) -> bool {
    split_key(text).is_some_and(|(key, value)| match key {
        "x" | "X" | "y" | "Y" => value.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
        _ => key.eq_ignore_ascii_case("rule"),
    })
}

/// Returns whether `text` looks like encoded cells rather than words. A few stray characters are allowed, so that cells
/// with a mistake in them still count.
pub fn is_body(text: &str) -> bool {
    let cells = text.split_inclusive('!').next().unwrap_or(text);
    let cells = &cells.as_bytes()[..cells.len().min(BODY_SAMPLE_BYTES)];
    let count = |letters: &[u8]| cells.iter().filter(|byte| letters.contains(byte)).count();
    let digits = count(b"0123456789");
    let ends = count(b"$!");
    let spaces = count(b" \t");
    // The dead and live cells are spelt in one of three ways, so only the commonest spelling counts.
    let letters = [&b"bo"[..], b"BO", b".A"].map(count).into_iter().max().unwrap_or(0);
    let strays = cells.len() - digits - ends - spaces - letters;
    let has_letter = count(b"boBOA") > 0;
    let has_row_end = count(b"$") > 0;
    if strays > 0 {
        let has_runs = has_row_end || (digits > 0 && letters >= FEWEST_LETTERS_WITH_STRAYS);
        let has_few_strays = strays * BYTES_PER_STRAY <= cells.len();
        has_letter && spaces == 0 && has_runs && has_few_strays
    } else if ends > 0 {
        has_letter || has_row_end
    } else {
        has_letter && (digits > 0 || letters >= FEWEST_LETTERS_ALONE)
    }
}

#[derive(Default)]
pub struct RleHeader<'a> {
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub rule: Option<&'a str>,
    /// The text after the last field, which holds any cells that are on the header's line.
    pub rest: &'a str,
}

pub fn parse(text: &str) -> RleHeader<'_> {
    let mut header = RleHeader { rest: text, ..RleHeader::default() };
    while let Some((key, value)) = split_key(header.rest) {
        let is_rule = key.eq_ignore_ascii_case("rule");
        let length = if is_rule {
            rule_length(value)
        } else {
            value.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(value.len())
        };
        let (value, rest) = value.split_at(length);
        if is_rule {
            let rule = value.trim_end_matches(is_separator);
            header.rule = if rule.is_empty() { None } else { Some(rule) };
        } else if key.eq_ignore_ascii_case("x") {
            header.width = value.parse().ok();
        } else if key.eq_ignore_ascii_case("y") {
            header.height = value.parse().ok();
        }
        header.rest = rest.trim_start_matches(is_separator);
    }
    header
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Returns the length in bytes of the rule at the start of `text`. A rule may contain spaces and commas, so it ends
/// only where another key or the cells begin.
fn rule_length(text: &str) -> usize {
    for (at, separator) in text.char_indices().take(SEARCHED_RULE_CHARACTERS) {
        if !is_separator(separator) {
            continue;
        }
        let rest = &text[at + separator.len_utf8()..];
        let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let is_cells = separator.is_whitespace()
            && (word.contains(['!', '$']) || is_body(word))
            && !text[..at].trim_end().ends_with('/');
        if is_cells || split_key(rest).is_some() {
            return at;
        }
    }
    text.len()
}
