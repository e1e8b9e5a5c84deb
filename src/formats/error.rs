use std::{fmt, io};

use super::format::Format;
use crate::life::Error;

/// Why a file could not be read. Its message names the cause and, where there is one, the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(plain_words(&error))
    }
}

/// Why a world could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Petri reads this format but does not write it.
    #[error("Petri reads {} files but does not write them", .0.title())]
    ReadOnlyFormat(Format),
    /// The file would pass a limit, so that it could not be opened again.
    #[error("{0}")]
    #[non_exhaustive]
    TooLarge(String),
    /// The destination failed.
    #[error("{}", plain_words(.0))]
    Io(#[from] io::Error),
}

fn plain_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "that is a folder, not a file".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        io::ErrorKind::PermissionDenied => "permission is denied; the file or its folder may be read-only".into(),
        _ => error.to_string(),
    }
}
