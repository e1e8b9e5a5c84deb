//! The table of each command's label, help text, icon and keys. The menus, the buttons, the command palette and the
//! help dialog all read this table.

use egui::{Key, Modifiers, ThemePreference};
use lucide_icons::Icon;

use super::command::{Command, Discovery, EditCommand, FileCommand, RunCommand, Tool, ViewCommand, WidePage};
use super::trigger::{CONTROL_SPACE, FULL_SCREEN, Trigger, ctrl, ctrl_shift, key, shift};
use crate::app::preferences::{MemoryLimit, Page};
use crate::document::PasteMode;
use crate::formats::Format;
use crate::life::Edges;
use crate::picture::Colouring;

pub struct Spec {
    pub label: &'static str,
    pub help: &'static str,
    pub icon: Option<Icon>,
    /// The shortcuts that run the command, unless a preset or the user has changed them. `Keymap` has those in force.
    pub(super) usual_keys: Vec<Trigger>,
}

/// The fields of a [`Spec`], in order.
type CommandRow = (&'static str, &'static str, Option<Icon>, Vec<Trigger>);

impl Command {
    pub fn spec(self) -> Spec {
        let (label, help, icon, usual_keys) = match self {
            Self::File(command) => command.row(),
            Self::Edit(command) => command.row(),
            Self::View(command) => command.row(),
            Self::Run(command) => command.row(),
        };
        Spec { label, help, icon, usual_keys }
    }

    /// Returns the words that go before the label in a list of all commands, where no submenu says what it is about.
    pub fn context(self) -> &'static str {
        match self {
            Self::File(FileCommand::SaveInFormat(_)) => "Save as: ",
            Self::Edit(EditCommand::PasteMode(_)) => "Paste mode: ",
            Self::Edit(EditCommand::FillSymmetry(_)) => "Fill symmetry: ",
            Self::Edit(EditCommand::Edges(_)) => "Edges: ",
            Self::View(ViewCommand::Colouring(_)) => "Colour: ",
            _ => "",
        }
    }
}

