//! Where Petri keeps its own data, and where it looks for rule files. The window and the commands must agree.

use std::path::{Path, PathBuf};

pub const APP_ID: &str = "petri";

/// Where settings, recovery copies and added rule files go.
pub fn data_folder() -> Option<PathBuf> {
    eframe::storage_dir(APP_ID)
}

/// Where rule files that are opened or pasted go.
pub fn own_rule_folder(data_folder: &Path) -> PathBuf {
    data_folder.join("rules")
}

/// The rule folders of a Golly that is installed in a usual place: the user's own, and then the supplied one.
pub fn gollys_rule_folders() -> Vec<PathBuf> {
    let in_home = [".golly/Rules", "Library/Application Support/Golly/Rules", "AppData/Roaming/Golly/Rules"];
    let supplied = [
        "/usr/share/golly/Rules",
        "/usr/local/share/golly/Rules",
        "/Applications/Golly/Rules",
        "C:/Program Files/Golly/Rules",
    ];
    let own = std::env::home_dir().into_iter().flat_map(|home| in_home.map(|folder| home.join(folder)));
    own.chain(supplied.map(PathBuf::from)).filter(|folder| folder.is_absolute() && folder.is_dir()).collect()
}
