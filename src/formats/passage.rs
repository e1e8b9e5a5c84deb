//! Reading the one pattern in a passage of text, with the reader that suits it.
//!
//! A format with a header has its own reader. So have course grids and plaintext, which people type, and whose readers
//! mend typing mistakes. Every other drawing is a printed grid, whose reader mends nothing.

use super::classify::{LineKind, classify, header, is_row_like_a_comment};
use super::detect::{Found, detect, doubtful_title};
use super::error::ReadError;
use super::format::Format;
use super::printed::{self, ChosenMarks, Marks};
use super::reading::Reading;
use super::text::{Line, Lines};
use super::{apgcode, grid, life105, life106, macrocell, mcell, pairs, pbm, plaintext, rle};
use crate::life::{Size, WorldState};

pub struct Passage<'a> {
    pub state: WorldState,
    pub format: Format,
    pub reading: Reading<'a>,
}

/// `reading` has the notes that came before the passage.
pub fn read<'a>(lines: &Lines<'_>, reading: &Reading<'a>) -> Result<Passage<'a>, ReadError> {
    if lines.clone().next().is_some_and(pbm::is_header) {
        let mut reading = reading.clone();
        return Ok(Passage { state: pbm::read(lines.clone(), &mut reading)?, format: Format::Grid, reading });
    }
    let found = detect(lines, reading);
    let typed = found.clone().and_then(|found| read_as(found, lines.clone(), reading.clone()));
    if found.as_ref().is_ok_and(|&found| is_certain(found, &typed, lines)) {
        return typed;
    }
    reading.progress.check()?;
    if let Some(listed) = as_grid(reading, |reading| pairs::read(lines.clone(), reading))? {
        return Ok(listed);
    }
    let has_course_marks = has_course_marks(lines);
    let is_sized = found.is_ok_and(|found| {
        lines.clone().any(|line| line.number == found.first_line && grid::starts_with_size(line.text))
    });
    match (as_grid(reading, |reading| printed::read_start(lines, &ChosenMarks::default(), reading)), typed) {
        (Ok(Some(printed)), Ok(typed)) if is_enough(&typed, &printed) => Ok(typed),
        (Ok(Some(printed)), _) => Ok(printed),
        (Err(_), Ok(typed)) if is_sized => Ok(typed),
        (Err(refusal), _) if !has_course_marks => Err(refusal),
        (_, typed) => typed,
    }
}

/// As a printed grid with these marks, whatever it looks like.
pub fn read_marked<'a>(
    lines: &Lines<'_>,
    chosen: &ChosenMarks,
    reading: &Reading<'a>,
) -> Result<Passage<'a>, ReadError> {
    as_grid(reading, |reading| printed::read_start(lines, chosen, reading))?.ok_or_else(|| chosen.not_found())
}

fn as_grid<'a>(
    reading: &Reading<'a>,
    read: impl FnOnce(&mut Reading<'a>) -> Result<Option<WorldState>, ReadError>,
) -> Result<Option<Passage<'a>>, ReadError> {
    let mut reading = reading.clone();
    Ok(read(&mut reading)?.map(|state| Passage { state, format: Format::Grid, reading }))
}

/// Whether no other reader need be tried.
fn is_certain(found: Found, typed: &Result<Passage<'_>, ReadError>, lines: &Lines<'_>) -> bool {
    let has_header = || lines.clone().any(|line| header(line).is_some());
    match found.format {
        Format::Grid | Format::Plaintext => {
            let has_terminal_codes = lines.rest().contains('\u{1b}');
            typed.as_ref().is_ok_and(is_clean)
                && (has_course_marks(lines) || is_solid_with_notes(lines))
                && !has_terminal_codes
        }
        Format::Life106 => has_header(),
        Format::Rle => {
            let has_cells = typed.as_ref().is_ok_and(|typed| !typed.state.cells.is_empty());
            has_header() || (has_cells && lines.rest().contains(['$', '!']))
        }
        Format::Life105 | Format::Macrocell | Format::MCell | Format::Apgcode => true,
    }
}

fn is_clean(passage: &Passage<'_>) -> bool {
    !passage.reading.has_warnings()
}

/// Whether plain rows have both a course's dead cells and its live ones.
fn has_course_marks(lines: &Lines<'_>) -> bool {
    let rows = || lines.clone().filter(|&line| matches!(classify(line), LineKind::Row(_)));
    rows().any(|row| row.text.contains(grid::is_alive)) && rows().any(|row| row.text.contains(grid::is_dead))
}

/// Whether the rows are all one mark, and all else is sizes or notes, as when Petri saves a block or an empty grid. The
/// notes may hold anything, even a drawing.
fn is_solid_with_notes(lines: &Lines<'_>) -> bool {
    let mut first_row = None;
    lines.clone().filter(|line| !line.text.is_empty()).all(|line| match classify(line) {
        LineKind::Row(_) => {
            let first: Line<'_> = *first_row.get_or_insert(line);
            line.indent == first.indent && line.text.chars().all(|mark| first.text.starts_with(mark))
        }
        LineKind::Comment => {
            line.text.starts_with('!') || matches!(line.text.split(' ').next(), Some("#" | "#N" | "#O"))
        }
        LineKind::Numbered | LineKind::Coordinates => first_row.is_none(),
        _ => false,
    })
}

/// Whether the printed reading adds nothing to the typed one, which keeps the file's own format.
fn is_enough(typed: &Passage<'_>, printed: &Passage<'_>) -> bool {
    let has_spaces = printed.state.population() < printed.state.topology.size().map_or(0, Size::cells).into()
        && printed.reading.marks.as_ref().is_some_and(Marks::has_blank_dead);
    typed.state.cells == printed.state.cells && (is_clean(typed) || (typed.format == Format::Plaintext && !has_spaces))
}

fn read_as<'a>(
    Found { format, first_line }: Found,
    mut lines: Lines<'_>,
    mut reading: Reading<'a>,
) -> Result<Passage<'a>, ReadError> {
    if let Some(line) = doubtful_title(lines.clone(), first_line) {
        reading.warn_at(line, "this was taken for a title, but part of it looks like cells or a header");
    }
    let is_unsized = |line: Line<'_>| line.number == first_line && matches!(classify(line), LineKind::Row(_));
    if matches!(format, Format::Grid | Format::Plaintext)
        && lines.clone().take_while(|line| line.number <= first_line).any(is_unsized)
        && let Some(line) = lines.clone().find(|&line| is_row_like_a_comment(line))
    {
        return Err(
            line.error("this may be a comment or a row; put ! before a comment, and use one mark for live cells")
        );
    }
    // RLE has comment lines of its own among these.
    if format != Format::Rle {
        reading.note_until(first_line, &mut lines)?;
    }
    let state = match format {
        Format::Grid => grid::read(lines, &mut reading),
        Format::Rle => rle::read(lines, first_line, &mut reading),
        Format::Plaintext => plaintext::read(lines, &mut reading),
        Format::Life105 => life105::read(lines, &mut reading),
        Format::Life106 => life106::read(lines, &mut reading),
        Format::Macrocell => macrocell::read(lines, &mut reading),
        Format::MCell => mcell::read(lines, &mut reading),
        Format::Apgcode => apgcode::read(lines, &mut reading),
    }?;
    Ok(Passage { state, format, reading })
}
