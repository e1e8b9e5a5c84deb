//! Chooses and reads the recovery copies that come back as tabs when Petri starts.
//!
//! A recovery copy is a file that holds one tab's world. The tab list is a file that names the copies of the open tabs.

use std::path::{Path, PathBuf};

use super::tab_list::{self, ListedTab};
use crate::app::open_world::TabRole;
use crate::document::{Recovered, RecoveryError, Slot, Summary, is_same_file};
use crate::life::{Error, MemoryBudget, Progress};

pub struct RestoredTab {
    pub slot: Slot,
    pub recovered: Recovered,
    pub role: TabRole,
}

#[derive(Default)]
pub struct Restored {
    pub tabs: Vec<RestoredTab>,
    pub active: usize,
    pub warnings: Vec<String>,
}

/// Brings back each copy that is in the tab list or has unsaved edits, and removes the rest. Copies that another window
/// is using are left alone. If there is no tab list (release 1 wrote none), the latest copy counts as listed.
///
/// The files `about_to_open` are wanted as they are on disk, so their tabs come back only if they are unsaved.
pub fn restore(folder: &Path, about_to_open: &[PathBuf], budget: MemoryBudget, progress: &Progress) -> Restored {
    let orphans = Slot::claim_orphans(folder);
    let own_tab = |slot: &Slot| ListedTab { copy: slot.name(), role: TabRole::Own, is_active: false };
    let list = tab_list::read(folder).unwrap_or_else(|| orphans.iter().take(1).map(own_tab).collect());
    let mut wanted = Vec::new();
    for slot in orphans.into_iter().rev() {
        // A copy whose summary cannot be read may hold unsaved work, so it is kept. The second loop warns about it.
        let summary = slot.summary().unwrap_or(Summary { is_unsaved: true, file: None });
        let place = list.iter().position(|tab| tab.copy == slot.name());
        let is_reopened =
            summary.file.is_some_and(|file| about_to_open.iter().any(|path| is_same_file(path, &file.path)));
        if summary.is_unsaved || (place.is_some() && !is_reopened) {
            wanted.push((place, summary.is_unsaved, slot));
        } else {
            slot.remove();
        }
    }
    wanted.sort_by_key(|(place, ..)| place.unwrap_or(usize::MAX));

    let mut restored = Restored::default();
    let mut room = budget.bytes();
    for (place, is_unsaved, slot) in wanted {
        let listed = place.map(|place| &list[place]);
        match slot.read(MemoryBudget::from_bytes(room), progress) {
            Ok(recovered) => {
                let source = &recovered.source;
                room = room.saturating_sub(source.later.as_ref().unwrap_or(&source.state).cells.stored_bytes());
                if listed.is_none_or(|tab| tab.is_active) {
                    restored.active = restored.tabs.len();
                }
                let role = match listed {
                    Some(tab) if !is_unsaved => tab.role,
                    _ => TabRole::Own,
                };
                restored.tabs.push(RestoredTab { slot, recovered, role });
            }
            Err(error) => restored.warnings.push(handle_unread(slot, &error)),
        }
    }
    restored
}

/// Keeps or sets aside a copy that could not be read, and returns a warning that says what became of it.
fn handle_unread(slot: Slot, error: &RecoveryError) -> String {
    let fate = match error {
        RecoveryError::Unfinished(Error::Cancelled) => {
            return "The tabs that were not opened are kept for next time.".into();
        }
        RecoveryError::Unfinished(_) => "It is kept for next time.".into(),
        RecoveryError::Newer | RecoveryError::Damaged(_) => match slot.set_aside() {
            Ok(aside) => format!("It was set aside as {}.", aside.display()),
            Err(error) => format!("It could not be set aside: {error}."),
        },
    };
    format!("A world's recovery copy {error}. {fate}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::document::{Source, View};
    use crate::life::Topology;
    use crate::testing::{drawn, state_of};

    fn write_copy(folder: &Path, picture: &str, is_unsaved: bool) -> Slot {
        let slot = Slot::fresh(folder).unwrap();
        let source =
            Source { state: state_of(&drawn(picture, 0, 0), Topology::Unlimited), is_unsaved, ..Source::default() };
        slot.write(&source, View { centre: [0; 2], fraction: [0.5; 2], zoom: 1.0 }, &Progress::default()).unwrap();
        slot
    }

    fn restore_all(folder: &Path) -> Restored {
        restore(folder, &[], MemoryBudget::default(), &Progress::default())
    }

    fn populations(restored: &Restored) -> Vec<u128> {
        restored.tabs.iter().map(|tab| tab.recovered.source.state.population()).collect()
    }

    #[test]
    fn listed_tabs_and_unsaved_work_come_back_and_nothing_else_piles_up() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let in_use = write_copy(folder, "XXXXX", true);
        let listed = ["XX", "X"].map(|picture| ListedTab {
            copy: write_copy(folder, picture, false).name(),
            role: TabRole::Own,
            is_active: false,
        });
        tab_list::write(folder, &listed).unwrap();
        write_copy(folder, "XXX", true);
        write_copy(folder, "XXXX", false);
        fs::write(folder.join("stray.lock"), "").unwrap();

        let second_window = restore_all(folder);
        assert_eq!(populations(&second_window), [2, 1, 3]);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 4 * 2 + 1, "four copies, their locks, and the list");
        assert!(restore_all(folder).tabs.is_empty());
        drop(in_use);
        assert_eq!(populations(&restore_all(folder)), [5]);
    }

    #[test]
    fn a_version_1_list_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let json = r#"{"version": 1, "tabs": [{"copy": "0a", "role": "preview", "is_active": true}]}"#;
        fs::write(folder.path().join("tabs.json"), json).unwrap();
        let expected = ListedTab { copy: "0a".into(), role: TabRole::Preview, is_active: true };
        assert_eq!(tab_list::read(folder.path()), Some(vec![expected]));
    }

    #[test]
    fn a_copy_that_is_only_too_large_stays_where_it_is() {
        let folder = tempfile::tempdir().unwrap();
        write_copy(folder.path(), "X", true);
        let restored = restore(folder.path(), &[], MemoryBudget::from_bytes(1), &Progress::default());
        assert!(restored.warnings.concat().contains("kept for next time"));
        assert_eq!(populations(&restore_all(folder.path())), [1]);
    }

    #[test]
    fn damaged_and_newer_copies_are_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = Slot::path_of(folder.path(), &write_copy(folder.path(), "X", true).name());
        let whole = fs::read(&path).unwrap();
        let mut newer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut newer, b"Petri recovery 99\n").unwrap();
        for (bytes, cause) in
            [(whole[..whole.len() - 5].to_vec(), "damaged"), (newer.finish().unwrap(), "newer version")]
        {
            fs::write(&path, &bytes).unwrap();
            let restored = restore_all(folder.path());
            assert!(restored.tabs.is_empty() && restored.warnings.concat().contains(cause), "{:?}", restored.warnings);
            assert!(!path.exists());
            assert_eq!(fs::read(path.with_extension("set-aside")).unwrap(), bytes);
        }
    }
}
