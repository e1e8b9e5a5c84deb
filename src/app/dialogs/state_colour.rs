//! The dialog that changes the colour of one state. Each change shows on the canvas at once.

use egui::Context;

use crate::app::commands::{Action, Controls};
use crate::app::widgets::{Reply, button_row, captioned, color, colour_choices, dialog, palette, slider};
use crate::life::State;
use crate::picture::{ChangedColours, StateColours};

pub struct StateColourDialog {
    state: State,
    /// The user's colour, or `None` for the usual one.
    chosen: Option<[u8; 3]>,
}

impl StateColourDialog {
    pub fn new(state: State, changes: &ChangedColours) -> Self {
        let chosen = changes.iter().find(|&&(changed, _)| changed == state).map(|&(_, colour)| colour);
        Self { state, chosen }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let rule = controls.facts.snapshot.state.rule;
        let usual = StateColours::new(rule, palette(ctx).cells).of(self.state);
        let before = self.chosen;
        let reply = dialog(ctx, "Colour of cells", 260.0, |ui| {
            ui.label(rule.state_label(self.state));
            let mut mixed = self.chosen.unwrap_or(usual.rgb());
            for (index, name) in ["Red", "Green", "Blue"].into_iter().enumerate() {
                let mut notch = usize::from(mixed[index]);
                captioned(ui, name, &notch.to_string());
                if slider(ui, &format!("Amount of {}", name.to_lowercase()), &mut notch, 255).changed() {
                    mixed[index] = u8::try_from(notch).unwrap_or(u8::MAX);
                    self.chosen = Some(mixed);
                }
            }
            colour_choices(ui, &mut self.chosen, color(usual));
            button_row(ui, &[("Done", Ok(()))], true)
        });
        if self.chosen != before {
            controls.push(Action::SetStateColour(self.state, self.chosen));
        }
        reply
    }
}
