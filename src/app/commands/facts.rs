//! Decides each command's label, whether the command is switched on, and whether it applies at the moment.
//!
//! The *verdict* says whether the world dies, repeats, settles or grows. An *obstacle* is the reason, in words for the
//! user, why a command does not apply.

use std::sync::Arc;

use egui::ThemePreference;

use super::command::{Command, EditCommand, FileCommand, RunCommand, Tool, ViewCommand, WidePage};
use super::keymap::Keymap;
use crate::analysis::{FURTHEST_SHOWN, Motion, obstacle_to_guessing};
use crate::app::preferences::{MemoryLimit, Page, Speed, TextSize};
use crate::document::{PasteMode, Selection, Snapshot};
use crate::life::numbers::to_f64;
use crate::life::{Edges, Lattice, MemoryBudget, Rule, Symmetry, Topology};
use crate::picture::Colouring;

/// The state of the window that widgets may read during one frame.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Facts {
    /// The latest report of the active world's state.
    pub snapshot: Arc<Snapshot>,
    pub is_running: bool,
    /// Whether the snapshot lags behind the requests that have been sent. Such a snapshot cannot say which commands are
    /// possible.
    pub is_behind: bool,
    /// Whether a menu or a dialog has the user's attention.
    pub is_covered: bool,
    pub selection: Option<Selection>,
    pub is_pasting: bool,
    /// Whether the cursor for drawing with the keyboard is shown.
    pub has_cursor: bool,
    pub tool: Tool,
    pub speed: Speed,
    pub tabs: usize,
    /// Whether the view follows the cells as they move.
    pub follows: bool,
    pub shows_lines: bool,
    pub shows_labels: bool,
    pub shows_map: bool,
    pub is_explaining: bool,
    pub is_presenting: bool,
    pub is_guessing: bool,
    pub shows_graph: bool,
    pub pauses_at_verdict: bool,
    pub is_scripting: bool,
    /// The generation from which the verdict holds, once there is one.
    pub verdict: Option<u128>,
    /// Whether a longer look ahead might improve the verdict.
    pub can_look_further: bool,
    /// The way that the selection repeats, or else the way that the world repeats.
    pub motion: Option<Motion>,
    /// The number of generations by which each frame of a run advances.
    pub stride: u128,
    pub paste_mode: PasteMode,
    pub snaps: bool,
    pub fill_symmetry: Symmetry,
    /// The page that the right panel shows, or `None` if that panel is hidden.
    pub page: Option<Page>,
    pub wide_page: Option<WidePage>,
    /// The state of the experiment "Change one cell", if its page is shown.
    pub twins: Option<TwinFacts>,
    pub colouring: Colouring,
    pub theme: ThemePreference,
    pub text_size: TextSize,
    pub memory_limit: MemoryLimit,
    /// The memory budget that holds unless the user has raised the limit.
    pub usual_budget: MemoryBudget,
    pub keymap: Arc<Keymap>,
    /// The names of the user's own scripts, in order.
    pub scripts: Arc<[Arc<str>]>,
}

/// The state of the two worlds that the experiment "Change one cell" runs side by side.
#[derive(Clone, Copy)]
pub struct TwinFacts {
    pub is_running: bool,
    pub is_at_start: bool,
    /// The reason why the twins cannot go forward, if there is one.
    pub obstacle: Option<&'static str>,
}

impl TwinFacts {
    fn obstacle_to(self, command: RunCommand) -> Option<&'static str> {
        match command {
            RunCommand::RunOrPause | RunCommand::Step => self.obstacle,
            RunCommand::Back => Some("The twins only go forward; Reset starts them again"),
            RunCommand::Reset if self.is_at_start => Some("This is the first generation"),
            _ => None,
        }
    }
}

const BYTES_IN_A_GIB: f64 = 1024.0 * 1024.0 * 1024.0;

pub const SCRIPT_IS_RUNNING: &str = "A script is running; stop it first";

impl Facts {
    pub fn label(&self, command: Command) -> String {
        let label = command.spec().label;
        let step = match command {
            Command::Run(RunCommand::RunOrPause) if self.is_running => return "Pause".into(),
            Command::Run(RunCommand::MemoryLimit(limit)) => {
                let gib = to_f64(limit.budget(self.usual_budget).bytes().into()) / BYTES_IN_A_GIB;
                return format!("{label} ({gib:.1} GiB)");
            }
            Command::Edit(EditCommand::Undo) => self.snapshot.undo,
            Command::Edit(EditCommand::Redo) => self.snapshot.redo,
            _ => None,
        };
        step.map_or_else(|| label.into(), |step| format!("{label} {}", step.to_lowercase()))
    }

