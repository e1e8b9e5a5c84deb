//! Counts and lists the objects in the world or in the selection.
//!
//! A click on a row starts a *visit*, which selects one object of that kind. Each further click selects the next one.
//!
//! A *census* is the count of the objects by kind. A *member* is one object of a kind.

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;

use super::listing::{ListedObject, ObjectListing, picture_of};
use crate::analysis::{Census, NO_CENSUS, bounds_of, census, most_cells};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, Facts};
use crate::app::render::Miniatures;
use crate::app::widgets::sentence;
use crate::document::Selection;
use crate::life::numbers::{compact, counted, grouped};
use crate::life::{MemoryBudget, Rect, WorldState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CountedPart {
    #[default]
    Whole,
    Selection,
}

#[derive(Default)]
pub struct ObjectCounting {
    /// The census of a world, or of the part of it inside a selection.
    counted: BackgroundQuery<(WorldState, Option<Selection>), Counted>,
    listing: ObjectListing,
    visit: Option<ObjectVisit>,
    /// The selection that the user made. The census keeps to this selection while a visit selects an object.
    selection: Option<Selection>,
}

struct Counted {
    census: Census,
    /// An entry for each kind of object, followed by one for each kind of emitter (a gun, a puffer or a rake).
    entries: Arc<[ListedObject]>,
}

/// The kind that was last clicked, identified by its apgcode and its description, and which of its members is selected.
struct ObjectVisit {
    apgcode: Option<String>,
    kind: String,
    member: usize,
    cells: Rect,
}

impl Counted {
    fn new(census: Census) -> Self {
        let objects = census
            .kinds
            .iter()
            .map(|kind| ListedObject::of_object(kind.object(), kind.name, kind.members.len() as u64));
        let emitters = census.emitters.iter().map(|alike| ListedObject {
            name: alike.name,
            apgcode: None,
            kind: alike.emitter.in_brief(),
            motion: alike.emitter.motion,
            count: alike.members.len() as u64,
            picture: picture_of(&alike.members[0].cells),
        });
        Self { entries: objects.chain(emitters).collect(), census }
    }

    /// Finds a member of the entry at index `place`, as it is `since` generations after the census. `member` wraps
    /// round. Returns the wrapped index and the member's bounds.
    fn find(&self, place: usize, member: usize, since: i64) -> Option<(usize, Rect)> {
        if let Some(kind) = self.census.kinds.get(place) {
            let member = member % kind.members.len();
            return Some((member, bounds_of(&kind.members[member].at(since))?));
        }
        let members = &self.census.emitters.get(place - self.census.kinds.len())?.members;
        let member = member % members.len();
        let shift = members[member].motion.shift_in(u32::try_from(since).unwrap_or(0));
        Some((member, bounds_of(&members[member].cells)?.moved(shift.x, shift.y)))
    }
}

impl ObjectCounting {
    pub fn put_away(&mut self) {
        self.counted.clear();
    }

    pub fn update(&mut self, facts: &Facts, part: CountedPart, background: &Background) {
        self.visit.take_if(|visit| Some(Selection::from(visit.cells)) != facts.selection);
        if self.visit.is_none() {
            self.selection.clone_from(&facts.selection);
        }
        let state = &facts.snapshot.state;
        let selection = self.selection.as_ref().or(facts.selection.as_ref());
        let part = selection.filter(|_| part == CountedPart::Selection).cloned();
        self.counted.retain(|(_, asked)| *asked == part);
        let is_current = |(asked, _): &(WorldState, _)| asked.is_clone_of(state);
        // During a run every census is out of date before it ends, so it must be allowed to finish.
        if !facts.is_running {
            self.counted.cancel_unless(is_current);
        }
        self.counted.ask(&(state.clone(), part), is_current, background, |(state, part), background, progress| {
            let cells = part.map_or_else(|| state.cells.clone(), |part| part.cells_of(&state.cells));
            let world = WorldState { cells, ..state }.as_two_states().ok_or_else(|| sentence(NO_CENSUS))?;
            census(&world, background.budget(), &background.pace(Duration::MAX, progress))
                .map(Counted::new)
                .map_err(sentence)
        });
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, miniatures: &mut Miniatures, budget: MemoryBudget) {
        let most = most_cells(budget);
        let answer = match self.counted.answer() {
            None => Err(String::from("Counting…")),
            Some((_, Err(cause))) => Err(cause.clone()),
            Some((_, Ok(found))) if found.census.other_cells > most as u128 => {
                Err(format!("A census takes up to {} cells. Select a part to count that.", grouped(most)))
            }
            Some(((state, _), Ok(found))) => Ok((state, found)),
        };
        let (state, found) = match answer {
            Ok(answer) => answer,
            Err(words) => {
                ui.weak(words);
                return;
            }
        };
        let objects: u64 = found.entries.iter().map(|entry| entry.count).sum();
        ui.label(format!("{} at generation {}", counted(objects, "object"), compact(state.generation)));
        if found.census.other_cells > 0 {
            let others = counted(found.census.other_cells, "other cell");
            ui.weak(format!("and {others}, still changing, or in an object that is too large or too slow to count."));
        }
        let visited = self.visit.as_ref().and_then(|visit| {
            let is_it = |entry: &ListedObject| entry.apgcode == visit.apgcode && entry.kind == visit.kind;
            Some((found.entries.iter().position(is_it)?, visit.member))
        });
        let Some(place) = self.listing.show(ui, controls, &found.entries, visited, miniatures) else { return };
        let next = visited.filter(|&(visited, _)| visited == place).map_or(0, |(_, member)| member + 1);
        // The census may be some generations old, and a spaceship will have moved since then.
        let since =
            i64::try_from(controls.facts.snapshot.state.generation.saturating_sub(state.generation)).unwrap_or(0);
        if let Some((member, cells)) = found.find(place, next, since) {
            let entry = &found.entries[place];
            self.visit = Some(ObjectVisit { apgcode: entry.apgcode.clone(), kind: entry.kind.clone(), member, cells });
            controls.push(Action::Reveal(cells));
        }
    }
}
