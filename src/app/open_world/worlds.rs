//! The open worlds, in the order of their tabs, and which one is on show.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::announce;
use super::{OpenWorld, TabRole, WorldId};
use crate::app::background::Background;
use crate::app::canvas::Story;
use crate::app::clipboard::Clipboard;
use crate::app::commands::Action;
use crate::app::notices::{Notices, Severity};
use crate::app::preferences::Preferences;
use crate::app::widgets::sentence;
use crate::document::{FileLink, Request, Snapshot, Source};
use crate::formats::{Contents, Format};
use crate::life::{Edges, MemoryBudget, Topology};

/// The most tabs that may be open. Each tab costs a thread and a recovery copy.
pub const MOST_TABS: usize = 100;
/// The active world's budget moves in steps, and this many of them make the whole budget.
const BUDGET_STEPS: u64 = 16;

/// The open worlds. There is always at least one.
pub struct Worlds {
    all: Vec<OpenWorld>,
    active: usize,
    activations: u64,
    background: Background,
}

impl Worlds {
    pub fn new(background: &Background) -> io::Result<Self> {
        let blank = OpenWorld::new(Source::default(), TabRole::Placeholder, None, background)?;
        Ok(Self { all: vec![blank], active: 0, activations: 0, background: background.clone() })
    }

    pub fn all(&self) -> &[OpenWorld] {
        &self.all
    }

    /// Returns how many times a world has been brought to the front, even if it was there already.
    pub fn activations(&self) -> u64 {
        self.activations
    }

    pub fn active_index(&self) -> usize {
        self.active
    }

    pub fn active(&self) -> &OpenWorld {
        &self.all[self.active]
    }

    pub fn active_mut(&mut self) -> &mut OpenWorld {
        &mut self.all[self.active]
    }

    /// Returns a name that tells the tab at `index` from the others. Files of the same name are told apart by their
    /// folders, and other worlds by a number.
    pub fn distinct_name(&self, index: usize) -> String {
        let world = &self.all[index];
        let name = world.snapshot().name();
        let is_namesake = |other: &&OpenWorld| other.snapshot().name() == name;
        let is_ambiguous = self.all.iter().filter(is_namesake).any(|other| folder_of(other) != folder_of(world));
        let number = self.all[..=index].iter().filter(is_namesake).count();
        match folder_of(world).and_then(Path::file_name) {
            Some(folder) if is_ambiguous => format!("{name} in {}", folder.display()),
            None if number > 1 => format!("{name} {number}"),
            _ => name,
        }
    }

    pub fn get_mut(&mut self, id: WorldId) -> Option<&mut OpenWorld> {
        self.all.iter_mut().find(|world| world.id() == id)
    }

    fn index_of(&self, id: WorldId) -> Option<usize> {
        self.all.iter().position(|world| world.id() == id)
    }

    pub fn activate(&mut self, id: WorldId) {
        if let Some(index) = self.index_of(id) {
            self.activate_at(index);
        }
    }

    pub fn activate_at(&mut self, index: usize) {
        self.activations += 1;
        if let Ok([old, new]) = self.all.get_disjoint_mut([self.active, index]) {
            new.canvas.take_over_from(&old.canvas);
            old.hide();
            self.active = index;
        }
    }

    /// Puts `worlds` in the place of the blank one that a window starts with.
    pub fn restore(&mut self, worlds: Vec<OpenWorld>, active: usize) {
        if worlds.is_empty() {
            return;
        }
        self.active = active.min(worlds.len() - 1);
        self.all = worlds;
        for (index, world) in self.all.iter_mut().enumerate() {
            if index != self.active {
                world.hide();
            }
        }
    }

    /// Shows a pattern that has just been read.
    pub fn open(
        &mut self,
        contents: Contents,
        file: Option<FileLink>,
        role: TabRole,
        preferences: &Preferences,
    ) -> Option<&mut OpenWorld> {
        let mut notices = Notices::default();
        let drawn_size = contents.drawn_size();
        let story = Story::of(&contents.notes);
        let source = source_of(contents, file, preferences, &mut notices);
        let world = self.add(source, role)?;
        world.notices = notices;
        world.drawn_size = drawn_size;
        world.canvas.story = story;
        Some(world)
    }

