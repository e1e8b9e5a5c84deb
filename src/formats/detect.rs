//! Telling a format by its content.
//!
//! A header settles it, and so do two sizes with a row under them. Failing those, the first line that
//! looks like cells does. Whatever comes before is a title.

use super::classify::{LineKind, classify, header, is_partly_cells, is_placement};
use super::error::ReadError;
use super::format::Format;
use super::reading::Reading;
use super::text::{Line, Lines};
use super::{grid, rle};

#[derive(Clone, Copy)]
pub struct Found {
    pub format: Format,
    pub first_line: usize,
}

fn found(format: Format, line: Line<'_>) -> Found {
    Found { format, first_line: line.number }
}

pub fn detect(lines: &Lines<'_>, reading: &Reading<'_>) -> Result<Found, ReadError> {
    if let Some(found) = announced(lines.clone(), reading)? {
        return Ok(found);
    }
    let tally = Tally::of(lines.clone(), reading)?;
    // A rule or a row of stars in a letter is not a pattern.
    let is_decoration = tally.rows == 1 && tally.prose > 1;
    match (tally.bare, tally.first_numbered) {
        (Some(bare), _) if bare.format == Format::Plaintext && lines.clone().any(is_placement) => {
            Ok(Found { format: Format::Life105, first_line: tally.heading.unwrap_or(bare.first_line) })
        }
        (Some(bare), _) if !is_decoration => Ok(tally.lone_size.unwrap_or(bare)),
        (None, Some(first)) if tally.coordinates > 1 && tally.other_numbered == 0 => Ok(found(Format::Life106, first)),
        (_, Some(first)) if tally.prose == 0 => Ok(found(Format::Grid, first)),
        _ if tally.is_binary => {
            Err(ReadError::new("this is not a pattern but a binary file, such as a picture or a program"))
        }
        _ if tally.prose > 0 => Err(ReadError::new(
            "this is text with no pattern in it; Petri reads grids of two marks, such as - and X or 0 and 1, \
             RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes",
        )),
        _ if tally.comments > 0 => Err(ReadError::new("the file has only comments, and no cells")),
        _ => Err(ReadError::new("the file is empty")),
    }
}

/// The first header, or the first two sizes with a row under them.
fn announced(mut lines: Lines<'_>, reading: &Reading<'_>) -> Result<Option<Found>, ReadError> {
    // The last two lines that began with a number, since the last row.
    let mut numbered = [None; 2];
    let mut rows_together = 0;
    while let Some(line) = reading.next_filled(&mut lines)? {
        if let Some(format) = header(line) {
            return Ok(Some(found(format, line)));
        }
        // Numbers after a drawing are not its sizes.
        if rows_together > 1 || line.is_comment() {
            continue;
        }
        if let [earlier, Some(last)] = numbered
            && grid::is_row(line.text)
        {
            match grid::first_size_line(earlier, last) {
                Some(first) => return Ok(Some(found(Format::Grid, first))),
                None => numbered = [None; 2],
            }
        }
        let kind = classify(line);
        rows_together = if matches!(kind, LineKind::Row(_)) { rows_together + 1 } else { 0 };
        if matches!(kind, LineKind::Coordinates | LineKind::Numbered) {
            numbered = [numbered[1], Some(line)];
        }
    }
    Ok(None)
}

/// The kinds of line in a text, as far as its second row.
#[derive(Default)]
struct Tally<'a> {
    /// The first line of cells, in some format.
    bare: Option<Found>,
    /// One size, above the first row.
    lone_size: Option<Found>,
    /// The first of the comment lines between the last prose and the first row.
    heading: Option<usize>,
    first_numbered: Option<Line<'a>>,
    coordinates: usize,
    other_numbered: usize,
    rows: usize,
    comments: usize,
    prose: usize,
    is_binary: bool,
}

impl<'a> Tally<'a> {
    fn of(mut lines: Lines<'a>, reading: &Reading<'_>) -> Result<Self, ReadError> {
        let mut tally = Self::default();
        while let Some(line) = reading.next_filled(&mut lines)?.filter(|_| tally.rows < 2) {
            tally.add(line);
        }
        Ok(tally)
    }

    fn add(&mut self, line: Line<'a>) {
        let is_above_cells = self.bare.is_none();
        match classify(line) {
            LineKind::Header(_) | LineKind::Comment => {
                self.comments += 1;
                self.heading = self.heading.or(is_above_cells.then_some(line.number));
            }
            LineKind::Row(format) => self.add_row(found(format, line)),
            // Taking it for a title would drop a row in silence.
            LineKind::DamagedRow(format) if is_above_cells => self.add_row(found(format, line)),
            // A lone row above is the underline of a title.
            LineKind::Code(format) if is_above_cells || (self.rows == 1 && self.prose > 0) => {
                (self.bare, self.lone_size, self.rows) = (Some(found(format, line)), None, 0);
            }
            LineKind::Code(_) => {}
            kind @ (LineKind::Coordinates | LineKind::Numbered) => {
                self.first_numbered.get_or_insert(line);
                *(if kind == LineKind::Coordinates { &mut self.coordinates } else { &mut self.other_numbered }) += 1;
                if is_above_cells {
                    // "3 blinkers" is a title, and "3 rows" is not.
                    self.lone_size = grid::is_lone_size(line.text).then(|| found(Format::Grid, line));
                }
            }
            kind @ (LineKind::DamagedRow(_) | LineKind::Prose | LineKind::Binary) => {
                self.prose += 1;
                self.heading.take_if(|_| is_above_cells);
                self.is_binary |= kind == LineKind::Binary;
            }
        }
    }

    fn add_row(&mut self, row: Found) {
        self.bare.get_or_insert(row);
        self.rows += 1;
    }
}

/// The line just above a pattern with no header of its own, if that line might belong to the pattern.
pub fn doubtful_title(lines: Lines<'_>, first_line: usize) -> Option<Line<'_>> {
    let before_above = first_line.checked_sub(lines.next_number() + 1)?;
    let mut lines = lines.skip(before_above);
    let above = lines.next()?;
    let first = lines.next()?;
    let is_headed = header(first).is_some() || grid::starts_with_size(first.text) && !rle::is_body(first.text);
    (!is_headed && is_partly_cells(above)).then_some(above)
}

/// Whether a header or a rule file comes early in the text, as it does in no grid file and no log.
pub fn names_its_format(text: &str) -> bool {
    Lines::new(&text[..text.floor_char_boundary(1 << 16)])
        .any(|line| header(line).is_some() || line.text.contains("@RULE"))
}

/// Whether two bare sizes come first, but for comments and a title.
pub fn starts_with_sizes(text: &str) -> bool {
    let lines = Lines::new(text).filter(|line| !line.text.is_empty() && !line.is_comment());
    let is_size = |line: &Line<'_>| {
        grid::is_lone_size(line.text) && !line.text.starts_with('0') && !line.text.ends_with(['.', ':'])
    };
    let early: Vec<Line<'_>> = lines.take(4).collect();
    early.array_windows().any(|[size, row]| is_size(size) && grid::is_row(row.text))
}
