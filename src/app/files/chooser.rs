//! Getting a path from the user: by the system's dialog, or by a box in the window.

use std::mem;
use std::path::{Path, PathBuf};

use egui::Context;

use super::context::{FileContext, Interruption};
use super::folders::typed_path;
use super::lookup::Lookup;
use super::picker::{IS_DIALOG_FOREIGN, Purpose, SystemDialog};
use super::save_plan::Consent;
use crate::app::widgets::{NoReply, Reply, Waiting, choices, dialog, focus_if_free, text_field};

const DIALOG_IS_OPEN: &str =
    "The file dialog is open in a window of its own. What you choose there counts even if you go back to Petri first.";

enum Stage {
    Locating(Lookup<PathBuf>),
    Picking(SystemDialog, Waiting),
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
    /// The user opened the system's dialog from the path box, and returns to the box if the dialog gives no path.
    returns_to_box: bool,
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
            returns_to_box: false,
        }
    }

    pub fn again(purpose: Purpose, tried: &Path, problem: String) -> Self {
        Self {
            purpose,
            stage: Stage::Typing,
            text: tried.display().to_string(),
            folder: tried.parent().unwrap_or(tried).into(),
            problem: Some(problem),
            returns_to_box: false,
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
                let is_typed = mem::take(&mut context.types_next_path) || !context.uses_system_dialog;
                self.stage = if is_typed {
                    Stage::Typing
                } else {
                    Stage::Picking(SystemDialog::open(&self.purpose, &folder, &context.background), Waiting::default())
                };
                self.folder = folder;
            }
            Stage::Picking(dialog, waiting) if dialog.is_open() => {
                let no_reply =
                    waiting.show_with_button(ctx, "Waiting for your choice", DIALOG_IS_OPEN, None, "Back to Petri");
                if no_reply == NoReply::Cancelled {
                    context.interruption = Some(Interruption::DialogLeftOpen(dialog.clone()));
                }
                return Err(no_reply);
            }
            Stage::Picking(dialog, _) => {
                if let Some(path) = dialog.chosen_path() {
                    return Ok((path.into(), Consent::Given));
                }
                self.stage = Stage::Typing;
                if !self.returns_to_box {
                    context.interruption = IS_DIALOG_FOREIGN.then_some(Interruption::NoPath);
                    return Err(NoReply::Cancelled);
                }
            }
            Stage::Typing => match self.path_box(ctx)? {
                Button::Accept => self.stage = self.resolve(context),
                Button::Browse => {
                    self.returns_to_box = true;
                    self.stage = locate(context);
                }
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