    /// Replaces the world `id` with the new `contents` of its file, as a step that can be undone.
    pub fn reload(&mut self, id: WorldId, contents: Contents, file: FileLink, preferences: &Preferences) {
        if let Some(world) = self.get_mut(id) {
            world.notices.remove_warnings();
            world.notices.withdraw(|action| matches!(action, Action::ShowFileReading(_)));
            world.drawn_size = contents.drawn_size();
            let source = source_of(contents, Some(file), preferences, &mut world.notices);
            world.send(Request::Reload(Box::new(source)));
        }
    }

    /// Records that `snapshot` of the world `id` has been saved to `file`. Any other world that had the same file is
    /// told that it no longer has a copy on disk.
    pub fn mark_saved(&mut self, id: WorldId, snapshot: Arc<Snapshot>, file: FileLink) {
        for world in &mut self.all {
            if world.id() != id && world.snapshot().file.as_ref().is_some_and(|own| own.path == file.path) {
                world.keep_open();
                world.send(Request::FileLost);
            }
        }
        if let Some(world) = self.get_mut(id) {
            world.keep_open();
            world.send(Request::Saved { snapshot, file });
        }
    }

    /// Shows `source` in a new tab, or in a tab that `role` may take over. On failure, this shows a notice and returns
    /// `None`.
    pub fn add(&mut self, source: Source, role: TabRole) -> Option<&mut OpenWorld> {
        // A new preview replaces the old preview, and anything but a placeholder replaces an active placeholder.
        let preview = self.all.iter().position(|world| role == TabRole::Preview && world.role() == TabRole::Preview);
        let is_over_placeholder = role != TabRole::Placeholder && self.active().role() == TabRole::Placeholder;
        let replaced = if is_over_placeholder { Some(self.active) } else { preview };
        let created = if replaced.is_none() && self.all.len() >= MOST_TABS {
            Err(format!("Petri holds up to {MOST_TABS} tabs. Close one first."))
        } else {
            OpenWorld::new(source, role, None, &self.background)
                .map_err(|error| format!("The world could not be opened. {}", sentence(error)))
        };
        let world = match created {
            Ok(world) => world,
            Err(text) => {
                self.active_mut().notices.add(Severity::Error, text);
                return None;
            }
        };
        // A user who opens a new tab for the next preview means to keep the previous preview.
        if is_over_placeholder && let Some(index) = preview {
            self.all[index].keep_open();
        }
        let place = replaced.map_or(self.all.len(), |index| index + 1);
        self.all.insert(place, world);
        if place <= self.active {
            self.active += 1;
        }
        self.activate_at(place);
        if let Some(index) = replaced {
            self.remove(index);
        }
        Some(self.active_mut())
    }

    /// Closes the world `id` without asking about unsaved changes. If it was the only world, a blank one takes its
    /// place.
    pub fn close(&mut self, id: WorldId) {
        let Some(index) = self.index_of(id) else { return };
        if self.all.len() == 1 && self.add(Source::default(), TabRole::Placeholder).is_none() {
            return;
        }
        if index == self.active {
            self.activate_at(if index + 1 < self.all.len() { index + 1 } else { index - 1 });
        }
        self.remove(index);
    }

    /// Removes the world at `index`, which must not be the active world.
    fn remove(&mut self, index: usize) {
        let world = self.all.remove(index);
        if index < self.active {
            self.active -= 1;
        }
        self.background.drop_elsewhere(world);
    }

    /// Returns the active world's memory budget: the whole budget, less what the hidden worlds hold. The result moves
    /// in large steps, since each change makes work for the engine.
    pub fn room(&self) -> MemoryBudget {
        let hidden = self.all.iter().filter(|world| world.id() != self.active().id());
        let held: u64 = hidden.map(|world| world.bytes_asleep).sum();
        let whole = self.background.budget().bytes();
        let step = (whole / BUDGET_STEPS).max(1);
        MemoryBudget::from_bytes(whole.saturating_sub(held / step * step).max(2 * step))
    }

