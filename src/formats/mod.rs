//! Bytes to cells and back. A file is read rightly, or the reader says why not.

mod apgcode;
mod codec;
mod detect;
pub(crate) mod disk;
mod error;
mod format;
mod golly;
mod grid;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod notes;
mod plaintext;
mod reading;
mod rle;
mod runs;
#[cfg(test)]
mod tests;
mod text;
mod writing;

pub(crate) use apgcode::strips as apgcode_strips;
pub(crate) use codec::{Contents, read, write};
pub use detect::names_its_format;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub(crate) use format::{Extension, FileKind};
pub use notes::Notes;
pub(crate) use text::decode;
pub(crate) use writing::{check_writable, losses};
