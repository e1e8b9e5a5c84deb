//! The `petri run` command, which advances a pattern and prints or saves it.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::RunArguments;
use super::failure::{Failure, warn};
use super::setup::{Input, advance, is_piped, load};
use crate::formats::{self, Extension, FileKind, Format, Notes, disk};
use crate::life::Progress;
use crate::termination::clean_up_at_the_end;
use crate::world::World;

pub fn run(arguments: &RunArguments) -> Result<(), Failure> {
    let mut input = load(&arguments.world)?;
    let format = arguments.format.unwrap_or(input.format.or_rle(input.world.edges()));
    let Some(path) = arguments.output.as_deref().filter(|&path| !is_piped(path)) else {
        print(&mut input, arguments, format, &mut io::stdout().lock())?;
        // Scripts print Life 1.06 just to learn where the live cells are, so it gets no warning about distant cells or
        // lost states.
        if format == Format::Life106 {
            return Ok(());
        }
        if input.world.cells().has_higher_states() && !matches!(format, Format::Rle | Format::Macrocell) {
            warn(format_args!("{} text cannot hold the states above 1; RLE can", format.title()));
        }
        warn_of_other_readers(&input.world, format);
        return Ok(());
    };
    let kind = kind_for(path, format, arguments.format.is_some())?;
    clean_up_at_the_end();
    disk::replace(path, kind.compression(), &Progress::default(), |out| print(&mut input, arguments, kind.format, out))
        .map_err(|failure| failure.about(format_args!("{} was not saved", path.display())))?;
    let losses = formats::losses(&input.world.state(), kind.format);
    if !losses.is_empty() {
        warn(format_args!("a {} file cannot hold {}; RLE can", kind.format.title(), losses.join(" or ")));
    }
    warn_of_other_readers(&input.world, kind.format);
    Ok(())
}

/// Chooses the format and compression for `path`. A known extension overrides `format`. An unknown one is an error
/// unless the user gave `--format`.
fn kind_for(path: &Path, format: Format, is_format_given: bool) -> Result<FileKind, Failure> {
    let (extension, is_compressed) = Extension::of(path);
    let format = match extension {
        Extension::Known(named) => {
            if is_format_given && named != format {
                warn(format_args!("the extension decides the format, so this is written as {}", named.title()));
            }
            named
        }
        Extension::Unknown(extension) if !is_format_given => {
            return Err(Failure::new(format_args!(
                "Petri does not write .{extension} files; use .txt, .rle, .cells, .lif or .mc, or give --format"
            )));
        }
        Extension::Unknown(_) | Extension::Missing => format,
    };
    Ok(FileKind { format, is_compressed })
}

/// Advances the world and writes it to `out`: once at the end, or at each interval of `--every`.
fn print(input: &mut Input, arguments: &RunArguments, format: Format, out: &mut dyn Write) -> Result<(), Failure> {
    let world = &mut input.world;
    let generations = arguments.world.gens;
    let progress = Progress::default();
    let Some(every) = arguments.every else {
        advance(world, generations)?;
        return Ok(formats::write(&world.state(), &input.notes, format, out, &progress)?);
    };
    for index in 0..=generations / every {
        if index > 0 {
            advance(world, every.get())?;
            writeln!(out)?;
        }
        formats::write(&world.state(), &Notes::default(), format, out, &progress)?;
    }
    Ok(())
}

fn warn_of_other_readers(world: &World, format: Format) {
    if let Some(caution) = formats::caution(&world.state(), format) {
        warn(caution);
    }
}
