//! Runs a search of soups, which are small squares of random cells, and lists the objects that they leave as the search
//! goes on.

use std::sync::Arc;
use std::time::Duration;

use egui::{ComboBox, ScrollArea, Ui};

use super::listing::{ListedObject, ListingOrder, ObjectListing};
use crate::analysis::name_of;
use crate::app::background::{Background, LiveSearch, Task};
use crate::app::commands::{Action, Controls};
use crate::app::panels::pages::context::PageContext;
use crate::app::render::Miniatures;
use crate::app::widgets::{BUTTON_HEIGHT, Look, row_label, sentence, text_button, text_field};
use crate::life::numbers::{counted, grouped, to_f64};
use crate::life::{Rule, Share};
use crate::search::{Appearance, Recipe, SHAPES, SoupShape, Tally, first_appearance};

pub struct Soups {
    /// The text of the rule to search, or `None` to use the world's rule.
    rule: Option<String>,
    shape: SoupShape,
    search: LiveSearch<SoupReport>,
    /// The reason why the last soup could not be opened.
    problem: Option<String>,
    listing: ObjectListing,
    /// The task that runs a soup again, to find where the clicked object first appears.
    opening: Option<Task<Option<Appearance>>>,
}

struct SoupReport {
    /// The rule, shape and seed of the search, from which any soup can be made again by its number.
    recipe: Recipe,
    summary: String,
    entries: Arc<[ListedObject]>,
    /// The number of a soup that produces each entry, in the same order as `entries`.
    soups: Vec<u64>,
    /// The soups that are worth a look for more than their objects, each as the label of a button and its number.
    notable: Vec<(String, u64)>,
}

impl SoupReport {
    fn new(recipe: Recipe, tally: &Tally, time: Duration) -> Self {
        let rows = tally.rarest_first();
        let entries = rows
            .iter()
            .map(|row| ListedObject::of_object(&row.object, name_of(&row.object.apgcode, recipe.rule), row.count));
        let rate = to_f64(tally.soups.into()) / time.as_secs_f64().max(0.001);
        let unlisted = if tally.unlisted > 0 {
            format!(" The list had no room for {} more.", grouped(tally.unlisted))
        } else {
            String::new()
        };
        Self {
            recipe,
            summary: format!(
                "{}, {} a second. {}.{unlisted}",
                counted(tally.soups, "soup"),
                grouped(rate.round()),
                counted(rows.len(), "kind")
            ),
            entries: entries.collect(),
            soups: rows.iter().map(|row| row.soup).collect(),
            notable: notable_soups(tally),
        }
    }
}

/// Returns a label and a soup's number for the longest-lived soups, each kind of growth, and the unsettled soups.
fn notable_soups(tally: &Tally) -> Vec<(String, u64)> {
    let long_lived = tally.longest_lived.iter().map(|long_lived| {
        let hundreds = long_lived.rough_lifespan.div_ceil(100);
        (format!("Settles in about {}", counted(hundreds * 100, "generation")), long_lived.soup)
    });
    let growing = tally
        .growing
        .iter()
        .map(|(name, soups)| (format!("{} kept growing: {name}", grouped(soups.count)), soups.soup));
    let unsettled =
        tally.first_unsettled.map(|number| (format!("{} did not settle: open one", grouped(tally.unsettled)), number));
    long_lived.chain(growing).chain(unsettled).collect()
}

impl Default for Soups {
    fn default() -> Self {
        Self {
            rule: None,
            shape: SHAPES[0],
            search: LiveSearch::default(),
            problem: None,
            listing: ObjectListing::new(ListingOrder::Rarest),
            opening: None,
        }
    }
}

