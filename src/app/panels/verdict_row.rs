//! The verdict in the side panel.

use egui::{Atom, AtomExt, Button, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::analysis::Verdict;
use crate::app::commands::{Controls, RunCommand};
use crate::app::open_world::VerdictQuery;
use crate::app::widgets::palette;

pub fn show(ui: &mut Ui, controls: &mut Controls, verdict: &VerdictQuery) {
    let (icon, text) = match verdict.answer() {
        _ if controls.facts.is_guessing => (Icon::EyeOff, "Hidden while you guess".into()),
        None => (Icon::Hourglass, "Looking ahead…".into()),
        Some((Err(cause), _)) => (Icon::CircleX, format!("No verdict: {cause}")),
        Some((Ok(finding), start)) => (icon(finding.verdict), finding.in_words(start)),
    };
    let mark = RichText::new(char::from(icon)).color(palette(ui.ctx()).accent);
    // Room for two lines, so that the controls below do not jump as verdicts come and go.
    let row = Button::new((mark, RichText::new(&text).size(13.0).atom_shrink(true), Atom::grow()))
        .wrap()
        .frame_when_inactive(false)
        .min_size(vec2(ui.available_width(), 42.0));
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.visuals_mut().disabled_alpha = 0.9;
        controls.add(ui, RunCommand::GoToVerdict, |ui| ui.add(row).accessible_name(text.as_str()));
    });
}

fn icon(verdict: Verdict) -> Icon {
    match verdict {
        Verdict::Dies => Icon::CircleOff,
        Verdict::Repeats(motion) if motion.is_moving() => Icon::Rocket,
        Verdict::Repeats(motion) if motion.period > 1 => Icon::Repeat,
        Verdict::Repeats(_) | Verdict::Settles { .. } => Icon::Anchor,
        Verdict::Grows { .. } => Icon::TrendingUp,
        Verdict::ApartUntil(_) | Verdict::Unknown => Icon::Ellipsis,
    }
}
