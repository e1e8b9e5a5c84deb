//! Encodes an animation as a PNG picture or an animated GIF.

use std::io::{self, Write};
use std::path::Path;

use super::animation::{Animation, ExportError};
use super::gif_frames::frame_after;
use super::pace::whole_delay;
use crate::life::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
}

impl PictureFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        [Self::Png, Self::Gif]
            .into_iter()
            .find(|format| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension())))
    }
}

impl Animation {
    /// Writes the animation to `out` in `format`. A PNG holds only the first frame.
    pub fn write(&self, format: PictureFormat, out: &mut dyn Write, progress: &Progress) -> Result<(), ExportError> {
        let [width, height] = self.pixels()?;
        if format == PictureFormat::Png {
            let mut encoder = png::Encoder::new(out, width.into(), height.into());
            encoder.set_color(png::ColorType::Rgba);
            let mut writer = encoder.write_header().map_err(io::Error::from)?;
            let (pixels, _) = self.first_frame(progress)?;
            writer.write_image_data(bytemuck::cast_slice(&pixels)).map_err(io::Error::from)?;
            return Ok(writer.finish().map_err(io::Error::from)?);
        }
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut index = 0;
        let mut previous = Vec::new();
        self.render(progress, |pixels| {
            let least_delay = if index == 0 { self.least_first_delay } else { 0 };
            let delay = whole_delay(self.delay, index).max(least_delay);
            index += 1;
            let frame = frame_after(&previous, &pixels, [width, height]);
            previous = pixels;
            encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(io::Error::other)
        })?;
        Ok(encoder.into_inner().map(drop).map_err(io::Error::other)?)
    }
}
