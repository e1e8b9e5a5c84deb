//! Carries out the view commands, which change the camera, the panels, the appearance or the active tab.

use egui::Context;

use crate::app::commands::{ViewCommand, WidePage};
use crate::app::dialogs::{CommandPalette, Dialog, GO_TO_CELL, KeysDialog, StateColourDialog};
use crate::app::lessons::show_lesson;
use crate::app::open_world::Worlds;
use crate::app::panels::{Arrangement, CountedPart, Panels};
use crate::app::preferences::{Preferences, TextSize};

pub struct ViewHandler<'a> {
    pub ctx: &'a Context,
    pub worlds: &'a mut Worlds,
    pub panels: &'a mut Panels,
    pub preferences: &'a mut Preferences,
}

impl ViewHandler<'_> {
    /// Carries out `command`, and returns the dialog to show if the command needs one.
    pub fn perform(self, command: ViewCommand) -> Option<Dialog> {
        let tabs = self.worlds.all().len();
        let active = self.worlds.active_index();
        let motion = self.worlds.active().motion();
        let middle = self.worlds.active().state().topology.rect().centre();
        let canvas = &mut self.worlds.active_mut().canvas;
        match command {
            ViewCommand::ZoomIn => canvas.steering.zoom(2.0),
            ViewCommand::ZoomOut => canvas.steering.zoom(0.5),
            ViewCommand::Fit => canvas.steering.fit(),
            ViewCommand::Follow => canvas.steering.set_follows(!canvas.steering.follows()),
            ViewCommand::FitSelection => canvas.steering.reveal(canvas.editor.selection_bounds()?.grown(1)),
            ViewCommand::GoToCell => return Some(Dialog::OneLine(&GO_TO_CELL, String::new())),
            ViewCommand::Middle => canvas.steering.centre_on(middle),
            ViewCommand::FollowSelection => {
                canvas.steering.centre_on(canvas.editor.selection.take()?.bounds().centre());
                // Escorting moves the camera at the speed of the pattern.
                canvas.steering.escort(motion?);
            }
            ViewCommand::Identify => {
                let part = if canvas.editor.selection.is_some() { CountedPart::Selection } else { CountedPart::Whole };
                self.panels.right.turn_to_objects(part, self.preferences);
            }
            ViewCommand::WidePage(WidePage::Discover(search)) => {
                let world = self.worlds.active();
                self.panels.wide.discover.take_origin(search, world, self.panels.right.rule.pinned(world));
                self.panels.wide.open(WidePage::Discover(search), self.worlds);
            }
            ViewCommand::WidePage(page) => self.panels.wide.open(page, self.worlds),
            ViewCommand::GridLines => self.preferences.shows_lines ^= true,
            ViewCommand::Labels => self.preferences.shows_labels ^= true,
            ViewCommand::Map => self.preferences.shows_map ^= true,
            ViewCommand::Explain => canvas.explainer.is_on ^= true,
            ViewCommand::Colouring(colouring) => self.preferences.colouring = colouring,
            ViewCommand::StateColour => {
                let (rule, state) = (canvas.editor.rule, canvas.editor.pencil);
                let changes = self.preferences.state_colours.of(rule);
                return Some(Dialog::StateColour(StateColourDialog::new(state, &changes)));
            }
            ViewCommand::Graph => self.panels.is_graph_enlarged ^= true,
            ViewCommand::Panel => self.panels.right.toggle(self.preferences),
            ViewCommand::Page(page) => self.panels.turn_to(page, self.preferences),
            ViewCommand::Theme(theme) => {
                self.preferences.theme = theme;
                self.ctx.set_theme(theme);
            }
            ViewCommand::LargerText => self.preferences.text_size = self.preferences.text_size.larger(),
            ViewCommand::SmallerText => self.preferences.text_size = self.preferences.text_size.smaller(),
            ViewCommand::NormalText => self.preferences.text_size = TextSize::NORMAL,
            ViewCommand::Present if self.panels.is_presenting() => self.panels.arrange(self.ctx, Arrangement::Working),
            ViewCommand::Present => self.panels.arrange(self.ctx, Arrangement::Presenting),
            ViewCommand::NextTab => self.worlds.activate_at((active + 1) % tabs),
            ViewCommand::PreviousTab => self.worlds.activate_at((active + tabs - 1) % tabs),
            ViewCommand::Palette => return Some(Dialog::Palette(CommandPalette::default())),
            ViewCommand::Keys => return Some(Dialog::Keys(Box::new(KeysDialog::new(&self.preferences.keys)))),
            ViewCommand::Introduction => show_lesson(self.worlds, 0),
            ViewCommand::Help => return Some(Dialog::Help),
        }
        None
    }
}
