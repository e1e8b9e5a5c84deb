//! The dialog that turns a typed line into cells, and shows them while the user types.

use egui::{Context, Ui, vec2};

use crate::app::commands::{Action, Controls};
use crate::app::render::Miniatures;
use crate::app::widgets::{Reply, choices, dialog, focus_if_free, segmented, sentence, text_field};
use crate::formats::Contents;
use crate::library::{LONGEST_LETTERING, LetteringError, lettering};
use crate::life::numbers::grouped;
use crate::life::{Pattern, Point, Rect, Topology, WorldState};

const PREVIEW_HEIGHT: f32 = 130.0;
/// The room for two lines of text, which keeps the buttons in place as messages come and go.
const MESSAGE_HEIGHT: f32 = 36.0;

pub struct TypeTextDialog {
    text: String,
    /// The cells that spell `text`.
    cells: Result<Pattern, LetteringError>,
    destination: TextDestination,
    miniatures: Miniatures,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextDestination {
    ThisWorld,
    NewTab,
}

impl TypeTextDialog {
    pub fn new(destination: TextDestination) -> Self {
        Self { text: String::new(), cells: Ok(Pattern::default()), destination, miniatures: Miniatures::default() }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        dialog(ctx, "Type text as cells", 520.0, |ui| {
            let field = ui.add(text_field(&mut self.text).hint_text("Your name")).accessible_name("Text to draw");
            focus_if_free(&field, &self.text);
            if field.changed() {
                self.cells = lettering(self.text.trim());
            }
            let world = &controls.facts.snapshot.state;
            let cells = self.cells.as_ref().cloned().unwrap_or_default();
            let state = WorldState { cells: cells.into(), rule: world.rule, ..WorldState::default() };
            self.show_preview(ui, &state);
            self.show_message(ui, world.topology);
            let places = [("In this world", TextDestination::ThisWorld), ("In a new tab", TextDestination::NewTab)];
            segmented(ui, &mut self.destination, &places);
            choices(ui, &[("Place", ())], !state.cells.is_empty())?;
            controls.push(match self.destination {
                TextDestination::ThisWorld => Action::Place(Box::new(Contents::from(state))),
                TextDestination::NewTab => Action::OpenGrid(state),
            });
            Ok(())
        })
    }

    fn show_preview(&mut self, ui: &mut Ui, state: &WorldState) {
        let height = PREVIEW_HEIGHT.min(ui.ctx().content_rect().height() / 5.0);
        let (id, place) = ui.allocate_space(vec2(ui.available_width(), height));
        let view = state.extent().unwrap_or(Rect::sized(Point::default(), 1, 1)).grown(2);
        self.miniatures.begin_frame();
        self.miniatures.paint(ui, id, place, state, view, 6.0);
    }

    /// Says how large the cells are, or what is wrong with the text.
    fn show_message(&self, ui: &mut Ui, topology: Topology) {
        let message = match self.cells.as_ref().map(Pattern::bounds) {
            Err(cause) => ui.colored_label(ui.visuals().error_fg_color, sentence(cause)),
            Ok(None) => ui.weak(format!("Type up to {LONGEST_LETTERING} characters, and they appear here as cells.")),
            Ok(Some(bounds)) => {
                let size = format!("The text is {} cells wide and {} tall", grouped(bounds.width()), bounds.height());
                if self.destination == TextDestination::NewTab {
                    ui.weak(format!("{size}."))
                } else if bounds.width() > topology.rect().width() || bounds.height() > topology.rect().height() {
                    let warning = format!("{size}, which is too large for this grid. A new tab has room for it.");
                    ui.colored_label(ui.visuals().warn_fg_color, warning)
                } else {
                    ui.weak(format!("{size}. Choose Place, and then click where it should go."))
                }
            }
        };
        ui.add_space((MESSAGE_HEIGHT - message.rect.height()).max(0.0));
    }
}