impl Soups {
    pub fn update(&mut self, controls: &mut Controls) {
        self.search.update();
        if let Some(outcome) = Task::take_finished(&mut self.opening) {
            match outcome {
                Ok(found) => {
                    controls.actions.extend(found.map(Arc::new).map(Action::OpenSoup));
                    self.problem = None;
                }
                Err(problem) => self.problem = Some(problem),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        ui.weak(
            "A soup is a small square of random cells. Each is run until it settles, and what it leaves is counted.",
        );
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
            ui.horizontal_wrapped(|ui| self.show_settings(ui, page.world.state().rule, page.background));
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            self.show_finds(ui, page.controls, page.miniatures, page.background);
        });
    }

    fn show_finds(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        miniatures: &mut Miniatures,
        background: &Background,
    ) {
        if let Some(problem) = self.search.problem().or(self.problem.as_deref()) {
            ui.colored_label(ui.visuals().error_fg_color, sentence(problem));
        }
        // The list is not updated while the pointer is over it, because a click would miss a row that moved.
        let is_over_list = ui.rect_contains_pointer(ui.clip_rect().with_min_y(ui.cursor().top() + 60.0));
        if self.search.report().is_none() || !is_over_list {
            self.search.refresh();
        }
        let Some(report) = self.search.report() else {
            ui.weak("Press Search, and the objects will be listed here. Click one to open a soup that makes it.");
            return;
        };
        ui.label(&report.summary);
        let recipe = report.recipe;
        ui.collapsing("Long-lived and growing soups", |ui| {
            ui.weak("Click one to open its soup.");
            for (label, number) in &report.notable {
                if text_button(ui, label, Look::Plain).clicked()
                    && let Ok(soup) = recipe.soup(*number)
                {
                    controls.push(Action::OpenSoup(Arc::new(Appearance { soup, object: None })));
                }
            }
        });
        if let Some(place) = self.listing.show(ui, controls, &report.entries, None, miniatures) {
            let (number, apgcode) = (report.soups[place], report.entries[place].apgcode.clone().unwrap_or_default());
            let budget = background.budget().share(Share::Analysis);
            self.opening = Some(Task::spawn(background, move |progress| {
                first_appearance(recipe, number, &apgcode, budget, progress).map_err(sentence)
            }));
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, world_rule: Rule, background: &Background) {
        let searched = self.search.report().filter(|_| self.search.is_running()).map(|report| report.recipe.rule);
        let mut rule = self.rule.clone().unwrap_or_else(|| searched.map_or(world_rule, Rule::from).to_string());
        ui.horizontal(|ui| {
            row_label(ui, "Rule");
            let field = ui
                .add_enabled(!self.search.is_running(), text_field(&mut rule).desired_width(200.0))
                .accessible_name("Rule to search");
            if field.changed() {
                self.rule = Some(rule.clone());
            }
        });
        ui.horizontal(|ui| {
            row_label(ui, "Symmetry");
            ui.add_enabled_ui(!self.search.is_running(), |ui| {
                let list = ComboBox::from_id_salt("symmetry").selected_text(self.shape.name).width(84.0).height(480.0);
                let list = list.show_ui(ui, |ui| {
                    for shape in SHAPES {
                        let words = shape.symmetry.label().split(" · ").next().unwrap_or_default();
                        ui.selectable_value(&mut self.shape, shape, format!("{} · {words}", shape.name));
                    }
                });
                list.response.accessible_name("Symmetry of the soups");
            });
            if !self.search.is_running() {
                if text_button(ui, "Search", Look::Plain).clicked() {
                    self.start(rule, background);
                }
            } else if text_button(ui, "Stop", Look::Plain).accessible_name("Stop searching").clicked() {
                self.search.stop();
            }
        });
    }

    fn start(&mut self, rule: String, background: &Background) {
        let shape = self.shape;
        let seed = fastrand::u32(..).into();
        self.problem = None;
        self.search.start(
            background,
            move |_| Recipe::new(rule.parse().map_err(sentence)?, shape, seed).map_err(sentence),
            |&recipe, searched, time| SoupReport::new(recipe, &searched.finds, time),
        );
    }
}
