//! Draws the frames of an animation.

use std::io;

use super::afterglow::{Afterglow, Colouring};
use super::animation::{Animation, ExportError};
use super::colour::{CellColours, Colour};
use super::compose::Picture;
use super::marks::CellMarks;
use super::viewport::Viewport;
use crate::life::{Point, Progress, WorldState};

impl Animation {
    /// Gives each frame's pixels to `take`, in order.
    pub fn render(
        &self,
        progress: &Progress,
        mut take: impl FnMut(Vec<Colour>) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let pixels = self.pixels()?.map(usize::from);
        let (shift, period) = self.drift;
        // Every tenth grid line is usually stronger. With a moving camera all lines are alike, because the strong ones
        // would jump each time that the loop restarts.
        let colours = if shift == Point::default() {
            self.colours
        } else {
            CellColours { tenth_line: self.colours.line, ..self.colours }
        };
        // Age and trails need a past even in a loop's first frame, so some frames are first run without being shown.
        let lead_in = if self.is_loop && self.colouring != Colouring::Plain {
            Afterglow::MEMORY.next_multiple_of(period)
        } else {
            0
        };
        let mut world = self.world();
        let mut afterglow = Afterglow::default();
        for frame in 0..lead_in + self.frames {
            let viewport = self.viewport(frame, pixels);
            world.advance_until(if frame > 0 { self.stride.into() } else { 0 }, progress, None)?;
            progress.check()?;
            let mut picture = Picture::new(viewport, colours).with(self.chosen.clone());
            let state = world.state();
            picture.paint_world(&state, self.colouring, &mut afterglow);
            if frame >= lead_in {
                let mut frame = self.finish(picture, &state, viewport);
                for figure in self.figures(viewport, state.generation) {
                    progress.check()?;
                    figure.draw(&mut frame, pixels, self.colours);
                }
                take(frame)?;
            }
            progress.report(f64::from(frame + 1) / f64::from(lead_in + self.frames));
        }
        Ok(())
    }

    /// Returns the pixels of `picture`, which shows `state` in `viewport`, with any marks drawn on them.
    fn finish(&self, mut picture: Picture, state: &WorldState, viewport: Viewport) -> Vec<Colour> {
        if !self.has_marks() {
            return picture.pixels(state.topology, self.shows_lines);
        }
        let marks = CellMarks::of(state, viewport, self.colours, self.explains);
        marks.tint(&mut picture);
        let mut pixels = picture.pixels(state.topology, self.shows_lines);
        marks.draw(&mut pixels);
        pixels
    }

    /// Returns the pixels of the first frame, and its width and height.
    pub fn first_frame(&self, progress: &Progress) -> Result<(Vec<Colour>, [usize; 2]), ExportError> {
        let still = Self { frames: 1, ..self.clone() };
        let mut frame = Vec::new();
        still.render(progress, |pixels| {
            frame = pixels;
            Ok(())
        })?;
        Ok((frame, still.pixels()?.map(usize::from)))
    }
}
