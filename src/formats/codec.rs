//! One pattern from any format, and to any.

use std::io::{BufWriter, Write};

use super::drawing::{Extent, Layout, Marks};
use super::error::{ReadError, WriteError};
use super::format::{FileKind, Format};
use super::notes::Notes;
use super::post::Part;
use super::reading::Reading;
use super::rule_places::{RuleText, is_built_in};
use super::text::Text;
use super::writing::{Limited, check_writable, past_file_limit};
use super::{drawn_rows, life106, macrocell, passage, rle};
use crate::life::{Edges, Progress, Size, Topology, WorldState};

#[derive(Clone, Debug)]
pub struct Contents {
    pub state: WorldState,
    pub notes: Notes,
    pub kind: FileKind,
    /// What had to be assumed.
    pub warnings: Vec<String>,
    /// Set if the file holds something that `state` and `notes` do not, to what that is.
    pub loss: Option<String>,
    /// The marks of a drawing that is no course's grid.
    pub marks: Option<Marks>,
    /// How a drawing or a list was read.
    pub layout: Option<Layout>,
    /// Set if there was no pattern but only this. The state is then an empty world under its rule.
    pub rule_file: Option<RuleText>,
}

impl Contents {
    pub(super) fn of((state, format): (WorldState, Format), is_compressed: bool, mut reading: Reading<'_>) -> Self {
        let loss = reading.loss();
        let marks = reading.marks.take();
        let layout = reading.layout.take();
        let (notes, warnings) = reading.finish();
        Self { state, notes, kind: FileKind { format, is_compressed }, warnings, loss, marks, layout, rule_file: None }
    }

    /// Whether Petri had to assume or mend something to read a drawing or a list.
    pub fn is_layout_in_doubt(&self) -> bool {
        self.layout.is_some() && !self.warnings.is_empty()
    }

    /// The size of plaintext whose rows are equal. It opens unlimited all the same.
    pub fn drawn_size(&self) -> Option<Size> {
        if let Extent::Unlimited(size) = self.layout.as_ref()?.extent { size } else { None }
    }

    /// The state, in a grid of the size that it was drawn in if it has no other.
    pub fn as_drawn(&self) -> WorldState {
        let topology = self.drawn_size().map_or(self.state.topology, |size| Topology::new(Edges::Dead, size));
        WorldState { topology, ..self.state.clone() }
    }
}

pub fn read_rule_file(file: RuleText, mut reading: Reading<'_>) -> Result<Contents, ReadError> {
    let rule = reading.rules.rule_named(&file.name, reading.budget, reading.progress)?;
    if is_built_in(&file.name) {
        reading.warn(format_args!("{} is built in, so this file was not added to Petri's rules", file.name));
    }
    let empty = Contents::of((WorldState { rule, ..WorldState::default() }, Format::Rle), false, reading);
    Ok(Contents { loss: Some("it is a rule file".into()), rule_file: Some(file), ..empty })
}

/// Reads the pattern in `parts[index]`. The other parts are prose, and become notes.
pub fn read_part(text: &Text, parts: &[Part], index: usize, mut reading: Reading<'_>) -> Result<Contents, ReadError> {
    for part in &parts[..index] {
        for line in part.lines(&text.text).filter(|line| !line.text.is_empty()) {
            reading.note(line);
        }
    }
    let pattern = passage::read(&parts[index].lines(&text.text), &mut reading)?;
    for part in &parts[index + 1..] {
        reading.note_trailing(part.lines(&text.text))?;
    }
    Ok(Contents::of(pattern, text.was_compressed, reading))
}

pub fn write(
    state: &WorldState,
    notes: &Notes,
    format: Format,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    check_writable(state, format)?;
    let mut out = BufWriter::with_capacity(1 << 16, Limited::new(out, progress));
    let outcome = match format {
        Format::Grid => drawn_rows::write_grid(state, notes, &mut out),
        Format::Rle => rle::write(state, notes, &mut out),
        Format::Plaintext => drawn_rows::write_plaintext(state, notes, &mut out),
        Format::Life106 => life106::write(state, notes, &mut out),
        Format::Macrocell => macrocell::write(state, notes, &mut out),
        Format::Life105 | Format::MCell | Format::Apgcode => return Err(WriteError::ReadOnlyFormat(format)),
    };
    match outcome.and_then(|()| out.flush()) {
        Err(_) if out.get_ref().is_over_limit() => Err(past_file_limit(format)),
        other => Ok(other?),
    }
}
