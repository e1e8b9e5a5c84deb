//! Getting a path from the user: by the system's dialog, or by a box in the window.

use std::path::{Path, PathBuf};

use egui::Context;

use super::context::FileContext;
use super::folders::typed_path;
use super::lookup::Lookup;
use super::picker::{Picked, Purpose, pick};
use super::save_plan::Consent;
use crate::app::background::Task;
use crate::app::widgets::{NoReply, Reply, Waiting, choices, dialog, focus_if_free, text_field};

const NO_DIALOG: &str = "This system has no file dialog that works, so type the file's path. Installing zenity or a desktop portal gives you one.";

enum Stage {
    Locating(Lookup<PathBuf>),
    Picking(Task<Picked>, Waiting),
    Typing,
    Resolving(Lookup<PathBuf>),
}

pub struct PathChooser {
    purpose: Purpose,
    stage: Stage,
    text: String,
    /// A file with a bare name is saved here, or in the nearest folder above that exists.
    folder: PathBuf,
    /// Why the user is being asked again.
    problem: Option<String>,
    lacks_dialog: bool,
}

#[derive(Clone, Copy)]
enum Button {
    Accept,
    Browse,
}

impl PathChooser {
    pub fn browse(purpose: Purpose, context: &FileContext) -> Self {
        Self {
            purpose,
            stage: locate(context),
            text: String::new(),
            folder: PathBuf::new(),
            problem: None,
            lacks_dialog: false,
        }
    }

    pub fn again(purpose: Purpose, tried: &Path, problem: String) -> Self {
        Self {
            purpose,
            stage: Stage::Typing,
            text: tried.display().to_string(),
            folder: tried.parent().unwrap_or(tried).into(),
            problem: Some(problem),
            lacks_dialog: false,
        }
    }

    /// The system's dialog asks about replacing a file, and the box does not.
    pub fn show(&mut self, ctx: &Context, context: &mut FileContext) -> Reply<(PathBuf, Consent)> {
        match &mut self.stage {
            Stage::Locating(lookup) => {
                let folder = lookup.show(ctx)?;
                if let Purpose::Save { name, .. } = &self.purpose
                    && self.text.is_empty()
                {
                    self.text = folder.join(name).display().to_string();
                }
                self.lacks_dialog = !context.uses_system_dialog;
                self.stage = if self.lacks_dialog {
                    Stage::Typing
                } else {
                    Stage::Picking(pick(&self.purpose, &folder, &context.background), Waiting::default())
                };
                self.folder = folder;
            }
            Stage::Picking(task, waiting) => {
                let text = "The file dialog is open in a window of its own.";
                let is_abandoned = waiting.show(ctx, "Waiting for your choice", text, None) == NoReply::Cancelled;
                let picked = task.poll().or(is_abandoned.then_some(Ok(Picked::Nothing))).ok_or(NoReply::Pending)?;
                self.stage = Stage::Typing;
                match picked.unwrap_or(Picked::NoDialog) {
                    Picked::Path(path) => return Ok((path, Consent::Given)),
                    Picked::NoDialog => self.lacks_dialog = true,
                    Picked::Cancelled | Picked::Nothing if self.problem.is_some() => {}
                    Picked::Cancelled => return Err(NoReply::Cancelled),
                    Picked::Nothing => {
                        context.doubts_dialog = true;
                        return Err(NoReply::Cancelled);
                    }
                }
            }
            Stage::Typing => match self.path_box(ctx)? {
                Button::Accept => self.stage = self.resolve(context),
                Button::Browse => self.stage = locate(context),
            },
            Stage::Resolving(lookup) => return Ok((lookup.show(ctx)?, Consent::NotAsked)),
        }
        ctx.request_repaint();
        Err(NoReply::Pending)
    }

    fn resolve(&self, context: &FileContext) -> Stage {
        let typed = typed_path(&self.text);
        let folder = self.folder.clone();
        let folders = context.folders.clone();
        Stage::Resolving(if matches!(self.purpose, Purpose::Save { .. }) {
            Lookup::new(&context.background, move || {
                folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder).join(typed)
            })
        } else {
            Lookup::new(&context.background, move || folders.find(&typed))
        })
    }

    fn path_box(&mut self, ctx: &Context) -> Reply<Button> {
        let (title, accept) = match self.purpose {
            Purpose::Open => ("Open a file", "Open"),
            Purpose::Folder => ("Choose a folder", "Choose"),
            Purpose::Save { .. } => ("Save as", "Save file"),
        };
        dialog(ctx, title, 520.0, |ui| {
            if let Some(problem) = &self.problem {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            if self.lacks_dialog {
                ui.weak(NO_DIALOG);
            }
            let field = ui.add(text_field(&mut self.text).hint_text("A name or a path")).accessible_name("File path");
            focus_if_free(&field, &self.text);
            choices(ui, &[(accept, Button::Accept), ("Browse…", Button::Browse)], !self.text.trim().is_empty())
        })
    }
}

fn locate(context: &FileContext) -> Stage {
    let folders = context.folders.clone();
    Stage::Locating(Lookup::new(&context.background, move || folders.start()))
}
