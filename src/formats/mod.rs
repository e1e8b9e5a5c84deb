//! Reads and writes pattern files. A reader either reads a file correctly or says why it cannot.

mod apgcode;
mod archive;
mod codec;
mod collection;
mod detect;
#[cfg(feature = "program")]
pub mod disk;
pub(crate) mod drawing;
mod drawn_rows;
mod embedded_rules;
mod error;
mod format;
mod golly;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod notes;
#[cfg(feature = "program")]
mod own_rules;
mod passage;
pub(crate) mod picture;
mod post;
mod reading;
mod rle;
mod rule_places;
mod run_sink;
mod runs;
#[cfg(test)]
mod tests;
mod text;
mod viewer;
mod writing;

pub(crate) use codec::write;
pub(crate) use collection::read;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub use notes::Notes;
#[cfg(feature = "program")]
pub(crate) use {
    apgcode::is_code as is_apgcode, apgcode::strips as apgcode_strips, archive::is_hidden_name,
    archive::unreadable_zip, codec::Contents, collection::Collection, collection::Decoded, collection::Unpacked,
    collection::decode_either, collection::preview, collection::read_with, collection::unpack,
    detect::names_its_format, format::Extension, format::FileKind, own_rules::keep_rule_file, reading::Reading,
    rule_places::RulePlaces, text::Lines, text::decode, text::decode_start, text::to_text, viewer::Alignment,
    viewer::Annotation, viewer::AnnotationKind, viewer::AnnotationStyle, viewer::Annotations, viewer::Appearance,
    viewer::Opening, viewer::Place, viewer::without_scripts, writing::caution, writing::check_writable,
    writing::losses,
};
