//! What every writer shares: what a format can hold, and the limits on a file.

use std::io::{self, Write};

use super::error::WriteError;
use super::format::Format;
use super::text::MAX_BYTES;
use crate::life::{Edges, Family, MemoryBudget, PatternBuilder, Progress, Rule, WorldState};

/// Which of the rule, states, edges and size a file in `format` would forget, in words.
pub fn losses(state: &WorldState, format: Format) -> Vec<String> {
    let mut losses = Vec::new();
    if format == Format::Macrocell && state.rule.file_text().is_some() {
        losses.push(format!("the table of the rule {}, only its name", state.rule));
    }
    if matches!(format, Format::Rle | Format::Macrocell) {
        return losses;
    }
    if state.rule != Rule::LIFE {
        losses.push(format!("the rule {}", state.rule));
    }
    if state.cells.has_higher_states() {
        losses.push(if state.rule.keeps_history() { "the marks and history" } else { "the states above 1" }.into());
    }
    let assumed = if format == Format::Grid { Edges::Dead } else { Edges::Unlimited };
    if state.topology.edges() != assumed {
        losses.push(format!("the {} edges", state.topology.edges()));
    }
    if let Some(size) = state.topology.size().filter(|_| format != Format::Grid) {
        losses.push(format!("the size, {size}"));
    }
    losses
}

/// Golly reads these formats with 32-bit numbers, and edits only this far from the origin.
const FURTHEST_IN_GOLLY: u64 = 1_000_000_000;

/// Why other programs would misread a file that Petri itself reads rightly, if they would.
pub fn caution(state: &WorldState, format: Format) -> Option<&'static str> {
    let golly_reads_macrocell = !state.rule.alternates() && !matches!(state.rule.family(), Family::Range(_));
    let sides = state.cells.bounds().map_or([0; 4], |bounds| [bounds.left, bounds.top, bounds.right, bounds.bottom]);
    let is_far = sides.into_iter().any(|side| side.unsigned_abs() > FURTHEST_IN_GOLLY);
    match format {
        Format::Macrocell if !golly_reads_macrocell => Some("Golly cannot open a macrocell file under this rule"),
        Format::Rle | Format::Life106 if is_far && golly_reads_macrocell => Some(
            "some cells are more than a billion from the origin, so Golly would put them elsewhere; macrocell (.mc) is safe",
        ),
        Format::Rle | Format::Life106 if is_far => {
            Some("some cells are more than a billion from the origin, so Golly would put them elsewhere")
        }
        _ => None,
    }
}

/// Refuses at once what plainly could not be read back. [`Limited`] catches the rest.
pub fn check_writable(state: &WorldState, format: Format) -> Result<(), WriteError> {
    let (width, height) = state.extent().map_or((0, 0), |rect| (rect.width().into(), u128::from(rect.height())));
    let least_bytes = match format {
        Format::Macrocell => return Ok(()),
        Format::Grid => {
            state.tight_size().map_err(|error| too_large(error, "RLE or macrocell"))?;
            width * height
        }
        Format::Plaintext => state
            .alive()
            .bounds()
            .map_or(0, |bounds| u128::from(bounds.width()) + 2 * u128::from(bounds.height()))
            .max(state.population()),
        Format::Life106 => state.population().saturating_mul(4),
        Format::Rle => 0,
        Format::Life105 | Format::MCell | Format::Apgcode => return Err(WriteError::ReadOnlyFormat(format)),
    };
    if least_bytes > MAX_BYTES.into() {
        return Err(past_file_limit(format));
    }
    // It is a later start of Petri that must have room to read the file, whatever this one's budget.
    PatternBuilder::check_room(state.cells.tile_count(), MemoryBudget::of_machine())
        .map_err(|error| too_large(format_args!("written out in full, {error}"), "macrocell"))
}

fn too_large(cause: impl std::fmt::Display, instead: &str) -> WriteError {
    WriteError::TooLarge(format!("{cause}; save it as {instead} (.mc)"))
}

pub fn past_file_limit(format: Format) -> WriteError {
    let cause = "the file would be larger than the limit of 1 GiB";
    if format == Format::Macrocell {
        // Macrocell is the largest format for cells that never repeat.
        WriteError::TooLarge(format!("{cause}; try RLE, or clear part of the pattern"))
    } else {
        too_large(cause, "macrocell")
    }
}

/// A destination that fails with `FileTooLarge` past the limit on a file, and stops when cancelled.
pub struct Limited<'a, W> {
    out: W,
    room: u64,
    progress: &'a Progress,
}

impl<'a, W: Write> Limited<'a, W> {
    pub fn new(out: W, progress: &'a Progress) -> Self {
        Self { out, room: MAX_BYTES, progress }
    }

    pub fn is_over_limit(&self) -> bool {
        self.room == 0
    }
}

impl<W: Write> Write for Limited<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        if bytes.len() as u64 >= self.room {
            self.room = 0;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let written = self.out.write(bytes)?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
