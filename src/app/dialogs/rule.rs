//! Choosing a rule by name, or typing one.

use egui::{Button, Context, RichText, ScrollArea, vec2};

use crate::app::commands::Controls;
use crate::app::widgets::{choices, dialog, focus_if_free, sentence, text_field};
use crate::document::{Edit, Request};
use crate::life::{NAMED_RULES, Rule};

pub struct RulePicker {
    text: String,
}

impl RulePicker {
    pub fn new(rule: Rule) -> Self {
        Self { text: rule.to_string() }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> bool {
        let mut is_answered = false;
        let is_dismissed = dialog(ctx, "Choose a rule", 540.0, |ui| {
            let field = ui.add(text_field(&mut self.text).hint_text("B3/S23")).accessible_name("Rule text");
            focus_if_free(&field, &self.text);
            let rule = self.text.parse::<Rule>();
            ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
                ui.set_min_height(36.0);
                match &rule {
                    Ok(rule) => ui.weak(rule.in_words()),
                    Err(mistake) => ui.colored_label(ui.visuals().error_fg_color, sentence(mistake)),
                };
            });
            let notation = rule.as_ref().map(Rule::to_string).unwrap_or_default();
            let mut is_chosen = false;
            let height = (ctx.content_rect().height() - 260.0).clamp(80.0, 400.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for named in NAMED_RULES {
                    let row = Button::selectable(named.notation == notation, named.name)
                        .right_text(RichText::new(named.summary).small().weak());
                    let response = ui
                        .add(row.min_size(vec2(ui.available_width(), 0.0)))
                        .accessible_name(named.name)
                        .on_hover_text(named.notation);
                    if response.clicked() {
                        self.text = named.notation.into();
                    }
                    is_chosen |= response.double_clicked();
                }
            });
            let answer =
                choices(ui, &[("Use this rule", true), ("Cancel", false)], rule.is_ok()).or(is_chosen.then_some(true));
            if let (Some(true), Ok(rule)) = (answer, self.text.parse()) {
                controls.request(Request::Edit(Edit::SetRule(rule)));
            }
            is_answered = answer.is_some();
        });
        is_answered || is_dismissed
    }
}
