//! Cutting one line into cells and whatever surrounds them.
//!
//! A mark is the text for a dead or a live cell. A label is a row's number or letter. A place is a column of text.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::marks::{COURSE_LIVE_MARKS, Marks, OtherMarks, is_gap};
use super::prose::has_words;

/// A number of more digits than this at the start of a line is read as cells, not as the row's label.
const LONGEST_LABEL: usize = 6;

/// A cutter is one way to look for cells in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineCutter {
    pub marks: Marks,
    /// Whether each row starts with a number or a letter.
    pub has_labels: bool,
    /// How many places in a line the live mark takes. A program may count a wide emoji as one.
    pub mark_width: usize,
}

/// What a row has besides its cells. All the rows of a text have the same frame.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowFrame<'a> {
    /// Where a dead cell is a space, `left` is the whole row with its live cells rubbed out.
    pub left: Cow<'a, str>,
    pub between: Cow<'a, str>,
    pub right: Cow<'a, str>,
}

/// One line, cut into its label, its frame and its cells.
pub struct Cut<'a> {
    /// The row's number, or the character code of its letter.
    pub label: Option<u32>,
    pub frame: RowFrame<'a>,
    /// Where a dead cell is a space, each column of text has an entry, which is set if a live cell starts there.
    pub cells: Vec<bool>,
}

/// Compares two texts. `==` is many times slower for the empty texts that most rows have.
fn are_equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().eq(other.bytes())
}

impl RowFrame<'_> {
    pub fn is_like(&self, other: &RowFrame<'_>) -> bool {
        are_equal(&self.left, &other.left)
            && are_equal(&self.between, &other.between)
            && are_equal(&self.right, &other.right)
    }

    pub fn into_owned(self) -> RowFrame<'static> {
        let [left, between, right] = [self.left, self.between, self.right].map(|part| part.into_owned().into());
        RowFrame { left, between, right }
    }
}

impl LineCutter {
    pub fn new(marks: Marks, has_labels: bool) -> Self {
        Self { mark_width: marks.alive.width().max(1), marks, has_labels }
    }

    /// Whether cells are told by their places, since a dead one is a space.
    pub fn is_by_place(&self) -> bool {
        self.marks.has_blank_dead() && !self.marks.dead.is_empty()
    }

    /// Cuts `line`, or returns `None` if it cannot be a row with these marks.
    pub fn cut<'a>(&self, line: &'a str) -> Option<Cut<'a>> {
        let (label, text) = if self.has_labels {
            split_label(line).map(|(label, rest)| (Some(label), self.without_end_label(rest, label)))?
        } else {
            (None, line)
        };
        let (frame, cells) = match self.marks.others {
            OtherMarks::Stray | OtherMarks::Course => self.cut_cells(text)?,
            OtherMarks::Alive | OtherMarks::Dead => {
                let respelt = self.with_two_marks(text)?;
                self.cut_cells(&respelt).map(|(frame, cells)| (frame.into_owned(), cells))?
            }
        };
        Some(Cut { label, frame, cells })
    }

    /// Takes a row's number off its end, where some programs repeat it.
    fn without_end_label<'a>(&self, text: &'a str, label: u32) -> &'a str {
        let cells = text.trim_end().trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let are_marks_digits =
            self.marks.alive.starts_with(char::is_numeric) || self.marks.dead.starts_with(char::is_numeric);
        if text[cells.len()..].trim_end().parse() == Ok(label) && !are_marks_digits { cells } else { text }
    }

    fn cut_cells<'a>(&self, text: &'a str) -> Option<(RowFrame<'a>, Vec<bool>)> {
        if self.marks.dead.is_empty() {
            cut_fields(text, &self.marks.alive)
        } else if self.is_by_place() {
            cut_by_place(text, &self.marks.alive, self.mark_width)
        } else {
            cut_by_marks(text, &self.marks)
        }
    }

    /// Spells every other mark as the dead or the live one. Gives `None` for a line that is mostly words.
    fn with_two_marks(&self, text: &str) -> Option<String> {
        let marks = &self.marks;
        let stand_in = if marks.others == OtherMarks::Alive { &marks.alive } else { &marks.dead };
        let is_separated = !self.is_by_place() && text.trim_matches(is_gap).contains(is_gap);
        let mut respelt = String::new();
        let mut others = 0;
        let mut known = 0;
        let mut rest = text;
        while let Some(symbol) = rest.chars().next() {
            let length = if is_separated && !is_gap(symbol) {
                rest.find(is_gap).unwrap_or(rest.len())
            } else if let Some((_, length)) = marks.at_start_of(rest.as_bytes()) {
                length
            } else {
                symbol.len_utf8()
            };
            let piece;
            (piece, rest) = rest.split_at(length);
            let is_known = marks.state_of(piece).is_some();
            let is_other = !is_known && !is_gap(symbol);
            respelt += if is_other { stand_in } else { piece };
            others += usize::from(is_other);
            known += usize::from(is_known);
        }
        (others <= known || !has_words(text, marks)).then_some(respelt)
    }
}