impl FileCommand {
    #[rustfmt::skip]
    fn row(self) -> CommandRow {
        match self {
            Self::New => ("New…", "Start an empty grid or an unlimited world", None, vec![ctrl(Key::N)]),
            Self::NewTab => ("New tab", "Add a tab with an empty, unlimited world", Some(Icon::Plus), vec![ctrl(Key::T)]),
            Self::Open => ("Open…", "Open a grid file or any other pattern", Some(Icon::FolderOpen), vec![ctrl(Key::O)]),
            Self::OpenClipboard => ("Open clipboard", "Open copied text in a new tab", None, vec![ctrl_shift(Key::O)]),
            Self::Reload => ("Reload", "Open the file again, as it is on disk", None, vec![]),
            Self::Save => ("Save", "Save the world to its file", Some(Icon::Save), vec![ctrl(Key::S)]),
            Self::SaveAs => ("Save as…", "Save under another name or in another format", None, vec![ctrl_shift(Key::S)]),
            Self::SaveInFormat(Format::Grid) => ("Grid file…", "Save as a course grid file (.txt)", None, vec![]),
            Self::SaveInFormat(Format::Plaintext) => ("Plaintext…", "Save as plaintext (.cells)", None, vec![]),
            Self::SaveInFormat(Format::Life106) => ("Life 1.06…", "Save as a list of coordinates (.lif)", None, vec![]),
            Self::SaveInFormat(Format::Macrocell) => ("Macrocell…", "Save as macrocell (.mc), for very large patterns", None, vec![]),
            Self::SaveInFormat(_) => ("RLE…", "Save as RLE (.rle), which holds everything", None, vec![]),
            Self::OpenTypedPath => ("Open by path…", "Type the path of a file to open, with no file dialog", None, vec![]),
            Self::SaveToTypedPath => ("Save by path…", "Type the path to save to, with no file dialog", None, vec![]),
            Self::ExportPicture => ("Export picture…", "Save this generation as a PNG", None, vec![ctrl(Key::E)]),
            Self::MakeGif => ("Make a GIF…", "Save the run as an animation", None, vec![ctrl_shift(Key::E)]),
            Self::ExportPopulation => ("Export population…", "Save the graph's figures as CSV", None, vec![]),
            Self::PrintWorksheet => ("Print a worksheet…", "Save puzzles to work out by pencil, and their answers, as a PDF", None, vec![]),
            Self::ExportLog => ("Export reference log…", "Save the grids that a right program prints from here", None, vec![]),
            Self::TestProgram => ("Test my program…", "Choose a Life program's source file, to run it on test grids", None, vec![]),
            Self::GradeZip => ("Grade a zip…", "List a class from its download, to run and mark each program", None, vec![]),
            Self::GradeFolder => ("Grade a folder…", "List a class from a folder, to run and mark each program", None, vec![]),
            Self::OpenLog => ("Open a log…", "Check what a Life program printed, from a file", None, vec![]),
            Self::PasteLog => ("Paste a log", "Check what a Life program printed, from the clipboard", None, vec![]),
            Self::OpenLogFolder => ("Check a folder of logs…", "Check the logs of a whole class", None, vec![]),
            Self::ChooseStart => ("Starting file…", "Choose the grid that each log must start from", None, vec![]),
            Self::MakeKit => ("Make a test kit…", "Save grids on which every usual mistake shows, with the right output", None, vec![]),
            Self::OpenWithReading => ("Open and check the reading…", "See and change how Petri reads a grid file or a picture, and then open it", None, vec![]),
            Self::AddFolder => ("Add a folder to the Library…", "List your own patterns, or Golly's", None, vec![]),
            Self::OpenScript => ("Open a script…", "Read a file into the Script page", Some(Icon::FolderOpen), vec![]),
            Self::SaveScript => ("Save the script…", "Write the Script page's code to a file", Some(Icon::Save), vec![]),
            Self::AddScript => ("Add to my scripts…", "Keep the Script page's code under a name, to run it from the Tools menu or with a key", None, vec![]),
            Self::CloseTab => ("Close tab", "Close this world", None, vec![ctrl(Key::W)]),
            Self::Quit => ("Quit", "Close Petri", None, vec![ctrl(Key::Q)]),
        }
    }
}

