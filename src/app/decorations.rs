//! Keeps the window's title up to date, and its size within the screen.

use egui::{Context, Vec2, ViewportCommand, vec2};

use super::open_world::Worlds;

pub const USUAL_SIZE: Vec2 = vec2(1280.0, 800.0);
pub const LEAST_SIZE: Vec2 = vec2(800.0, 560.0);
/// The room left on the screen for the window's border and title bar, and for the desktop's own bar.
const SCREEN_MARGIN: Vec2 = vec2(16.0, 72.0);
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct Decorations {
    title: String,
    /// The size of the screen that the window was last fitted to, in points at the normal size of text.
    screen: Option<Vec2>,
    /// The zoom factor in the previous frame.
    zoom: Option<f32>,
}

impl Decorations {
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn update(&mut self, ctx: &Context, worlds: &Worlds) {
        let name: String = worlds.distinct_name(worlds.active_index()).chars().take(LONGEST_NAME).collect();
        let title = format!("{}{name} - Petri", if worlds.active().is_unsaved() { "*" } else { "" });
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
        self.fit_screen(ctx);
    }

    /// Shrinks the window and its minimum size to fit the screen. At a scale of 200%, a screen of 1920 × 1080 has less
    /// room than even `LEAST_SIZE`.
    fn fit_screen(&mut self, ctx: &Context) {
        let viewport = ctx.input(|input| input.viewport().clone());
        let zoom = ctx.zoom_factor();
        // In the frame that changes the size of text, the screen is still given in the old points.
        if self.zoom.replace(zoom) != Some(zoom) {
            return ctx.request_repaint();
        }
        let screen = viewport.monitor_size.map(|screen| (screen * zoom).round());
        let Some(screen) = screen.filter(|screen| screen.min_elem() > SCREEN_MARGIN.y) else { return };
        if self.screen.replace(screen) == Some(screen) {
            return;
        }
        let room = (screen - SCREEN_MARGIN) / zoom;
        ctx.send_viewport_cmd(ViewportCommand::MinInnerSize((LEAST_SIZE / zoom).min(room)));
        let size = ctx.viewport_rect().size();
        let fills_screen = viewport.maximized == Some(true) || viewport.fullscreen == Some(true);
        if size.min(room) != size && !fills_screen {
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(size.min(room)));
        }
    }
}
