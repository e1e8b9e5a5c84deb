use std::fmt::Display;

use crate::life::error::Error;

/// Why a rule file cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Lines count from 1, at the `@RULE` line.
    At { line: usize, cause: String },
    /// It was cancelled, or needs more memory.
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
