//! Detects the formats that identify themselves, either by a header or by the way that they encode cells.

use super::error::ReadError;
use super::format::Format;
use super::reading::Reading;
use super::text::{Line, Lines};
use super::{apgcode, life105, life106, rle};

/// Only this much of a line is looked at to tell whether it is RLE.
const RLE_SAMPLE_BYTES: usize = 1000;
/// A header is early in a text if it is within this many bytes of the start.
const EARLY_BYTES: usize = 1 << 16;

/// A format, and where it starts in a text.
#[derive(Clone, Copy)]
pub struct FormatStart {
    pub format: Format,
    /// The lines above this one are a title.
    pub first_line: usize,
}

/// Returns the format whose header `line` is, if it is a header.
pub fn header(line: Line<'_>) -> Option<Format> {
    let version = line.after("#Life");
    if line.after("[M2]").is_some() {
        Some(Format::Macrocell)
    } else if version.is_some_and(|version| version.starts_with("1.05")) {
        Some(Format::Life105)
    } else if version.is_some_and(|version| version.starts_with("1.06")) {
        Some(Format::Life106)
    } else if line.after("#MCell").is_some() {
        Some(Format::MCell)
    } else {
        rle::is_header(line.text).then_some(Format::Rle)
    }
}

/// Finds the first header, or else the first line of encoded cells, such as RLE or an apgcode. Returns `None` for a
/// drawing or a list, which has neither.
pub fn detect(lines: &Lines<'_>, reading: &Reading<'_>) -> Result<Option<FormatStart>, ReadError> {
    let mut rest = lines.clone();
    // This is where the first encoded cells start. The search goes on after them, because a later header wins.
    let mut encoded_start = None;
    // `rle_start` is the first of an unbroken series of lines that could be RLE. `blocks_start` is the same for blocks
    // of dots, as in Life 1.05.
    let mut rle_start = None;
    let mut blocks_start = None;
    let mut has_position_line = false;
    while let Some(line) = reading.next_filled(&mut rest)? {
        // A list may give each cell as `x=1 y=2`, but an RLE header is never followed by another like it.
        let is_like_the_next =
            |next: Line<'_>| header(next) == Some(Format::Rle) && next.text.get(..2) == line.text.get(..2);
        if header(line) == Some(Format::Rle)
            && rest.clone().next().is_some_and(is_like_the_next)
            && !line.text.contains('!')
        {
            return Ok(None);
        }
        if let Some(format) = header(line) {
            return Ok(Some(FormatStart { format, first_line: line.number }));
        }
        if encoded_start.is_some() {
            continue;
        }
        let text = line.text;
        let may_be_blocks = line.is_comment() || life105::is_row(text);
        blocks_start = may_be_blocks.then(|| blocks_start.unwrap_or(line.number));
        has_position_line |= line.after("#P").and_then(life106::coordinates).is_some();
        if line.is_comment() {
            continue;
        }
        if text.bytes().all(|byte| b"bo$0123456789".contains(&byte)) {
            rle_start.get_or_insert(line.number);
        } else if !is_rle(text) {
            rle_start = None;
        }
        encoded_start = if may_be_blocks && has_position_line {
            blocks_start.map(|first_line| FormatStart { format: Format::Life105, first_line })
        } else if may_be_blocks && life105::has_counts(text) {
            blocks_start.map(|first_line| FormatStart { format: Format::Plaintext, first_line })
        } else if apgcode::is_code(text) {
            Some(FormatStart { format: Format::Apgcode, first_line: line.number })
        } else {
            is_rle(text).then(|| FormatStart { format: Format::Rle, first_line: rle_start.unwrap_or(line.number) })
        };
    }
    Ok(encoded_start)
}

/// Whether a line can only be RLE. A drawing may use its letters, but has no counts or ends of rows among them.
fn is_rle(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(RLE_SAMPLE_BYTES)];
    let has_count = start.contains(|symbol| matches!(symbol, '1'..='9')) && !start.contains([' ', '\t', '.', '0']);
    let has_count_of_tens = start.contains("0b") && start.contains('o');
    let has_rle_syntax = start.contains(['$', '!']) || has_count || has_count_of_tens;
    let has_cells_or_end = start.contains(['b', 'o', 'B', 'O', 'A', '!']);
    has_rle_syntax && has_cells_or_end && rle::is_body(text)
}

/// Whether a header or a rule file comes early in the text, as it does in no grid file and no log.
pub fn names_its_format(text: &str) -> bool {
    Lines::new(&text[..text.floor_char_boundary(EARLY_BYTES)])
        .any(|line| header(line).is_some() || line.text.contains("@RULE"))
}