impl EditCommand {
    #[rustfmt::skip]
    fn row(self) -> CommandRow {
        match self {
            Self::Undo => ("Undo", "Take back the last edit or run", None, vec![ctrl(Key::Z)]),
            Self::Redo => ("Redo", "Bring back what was undone", None, vec![ctrl_shift(Key::Z), ctrl(Key::Y)]),
            Self::Cut => ("Cut", "Copy the selection and clear it", None, vec![ctrl(Key::X)]),
            Self::Copy => ("Copy", "Copy the selection, or else everything, as RLE", None, vec![ctrl(Key::C)]),
            Self::CopyAsGrid => ("Copy as grid", "Copy the selection, or else everything, in the course format", None, vec![]),
            Self::CopyPicture => ("Copy picture", "Copy the selection, or else everything, as a picture", None, vec![]),
            Self::Paste => ("Paste", "Place a copied pattern with a click", None, vec![ctrl(Key::V)]),
            Self::CopyForForum => ("Copy for a forum", "Copy RLE in code tags, with the name and comments", None, vec![]),
            Self::PasteInPlace => ("Paste in place", "Put copied cells back where they were copied from", None, vec![ctrl_shift(Key::V)]),
            Self::PasteMode(PasteMode::Or) => ("OR", "Paste mode: add the live cells to what is there", None, vec![]),
            Self::PasteMode(PasteMode::Xor) => ("XOR", "Paste mode: add the live cells, but clear those that land on a live one", None, vec![]),
            Self::PasteMode(PasteMode::And) => ("AND", "Paste mode: within the rectangle, keep only the cells on which a live one lands", None, vec![]),
            Self::PasteMode(PasteMode::Copy) => ("Replace", "Paste mode: copy the whole rectangle, dead cells too", None, vec![]),
            Self::Snap => ("Snap to lanes", "Fit an eater or a reflector that is in hand to the path of a spaceship nearby", Some(Icon::Magnet), vec![key(Key::P)]),
            Self::Advance => ("Advance", "Run only the selection or the paste, by the number on its bar", Some(Icon::Plus), vec![Trigger::Symbol('.'), CONTROL_SPACE]),
            Self::AdvanceBack => ("Go back", "Take an advance back, or give something that repeats an earlier phase", Some(Icon::Minus), vec![Trigger::Symbol(',')]),
            Self::AdvanceOutside => ("Advance everything else", "Run all but the selection, by the number on its bar", None, vec![shift(Key::Space)]),
            Self::FillSymmetry(symmetry) => (symmetry.label(), "The symmetry of a random fill", None, vec![]),
            Self::SelectAll => ("Select all", "Select the whole grid or pattern", None, vec![ctrl(Key::A)]),
            Self::Deselect => ("Deselect", "Drop the selection, or cancel a paste", None, vec![key(Key::Escape)]),
            Self::ShrinkSelection => ("Shrink to fit", "Shrink the selection to its live cells", None, vec![key(Key::S)]),
            Self::ClearInside => ("Clear inside", "Clear the selected cells", None, vec![key(Key::Delete)]),
            Self::ClearOutside => ("Clear outside", "Clear all but the selected cells", None, vec![shift(Key::Delete)]),
            Self::Invert => ("Invert", "Swap the live and the dead cells of the selection", None, vec![]),
            Self::Tile => ("Tile…", "Fill the selection with copies of the cells that are in it", None, vec![]),
            Self::ReplaceState => ("Replace a state…", "Change one state into another, in the selection or else everywhere", None, vec![]),
            Self::Shift => ("Shift…", "Move the selection, or else everything, by a typed offset", None, vec![]),
            Self::RotateClockwise => ("Rotate clockwise", "Turn the selection or the paste", Some(Icon::RotateCwSquare), vec![Trigger::Symbol('>')]),
            Self::RotateAnticlockwise => ("Rotate anticlockwise", "Turn the selection or the paste", Some(Icon::RotateCcwSquare), vec![Trigger::Symbol('<')]),
            Self::FlipX => ("Flip left to right", "Mirror the selection or the paste", Some(Icon::FlipVertical2), vec![key(Key::X)]),
            Self::FlipY => ("Flip top to bottom", "Mirror the selection or the paste", Some(Icon::FlipHorizontal2), vec![key(Key::Y)]),
            Self::TypeText => ("Type text as cells…", "Write your name in live cells, and see what becomes of it", Some(Icon::Type), vec![]),
            Self::FillAtRandom => ("Fill at random", "Fill the selection, or else start afresh from a random soup", Some(Icon::Dices), vec![ctrl_shift(Key::R)]),
            Self::ToggleCell => ("Draw with the keyboard", "Show a cursor that the arrows move, and toggle its cell", None, vec![key(Key::D)]),
            Self::Clear => ("Clear", "Empty the world and start again from generation 0", Some(Icon::Trash), vec![]),
            Self::Edges(Edges::Dead) => ("Dead", "Edges: every cell beyond the grid counts as dead", None, vec![]),
            Self::Edges(Edges::Wrap) => ("Wrap", "Edges: what leaves one side comes back on the other", None, vec![]),
            Self::Edges(Edges::Mirror) => ("Mirror", "Edges: the cell beyond an edge is the edge cell itself", None, vec![]),
            Self::Edges(Edges::Unlimited) => ("Unlimited", "Edges: none, so the world goes on in every direction", None, vec![]),
            Self::Edges(Edges::Strip) => ("Strip", "Two dead edges, and no end in the other direction", None, vec![]),
            Self::Edges(Edges::Tube) => ("Tube", "Two edges are joined, and there is no end in the other direction", None, vec![]),
            Self::Edges(Edges::ShiftedTorus) => ("Shifted torus", "What crosses one pair of edges comes back some cells along", None, vec![]),
            Self::Edges(Edges::KleinBottle) => ("Klein bottle", "What crosses one pair of edges comes back as its mirror image", None, vec![]),
            Self::Edges(Edges::CrossSurface) => ("Cross-surface", "What crosses any edge comes back as its mirror image", None, vec![]),
            Self::Edges(Edges::Sphere) => ("Sphere", "The top is joined to the left side, and the bottom to the right", None, vec![]),
            Self::OtherEdges => ("Other edges…", "Strip, tube, shifted torus, Klein bottle, cross-surface or sphere", Some(Icon::Ellipsis), vec![]),
            Self::Resize => ("Resize…", "Change the grid's rows and columns", None, vec![]),
            Self::ChooseRule => ("Rule…", "Choose which cells are born and which survive", None, vec![]),
            Self::SetGeneration => ("Set the generation…", "Give this generation another number, and leave its cells as they are", None, vec![]),
            Self::History => ("Keep history", "Show every cell that has been alive, as LifeHistory does; off again drops the marks", None, vec![key(Key::H)]),
            Self::Mark => ("Mark cells", "Mark the live cells of the selection, or else all of them; again takes the marks off", None, vec![key(Key::M)]),
            Self::Tool(Tool::Draw) => ("Draw", "Click to toggle a cell, drag to paint, Shift for a straight line", Some(Icon::Pencil), vec![key(Key::F2)]),
            Self::Tool(Tool::Erase) => ("Erase", "Drag to clear cells", Some(Icon::Eraser), vec![key(Key::F3)]),
            Self::Tool(Tool::Select) => ("Select", "Click an object or drag out a rectangle, then drag it to move its cells", Some(Icon::SquareDashed), vec![key(Key::F4)]),
            Self::Tool(Tool::Lasso) => ("Lasso", "Drag round cells to select them; Shift adds to the selection, and Ctrl takes from it", Some(Icon::Lasso), vec![key(Key::F7)]),
            Self::Tool(Tool::Fill) => ("Flood fill", "Click to give a connected area the state that you draw with", Some(Icon::PaintBucket), vec![key(Key::F8)]),
            Self::Tool(Tool::Pick) => ("Pick a state", "Click a cell to draw with its state", Some(Icon::Pipette), vec![shift(Key::F2)]),
            Self::Tool(Tool::Text) => ("Text and arrows", "Click to write a label or edit one, and drag to draw an arrow or move either", Some(Icon::Tag), vec![key(Key::F9)]),
            Self::Tool(Tool::Pan) => ("Pan", "Drag to move the view; the right button always does", Some(Icon::Hand), vec![key(Key::F5)]),
            Self::Tool(Tool::Inspect) => ("Inspect", "Point at a cell to see its object, and why it will change", Some(Icon::ScanSearch), vec![key(Key::F6)]),
        }
    }
}

