//! Saving, with one question first if something would be lost.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::chooser::PathChooser;
use super::context::FileContext;
use super::lookup::Lookup;
use super::picker::Purpose;
use super::save_plan::{Consent, Plan, Target, proposed_stem, usual_format};
use super::writing::Writing;
use crate::app::commands::Action;
use crate::app::notices::{Notices, Severity};
use crate::app::open_world::{OpenWorld, WorldId, Worlds};
use crate::app::widgets::{NoReply, Reply, Waiting, ask, sentence};
use crate::document::{FileLink, Lineage, Snapshot, Stamp};
use crate::formats::disk::name_of;
use crate::formats::{Format, disk};
use crate::life::Edges;
use crate::life::numbers::compact;

/// Which generation to save.
#[derive(Clone, Copy)]
pub enum Part {
    InView,
    LastEdit,
    /// The one that holds the user's work: the last edit, unless the file is already of the generation in view.
    Work,
}

impl Part {
    pub fn of(self, snapshot: &Arc<Snapshot>) -> Arc<Snapshot> {
        let generation = snapshot.state.generation;
        let is_files_generation = snapshot.lineage == Lineage::Descended
            && snapshot.file.as_ref().is_some_and(|file| file.generation == generation);
        match self {
            Self::LastEdit => Arc::new(snapshot.at_last_edit()),
            Self::Work if snapshot.hides_an_edit() || !is_files_generation => Arc::new(snapshot.at_last_edit()),
            Self::Work | Self::InView => Arc::clone(snapshot),
        }
    }
}

#[derive(Clone)]
pub enum Destination {
    /// The user is asked if there is none that can be written.
    OwnFile,
    Ask,
    Named(PathBuf, Consent),
}

pub struct Saving {
    world: WorldId,
    part: Part,
    /// To propose, if the user has chosen one.
    format: Option<Format>,
    stage: Stage,
}

enum Stage {
    /// Until the snapshot has every edit.
    CatchingUp(Destination, Waiting),
    Choosing(PathChooser),
    Planning(Lookup<Option<Plan>>),
    Asking(Box<Plan>),
    Writing(Arc<Snapshot>, Writing<FileLink>),
}

#[derive(Clone, Copy)]
enum Answer {
    Safely,
    Elsewhere,
    AsAsked,
}

impl Saving {
    pub fn new(world: WorldId, part: Part, destination: Destination, format: Option<Format>) -> Self {
        Self { world, part, format, stage: Stage::CatchingUp(destination, Waiting::default()) }
    }

    /// For a target that the user has already agreed to.
    pub fn to(target: &Target, world: WorldId, part: Part, context: &FileContext) -> Self {
        Self { world, part, format: None, stage: write(target, context) }
    }

