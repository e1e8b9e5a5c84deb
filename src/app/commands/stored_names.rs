//! The name under which the settings hold each command's keys.
//!
//! These names are stored data. A name must stay as it is when its command's label or variant is renamed.

use egui::ThemePreference;

use super::command::{Command, Discovery, EditCommand, FileCommand, RunCommand, Tool, ViewCommand, WidePage};
use crate::app::preferences::{MemoryLimit, Page};
use crate::document::PasteMode;
use crate::formats::Format;
use crate::life::{Edges, Symmetry};
use crate::picture::Colouring;

impl Command {
    pub(super) fn stored_name(self) -> &'static str {
        match self {
            Self::File(command) => command.stored_name(),
            Self::Edit(command) => command.stored_name(),
            Self::View(command) => command.stored_name(),
            Self::Run(command) => command.stored_name(),
        }
    }
}

impl FileCommand {
    fn stored_name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NewTab => "new-tab",
            Self::Open => "open",
            Self::OpenClipboard => "open-clipboard",
            Self::Reload => "reload",
            Self::Save => "save",
            Self::SaveAs => "save-as",
            Self::SaveInFormat(Format::Grid) => "save-in-format-grid",
            Self::SaveInFormat(Format::Plaintext) => "save-in-format-plaintext",
            Self::SaveInFormat(Format::Life106) => "save-in-format-life106",
            Self::SaveInFormat(Format::Macrocell) => "save-in-format-macrocell",
            Self::SaveInFormat(_) => "save-in-format-rle",
            Self::OpenTypedPath => "open-typed-path",
            Self::SaveToTypedPath => "save-to-typed-path",
            Self::ExportPicture => "export-picture",
            Self::MakeGif => "make-gif",
            Self::ExportPopulation => "export-population",
            Self::PrintWorksheet => "print-worksheet",
            Self::ExportLog => "export-log",
            Self::TestProgram => "test-program",
            Self::GradeZip => "grade-zip",
            Self::GradeFolder => "grade-folder",
            Self::OpenLog => "open-log",
            Self::PasteLog => "paste-log",
            Self::OpenLogFolder => "open-log-folder",
            Self::ChooseStart => "choose-start",
            Self::MakeKit => "make-kit",
            Self::OpenWithReading => "open-with-reading",
            Self::AddFolder => "add-folder",
            Self::OpenScript => "open-script",
            Self::SaveScript => "save-script",
            Self::AddScript => "add-script",
            Self::CloseTab => "close-tab",
            Self::Quit => "quit",
        }
    }
}