impl ViewCommand {
    #[rustfmt::skip]
    fn row(self) -> CommandRow {
        match self {
            Self::ZoomIn => ("Zoom in", "Show cells larger", Some(Icon::Plus), vec![Trigger::Symbol(']')]),
            Self::ZoomOut => ("Zoom out", "Show more of the world", Some(Icon::Minus), vec![Trigger::Symbol('[')]),
            Self::Fit => ("Fit", "Show the whole grid or pattern", Some(Icon::Maximize), vec![key(Key::F)]),
            Self::FitSelection => ("Fit the selection", "Show the selection as large as it goes", None, vec![shift(Key::F)]),
            Self::GoToCell => ("Go to a cell…", "Put any coordinates in the middle of the view", None, vec![ctrl_shift(Key::G)]),
            Self::Middle => ("Go to the middle", "Centre the view on the origin, which is x 0, y 0, or on the middle of a grid", None, vec![key(Key::Home)]),
            Self::FollowSelection => ("Follow this", "Keep pace with the selected spaceship, puffer or rake", None, vec![shift(Key::T)]),
            Self::Identify => ("Identify", "Say what the selection is, or else the whole world, with its figures", None, vec![key(Key::I)]),
            Self::Follow => ("Follow", "Keep a moving or growing pattern in view", Some(Icon::LocateFixed), vec![key(Key::T)]),
            Self::GridLines => ("Grid lines", "Show lines between cells", None, vec![key(Key::L)]),
            Self::Labels => ("Labels and arrows", "Show the text and arrows that explain a pattern", None, vec![shift(Key::L)]),
            Self::Map => ("Small map", "Show where the view is, in a pattern that is much larger than it", None, vec![]),
            Self::Explain => ("Explain each step", "Count every cell's live neighbours, and mark the next births and deaths", None, vec![key(Key::N)]),
            Self::Colouring(Colouring::Plain) => ("Plain", "Colour: every live cell alike", None, vec![]),
            Self::Colouring(Colouring::Age) => ("Age", "Colour: newborn cells are bright, and fade as they last", None, vec![]),
            Self::Colouring(Colouring::Trails) => ("Trails", "Colour: cells leave a fading mark where they die", None, vec![]),
            Self::Colouring(Colouring::AgeAndTrails) => ("Age and trails", "Colour: both together", None, vec![]),
            Self::StateColour => ("Colour of cells…", "Change the colour of the state that you draw with, in every world with this rule", Some(Icon::Palette), vec![]),
            Self::Graph => ("Large graph", "Show the population graph in a window of its own", None, vec![key(Key::G)]),
            Self::Panel => ("Side page", "Show or hide the page beside the canvas", None, vec![ctrl(Key::B)]),
            // Cmd+Tab belongs to macOS, so the two tab commands use Ctrl on macOS too.
            Self::NextTab => ("Next tab", "Show the next world", None, vec![Trigger::Key(Modifiers::CTRL, Key::Tab)]),
            Self::PreviousTab => ("Previous tab", "Show the previous world", None, vec![Trigger::Key(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab)]),
            Self::Page(Page::Library) => ("Library", "Well-known patterns to open or stamp", Some(Icon::LibraryBig), vec![ctrl(Key::Num1)]),
            Self::Page(Page::Objects) => ("Objects", "What this is, and a list of its objects", Some(Icon::Shapes), vec![ctrl(Key::Num2)]),
            Self::Page(Page::Script) => ("Script", "Change the world with a few lines of code", Some(Icon::Code), vec![ctrl(Key::Num4)]),
            Self::Page(Page::Notes) => ("Notes", "Show and edit the name, author and comments", Some(Icon::NotebookPen), vec![ctrl(Key::I)]),
            Self::Page(Page::Rule) => ("Rule chart", "Switch the rule's births and survivals, one isotropic transition at a time", None, vec![]),
            Self::WidePage(WidePage::Learn) => ("Learn", "Challenges, experiments, and the words of Life", Some(Icon::GraduationCap), vec![ctrl(Key::Num5)]),
            Self::WidePage(WidePage::Check) => ("Check", "Test your own Life program, check its log, or grade a class", Some(Icon::ClipboardCheck), vec![ctrl(Key::Num3)]),
            Self::WidePage(WidePage::Gallery) => ("Gallery", "Show the Library across the whole window", Some(Icon::Maximize2), vec![]),
            Self::WidePage(WidePage::Soups) => ("Search soups", "Run random soups by the thousand, and list the rare objects that they leave", None, vec![]),
            Self::WidePage(WidePage::Twins) => ("Change one cell", "Run two worlds side by side, and watch the difference spread", None, vec![]),
            Self::WidePage(WidePage::Crowding) => ("How crowded a start?", "Run hundreds of random grids, and chart what survives", None, vec![]),
            Self::WidePage(WidePage::Discover(Discovery::Make)) => ("Make this", "Find the collisions of gliders that leave the selected object: its syntheses", None, vec![]),
            Self::WidePage(WidePage::Discover(Discovery::Collisions)) => ("Two-glider collisions", "See what each collision of two gliders makes", None, vec![]),
            Self::WidePage(WidePage::Discover(Discovery::Catch)) => ("Catch this", "Find where a still life changes the selected reaction and survives, as a catalyst", None, vec![]),
            Self::WidePage(WidePage::Discover(Discovery::NearbyRules)) => ("Explore nearby rules", "Search similar rules, in which the selected object still works, for new spaceships", None, vec![]),
            Self::Theme(ThemePreference::System) => ("System theme", "Follow the system's light or dark setting", None, vec![]),
            Self::Theme(ThemePreference::Light) => ("Light theme", "Dark cells on white", None, vec![]),
            Self::Theme(ThemePreference::Dark) => ("Dark theme", "Bright cells on black", None, vec![]),
            Self::LargerText => ("Larger text", "Enlarge the text, and the whole window with it", None, vec![ctrl(Key::Plus), ctrl(Key::Equals), ctrl_shift(Key::Plus), ctrl_shift(Key::Equals)]),
            Self::SmallerText => ("Smaller text", "Shrink the text, and the whole window with it", None, vec![ctrl(Key::Minus)]),
            Self::NormalText => ("Normal text", "Go back to the usual size of text", None, vec![ctrl(Key::Num0)]),
            Self::Present => ("Present", "Full screen for a projector, with a large counter and no panels", None, vec![FULL_SCREEN]),
            Self::Palette => ("Find a command…", "The command palette: find any command, pattern or word by typing", None, vec![ctrl_shift(Key::P)]),
            Self::Keys => ("Change keys…", "Give any command or script a shortcut, or use Golly's keys", None, vec![]),
            Self::Introduction => ("Learn it in one minute", "An introduction: learn the rules by playing them", None, vec![]),
            Self::Help => ("Rules and keys", "Help: how Life works, and every shortcut", None, vec![key(Key::F1)]),
        }
    }
}

