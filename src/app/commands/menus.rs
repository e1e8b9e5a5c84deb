//! The layout of the menus, which gives every command its place.

use egui::ThemePreference;

use super::command::{Command, Discovery, EditCommand, FileCommand, RunCommand, Tool, ViewCommand, WidePage};
use crate::app::preferences::{MemoryLimit, Page};
use crate::document::PasteMode;
use crate::formats::Format;
use crate::life::{Edges, Symmetry};
use crate::picture::Colouring;

pub enum MenuItem {
    Command(Command),
    Separator,
    Submenu(&'static str, &'static [MenuItem]),
    Examples,
    RecentFiles,
    OwnScripts,
}

use MenuItem::{Separator, Submenu};

type F = FileCommand;
type E = EditCommand;
type V = ViewCommand;
type R = RunCommand;

const fn file(command: FileCommand) -> MenuItem {
    MenuItem::Command(Command::File(command))
}

const fn edit(command: EditCommand) -> MenuItem {
    MenuItem::Command(Command::Edit(command))
}

const fn view(command: ViewCommand) -> MenuItem {
    MenuItem::Command(Command::View(command))
}

const fn run(command: RunCommand) -> MenuItem {
    MenuItem::Command(Command::Run(command))
}

const fn discover(search: Discovery) -> MenuItem {
    view(V::WidePage(WidePage::Discover(search)))
}

pub const COLOURINGS: [MenuItem; 6] = [
    view(V::Colouring(Colouring::Plain)),
    view(V::Colouring(Colouring::Age)),
    view(V::Colouring(Colouring::Trails)),
    view(V::Colouring(Colouring::AgeAndTrails)),
    Separator,
    view(V::StateColour),
];

pub const PASTE_MODES: [MenuItem; 4] = [
    edit(E::PasteMode(PasteMode::Or)),
    edit(E::PasteMode(PasteMode::Xor)),
    edit(E::PasteMode(PasteMode::And)),
    edit(E::PasteMode(PasteMode::Copy)),
];

pub const SYMMETRIES: [MenuItem; 8] = [
    edit(E::FillSymmetry(Symmetry::None)),
    edit(E::FillSymmetry(Symmetry::Mirror)),
    edit(E::FillSymmetry(Symmetry::DiagonalMirror)),
    edit(E::FillSymmetry(Symmetry::HalfTurn)),
    edit(E::FillSymmetry(Symmetry::QuarterTurn)),
    edit(E::FillSymmetry(Symmetry::TwoMirrors)),
    edit(E::FillSymmetry(Symmetry::TwoDiagonalMirrors)),
    edit(E::FillSymmetry(Symmetry::Full)),
];

