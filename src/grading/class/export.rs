//! Writes a class's marks as CSV, and a file of feedback for each student.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::files::tame_name;
use super::layout::FEEDBACK_SUFFIX;
use super::row::GradedRow;
use crate::analysis::log::{Diagnosis, as_text};
use crate::formats::{WriteError, disk};
use crate::life::Progress;

const COLUMNS: [&str; 9] = ["student", "id", "result", "mark", "diagnosis", "feedback", "email", "late", "file"];
/// A spreadsheet keeps a whole number of up to this many digits exactly.
const MOST_EXACT_DIGITS: usize = 15;
const LONGEST_NAME_BYTES: usize = 120;

pub fn write_marks<'a>(rows: impl IntoIterator<Item = &'a GradedRow>, out: impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS)?;
    for row in rows {
        table.write_record([
            as_text(&row.student.name),
            id_as_text(&row.student.id),
            row.result().key().into(),
            row.mark().map(|mark| mark.to_string()).unwrap_or_default(),
            row.diagnosis().map(Diagnosis::key).unwrap_or_default().into(),
            as_text(&row.feedback()),
            as_text(&row.student.email),
            if row.student.is_late { "late".into() } else { String::new() },
            as_text(&row.file),
        ])?;
    }
    table.flush()
}

/// Leaves an id as it is if a spreadsheet would too, since a gradebook matches students by it.
fn id_as_text(id: &str) -> String {
    let is_number = id.bytes().all(|digit| digit.is_ascii_digit());
    if is_number && !id.starts_with('0') && id.len() <= MOST_EXACT_DIGITS { id.into() } else { as_text(id) }
}

/// Writes a file for each row into `folder`, which is made if it does not exist.
pub fn write_feedback<'a>(
    rows: impl IntoIterator<Item = &'a GradedRow>,
    folder: &Path,
    progress: &Progress,
) -> Result<(), WriteError> {
    fs::create_dir_all(folder)?;
    let mut used = FxHashSet::default();
    for row in rows {
        progress.check().map_err(io::Error::other)?;
        let name = format!("{}_{}", row.student.name, row.student.id);
        let name = &name[..name.floor_char_boundary(LONGEST_NAME_BYTES)];
        let stem = tame_name(name.trim_matches(|symbol: char| !symbol.is_alphanumeric()));
        let mut unique = stem.clone();
        let mut number = 1;
        // Some disks take two names that differ only in case for the same file.
        while !used.insert(unique.to_lowercase()) {
            number += 1;
            unique = format!("{stem} {number}");
        }
        // Each file has a handle of its own, since a handle that has committed one file can no longer be cancelled.
        let place = folder.join(unique + FEEDBACK_SUFFIX);
        disk::replace(&place, None, &Progress::default(), |out| out.write_all(row.in_full().as_bytes()))?;
    }
    Ok(())
}
