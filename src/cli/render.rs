//! The `petri render` command, which draws a pattern as a PNG or an animated GIF.

use super::arguments::RenderArguments;
use super::failure::Failure;
use super::progress_bar::with_progress;
use super::setup::{advance, load};
use crate::formats::disk;
use crate::picture::{ExportError, Pace, PictureFormat, PictureOptions};
use crate::termination::clean_up_at_the_end;

pub fn render(arguments: &RenderArguments) -> Result<(), Failure> {
    let format =
        PictureFormat::of(&arguments.output).ok_or(Failure::new("the picture's name must end in .png or .gif"))?;
    if format == PictureFormat::Png && arguments.frames.is_some_and(|frames| frames > 1) {
        return Err(Failure::new("a PNG has one frame; name a .gif for an animation"));
    }
    if format == PictureFormat::Png && (arguments.speed.is_some() || arguments.stride.is_some()) {
        return Err(Failure::new("a PNG has no speed or stride; name a .gif for an animation"));
    }
    let pace = arguments.speed.map(|frames_a_second| Pace { stride: arguments.stride.unwrap_or(1), frames_a_second });
    let mut input = load(&arguments.world)?;
    let options = PictureOptions {
        cell_size: arguments.cell_size,
        frames: arguments.frames,
        pace,
        stride: arguments.stride.filter(|_| pace.is_none()),
        is_black_on_white: arguments.black_on_white,
        explains: arguments.explain,
        annotations: input.notes.annotations.clone(),
        ..PictureOptions::new(format)
    };
    advance(&mut input.world, arguments.world.gens)?;
    let start = input.world.state();
    clean_up_at_the_end();
    let outcome = with_progress("Drawing", |progress| {
        let animation = options.animation(start, input.settings, progress)?;
        if let Some(obstacle) = options.obstacle_to_explaining(&animation).filter(|_| options.explains) {
            return Err(obstacle.into());
        }
        // This refuses a picture that is too large, before any file is made.
        animation.pixels()?;
        disk::replace(&arguments.output, None, progress, |out| animation.write(format, out, progress))
    });
    outcome.map_err(|error| match error {
        ExportError::Io(error) => Failure::from(error).about(arguments.output.display()),
        other => Failure::new(other),
    })
}
