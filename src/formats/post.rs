//! Cuts a text, such as a forum post, into parts: its patterns and the prose between them.
//!
//! A part ends at the tag of a code block, before a header that follows RLE cells, and before an RLE header that starts
//! in the middle of a line.

use std::ops::Range;

use super::detect::header;
use super::error::ReadError;
use super::format::Format;
use super::reading::Reading;
use super::text::{Line, Lines, is_blank};
use super::{passage, rle};

/// Each tag comes with whether it opens a code block or closes one.
const TAGS: [(&str, bool); 4] = [("[code]", true), ("[/code]", false), ("<pre>", true), ("</pre>", false)];
/// The Markdown fence, which both opens and closes a code block. It takes up its whole line.
const FENCE: &str = "```";
/// The memory that is budgeted for each part, with room for the list of parts to grow.
const BYTES_PER_PART: usize = 4 * size_of::<PostPart>();

/// A stretch of a post that is either one pattern or prose. Its `range` is in bytes of the post's text.
pub struct PostPart {
    range: Range<usize>,
    pub first_line: usize,
    is_in_block: bool,
    /// The format that the part's first header names.
    header: Option<Format>,
    has_rle_cells: bool,
    pub is_pattern: bool,
}

impl PostPart {
    fn starting(offset: usize, first_line: usize, is_in_block: bool) -> Self {
        Self { range: offset..offset, first_line, is_in_block, header: None, has_rle_cells: false, is_pattern: false }
    }

    fn whole(text: &str) -> Self {
        Self { range: 0..text.len(), is_pattern: true, ..Self::starting(0, 1, false) }
    }

    pub fn lines<'a>(&self, text: &'a str) -> Lines<'a> {
        Lines::from_line(&text[self.range.clone()], self.first_line)
    }

    /// Returns whether this part holds a pattern. Outside a code block, a row of dashes or stars may be decoration, so
    /// a drawing counts only if it gives its size.
    fn holds_a_pattern(&self, text: &str, reading: &Reading<'_>) -> bool {
        if self.has_rle_cells || self.header.is_some_and(|format| format != Format::Rle) {
            return true;
        }
        let lines = self.lines(text);
        if self.is_in_block { passage::has_cells(&lines, reading) } else { passage::has_sized_drawing(&lines, reading) }
    }
}

struct PostSplitter {
    done: Vec<PostPart>,
    current: PostPart,
    /// The byte offset and line number at which the latest series of comment lines begins. If a header follows these
    /// lines, they go into the header's part.
    comments: Option<(usize, usize)>,
}

impl PostSplitter {
    /// Ends the current part at the byte offset `end`, and makes `next` the current part.
    fn cut(&mut self, end: usize, next: PostPart) {
        self.current.range.end = end;
        self.done.push(std::mem::replace(&mut self.current, next));
        self.comments = None;
    }

    /// Adds `line` to the current part, or starts a new part if the line is a header that follows RLE cells. `line` has
    /// no code block tag in it, and starts at byte `offset`.
    fn add_line(&mut self, line: Line<'_>, offset: usize) {
        if let Some(format) = header(line) {
            if self.current.has_rle_cells {
                let (offset, number) = self.comments.unwrap_or((offset, line.number));
                self.cut(offset, PostPart::starting(offset, number, self.current.is_in_block));
            }
            self.current.header.get_or_insert(format);
            self.current.has_rle_cells = format == Format::Rle && line.text.contains('!');
        } else if line.text.starts_with('#') {
            self.comments.get_or_insert((offset, line.number));
        } else if !line.text.is_empty() {
            self.comments = None;
            let ends = line.text.ends_with('!');
            self.current.has_rle_cells = self.current.has_rle_cells
                || match self.current.header {
                    Some(Format::Rle) => ends || rle::is_body(line.text),
                    None => ends && !line.is_comment() && rle::is_body(line.text),
                    Some(_) => false,
                };
        }
    }
}

