//! Lays out the Objects page. The page's scope is what it describes: the selection, the world or a search of soups.
//!
//! A *soup* is a small square of random cells. A *census* is a count of objects by kind.

use egui::{ScrollArea, Ui};

use super::card;
use super::counting::{CountedPart, ObjectCounting};
use super::soups::Soups;
use crate::app::background::Background;
use crate::app::commands::Controls;
use crate::app::open_world::OpenWorld;
use crate::app::preferences::Page;
use crate::app::render::Miniatures;
use crate::app::widgets::segmented;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub enum Scope {
    Selection,
    #[default]
    World,
    Soups,
}

#[derive(Default)]
pub struct ObjectsPage {
    pub scope: Scope,
    counting: ObjectCounting,
    soups: Soups,
}

impl ObjectsPage {
    /// Drops the census of the world. A search of soups belongs to no world, so it carries on.
    pub fn forget_the_world(&mut self) {
        self.counting = ObjectCounting::default();
    }

    pub fn update(&mut self, controls: &mut Controls, background: &Background) {
        let facts = &controls.facts;
        match self.scope {
            Scope::Selection | Scope::World if facts.page == Some(Page::Objects) => {
                let part = if self.scope == Scope::Selection { CountedPart::Selection } else { CountedPart::Whole };
                self.counting.update(facts, part, background);
            }
            _ => self.counting.put_away(),
        }
        self.soups.update(controls);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        world: &OpenWorld,
        miniatures: &mut Miniatures,
        background: &Background,
    ) {
        let scopes = [("Selection", Scope::Selection), ("This world", Scope::World), ("Soups", Scope::Soups)];
        segmented(ui, &mut self.scope, &scopes);
        ScrollArea::vertical().id_salt(self.scope).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            let verdict = match self.scope {
                Scope::Soups => return self.soups.show(ui, controls, miniatures, background),
                _ if controls.facts.is_guessing => {
                    ui.weak("Hidden while you guess.");
                    return;
                }
                Scope::Selection if controls.facts.selection.is_none() => {
                    ui.weak("Choose Select (F4). Then click an object, or drag round some cells.");
                    return;
                }
                Scope::Selection => world.canvas.aim.selection(),
                Scope::World => world.verdict().found(),
            };
            card::show(ui, controls, verdict.map(AsRef::as_ref), miniatures);
            self.counting.show(ui, controls, miniatures, background.budget);
        });
    }
}
