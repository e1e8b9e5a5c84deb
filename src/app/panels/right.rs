//! The right panel, which shows one page at a time: Library, Objects, Check, Script or Notes.

use egui::{Context, Frame, Margin, Panel, Ui, vec2};
use lucide_icons::Icon;

use super::pages::{CheckPage, LibraryPage, NotesEditor, ObjectsPage, Scope, ScriptPage};
use super::room::Room;
use crate::app::background::Background;
use crate::app::commands::{Controls, ViewCommand};
use crate::app::open_world::OpenWorld;
use crate::app::preferences::{Page, Preferences};
use crate::app::render::Miniatures;
use crate::app::widgets::{Look, bare_icon_button};
use crate::document::{EventId, Snapshot};

const WIDTH: f32 = 320.0;
/// The width that is always left for the canvas when the user drags the panel's edge.
const LEAST_CANVAS: f32 = 400.0;

#[derive(Default)]
pub struct RightPanel {
    pub room: Room,
    pub check: CheckPage,
    pub library: LibraryPage,
    pub script: ScriptPage,
    objects: ObjectsPage,
    notes: NotesEditor,
    miniatures: Miniatures,
    /// The document, its last event and its generation, as of the last frame.
    seen: Option<(EventId, EventId, u128)>,
}

impl RightPanel {
    pub fn shown_page(&self, preferences: &Preferences) -> Option<Page> {
        (preferences.shows_panel && self.room.allows_panel()).then_some(preferences.page)
    }

    pub fn turn_to(&mut self, page: Page, preferences: &mut Preferences) {
        self.room.ask_for_panel();
        preferences.page = page;
        preferences.shows_panel = true;
    }

    pub fn turn_to_objects(&mut self, scope: Scope, preferences: &mut Preferences) {
        self.objects.scope = scope;
        self.turn_to(Page::Objects, preferences);
    }

    /// Gives the keyboard focus to the text field of the Library or the Script page, if one of those is shown.
    pub fn focus(&self, ctx: &Context, preferences: &Preferences) {
        let field = match self.shown_page(preferences) {
            Some(Page::Library) => LibraryPage::field_id(),
            Some(Page::Script) => ScriptPage::field_id(),
            _ => return,
        };
        ctx.memory_mut(|memory| memory.request_focus(field));
    }

    pub fn toggle(&mut self, preferences: &mut Preferences) {
        match self.shown_page(preferences) {
            Some(_) => preferences.shows_panel = false,
            None => self.turn_to(preferences.page, preferences),
        }
    }

    fn notice_changes(&mut self, snapshot: &Snapshot) {
        let now = (snapshot.document, snapshot.event, snapshot.state.generation);
        let Some(seen @ (document, ..)) = self.seen.replace(now) else { return };
        // A user who changes the world wants to see it, so the Check page's grids give the canvas back.
        if seen != now {
            self.check.fault_view.is_shown = false;
        }
        if document != snapshot.document {
            self.objects.forget_the_world();
            self.notes = NotesEditor::default();
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        world: &OpenWorld,
        preferences: &mut Preferences,
        background: &Background,
    ) {
        self.miniatures.begin_frame();
        self.notice_changes(world.snapshot());
        let shown = controls.facts.page;
        self.check.update(background);
        self.library.update(&preferences.library_folders, shown == Some(Page::Library), background);
        self.objects.update(controls, background);
        self.script.update(preferences);
        let Some(shown) = shown else { return };
        let frame =
            Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin { left: 12, right: 10, top: 10, bottom: 0 });
        let widest = (ui.available_width() - LEAST_CANVAS).max(WIDTH);
        let width = preferences.panel_width.clamp(WIDTH, widest);
        let panel = Panel::right("tabs").default_size(width).size_range(WIDTH..=widest).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for page in Page::ALL {
                    controls.button(ui, ViewCommand::Page(page), Look::Flat, vec2(0.0, 28.0));
                }
                ui.add_space((ui.available_width() - 28.0).max(0.0));
                controls.add(ui, ViewCommand::Panel, |ui| bare_icon_button(ui, Icon::X, "Close the panel"));
            });
            match shown {
                Page::Library => {
                    self.library.show(ui, controls, &mut preferences.library_folders, &mut self.miniatures, background)
                }
                Page::Objects => self.objects.show(ui, controls, world, &mut self.miniatures, background),
                Page::Check => self.check.show(ui, controls),
                Page::Script => self.script.show(ui, controls, world.script(), preferences),
                // The id depends on the document, so that each world's fields have undo steps of their own.
                Page::Notes => ui.push_id(world.snapshot().document, |ui| self.notes.show(ui, controls)).inner,
            }
        });
        // The width is saved only after a drag. A small window also squeezes the panel, but that is not the user's
        // choice.
        let dragged_to = panel.response.rect.width().round();
        if ui.input(|input| input.pointer.any_released()) && (dragged_to - width).abs() >= 1.0 {
            preferences.panel_width = dragged_to;
        }
    }
}
