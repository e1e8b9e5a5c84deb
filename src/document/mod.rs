//! A world being worked on: edits, undo, rewind, its file and its recovery copy. It is all plain synchronous code.

mod checkpoints;
mod document;
mod edit;
mod file_standing;
mod history;
mod lifting;
mod recovery;
mod request;
mod scripted;
mod snapshot;
mod source;
mod stride;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;

pub use document::Document;
pub use edit::{Edit, Part, PasteMode};
pub use recovery::{Recovered, RecoveryError, Slot, Summary, View, decode as decode_recovery};
pub use request::{Effect, Report, Request, RunId};
pub use snapshot::{Ending, Snapshot};
pub use source::{FileLink, Lineage, Source, Stamp, is_same_file};
pub use timeline::EventId;