impl EditCommand {
    fn stored_name(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Cut => "cut",
            Self::Copy => "copy",
            Self::CopyAsGrid => "copy-as-grid",
            Self::CopyPicture => "copy-picture",
            Self::Paste => "paste",
            Self::CopyForForum => "copy-for-forum",
            Self::PasteInPlace => "paste-in-place",
            Self::PasteMode(PasteMode::Or) => "paste-mode-or",
            Self::PasteMode(PasteMode::Xor) => "paste-mode-xor",
            Self::PasteMode(PasteMode::And) => "paste-mode-and",
            Self::PasteMode(PasteMode::Copy) => "paste-mode-copy",
            Self::Snap => "snap",
            Self::Advance => "advance",
            Self::AdvanceBack => "advance-back",
            Self::AdvanceOutside => "advance-outside",
            Self::FillSymmetry(Symmetry::None) => "fill-symmetry-none",
            Self::FillSymmetry(Symmetry::HalfTurn) => "fill-symmetry-half-turn",
            Self::FillSymmetry(Symmetry::QuarterTurn) => "fill-symmetry-quarter-turn",
            Self::FillSymmetry(Symmetry::Mirror) => "fill-symmetry-mirror",
            Self::FillSymmetry(Symmetry::DiagonalMirror) => "fill-symmetry-diagonal-mirror",
            Self::FillSymmetry(Symmetry::TwoMirrors) => "fill-symmetry-two-mirrors",
            Self::FillSymmetry(Symmetry::TwoDiagonalMirrors) => "fill-symmetry-two-diagonal-mirrors",
            Self::FillSymmetry(Symmetry::Full) => "fill-symmetry-full",
            Self::SelectAll => "select-all",
            Self::Deselect => "deselect",
            Self::ShrinkSelection => "shrink-selection",
            Self::ClearInside => "clear-inside",
            Self::ClearOutside => "clear-outside",
            Self::Invert => "invert",
            Self::Tile => "tile",
            Self::ReplaceState => "replace-state",
            Self::Shift => "shift",
            Self::RotateClockwise => "rotate-clockwise",
            Self::RotateAnticlockwise => "rotate-anticlockwise",
            Self::FlipX => "flip-x",
            Self::FlipY => "flip-y",
            Self::TypeText => "type-text",
            Self::FillAtRandom => "fill-at-random",
            Self::ToggleCell => "toggle-cell",
            Self::Clear => "clear",
            Self::Edges(Edges::Dead) => "edges-dead",
            Self::Edges(Edges::Wrap) => "edges-wrap",
            Self::Edges(Edges::Mirror) => "edges-mirror",
            Self::Edges(Edges::Unlimited) => "edges-unlimited",
            Self::Edges(Edges::Strip) => "edges-strip",
            Self::Edges(Edges::Tube) => "edges-tube",
            Self::Edges(Edges::ShiftedTorus) => "edges-shifted-torus",
            Self::Edges(Edges::KleinBottle) => "edges-klein-bottle",
            Self::Edges(Edges::CrossSurface) => "edges-cross-surface",
            Self::Edges(Edges::Sphere) => "edges-sphere",
            Self::OtherEdges => "other-edges",
            Self::Resize => "resize",
            Self::ChooseRule => "choose-rule",
            Self::SetGeneration => "set-generation",
            Self::History => "history",
            Self::Mark => "mark",
            Self::Tool(Tool::Draw) => "tool-draw",
            Self::Tool(Tool::Erase) => "tool-erase",
            Self::Tool(Tool::Select) => "tool-select",
            Self::Tool(Tool::Lasso) => "tool-lasso",
            Self::Tool(Tool::Fill) => "tool-fill",
            Self::Tool(Tool::Pick) => "tool-pick",
            Self::Tool(Tool::Text) => "tool-text",
            Self::Tool(Tool::Pan) => "tool-pan",
            Self::Tool(Tool::Inspect) => "tool-inspect",
        }
    }
}

impl ViewCommand {
    fn stored_name(self) -> &'static str {
        match self {
            Self::ZoomIn => "zoom-in",
            Self::ZoomOut => "zoom-out",
            Self::Fit => "fit",
            Self::FitSelection => "fit-selection",
            Self::GoToCell => "go-to-cell",
            Self::Middle => "middle",
            Self::FollowSelection => "follow-selection",
            Self::Identify => "identify",
            Self::Follow => "follow",
            Self::GridLines => "grid-lines",
            Self::Labels => "labels",
            Self::Map => "map",
            Self::Explain => "explain",
            Self::StateColour => "state-colour",
            Self::Colouring(Colouring::Plain) => "colouring-plain",
            Self::Colouring(Colouring::Age) => "colouring-age",
            Self::Colouring(Colouring::Trails) => "colouring-trails",
            Self::Colouring(Colouring::AgeAndTrails) => "colouring-age-and-trails",
            Self::Graph => "graph",
            Self::Panel => "panel",
            Self::NextTab => "next-tab",
            Self::PreviousTab => "previous-tab",
            Self::Page(Page::Library) => "page-library",
            Self::Page(Page::Objects) => "page-objects",
            Self::Page(Page::Script) => "page-script",
            Self::WidePage(WidePage::Discover(Discovery::Make)) => "page-make",
            Self::WidePage(WidePage::Discover(Discovery::Collisions)) => "page-collisions",
            Self::WidePage(WidePage::Discover(Discovery::Catch)) => "page-catch",
            Self::WidePage(WidePage::Discover(Discovery::NearbyRules)) => "page-nearby-rules",
            Self::Page(Page::Rule) => "page-rule",
            Self::Page(Page::Notes) => "page-notes",
            Self::WidePage(WidePage::Learn) => "page-learn",
            Self::WidePage(WidePage::Check) => "page-check",
            Self::WidePage(WidePage::Gallery) => "page-gallery",
            Self::WidePage(WidePage::Soups) => "page-soups",
            Self::WidePage(WidePage::Twins) => "page-twins",
            Self::WidePage(WidePage::Crowding) => "page-crowding",
            Self::Theme(ThemePreference::System) => "theme-system",
            Self::Theme(ThemePreference::Light) => "theme-light",
            Self::Theme(ThemePreference::Dark) => "theme-dark",
            Self::LargerText => "larger-text",
            Self::SmallerText => "smaller-text",
            Self::NormalText => "normal-text",
            Self::Present => "present",
            Self::Palette => "palette",
            Self::Keys => "keys",
            Self::Introduction => "introduction",
            Self::Help => "help",
        }
    }
}

