//! What a window starts from.

use std::env;
use std::path::{Path, PathBuf};

use super::background::Simulation;
use crate::folders;
use crate::formats::RulePlaces;

/// Everything that a window takes from its surroundings, so that tests can give it their own.
#[derive(Clone, Default)]
pub struct Options {
    pub files: Vec<PathBuf>,
    /// Where settings and recovery copies go. With none, nothing is kept.
    pub data_folder: Option<PathBuf>,
    /// Where to look for rule files after Petri's own folder.
    pub other_rule_folders: Vec<PathBuf>,
    pub working_folder: PathBuf,
    pub program_folder: Option<PathBuf>,
    pub uses_system_dialog: bool,
    /// With none, the budget suits the machine.
    pub memory_mib: Option<u64>,
    /// Takes the place of threads.
    pub simulation: Option<Simulation>,
}

impl Options {
    pub(super) fn rule_places(&self) -> RulePlaces {
        let own = self.data_folder.as_deref().map(folders::own_rule_folder);
        RulePlaces::in_folders(own.iter().chain(&self.other_rule_folders).cloned().collect()).adding_to(own)
    }

    pub(super) fn from_environment(files: Vec<PathBuf>) -> Self {
        Self {
            files,
            data_folder: folders::data_folder(),
            other_rule_folders: folders::gollys_rule_folders(),
            working_folder: env::current_dir().unwrap_or_else(|_| ".".into()),
            program_folder: env::current_exe().ok().and_then(|program| program.parent().map(Path::to_owned)),
            uses_system_dialog: true,
            memory_mib: None,
            simulation: None,
        }
    }
}
