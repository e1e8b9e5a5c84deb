//! Parses RLE's header line, such as `x = 3, y = 3, rule = B3/S23`, and tells it apart from the body.
//!
//! The body is the run-length encoded cells, such as `bo$2bo$3o!`. It may start on the same line as the header.

/// If `text` starts with `key =`, returns the key and all the text after the `=`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let value = rest.trim_start().strip_prefix('=')?.trim_start();
    (!key.is_empty()).then_some((key, value))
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
    let cells = &cells.as_bytes()[..cells.len().min(1000)];
    let count = |letters: &[u8]| cells.iter().filter(|byte| letters.contains(byte)).count();
    let digits = count(b"0123456789");
    let ends = count(b"$!");
    let spaces = count(b" \t");
    let letters = [&b"bo"[..], b"BO", b".A"].map(count).into_iter().max().unwrap_or(0);
    let strays = cells.len() - digits - ends - spaces - letters;
    let has_letter = count(b"boBOA") > 0;
    match strays {
        0 if ends > 0 => has_letter || count(b"$") > 0,
        0 => has_letter && (digits > 0 || letters > 4),
        _ => has_letter && spaces == 0 && (count(b"$") > 0 || digits > 0 && letters > 2) && strays * 4 <= cells.len(),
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
        match key {
            "x" | "X" => header.width = value.parse().ok(),
            "y" | "Y" => header.height = value.parse().ok(),
            _ if is_rule => header.rule = Some(value.trim_end_matches(is_separator)).filter(|rule| !rule.is_empty()),
            _ => {}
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
    let mut breaks = text.char_indices().take(1000).filter(|&(_, c)| is_separator(c));
    let ends_rule = |&(at, separator): &(usize, char)| {
        let rest = &text[at + separator.len_utf8()..];
        let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let is_cells = separator.is_whitespace()
            && (word.contains(['!', '$']) || is_body(word))
            && !text[..at].trim_end().ends_with('/');
        is_cells || split_key(rest).is_some()
    };
    breaks.find(ends_rule).map_or(text.len(), |(at, _)| at)
}
