//! Every command, grouped by the handler that carries it out.
//!
//! The table in `spec.rs` gives each command's label, and a sentence on what the command does.

use egui::ThemePreference;

use crate::app::preferences::{MemoryLimit, Page};
use crate::document::PasteMode;
use crate::formats::Format;
use crate::life::{Edges, Symmetry};
use crate::picture::Colouring;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    File(FileCommand),
    Edit(EditCommand),
    View(ViewCommand),
    Run(RunCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    New,
    NewTab,
    Open,
    OpenWithReading,
    OpenClipboard,
    Reload,
    Save,
    SaveAs,
    SaveInFormat(Format),
    OpenTypedPath,
    SaveToTypedPath,
    ExportPicture,
    MakeGif,
    ExportPopulation,
    PrintWorksheet,
    ExportLog,
    TestProgram,
    GradeZip,
    GradeFolder,
    OpenLog,
    PasteLog,
    OpenLogFolder,
    ChooseStart,
    MakeKit,
    AddFolder,
    OpenScript,
    SaveScript,
    AddScript,
    CloseTab,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    CopyAsGrid,
    CopyForForum,
    CopyPicture,
    Paste,
    PasteInPlace,
    PasteMode(PasteMode),
    Snap,
    SelectAll,
    Deselect,
    ShrinkSelection,
    ClearInside,
    ClearOutside,
    Invert,
    Tile,
    ReplaceState,
    Shift,
    RotateClockwise,
    RotateAnticlockwise,
    FlipX,
    FlipY,
    Advance,
    AdvanceBack,
    AdvanceOutside,
    FillAtRandom,
    TypeText,
    FillSymmetry(Symmetry),
    ToggleCell,
    Clear,
    Edges(Edges),
    OtherEdges,
    Resize,
    ChooseRule,
    SetGeneration,
    History,
    Mark,
    Tool(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    Fit,
    FitSelection,
    GoToCell,
    Middle,
    Follow,
    FollowSelection,
    Identify,
    GridLines,
    Labels,
    Map,
    Explain,
    Colouring(Colouring),
    StateColour,
    Graph,
    Panel,
    Page(Page),
    WidePage(WidePage),
    Theme(ThemePreference),
    LargerText,
    SmallerText,
    NormalText,
    Present,
    NextTab,
    PreviousTab,
    Palette,
    Keys,
    Introduction,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunCommand {
    RunOrPause,
    Step,
    Back,
    Reset,
    GoTo,
    Guess,
    GoToVerdict,
    LookFurther,
    ChooseStride,
    Strobe,
    PauseAtVerdict,
    RunScript,
    StopScript,
    Faster,
    Slower,
    MemoryLimit(MemoryLimit),
}

/// A page that takes the place of the world until the user goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WidePage {
    Learn,
    Check,
    /// The Library, enlarged.
    Gallery,
    Soups,
    /// The experiment that runs a world beside a twin in which one cell is switched.
    Twins,
    /// The experiment that runs random grids over a range of densities.
    Crowding,
    Discover(Discovery),
}

/// A search that has a wide page of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Discovery {
    Make,
    Collisions,
    Catch,
    NearbyRules,
}

impl RunCommand {
    /// Returns whether the command acts on the twins, and not on the world, while [`WidePage::Twins`] is shown.
    pub fn drives_the_twins(self) -> bool {
        matches!(self, Self::RunOrPause | Self::Step | Self::Back | Self::Reset | Self::Faster | Self::Slower)
    }
}

impl Command {
    /// Returns whether the command acts on the world or on the view of it. A wide page closes before such a command,
    /// so that the user sees what it does.
    pub fn needs_the_canvas(self) -> bool {
        type V = ViewCommand;
        match self {
            Self::File(command) => matches!(command, FileCommand::Reload | FileCommand::CloseTab),
            Self::View(
                V::WidePage(_)
                | V::Theme(_)
                | V::LargerText
                | V::SmallerText
                | V::NormalText
                | V::Palette
                | V::Keys
                | V::Help,
            )
            | Self::Run(RunCommand::MemoryLimit(_)) => false,
            Self::Edit(command) => command != EditCommand::TypeText,
            Self::Run(_) | Self::View(_) => true,
        }
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl From<EditCommand> for Command {
    fn from(command: EditCommand) -> Self {
        Self::Edit(command)
    }
}

impl From<ViewCommand> for Command {
    fn from(command: ViewCommand) -> Self {
        Self::View(command)
    }
}

impl From<RunCommand> for Command {
    fn from(command: RunCommand) -> Self {
        Self::Run(command)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Lasso,
    /// Gives the pencil's state to a whole region of like cells.
    Fill,
    /// Makes the state of a clicked cell the one to draw with.
    Pick,
    /// Places, edits and moves labels and arrows.
    Text,
    Pan,
    Inspect,
}
