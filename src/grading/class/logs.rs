//! Checks the logs in one submission. A *log* is what a student's Life program printed.

use super::files::{HandedFile, stem_and_extension};
use crate::analysis::log::{Assignment, Checked, Grade, check};
use crate::life::{MemoryBudget, Progress};

pub const LOG_EXTENSIONS: [&str; 5] = ["txt", "log", "out", "text", ""];
const OTHER_STEMS: [&str; 6] = ["readme", "license", "licence", "makefile", "cmakelists", "requirements"];

pub fn may_be_a_log(file: &HandedFile) -> bool {
    let stem = stem_and_extension(file.name()).0.to_lowercase();
    LOG_EXTENSIONS.contains(&file.extension().as_str()) && !OTHER_STEMS.contains(&stem.as_str())
}

/// Returns the worst answer for the logs among `files`. A file that cannot be read as a log counts only if no other
/// can, since it is probably a starting grid or a note.
pub fn worst_log(
    files: &[HandedFile],
    assignment: &Assignment,
    budget: MemoryBudget,
    progress: &Progress,
) -> Option<Checked> {
    let checked = files.iter().filter(|file| may_be_a_log(file)).map(|file| {
        let answer = file.read().and_then(|bytes| check(bytes.as_slice(), assignment, budget, progress));
        Checked { name: file.path.clone(), answer }
    });
    checked.max_by_key(|checked| (checked.grade() != Grade::Unread, checked.grade()))
}
