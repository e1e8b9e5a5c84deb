use std::fmt::Display;
use std::io::{self, Write};

use crate::formats::WriteError;
use crate::life::Error;
use crate::life::numbers::printable;

/// Why a command stopped.
pub enum Failure {
    /// Whoever was reading the output has seen enough. That is no error.
    PipeClosed,
    /// `check` has found a wrong grid, and said so.
    Difference,
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// The same failure, with the file that it concerns.
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::PipeClosed | Self::Difference => self,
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

pub fn print_aside(line: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}
