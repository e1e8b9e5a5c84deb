//! Lays out the Objects page: what the selection or the world is, a list of its objects, and then the experts' figures.

use egui::{ScrollArea, Ui, vec2};

use super::card;
use super::counting::{CountedPart, ObjectCounting};
use crate::analysis::Verdict;
use crate::app::background::Background;
use crate::app::commands::{Facts, RunCommand};
use crate::app::panels::pages::context::PageContext;
use crate::app::preferences::Page;
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, button, segmented};

#[derive(Default)]
pub struct ObjectsPage {
    /// The part of the world that the page describes.
    pub part: CountedPart,
    counting: ObjectCounting,
}

impl ObjectsPage {
    /// Drops the count of the world's objects.
    pub fn forget_the_world(&mut self) {
        self.counting = ObjectCounting::default();
    }

    pub fn update(&mut self, facts: &Facts, background: &Background) {
        if facts.page == Some(Page::Objects) {
            self.counting.update(facts, self.part, background);
        } else {
            self.counting.put_away();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        segmented(ui, &mut self.part, &[("Selection", CountedPart::Selection), ("This world", CountedPart::Whole)]);
        ScrollArea::vertical().id_salt(self.part).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            let facts = &page.controls.facts;
            if facts.is_guessing {
                ui.weak("Hidden while you guess.");
                return;
            }
            let verdict = match self.part {
                CountedPart::Selection if facts.selection.is_none() => {
                    ui.weak("Choose Select. Then click an object, or drag round some cells.");
                    return;
                }
                CountedPart::Selection => page.world.canvas.aim.selection(),
                CountedPart::Whole => page.world.verdict().found(),
            };
            let comes_to_rest = verdict.is_some_and(|verdict| {
                matches!(verdict.finding.verdict, Verdict::Settles { .. } | Verdict::Repeats(_))
            });
            let has_more_to_come = self.part == CountedPart::Whole
                && comes_to_rest
                && facts.verdict.is_some_and(|generation| generation > facts.snapshot.state.generation);
            card::show_headline(ui, page.controls, verdict.map(AsRef::as_ref));
            if has_more_to_come {
                let face = Face::new("See what it leaves", Look::Plain);
                page.controls.add(ui, RunCommand::GoToVerdict, |ui| button(ui, face, vec2(0.0, BUTTON_HEIGHT)));
            }
            self.counting.show(ui, page.controls, page.miniatures, page.background.budget());
            if let Some(verdict) = verdict {
                card::show_figures(ui, page.controls, verdict, page.miniatures);
            }
        });
    }
}
