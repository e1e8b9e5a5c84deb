//! The name and comments that head a copy for a forum.
//!
//! A *verdict* says what becomes of some cells, and from which generation. An *apgcode* is the standard identifier of a
//! repeating object.

use std::sync::Arc;

use crate::app::open_world::OpenWorld;
use crate::app::timed_verdict::TimedVerdict;
use crate::formats::Notes;
use crate::life::numbers::grouped;

/// Returns notes that are true of what is copied. The world's own notes describe all of its pattern, so a selected part
/// of it, or an object that it has turned into, is headed by what it is and where it came from.
pub fn forum_notes(world: &OpenWorld) -> Arc<Notes> {
    let snapshot = world.snapshot();
    let Some(selection) = &world.canvas.editor.selection else { return Arc::clone(&snapshot.notes) };
    let selected = world.canvas.aim.current_selection();
    let is_all_selected = match selection.shape() {
        None => snapshot.state.alive().bounds().is_none_or(|bounds| selection.bounds().encloses(bounds)),
        Some(_) => selected.is_some_and(|selected| selected.start.population() == snapshot.state.population()),
    };
    let has_turned_into_an_object = selected.is_some_and(|selected| apgcode_of(selected).is_some())
        && world.verdict().found().is_some_and(|whole| !holds_from_the_start(whole));
    if is_all_selected && !has_turned_into_an_object {
        return Arc::clone(&snapshot.notes);
    }

    let mut notes = Notes::default();
    let mut comments = Vec::new();
    if let Some(selected) = selected {
        let is_named = holds_from_the_start(selected) || selected.finding.emitter.is_some();
        let name = if is_named { selected.identity.name } else { None };
        notes.name = name.or(apgcode_of(selected)).unwrap_or_default().into();
        if let (Some(apgcode), Some(motion)) = (apgcode_of(selected), selected.finding.motion()) {
            comments.push(format!("{apgcode}: {}", motion.in_words().replace(" · ", ", ")));
        }
    }
    let Notes { name, author, .. } = &*snapshot.notes;
    if !name.is_empty() {
        let credit = if author.is_empty() { String::new() } else { format!(" by {author}") };
        comments.push(format!("Taken from generation {} of \"{name}\"{credit}.", grouped(snapshot.state.generation)));
    }
    notes.comments = comments.join("\n");
    Arc::new(notes)
}

/// Whether the verdict is true of the cells as they were given, and not only of a later generation.
fn holds_from_the_start(verdict: &TimedVerdict) -> bool {
    verdict.finding.state.generation == verdict.start.generation
}

/// Returns the apgcode of the cells as they are, and never that of something that they will only become.
fn apgcode_of(verdict: &TimedVerdict) -> Option<&str> {
    if !holds_from_the_start(verdict) {
        return None;
    }
    verdict.identity.figures.as_ref()?.apgcode.as_deref()
}
