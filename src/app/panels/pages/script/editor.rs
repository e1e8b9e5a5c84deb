//! The field for a script's code, with colours and line numbers.

use std::sync::{Arc, LazyLock};

use egui::text::LayoutJob;
use egui::{Align2, FontId, Galley, Margin, ScrollArea, TextBuffer, TextEdit, TextFormat, Theme, Ui, pos2, vec2};
use regex_lite::Regex;

use crate::app::widgets::{Palette, palette};

const FONT: FontId = FontId::monospace(12.0);
const DIGIT_WIDTH: u32 = 8;

/// Matches a token to colour. The four groups capture a comment, a literal, a keyword and the name of a function.
static TOKEN: LazyLock<Result<Regex, regex_lite::Error>> = LazyLock::new(|| {
    Regex::new(concat!(
        r"(//.*|/\*(?s:.*?)(?:\*/|$))",
        r#"|("(?:\\.|[^"\\\n])*"?|`[^`]*`?|'(?:\\.|[^'])'|\b\d\w*(?:\.\d+)?)"#,
        r"|\b(break|catch|const|continue|do|else|false|fn|for|if|in|let|loop|return|switch|throw|true|try|until|while)\b",
        r"|\b(\w+)\(",
    ))
});

#[derive(Default)]
pub struct CodeEditor {
    /// The coloured code, and the theme that it was coloured for. Colouring takes too long to do in every frame.
    coloured: Option<(Theme, LayoutJob)>,
}

impl CodeEditor {
    pub fn show(&mut self, ui: &mut Ui, code: &mut String, height: f32) {
        let digits = (code.lines().count() + 1).ilog10() + 1;
        let gutter = i8::try_from(digits.max(2) * DIGIT_WIDTH + 10).unwrap_or(i8::MAX);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ScrollArea::both().id_salt("code").max_height(height).auto_shrink(false).show(ui, |ui| {
            // Wrapped code would lose its shape, so long lines scroll instead.
            let mut unwrapped = |ui: &Ui, code: &dyn TextBuffer, _| self.lay_out(ui, code.as_str());
            // The field does not lock the focus as egui's code editor does, because Tab must be able to leave it.
            let field = TextEdit::multiline(code).font(FONT).layouter(&mut unwrapped).id(Self::id());
            let field = field.margin(Margin { left: gutter, ..Margin::same(6) });
            let shown = field.desired_width(f32::INFINITY).min_size(vec2(0.0, height)).show(ui);
            shown.response.response.clone().accessible_name("Script code");
            for (row, number) in shown.galley.rows.iter().zip(1..) {
                let place = pos2(shown.galley_pos.x - 7.0, shown.galley_pos.y + row.pos.y);
                if ui.clip_rect().y_range().expand(FONT.size).contains(place.y) {
                    let ink = palette(ui.ctx()).weak.gamma_multiply(0.8);
                    ui.painter().text(place, Align2::RIGHT_TOP, number, FONT, ink);
                }
            }
        });
    }

    pub fn id() -> egui::Id {
        egui::Id::unique("script code")
    }

    fn lay_out(&mut self, ui: &Ui, code: &str) -> Arc<Galley> {
        let theme = ui.ctx().theme();
        self.coloured.take_if(|(known, job)| *known != theme || job.text != code);
        let (_, job) = self.coloured.get_or_insert_with(|| (theme, coloured(code, palette(ui.ctx()))));
        ui.painter().layout_job(job.clone())
    }
}

fn coloured(code: &str, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    let inks = [palette.weak, palette.literal, palette.keyword, palette.accent];
    for groups in TOKEN.iter().flat_map(|token| token.captures_iter(code)) {
        // The job holds all the code so far, so the length of its text is where the uncoloured stretch begins.
        for (token, ink) in groups.iter().skip(1).zip(inks).filter_map(|(token, ink)| Some((token?, ink))) {
            job.append(&code[job.text.len()..token.start()], 0.0, TextFormat::simple(FONT, palette.text));
            job.append(token.as_str(), 0.0, TextFormat::simple(FONT, ink));
        }
    }
    job.append(&code[job.text.len()..], 0.0, TextFormat::simple(FONT, palette.text));
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_token_has_its_colour_and_no_letter_is_lost() {
        let code = "if été(x1, 2..=3) { print(\"a \\\" // b\") } // let\n`open";
        let palette = palette(&egui::Context::default());
        let job = coloured(code, palette);
        assert_eq!(job.text, code);
        let inked = |ink| -> Vec<&str> {
            let sections = job.sections.iter().filter(|section| section.format.color == ink);
            sections.map(|section| &code[section.byte_range.start.0..section.byte_range.end.0]).collect()
        };
        assert_eq!(inked(palette.keyword), ["if"]);
        assert_eq!(inked(palette.accent), ["print"]);
        assert_eq!(inked(palette.weak), ["// let"]);
        assert_eq!(inked(palette.literal), ["2", "3", "\"a \\\" // b\"", "`open"]);
    }
}
