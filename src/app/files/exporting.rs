//! Writing something other than the world itself: a picture, a table or a log.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::{Poll, ready};

use egui::Context;

use super::chooser::{Choice, PathChooser};
use super::context::FileContext;
use super::lookup::Lookup;
use super::picker::Purpose;
use super::writing::{Writing, Written};
use crate::app::commands::Export;
use crate::app::widgets::{ask, sentence};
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
    Cancel,
}

impl Exporting {
    pub fn new(export: Export, context: &FileContext) -> Self {
        Self { stage: Stage::Choosing(PathChooser::browse(purpose(&export), context)), export }
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.stage, Stage::Writing(_))
    }

    /// Ready with `None` if the user has cancelled.
    pub fn show(&mut self, ctx: &Context, context: &mut FileContext) -> Poll<Option<PathBuf>> {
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
                let (path, may_replace) = match chooser.show(ctx, context) {
                    Some(Choice::Picked(path)) => (path, true),
                    Some(Choice::Typed(path)) => (path, false),
                    Some(Choice::Cancelled) => return Poll::Ready(None),
                    None => return Poll::Pending,
                };
                let extension = export.kind.1[0];
                let has_extension = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
                let path = if has_extension { path } else { path.with_added_extension(extension) };
                if may_replace && has_extension {
                    write(path)
                } else {
                    Stage::Looking(path.clone(), Lookup::new(&context.background, move || path.exists()))
                }
            }
            Stage::Looking(path, lookup) => match ready!(lookup.show(ctx)) {
                Some(true) => Stage::Confirming(path.clone()),
                Some(false) => write(path.clone()),
                None => return Poll::Ready(None),
            },
            Stage::Confirming(path) => {
                match ask(
                    ctx,
                    "Replace the file?",
                    &format!("“{}” already exists.", path.display()),
                    &[
                        ("Choose another name", Answer::Elsewhere),
                        ("Replace", Answer::Replace),
                        ("Cancel", Answer::Cancel),
                    ],
                ) {
                    Some(Answer::Replace) => write(path.clone()),
                    Some(Answer::Elsewhere) => Stage::Choosing(PathChooser::browse(purpose(export), context)),
                    Some(Answer::Cancel) => return Poll::Ready(None),
                    None => return Poll::Pending,
                }
            }
            Stage::Writing(writing) => match writing.show(ctx, "Writing") {
                Some(Written::Done(())) => return Poll::Ready(Some(writing.path.clone())),
                Some(Written::Cancelled) => return Poll::Ready(None),
                Some(Written::Failed(cause)) => {
                    let problem = format!("Nothing was written. {}", sentence(cause));
                    Stage::Choosing(PathChooser::again(purpose(export), &writing.path, problem))
                }
                None => return Poll::Pending,
            },
        };
        ctx.request_repaint();
        Poll::Pending
    }
}