/// Gives a row's label, as in `12 …`, `[12] …`, `Row 12: …` or `C …`, and the text after it.
pub fn split_label(line: &str) -> Option<(u32, &str)> {
    let text = line.trim_start().trim_start_matches(['[', '(', '|', '│']).trim_start();
    let text = ["Row", "row", "ROW"].iter().find_map(|word| text.strip_prefix(word)).map_or(text, str::trim_start);
    let digits = text.bytes().take(LONGEST_LABEL + 1).take_while(u8::is_ascii_digit).count();
    if digits > LONGEST_LABEL {
        return None;
    } else if digits > 0 {
        return Some((text[..digits].parse().ok()?, &text[digits..]));
    }
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let rest = &text[1..];
    if rest.starts_with(char::is_alphanumeric) { None } else { Some((letter.into(), rest)) }
}

/// Whether rows with these labels follow each other. Some programs print only a number's last digit.
pub fn are_consecutive(above: Option<u32>, below: Option<u32>) -> bool {
    let (Some(above), Some(below)) = (above, below) else { return true };
    above.abs_diff(below) == 1 || (above, below) == (9, 0)
}

/// Cuts a row in which every cell has a mark. Spaces mean nothing here, since programs align their marks in many ways.
fn cut_by_marks<'a>(text: &'a str, marks: &Marks) -> Option<(RowFrame<'a>, Vec<bool>)> {
    let mut cells = Vec::new();
    let mut left = "";
    let mut between = None;
    let mut gap_start = 0;
    let mut at = 0;
    while at < text.len() {
        let Some((is_alive, length)) = marks.at_start_of(&text.as_bytes()[at..]) else {
            at += text[at..].chars().next().filter(|symbol| !symbol.is_alphanumeric())?.len_utf8();
            continue;
        };
        let gap = &text[gap_start..at];
        if cells.is_empty() {
            left = gap;
            cells.reserve(text.len() - at);
        } else {
            let first = *between.get_or_insert(gap);
            // A space between only some of the cells may separate two grids that stand side by side.
            let is_grouped = gap.is_empty() != first.is_empty() && marks.dead.len() == marks.alive.len();
            if is_grouped || !are_equal(gap.trim_ascii(), first.trim_ascii()) {
                return None;
            }
        }
        cells.push(is_alive);
        at += length;
        if let Some(between) = between {
            at += take_regular_cells(&text.as_bytes()[at..], between.as_bytes(), marks, &mut cells);
        }
        gap_start = at;
    }
    // The first and last rows of a list have more brackets than the others, and the last has no comma.
    let trim_brackets = |text: &'a str| text.trim_matches(|symbol: char| " \t[]{}(),;\"'".contains(symbol)).into();
    let between = match between {
        None | Some("") => "",
        Some(gap) if gap.trim_ascii().is_empty() => " ",
        Some(gap) => gap.trim_ascii(),
    };
    let frame =
        RowFrame { left: trim_brackets(left), between: between.into(), right: trim_brackets(&text[gap_start..]) };
    (!cells.is_empty()).then_some((frame, cells))
}