impl RunCommand {
    fn stored_name(self) -> &'static str {
        match self {
            Self::RunOrPause => "run-or-pause",
            Self::Step => "step",
            Self::Back => "back",
            Self::Reset => "reset",
            Self::GoTo => "go-to",
            Self::Guess => "guess",
            Self::GoToVerdict => "go-to-verdict",
            Self::LookFurther => "look-further",
            Self::ChooseStride => "choose-stride",
            Self::Strobe => "strobe",
            Self::PauseAtVerdict => "pause-at-verdict",
            Self::RunScript => "run-script",
            Self::StopScript => "stop-script",
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::MemoryLimit(MemoryLimit::Usual) => "memory-limit-usual",
            Self::MemoryLimit(MemoryLimit::Half) => "memory-limit-half",
            Self::MemoryLimit(MemoryLimit::ThreeQuarters) => "memory-limit-three-quarters",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every name that version 1 of the stored keys can hold.
    const VERSION_1: &str = "
        new new-tab open open-clipboard reload save save-as save-in-format-grid save-in-format-plaintext
        save-in-format-life106 save-in-format-macrocell save-in-format-rle open-typed-path save-to-typed-path
        export-picture make-gif export-population print-worksheet export-log test-program grade-zip grade-folder
        open-log paste-log open-log-folder choose-start make-kit open-with-reading add-folder open-script save-script
        add-script close-tab quit undo redo cut copy copy-as-grid copy-picture paste copy-for-forum paste-in-place
        paste-mode-or paste-mode-xor paste-mode-and paste-mode-copy advance advance-back advance-outside
        fill-symmetry-none fill-symmetry-half-turn fill-symmetry-quarter-turn fill-symmetry-mirror
        fill-symmetry-diagonal-mirror fill-symmetry-two-mirrors fill-symmetry-two-diagonal-mirrors fill-symmetry-full
        select-all deselect shrink-selection clear-inside clear-outside invert tile replace-state shift
        rotate-clockwise rotate-anticlockwise flip-x flip-y type-text fill-at-random toggle-cell clear edges-dead
        edges-wrap edges-mirror edges-unlimited other-edges resize choose-rule set-generation history mark tool-draw
        tool-erase tool-select tool-lasso tool-fill tool-pick tool-text tool-pan tool-inspect zoom-in zoom-out fit
        fit-selection go-to-cell middle follow-selection identify follow grid-lines labels map explain colouring-plain
        colouring-age colouring-trails colouring-age-and-trails graph panel next-tab previous-tab page-library
        page-objects page-script page-notes page-learn page-check page-gallery page-soups page-twins page-crowding
        theme-system theme-light theme-dark larger-text smaller-text normal-text present palette keys introduction
        help run-or-pause step back reset go-to guess go-to-verdict look-further choose-stride strobe pause-at-verdict
        run-script stop-script faster slower memory-limit-usual memory-limit-half memory-limit-three-quarters
        state-colour snap page-make page-collisions page-catch page-nearby-rules page-rule";

    #[test]
    fn every_name_of_version_1_is_still_a_commands() {
        let names: Vec<&str> = Command::all().into_iter().map(Command::stored_name).collect();
        for name in VERSION_1.split_whitespace() {
            assert!(names.contains(&name), "{name}");
        }
    }

    #[test]
    fn no_two_commands_share_a_name() {
        let names: Vec<&str> = Command::all().into_iter().map(Command::stored_name).collect();
        for (index, name) in names.iter().enumerate() {
            assert!(!names[..index].contains(name), "{name}");
        }
    }
}
