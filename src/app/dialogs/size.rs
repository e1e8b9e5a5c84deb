//! Choosing rows and columns: for a new world, or for the cells that are there.

use egui::{Context, Ui};

use crate::app::commands::{Action, Command, Controls, EditCommand};
use crate::app::widgets::{choices, dialog, focus_if_free, segmented, sentence, text_field};
use crate::document::{Edit, Request};
use crate::life::numbers::{counted, parse_count};
use crate::life::{Edges, Size, Topology, WorldState};

/// Dead cells left round a pattern that gets a grid, so that it does not start against the edges.
const MARGIN: u64 = 10;

pub struct SizeDialog {
    is_new: bool,
    edges: Edges,
    rows: String,
    columns: String,
    /// How many cells some topology would cut, since that takes a moment to count.
    cut: Option<(Topology, u128)>,
}

impl SizeDialog {
    pub fn for_new_world(state: &WorldState) -> Self {
        let (rows, columns) = state.topology.size().map_or((40, 60), |size| (size.rows(), size.columns()));
        Self {
            is_new: true,
            // Whoever wants an unlimited world has New Tab, so the size is ready to be typed.
            edges: if state.topology.size().is_some() { state.topology.edges() } else { Edges::Dead },
            rows: rows.to_string(),
            columns: columns.to_string(),
            cut: None,
        }
    }

    pub fn for_reshaping(state: &WorldState, edges: Edges) -> Self {
        let margin = if state.topology.size().is_some() { 0 } else { 2 * MARGIN };
        let sides = state
            .extent()
            .map_or([40, 60], |rect| [rect.height(), rect.width()].map(|side| side.saturating_add(margin)));
        let [rows, columns] = sides.map(|side| side.min(Size::MAX_SIDE.into()).to_string());
        Self { is_new: false, edges, rows, columns, cut: None }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> bool {
        let state = controls.facts.snapshot.state.clone();
        let (title, verb) = match (self.is_new, state.topology.size()) {
            (true, _) => ("New world", "Create"),
            (false, Some(_)) => ("Resize the grid", "Resize"),
            (false, None) => ("Put the cells in a grid", "Make the grid"),
        };
        let mut accepted = None;
        let is_dismissed = dialog(ctx, title, 420.0, |ui| {
            self.fields(ui);
            let topology = self.topology();
            let cut = topology.as_ref().map_or(0, |&topology| self.cut_by(topology, &state));
            match &topology {
                Err(cause) => ui.colored_label(ui.visuals().error_fg_color, cause),
                Ok(_) if self.is_new => ui.weak(Command::Edit(EditCommand::Edges(self.edges)).spec().help),
                Ok(_) if cut > 0 => ui
                    .colored_label(ui.visuals().warn_fg_color, format!("This cuts off {}.", counted(cut, "live cell"))),
                Ok(_) => ui.weak("Every live cell fits."),
            };
            let answer = choices(
                ui,
                &[(if cut > 0 { "Cut them off" } else { verb }, true), ("Cancel", false)],
                topology.is_ok(),
            );
            accepted = answer.map(|is_accepted| topology.ok().filter(|_| is_accepted));
        });
        if let Some(Some(topology)) = accepted {
            controls.push(if self.is_new {
                Action::NewWorld(topology)
            } else {
                Action::Request(Request::Edit(Edit::SetTopology(topology)))
            });
        }
        accepted.is_some() || is_dismissed
    }

    fn fields(&mut self, ui: &mut Ui) {
        if self.is_new {
            ui.weak("Edges");
            let kinds = [
                ("Dead", Edges::Dead),
                ("Wrap", Edges::Wrap),
                ("Mirror", Edges::Mirror),
                ("Unlimited world", Edges::Unlimited),
            ];
            segmented(ui, &mut self.edges, &kinds);
        }
        ui.add_enabled_ui(self.edges != Edges::Unlimited, |ui| {
            ui.columns(2, |columns| {
                for (ui, (name, text)) in
                    columns.iter_mut().zip([("Rows", &mut self.rows), ("Columns", &mut self.columns)])
                {
                    let label = ui.weak(name);
                    let field = ui
                        .add(text_field(text))
                        .labelled_by(label.id)
                        .on_disabled_hover_text("An unlimited world has no size");
                    if ui.is_enabled() {
                        focus_if_free(&field, text);
                    }
                }
            });
        });
    }

    fn topology(&self) -> Result<Topology, String> {
        if self.edges == Edges::Unlimited {
            return Ok(Topology::UNLIMITED);
        }
        let side = |text: &str| {
            parse_count(text)
                .ok()
                .and_then(|side| u64::try_from(side).ok())
                .ok_or("Write whole numbers from 1 to 65,536.")
        };
        Ok(Topology::new(self.edges, Size::new(side(&self.rows)?, side(&self.columns)?).map_err(sentence)?))
    }

    fn cut_by(&mut self, topology: Topology, state: &WorldState) -> u128 {
        if self.is_new {
            return 0;
        }
        let count =
            || (topology, state.cells.occupied().population() - state.reshaped(topology).cells.occupied().population());
        self.cut.insert(self.cut.filter(|(known, _)| *known == topology).unwrap_or_else(count)).1
    }
}
