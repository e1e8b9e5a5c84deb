//! The error that reading or compiling a `.rule` file returns.

use std::fmt::Display;

use crate::life::error::Error;

/// Why a rule file cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The file has a mistake at `line`. The `@RULE` line is line 1.
    At { line: usize, cause: String },
    /// Compiling was cancelled, or needed more memory than the budget allows.
    Unfinished(Error),
}

impl Flaw {
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self::At { line, cause: cause.to_string() }
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::Unfinished(error)
    }
}
