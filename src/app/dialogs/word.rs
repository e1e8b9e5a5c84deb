//! The dialog that defines one word of Life, and runs its example.

use egui::{Context, Key, Modifiers, Ui, vec2};

use crate::app::background::Background;
use crate::app::commands::{Action, Controls};
use crate::app::render::{Miniatures, ThumbnailAnimation};
use crate::app::widgets::{LinkedText, NoReply, Reply, button_row, captioned, dialog};
use crate::library::Word;
use crate::life::Rect;
use crate::life::numbers::grouped;

const WIDTH: f32 = 440.0;
const PICTURE_HEIGHT: f32 = 200.0;
/// The room for two lines of text, which keeps the picture and the buttons in place from one word to the next.
const TEXT_HEIGHT: f32 = 36.0;
/// The dead cells that are shown on each side of an example that has no grid.
const MARGIN_IN_CELLS: i64 = 2;
/// An example that runs for no more generations than this is shown slowly, so that each one can be followed.
const LONGEST_SLOW_RUN: u128 = 16;
const SLOW_SECONDS_A_GENERATION: f64 = 0.7;
const SECONDS_A_GENERATION: f64 = 0.15;

pub struct WordDialog {
    word: &'static Word,
    /// The cells that the picture shows, which are all that the example has reached. The view never follows the
    /// example, since a spaceship would then seem to stand still.
    view: Option<Rect>,
    animation: ThumbnailAnimation,
    miniatures: Miniatures,
    background: Background,
}

impl WordDialog {
    pub fn new(word: &'static Word, background: Background) -> Self {
        Self { word, view: None, animation: animation_for(word), miniatures: Miniatures::default(), background }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let word = self.word;
        dialog(ctx, word.term, WIDTH, |ui| {
            let asked_before = controls.actions.len();
            let meaning = controls.linked_text(ui, LinkedText::new(word.meaning).except(word));
            ui.add_space((TEXT_HEIGHT - meaning.rect.height()).max(0.0));
            self.show_example(ui);
            let caption = ui.label(word.caption);
            ui.add_space((TEXT_HEIGHT - caption.rect.height()).max(0.0));
            if controls.actions.len() > asked_before {
                // Enter on a link follows the link, and must not also choose the default button.
                ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            }
            button_row(ui, &[("Open the example", Ok(())), ("Close", Err(NoReply::Cancelled))], true)?;
            controls.push(Action::OpenExampleOf(word));
            Ok(())
        })
    }

    fn show_example(&mut self, ui: &mut Ui) {
        self.animation.begin_frame();
        self.miniatures.begin_frame();
        // The picture shrinks in a low window, so that the buttons stay in sight for as long as they can.
        let height = PICTURE_HEIGHT.min(ui.ctx().content_rect().height() / 4.0);
        let (id, place) = ui.allocate_space(vec2(ui.available_width(), height));
        let mut now = self.animation.animate(ui.ctx(), id, self.word.start(), &self.background);
        if now.generation > self.word.generations {
            self.animation = animation_for(self.word);
            now = self.word.start().clone();
            ui.ctx().request_repaint();
        }
        let margin = if now.topology.size().is_some() { 0 } else { MARGIN_IN_CELLS };
        let reached = now.extent().map(|extent| extent.grown(margin));
        self.view = self.view.into_iter().chain(reached).reduce(Rect::union);
        if let Some(view) = self.view {
            self.miniatures.paint(ui, id, place, &now, view, 28.0);
        }
        captioned(ui, "Example", &format!("generation {}", grouped(now.generation)));
    }
}

fn animation_for(word: &Word) -> ThumbnailAnimation {
    let is_slow = word.generations <= LONGEST_SLOW_RUN;
    ThumbnailAnimation::new(if is_slow { SLOW_SECONDS_A_GENERATION } else { SECONDS_A_GENERATION })
}
