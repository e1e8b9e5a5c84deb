//! The dialog for exporting a picture or making a GIF.

use std::io;
use std::sync::Arc;

use egui::{Context, Direction, DragValue, Layout, Ui, Vec2, vec2};

use super::picture_options::PictureOptions;
use super::picture_preview::{Projector, Reel};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, Export};
use crate::app::widgets::{Reply, choices, dialog, progress_bar, row_label, segmented, sentence};
use crate::life::numbers::{counted, grouped};
use crate::life::{Progress, Rect, WorldState};
use crate::picture::{Animation, ExportError, MOST_FRAMES, PictureFormat};

const PREVIEW: Vec2 = vec2(520.0, 210.0);
/// The highest frame rate on offer. Browsers slow down any GIF that asks for more.
const MOST_FRAMES_A_SECOND: u16 = 50;
const LONGEST_STRIDE: u32 = 1_000_000;
/// A GIF's delays are in hundredths of a second.
const MILLISECONDS_A_HUNDREDTH: u16 = 10;

pub struct PictureDialog {
    start: WorldState,
    /// The parts of the world on offer, each with its name. `None` stands for the whole pattern.
    parts: Vec<(&'static str, Option<Rect>)>,
    options: PictureOptions,
    /// The frame rate that the user has chosen. The rate is kept out of `options`, so that changing it does not render
    /// the frames again.
    frames_a_second: Option<u16>,
    /// The animation that the options lead to, and the small frames of its preview.
    planned: BackgroundQuery<PictureOptions, (Animation, Reel)>,
    projector: Projector,
    background: Background,
}

impl PictureDialog {
    pub fn new(start: WorldState, options: PictureOptions, view: Option<Rect>, background: Background) -> Self {
        let in_world = view.and_then(|view| view.intersection(start.topology.rect()));
        let parts =
            [("Whole pattern", Some(None)), ("View", in_world.map(Some)), ("Selection", options.cells.map(Some))];
        Self {
            start,
            parts: parts.into_iter().filter_map(|(name, cells)| Some((name, cells?))).collect(),
            options,
            frames_a_second: None,
            planned: BackgroundQuery::default(),
            projector: Projector::default(),
            background,
        }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        self.plan(ctx);
        let animation = self.planned.value().map(|(animation, _)| Animation {
            delay: self.frames_a_second.map_or(animation.delay, hundred_over),
            ..animation.clone()
        });
        let format = self.options.format;
        let title = if format == PictureFormat::Png { "Export a picture" } else { "Make a GIF" };
        dialog(ctx, title, PREVIEW.x, |ui| {
            self.show_framing(ui, animation.as_ref());
            if format == PictureFormat::Gif {
                ui.horizontal(|ui| self.show_timing(ui, animation.as_ref()));
            }
            ui.allocate_ui_with_layout(PREVIEW, Layout::centered_and_justified(Direction::TopDown), |ui| {
                match self.planned.value().zip(animation.as_ref()) {
                    Some(((_, reel), animation)) => self.projector.show(ui, reel, animation.delay, PREVIEW),
                    None => _ = ui.label(""),
                }
            });
            let summary = self.summary();
            ui.horizontal_wrapped(|ui| match &summary {
                Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
                Some(Ok(text)) => _ = ui.weak(text),
                None => {
                    ui.weak("Preparing…");
                    progress_bar(ui, self.planned.progress().map_or(0.0, Progress::fraction), 160.0);
                }
            });
            choices(ui, &[("Export…", ())], matches!(summary, Some(Ok(_))))
        })?;
        if let Some(animation) = animation {
            controls.push(Action::Export(Export {
                name: controls.facts.snapshot.file_stem(),
                kind: if format == PictureFormat::Png { ("PNG picture", &["png"]) } else { ("Animated GIF", &["gif"]) },
                fill: Arc::new(move |out, progress| {
                    animation.write(format, out, progress).map_err(|error| {
                        if let ExportError::Io(error) = error { error } else { io::Error::other(error) }
                    })
                }),
            }));
        }
        Ok(())
    }

