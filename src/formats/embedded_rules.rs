//! Finds and writes rule files that are embedded in a text. Such a rule file may come after a pattern's `!`, in a code
//! block of a forum post, or by itself.

use std::io::{self, Write};
use std::ops::Range;

use super::detect::header;
use super::rle;
use super::rule_places::RuleText;
use super::text::{Line, Lines};

/// The pairs of tags that open and close a code block.
const BLOCKS: [(&str, &str); 3] = [("[code]", "[/code]"), ("<pre>", "</pre>"), ("```", "```")];

/// Whether a line is outside any rule file, or inside one and before or after its `@TABLE` or `@TREE` heading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RulePosition {
    Outside,
    BeforeTheTable,
    AfterTheTable,
}

/// Takes every rule file out of `text` and returns them. Their line breaks stay in `text`, so that later lines keep
/// their numbers.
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

/// Returns the byte range and the first line number of each rule file in `text`.
///
/// A rule file ends at the next `@RULE` line, at an RLE header that follows its table, or at the end of the code block
/// that it is in.
fn find(text: &str) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    let mut lines = Lines::new(text);
    let mut place = RulePosition::Outside;
    // The tag that would close the open code block, if one is open.
    let mut closer: Option<&str> = None;
    let mut start = 0;
    while let Some(line) = lines.next() {
        let whole = &text[start..lines.offset()];
        let is_opener = |&(opener, _): &(&str, &str)| whole.contains(opener) && !line.is_comment();
        let closes_at = closer.and_then(|closer| whole.find(closer));
        if closer.is_none() && place == RulePosition::Outside {
            closer = BLOCKS.into_iter().find(is_opener).map(|(_, closer)| closer);
        }
        if is_title(line)
            && let Some(at) = whole.find("@RULE")
        {
            found.push((start + at..start + at, line.number));
            place = RulePosition::BeforeTheTable;
        } else if place != RulePosition::Outside
            && ["@TABLE", "@TREE"].iter().any(|heading| line.after(heading).is_some())
        {
            place = RulePosition::AfterTheTable;
        } else if place == RulePosition::AfterTheTable && rle::is_header(after_opener(line).text) {
            place = RulePosition::Outside;
        }
        if place != RulePosition::Outside
            && let Some((range, _)) = found.last_mut()
        {
            range.end = (start + closes_at.unwrap_or(whole.len())).max(range.start + "@RULE".len());
        }
        if closes_at.is_some() {
            closer = None;
            place = RulePosition::Outside;
        }
        start = lines.offset();
    }
    found
}

/// Writes the rule file `text` so that it can follow a pattern. A line that would end the rule file early on reading,
/// such as the header of a sample pattern, is turned into a comment.
pub fn write(text: &str, out: &mut impl Write) -> io::Result<()> {
    for line in Lines::new(text) {
        let would_end_it = line.number > 1 && (is_title(line) || rle::is_header(after_opener(line).text));
        writeln!(out, "{}{}", if would_end_it { "# " } else { "" }, line.text)?;
    }
    Ok(())
}

/// Returns the part of `line` after a tag that opens a code block, or the whole line if it has no such tag.
fn after_opener(line: Line<'_>) -> Line<'_> {
    if line.is_comment() {
        return line;
    }
    match BLOCKS.iter().find_map(|(tag, _)| line.text.split_once(tag)) {
        Some((_, rest)) => Line { text: rest.trim_start(), ..line },
        None => line,
    }
}

fn is_title(line: Line<'_>) -> bool {
    after_opener(line).text.split_whitespace().next() == Some("@RULE")
}

/// Returns whether any line of `text` is a pattern's header. Cells with no header cannot name a rule, so a rule file in
/// the same text is not meant for them.
pub fn has_a_header(text: &str) -> bool {
    Lines::new(text).any(|line| header(after_opener(line)).is_some())
}
