//! The dialog for choosing edges, rows and columns, either for a new world or for the cells of the current world.

use std::mem;

use egui::{Context, Ui};

use super::edge_shapes;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Command, Controls, EditCommand};
use crate::app::widgets::{NoReply, Reply, choices, dialog, focus_if_free, segmented, sentence, text_field};
use crate::document::{Edit, Request};
use crate::life::numbers::{counted, parse_count};
use crate::life::{Axis, Edges, Size, Topology, WorldState};

/// The width of the dead border that is suggested when a pattern is put in a grid, so that the pattern does not start
/// against the edges.
const MARGIN: u64 = 10;
const USUAL_ROWS: u32 = 40;
const USUAL_COLUMNS: u32 = 60;

pub struct SizeDialog {
    is_new: bool,
    edges: Edges,
    rows: String,
    columns: String,
    /// The axis that the special pair of edges runs along, as on a tube: `Axis::X` for the top and bottom.
    along: Axis,
    /// The typed number of cells by which a shifted torus moves whatever crosses its special edges.
    shift: String,
    /// The shift of the world's Klein bottle. The dialog has no field for this shift, but resizing keeps it.
    klein_shift: i64,
    /// The number of live cells that a topology would cut off.
    cut: BackgroundQuery<Topology, u128>,
    /// Whether the user accepted the size while the cells that it cuts off were still being counted.
    is_accepted: bool,
    background: Background,
}

impl SizeDialog {
    pub fn for_new_world(state: &WorldState, background: &Background) -> Self {
        let (rows, columns) =
            state.topology.size().map_or((USUAL_ROWS, USUAL_COLUMNS), |size| (size.rows(), size.columns()));
        let edges = state.topology.edges();
        Self {
            is_new: true,
            // The dialog starts with bounded edges, so that the size is ready to be typed. New tab already offers an
            // unlimited world.
            edges: if Edges::BOUNDED.contains(&edges) { edges } else { Edges::Dead },
            rows: rows.to_string(),
            columns: columns.to_string(),
            ..Self::for_reshaping(state, Edges::Dead, background)
        }
    }

