//! The file that lists which recovery copies were open as tabs, and in what order. Losing this list loses no edits.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::app::open_world::TabRole;
use crate::document::Slot;
use crate::formats::disk;
use crate::life::Progress;

const FILE: &str = "tabs.json";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedTab {
    /// The name of the tab's recovery copy.
    pub copy: String,
    pub role: TabRole,
    pub is_active: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredTabList {
    version: u32,
    tabs: Vec<ListedTab>,
}

/// Reads the list in `folder`, the folder of the recovery copies. Returns `None` if there is no list that this version
/// can read.
pub fn read(folder: &Path) -> Option<Vec<ListedTab>> {
    let stored: StoredTabList = serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()?;
    (stored.version == VERSION).then_some(stored.tabs)
}

/// Writes the list with `own`, the tabs of this window. The tabs of other windows stay listed for as long as their
/// copies exist.
pub fn write(folder: &Path, own: &[ListedTab]) -> io::Result<()> {
    let mut tabs = read(folder).unwrap_or_default();
    tabs.retain(|tab| own.iter().all(|own| own.copy != tab.copy) && Slot::path_of(folder, &tab.copy).exists());
    tabs.extend_from_slice(own);
    let json = serde_json::to_vec_pretty(&StoredTabList { version: VERSION, tabs })?;
    disk::replace(&folder.join(FILE), None, &Progress::default(), |out| out.write_all(&json))
}
