//! The system's file dialog.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rfd::AsyncFileDialog;

use crate::app::background::Background;

const LONGEST_STEM_CHARS: usize = 80;

#[derive(Clone)]
pub enum DialogPurpose {
    Open,
    Folder,
    /// A save suggests the file `name`, and offers `kinds` of file, each as a title and its extensions.
    Save {
        name: String,
        kinds: Vec<(&'static str, &'static [&'static str])>,
    },
}

impl DialogPurpose {
    /// Suggests a name made of `stem` and the extension of the first kind.
    pub fn save(stem: &str, kinds: Vec<(&'static str, &'static [&'static str])>) -> Self {
        let (_, extensions) = kinds[0];
        Self::Save { name: format!("{}.{}", usable_stem(stem), extensions[0]), kinds }
    }
}

/// Makes `stem` short enough and plain enough for a file name on any system.
pub fn usable_stem(stem: &str) -> String {
    stem.chars()
        .take(LONGEST_STEM_CHARS)
        .map(|c| if c.is_control() || "/\\:*?\"<>|".contains(c) { '-' } else { c })
        .collect()
}

/// On Linux the dialog belongs to another program, which is zenity or a desktop portal. Its failure looks the same as
/// Cancel, and it does not change a name's extension when another kind of file is chosen.
pub const IS_DIALOG_FOREIGN: bool = cfg!(not(any(windows, target_os = "macos")));

/// A dialog that the system is showing. Only the user can close it, so its answer must be awaited for as long as it is
/// open.
#[derive(Clone, Default)]
pub struct SystemDialog {
    answer: Arc<OnceLock<Option<PathBuf>>>,
}

impl SystemDialog {
    /// Opens the dialog in `folder`, which must exist. macOS requires this call to be made on the window's thread.
    pub fn open(purpose: &DialogPurpose, folder: &Path, background: &Background) -> Self {
        let mut dialog = AsyncFileDialog::new().set_directory(folder);
        // A click on Petri's window would bury a dialog that had no parent.
        #[cfg(windows)]
        if let Some(window) = crate::app::windows::window() {
            dialog = dialog.set_parent(&window);
        }
        let picked: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
            // The dialog has no filter, because course files often have no extension.
            DialogPurpose::Open => {
                if IS_DIALOG_FOREIGN {
                    // zenity receives only the file name, so the folder is passed as that name, with a final slash.
                    dialog = dialog.set_file_name(folder.join("").display().to_string());
                }
                Box::pin(dialog.set_title("Open").pick_file())
            }
            DialogPurpose::Folder => Box::pin(dialog.set_title("Choose a folder").pick_folder()),
            DialogPurpose::Save { name, kinds } => {
                if !IS_DIALOG_FOREIGN {
                    for (title, extensions) in kinds {
                        dialog = dialog.add_filter(*title, extensions);
                    }
                }
                Box::pin(dialog.set_title("Save").set_file_name(name).save_file())
            }
        };
        let opened = Self::default();
        let answer = Arc::clone(&opened.answer);
        let waker = background.clone();
        let started = background.start(move || {
            let file = pollster::block_on(picked);
            answer.get_or_init(|| file.map(|file| file.path().to_owned()));
            waker.wake();
        });
        if started.is_err() {
            opened.answer.get_or_init(|| None);
        }
        opened
    }

    pub fn is_open(&self) -> bool {
        self.answer.get().is_none()
    }

    /// Returns the path that the user chose, once the dialog has closed with one.
    pub fn chosen_path(&self) -> Option<&Path> {
        self.answer.get()?.as_deref()
    }
}
