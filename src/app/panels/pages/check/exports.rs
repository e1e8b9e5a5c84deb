//! The files that the Check page writes: marks, feedback, the results of logs, and a kit of test grids.

use std::path::Path;
use std::sync::Arc;

use super::table::{Table, TableRow};
use crate::analysis::log::{CsvTable, write_kit};
use crate::app::commands::{Export, FolderExport};
use crate::formats::disk::name_of;
use crate::grading::{FEEDBACK_SUFFIX, Findings, GradedRow, untested, write_feedback, write_marks};
use crate::life::Edges;
use crate::life::numbers::counted;

/// The mark that starts an exported table. Excel needs the mark to recognise a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Returns the export of a mark for each student in the class called `class_name`.
pub fn marks(rows: Vec<TableRow>, class_name: &str) -> Export {
    Export::csv(
        format!("{} marks", Path::new(class_name).file_stem().unwrap_or_default().display()),
        Arc::new(move |out, _| {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
            write_marks(&rows.iter().map(graded_or_untested).collect::<Vec<_>>(), out)
        }),
    )
}

/// A student who was not reached before a cancel still has a row, so that no one is missed in the gradebook.
fn graded_or_untested(row: &TableRow) -> GradedRow {
    if let Some(answer) = &row.answer {
        return answer.row.clone();
    }
    let findings = Findings::Program(untested("the grading was cancelled"));
    GradedRow { student: row.student.clone(), file: String::new(), findings }
}

pub fn log_results(table: &Table) -> Export {
    let answers: Vec<_> = table.answers().cloned().collect();
    Export::csv(
        "results",
        Arc::new(move |out, _| {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
            let mut table = CsvTable::new(out)?;
            answers.iter().filter_map(|answer| answer.log()).try_for_each(|checked| table.add(checked))
        }),
    )
}

pub fn feedback(table: &Table) -> FolderExport {
    let answers: Vec<_> = table.answers().cloned().collect();
    FolderExport {
        replaced_suffix: Some(FEEDBACK_SUFFIX),
        fill: Arc::new(move |folder, progress| {
            write_feedback(answers.iter().map(|answer| &answer.row), folder, progress)?;
            Ok(format!("Wrote {} in “{}”.", counted(answers.len(), "feedback file"), name_of(folder)))
        }),
    }
}

pub fn kit(edges: Edges) -> FolderExport {
    FolderExport {
        replaced_suffix: None,
        fill: Arc::new(move |folder, progress| {
            let files = counted(write_kit(folder, edges, progress)?.len(), "file");
            Ok(format!("Wrote a kit of {files} for {edges} edges in “{}”.", name_of(folder)))
        }),
    }
}
