//! The card that greets a first start, with the way into the introduction and four patterns to try.

use egui::{Align2, Area, Context, Id, Margin, Rect, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::pages::{PageContext, picture_button};
use crate::app::commands::{Action, PatternSource, ViewCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, card, icon_button};
use crate::library::Entry;
use crate::life::WorldState;

const GREETING: &str = "Cells live or die by how many neighbours they have. Click to draw, and then press Run.";
/// The caption of each pattern, and its name in the Library.
const PATTERNS: [(&str, &str); 4] =
    [("Glider", "Glider"), ("Pulsar", "Pulsar"), ("Acorn", "Acorn"), ("Spaceship", "Lightweight spaceship")];
const TEXT_WIDTH: f32 = 340.0;
const PICTURE_SIZE: egui::Vec2 = vec2(92.0, 64.0);
/// The width of the card's margins and of its button for closing, with the gaps between the card and the canvas's sides.
const TRIM: f32 = 90.0;

pub struct WelcomeCard {
    patterns: Vec<(&'static str, &'static Entry, WorldState)>,
}

impl WelcomeCard {
    pub fn new() -> Self {
        let open = |(caption, name)| {
            let entry = Entry::named(name)?;
            Some((caption, entry, entry.open().ok()?.state))
        };
        Self { patterns: PATTERNS.into_iter().filter_map(open).collect() }
    }

    /// Shows the card at the bottom of `canvas`, with as many patterns as fit. Returns `false` if the user closed it.
    pub fn show(&self, ctx: &Context, canvas: Rect, page: &mut PageContext<'_>) -> bool {
        let area = Area::new(Id::unique("welcome")).pivot(Align2::CENTER_BOTTOM).accessible_name("Welcome");
        let mut is_open = true;
        area.fixed_pos(canvas.center_bottom() - vec2(0.0, 12.0)).fade_in(false).show(ctx, |ui| {
            card(ctx).inner_margin(Margin::same(14)).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    let text_width = TEXT_WIDTH.min(canvas.width() - TRIM).max(170.0);
                    ui.scope_builder(UiBuilder::new().layout(egui::Layout::default()), |ui| {
                        ui.set_width(text_width);
                        ui.label(RichText::new("Conway's Game of Life").font(bold(16.0)));
                        ui.add(egui::Label::new(RichText::new(GREETING).weak()).wrap());
                        page.controls.button(ui, ViewCommand::Introduction, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
                    });
                    self.show_patterns(ui, canvas.width() - TRIM - text_width, page);
                    is_open = !icon_button(ui, Icon::X, "Close the welcome").clicked();
                });
            });
        });
        is_open
    }

    fn show_patterns(&self, ui: &mut Ui, mut room: f32, page: &mut PageContext<'_>) {
        for (caption, entry, state) in &self.patterns {
            room -= PICTURE_SIZE.x + ui.spacing().item_spacing.x;
            if room < 0.0 {
                return;
            }
            ui.vertical(|ui| {
                if picture_button(ui, page, caption, state, PICTURE_SIZE).on_hover_text(entry.about).clicked() {
                    page.controls.push(Action::Preview(PatternSource::Entry(entry)));
                }
                ui.label(RichText::new(*caption).size(13.0));
            });
        }
    }
}
