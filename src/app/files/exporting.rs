//! Writing something other than the world itself: a picture, a table or a log.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::chooser::PathChooser;
use super::context::FileContext;
use super::lookup::Lookup;
use super::picker::Purpose;
use super::save_plan::Consent;
use super::writing::Writing;
use crate::app::commands::Export;
use crate::app::widgets::{NoReply, Reply, ask, sentence};
use crate::formats::disk;

fn purpose(export: &Export) -> Purpose {
    Purpose::save(&export.name, vec![export.kind])
}

pub struct Exporting {
    export: Export,
    stage: Stage,
}

enum Stage {
    Choosing(PathChooser),
    /// Whether there is a file to replace.
    Looking(PathBuf, Lookup<bool>),
    Confirming(PathBuf),
    Writing(Writing<()>),
}

#[derive(Clone, Copy)]
enum Answer {
    Elsewhere,
    Replace,
}

impl Exporting {
    pub fn new(export: Export, context: &FileContext) -> Self {
        Self { stage: Stage::Choosing(PathChooser::browse(purpose(&export), context)), export }
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.stage, Stage::Writing(_))
    }

    pub fn show(&mut self, ctx: &Context, context: &mut FileContext) -> Reply<PathBuf> {
        let export = &self.export;
        let background = context.background.clone();
        let write = |path: PathBuf| {
            let fill = Arc::clone(&export.fill);
            Stage::Writing(Writing::start(path, &background, move |path, progress| {
                Ok(disk::replace(path, None, progress, |out| fill(out, progress))?)
            }))
        };
        self.stage = match &mut self.stage {
            Stage::Choosing(chooser) => {
                let (path, consent) = chooser.show(ctx, context)?;
                let extension = export.kind.1[0];
                let has_extension = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
                let path = if has_extension { path } else { path.with_added_extension(extension) };
                if consent == Consent::Given && has_extension {
                    write(path)
                } else {
                    Stage::Looking(path.clone(), Lookup::new(&context.background, move || path.exists()))
                }
            }
            Stage::Looking(path, lookup) => {
                let exists = lookup.show(ctx)?;
                if exists { Stage::Confirming(path.clone()) } else { write(path.clone()) }
            }
            Stage::Confirming(path) => {
                let answers = [("Choose another name", Answer::Elsewhere), ("Replace", Answer::Replace)];
                match ask(ctx, "Replace the file?", &format!("“{}” already exists.", path.display()), &answers)? {
                    Answer::Replace => write(path.clone()),
                    Answer::Elsewhere => Stage::Choosing(PathChooser::browse(purpose(export), context)),
                }
            }
            Stage::Writing(writing) => match writing.show(ctx, "Writing")? {
                Ok(()) => return Ok(writing.path.clone()),
                Err(cause) => {
                    let problem = format!("Nothing was written. {}", sentence(cause));
                    Stage::Choosing(PathChooser::again(purpose(export), &writing.path, problem))
                }
            },
        };
        ctx.request_repaint();
        Err(NoReply::Pending)
    }
}