/// Takes evenly spaced one-byte marks quickly, and gives the number of bytes taken.
fn take_regular_cells(text: &[u8], between: &[u8], marks: &Marks, cells: &mut Vec<bool>) -> usize {
    let (&[dead], &[alive]) = (marks.dead.as_bytes(), marks.alive.as_bytes()) else { return 0 };
    // The table avoids a branch on each mark, which the processor could not predict.
    let mut is_mark = [false; 256];
    let also_alive = if marks.others == OtherMarks::Course { &COURSE_LIVE_MARKS[..] } else { &[] };
    for &mark in [dead, alive].iter().chain(also_alive) {
        is_mark[usize::from(mark)] = true;
    }
    let is_mark = |byte: u8| is_mark[usize::from(byte)];
    if between.is_empty() {
        let length = text.iter().position(|&byte| !is_mark(byte)).unwrap_or(text.len());
        cells.extend(text[..length].iter().map(|&byte| byte != dead));
        return length;
    }
    let is_cell =
        |cell: &&[u8]| cell.iter().zip(between).all(|(own, wanted)| own == wanted) && is_mark(cell[between.len()]);
    let step = between.len() + 1;
    let length = step * text.chunks_exact(step).take_while(is_cell).count();
    cells.extend(text[..length].chunks_exact(step).map(|cell| cell[between.len()] != dead));
    length
}

/// Cuts a row whose dead cells are spaces. The live mark `alive` takes `width` columns of text.
fn cut_by_place<'a>(text: &str, alive: &str, width: usize) -> Option<(RowFrame<'a>, Vec<bool>)> {
    if let &[mark] = alive.as_bytes()
        && text.is_ascii()
    {
        let mut blanked: Vec<u8> = text.bytes().map(|byte| if byte == mark { b' ' } else { byte }).collect();
        blanked.truncate(blanked.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1));
        let left = String::from_utf8(blanked).ok().filter(|left| !left.contains(char::is_alphanumeric))?.into();
        return Some((RowFrame { left, ..RowFrame::default() }, text.bytes().map(|byte| byte == mark).collect()));
    }
    let mut blanked = String::with_capacity(text.len());
    let mut cells = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(symbol) = rest.chars().next() {
        if symbol == ' ' {
            cells.push(false);
            blanked.push(' ');
            rest = &rest[1..];
        } else if rest.starts_with(alive) {
            cells.extend((0..width).map(|column| column == 0));
            blanked.extend(std::iter::repeat_n(' ', width));
            rest = &rest[alive.len()..];
        } else if symbol.is_alphanumeric() {
            return None;
        } else {
            let width = symbol.width().unwrap_or(1).max(1);
            cells.extend(std::iter::repeat_n(false, width));
            blanked.extend(std::iter::repeat_n(symbol, width));
            rest = &rest[symbol.len_utf8()..];
        }
    }
    blanked.truncate(blanked.trim_end_matches(' ').len());
    Some((RowFrame { left: blanked.into(), ..RowFrame::default() }, cells))
}

/// Cuts a spreadsheet's row, in which a dead cell is empty.
fn cut_fields<'a>(text: &'a str, alive: &str) -> Option<(RowFrame<'a>, Vec<bool>)> {
    let delimiter = text.matches([',', ';', '\t']).next()?;
    let cell = |field: &str| match field.trim_matches([' ', '"']) {
        "" => Some(false),
        mark => mark.eq_ignore_ascii_case(alive).then_some(true),
    };
    let cells = text.split(delimiter).map(cell).collect::<Option<_>>()?;
    Some((RowFrame { between: delimiter.into(), ..RowFrame::default() }, cells))
}
