//! The library's functions for reading and writing pattern files.

use std::io::{Read, Write};

use super::World;
use crate::engine::Settings;
use crate::formats::{self, Format, Notes, ReadError, WriteError};
use crate::life::{MemoryBudget, Progress};

/// What [`read`] found in a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The cells, with the file's rule, edges and generation.
    pub world: World,
    /// The file's name, author and comments.
    pub notes: Notes,
    /// The format that the content turned out to have.
    pub format: Format,
    /// What had to be assumed about a flawed file, in words for its owner.
    pub warnings: Vec<String>,
}

/// Reads a pattern in any [`Format`], in any usual text encoding, gzipped or not.
///
/// # Errors
/// Fails if `source` cannot be read, holds no pattern, has a mistake that leaves its cells in doubt, needs something
/// that Petri does not support, or passes a limit.
pub fn read(source: impl Read) -> Result<Opened, ReadError> {
    let budget = MemoryBudget::of_machine();
    let contents = formats::read(source, budget, &Progress::default())?;
    Ok(Opened {
        world: World::from_state(contents.state, Settings::new(budget)),
        notes: contents.notes,
        format: contents.kind.format,
        warnings: contents.warnings,
    })
}

/// Writes `world` and its `notes`. Only RLE and macrocell hold every rule, kind of edge and generation.
///
/// # Errors
/// Fails if Petri can only read `format`, if the file would be too large to read back, or if writing to `destination`
/// fails.
pub fn write(world: &World, notes: &Notes, format: Format, mut destination: impl Write) -> Result<(), WriteError> {
    formats::write(&world.state(), notes, format, &mut destination, &Progress::default())
}
