//! Reads and writes run-length encoded (RLE) files, with Golly's extensions for position, generation and bounded
//! worlds.

mod header;
mod read;
mod write;

pub use header::{is_body, is_header, parse as parse_header};
pub use read::read;
pub use write::write;