    /// Takes in what other threads have finished for every world, and drives the active world. Returns the seconds
    /// until the next call is due, or `None` if only another thread can make one necessary.
    pub fn update(&mut self, now: f64, clipboard: &mut Clipboard, preferences: &Preferences) -> Option<f64> {
        for (index, world) in self.all.iter_mut().enumerate() {
            let was_scripting = world.script().is_running();
            world.catch_up(now, clipboard);
            if was_scripting && !world.script().is_running() && index != self.active {
                world.hide();
            }
        }
        let room = self.room();
        self.active_mut().set_budget(room);
        self.active_mut().tick(preferences)
    }

    /// Checks every world's file and rule file for changes. This must not be called while Petri is writing one of the
    /// files itself.
    pub fn watch_files(&mut self) {
        for world in &mut self.all {
            world.watch_file();
            world.watch_rule();
        }
    }
}

/// Turns the `contents` of a file into the source of a document, and adds notices about how the file was read. A grid
/// file cannot say what its edges are, so it gets the edges that the user last chose.
fn source_of(contents: Contents, file: Option<FileLink>, preferences: &Preferences, notices: &mut Notices) -> Source {
    if contents.rule_file.is_some() {
        announce::rule_added(notices, &contents, None);
    }
    let is_in_doubt = contents.is_layout_in_doubt();
    let Contents { mut state, notes, kind, warnings, marks, layout, .. } = contents;
    let edges = preferences.grid_edges;
    if let Some(size) = state.topology.size()
        && kind.format == Format::Grid
        && state.topology.edges() == Edges::Dead
        && edges != Edges::Dead
    {
        state.topology = Topology::new(edges, size);
        notices.add(Severity::Passing, format!("Opened with {edges} edges, as you last chose."));
    }
    let is_list = layout.is_some_and(|layout| layout.drawing().is_none());
    let text = match marks {
        Some(marks) => Some(format!("The file was read with {marks}.")),
        None if is_list => Some("The file was read as a list of live cells.".into()),
        None => is_in_doubt.then(|| "Petri had to guess at part of this file.".into()),
    };
    if let Some(text) = text {
        let severity = if warnings.is_empty() { Severity::Passing } else { Severity::Advice };
        match &file {
            Some(file) => {
                notices.offer(severity, text, "Show the reading…", Action::ShowFileReading(file.path.clone()))
            }
            None => notices.add(severity, text),
        }
    }
    announce::warnings(notices, &warnings);
    Source { state, notes, file, ..Source::default() }
}

fn folder_of(world: &OpenWorld) -> Option<&Path> {
    world.snapshot().file.as_ref()?.path.parent()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Simulation;
    use crate::formats::RulePlaces;
    use crate::life::{Pattern, Point, Progress, Rect, WorldState};

    #[test]
    fn what_a_hidden_world_holds_comes_out_of_the_budget_until_it_is_closed() {
        let budget = MemoryBudget::from_mib(4);
        let simulation = Simulation::default();
        let background = Background::new(budget, RulePlaces::default(), Some(simulation.clone()), || ());
        let mut worlds = Worlds::new(&background).unwrap();
        let soup = Pattern::random(Rect::sized(Point::default(), 3200, 3200), 0.5, 1, budget, &Progress::default());
        let source =
            Source { state: WorldState { cells: soup.unwrap().into(), ..WorldState::default() }, ..Source::default() };
        let large = worlds.add(source, TabRole::Own).unwrap().id();
        worlds.add(Source::default(), TabRole::Own);
        while simulation.waiting() > 0 {
            simulation.run(0);
        }
        worlds.update(0.0, &mut Clipboard::new(background), &Preferences::default());
        assert!(worlds.room() <= MemoryBudget::from_mib(3));
        worlds.close(large);
        assert_eq!(worlds.room(), budget);
    }

    #[test]
    fn one_tab_too_many_is_refused() {
        let background = Background::new(MemoryBudget::default(), RulePlaces::default(), None, || ());
        let mut worlds = Worlds::new(&background).unwrap();
        let added = (0..=MOST_TABS).take_while(|_| worlds.add(Source::default(), TabRole::Own).is_some());
        assert_eq!(added.count(), MOST_TABS);
    }
}
