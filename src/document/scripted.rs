//! Records on a timeline what a script did.
//!
//! The *timeline* is the world's past, as a chain of events. A script's *trail* holds the world at each generation that
//! the script edited, or only at the last of them if the trail grew too large to keep whole.

use super::history::History;
use super::timeline::SaveNeed;
use crate::life::{MemoryBudget, WorldState};
use crate::script::ScriptResult;

/// Adds a script's result to `history`, which must still be at the generation where the script began. Any cells that
/// the user drew or erased while the script ran are also drawn or erased on its result.
pub fn record_script(history: &mut History, ScriptResult { before: base, trail, after }: ScriptResult) {
    // `edited` holds the cells that the user has changed since the script began.
    let edited = history.state().cells.unlike(&base.cells);
    let current = history.state().under_rule(after.rule).cells;
    let is_drawn_on = !edited.is_empty();
    let has_later_edits = history.timeline().last.generation > base.generation;

    let mut states = trail.states.into_iter();
    // The generations before an incomplete trail cannot be replayed, so a new timeline starts at its state.
    if !trail.is_whole
        && let Some(oldest_known) = states.next()
    {
        history.checkpoint();
        history.carry_on_from(oldest_known);
    } else if is_drawn_on || has_later_edits {
        // The script never saw those edits, so they are not part of its past.
        history.record_whole(base, SaveNeed::NothingNew);
    }
    for state in states {
        history.record_whole(state, SaveNeed::Needed);
    }
    history.resume_at(after.clone());
    if is_drawn_on {
        let drawn = current.without(&current.occupied().without(&edited));
        let cells = after.cells.without(&edited).under(&drawn, MemoryBudget::BOUNDLESS).unwrap_or(after.cells.clone());
        history.record_whole(WorldState { cells, ..after }, SaveNeed::Needed);
    }
}
