//! The context that every format's reader works with: its limits, and the notes and warnings that it gathers.
//!
//! Notes are a pattern's name, author and comments. A loss is something in the file that saving over it would not keep.

use std::fmt::Display;

use super::drawing::{Layout, Marks};
use super::error::ReadError;
use super::notes::Notes;
use super::rule_places::RulePlaces;
use super::text::{Line, Lines};
use super::viewer::has_paste;
use crate::life::numbers::counted;
use crate::life::{MemoryBudget, PatternBuilder, Progress};

const MAX_WARNINGS: usize = 10;
const MAX_NOTES_BYTES: usize = 1 << 20;
/// Progress is reported once in this many lines.
const LINES_PER_REPORT: usize = 256;

#[derive(Clone)]
pub struct Reading<'a> {
    pub budget: MemoryBudget,
    pub progress: &'a Progress,
    pub rules: RulePlaces,
    /// The layout that the cells were read with, if the text is a drawing or a list.
    pub layout: Option<Layout>,
    /// A drawing's marks for dead and live cells. This is `None` for a course's grid, whose marks Petri writes itself.
    pub marks: Option<Marks>,
    notes: Notes,
    are_notes_cut: bool,
    warnings: Vec<String>,
    /// The number of warnings that were dropped because there were more than [`MAX_WARNINGS`].
    further_warnings: usize,
    /// The first thing found that saving the file would lose, but that needs no warning on opening.
    quiet_loss: Option<String>,
}

impl<'a> Reading<'a> {
    pub fn new(rules: &RulePlaces, budget: MemoryBudget, progress: &'a Progress) -> Self {
        Self {
            budget,
            progress,
            rules: rules.clone(),
            layout: None,
            marks: None,
            notes: Notes::default(),
            are_notes_cut: false,
            warnings: Vec::new(),
            further_warnings: 0,
            quiet_loss: None,
        }
    }

    pub fn builder(&self) -> PatternBuilder {
        PatternBuilder::new(self.budget)
    }

    /// Returns the next line and reports progress. Fails if the reading has been cancelled.
    pub fn next_line<'t>(&self, lines: &mut Lines<'t>) -> Result<Option<Line<'t>>, ReadError> {
        self.progress.check()?;
        let line = lines.next();
        if line.is_some_and(|line| line.number.is_multiple_of(LINES_PER_REPORT)) {
            self.progress.report(lines.fraction_read());
        }
        Ok(line)
    }

    /// Returns the next line that is not blank.
    pub fn next_filled<'t>(&self, lines: &mut Lines<'t>) -> Result<Option<Line<'t>>, ReadError> {
        loop {
            match self.next_line(lines)? {
                Some(line) if line.text.is_empty() => {}
                other => return Ok(other),
            }
        }
    }

    pub fn note(&mut self, line: Line<'_>) {
        if self.notes.comments.len() + line.text.len() <= MAX_NOTES_BYTES {
            self.notes.add_line(line.text);
        } else if !self.are_notes_cut {
            self.are_notes_cut = true;
            self.warn_at(line, "the notes pass the limit of 1 MiB, so some are left out");
        }
    }

    /// Keeps the lines before line `number`, comments or not, as notes.
    pub fn note_until(&mut self, number: usize, lines: &mut Lines<'_>) -> Result<(), ReadError> {
        for _ in lines.next_number()..number {
            if let Some(line) = self.next_line(lines)?.filter(|line| !line.text.is_empty()) {
                self.note(line);
            }
        }
        Ok(())
    }

    /// Keeps the text after a pattern's end as notes, so that saving does not lose it.
    pub fn note_trailing(&mut self, mut lines: Lines<'_>) -> Result<(), ReadError> {
        while let Some(line) = self.next_line(&mut lines)? {
            self.note_after_cells(line);
        }
        Ok(())
    }

    /// Keeps `line`, which follows the pattern's end, as a note. Records a loss if the line looks like more cells.
    pub fn note_after_cells(&mut self, line: Line<'_>) {
        if self.quiet_loss.is_none() && looks_like_cells(line) {
            self.lose_at(line.number, "more cells follow the pattern, and were kept only as notes");
        }
        self.note_if_text(line);
    }

    /// Keeps `line` as a note, unless it is blank or looks like binary junk.
    pub fn note_if_text(&mut self, line: Line<'_>) {
        let is_text = !line.text.is_empty() && !line.text.contains(|c: char| c.is_control() && c != '\t');
        if is_text || line.text.starts_with('#') {
            self.note(line);
        }
    }

    pub fn warn(&mut self, warning: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning.to_string());
        } else {
            self.further_warnings += 1;
        }
    }

    pub fn warn_at(&mut self, line: Line<'_>, warning: impl Display) {
        self.warn(format_args!("line {}: {warning}", line.number));
    }

    /// Records that saving would lose something on `line`. Only the first such loss is kept.
    pub fn lose_at(&mut self, line: usize, loss: &str) {
        self.quiet_loss.get_or_insert_with(|| format!("line {line}: {loss}"));
    }

    pub fn lose_remark_at(&mut self, line: usize) {
        self.lose_at(line, "the words beside its cells or sizes would be left out");
    }

    /// Returns the reason why saving what has been read would not reproduce the file, if there is one.
    pub fn loss(&self) -> Option<String> {
        if let Some(loss) = self.warnings.first().or(self.quiet_loss.as_ref()) {
            return Some(loss.clone());
        }
        if let Some(marks) = &self.marks {
            return Some(format!("its own layout, with {marks}, would become sizes and rows of - and X"));
        }
        let is_list = self.layout.as_ref().is_some_and(|layout| layout.drawing().is_none());
        is_list.then(|| "its list of pairs would be written in another form".into())
    }

    /// Returns the notes and the warnings.
    pub fn finish(mut self) -> (Notes, Vec<String>) {
        if has_paste(&self.notes.comments) {
            self.warn("its LifeViewer script adds cells with PASTE, which Petri does not run");
        }
        if self.further_warnings > 0 {
            self.warnings.push(format!("and {}", counted(self.further_warnings, "more warning")));
        }
        (self.notes.tidied(), self.warnings)
    }
}

/// Returns whether `line` looks like a row of marks or a line of RLE, rather than a sentence.
fn looks_like_cells(line: Line<'_>) -> bool {
    let is_symbol = |symbol: char| symbol.is_ascii_digit() || "-.*XxOob$! ".contains(symbol);
    !line.is_comment() && line.text.chars().all(is_symbol) && line.text.contains(['*', 'X', 'x', 'O', 'o'])
}
