//! Brings the data folder into line with what the window wants it to hold.
//!
//! The folder holds the settings, a *recovery copy* of each tab's world, and a list of the open tabs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::tab_list::{self, ListedTab};
use crate::app::open_world::{OpenWorld, TabRole, WorldId};
use crate::app::preferences::Preferences;
use crate::document::{EventId, FileLink, Slot, Snapshot, View};
use crate::formats::{Notes, WriteError};
use crate::life::Progress;

pub const SETTINGS: &str = "settings.json";
pub const RECOVERY: &str = "recovery";

/// What the data folder should hold.
#[derive(Clone)]
pub struct Wanted {
    pub preferences: Preferences,
    /// The open tabs, or `None` until the tabs of the last session have been restored.
    pub tabs: Option<Vec<WantedTab>>,
}

#[derive(Clone)]
pub struct WantedTab {
    pub id: WorldId,
    pub role: TabRole,
    pub is_active: bool,
    pub version: Version,
    pub snapshot: Arc<Snapshot>,
    /// This progress is cancelled when the tab is closed, so that nobody waits for a copy that is about to be removed.
    pub progress: Progress,
}

impl PartialEq for WantedTab {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && self.role == other.role
            && self.is_active == other.is_active
            && self.version == other.version
    }
}

/// A summary of a world that is enough to tell whether its recovery copy is out of date. It holds on to no cells.
#[derive(Clone, PartialEq)]
pub struct Version {
    pub work: UserWork,
    generation: u128,
    view: View,
}

/// The part of a version that could not be got back by running or scrolling.
#[derive(Clone, PartialEq)]
pub struct UserWork {
    last_event: EventId,
    notes: Arc<Notes>,
    file: Option<Arc<FileLink>>,
    is_unsaved: bool,
}

impl Version {
    pub fn of(world: &OpenWorld) -> Self {
        let snapshot = world.snapshot();
        let work = UserWork {
            last_event: snapshot.ending.event,
            notes: Arc::clone(&snapshot.notes),
            file: snapshot.file.clone(),
            is_unsaved: snapshot.is_unsaved,
        };
        Self { work, generation: snapshot.state.generation, view: world.canvas.view() }
    }
}

/// A recovery copy on disk.
pub struct KeptCopy {
    pub slot: Slot,
    pub version: Version,
}

/// The messages for the user about the parts of the last write that failed.
#[derive(Clone, Default, PartialEq)]
pub struct Failures {
    pub settings: Option<String>,
    pub copies: Option<String>,
}

/// Writes the data folder. The writer remembers what is on disk, so whatever fails is tried again at the next write.
pub struct StorageWriter {
    folder: PathBuf,
    preferences: Preferences,
    copies: BTreeMap<WorldId, KeptCopy>,
    list: Vec<ListedTab>,
}

impl StorageWriter {
    pub fn new(folder: &Path, preferences: Preferences) -> Self {
        Self { folder: folder.into(), preferences, copies: BTreeMap::new(), list: Vec::new() }
    }

    /// Takes charge of copies that are already on disk, which belong to restored tabs.
    pub fn adopt(&mut self, copies: Vec<(WorldId, KeptCopy)>) {
        self.copies.extend(copies);
    }

    pub fn write(&mut self, wanted: &Wanted) -> Failures {
        let settings = self.write_settings(&wanted.preferences).err();
        let copies = wanted.tabs.as_ref().and_then(|tabs| self.write_tabs(tabs).err());
        Failures {
            settings: settings
                .map(|cause| format!("The settings could not be saved: {cause}. Petri will keep trying.")),
            copies: copies
                .map(|cause| format!("The recovery copy could not be written: {cause}. Save your work to keep it.")),
        }
    }

    fn write_settings(&mut self, preferences: &Preferences) -> io::Result<()> {
        if *preferences != self.preferences {
            fs::create_dir_all(&self.folder)?;
            preferences.save_changes(&self.preferences, &self.folder.join(SETTINGS))?;
            self.preferences = preferences.clone();
        }
        Ok(())
    }

    /// Removes the copies of closed tabs, writes those that are out of date, and then writes the list of tabs.
    fn write_tabs(&mut self, tabs: &[WantedTab]) -> Result<(), WriteError> {
        for (_, closed) in self.copies.extract_if(.., |id, _| tabs.iter().all(|tab| tab.id != *id)) {
            closed.slot.remove();
        }
        // Unsaved edits go first, in case the process has only a moment left. One failure does not stop the rest.
        let (unsaved, saved): (Vec<_>, Vec<_>) = tabs.iter().partition(|tab| tab.snapshot.is_unsaved);
        let outcomes: Vec<_> = unsaved.into_iter().chain(saved).map(|tab| self.write_copy(tab)).collect();
        let listed = |tab: &WantedTab| {
            Some(ListedTab { copy: self.copies.get(&tab.id)?.slot.name(), role: tab.role, is_active: tab.is_active })
        };
        let list: Vec<ListedTab> = tabs.iter().filter_map(listed).collect();
        let listing = if list == self.list { Ok(()) } else { tab_list::write(&self.folder.join(RECOVERY), &list) };
        if listing.is_ok() {
            self.list = list;
        }
        outcomes.into_iter().chain([listing.map_err(WriteError::from)]).collect()
    }

    fn write_copy(&mut self, tab: &WantedTab) -> Result<(), WriteError> {
        // A write commits its `Progress`, which cannot be cancelled after that. So each write gets a new one that
        // checks the tab's.
        let closing = tab.progress.clone();
        let progress = Progress::with_hook(move || closing.check());
        let write = |slot: &Slot| slot.write(&tab.snapshot.to_source(), tab.version.view, &progress);
        let folder = self.folder.join(RECOVERY);
        let outcome = match self.copies.get_mut(&tab.id) {
            Some(copy) if copy.version == tab.version => Ok(()),
            Some(copy) => {
                fs::create_dir_all(folder)?;
                write(&copy.slot).map(|()| copy.version = tab.version.clone())
            }
            None => {
                let slot = Slot::fresh(&folder)?;
                let outcome = write(&slot);
                match outcome {
                    Ok(()) => _ = self.copies.insert(tab.id, KeptCopy { slot, version: tab.version.clone() }),
                    Err(_) => slot.remove(),
                }
                outcome
            }
        };
        // A tab that has been closed no longer needs its copy, so a failure does not count.
        if tab.progress.check().is_err() { Ok(()) } else { outcome }
    }
}
