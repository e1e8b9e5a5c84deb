//! From the options that every command shares to a world.

use std::io;
use std::path::Path;

use super::arguments::WorldArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use crate::engine::Settings;
use crate::formats::{self, Format, Notes, disk};
use crate::life::numbers::{counted, grouped};
use crate::life::{Edges, Error, MemoryBudget, State, Topology};
use crate::world::World;

pub struct Input {
    pub world: World,
    pub notes: Notes,
    pub format: Format,
}

/// Applies every option but `--gens`.
pub fn load(arguments: &WorldArguments) -> Result<Input, Failure> {
    let budget = arguments.memory.map_or_else(MemoryBudget::default, |mib| MemoryBudget::from_mib(mib.get()));
    let is_piped = arguments.file == Path::new("-");
    let source = if is_piped { "standard input".into() } else { arguments.file.display().to_string() };
    let contents = with_progress("Reading", |progress| {
        if is_piped {
            formats::read(io::stdin().lock(), budget, progress)
        } else {
            disk::open(&arguments.file, budget, progress)
        }
    });
    let contents = contents.map_err(|error| Failure::new(error).about(&source))?;
    for warning in &contents.warnings {
        warn(format_args!("{source}: {warning}"));
    }
    let mut state = reshaped(&contents.state, arguments)?;
    state.rule = arguments.rule.unwrap_or(state.rule);
    let mut world = World::from_state(state);
    world.set_settings(Settings {
        engine: arguments.engine,
        threads: arguments.threads,
        budget,
        ..Settings::default()
    });
    Ok(Input { world, notes: contents.notes, format: contents.kind.format })
}

fn reshaped(state: &State, arguments: &WorldArguments) -> Result<State, Failure> {
    let topology = match (arguments.edges.unwrap_or(state.topology.edges()), arguments.size) {
        (Edges::Unlimited, None) => Topology::UNLIMITED,
        (Edges::Unlimited, Some(_)) => {
            return Err(Failure::new("--size needs a bounded world: add --edges dead, wrap or mirror"));
        }
        (edges, size) => Topology::new(edges, size.map_or_else(|| state.tight_size(), Ok)?),
    };
    let reshaped = state.reshaped(topology);
    let dropped = state.pattern.population() - reshaped.pattern.population();
    if dropped > 0 {
        warn(format_args!("dropped {} outside the grid", counted(dropped, "cell")));
    }
    Ok(reshaped)
}

pub fn advance(world: &mut World, generations: u128) -> Result<(), Failure> {
    with_progress("Running", |progress| world.advance_until(generations, progress, None)).map_err(|error| {
        let advice = if matches!(error, Error::OutOfMemory { .. }) { "; raise it with --memory" } else { "" };
        Failure::new(format_args!("after generation {}, {error}{advice}", grouped(world.generation())))
    })
}
