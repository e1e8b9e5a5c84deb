//! Moves a piece of a world forwards or backwards in time, apart from the rest.

use super::probe::Probe;
use super::repeats::find_loop;
use crate::engine::Settings;
use crate::life::{Cells, Error, MemoryBudget, Progress, WorldState};

/// Returns the cells of `piece` after `generations`, which may be negative.
///
/// Going back gives `None` unless the piece repeats, because nothing else has one definite past. An odd number of
/// generations also gives `None` under a rule whose background blinks, since the cells would be out of step with it.
pub fn advanced(
    piece: &WorldState,
    generations: i64,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Cells>, Error> {
    if piece.rule.alternates() && generations % 2 != 0 {
        return Ok(None);
    }
    let mut probe = Probe::new(Settings::new(budget), progress);
    if generations >= 0 {
        return Ok(Some(probe.after(piece, generations.unsigned_abs().into())?.cells));
    }
    let Some(motion) = find_loop(piece, None, budget, progress)? else { return Ok(None) };
    let laps = generations.div_euclid(motion.period.into());
    let phase = probe.after(piece, generations.rem_euclid(motion.period.into()).unsigned_abs().into())?;
    let cells = phase.cells.moved(motion.shift.times(laps).into());
    cells.occupied().check_limit()?;
    Ok(Some(cells))
}
