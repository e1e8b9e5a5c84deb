//! Rule files within a text: after a pattern's `!`, in a code block of a post, or on their own.

use std::ops::Range;

use super::classify::header;
use super::rle;
use super::rule_places::RuleText;
use super::text::{Line, Lines};

const OPENERS: [&str; 2] = ["[code]", "<pre>"];
const CLOSERS: [&str; 3] = ["[/code]", "</pre>", "```"];

/// Takes every rule file out of `text`, and leaves its line breaks, so that later lines keep their numbers.
pub fn extract(text: &mut String) -> Vec<RuleText> {
    if memchr::memmem::find(text.as_bytes(), b"@RULE").is_none() {
        return Vec::new();
    }
    let mut rules = Vec::new();
    let mut rest = String::new();
    let mut copied = 0;
    for (range, first_line) in find(text) {
        let lines: Vec<&str> = Lines::new(&text[range.clone()]).map(|line| line.text).collect();
        let name = lines[0].split_whitespace().nth(1).unwrap_or_default().into();
        rules.push(RuleText { name, text: lines.join("\n").into(), file: None, first_line });
        rest += &text[copied..range.start];
        rest.extend(text[range.clone()].matches(['\r', '\n']));
        copied = range.end;
    }
    *text = rest + &text[copied..];
    rules
}

/// Each with its first line. A rule ends at the next, at the end of its block, or at a pattern's header after its table.
fn find(text: &str) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    let mut lines = Lines::new(text);
    let mut is_open = false;
    let mut is_defined = false;
    let mut start = 0;
    while let Some(line) = lines.next() {
        let whole = &text[start..lines.offset()];
        if is_title(line)
            && let Some(at) = whole.find("@RULE")
        {
            found.push((start + at..start + at, line.number));
            is_open = true;
            is_defined = false;
        }
        is_defined |= line.text.starts_with("@TABLE") || line.text.starts_with("@TREE");
        is_open &= !(is_defined && rle::is_header(line.text));
        if let Some((range, _)) = found.last_mut().filter(|_| is_open) {
            let closer =
                CLOSERS.iter().filter_map(|closer| whole.find(closer)).min().filter(|at| start + at > range.start);
            range.end = start + closer.unwrap_or(whole.len());
            is_open = closer.is_none();
        }
        start = lines.offset();
    }
    found
}

fn after_opener(line: Line<'_>) -> Line<'_> {
    let text =
        OPENERS.iter().find_map(|tag| line.text.split_once(tag)).map_or(line.text, |(_, rest)| rest.trim_start());
    Line { text, ..line }
}

fn is_title(line: Line<'_>) -> bool {
    after_opener(line).text.split_whitespace().next() == Some("@RULE")
}

/// Cells with no header cannot name a rule, so a rule file beside them is not for them.
pub fn has_a_header(text: &str) -> bool {
    Lines::new(text).any(|line| header(after_opener(line)).is_some())
}
