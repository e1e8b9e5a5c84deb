//! The system's file dialog.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rfd::AsyncFileDialog;

use crate::app::background::{Background, Task};

#[derive(Clone)]
pub enum Purpose {
    Open,
    Folder,
    /// With a file name to suggest, and the kinds of file on offer as title and extensions.
    Save {
        name: String,
        kinds: Vec<(&'static str, &'static [&'static str])>,
    },
}

impl Purpose {
    /// The first kind is the one suggested.
    pub fn save(stem: &str, kinds: Vec<(&'static str, &'static [&'static str])>) -> Self {
        Self::Save { name: format!("{}.{}", usable_stem(stem), kinds[0].1[0]), kinds }
    }
}

/// `stem`, short enough and plain enough for a file name on any system.
pub fn usable_stem(stem: &str) -> String {
    stem.chars().take(80).map(|c| if c.is_control() || "/\\:*?\"<>|".contains(c) { '-' } else { c }).collect()
}

/// Nobody sees a dialog and cancels it sooner than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);
/// There the dialog is another program's, zenity's or a portal's. It can fail without a word, and it does not change a
/// name's extension when another kind of file is chosen.
const IS_DIALOG_FOREIGN: bool = cfg!(not(any(windows, target_os = "macos")));

pub enum Picked {
    Path(PathBuf),
    Cancelled,
    /// It was cancelled, or it failed after a while. The two look alike.
    Nothing,
    NoDialog,
}

/// With no dialog to show, rfd answers exactly as if it had been cancelled, and only logs the difference.
struct FailureListener(AtomicUsize);

static FAILURES: FailureListener = FailureListener(AtomicUsize::new(0));

impl log::Log for FailureListener {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("with zenity") {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}

pub fn listen_for_failures() {
    if log::set_logger(&FAILURES).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

/// Call on the window's thread, with a `folder` that exists.
pub fn pick(purpose: &Purpose, folder: &Path, background: &Background) -> Task<Picked> {
    let failures = || FAILURES.0.load(Ordering::Relaxed);
    let failures_before = failures();
    let started = Instant::now();
    let mut dialog = AsyncFileDialog::new().set_directory(folder);
    let picked: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
        // No filter, since course files often have no extension.
        Purpose::Open => {
            if IS_DIALOG_FOREIGN {
                // zenity is told only the file name, so that has to name the folder.
                dialog = dialog.set_file_name(folder.join("").display().to_string());
            }
            Box::pin(dialog.set_title("Open").pick_file())
        }
        Purpose::Folder => Box::pin(dialog.set_title("Choose a folder").pick_folder()),
        Purpose::Save { name, kinds } => {
            for (title, extensions) in kinds.iter().filter(|_| !IS_DIALOG_FOREIGN) {
                dialog = dialog.add_filter(*title, extensions);
            }
            Box::pin(dialog.set_title("Save").set_file_name(name).save_file())
        }
    };
    Task::spawn(&background.open_ended(), move |_| {
        Ok(match pollster::block_on(picked) {
            Some(file) => Picked::Path(file.path().to_owned()),
            None if !IS_DIALOG_FOREIGN => Picked::Cancelled,
            None if failures() > failures_before || started.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
            None => Picked::Nothing,
        })
    })
}
