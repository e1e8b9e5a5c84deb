//! Writes the log of a right program, for comparison with a wrong one.

use std::io::Write;

use crate::engine::Settings;
use crate::formats::{self, Format, Notes, WriteError};
use crate::life::{MemoryBudget, Progress, WorldState};
use crate::world::World;

/// Writes the log that a right program prints: `start`, and then a grid for each of `generations`.
pub fn write_reference(
    start: &WorldState,
    generations: u32,
    budget: MemoryBudget,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let mut world = World::from_state(start.clone(), Settings::new(budget));
    for generation in 0..=generations {
        if generation > 0 {
            world.advance_until(1, progress, None).map_err(std::io::Error::other)?;
            writeln!(out)?;
        }
        formats::write(&world.state(), &Notes::default(), Format::Grid, out, progress)?;
        progress.report(f64::from(generation) / f64::from(generations.max(1)));
    }
    Ok(())
}
