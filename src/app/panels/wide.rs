//! The wide pages, which take the place of the world until the user goes back to it.

use egui::{CentralPanel, Frame, Margin, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::pages::{CheckPage, CrowdingPage, DiscoverPages, LearnPage, LibraryPage, PageContext, Soups, TwinsPage};
use crate::app::commands::{Action, Command, Discovery, ViewCommand, WidePage};
use crate::app::open_world::Worlds;
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, bold, button};
use crate::library::Entry;

/// The least width of window at which a page has generous margins.
const ROOM_FOR_MARGINS: f32 = 900.0;
const ROOM_FOR_A_LARGE_TITLE: f32 = 240.0;

#[derive(Default)]
pub struct WidePages {
    /// The page that was last opened, and the count of [`Worlds::activations`] at that time. The page is closed as soon
    /// as the count changes, since whoever opens a world wants to see it.
    opened: Option<(WidePage, u64)>,
    /// Whether the page is an experiment that was opened from Learn, to which going back then leads.
    is_within_learn: bool,
    pub check: CheckPage,
    learn: LearnPage,
    soups: Soups,
    pub twins: TwinsPage,
    crowding: CrowdingPage,
    pub discover: DiscoverPages,
}

impl WidePages {
    pub fn shown(&self, worlds: &Worlds) -> Option<WidePage> {
        let (page, activations) = self.opened?;
        (activations == worlds.activations()).then_some(page)
    }

    /// Shows `page`, and pauses the run that it hides.
    pub fn open(&mut self, page: WidePage, worlds: &mut Worlds) {
        let is_from_learn = self.shown(worlds).is_some_and(|shown| shown == WidePage::Learn || self.is_within_learn);
        self.is_within_learn = is_from_learn && matches!(page, WidePage::Twins | WidePage::Crowding);
        self.opened = Some((page, worlds.activations()));
        if worlds.active().playback().is_running() {
            worlds.active_mut().pause();
        }
    }

    /// Shows the collisions of gliders that make `entry`.
    pub fn make(&mut self, entry: &Entry, worlds: &mut Worlds) {
        self.discover.make(entry);
        self.open(WidePage::Discover(Discovery::Make), worlds);
    }

    /// Leaves the page for Learn if it was opened from there, and otherwise for the world.
    pub fn go_back(&mut self, worlds: &mut Worlds) {
        if self.is_within_learn {
            self.open(WidePage::Learn, worlds);
        } else {
            self.close();
        }
    }

    pub fn close(&mut self) {
        self.opened = None;
    }

    /// Keeps the pages' background work going, whether or not they are shown.
    pub fn update(&mut self, page: &mut PageContext<'_>) {
        self.check.update(page.background);
        self.soups.update(page.controls);
        self.twins.update(page);
        self.crowding.update();
        self.discover.update(page.controls.facts.wide_page);
    }

    /// Shows the page `shown` in all the room that is left, and returns that room.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shown: WidePage,
        library: &mut LibraryPage,
        page: &mut PageContext<'_>,
    ) -> egui::Rect {
        let room = ui.available_rect_before_wrap();
        let side = if room.width() >= ROOM_FOR_MARGINS { 32 } else { 12 };
        let margin = Margin { left: side, right: side, top: 14, bottom: 4 };
        CentralPanel::default().frame(Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin)).show(ui, |ui| {
            let way_back = if self.is_within_learn { "Back to Learn" } else { "Back to the world" };
            show_title(ui, shown, way_back, page, |ui| {
                if shown == WidePage::Check {
                    self.check.show_name(ui);
                }
            });
            ui.push_id(shown, |ui| match shown {
                WidePage::Learn => self.learn.show(ui, page),
                WidePage::Check => self.check.show(ui, page.controls, page.background),
                WidePage::Gallery => library.show_gallery(ui, page),
                WidePage::Soups => self.soups.show(ui, page),
                WidePage::Twins => self.twins.show(ui, page),
                WidePage::Crowding => self.crowding.show(ui, page),
                WidePage::Discover(search) => self.discover.show(ui, search, page),
            });
        });
        room
    }
}

fn show_title(ui: &mut Ui, shown: WidePage, way_back: &str, page: &mut PageContext<'_>, beside: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let back = Face { icon: Some(Icon::ChevronLeft), ..Face::new(way_back, Look::Plain) };
        if button(ui, back, vec2(0.0, BUTTON_HEIGHT)).on_hover_text(format!("{way_back} (Esc)")).clicked() {
            page.controls.push(Action::Escape);
        }
        ui.add_space(8.0);
        // A title that ran past the edge would widen the whole page.
        let size = if ui.available_width() < ROOM_FOR_A_LARGE_TITLE { 15.0 } else { 21.0 };
        let title = RichText::new(Command::View(ViewCommand::WidePage(shown)).spec().label).font(bold(size));
        ui.add(egui::Label::new(title).wrap());
        beside(ui);
    });
    ui.add_space(4.0);
}
