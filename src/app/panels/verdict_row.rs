//! The row of the left panel that shows the verdict, which says whether the world dies, repeats, settles or grows.

use egui::{Align, Layout, Ui, vec2};
use lucide_icons::Icon;

use crate::analysis::Verdict;
use crate::app::commands::{Command, Controls, RunCommand};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::{LinkedText, bare_icon_button};

/// The row has room for three lines, so that the controls below it do not jump as verdicts come and go.
const HEIGHT: f32 = 50.0;

/// Shows the verdict beside a button, which goes to the verdict's generation, or looks further if there is no verdict.
pub fn show(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld) {
    let facts = &controls.facts;
    let is_aiming = facts.is_pasting && !facts.is_running;
    let offers_further_look = facts.can_look_further && facts.verdict.is_none() && !is_aiming;
    let (icon, text) = match (world.canvas.aim.trial(), world.verdict().answer()) {
        // The verdict would call the glider an oscillator on the introduction's small grid.
        _ if world.lesson().is_some() => return ui.add_space(HEIGHT + ui.spacing().item_spacing.y),
        _ if facts.is_guessing => (Icon::EyeOff, "Hidden while you guess.".into()),
        (Some(trial), _) => (Icon::Crosshair, format!("If placed here: {}.", trial.in_brief())),
        (None, _) if is_aiming => (Icon::Crosshair, "If placed here…".into()),
        (_, None) => (Icon::Hourglass, "Looking ahead…".into()),
        (_, Some(Err(cause))) => (Icon::CircleX, format!("Petri cannot look ahead: {cause}")),
        (_, Some(Ok(verdict))) if offers_further_look => (Icon::Telescope, format!("{}.", verdict.in_words())),
        (_, Some(Ok(verdict))) => (icon(verdict.finding.verdict), format!("{}.", verdict.in_words())),
    };
    let command = Command::Run(if offers_further_look { RunCommand::LookFurther } else { RunCommand::GoToVerdict });
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Min), |ui| {
        ui.set_min_height(HEIGHT);
        ui.spacing_mut().item_spacing.x = 4.0;
        controls.add(ui, command, |ui| bare_icon_button(ui, icon, command.spec().label));
        ui.vertical(|ui| {
            ui.add_space(4.0);
            controls.linked_text(ui, LinkedText::new(&text).size(13.0));
        });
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
