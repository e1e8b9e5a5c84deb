//! Builds and tests a program in a *scratch copy*, which is a temporary folder that is removed afterwards.
//!
//! Trouble that may not be the student's fault, such as a missing compiler, makes the result `Unread`, with no mark.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use super::commands::{Commands, words_for};
use super::language::Language;
use super::program::Program;
use crate::engine::Threads;
use crate::formats::ReadError;
use crate::formats::disk::Unfinished;
use crate::grading::process::{self, Ending, Invocation, Limits, RunError};
use crate::grading::symptoms::shown_errors;
use crate::grading::{Subject, TestReport, TestResult, USUAL_TIMEOUT, examine};
use crate::life::numbers::printable;
use crate::life::{Edges, Error, Progress};

/// An error with one of these in it shows that a tool or a library is missing or too old. A forgotten file of the
/// student's can look the same, but Petri cannot tell which it is.
const SIGNS_OF_A_LACK: [&str; 14] = [
    "No module named",
    "Cannot find module",
    "Cannot find package",
    "Python was not found",
    "Unable to locate a Java Runtime",
    "UnsupportedClassVersionError",
    "xcode-select",
    "unrecognized command",
    "rustup could not choose",
    "error: linker `",
    "failed to download",
    "as a dependency of package",
    "requires rustc",
    "No space left on device",
];

/// What the user has said about how programs are to be tested. `Subject` describes each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestTerms {
    pub edges: Option<Edges>,
    pub input: Option<String>,
    pub timeout: Duration,
}

impl Default for TestTerms {
    fn default() -> Self {
        Self { edges: None, input: None, timeout: USUAL_TIMEOUT }
    }
}

impl TestTerms {
    pub fn subject(&self, command: Vec<OsString>, folder: &Path, parallel_runs: usize) -> Subject {
        let Self { edges, input, timeout } = self.clone();
        Subject { command, folder: folder.into(), input, edges, timeout, parallel_runs }
    }
}

impl Program {
    /// Builds and tests the program, with the user's own rights. The only error is cancellation.
    pub fn test(&self, commands: &Commands, terms: &TestTerms, progress: &Progress) -> Result<TestReport, Error> {
        let outcome = self.test_on_cores(commands, terms, Threads::new(None).count(), progress);
        progress.check()?;
        Ok(outcome.unwrap_or_else(untested))
    }

    pub(super) fn test_on_cores(
        &self,
        commands: &Commands,
        terms: &TestTerms,
        cores: usize,
        progress: &Progress,
    ) -> Result<TestReport, ReadError> {
        if self.language == Language::Other && commands.run.is_empty() {
            return Err(ReadError::new(format_args!("Petri knows no command that runs {}, so give it one", self.main)));
        }
        commands.check()?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = builder.prefix("petri-").tempdir()?;
        let _unfinished = Unfinished::register(scratch.path());
        for file in &self.files {
            progress.check()?;
            file.copy_into(scratch.path())?;
        }
        let build = words_for(&commands.build, self)?;
        let failure = if build.is_empty() { None } else { self.build(build, scratch.path(), progress)? };
        let subject = terms.subject(words_for(&commands.run, self)?, scratch.path(), cores);
        let report = match failure {
            Some(report) => report,
            None => examine(&subject, progress).map_err(|error| self.not_run(&error, &subject.command))?,
        };
        let report = without_folder(report, scratch.path());
        let lack = report.errors.lines().find(|line| SIGNS_OF_A_LACK.iter().any(|sign| line.contains(sign)));
        Ok(match lack {
            Some(line) if report.result == TestResult::Crashed => {
                let cause =
                    format!("it needs something that is neither among its files nor installed ({})", line.trim());
                TestReport { errors: report.errors, ..untested(cause) }
            }
            _ => report,
        })
    }

    /// Runs the build, and returns the program's whole report if it fails.
    fn build(&self, words: Vec<OsString>, folder: &Path, progress: &Progress) -> Result<Option<TestReport>, ReadError> {
        let invocation = Invocation { words, folder: folder.into(), input: String::new() };
        let transcript = process::run(&invocation, Limits::for_a_build(), progress, |_| false)
            .map_err(|error| self.not_run(&error, &invocation.words))?;
        let status = match &transcript.ending {
            Ending::Finished => return Ok(None),
            Ending::Failed(status) => status.as_str(),
            Ending::TooMuchOutput | Ending::Stopped => "the compiler printed more than the limit",
            Ending::TimedOut => return Err(ReadError::new("its build took longer than the limit")),
            Ending::TooMuchMemory => return Err(ReadError::new("its build used more memory than the limit")),
        };
        let lines: Vec<&str> = transcript.errors.lines().chain(transcript.output.lines()).collect();
        let is_error = |line: &&str| ["error", "undefined", "Undefined"].iter().any(|word| line.contains(word));
        let errors = shown_errors(&lines[lines.iter().position(is_error).unwrap_or_default()..]);
        let first = errors.lines().next().unwrap_or(status).trim_start_matches("./").trim_end_matches('.');
        let reason = format!("The program does not compile: {first}.");
        Ok(Some(TestReport::failure(TestResult::Crashed, reason, errors)))
    }

    fn not_run(&self, error: &RunError, words: &[OsString]) -> ReadError {
        match (error, words.first().map(|word| printable(word.display()))) {
            (RunError::NotFound(_), Some(tool)) if !tool.contains(['/', '\\']) => {
                let user = if self.language == Language::Other { "it" } else { self.language.name() };
                ReadError::new(format_args!("{user} needs {tool}, which is not installed or is not on the PATH"))
            }
            _ => ReadError::new(error),
        }
    }
}

/// Takes the path of `folder` out of the names of files in `report`, since the student has never seen that folder.
fn without_folder(mut report: TestReport, folder: &Path) -> TestReport {
    // A program may name the folder with its symbolic links resolved, as Python does on macOS.
    for path in folder.canonicalize().into_iter().chain([folder.to_owned()]) {
        let prefix = path.join("").display().to_string();
        report.reason = report.reason.replace(&prefix, "");
        report.errors = report.errors.replace(&prefix, "");
    }
    report
}

/// Makes the report of a submission that Petri could not try. `cause` is a clause.
pub fn untested(cause: impl Display) -> TestReport {
    TestReport::failure(TestResult::Unread, format!("This work was not tested: {cause}."), String::new())
}
