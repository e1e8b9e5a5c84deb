//! Gets a path from the user, by the system's dialog or by a box in the window.
//!
//! That box is the *path box*, in which the user types the path.

use std::mem;
use std::path::{Path, PathBuf};

use egui::Context;

use super::conversation::{Cancelled, Conversation, Interruption};
use super::folders::{Folders, typed_path};
use super::picker::{DialogPurpose, IS_DIALOG_FOREIGN, SystemDialog};
use super::save_plan::Consent;
use crate::app::widgets::{Reply, Waiting, choices, dialog, focus_if_free, text_field};

const DIALOG_IS_OPEN: &str =
    "The file dialog is open in a window of its own. What you choose there counts even if you go back to Petri first.";

pub struct ChosenPath {
    pub path: PathBuf,
    /// The system's dialog asks before a file is replaced, and the path box does not.
    pub consent: Consent,
}

/// Asks for a path in the system's dialog, or in the path box if there is no dialog or the user prefers to type.
pub async fn choose_path(conversation: &Conversation, purpose: DialogPurpose) -> Result<ChosenPath, Cancelled> {
    let folder = starting_folder(conversation).await?;
    if wants_system_dialog(conversation).await {
        if let Some(chosen) = pick(conversation, &purpose, &folder).await {
            return Ok(chosen);
        }
        // On Linux a dialog that fails looks the same as Cancel, so there the user is offered the path box.
        if !IS_DIALOG_FOREIGN {
            return Err(Cancelled);
        }
        conversation.stand_aside(Interruption::NoPath).await;
        // The user may have started a run meanwhile, and what is saved must not change while its name is typed.
        if matches!(purpose, DialogPurpose::Save { .. }) {
            conversation.with(|window| window.worlds.active_mut().pause()).await;
        }
    }
    let text = suggested_path(&purpose, &folder);
    type_path(conversation, PathBox { purpose, text, folder, problem: None }).await
}

/// Asks for another path in the path box, which shows the `problem` with the path that was `tried`.
pub async fn choose_path_again(
    conversation: &Conversation,
    purpose: DialogPurpose,
    tried: &Path,
    problem: String,
) -> Result<ChosenPath, Cancelled> {
    let folder = tried.parent().unwrap_or(tried).into();
    type_path(conversation, PathBox { purpose, text: tried.display().to_string(), folder, problem: Some(problem) })
        .await
}

fn suggested_path(purpose: &DialogPurpose, folder: &Path) -> String {
    match purpose {
        DialogPurpose::Save { name, .. } => folder.join(name).display().to_string(),
        DialogPurpose::Open | DialogPurpose::Folder => String::new(),
    }
}

pub async fn folders(conversation: &Conversation) -> Folders {
    conversation.with(|window| window.files.folders.clone()).await
}

async fn starting_folder(conversation: &Conversation) -> Result<PathBuf, Cancelled> {
    let folders = folders(conversation).await;
    conversation.look_up(move || folders.start()).await
}

async fn wants_system_dialog(conversation: &Conversation) -> bool {
    conversation.with(|window| !mem::take(&mut window.files.types_next_path) && window.files.uses_system_dialog).await
}

/// Shows the system's dialog, and returns `None` if it closes without a path. If the user goes back to the window
/// first, the conversation stands aside until the dialog gives a path.
async fn pick(conversation: &Conversation, purpose: &DialogPurpose, folder: &Path) -> Option<ChosenPath> {
    let dialog = SystemDialog::open(purpose, folder, &conversation.background);
    let watched = dialog.clone();
    let mut waiting = Waiting::default();
    let closed = conversation.show(move |window| {
        if !watched.is_open() {
            return Ok(());
        }
        Err(waiting.show_with_button(window.ctx, "Waiting for your choice", DIALOG_IS_OPEN, None, "Back to Petri"))
    });
    if closed.await.is_err() {
        conversation.stand_aside(Interruption::DialogLeftOpen(dialog.clone())).await;
    }
    Some(ChosenPath { path: dialog.chosen_path()?.into(), consent: Consent::Given })
}

/// Shows the path box until the user accepts a typed path, or chooses one through its Browse button.
async fn type_path(conversation: &Conversation, mut path_box: PathBox) -> Result<ChosenPath, Cancelled> {
    loop {
        let mut shown = path_box.clone();
        let (button, text) = conversation.show(move |window| Ok((shown.show(window.ctx)?, shown.text.clone()))).await?;
        path_box.text = text;
        if button == PathBoxButton::Accept {
            let folders = folders(conversation).await;
            let path = conversation.look_up(move || path_box.full_path(&folders)).await?;
            return Ok(ChosenPath { path, consent: Consent::NotAsked });
        }
        path_box.folder = starting_folder(conversation).await?;
        if path_box.text.is_empty() {
            path_box.text = suggested_path(&path_box.purpose, &path_box.folder);
        }
        if wants_system_dialog(conversation).await
            && let Some(chosen) = pick(conversation, &path_box.purpose, &path_box.folder).await
        {
            return Ok(chosen);
        }
    }
}

/// The dialog in which the user types a path.
#[derive(Clone)]
struct PathBox {
    purpose: DialogPurpose,
    text: String,
    /// A file with a bare name is saved here, or in the nearest folder above that exists.
    folder: PathBuf,
    /// Why the user is being asked again.
    problem: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PathBoxButton {
    Accept,
    Browse,
}

impl PathBox {
    fn show(&mut self, ctx: &Context) -> Reply<PathBoxButton> {
        let (title, accept) = match self.purpose {
            DialogPurpose::Open => ("Open a file", "Open"),
            DialogPurpose::Folder => ("Choose a folder", "Choose"),
            DialogPurpose::Save { .. } => ("Save as", "Save file"),
        };
        dialog(ctx, title, 520.0, |ui| {
            if let Some(problem) = &self.problem {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            let field = ui.add(text_field(&mut self.text).hint_text("A name or a path")).accessible_name("File path");
            focus_if_free(&field, &self.text);
            let buttons = [(accept, PathBoxButton::Accept), ("Browse…", PathBoxButton::Browse)];
            choices(ui, &buttons, !self.text.trim().is_empty())
        })
    }

    /// Returns the file that the typed text means. This reads the disk.
    fn full_path(&self, folders: &Folders) -> PathBuf {
        let typed = typed_path(&self.text);
        if matches!(self.purpose, DialogPurpose::Save { .. }) {
            self.folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&self.folder).join(typed)
        } else {
            folders.find(&typed)
        }
    }
}
