//! The bar in which the user reads, edits and confirms the commands that build and run students' programs.
//!
//! The commands are *confirmed* by the bar's Run button, and stay so until the user edits any of the bar's fields. The
//! bar can be folded away only while they are confirmed.

use std::time::Duration;

use egui::{Align, DragValue, FontId, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::parts::{button_unless, choose_edges, settings_bar};
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, group, number_field, palette, row_label, sentence, text_field};
use crate::grading::{Commands, CommandsByLanguage, TestTerms, USUAL_TIMEOUT};
use crate::life::Edges;

const LONGEST_TIMEOUT_SECONDS: u64 = 3600;
const LABEL_WIDTH: f32 = 90.0;
const TIMEOUT_WIDTH: f32 = 170.0;
/// The most of the page's height that the fields take before they scroll.
const SHARE_OF_HEIGHT: f32 = 0.5;
const PLACEHOLDERS: &str = "{main} is the main file, {sources} the files to compile, {program} what the build makes, \
    and {class} Java's main class. In what is typed, \\n ends a line, {file} is the grid file's name, \
    and {grid} its text.";

/// What the user can edit in the bar.
#[derive(Clone, PartialEq)]
struct RunFields {
    commands: CommandsByLanguage,
    input: String,
    seconds: u64,
}

pub struct RunBar {
    fields: RunFields,
    is_confirmed: bool,
    is_folded: bool,
}

/// The words of a bar, and the state of the work that it starts.
#[derive(Clone, Copy)]
pub struct RunOffer<'a> {
    pub button: &'a str,
    /// What is run, such as "your program".
    pub code: &'a str,
    pub is_running: bool,
}

impl RunBar {
    pub fn suggesting(commands: CommandsByLanguage) -> Self {
        let fields = RunFields { commands, input: String::new(), seconds: USUAL_TIMEOUT.as_secs() };
        Self { fields, is_confirmed: false, is_folded: false }
    }

    /// Returns the commands with the terms on which to run them, but only while the user's confirmation holds.
    pub fn confirmed(&self, edges: Option<Edges>) -> Option<(&CommandsByLanguage, TestTerms)> {
        let RunFields { commands, input, seconds } = &self.fields;
        let input = (!input.is_empty()).then(|| input.clone());
        self.is_confirmed.then(|| (commands, TestTerms { edges, input, timeout: Duration::from_secs(*seconds) }))
    }

    /// Shows the bar, and returns whether the user has just confirmed its commands.
    pub fn show(&mut self, ui: &mut Ui, edges: &mut Option<Edges>, offer: RunOffer<'_>) -> bool {
        let tallest = ui.available_height() * SHARE_OF_HEIGHT;
        let problem = self.fields.problem();
        let is_pressed = settings_bar(ui, |ui| {
            let obstacle = if offer.is_running { Some("The test is already running") } else { problem.as_deref() };
            let is_pressed = ui.horizontal_wrapped(|ui| self.show_first_row(ui, edges, offer.button, obstacle)).inner;
            if self.is_folded {
                return is_pressed;
            }
            let palette = palette(ui.ctx());
            let icon = char::from(Icon::TriangleAlert);
            let warning =
                format!("This runs {} with your own rights, so it can read and change your files.", offer.code);
            ui.colored_label(palette.warning, format!("{icon} {warning}"));
            let before = self.fields.clone();
            let scroll = ScrollArea::vertical().id_salt("commands").max_height(tallest).min_scrolled_height(tallest);
            ui.spacing_mut().scroll.floating_allocated_width = 2.0 * ui.spacing().scroll.bar_width;
            scroll.show(ui, |ui| self.fields.show(ui));
            self.is_confirmed &= self.fields == before;
            if let Some(problem) = &problem {
                ui.colored_label(palette.error, problem);
            }
            // A press confirms only the commands that were checked at the start of the frame.
            is_pressed && self.fields == before
        });
        if is_pressed {
            self.is_confirmed = true;
            self.is_folded = true;
            ui.ctx().request_repaint();
        }
        is_pressed
    }

    /// Returns whether the Run button, whose words are `label`, was pressed.
    fn show_first_row(&mut self, ui: &mut Ui, edges: &mut Option<Edges>, label: &str, obstacle: Option<&str>) -> bool {
        choose_edges(ui, edges);
        let icon = if self.is_folded { Icon::ChevronRight } else { Icon::ChevronDown };
        let fold = Face { icon: Some(icon), ..Face::new("Commands and input", Look::Flat) };
        let unconfirmed = (!self.is_confirmed).then_some("The commands stay in view until you have run them");
        self.is_folded ^= button_unless(ui, fold, unconfirmed).clicked();
        let room = vec2(ui.available_size_before_wrap().x.max(150.0), BUTTON_HEIGHT);
        let run = |ui: &mut Ui| button_unless(ui, Face::new(label, Look::Primary), obstacle).clicked();
        ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), run).inner
    }
}

impl RunFields {
    /// Says why the commands cannot be run. A language whose commands are empty is skipped, unless they all are.
    fn problem(&self) -> Option<String> {
        let is_blank = |commands: &Commands| *commands == Commands::default();
        let has_any = !self.commands.values().all(is_blank);
        let mut needed = self.commands.iter().filter(|(_, commands)| !has_any || !is_blank(commands));
        needed.find_map(|(language, commands)| {
            let error = commands.check().err()?;
            Some(if self.commands.len() == 1 { sentence(error) } else { format!("{}: {error}.", language.name()) })
        })
    }

    fn show(&mut self, ui: &mut Ui) {
        let gap = ui.spacing().item_spacing.x;
        let width = ui.available_width() - LABEL_WIDTH - gap;
        ui.spacing_mut().item_spacing.y = 2.0;
        let is_alone = self.commands.len() == 1;
        let half = (width - gap) / 2.0;
        if !is_alone {
            labelled_row(ui, "", |ui| {
                for title in ["Build with", "Run with"] {
                    group(ui, half, |ui| _ = ui.weak(title));
                }
            });
        }
        for (language, Commands { build, run }) in &mut self.commands {
            let name = language.name();
            let mut build =
                |ui: &mut Ui, width| code_field(ui, build, &format!("Build {name} with"), "No build", width);
            let mut run = |ui: &mut Ui, width| code_field(ui, run, &format!("Run {name} with"), "No command", width);
            if is_alone {
                labelled_row(ui, "Build with", |ui| build(ui, width));
                labelled_row(ui, "Run with", |ui| run(ui, width));
            } else {
                labelled_row(ui, name, |ui| {
                    build(ui, half);
                    run(ui, half);
                });
            }
        }
        labelled_row(ui, "Type to it", |ui| {
            let hint = "Petri finds out, unless you type it: {file}\\nt\\nt\\nq";
            code_field(ui, &mut self.input, "What to type", hint, width - TIMEOUT_WIDTH);
            number_field(ui, "Seconds a run", DragValue::new(&mut self.seconds).range(1..=LONGEST_TIMEOUT_SECONDS));
        });
        ui.label(RichText::new(PLACEHOLDERS).small().weak());
    }
}

fn labelled_row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        group(ui, LABEL_WIDTH, |ui| _ = row_label(ui, label));
        contents(ui);
    });
}

/// Shows a field for a command. Its tooltip has the whole command, which may be longer than the field.
fn code_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str, width: f32) {
    let field = text_field(text).font(FontId::monospace(12.5)).hint_text(hint);
    let response = ui.add_sized(vec2(width.max(40.0), 28.0), field).accessible_name(name);
    if !text.is_empty() {
        response.on_hover_text(text.as_str());
    }
}
