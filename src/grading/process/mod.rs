//! Runs someone else's program under limits on its time, output and memory.
//!
//! A run's *tree* is the program and every process that it starts. The whole tree is ended however the run ends, and
//! when Petri quits. `unix` and `windows` start and end a tree, `running` lists the trees that are under way, `capture`
//! collects what a tree prints, and `watching` decides when a run is over. The limits guard against mistakes, and are
//! no sandbox: the program has the user's rights.

mod capture;
mod running;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod unix;
mod watching;
#[cfg(windows)]
mod windows;

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use capture::Capture;
use running::RunningTree;
pub use running::end_runs_with_petri;
#[cfg(unix)]
use unix as platform;
use watching::Stop;
#[cfg(windows)]
use windows as platform;

use crate::life::numbers::printable;
use crate::life::{self, Progress};

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const GIB: u64 = 1 << 30;

/// What to run.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// The program and its arguments. No shell reads them. A program with a slash in its name is relative to `folder`,
    /// and any other is looked for on the `PATH`.
    pub words: Vec<OsString>,
    /// The folder in which the program runs.
    pub folder: PathBuf,
    /// The whole of the program's standard input.
    pub input: String,
}

/// How much one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    time: Duration,
    output_bytes: usize,
    /// How much of the end of standard error is kept.
    error_bytes: usize,
    /// The most resident memory for the whole tree. Addresses that are only reserved do not count, since Java, Node and
    /// Go reserve far more than they use.
    memory_bytes: u64,
}

impl Limits {
    pub fn for_a_run(time: Duration) -> Self {
        Self { time, output_bytes: MIB, error_bytes: 8 * KIB, memory_bytes: GIB }
    }

    /// Returns the limits for a compiler. More of its errors are kept, since the first one is the most useful.
    pub fn for_a_build() -> Self {
        Self { time: Duration::from_mins(2), output_bytes: 16 * MIB, error_bytes: 256 * KIB, memory_bytes: 4 * GIB }
    }
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// The program failed. The text is a lower-case clause, such as "it ended with status 3" or "segmentation fault".
    Failed(String),
    /// The caller had seen enough of the output.
    Stopped,
    TimedOut,
    TooMuchOutput,
    TooMuchMemory,
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        if status.success() {
            return Self::Finished;
        }
        let plain = || format!("{PLAIN_EXIT} {}", status.code().unwrap_or(-1));
        Self::Failed(platform::crash_in_words(status).unwrap_or_else(plain))
    }
}

/// What a run printed, and why it ended.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub output: String,
    /// The end of what the program wrote to standard error.
    pub errors: String,
    pub ending: Ending,
}

/// A reason why a program could not be run. What a program does wrong once it has started is an [`Ending`].
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The program with this name is not installed, or is not in the folder.
    #[error("the program \"{}\" was not found", printable(.0))]
    NotFound(String),
    /// The program is there, but the system would not start it.
    #[error("the program \"{}\" could not be started: {reason}", printable(.program))]
    CannotStart {
        /// The first word of the command.
        program: String,
        /// The cause, as a clause.
        reason: String,
    },
    /// The command has no words.
    #[error("the command is empty")]
    EmptyCommand,
    /// Petri could not make a file, a pipe or a thread that the run needs.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The user cancelled the work, or Petri's own work on the grids failed.
    #[error(transparent)]
    Life(#[from] life::Error),
}

/// The start of the clause for a program that chose its own exit status.
const PLAIN_EXIT: &str = "it ended with status";

impl Transcript {
    /// Returns whether the program ended itself with a status other than 0, and at most one line that says why.
    pub fn is_plain_exit(&self) -> bool {
        matches!(&self.ending, Ending::Failed(clause) if clause.starts_with(PLAIN_EXIT))
            && self.errors.trim().lines().count() <= 1
    }
}

/// Runs a program until it ends, passes a limit, or has printed enough.
///
/// `is_enough` is given all the output so far: soon after the program pauses, now and then if it never does, and once
/// more at the limit on time or output. If it accepts, the transcript holds exactly the output that it was given.
pub fn run(
    invocation: &Invocation,
    limits: Limits,
    progress: &Progress,
    mut is_enough: impl FnMut(&str) -> bool,
) -> Result<Transcript, RunError> {
    progress.check()?;
    let (program, arguments) = invocation.words.split_first().ok_or(RunError::EmptyCommand)?;
    let mut command = command_for(program, &invocation.folder)?;
    command.args(arguments);
    let started = RunningTree::start(command, limits.memory_bytes);
    let (tree, child, output) =
        started.map_err(|error| explain_failure_to_start(&error, program, &invocation.folder))?;
    let capture = Capture::start(child, output, &invocation.input, limits)?;

    let stop = watching::watch(&tree, &capture, limits, progress, &mut is_enough);
    watching::end(&tree, &capture);
    tree.release();

    let captured = capture.lock();
    let (output, errors, has_overflowed) = (captured.output(), captured.errors(), captured.has_overflowed);
    drop(captured);
    let ending = match stop? {
        Stop::Enough(output) => return Ok(Transcript { output, errors, ending: Ending::Stopped }),
        Stop::Exit(_) if has_overflowed => Ending::TooMuchOutput,
        Stop::Exit(status) => status.into(),
        Stop::Limit(ending) => ending,
    };
    let is_enough_after_all = matches!(ending, Ending::TimedOut | Ending::TooMuchOutput) && is_enough(&output);
    Ok(Transcript { output, errors, ending: if is_enough_after_all { Ending::Stopped } else { ending } })
}

fn command_for(program: &OsStr, folder: &Path) -> io::Result<Command> {
    // An empty path, which is the parent of a bare file name, stands for the current folder.
    let folder = path::absolute(Path::new(".").join(folder))?;
    let mut command = if is_a_path(program) { Command::new(folder.join(program)) } else { Command::new(program) };
    command.current_dir(folder);
    command.envs([("PYTHONUNBUFFERED", "1"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")]);
    // A backtrace would push a panic's message out of the last lines of the errors.
    command.env_remove("RUST_BACKTRACE");
    Ok(command)
}

fn is_a_path(program: &OsStr) -> bool {
    program.to_string_lossy().contains(path::is_separator)
}

/// Finds the true cause of `error`. The system says "not found" for a missing program, folder or interpreter alike.
fn explain_failure_to_start(error: &io::Error, program: &OsStr, folder: &Path) -> RunError {
    let name = program.to_string_lossy().into_owned();
    let reason = match error.kind() {
        _ if !Path::new(".").join(folder).is_dir() => {
            format!("there is no folder \"{}\" to run it in", printable(folder.to_string_lossy()))
        }
        ErrorKind::NotFound if is_a_path(program) && folder.join(program).is_file() => {
            "the interpreter that it names is missing, or its first line ends with a carriage return".into()
        }
        ErrorKind::NotFound => return RunError::NotFound(name),
        ErrorKind::PermissionDenied => "it is not marked as executable, or you may not run it".into(),
        _ => error.to_string(),
    };
    RunError::CannotStart { program: name, reason }
}