    pub fn for_reshaping(state: &WorldState, edges: Edges, background: &Background) -> Self {
        let with_margin = |side: u64| side.saturating_add(2 * MARGIN).min(Size::MAX_SIDE.into());
        let fitting = state
            .cells
            .bounds()
            .map_or([USUAL_COLUMNS, USUAL_ROWS].map(u64::from), |rect| [rect.width(), rect.height()].map(with_margin));
        let [columns, rows] =
            [0, 1].map(|axis| state.topology.sides()[axis].map_or(fitting[axis], u64::from).to_string());
        let (along, shift) = state.topology.axis_and_shift();
        let klein_shift = if state.topology.edges() == Edges::KleinBottle { shift } else { 0 };
        let shift = if shift == 0 { 1 } else { shift }.to_string();
        Self {
            is_new: false,
            edges,
            rows,
            columns,
            along,
            shift,
            klein_shift,
            cut: BackgroundQuery::default(),
            is_accepted: false,
            background: background.clone(),
        }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let state = controls.facts.snapshot.state.clone();
        let (title, verb) = match (self.is_new, state.topology.size()) {
            (true, _) => ("New world", "Create"),
            _ if !self.edges.is_plain() => ("Other edges", "Use these edges"),
            (false, Some(_)) => ("Resize the grid", "Resize"),
            (false, None) => ("Put the cells in a grid", "Make the grid"),
        };
        let topology = dialog(ctx, title, 420.0, |ui| {
            self.fields(ui);
            let topology = self.topology();
            let cut = topology.as_ref().map_or(Some(0), |&topology| self.cut_by(topology, &state));
            match (&topology, cut) {
                (Err(cause), _) => ui.colored_label(ui.visuals().error_fg_color, cause),
                _ if self.is_new => ui.weak(Command::Edit(EditCommand::Edges(self.edges)).spec().help),
                (_, None) => ui.weak("Counting the cells that fit…"),
                (_, Some(0)) => ui.weak("Every live cell fits."),
                (_, Some(cut)) => ui
                    .colored_label(ui.visuals().warn_fg_color, format!("This cuts off {}.", counted(cut, "live cell"))),
            };
            let label = if cut.is_some_and(|cut| cut > 0) { "Cut them off" } else { verb };
            let reply = choices(ui, &[(label, ())], topology.is_ok());
            if cut.is_none() && reply != Err(NoReply::Cancelled) {
                self.is_accepted |= reply.is_ok();
                return Err(NoReply::Pending);
            }
            // An early acceptance holds only if no cell turns out to be cut off.
            if !(mem::take(&mut self.is_accepted) && cut == Some(0)) {
                reply?;
            }
            topology.map_err(|_| NoReply::Pending)
        })?;
        controls.push(if self.is_new {
            Action::OpenGrid(WorldState { topology, rule: state.rule, ..WorldState::default() })
        } else {
            Action::Request(Request::Edit(Edit::SetTopology(topology)))
        });
        Ok(())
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
        if !self.edges.is_plain() {
            edge_shapes::show(ui, &mut self.edges, self.along);
            ui.weak(Command::Edit(EditCommand::Edges(self.edges)).spec().help);
            ui.add_enabled_ui(!matches!(self.edges, Edges::CrossSurface | Edges::Sphere), |ui| {
                segmented(ui, &mut self.along, &[("Top and bottom", Axis::X), ("Left and right", Axis::Y)]);
            });
        }
        let [has_columns, has_rows] = self.has_sides();
        let mut fields = vec![("Rows", &mut self.rows, has_rows), ("Columns", &mut self.columns, has_columns)];
        if self.edges == Edges::ShiftedTorus {
            fields.push(("Shift", &mut self.shift, true));
        }
        ui.columns(fields.len(), |columns| {
            for (ui, (name, text, is_wanted)) in columns.iter_mut().zip(fields) {
                let label = ui.weak(name);
                let field = ui.add_enabled(is_wanted, text_field(text)).labelled_by(label.id);
                if is_wanted {
                    focus_if_free(&field, text);
                }
                field.on_disabled_hover_text("These edges need no such number");
            }
        });
    }

    /// Returns whether the chosen edges let the user set each side, as `[columns, rows]`.
    fn has_sides(&self) -> [bool; 2] {
        match self.edges {
            Edges::Unlimited => [false; 2],
            Edges::Strip | Edges::Tube => self.along.first([false, true]),
            Edges::Sphere => [false, true],
            _ => [true; 2],
        }
    }

    fn topology(&self) -> Result<Topology, String> {
        let number = |text: &str, is_wanted: bool| {
            if !is_wanted {
                return Ok(1);
            }
            let side = parse_count(text).ok().and_then(|side| u64::try_from(side).ok());
            side.ok_or("Write whole numbers from 1 to 65,536.")
        };
        let [has_columns, has_rows] = self.has_sides();
        let size = Size::new(number(&self.rows, has_rows)?, number(&self.columns, has_columns)?).map_err(sentence)?;
        let shift = match self.edges {
            Edges::ShiftedTorus => {
                self.shift.trim().parse().map_err(|_| "Write the shift as a whole number, such as 3 or -1.")?
            }
            _ => self.klein_shift,
        };
        Ok(Topology::joined(self.edges, size, self.along, shift))
    }

    /// Returns how many live cells `topology` would cut off, once they have been counted.
    fn cut_by(&mut self, topology: Topology, state: &WorldState) -> Option<u128> {
        if self.is_new {
            return Some(0);
        }
        let state = state.clone();
        self.cut.ask_promptly(
            &topology,
            |asked| *asked == topology,
            &self.background,
            move |topology, _, _| {
                Ok(state.cells.occupied().population() - state.reshaped(topology).cells.occupied().population())
            },
        );
        let (asked, cut) = self.cut.answer()?;
        if *asked == topology { cut.clone().ok() } else { None }
    }
}