impl RunCommand {
    #[rustfmt::skip]
    fn row(self) -> CommandRow {
        match self {
            Self::RunOrPause => ("Run", "Run or pause", Some(Icon::Play), vec![key(Key::Enter)]),
            Self::Step => ("Step", "Go forward one generation", Some(Icon::StepForward), vec![key(Key::Space), key(Key::PageDown)]),
            Self::Back => ("Back", "Go back one generation", Some(Icon::StepBack), vec![key(Key::Backspace), key(Key::PageUp)]),
            Self::Reset => ("Reset", "Go back to the starting pattern", Some(Icon::RotateCcw), vec![ctrl(Key::R)]),
            Self::GoTo => ("Go to generation…", "Jump to any generation, such as 1e6 or 2^40", None, vec![ctrl(Key::G)]),
            Self::Guess => ("Guess the next generation", "Click the cells that you expect to be alive next, and have each one checked", None, vec![]),
            Self::GoToVerdict => ("Go to the verdict", "Jump to the first generation from which the verdict holds", None, vec![]),
            Self::LookFurther => ("Look further", "Look ten times as far ahead for a verdict", None, vec![]),
            Self::ChooseStride => ("Generations a frame…", "Show only every Nth generation of a run", None, vec![]),
            Self::Strobe => ("Strobe at the period", "Show one generation in each period, so that what repeats stands still", None, vec![key(Key::B)]),
            Self::PauseAtVerdict => ("Pause at the verdict", "Stop a run where the world dies, settles or starts to repeat", None, vec![]),
            Self::RunScript => ("Run script", "Run the Script page's code: for each live cell if it uses cell, and otherwise once", None, vec![ctrl(Key::Enter)]),
            Self::StopScript => ("Stop script", "Stop the script, and leave the world as it was", None, vec![]),
            Self::Faster => ("Faster", "Raise the speed", None, vec![Trigger::Symbol('+'), Trigger::Symbol('=')]),
            Self::Slower => ("Slower", "Lower the speed", None, vec![Trigger::Symbol('-')]),
            Self::MemoryLimit(MemoryLimit::Usual) => ("Usual memory limit", "Enough for all but the largest patterns", None, vec![]),
            Self::MemoryLimit(MemoryLimit::Half) => ("Half of this computer's memory", "Raise the memory limit for a very large pattern", None, vec![]),
            Self::MemoryLimit(MemoryLimit::ThreeQuarters) => ("Three quarters of this computer's memory", "The highest memory limit; close other programs first", None, vec![]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_label() {
        let specs: Vec<Spec> = Command::all().into_iter().map(Command::spec).collect();
        for (index, spec) in specs.iter().enumerate() {
            for other in &specs[..index] {
                assert_ne!(spec.label, other.label);
                assert!(
                    !spec.usual_keys.iter().any(|trigger| other.usual_keys.contains(trigger)),
                    "{}, {}",
                    spec.label,
                    other.label
                );
            }
        }
    }
}
