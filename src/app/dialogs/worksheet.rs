//! The dialog for printing a worksheet. It saves a PDF, which any PDF viewer can print.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Checkbox, Context, DragValue, Label, RichText, ScrollArea, Ui};

use super::worksheet_plan::{PuzzleTab, WorksheetChoices, WorksheetPlan};
use super::worksheet_preview::{PREVIEW, show_page};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, Export};
use crate::app::widgets::{
    Look, Reply, bold, choices, dialog, number_field, progress_bar, row_label, segmented, sentence, text_button,
    text_field,
};
use crate::life::numbers::counted;
use crate::life::{Edges, Progress, Rule, WorldState};
use crate::worksheet::{
    DEFAULT_SIDE, DEFAULT_STEPS, DEFAULT_TITLE, LONGEST_SIDE, MOST_PUZZLES, MOST_STEPS, Paper, Printout, RandomPuzzles,
    SHORTEST_SIDE, check_rule,
};

const FORM_WIDTH: f32 = 400.0;
const GAP: f32 = 24.0;
const TAB_LIST_HEIGHT: f32 = 136.0;
/// The dialog starts with a random puzzle, so that it has a worksheet to offer whatever tabs are open.
const DEFAULT_RANDOM_COUNT: u8 = 1;

pub struct WorksheetDialog {
    tabs: Arc<[PuzzleTab]>,
    /// The tab that the list has yet to scroll to.
    tab_to_reveal: Option<usize>,
    choices: WorksheetChoices,
    planned: BackgroundQuery<WorksheetChoices, WorksheetPlan>,
    background: Background,
}

