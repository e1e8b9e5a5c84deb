//! Reads the one pattern in a passage, which is a whole text or one part of a forum post.
//!
//! A format that identifies itself has its own reader. Any other text is taken for a drawing or a list of coordinates,
//! and is read through a [`Layout`].

use super::detect::{FormatStart, detect};
use super::drawing::{Choices, Form, Layout, find_layout, has_numbers, is_comment, read_cells, starting_sheet};
use super::error::ReadError;
use super::format::Format;
use super::golly::{Setting, rule_on};
use super::picture::{Picture, PictureChoices};
use super::reading::Reading;
use super::text::{Line, Lines};
use super::{apgcode, life105, life106, macrocell, mcell, rle};
use crate::life::numbers::quoted;
use crate::life::{Edges, Topology, WorldState};

/// This many characters of a title are searched for an RLE header.
const SEARCHED_TITLE: usize = 200;

/// Reads the pattern in `lines`, and tells which format it is in.
pub fn read(lines: &Lines<'_>, reading: &mut Reading<'_>) -> Result<(WorldState, Format), ReadError> {
    if let Some(picture) = Picture::from_text(lines, reading)? {
        return picture.read(PictureChoices::default(), reading);
    }
    // Anything may follow the last row of a grid file, even another format's header.
    if let Some(found) = detect(lines, reading)?
        && !has_sized_drawing(&lines.before(found.first_line), reading)
    {
        return Ok((read_format(found, lines.clone(), reading)?, found.format));
    }
    let pattern = read_laid_out(lines, &Choices::default(), reading)?;
    if let Some(layout) = &reading.layout {
        layout.check()?;
    }
    Ok(pattern)
}

/// Returns whether a passage is a drawing that fits the numbers of rows and columns given above it.
pub fn has_sized_drawing(lines: &Lines<'_>, reading: &Reading<'_>) -> bool {
    layout_of(lines, reading)
        .is_ok_and(|layout| layout.is_size_given() && layout.drawing().is_some() && layout.refusal.is_none())
}

/// Whether a passage has cells in it, even if they are flawed.
pub fn has_cells(lines: &Lines<'_>, reading: &Reading<'_>) -> bool {
    detect(lines, reading).is_ok_and(|found| found.is_some()) || layout_of(lines, reading).is_ok()
}

fn layout_of(lines: &Lines<'_>, reading: &Reading<'_>) -> Result<Layout, ReadError> {
    let choices = Choices::default();
    find_layout(&starting_sheet(lines, &choices, reading)?, lines.rest(), &choices, reading.progress)
}

fn read_format(found: FormatStart, mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<WorldState, ReadError> {
    let FormatStart { format, first_line } = found;
    let has_header_within =
        |line: &Line<'_>| line.text.char_indices().take(SEARCHED_TITLE).any(|(at, _)| rle::is_header(&line.text[at..]));
    if let Some(title) = lines.before(first_line).last().filter(|line| !line.is_comment() && has_header_within(line)) {
        reading.warn_at(title, "this was taken for a title, but part of it looks like a header");
    }
    // The RLE reader takes the title itself, because comment lines among it may give the rule or the position.
    if format != Format::Rle {
        reading.note_until(first_line, &mut lines)?;
    }
    match format {
        Format::Rle => rle::read(lines, first_line, reading),
        Format::Life106 => life106::read(lines, reading),
        Format::Macrocell => macrocell::read(lines, reading),
        Format::MCell => mcell::read(lines, reading),
        Format::Apgcode => apgcode::read(lines, reading),
        // The only other formats that `detect` finds are plaintext and Life 1.05.
        _ => life105::read(lines, format, reading),
    }
}

/// Reads a drawing or a list, even if its layout would be refused. The layout is left in `reading` for the caller to
/// check.
pub fn read_laid_out(
    lines: &Lines<'_>,
    choices: &Choices,
    reading: &mut Reading<'_>,
) -> Result<(WorldState, Format), ReadError> {
    let sheet = starting_sheet(lines, choices, reading)?;
    let layout = find_layout(&sheet, lines.rest(), choices, reading.progress)?;
    layout.doubts.iter().for_each(|doubt| reading.warn(doubt));
    let cells = read_cells(&sheet, &layout, reading)?;
    let setting = take_notes(lines, &layout, reading)?;
    let (format, state) = if let Some(size) = layout.extent.size() {
        let named = setting.topology.edges();
        let edges = if named.is_plain() && named.has_size() { named } else { Edges::Dead };
        let Setting { rule, topology } = Setting { topology: Topology::new(edges, size), ..setting }.fitted(reading);
        (Format::Grid, WorldState { cells: cells.into(), rule, topology, generation: 0 })
    } else {
        let format = if matches!(layout.form, Form::Drawing(_)) { Format::Plaintext } else { Format::Life106 };
        (format, setting.state(&cells.into(), 0, reading))
    };
    reading.marks = layout.drawing().filter(|drawing| !drawing.style.is_course()).map(|drawing| drawing.style.marks());
    reading.layout = Some(layout);
    Ok((state, format))
}

/// Keeps the text round the cells as notes, and returns the rule and edges that this text names.
fn take_notes(lines: &Lines<'_>, layout: &Layout, reading: &mut Reading<'_>) -> Result<Setting, ReadError> {
    let is_course = layout.drawing().is_some_and(|drawing| drawing.style.is_course());
    let mut setting = None;
    let mut lines = lines.clone();
    while let Some(line) = reading.next_filled(&mut lines)? {
        // A second rule below the cells belongs to whatever follows them.
        let may_give_rule = setting.is_none() || line.number <= *layout.lines.end();
        if may_give_rule && let Some(own) = setting_on(line, reading)? {
            setting = Some(own);
        } else if is_comment(line.text) {
            reading.note(line);
        } else if line.number > *layout.lines.end() && is_course {
            reading.note_after_cells(line);
        } else if line.number < *layout.lines.start() && has_numbers(line.text) {
            // Words beside the sizes would be lost on saving. The `x` of `3 x 4` does not count as a word.
            if line.text.contains(|symbol: char| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X')) {
                reading.lose_remark_at(line.number);
            }
        } else if !layout.lines.contains(&line.number) && (is_course || line.text.contains(char::is_alphabetic)) {
            reading.note_if_text(line);
        }
    }
    Ok(setting.unwrap_or_default())
}

/// Returns the rule and edges that `line` gives, if it is a `#R` or `!Rule:` line.
fn setting_on(line: Line<'_>, reading: &mut Reading<'_>) -> Result<Option<Setting>, ReadError> {
    let Some(rule) = rule_on(line).or(line.after("!Rule:")) else { return Ok(None) };
    if rule.is_empty() {
        return Ok(None);
    }
    let Some((first_word, _)) = rule.split_once(char::is_whitespace) else {
        return Setting::parse(rule, line, reading).map(Some);
    };
    // Several words may be a rule with a remark, a position, or only a remark.
    if life106::coordinates(rule).is_some() {
        return Ok(None);
    }
    let setting = Setting::parse(rule, line, reading).or_else(|_| Setting::parse(first_word, line, reading)).ok();
    if setting.is_none() && line.text.starts_with('!') {
        reading.warn_at(line, format_args!("{} is no rule that Petri knows, so Conway's Life is used", quoted(rule)));
    }
    Ok(setting)
}