/// Cuts `text` into parts, of which at least one is marked as a pattern. If no part looks like a pattern, the whole
/// text is returned as one, so that reading it reports what is wrong.
pub fn split(text: &str, reading: &Reading<'_>) -> Result<Vec<PostPart>, ReadError> {
    let mut lines = Lines::new(text);
    // Macrocell and Life 1.06 files can have millions of lines, and are never posts.
    if matches!(lines.clone().next().and_then(header), Some(Format::Macrocell | Format::Life106)) {
        return Ok(vec![PostPart::whole(text)]);
    }
    let mut splitter = PostSplitter { done: Vec::new(), current: PostPart::starting(0, 1, false), comments: None };
    let last_sign = last_sign_of_a_cut(text);
    let mut offset = 0;
    while let Some(line) = reading.next_line(&mut lines)? {
        let end = lines.offset();
        if line.text.starts_with(FENCE) {
            splitter.cut(offset, PostPart::starting(end, line.number + 1, !splitter.current.is_in_block));
        } else {
            // Tags within a comment are ignored. The end of RLE (`![/code]`) and MCell's `#L` lines only look like
            // comments.
            let is_note = line.is_comment() && !line.text.starts_with("![") && line.after("#L ").is_none();
            while !is_note && let Some((tag, is_in_block)) = find_tag(text, offset..end) {
                splitter.add_line(Line { text: text[offset..tag.start].trim(), ..line }, offset);
                offset = tag.end;
                // If nothing follows the tag, the part starts on the next line, so that it gains no blank first row.
                let is_line_spent = text[offset..end].trim_start().is_empty();
                let (start, number) = if is_line_spent { (end, line.number + 1) } else { (offset, line.number) };
                splitter.cut(tag.start, PostPart::starting(start, number, is_in_block));
            }
            if !is_note && let Some(start) = header_within(&text[offset..end], &lines) {
                splitter.add_line(Line { text: text[offset..offset + start].trim(), ..line }, offset);
                offset += start;
                splitter.cut(offset, PostPart::starting(offset, line.number, splitter.current.is_in_block));
            }
            splitter.add_line(Line { text: text[offset..end].trim_matches(is_blank), ..line }, offset);
        }
        offset = end;
        if splitter.done.is_empty() && last_sign.is_none_or(|sign| sign < offset) {
            return Ok(vec![PostPart::whole(text)]);
        }
        reading.budget.check((splitter.done.len() * BYTES_PER_PART) as u64)?;
    }
    splitter.cut(text.len(), PostPart::whole(text));

    let mut parts = splitter.done;
    if parts.len() > 1 {
        for part in &mut parts {
            part.is_pattern = part.holds_a_pattern(text, reading);
        }
    }
    // The text stays whole if a cut would part cells from their header, since they would be read without its rule.
    let is_torn = |[above, below]: &[PostPart; 2]| {
        above.header.is_some() && !above.is_pattern && below.is_pattern && below.header.is_none()
    };
    Ok(if parts.iter().any(|part| part.is_pattern) && !parts.array_windows().any(is_torn) {
        parts
    } else {
        vec![PostPart::whole(text)]
    })
}

/// Returns the offset of the last character that could belong to a tag, a fence or a header. No cut can come after that
/// offset, so the cells of a large file need not be looked at.
fn last_sign_of_a_cut(text: &str) -> Option<usize> {
    memchr::memrchr3(b'[', b'<', b'`', text.as_bytes()).max(memchr::memrchr2(b'=', b'#', text.as_bytes()))
}

/// Returns the offset of an RLE header in the middle of `line`, as in `Code: Select all x = 3, y = 1, rule = B3/S23`.
/// Prose about a position can look the same, so the header must name a rule and have cells after it. `later` is the
/// lines below `line`.
fn header_within(line: &str, later: &Lines<'_>) -> Option<usize> {
    let before = line[..line.find('=')?].trim_end().strip_suffix('x')?;
    let header = rle::parse_header(line[before.len()..].trim_end());
    let cells = if header.rest.is_empty() { later.clone().next()?.text } else { header.rest };
    let is_mid_line = before.contains(|mark| !is_blank(mark));
    if is_mid_line && header.rule.is_some() && rle::is_body(cells) { Some(before.len()) } else { None }
}

/// Returns the byte range of the first tag `within` that range of `text`, and whether the tag opens a code block.
fn find_tag(text: &str, within: Range<usize>) -> Option<(Range<usize>, bool)> {
    let bytes = &text.as_bytes()[..within.end];
    memchr::memchr2_iter(b'[', b'<', &bytes[within.start..]).find_map(|index| {
        let start = within.start + index;
        let is_here =
            |tag: &str| bytes.get(start..start + tag.len()).is_some_and(|own| own.eq_ignore_ascii_case(tag.as_bytes()));
        TAGS.into_iter().find(|(tag, _)| is_here(tag)).map(|(tag, is_in_block)| (start..start + tag.len(), is_in_block))
    })
}
