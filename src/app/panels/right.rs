//! The right panel, which shows one side page at a time: Library, Objects, Script, Notes or the rule chart.

use egui::{Align, Context, Frame, Layout, Margin, Panel, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::pages::{CountedPart, LibraryPage, NotesEditor, ObjectsPage, PageContext, RuleChart, ScriptPage};
use super::room::Room;
use super::verdict_row;
use crate::app::commands::{Command, Controls, ViewCommand, WidePage};
use crate::app::preferences::{Page, Preferences};
use crate::app::widgets::{bare_icon_button, bold};
use crate::document::EventId;

const WIDTH: f32 = 320.0;
/// The width to which the panel narrows in a small window, for the sake of the canvas.
const NARROWEST: f32 = 284.0;
/// The width that is always left for the canvas when the user drags the panel's edge.
const LEAST_CANVAS: f32 = 400.0;

#[derive(Default)]
pub struct RightPanel {
    pub room: Room,
    pub library: LibraryPage,
    pub script: ScriptPage,
    pub rule: RuleChart,
    objects: ObjectsPage,
    notes: NotesEditor,
    /// The document that was active in the last frame.
    document: Option<EventId>,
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

    pub fn turn_to_objects(&mut self, part: CountedPart, preferences: &mut Preferences) {
        self.objects.part = part;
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

    /// Keeps the pages' background work going, whether or not they are shown.
    pub fn update(&mut self, page: &mut PageContext<'_>) {
        let facts = &page.controls.facts;
        if self.document.replace(facts.snapshot.document) != self.document {
            self.objects.forget_the_world();
            self.notes = NotesEditor::default();
        }
        let shows_library = facts.page == Some(Page::Library) || facts.wide_page == Some(WidePage::Gallery);
        self.library.update(&page.preferences.library_folders, shows_library, page.background);
        self.objects.update(facts, page.background);
        self.script.update(page.preferences);
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        let Some(shown) = page.controls.facts.page else { return };
        let frame =
            Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin { left: 12, right: 10, top: 10, bottom: 0 });
        let widest = (ui.available_width() - LEAST_CANVAS).max(NARROWEST);
        let least = WIDTH.min(widest);
        let width = page.preferences.panel_width.clamp(least, widest);
        let panel = Panel::right("tabs").default_size(width).size_range(least..=widest).frame(frame).show(ui, |ui| {
            show_title(ui, page.controls, shown);
            match shown {
                Page::Library => self.library.show_beside(ui, page),
                Page::Objects => self.objects.show(ui, page),
                Page::Rule => {
                    // The left panel, which usually has the verdict, is folded in a narrow window.
                    if self.room.holds_one_panel() {
                        verdict_row::show(ui, page.controls, page.world);
                    }
                    self.rule.show(ui, page);
                }
                Page::Script => self.script.show(ui, page.controls, page.world.script(), page.preferences),
                // The id depends on the document, so that each world's fields have undo steps of their own.
                Page::Notes => {
                    ui.push_id(page.world.snapshot().document, |ui| self.notes.show(ui, page.controls)).inner
                }
            }
        });
        // The width is saved only after a drag. A small window also squeezes the panel, but that is not the user's
        // choice.
        let dragged_to = panel.response.rect.width().round();
        if ui.input(|input| input.pointer.any_released()) && (dragged_to - width).abs() >= 1.0 {
            page.preferences.panel_width = dragged_to;
        }
    }
}

fn show_title(ui: &mut Ui, controls: &mut Controls, shown: Page) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(Command::View(ViewCommand::Page(shown)).spec().label).font(bold(16.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls.add(ui, ViewCommand::Panel, |ui| bare_icon_button(ui, Icon::X, "Close the panel"));
            if shown == Page::Library {
                let gallery = ViewCommand::WidePage(WidePage::Gallery);
                controls.add(ui, gallery, |ui| bare_icon_button(ui, Icon::Maximize2, "Enlarge the Library"));
            }
        });
    });
}