    /// Returns the reason why `command` does not apply at the moment, or `None` if it applies.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        match command {
            Command::File(command) => self.file_obstacle(command),
            Command::Edit(command) => self.edit_obstacle(command),
            Command::View(ViewCommand::NextTab | ViewCommand::PreviousTab) => {
                (self.tabs == 1).then_some("Only one world is open")
            }
            Command::View(ViewCommand::Colouring(_)) if self.snapshot.state.rule.has_higher_states() => {
                Some("Age and trails are for two-state rules; here each state has its colour")
            }
            Command::View(ViewCommand::Explain) if self.is_guessing => {
                Some("That would give the answer to your guess away")
            }
            Command::View(ViewCommand::Explain)
                if !self.is_explaining && self.snapshot.state.rule.reach() > FURTHEST_SHOWN =>
            {
                Some("This rule looks too far for its steps to be explained")
            }
            Command::View(ViewCommand::LargerText) if self.text_size == self.text_size.larger() => {
                Some("The text is as large as it goes")
            }
            Command::View(ViewCommand::SmallerText) if self.text_size == self.text_size.smaller() => {
                Some("The text is as small as it goes")
            }
            Command::View(
                ViewCommand::Panel | ViewCommand::Page(_) | ViewCommand::Identify | ViewCommand::WidePage(_),
            ) if self.is_presenting => Some("There are no panels while presenting; Esc leaves"),
            Command::View(ViewCommand::FitSelection | ViewCommand::FollowSelection) if self.selection.is_none() => {
                Some("Select some cells first")
            }
            Command::View(ViewCommand::FollowSelection) if !self.motion.is_some_and(Motion::is_moving) => {
                Some("The selection is not known to travel")
            }
            Command::View(_) => None,
            Command::Run(command) => match self.twins {
                Some(twins) if command.drives_the_twins() => twins.obstacle_to(command),
                _ => self.run_obstacle(command),
            },
        }
    }

    fn file_obstacle(&self, command: FileCommand) -> Option<&'static str> {
        let state = &self.snapshot.state;
        match command {
            FileCommand::Reload if self.snapshot.file.is_none() => Some("This world has no file"),
            FileCommand::Reload => self.script_obstacle(),
            FileCommand::ExportLog if !Edges::BOUNDED.contains(&state.topology.edges()) || state.rule != Rule::LIFE => {
                Some("A reference log is of Life on a grid with dead, wrap or mirror edges")
            }
            _ => None,
        }
    }

    fn edit_obstacle(&self, command: EditCommand) -> Option<&'static str> {
        type E = EditCommand;
        let snapshot = &self.snapshot;
        let has_nothing_in_hand = self.selection.is_none() && !self.is_pasting;
        match command {
            E::Undo if snapshot.undo.is_none() && !self.is_behind => Some("There is nothing to undo"),
            E::Redo if snapshot.redo.is_none() && !self.is_behind => Some("There is nothing to redo"),
            E::Resize if snapshot.state.topology == Topology::Unlimited => {
                Some("An unlimited world has no size; choose other edges first")
            }
            E::History | E::Mark if snapshot.state.rule.with_history_switched().is_none() => {
                Some("History and marks are for two-state rules like Life")
            }
            E::History
            | E::Mark
            | E::Undo
            | E::Redo
            | E::Clear
            | E::Edges(_)
            | E::OtherEdges
            | E::Resize
            | E::ChooseRule
            | E::SetGeneration => self.script_obstacle(),
            E::FillAtRandom if self.selection.is_none() => self.script_obstacle(),
            E::SelectAll if snapshot.state.extent().is_none() => Some("There are no cells to select"),
            E::Cut
            | E::AdvanceOutside
            | E::ShrinkSelection
            | E::ClearInside
            | E::ClearOutside
            | E::Invert
            | E::Tile
                if self.selection.is_none() =>
            {
                Some("Select some cells first")
            }
            E::Tool(Tool::Pick) | E::ReplaceState if !snapshot.state.rule.has_higher_states() => {
                Some("This rule has only two states")
            }
            E::Shift if self.selection.is_none() && snapshot.state.cells.is_empty() => {
                Some("There are no cells to shift")
            }
            E::Deselect if has_nothing_in_hand && !self.has_cursor => Some("Nothing is selected"),
            E::RotateClockwise | E::RotateAnticlockwise if snapshot.state.rule.lattice() == Lattice::Triangular => {
                Some("A quarter turn would change the shapes that triangles make; flip them instead")
            }
            E::RotateClockwise | E::RotateAnticlockwise | E::FlipX | E::FlipY | E::Advance | E::AdvanceBack
                if has_nothing_in_hand =>
            {
                Some("Select or paste some cells first")
            }
            _ => None,
        }
    }

    fn run_obstacle(&self, command: RunCommand) -> Option<&'static str> {
        type R = RunCommand;
        let is_at = |generation| self.snapshot.state.generation == generation && !self.is_behind;
        match command {
            R::Faster | R::Slower | R::PauseAtVerdict | R::ChooseStride | R::MemoryLimit(_) => None,
            R::LookFurther => (!self.can_look_further).then_some("The verdict is final, or still being looked for"),
            R::Strobe => (self.stride == 1 && self.motion.is_none_or(|motion| motion.period == 1))
                .then_some("No period has been found"),
            R::Guess if self.is_guessing => None,
            R::Guess if self.is_running => Some("Pause first"),
            R::Guess => self.script_obstacle().or(obstacle_to_guessing(&self.snapshot.state)),
            R::StopScript => (!self.is_scripting).then_some("No script is running"),
            R::Back | R::Reset if is_at(self.snapshot.starting_state.generation) => {
                Some("This is the first generation")
            }
            R::Back if is_at(self.snapshot.start) => Some("Only Reset leads further back"),
            R::GoToVerdict if self.verdict.is_none() => Some("There is no verdict to go to"),
            R::RunOrPause | R::Step | R::Back | R::Reset | R::GoTo | R::GoToVerdict | R::RunScript => {
                self.script_obstacle()
            }
        }
    }

    fn script_obstacle(&self) -> Option<&'static str> {
        self.is_scripting.then_some(SCRIPT_IS_RUNNING)
    }

    /// Returns whether the setting that `command` controls is on, or `None` if the command is not a setting.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Edit(EditCommand::Edges(edges)) => edges == self.snapshot.state.topology.edges(),
            Command::Edit(EditCommand::OtherEdges) => !self.snapshot.state.topology.edges().is_plain(),
            Command::Edit(EditCommand::History) => self.snapshot.state.rule.keeps_history(),
            Command::Edit(EditCommand::Tool(tool)) => tool == self.tool,
            Command::Edit(EditCommand::PasteMode(mode)) => mode == self.paste_mode,
            Command::Edit(EditCommand::Snap) => self.snaps,
            Command::Edit(EditCommand::FillSymmetry(symmetry)) => symmetry == self.fill_symmetry,
            Command::Run(RunCommand::Strobe) => self.stride > 1,
            Command::View(ViewCommand::Follow) => self.follows,
            Command::View(ViewCommand::GridLines) => self.shows_lines,
            Command::View(ViewCommand::Labels) => self.shows_labels,
            Command::View(ViewCommand::Map) => self.shows_map,
            Command::View(ViewCommand::Explain) => self.is_explaining && !self.is_guessing,
            Command::View(ViewCommand::Present) => self.is_presenting,
            Command::View(ViewCommand::Graph) => self.shows_graph,
            Command::View(ViewCommand::Panel) => self.page.is_some(),
            Command::View(ViewCommand::Page(page)) => Some(page) == self.page,
            Command::View(ViewCommand::WidePage(page)) => Some(page) == self.wide_page,
            Command::View(ViewCommand::Colouring(colouring)) => colouring == self.colouring,
            Command::View(ViewCommand::Theme(theme)) => theme == self.theme,
            Command::Run(RunCommand::Guess) => self.is_guessing,
            Command::Run(RunCommand::PauseAtVerdict) => self.pauses_at_verdict,
            Command::Run(RunCommand::MemoryLimit(limit)) => limit == self.memory_limit,
            _ => return None,
        })
    }
}
