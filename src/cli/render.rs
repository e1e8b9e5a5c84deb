//! The `petri render` command, which draws a pattern as a PNG or an animated GIF.

use super::arguments::RenderArguments;
use super::failure::Failure;
use super::progress_bar::with_progress;
use super::setup::{advance, load};
use crate::analysis::find_loop;
use crate::formats::disk;
use crate::life::Progress;
use crate::picture::{Animation, ExportError, PictureFormat, Timing};
use crate::termination::before_the_end;

pub fn render(arguments: &RenderArguments) -> Result<(), Failure> {
    let format =
        PictureFormat::of(&arguments.output).ok_or(Failure::new("the picture's name must end in .png or .gif"))?;
    if format == PictureFormat::Png && arguments.frames.is_some_and(|frames| frames > 1) {
        return Err(Failure::new("a PNG has one frame; name a .gif for an animation"));
    }
    let mut input = load(&arguments.world)?;
    advance(&mut input.world, arguments.world.gens)?;
    let start = input.world.state();
    let (motion, frames) = match format {
        PictureFormat::Gif => (find_loop(&start, None, input.settings.budget, &Progress::default())?, arguments.frames),
        PictureFormat::Png => (None, Some(1)),
    };
    // This call installs the handler that removes a half-written file if a signal ends the program.
    before_the_end(|| ());
    let outcome = with_progress("Drawing", |progress| {
        let repeat = motion.map(|motion| (motion.shift, motion.period));
        let mut animation =
            Animation::of_whole_pattern(start, Timing { repeat, frames, stride: 1 }, input.settings, progress)?;
        animation.cell_size = arguments.cell_size.unwrap_or(animation.cell_size);
        // This refuses a picture that is too large, before any file is made.
        animation.pixels()?;
        disk::replace(&arguments.output, None, progress, |out| animation.write(format, out, progress))
    });
    outcome.map_err(|error| match error {
        ExportError::Io(error) => Failure::from(error).about(arguments.output.display()),
        other => Failure::new(other),
    })
}
