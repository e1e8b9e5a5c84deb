//! The answers for a class, as CSV.

use std::io::{self, Write};

use super::class::{COLUMNS, Checked};
use super::mistakes::Diagnosis;
use super::report::{Grade, LogReport};
use crate::life::numbers::printable;

pub struct CsvTable<W: Write>(csv::Writer<W>);

impl<W: Write> CsvTable<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut table = Self(csv::Writer::from_writer(out));
        table.0.write_record(COLUMNS)?;
        Ok(table)
    }

    pub fn add(&mut self, checked: &Checked) -> io::Result<()> {
        let result = match checked.grade() {
            Grade::Right | Grade::RightSoFar => "right",
            Grade::Wrong => "wrong",
            Grade::Unread => "unread",
        };
        let field = |of: fn(&LogReport) -> String| checked.answer.as_ref().map(of).unwrap_or_default();
        let note = checked.answer.as_ref().map_or_else(ToString::to_string, |report| report.warnings.join("; "));
        self.0.write_record([
            as_text(&checked.name),
            result.into(),
            field(|report| report.generation().map(|generation| generation.to_string()).unwrap_or_default()),
            field(|report| keys(report.diagnosis())),
            field(|report| keys(report.also())),
            field(|report| keys(report.untested().iter().copied())),
            field(|report| report.steps.to_string()),
            field(|report| report.edges.iter().map(|edges| edges.name()).collect::<Vec<_>>().join(" ")),
            field(|report| report.first.rows().to_string()),
            field(|report| report.first.columns().to_string()),
            as_text(&note),
        ])?;
        self.0.flush()
    }
}

fn keys(diagnoses: impl IntoIterator<Item = Diagnosis>) -> String {
    diagnoses.into_iter().map(Diagnosis::key).collect::<Vec<_>>().join(" ")
}

/// Escapes `text` for a spreadsheet. A leading apostrophe keeps `=1+1` from being taken for a formula, and `007` and
/// `1-2` for a number and a date.
pub fn as_text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.contains(|symbol: char| symbol.is_ascii_digit())
        && !text.contains(|symbol: char| symbol.is_alphabetic() && !"eE".contains(symbol));
    if is_formula || is_number { format!("'{text}") } else { text }
}
