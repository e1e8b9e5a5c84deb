//! Keeps each search page's origin, settings and finds, and lays the page out.
//!
//! A search's *origin* is the cells that it starts from.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{ComboBox, Key, PopupCloseBehavior, ScrollArea, Ui};

use super::cards::{CardGrid, FindCard};
use super::origin::SearchOrigin;
use super::searches::FindsReport;
use crate::app::background::{Background, LiveSearch};
use crate::app::commands::{Action, Discovery, WidePage};
use crate::app::notices::Severity;
use crate::app::open_world::{OpenWorld, TabRole, WorldId, Worlds};
use crate::app::panels::pages::context::PageContext;
use crate::app::widgets::{BUTTON_HEIGHT, Look, focus_if_free, sentence, text_button, text_field};
use crate::document::Source;
use crate::library::{Behaviour, CATALOGUE, Entry};
use crate::life::WorldState;
use crate::search::{FEWEST_GLIDERS, MOST_GLIDERS, USUAL_GLIDERS};

const USUAL_CATALYSTS: [&str; 2] = ["Block", "Eater"];

#[derive(Default)]
struct SearchPage {
    origin: SearchOrigin,
    search: LiveSearch<FindsReport>,
    /// Whether the origin or a setting has changed since the search was started.
    is_stale: bool,
    /// The tab in which one of the page's finds was last opened.
    find_tab: Option<WorldId>,
    /// The cards that stay on show while the pointer is on one, because a click would miss a card that moved.
    held_cards: Option<Arc<[FindCard]>>,
    uses_four_gliders: bool,
    /// The still life to try, or `None` for the usual ones.
    catalyst: Option<&'static Entry>,
}

#[derive(Default)]
pub struct DiscoverPages(HashMap<Discovery, SearchPage>);

impl DiscoverPages {
    /// Makes `world`, or its selection, the origin of `search`. A page keeps its finds if `world` is one of them. With no
    /// selection, the search of nearby rules starts from the object that is `pinned` in the rule chart.
    pub fn take_origin(&mut self, search: Discovery, world: &OpenWorld, pinned: Option<&WorldState>) {
        let page = self.0.entry(search).or_default();
        let mut origin = SearchOrigin::of(world);
        if origin.selection.is_none() {
            let has_nothing_new = search == Discovery::Make && origin.world.cells.is_empty();
            if page.find_tab == Some(world.id()) || (has_nothing_new && page.search.report().is_some()) {
                return;
            }
            if let (Discovery::NearbyRules, Some(pinned)) = (search, pinned) {
                origin = WorldState { rule: origin.world.rule, ..pinned.clone() }.into();
            }
        }
        page.start_from(origin);
    }

    pub fn make(&mut self, entry: &Entry) {
        if let Ok(contents) = entry.open() {
            self.0.entry(Discovery::Make).or_default().start_from(contents.state.into());
        }
    }

    pub fn open_find(&mut self, search: Discovery, source: Source, worlds: &mut Worlds) {
        let about = source.notes.comments.clone();
        let Some(world) = worlds.add(source, TabRole::Preview) else { return };
        world.notices.offer(Severity::Advice, about, "Back to the finds", Action::ShowFinds(search));
        world.canvas.steering.set_follows(true);
        self.0.entry(search).or_default().find_tab = Some(world.id());
    }

    /// Takes in the searches that have ended. A search runs only while its page is `shown`.
    pub fn update(&mut self, shown: Option<WidePage>) {
        for (&search, page) in &mut self.0 {
            page.search.update();
            page.search.set_paused(shown != Some(WidePage::Discover(search)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, search: Discovery, context: &mut PageContext<'_>) {
        let page = self.0.entry(search).or_default();
        ui.weak(introduction(search));
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
            ui.horizontal_wrapped(|ui| page.show_settings(ui, search, context));
        });
        if std::mem::take(&mut page.is_stale) {
            page.start(search, context.background);
        }
        page.show_finds(ui, search, context);
    }
}

fn introduction(search: Discovery) -> &'static str {
    match search {
        Discovery::Make => {
            "A synthesis is a collision of gliders that leaves one object and nothing else. Select an object in the \
            world, or choose one here."
        }
        Discovery::Collisions => "Each card shows what one collision leaves.",
        Discovery::Catch => {
            "A catalyst is a still life that changes what some cells turn into, and is whole again afterwards. Select \
            the cells in the world."
        }
        Discovery::NearbyRules => {
            "Petri changes up to three details of the rule, runs random patterns, and shows the spaceships and \
            oscillators that the present rule lacks."
        }
    }
}

