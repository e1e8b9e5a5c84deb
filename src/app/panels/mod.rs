//! The panels round the canvas, and the wide pages that can take its place.

mod challenge_strip;
mod folded_left;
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
mod strip;
mod tab_strip;
mod verdict_row;
mod welcome_card;
mod wide;
mod world_settings;

use egui::{CentralPanel, Context, Ui, ViewportCommand};

use self::menu_keys::MenuKeys;
use self::pages::PageContext;
use self::tab_strip::TabStrip;
use self::welcome_card::WelcomeCard;
use self::wide::WidePages;
use crate::app::background::Background;
use crate::app::commands::Controls;
use crate::app::open_world::{TabRole, Worlds};
use crate::app::preferences::{Page, Preferences};
use crate::app::render::{Miniatures, ThumbnailAnimation};

pub use pages::{CountedPart, Logs};
pub use right::RightPanel;

/// The least width of window at which the left panel is unfolded. Only enlarged text makes a window narrower.
const ROOM_FOR_THE_LEFT_PANEL: f32 = 560.0;
/// The width that a lesson or a challenge needs beside the unfolded left panel, and the height that it needs above the
/// status bar. With less, those give way.
const ROOM_FOR_A_GUIDE: egui::Vec2 = egui::vec2(720.0, 450.0);

#[derive(Default)]
pub struct Panels {
    pub right: RightPanel,
    pub wide: WidePages,
    pub is_graph_enlarged: bool,
    arrangement: Arrangement,
    pub menu_keys: MenuKeys,
    tab_strip: TabStrip,
    welcome: Option<WelcomeCard>,
    miniatures: Miniatures,
    animation: ThumbnailAnimation,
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

    pub fn arrange(&mut self, ctx: &Context, arrangement: Arrangement) {
        if self.arrangement != arrangement {
            self.arrangement = arrangement;
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.is_presenting()));
        }
    }

    /// Shows the welcome card until the user closes it or starts on work of their own.
    pub fn greet(&mut self) {
        self.welcome = Some(WelcomeCard::new());
    }

    /// Shows `page` beside the world, in place of any wide page.
    pub fn turn_to(&mut self, page: Page, preferences: &mut Preferences) {
        self.wide.close();
        self.right.turn_to(page, preferences);
    }

    /// Sets the size of all the text: the size that the user has chosen, or a larger one while presenting.
    pub fn set_zoom(&self, ctx: &Context, preferences: &Preferences) {
        let mut zoom = preferences.text_size.zoom_factor();
        if self.is_presenting() {
            zoom = zoom.max(presenting::zoom_factor((ctx.content_rect().size() * ctx.zoom_factor()).round()));
        }
        ctx.set_zoom_factor(zoom);
    }

    /// Shows the panels with the canvas or a wide page, and returns the place of that canvas or page on the screen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        worlds: &mut Worlds,
        preferences: &mut Preferences,
        background: &Background,
    ) -> egui::Rect {
        self.miniatures.begin_frame();
        self.animation.begin_frame();
        let (miniatures, animation) = (&mut self.miniatures, &mut self.animation);
        let page =
            &mut PageContext { controls, world: worlds.active(), preferences, miniatures, animation, background };
        self.right.update(page);
        self.wide.update(page);
        if self.arrangement == Arrangement::Presenting {
            presenting::show(ui, page.controls, page.world);
            return self.show_world(ui, controls, worlds, preferences);
        }
        let has_guide = page.world.guide.is_some();
        let is_cramped = ui.available_width() < if has_guide { ROOM_FOR_A_GUIDE.x } else { ROOM_FOR_THE_LEFT_PANEL };
        let is_under_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let wanted_menu = self.menu_keys.wanted.take().filter(|_| !is_under_dialog);
        menu_bar::show(ui, page.controls, page.preferences, wanted_menu);
        rail::show(ui, page.controls);
        if let Some(shown) = page.controls.facts.wide_page {
            return self.wide.show(ui, shown, &mut self.right.library, page);
        }
        if is_cramped || (self.right.room.holds_one_panel() && page.controls.facts.page.is_some()) {
            folded_left::show(ui, page.controls);
        } else {
            left::show(ui, page.controls, page.world, page.preferences);
        }
        self.right.show(ui, page);
        self.tab_strip.show(ui, page.controls, worlds);
        if !has_guide || ui.available_height() >= ROOM_FOR_A_GUIDE.y {
            status_bar::show(ui, page.controls, page.world);
        }
        let is_at_work = page.world.role() == TabRole::Own || has_guide;
        self.welcome.take_if(|card| is_at_work || !card.show(ui.ctx(), ui.available_rect_before_wrap(), page));
        self.show_world(ui, controls, worlds, preferences)
    }

    /// Shows the active world's canvas with all that lies over it, and returns the canvas's place on the screen.
    fn show_world(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        worlds: &mut Worlds,
        preferences: &mut Preferences,
    ) -> egui::Rect {
        let world = worlds.active_mut();
        lesson_strip::show(ui, controls, world);
        challenge_strip::show(ui, controls, world, &preferences.challenges);
        let canvas = CentralPanel::no_frame().show(ui, |ui| world.show_canvas(ui, controls, preferences)).inner;
        status_bar::show_long_work(ui.ctx(), canvas, controls, world);
        graph::show_enlarged(ui.ctx(), controls, world.populations(), &mut self.is_graph_enlarged);
        canvas
    }
}
