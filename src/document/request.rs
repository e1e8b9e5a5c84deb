//! What goes into a document, and what comes out.

use std::sync::Arc;
use std::time::Duration;

use super::edit::Edit;
use super::snapshot::Snapshot;
use super::source::{FileLink, Source};
use super::undo::StepId;
use crate::formats::Notes;
use crate::life::numbers::compact;
use crate::life::{Error, MemoryBudget, Rect, Symmetry, WorldState};
use crate::script::ScriptResult;

/// Names one press of Run, or one jump, so that all its slices make one step to undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunId(pub u64);

#[derive(Clone, Debug)]
pub enum Request {
    Edit(Edit),
    /// Empties the world and its notes, and starts again from generation 0.
    Clear,
    /// Like `Clear`, with a random soup in `rect`.
    RandomRestart {
        rect: Rect,
        density: f64,
        seed: u64,
        symmetry: Symmetry,
    },
    /// Puts what the file now holds in the world's place.
    Reload(Box<Source>),
    SetNotes(Notes),
    ApplyScript(Box<ScriptResult>),
    Step,
    /// Up to `generations`, for about `slice`. With no count, as many as possible. It never passes `stop_at`.
    Run {
        run: RunId,
        generations: Option<u128>,
        slice: Duration,
        stop_at: Option<u128>,
    },
    Back,
    /// To any generation from the start on, reached before or not.
    GoTo {
        run: RunId,
        generation: u128,
    },
    /// To the starting cells, under the rule and topology of now. Edits made on the way from there are dropped.
    Reset,
    Undo,
    /// Undoes that step, and all that came after it.
    UndoThrough(StepId),
    Redo,
    /// The document was written to `file`, as it stood in `snapshot`.
    Saved {
        snapshot: Arc<Snapshot>,
        file: FileLink,
    },
    /// The file has been deleted or replaced, so nothing is saved.
    FileLost,
    /// Gives back the engine's memory and most checkpoints, until they are needed again.
    Sleep,
    SetBudget(MemoryBudget),
}

/// What a request does to a world, which decides how it gets on with a run, a jump and a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Changes cells or notes where they are.
    Edit,
    /// Changes the rule or the topology.
    Reshape,
    /// Starts again from new cells, which a run should go on with.
    Refill,
    /// Puts another world in this one's place.
    Replace,
    /// Moves by one generation.
    Step,
    /// Goes back to how things were, or forwards again.
    Retrace,
    /// A slice of a run or a jump.
    Playback,
    /// Leaves the world as it is.
    Bookkeeping,
}

impl Effect {
    /// Whether the user has made something, which must not be lost.
    pub fn is_work(self) -> bool {
        match self {
            Self::Edit | Self::Reshape | Self::Refill | Self::Replace => true,
            Self::Step | Self::Retrace | Self::Playback | Self::Bookkeeping => false,
        }
    }

    /// Whether the result of a script that began earlier could still be applied afterwards.
    pub fn fits_beside_a_script(self) -> bool {
        match self {
            Self::Edit | Self::Bookkeeping => true,
            Self::Reshape | Self::Refill | Self::Replace | Self::Step | Self::Retrace | Self::Playback => false,
        }
    }
}

impl Request {
    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }

    pub fn effect(&self) -> Effect {
        match self {
            Self::Edit(Edit::SetRule(_) | Edit::SetTopology(_) | Edit::Enclose(_)) => Effect::Reshape,
            Self::Edit(_) | Self::SetNotes(_) => Effect::Edit,
            Self::RandomRestart { .. } => Effect::Refill,
            Self::Clear | Self::Reload(_) | Self::ApplyScript(_) => Effect::Replace,
            Self::Step | Self::Back => Effect::Step,
            Self::Reset | Self::Undo | Self::UndoThrough(_) | Self::Redo => Effect::Retrace,
            Self::Run { .. } | Self::GoTo { .. } => Effect::Playback,
            Self::Saved { .. } | Self::FileLost | Self::Sleep | Self::SetBudget(_) => Effect::Bookkeeping,
        }
    }

    /// What to call it while it lasts, if it can take long enough to be worth cancelling.
    pub fn activity(&self) -> Option<String> {
        match self {
            Self::GoTo { generation, .. } => Some(format!("Going to generation {}", compact(*generation))),
            Self::Step => Some("Stepping".into()),
            Self::Back | Self::Reset | Self::Undo | Self::UndoThrough(_) | Self::Redo => Some("Replaying".into()),
            Self::RandomRestart { .. } | Self::Edit(Edit::Fill { .. }) => Some("Filling".into()),
            Self::Edit(Edit::Advance { .. }) => Some("Advancing".into()),
            Self::Edit(_)
            | Self::SetNotes(_)
            | Self::Clear
            | Self::Reload(_)
            | Self::ApplyScript(_)
            | Self::Run { .. }
            | Self::Saved { .. }
            | Self::FileLost
            | Self::Sleep
            | Self::SetBudget(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// Live cells fell outside the world.
    Dropped {
        cells: u128,
        step: Option<StepId>,
    },
    /// A change of rule has merged or dropped states.
    StatesLost(StepId),
    /// A random soup has taken the place of live cells.
    Refilled(StepId),
    /// This step has taken unsaved edits out of the world.
    EditsDropped(StepId),
    /// This part of this state was cut, and belongs on the clipboard.
    Cut(WorldState, Rect),
    /// Moving through time has crossed a change of rule or of topology.
    OtherSetting,
    /// An advance was to go back further than it had come, with cells that do not repeat.
    CannotAdvance,
    /// Cells have moved, and the selection should go with them.
    Select(Rect),
    Failed(Error),
    /// A script has changed the world.
    Scripted,
    /// The undo steps and the timeline have been dropped for want of memory.
    PastForgotten,
    /// About what the document still holds, after `Sleep`.
    Asleep {
        bytes: u64,
    },
    /// The worker panicked, and carries on from the last snapshot.
    Crashed(String),
}