/// Shows a list of the Library's entries that pass `is_listed`, with a field that narrows it. Returns the entry that was
/// clicked, or the first one if Enter was pressed.
fn library_list(ui: &mut Ui, name: &str, text: &str, is_listed: impl Fn(&Entry) -> bool) -> Option<&'static Entry> {
    let id = ui.make_persistent_id((name, "typed"));
    let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name).selected_text(text).width(210.0).height(420.0);
    let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && !typed.is_empty();
        let field = ui.add(text_field(&mut typed).desired_width(190.0).hint_text("Type a name"));
        focus_if_free(&field.accessible_name("Name to find"), &typed);
        let wanted = typed.trim().to_lowercase();
        let is_shown = |entry: &&Entry| is_listed(entry) && entry.name.to_lowercase().contains(&wanted);
        let mut entries: Vec<&Entry> = CATALOGUE.iter().filter(is_shown).collect();
        entries.sort_by_key(|entry| (!entry.name.to_lowercase().starts_with(&wanted), entry.name));
        chosen = entries.first().copied().filter(|_| is_entered);
        ui.spacing_mut().interact_size.y = 20.0;
        for entry in entries {
            if ui.selectable_label(false, entry.name).clicked() {
                chosen = Some(entry);
            }
        }
        if chosen.is_some() {
            ui.close();
        } else {
            ui.data_mut(|data| data.insert_temp(id, typed));
        }
    });
    list.response.accessible_name(name);
    chosen
}

impl SearchPage {
    fn start_from(&mut self, origin: SearchOrigin) {
        let has_searched = self.search.is_running() || self.search.report().is_some();
        if !has_searched || !origin.is_clone_of(&self.origin) {
            *self = Self { origin, is_stale: true, catalyst: self.catalyst, ..Self::default() };
        }
    }

    fn start(&mut self, search: Discovery, background: &Background) {
        let origin = self.origin.clone();
        match search {
            Discovery::Make if self.uses_four_gliders => {
                self.search.make(origin, MOST_GLIDERS..=MOST_GLIDERS, background)
            }
            Discovery::Make => self.search.make(origin, FEWEST_GLIDERS..=USUAL_GLIDERS, background),
            Discovery::Collisions => self.search.collide(origin, background),
            Discovery::Catch => {
                let usual = || USUAL_CATALYSTS.into_iter().filter_map(Entry::named).collect();
                self.search.catch(origin, self.catalyst.map_or_else(usual, |entry| vec![entry]), background);
            }
            Discovery::NearbyRules => self.search.explore(origin, background),
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, search: Discovery, context: &mut PageContext<'_>) {
        match search {
            Discovery::Make => {
                let chosen = library_list(ui, "Object to make", "Choose from the Library", Entry::is_an_object);
                if let Some(Ok(contents)) = chosen.map(Entry::open) {
                    self.start_from(contents.state.under_rule(context.world.state().rule).into());
                }
                let label = if self.uses_four_gliders { "Try two or three gliders" } else { "Try four gliders" };
                if self.search.problem().is_none() && text_button(ui, label, Look::Plain).clicked() {
                    self.uses_four_gliders ^= true;
                    self.is_stale = true;
                }
            }
            Discovery::Catch => {
                let text = self.catalyst.map_or("Block and eater", |entry| entry.name);
                let is_still = |entry: &Entry| entry.is_an_object() && entry.behaviour == Behaviour::Stays;
                if let Some(entry) = library_list(ui, "Catalyst", text, is_still) {
                    self.catalyst = Some(entry);
                    self.is_stale = true;
                }
                if self.catalyst.is_some() && text_button(ui, "Use a block and an eater", Look::Plain).clicked() {
                    self.catalyst = None;
                    self.is_stale = true;
                }
            }
            Discovery::Collisions | Discovery::NearbyRules => {}
        }
        if self.find_tab == Some(context.world.id())
            && text_button(ui, "Start from the open find", Look::Plain).clicked()
        {
            self.start_from(SearchOrigin::of(context.world));
        }
        if self.search.is_running() {
            if text_button(ui, "Stop", Look::Plain).accessible_name("Stop searching").clicked() {
                self.search.stop();
            }
            ui.weak(if self.held_cards.is_some() {
                "Searching… The list waits while you point at it."
            } else {
                "Searching…"
            });
        } else if self.search.was_stopped() && text_button(ui, "Search again", Look::Plain).clicked() {
            self.is_stale = true;
        }
    }

    fn show_finds(&mut self, ui: &mut Ui, search: Discovery, context: &mut PageContext<'_>) {
        if let Some(problem) = self.search.problem() {
            ui.label(format!("Petri cannot carry out this search. {}", sentence(problem)));
        }
        self.search.refresh();
        let held = self.held_cards.take();
        let Some(report) = self.search.report() else { return };
        ui.label(&report.summary);
        let cards = held.unwrap_or_else(|| Arc::clone(&report.cards));
        let is_at_origin = context.world.state().is_clone_of(&self.origin.world);
        let mut grid = CardGrid { page: context, search, is_at_origin, is_pointed_at: false };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            grid.show(ui, &cards);
        });
        // Syntheses are only ever added at the end, so their cards never move.
        self.held_cards = (grid.is_pointed_at && search != Discovery::Make).then_some(cards);
    }
}
