//! The program under test, and one run of it on one grid.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::dialogue::Dialogue;
use super::process::{self, Ending, Invocation, Limits, RunError, Transcript};
use crate::formats::disk::Unfinished;
use crate::life::{Edges, Progress};

pub const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

/// A program to test, with what the user has said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The program and its arguments. No shell reads them.
    pub command: Vec<OsString>,
    /// The folder in which the program runs.
    pub folder: PathBuf,
    /// What to type to the program, or `None` if Petri should find that out.
    pub input: Option<String>,
    /// The edges that the program should have, or `None` if any kind will do.
    pub edges: Option<Edges>,
    /// The time allowed for one run.
    pub timeout: Duration,
    /// How many runs may be under way at once.
    pub parallel_runs: usize,
}

impl Subject {
    /// Runs the program on the grid file whose text is `grid`, and ends it once `is_enough` accepts its output.
    /// The output in the transcript, like the output that `is_enough` is given, has no unfinished last line.
    pub(super) fn run(
        &self,
        dialogue: &Dialogue,
        grid: &str,
        progress: &Progress,
        mut is_enough: impl FnMut(&str) -> bool,
    ) -> Result<Transcript, RunError> {
        // A short name in the program's own folder fits a small buffer, has no spaces, and is seen inside a container.
        let mut builder = tempfile::Builder::new();
        builder.prefix("petri").suffix(".txt").rand_bytes(4);
        let mut file = builder.tempfile_in(&self.folder).or_else(|_| builder.tempfile())?;
        let _unfinished = Unfinished::register(file.path());
        file.write_all(grid.as_bytes())?;
        // The file is closed, since a program on Windows may not be able to open it otherwise.
        let path = file.into_temp_path();
        let folder = std::path::absolute(&self.folder)?;
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        let invocation = Invocation {
            words: dialogue.words(&self.command, &name),
            folder: self.folder.clone(),
            input: dialogue.input(&name, grid),
        };
        let limits = Limits::for_a_run(self.timeout);
        let mut transcript = process::run(&invocation, limits, progress, |output| is_enough(whole_lines(output)))?;
        if !matches!(transcript.ending, Ending::Finished | Ending::Failed(_)) {
            transcript.output.truncate(whole_lines(&transcript.output).len());
        }
        Ok(transcript)
    }
}

fn whole_lines(output: &str) -> &str {
    &output[..output.rfind('\n').map_or(0, |end| end + 1)]
}
