//! Stores the rule files that the user opens or pastes in Petri's own rule folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::codec::Contents;
use super::disk::replace;
use super::error::WriteError;
use super::rule_places::{RulePlaces, RuleText, file_name_of, is_built_in};
use crate::life::Progress;

/// If `contents` is a rule file, stores it so that later patterns can name its rule. Adds a warning to `contents` if
/// storing fails or replaces a different file. A file with the name of a built-in rule is not stored.
pub fn keep_rule_file(contents: &mut Contents, places: &RulePlaces, progress: &Progress) {
    let Some(rule) = contents.rule_file.as_ref().filter(|rule| !is_built_in(&rule.name)) else { return };
    let folder = places.own_folder.as_ref().ok_or_else(|| io::Error::other("Petri has no data folder"));
    contents.warnings.extend(match folder.and_then(|folder| install_rule(rule, folder, progress)) {
        Ok(backup) => {
            backup.map(|backup| format!("it replaces another of that name, now kept as {}", backup.display()))
        }
        Err(error) => Some(format!("the rule could not be kept for later: {}", WriteError::from(error))),
    });
}

/// Writes `rule` into `folder`. If a different file of the same name was there, backs it up and returns the backup's
/// path.
fn install_rule(rule: &RuleText, folder: &Path, progress: &Progress) -> io::Result<Option<PathBuf>> {
    let path = folder.join(file_name_of(&rule.name));
    let text = format!("{}\n", rule.text.trim_end());
    fs::create_dir_all(folder)?;
    let backup = match fs::read(&path) {
        Ok(old) if old == text.as_bytes() => return Ok(None),
        Ok(old) => {
            let backup = path.with_added_extension("old");
            fs::write(&backup, old)?;
            Some(backup)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    replace(&path, None, progress, |out| out.write_all(text.as_bytes())).map(|()| backup)
}
