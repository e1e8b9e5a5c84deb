//! The errors of reading and writing pattern files, worded for the user.

use std::{fmt, io};

use super::format::Format;
use crate::life::Error;

/// Why a file could not be read. Its message names the cause and, where there is one, the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    remedy: Option<Remedy>,
}

/// What the user could give that might let the file be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remedy {
    RuleFile,
    Layout,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string(), remedy: None }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Gives the error the line number `line`, unless it already has one.
    pub(crate) fn or_at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// Rewords the error to say that it is in `file`, which the file being opened contains or refers to.
    pub(crate) fn within(self, file: &str) -> Self {
        let remedy = self.remedy.filter(|&remedy| remedy != Remedy::Layout);
        Self { line: None, cause: format!("in {file}, {self}"), remedy }
    }

    /// Marks the error as caused by a missing rule file.
    pub(crate) fn for_want_of_rule(self) -> Self {
        Self { remedy: Some(Remedy::RuleFile), ..self }
    }

    /// Marks the error as one that the user might cure by saying how the text lays out its cells.
    pub(crate) fn about_layout(self) -> Self {
        Self { remedy: Some(Remedy::Layout), ..self }
    }

    /// Whether the text is a drawing or a list that might be read with another layout.
    pub(crate) fn is_about_layout(&self) -> bool {
        self.remedy == Some(Remedy::Layout)
    }

    pub(crate) fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn wants_rule_file(&self) -> bool {
        self.remedy == Some(Remedy::RuleFile)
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
    /// The file would exceed one of Petri's limits, and so could not be opened again.
    #[error("{0}")]
    #[non_exhaustive]
    TooLarge(String),
    /// Writing to the destination failed.
    #[error("{}", plain_words(.0))]
    Io(#[from] io::Error),
}

/// The Windows error codes for sharing and lock violations, which have no `ErrorKind`.
const HELD_OPEN_ON_WINDOWS: [i32; 2] = [32, 33];

fn plain_words(error: &io::Error) -> String {
    if cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD_OPEN_ON_WINDOWS.contains(&code)) {
        return "another program has the file open; close it there and try again".into();
    }
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "that is a folder, not a file".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        io::ErrorKind::PermissionDenied if cfg!(windows) => {
            "permission is denied; the file may be read-only, or another program has the file open".into()
        }
        io::ErrorKind::PermissionDenied => "permission is denied; the file or its folder may be read-only".into(),
        _ => error.to_string(),
    }
}
