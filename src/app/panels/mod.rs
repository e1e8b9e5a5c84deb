//! The panels round the canvas.

mod graph;
mod left;
mod lesson_strip;
mod menu_bar;
mod menu_keys;
mod pages;
mod presenting;
mod rail;
mod right;
mod room;
mod status_bar;
mod tab_strip;
mod verdict_row;

use egui::{CentralPanel, Context, Ui, ViewportCommand};

use self::menu_keys::MenuKeys;
use self::tab_strip::TabStrip;
use crate::app::background::Background;
use crate::app::commands::Controls;
use crate::app::open_world::Worlds;
use crate::app::preferences::{Page, Preferences};

pub use pages::{Logs, Scope};
pub use right::RightPanel;

/// The height that a lesson needs in order to have the status bar too. With less height, the status bar is hidden.
const ROOM_FOR_A_LESSON: f32 = 520.0;

#[derive(Default)]
pub struct Panels {
    pub right: RightPanel,
    pub is_graph_enlarged: bool,
    arrangement: Arrangement,
    /// Whether the Check page's fault view, which shows a log's wrong grid, replaced the canvas in the last frame.
    shows_fault_view: bool,
    pub menu_keys: MenuKeys,
    tab_strip: TabStrip,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Arrangement {
    #[default]
    Working,
    /// The window fills the screen, and a large counter replaces the panels.
    Presenting,
}

impl Panels {
    pub fn is_presenting(&self) -> bool {
        self.arrangement == Arrangement::Presenting
    }

    pub fn shows_fault_view(&self) -> bool {
        self.shows_fault_view && !self.is_presenting()
    }

    pub fn arrange(&mut self, ctx: &Context, arrangement: Arrangement) {
        if self.arrangement != arrangement {
            self.arrangement = arrangement;
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.is_presenting()));
        }
    }

    /// Shows the panels and the canvas, and returns the canvas's rectangle on the screen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        worlds: &mut Worlds,
        preferences: &mut Preferences,
        background: &Background,
    ) -> egui::Rect {
        if self.is_presenting() {
            presenting::show(ui, controls);
            let world = worlds.active_mut();
            lesson_strip::show(ui, controls, world);
            graph::show_enlarged(ui.ctx(), controls, world.populations(), &mut self.is_graph_enlarged);
            return CentralPanel::no_frame().show(ui, |ui| world.show_canvas(ui, controls, preferences)).inner;
        }
        let page = controls.facts.page;
        let is_under_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let wanted_menu = self.menu_keys.wanted.take();
        let wanted_menu = if is_under_dialog { None } else { wanted_menu };
        menu_bar::show(ui, controls, preferences, wanted_menu);
        if self.right.room.holds_one_panel() && page.is_some() {
            rail::show(ui, controls);
        } else {
            left::show(ui, controls, worlds.active(), preferences);
        }
        self.right.show(ui, controls, worlds.active(), preferences, background);
        self.tab_strip.show(ui, controls, worlds);
        let world = worlds.active_mut();
        let mut canvas = ui.available_rect_before_wrap();
        // The grids of a wrong log take the canvas's place while the Check page is open.
        self.shows_fault_view = page == Some(Page::Check) && self.right.check.show_fault_view(ui);
        if !self.shows_fault_view {
            if world.lesson.is_none() || ui.available_height() >= ROOM_FOR_A_LESSON {
                status_bar::show(ui, controls, world);
            }
            lesson_strip::show(ui, controls, world);
            canvas = CentralPanel::no_frame().show(ui, |ui| world.show_canvas(ui, controls, preferences)).inner;
        }
        graph::show_enlarged(ui.ctx(), controls, world.populations(), &mut self.is_graph_enlarged);
        canvas
    }
}
