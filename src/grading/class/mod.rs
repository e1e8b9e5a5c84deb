//! Gets from what students hand in to their marks.
//!
//! A *download* is the zip or folder that holds a whole class's work, and a *submission* is one student's part of it.
//! `files` lists a download without unpacking it, `layout` and `gradescope` say whose each file is, and `download`
//! holds the result. `program` finds a submission's `language` and `main_file` from its `source` code, and `scratch`
//! builds and tests it with the user's `commands`. `marking` does that, or checks the `logs`, for the whole class.
//! Each student gets a `row`, which `export` writes out. `neighbours` gathers the files of a program that is tested
//! alone.

mod commands;
mod download;
mod export;
mod files;
mod gradescope;
mod java;
mod language;
mod layout;
mod logs;
mod main_file;
mod marking;
mod neighbours;
mod program;
mod row;
mod scratch;
mod source;
#[cfg(test)]
mod tests;

pub use commands::{Commands, CommandsByLanguage};
pub use download::{Class, Submission, is_class_download};
pub use export::{write_feedback, write_marks};
pub use language::Language;
pub use layout::{FEEDBACK_SUFFIX, Student};
pub use program::Program;
pub use row::{Findings, GradedRow, class_summary, commonest_mistake};
pub use scratch::{TestTerms, untested};