#[rustfmt::skip]
pub const MENUS: [(&str, &[MenuItem]); 6] = [
    ("File", &[
        file(F::New), file(F::NewTab), file(F::Open), MenuItem::RecentFiles, MenuItem::Examples,
        Submenu("Other ways to open", &[file(F::OpenClipboard), file(F::OpenWithReading), file(F::OpenTypedPath), file(F::Reload)]),
        Separator,
        file(F::Save), file(F::SaveAs),
        Submenu("Other ways to save", &[
            file(F::SaveInFormat(Format::Grid)), file(F::SaveInFormat(Format::Rle)),
            file(F::SaveInFormat(Format::Plaintext)), file(F::SaveInFormat(Format::Life106)),
            file(F::SaveInFormat(Format::Macrocell)), Separator, file(F::SaveToTypedPath),
        ]),
        Submenu("Export and print", &[
            file(F::ExportPicture), file(F::MakeGif), file(F::ExportPopulation), Separator, file(F::PrintWorksheet),
        ]),
        Separator,
        file(F::CloseTab), file(F::Quit),
    ]),
    ("Edit", &[
        edit(E::Undo), edit(E::Redo), Separator,
        edit(E::Cut), edit(E::Copy), edit(E::Paste),
        Submenu("Other ways to copy and paste", &[
            edit(E::CopyAsGrid), edit(E::CopyForForum), edit(E::CopyPicture), Separator,
            edit(E::PasteInPlace), Submenu("Paste mode", &PASTE_MODES),
        ]),
        Separator,
        edit(E::SelectAll),
        Submenu("Selection", &[
            edit(E::Deselect), edit(E::ShrinkSelection), Separator,
            edit(E::ClearInside), edit(E::ClearOutside), edit(E::Invert), edit(E::Tile), edit(E::ReplaceState),
            Separator,
            Submenu("Turn and move", &[
                edit(E::RotateClockwise), edit(E::RotateAnticlockwise), edit(E::FlipX), edit(E::FlipY), edit(E::Shift),
            ]),
            edit(E::Advance), edit(E::AdvanceBack), edit(E::AdvanceOutside),
        ]),
        Separator,
        edit(E::FillAtRandom), edit(E::TypeText), edit(E::Clear),
        Submenu("World", &[
            edit(E::Edges(Edges::Dead)), edit(E::Edges(Edges::Wrap)), edit(E::Edges(Edges::Mirror)), edit(E::Edges(Edges::Unlimited)),
            edit(E::OtherEdges), Separator, edit(E::Resize), edit(E::ChooseRule), edit(E::SetGeneration),
        ]),
    ]),
    ("View", &[
        view(V::ZoomIn), view(V::ZoomOut), view(V::Fit), view(V::Follow),
        Submenu("Look at", &[view(V::FitSelection), view(V::FollowSelection), view(V::GoToCell), view(V::Middle)]),
        Separator,
        Submenu("Show", &[view(V::GridLines), view(V::Labels), view(V::Map)]), view(V::Explain),
        Submenu("Colour", &COLOURINGS), Separator,
        Submenu("Theme", &[
            view(V::Theme(ThemePreference::System)), view(V::Theme(ThemePreference::Light)), view(V::Theme(ThemePreference::Dark)),
        ]),
        Submenu("Text size", &[view(V::LargerText), view(V::SmallerText), view(V::NormalText)]),
        view(V::Present),
        Submenu("Pages and tabs", &[
            view(V::Page(Page::Library)), view(V::WidePage(WidePage::Gallery)), view(V::Page(Page::Objects)),
            view(V::Page(Page::Script)), view(V::Page(Page::Notes)), view(V::Panel), view(V::Graph), Separator,
            view(V::NextTab), view(V::PreviousTab),
        ]),
    ]),
    ("Run", &[
        run(R::RunOrPause), run(R::Step), run(R::Back), run(R::Reset), run(R::GoTo), run(R::Guess), Separator,
        run(R::Faster), run(R::Slower), Separator,
        run(R::GoToVerdict), run(R::PauseAtVerdict), run(R::LookFurther), Separator,
        Submenu("Memory limit", &[
            run(R::MemoryLimit(MemoryLimit::Usual)), run(R::MemoryLimit(MemoryLimit::Half)),
            run(R::MemoryLimit(MemoryLimit::ThreeQuarters)),
        ]),
    ]),
    ("Tools", &[
        Submenu("Drawing tools", &[
            edit(E::Tool(Tool::Draw)), edit(E::Tool(Tool::Erase)), edit(E::Tool(Tool::Fill)), edit(E::Tool(Tool::Pick)),
            edit(E::Tool(Tool::Text)), Separator,
            edit(E::Tool(Tool::Select)), edit(E::Tool(Tool::Lasso)), edit(E::Tool(Tool::Pan)), edit(E::Tool(Tool::Inspect)),
            Separator, edit(E::ToggleCell), Submenu("Fill symmetry", &SYMMETRIES),
        ]),
        Submenu("Check a program", &[
            view(V::WidePage(WidePage::Check)), Separator,
            file(F::TestProgram), file(F::GradeZip), file(F::GradeFolder), Separator,
            file(F::OpenLog), file(F::PasteLog), file(F::OpenLogFolder), file(F::ChooseStart), Separator,
            file(F::MakeKit), file(F::ExportLog),
        ]),
        Submenu("Scripts", &[
            run(R::RunScript), run(R::StopScript), file(F::OpenScript), file(F::SaveScript), file(F::AddScript),
        ]),
        MenuItem::OwnScripts,
        Separator,
        view(V::Identify), view(V::WidePage(WidePage::Soups)),
        Submenu("Discover", &[
            discover(Discovery::Make), discover(Discovery::Collisions), Separator,
            discover(Discovery::Catch), edit(E::Snap), Separator,
            view(V::Page(Page::Rule)), discover(Discovery::NearbyRules),
        ]),
        Submenu("Experiments", &[view(V::WidePage(WidePage::Twins)), view(V::WidePage(WidePage::Crowding))]),
        Separator,
        Submenu("History and marks", &[edit(E::History), edit(E::Mark)]),
        run(R::ChooseStride), run(R::Strobe), file(F::AddFolder),
    ]),
    ("Help", &[view(V::Introduction), view(V::WidePage(WidePage::Learn)), view(V::Help), view(V::Keys), view(V::Palette)]),
];

impl Command {
    /// Returns every command, in menu order.
    pub fn all() -> Vec<Self> {
        MENUS.iter().flat_map(|(_, items)| Self::among(items)).collect()
    }

    /// Returns the commands in `items`, including those in submenus.
    pub fn among(items: &[MenuItem]) -> Vec<Self> {
        let commands = items.iter().flat_map(|item| match item {
            MenuItem::Command(command) => vec![*command],
            Submenu(_, items) => Self::among(items),
            Separator | MenuItem::Examples | MenuItem::RecentFiles | MenuItem::OwnScripts => Vec::new(),
        });
        commands.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_menu_has_more_than_twelve_rows() {
        let mut menus = MENUS.to_vec();
        while let Some((title, items)) = menus.pop() {
            assert!(items.iter().filter(|item| !matches!(item, Separator)).count() <= 12, "{title}");
            for item in items {
                if let Submenu(title, items) = item {
                    menus.push((title, items));
                }
            }
        }
    }
}