    pub fn world(&self) -> WorldId {
        self.world
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.stage, Stage::Writing(..))
    }

    pub fn show(&mut self, ctx: &Context, context: &mut FileContext, worlds: &mut Worlds) -> Reply<()> {
        let world = worlds.get_mut(self.world).ok_or(NoReply::Cancelled)?;
        world.pause();
        let snapshot = self.part.of(world.snapshot());
        let format = self.format.unwrap_or_else(|| usual_format(&snapshot));
        let choosing = |context: &mut FileContext| {
            if let Some(folder) = snapshot.file.as_ref().and_then(|file| file.path.parent()) {
                context.folders.last = Some(folder.into());
            }
            Stage::Choosing(PathChooser::browse(purpose(&snapshot, format), context))
        };
        self.stage = match &mut self.stage {
            Stage::CatchingUp(_, waiting) if world.is_behind() => return Err(wait_for(world, waiting, ctx)),
            Stage::CatchingUp(Destination::Ask, _) => choosing(context),
            Stage::CatchingUp(Destination::OwnFile, _) => {
                Stage::Planning(Lookup::new(&context.background, move || Plan::for_own_file(&snapshot)))
            }
            Stage::CatchingUp(Destination::Named(path, consent), _) => {
                let path = path.clone();
                let consent = *consent;
                Stage::Planning(Lookup::new(&context.background, move || {
                    Some(Plan::for_name(&snapshot, &path, format, consent))
                }))
            }
            Stage::Choosing(chooser) => {
                let (path, consent) = chooser.show(ctx, context)?;
                Stage::CatchingUp(Destination::Named(path, consent), Waiting::default())
            }
            Stage::Planning(lookup) => match lookup.show(ctx)? {
                Some(plan) if plan.has_concerns() => Stage::Asking(Box::new(plan)),
                Some(plan) => write(&plan.asked, context),
                None => choosing(context),
            },
            Stage::Asking(plan) => match question(ctx, plan)? {
                Answer::Safely => write(&plan.safe, context),
                Answer::AsAsked => write(&plan.asked, context),
                Answer::Elsewhere => choosing(context),
            },
            Stage::Writing(written, writing) => match writing.show(ctx, "Saving")? {
                Ok(file) => {
                    context.remember(&file.path);
                    announce_saved(&mut world.notices, written, &file);
                    worlds.mark_saved(self.world, Arc::clone(written), file);
                    return Ok(());
                }
                Err(cause) => {
                    let name = name_of(&writing.path);
                    let problem = format!("“{name}” was not saved, and any old file is as it was. {}", sentence(cause));
                    Stage::Choosing(PathChooser::again(purpose(&snapshot, format), &writing.path, problem))
                }
            },
        };
        ctx.request_repaint();
        Err(NoReply::Pending)
    }
}

/// Says what `world` is still busy with.
pub fn wait_for(world: &OpenWorld, waiting: &mut Waiting, ctx: &Context) -> NoReply {
    match world.long_work() {
        Some(work) => waiting.show(ctx, "One moment", &work.activity, Some(work.fraction)),
        None => waiting.show(ctx, "One moment", "Petri is finishing what you last asked for.", None),
    }
}

fn question(ctx: &Context, plan: &Plan) -> Reply<Answer> {
    let mut answers = vec![("Save as new file", Answer::Safely), ("Choose a name…", Answer::Elsewhere)];
    answers.extend(plan.insisting_label().map(|label| (label, Answer::AsAsked)));
    ask(ctx, "Save as a new file?", &plan.in_words(), &answers)
}

fn write(target: &Target, context: &FileContext) -> Stage {
    let Target { snapshot, path, kind, replaces } = target.clone();
    let writing = Writing::start(path, &context.background, move |path, progress| {
        if path.is_file() && Stamp::of(path) != replaces {
            return Err(io::Error::other("another program has just changed it").into());
        }
        disk::save(path, &snapshot.state, &snapshot.notes, kind, progress)?;
        Ok(FileLink {
            path: path.into(),
            kind,
            stamp: Stamp::of(path),
            generation: snapshot.state.generation,
            loss: None,
        })
    });
    Stage::Writing(Arc::clone(&target.snapshot), writing)
}

fn announce_saved(notices: &mut Notices, snapshot: &Snapshot, file: &FileLink) {
    let mut text = vec![format!("Saved {}.", file.path.display())];
    let edges = snapshot.state.topology.edges();
    if file.kind.format == Format::Grid && matches!(edges, Edges::Wrap | Edges::Mirror) {
        text.push(format!("A grid file does not record the {edges} edges."));
    }
    match snapshot.unsaved_edit_behind() {
        Some(edited) => {
            let saved = compact(file.generation);
            text.push(format!("It holds generation {saved}, and not what you drew at generation {}.", compact(edited)));
            notices.offer(Severity::Advice, text.join(" "), "Save that too", Action::SaveLastEdit);
        }
        None => notices.add(Severity::Passing, text.join(" ")),
    }
}

fn purpose(snapshot: &Snapshot, format: Format) -> Purpose {
    let mut formats = Format::WRITABLE;
    formats.sort_by_key(|&other| other != format);
    Purpose::save(&proposed_stem(snapshot), formats.map(|format| (format.title(), format.extensions())).into())
}
