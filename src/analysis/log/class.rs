//! Checks many logs at once, such as those of a class of students.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::assignment::Assignment;
use super::check::check;
use super::report::{Grade, LogReport};
use crate::engine::Jobs;
use crate::formats::{ReadError, disk};
use crate::life::numbers::{printable, to_f64};
use crate::life::{Error, MemoryBudget, Progress};

const MOST_LOGS: usize = 10_000;
/// Logs under this size are checked in parallel.
const SMALL_LOG_BYTES: u64 = 1 << 20;

/// The headings of the columns in a class's table of results.
pub const COLUMNS: [&str; 11] =
    ["log", "result", "generation", "diagnosis", "also", "untested", "steps", "edges", "rows", "columns", "note"];

/// One log's answer.
#[derive(Clone, Debug)]
pub struct Checked {
    pub name: String,
    pub answer: Result<LogReport, ReadError>,
}

impl Checked {
    pub fn grade(&self) -> Grade {
        self.answer.as_ref().map_or(Grade::Unread, LogReport::grade)
    }

    pub fn generation(&self) -> Option<usize> {
        self.answer.as_ref().ok()?.generation()
    }

    /// Returns the result in a few words, such as `Wrong at 3`.
    pub fn result(&self) -> String {
        match (self.grade(), self.generation()) {
            (Grade::Right, _) => "Right".into(),
            (Grade::RightSoFar, _) => "Right so far".into(),
            (Grade::Wrong, _) if self.answer.as_ref().is_ok_and(LogReport::has_crashed) => "Crashed".into(),
            (Grade::Wrong, generation) => format!("Wrong at {}", generation.unwrap_or_default()),
            (Grade::Unread, _) => "Not read".into(),
        }
    }

    pub fn reason(&self) -> String {
        self.answer.as_ref().map_or_else(ToString::to_string, LogReport::reason)
    }
}

/// Replaces each folder among `paths` with its files, except for the starting files.
pub fn logs_among(paths: &[PathBuf], starts: &[PathBuf]) -> Result<Vec<PathBuf>, ReadError> {
    let starts: Vec<PathBuf> = starts.iter().flat_map(|start| start.canonicalize()).collect();
    let mut logs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            logs.push(path.clone());
            continue;
        }
        let mut files = files_in(path)?;
        files.retain(|file| starts.is_empty() || !file.canonicalize().is_ok_and(|file| starts.contains(&file)));
        if files.is_empty() {
            let name = printable(path.display());
            return Err(ReadError::new(format_args!("the folder {name} has no logs of its own")));
        }
        logs.append(&mut files);
    }
    Ok(logs)
}

/// Returns the files of `folder` in order of name, except for hidden files and tables of results.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let mut logs = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if !is_hidden && !path.is_dir() && !is_a_table(&path) {
            logs.push(path);
        }
        if logs.len() > MOST_LOGS {
            return Err(ReadError::new("the folder has more than the limit of 10,000 files"));
        }
    }
    logs.sort_by_cached_key(|path| (natural_order(&disk::name_of(path)), path.clone()));
    Ok(logs)
}

/// Tells whether `path` is a table of results from Petri. A teacher may well save that among the class's logs.
fn is_a_table(path: &Path) -> bool {
    const HEADING_BYTES: u64 = 256;
    let has_the_heading = |file: File| {
        csv::Reader::from_reader(file.take(HEADING_BYTES)).headers().is_ok_and(|heading| heading == COLUMNS.as_slice())
    };
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        && path.is_file()
        && File::open(path).is_ok_and(has_the_heading)
}

/// Returns a sorting key that puts `alice` before `Bob`, and `student2` before `student10`.
pub fn natural_order(name: &str) -> Vec<u8> {
    const MOST_DIGITS: usize = 20;
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { MOST_DIGITS.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| iter::repeat_n(&b'0', padding(run)).chain(run)).copied().collect()
}

/// Checks each file, and passes the answers to `take` in the order of `paths`. The only error is cancellation.
pub fn check_files(
    paths: &[PathBuf],
    assignment: &Assignment,
    budget: MemoryBudget,
    progress: &Progress,
    mut take: impl FnMut(&Path, Result<LogReport, ReadError>) + Send,
) -> Result<(), Error> {
    // When there are several logs, `progress` shows the share of them that are done, and nothing within a log.
    let whole = progress.clone();
    let part = if paths.len() == 1 { progress.clone() } else { Progress::with_hook(move || whole.check()) };
    let check_one = |path: &PathBuf| check(disk::open_file(path)?, assignment, budget, &part);
    // Large logs go one at a time, since each may need the whole budget.
    let is_small = |path: &PathBuf| path.metadata().is_ok_and(|metadata| metadata.len() < SMALL_LOG_BYTES);
    let mut done = 0;
    for run in paths.chunk_by(|one, next| is_small(one) == is_small(next)) {
        let threads = if is_small(&run[0]) { None } else { Some(NonZeroUsize::MIN) };
        let answer_to = |(): &mut (), index: usize| {
            let answer = check_one(&run[index]);
            progress.check().map(|()| answer)
        };
        Jobs { count: run.len(), threads }.run_in_order(
            || (),
            answer_to,
            |index, answer| {
                done += 1;
                progress.report(to_f64(done) / to_f64(paths.len() as u128));
                take(&run[index], answer);
                ControlFlow::Continue(())
            },
        )?;
    }
    Ok(())
}
