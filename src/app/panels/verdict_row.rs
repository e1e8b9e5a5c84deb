//! The row of the left panel that shows the verdict, which says whether the world dies, repeats, settles or grows.

use egui::{Atom, AtomExt, Button, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::analysis::Verdict;
use crate::app::commands::{Controls, RunCommand};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::palette;

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld) {
    // While a paste waits to be placed, the row shows the trial: the verdict on the world with the paste placed.
    let is_aiming = controls.facts.is_pasting && !controls.facts.is_running;
    let offers_further_look = controls.facts.can_look_further && controls.facts.verdict.is_none() && !is_aiming;
    let (icon, text) = match (world.canvas.aim.trial(), world.verdict().answer()) {
        _ if controls.facts.is_guessing => (Icon::EyeOff, "Hidden while you guess".into()),
        (Some(trial), _) => (
            Icon::Crosshair,
            format!("If placed here: {}", trial.in_words().split(" (watched").next().unwrap_or_default()),
        ),
        (None, _) if is_aiming => (Icon::Crosshair, "If placed here…".into()),
        (_, None) => (Icon::Hourglass, "Looking ahead…".into()),
        (_, Some(Err(cause))) => (Icon::CircleX, format!("No verdict: {cause}")),
        (_, Some(Ok(verdict))) if offers_further_look => {
            (Icon::Telescope, format!("{}. Click to look further.", verdict.in_words()))
        }
        (_, Some(Ok(verdict))) => (icon(verdict.finding.verdict), verdict.in_words()),
    };
    let command = if offers_further_look { RunCommand::LookFurther } else { RunCommand::GoToVerdict };
    let mark = RichText::new(char::from(icon)).color(palette(ui.ctx()).accent);
    // The row has room for two lines, so that the controls below it do not jump as verdicts come and go.
    let row = Button::new((mark, RichText::new(&text).size(13.0).atom_shrink(true), Atom::grow()))
        .wrap()
        .frame_when_inactive(false)
        .min_size(vec2(ui.available_width(), 42.0));
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.visuals_mut().disabled_alpha = 0.9;
        controls.add(ui, command, |ui| ui.add(row).accessible_name(text.as_str()));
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