impl WorksheetDialog {
    /// Ticks the tab at `active`. Random puzzles take that tab's rule and edges, if a worksheet can show them.
    pub fn new(tabs: Vec<PuzzleTab>, active: usize, background: Background) -> Self {
        let world = tabs.get(active).map_or_else(WorldState::default, |tab| tab.state.clone());
        let edges = world.topology.edges();
        let choices = WorksheetChoices {
            title: DEFAULT_TITLE.into(),
            ticked: (0..tabs.len()).map(|index| index == active).collect(),
            random_count: DEFAULT_RANDOM_COUNT,
            random_side: DEFAULT_SIDE,
            random_rule: if check_rule(world.rule).is_ok() { world.rule } else { Rule::LIFE },
            random_edges: if Edges::BOUNDED.contains(&edges) { edges } else { Edges::Dead },
            seed: RandomPuzzles::new_seed(),
            steps: DEFAULT_STEPS,
            paper: Paper::local(),
            has_key: true,
        };
        Self {
            tabs: tabs.into(),
            tab_to_reveal: Some(active),
            choices,
            planned: BackgroundQuery::default(),
            background,
        }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let width = FORM_WIDTH + GAP + PREVIEW.x;
        dialog(ctx, "Print a worksheet", width, |ui| {
            if ui.available_width() < width - GAP {
                self.show_form(ui);
            } else {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(FORM_WIDTH);
                        self.show_form(ui);
                    });
                    ui.add_space(ui.available_width() - PREVIEW.x);
                    let printout = self.planned.value().and_then(|plan| plan.printout.as_ref().ok());
                    let paper = printout.map_or(self.choices.paper, |printout| printout.paper);
                    show_page(ui, paper, printout.and_then(|printout| printout.pages.first()));
                });
            }
            self.plan();
            ui.horizontal_wrapped(|ui| self.show_summary(ui));
            choices(ui, &[("Save PDF…", ())], matches!(self.printout(), Some(Ok(_))))
        })?;
        if let Some(Ok(printout)) = self.printout() {
            let printout = Arc::clone(printout);
            controls.push(Action::Export(Export {
                name: "worksheet".into(),
                kind: ("PDF document", &["pdf"]),
                fill: Arc::new(move |out, progress| printout.write_pdf(out, progress)),
            }));
        }
        Ok(())
    }

    /// Starts working out the worksheet in the background, unless the choices are unchanged.
    fn plan(&mut self) {
        let tabs = Arc::clone(&self.tabs);
        self.planned.cancel_unless(|asked| *asked == self.choices);
        let work =
            move |choices: WorksheetChoices, _: &Background, progress: &Progress| Ok(choices.plan(&tabs, progress));
        self.planned.ask_promptly(&self.choices, |last| *last == self.choices, &self.background, work);
    }

    /// Returns the pages for the present choices, or why there are none. Returns `None` while they are being prepared.
    fn printout(&self) -> Option<Result<&Arc<Printout>, &String>> {
        let (_, plan) = self.planned.answer().filter(|(asked, _)| **asked == self.choices)?;
        Some(plan.as_ref().and_then(|plan| plan.printout.as_ref()))
    }

    fn show_form(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let label = row_label(ui, "Title");
            ui.add(text_field(&mut self.choices.title)).labelled_by(label.id);
        });
        ui.label(RichText::new("Puzzles from the open tabs").font(bold(14.0)));
        ScrollArea::vertical().max_height(TAB_LIST_HEIGHT).show(ui, |ui| self.show_tabs(ui));
        self.show_random(ui);
        ui.separator();
        let choices = &mut self.choices;
        ui.horizontal(|ui| {
            count_field(ui, "Steps", &mut choices.steps, 1..=MOST_STEPS);
            ui.checkbox(&mut choices.has_key, "Answer key");
            ui.separator();
            segmented(ui, &mut choices.paper, &[("A4", Paper::A4), ("Letter", Paper::Letter)]);
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        let obstacles = self.planned.value().map(|plan| plan.obstacles.as_slice()).unwrap_or_default();
        for (index, (tab, is_ticked)) in self.tabs.iter().zip(&mut self.choices.ticked).enumerate() {
            if let Some(Some(obstacle)) = obstacles.get(index) {
                ui.add_enabled(false, Checkbox::new(&mut false, &tab.label)).on_disabled_hover_text(obstacle);
                ui.add(Label::new(RichText::new(obstacle).weak().small()).wrap());
            } else {
                ui.checkbox(is_ticked, &tab.label);
            }
            // The obstacles take up room in the list, so the scrolling waits until they are known.
            if !obstacles.is_empty() && self.tab_to_reveal.take_if(|wanted| *wanted == index).is_some() {
                ui.scroll_to_cursor(None);
            }
        }
    }

    fn show_random(&mut self, ui: &mut Ui) {
        let choices = &mut self.choices;
        let rule = choices.random_rule;
        ui.label(
            RichText::new(format!(
                "Random puzzles, under {}",
                rule.name().map_or_else(|| rule.to_string(), String::from)
            ))
            .font(bold(14.0)),
        );
        ui.horizontal(|ui| {
            count_field(ui, "How many", &mut choices.random_count, 0..=MOST_PUZZLES);
            count_field(ui, "Cells a side", &mut choices.random_side, SHORTEST_SIDE..=LONGEST_SIDE);
        });
        ui.horizontal(|ui| {
            row_label(ui, "Edges");
            let edges = [("Dead", Edges::Dead), ("Wrap", Edges::Wrap), ("Mirror", Edges::Mirror)];
            segmented(ui, &mut choices.random_edges, &edges);
            let shuffle =
                ui.add_enabled(choices.random_count > 0, |ui: &mut Ui| text_button(ui, "Make others", Look::Plain));
            if shuffle.on_disabled_hover_text("There are no random puzzles").clicked() {
                choices.seed = RandomPuzzles::new_seed();
            }
        });
    }

    fn show_summary(&self, ui: &mut Ui) {
        match self.printout() {
            Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
            Some(Ok(printout)) => {
                let key = match printout.pages.len() - printout.puzzle_pages {
                    0 => String::new(),
                    pages => format!(", and then {} of answers", counted(pages, "page")),
                };
                let warning = printout.warning().map(sentence).unwrap_or_default();
                let puzzles = counted(printout.puzzle_pages, "page");
                ui.weak(format!("{puzzles} of puzzles{key}. Save the PDF, and then open it to print. {warning}"));
            }
            None => {
                ui.weak("Preparing…");
                progress_bar(ui, self.planned.progress().map_or(0.0, Progress::fraction), 160.0);
            }
        }
    }
}

fn count_field(ui: &mut Ui, name: &str, count: &mut u8, range: RangeInclusive<u8>) {
    number_field(ui, name, DragValue::new(count).range(range).speed(0.1));
}
