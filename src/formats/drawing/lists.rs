//! Lists of lists, as JSON, Python, Java and C spell them, whose rows may share a line or run over several.

use super::sheet::SheetLine;

/// A row may be a list, an object or a tuple.
const OPENERS: [char; 3] = ['[', '{', '('];
/// Only this many of a line's brackets are tried as the start of a list of lists.
const MOST_BRACKETS: usize = 4;

/// A list of lists, and what follows it on its last line.
struct NestedList<'a> {
    rows: Vec<SheetLine<'a>>,
    /// How many lines the list takes.
    length: usize,
    rest: String,
}

/// Puts each row of a list of lists on a line of its own. For example, `board = [[0, 1], [1, 0]];` becomes the lines
/// `board = [`, `[0, 1]`, `[1, 0]` and `];`.
pub fn with_a_line_for_each_row(mut lines: Vec<SheetLine<'_>>) -> Vec<SheetLine<'_>> {
    if !(0..lines.len()).any(|index| opening(&lines[index..]).is_some()) {
        return lines;
    }
    let mut done = Vec::new();
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        if let Some(start) = opening(&lines[index..])
            && let Some(NestedList { rows, length, rest }) = read_nested_list(&lines[index..], start)
        {
            done.push(SheetLine { number: line.number, text: line.text[..start].to_owned().into() });
            done.extend(rows);
            index += length - 1;
            // A second list on the same line is left as it is, so that a long line is not copied for each.
            lines[index].text = rest.into();
        }
        done.push(lines[index].clone());
        index += 1;
    }
    done
}

/// Finds an opening bracket on the first line that is followed by a second one. Returns the offset just past the first.
fn opening(lines: &[SheetLine<'_>]) -> Option<usize> {
    let text = &lines[0].text;
    memchr::memchr2_iter(b'[', b'{', text.as_bytes()).take(MOST_BRACKETS).map(|at| at + 1).find(|&start| {
        let rest = text[start..].trim_start();
        let next = if rest.is_empty() { lines.get(1).map_or("", |line| line.text.trim_start()) } else { rest };
        next.starts_with(OPENERS)
    })
}

/// Reads a list of lists. It must have two rows or more, with a comma or a line end between them. `start` is the offset
/// just past the outer opening bracket on the first line.
fn read_nested_list<'a>(lines: &[SheetLine<'_>], start: usize) -> Option<NestedList<'a>> {
    // In `{[ ], [#]}` the inner brackets belong to the marks.
    let is_list = lines[0].text[..start].ends_with('[');
    let row_closer = if is_list { ']' } else { '}' };
    // This tells whether `closer` ends a row whose text so far is `text`, rather than a single cell.
    let is_row = |text: &str, closer: char| text.contains(',') || (text.len() > 1 && closer == row_closer);
    let mut rows = Vec::new();
    let mut row: Option<SheetLine<'a>> = None;
    for (line, index) in lines.iter().zip(0..) {
        let text = if index == 0 { &line.text[start..] } else { line.text.trim_start() };
        let mut is_separated = true;
        for (at, symbol) in text.char_indices() {
            match (&mut row, symbol) {
                (None, _) if is_separated && OPENERS.contains(&symbol) => {
                    row = Some(SheetLine { number: line.number, text: "[".into() })
                }
                (None, ']' | '}') => {
                    return (rows.len() > 1).then(|| NestedList { rows, length: index + 1, rest: text[at..].into() });
                }
                (None, ',') => is_separated = true,
                (None, ' ' | '\t') => {}
                (Some(open), ']' | '}' | ')') if is_row(&open.text, symbol) => {
                    open.text.to_mut().push(']');
                    rows.extend(row.take());
                    is_separated = false;
                }
                (None, _) | (Some(_), '[' | '{' | '(' | ']' | '}' | ')') => return None,
                (Some(open), _) => open.text.to_mut().push(symbol),
            }
        }
        if let Some(open) = &mut row {
            open.text.to_mut().push(' ');
        }
    }
    None
}
