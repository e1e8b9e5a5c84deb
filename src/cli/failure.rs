//! Defines how a command fails, and prints errors and warnings on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::formats::WriteError;
use crate::life::Error;
use crate::life::numbers::printable;

/// Why a command stopped.
pub enum Failure {
    /// The program that was reading the output has closed the pipe. This does not count as an error.
    PipeClosed,
    /// The command has found that a log or a program is wrong, or has found no synthesis, and has already said so.
    Negative,
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// Puts `subject`, such as a file's name or an option, in front of the failure's message.
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::PipeClosed | Self::Negative => self,
            Self::Message(message) => Self::Message(format!("{}: {message}", printable(subject))),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::PipeClosed,
            error => Self::new(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        WriteError::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

pub fn warn(warning: impl Display) {
    report("warning", warning);
}

pub fn report(kind: &str, message: impl Display) {
    print_aside(&format!("{kind}: {message}"));
}

/// Prints `line` on standard error, apart from the command's output.
pub fn print_aside(line: &str) {
    // A failure is ignored, since with standard error closed there is nowhere to report it.
    let _ = writeln!(io::stderr(), "{line}");
}