    /// Starts working out the animation and its preview in the background, unless the options are unchanged.
    fn plan(&mut self, ctx: &Context) {
        let start = self.start.clone();
        let sides = [PREVIEW.x, PREVIEW.y].map(|points| f64::from(points * ctx.pixels_per_point() * 1.5));
        self.planned.cancel_unless(|asked| *asked == self.options);
        self.planned.ask_once(&self.options, &self.background, move |options, background, progress| {
            let animation = options.animation(start, background.budget, progress).map_err(sentence)?;
            let reel = Reel::of(&animation, sides, progress).map_err(sentence)?;
            Ok((animation, reel))
        });
    }

    fn show_framing(&mut self, ui: &mut Ui, animation: Option<&Animation>) {
        let options = &mut self.options;
        if segmented(ui, &mut options.cells, &self.parts) {
            options.cell_size = None;
            options.frames = None;
        }
        ui.horizontal(|ui| {
            let mut cell_size = options.cell_size.or(animation.map(|animation| animation.cell_size)).unwrap_or(1.0);
            let field = DragValue::new(&mut cell_size)
                .range(1e-19..=256.0)
                .speed(0.1)
                .custom_formatter(|size, _| if size < 0.1 { format!("{size:.1e}") } else { format!("{size}") });
            if number(ui, "Pixels a cell", field) {
                options.cell_size = Some(if cell_size > 1.0 { cell_size.round() } else { cell_size });
            }
            ui.checkbox(&mut options.shows_lines, "Grid lines");
        });
    }

    fn show_timing(&mut self, ui: &mut Ui, animation: Option<&Animation>) {
        let mut frames = self.options.frames.or(animation.map(|animation| animation.frames)).unwrap_or(1);
        if number(ui, "Frames", DragValue::new(&mut frames).range(1..=MOST_FRAMES)) {
            self.options.frames = Some(frames);
        }
        let mut rate = self.frames_a_second.or(animation.map(|animation| hundred_over(animation.delay))).unwrap_or(1);
        if number(ui, "Frames a second", DragValue::new(&mut rate).range(1..=MOST_FRAMES_A_SECOND).speed(0.2)) {
            self.frames_a_second = Some(rate);
        }
        number(
            ui,
            "Generations a frame",
            DragValue::new(&mut self.options.stride).range(1..=LONGEST_STRIDE).speed(0.2),
        );
    }

    /// Describes the file that would be written, or says why none can be. Returns `None` while the picture is still
    /// being prepared.
    fn summary(&self) -> Option<Result<String, String>> {
        let (_, planned) = self.planned.answer().filter(|(options, _)| **options == self.options)?;
        Some(planned.as_ref().map_err(Clone::clone).and_then(|(animation, reel)| {
            let [width, height] = animation.pixels().map_err(sentence)?;
            let mut parts = vec![format!("{} × {} pixels", grouped(width), grouped(height))];
            if self.options.format == PictureFormat::Gif {
                let delay = self.frames_a_second.map_or(animation.delay, hundred_over);
                parts.push(format!(
                    "{} of {} ms",
                    counted(animation.frames, "frame"),
                    delay * MILLISECONDS_A_HUNDREDTH
                ));
                if animation.is_loop {
                    parts.push("in a seamless loop".into());
                }
                let is_cut = reel.frames() < animation.frames as usize;
                if is_cut {
                    parts.push(format!("of which {} are previewed", grouped(reel.frames())));
                }
            }
            Ok(parts.join(", "))
        }))
    }
}

/// Shows a number field with `name` as its label, and returns whether the number has changed.
fn number(ui: &mut Ui, name: &str, field: DragValue<'_>) -> bool {
    let label = row_label(ui, name);
    ui.add_sized(vec2(48.0, 26.0), field.update_while_editing(false)).labelled_by(label.id).changed()
}

/// Converts frames a second to hundredths of a second a frame, or the other way round. The result is rounded.
fn hundred_over(number: u16) -> u16 {
    (100 + number / 2) / number
}
