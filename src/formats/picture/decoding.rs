//! Tells a picture by its content, and decodes it within limits.
//!
//! A picture of the PBM family starts with `P1` to `P7`. It is *plain* if its pixels are written as text, and *raw* if
//! they are binary. A pattern's title may start in the same way, since `P2` also means a period of 2, so those two
//! characters are never evidence enough.

use std::io::Cursor;

use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Encoding, Picture};
use crate::formats::error::ReadError;
use crate::formats::reading::Reading;
use crate::formats::text::{Line, Lines};
use crate::life::numbers::{counted, grouped, quoted};
use crate::life::{MemoryBudget, Size};

/// A binary picture may have this many pixels, which is 8,192 × 8,192. A plain one is limited by its file's length.
const MOST_PIXELS: u64 = 1 << 26;
/// The memory that a pixel takes once it is grey, with its alpha.
const GREY_PIXEL_BYTES: u64 = 2;

impl Picture {
    /// Decodes `bytes`, if they are a binary picture. An animation gives its first frame.
    pub fn from_bytes(bytes: &[u8], budget: MemoryBudget) -> Result<Option<Self>, ReadError> {
        let (format, encoding) = match bytes {
            [0x89, b'P', b'N', b'G', ..] => (ImageFormat::Png, Encoding::Other),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => (ImageFormat::Gif, Encoding::Other),
            // These three bytes are the high part of the header's length. No text has them.
            [b'B', b'M', ..] if bytes.get(15..18) == Some(&[0; 3]) => (ImageFormat::Bmp, Encoding::Other),
            [b'P', b'4', ..] if is_raw_picture(bytes) => (ImageFormat::Pnm, Encoding::RawBits),
            [b'P', b'5'..=b'7', ..] if is_raw_picture(bytes) => (ImageFormat::Pnm, Encoding::Other),
            _ => return Ok(None),
        };
        Ok(Some(Self { grey: decode(bytes, format, MOST_PIXELS, budget)?, encoding }))
    }

    /// Decodes `lines`, if they are a plain picture, and keeps its comments as notes.
    pub fn from_text(lines: &Lines<'_>, reading: &mut Reading<'_>) -> Result<Option<Self>, ReadError> {
        let decode_numbers = |numbers: &[u8]| decode(numbers, ImageFormat::Pnm, u64::MAX, reading.budget);
        let magic = lines.clone().next().and_then(|line| line.text.split_whitespace().next());
        let (encoding, magic) = match magic {
            Some(magic @ "P1") => (Encoding::PlainBits, magic),
            Some(magic @ "P2") => (Encoding::PlainGreys, magic),
            Some(magic @ "P3") => (Encoding::Other, magic),
            _ => return Ok(None),
        };
        let grey = match plain_numbers(magic, lines.clone(), reading) {
            Ok(numbers) => decode_numbers(&numbers)?,
            Err(error) if encoding == Encoding::PlainBits => return Err(error),
            Err(_) => return Ok(None),
        };
        for line in lines.clone() {
            if let Some(start) = line.text.find('#') {
                reading.note(Line { text: &line.text[start..], ..line });
            }
        }
        Ok(Some(Self { grey, encoding }))
    }
}

/// Whether `bytes` have a raw picture's header, and then either binary data or just as many bytes as the pixels take.
fn is_raw_picture(bytes: &[u8]) -> bool {
    let Ok(decoder) = PnmDecoder::new(bytes) else { return false };
    let (width, height) = decoder.dimensions();
    let length =
        if bytes.starts_with(b"P4") { u64::from(width.div_ceil(8)) * u64::from(height) } else { decoder.total_bytes() };
    let (pixels, _) = decoder.into_inner();
    let is_binary = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
    pixels.len() as u64 == length || !str::from_utf8(pixels).is_ok_and(|text| !text.contains(is_binary))
}

/// Rewrites a plain picture without its comments, which the decoder allows only in the header. Fails unless the
/// picture has just the pixels that its header promises.
fn plain_numbers(magic: &str, mut lines: Lines<'_>, reading: &Reading<'_>) -> Result<Vec<u8>, ReadError> {
    let mut numbers = format!("{magic} ").into_bytes();
    let first_line = lines.next_number();
    while let Some(line) = reading.next_filled(&mut lines)? {
        let text = line.text.split('#').next().unwrap_or_default();
        for word in text.split_whitespace().skip(usize::from(line.number == first_line)) {
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(line.error(format_args!("plain PBM has only numbers, and {} is not one", quoted(word))));
            }
            numbers.extend(word.as_bytes());
            numbers.push(b' ');
        }
        reading.budget.check(numbers.len() as u64)?;
    }
    let decoder = PnmDecoder::new(numbers.as_slice())
        .map_err(|_| ReadError::new("plain PBM needs a width and a height after P1"))?;
    let channels = u128::from(decoder.color_type().channel_count());
    let (samples, header) = decoder.into_inner();
    let wanted = u128::from(header.width()) * u128::from(header.height()) * channels;
    let spaces = memchr::memchr_iter(b' ', samples).count();
    // A bitmap needs no spaces between its pixels.
    let count = if magic == "P1" { samples.len() - spaces } else { spaces };
    if count as u128 != wanted {
        let wanted = counted(wanted, "cell");
        return Err(ReadError::new(format_args!("the picture should have {wanted} but has {}", grouped(count))));
    }
    Ok(numbers)
}

/// Decodes a picture into bytes of brightness, each with its alpha if the picture has that.
fn decode(
    bytes: &[u8],
    format: ImageFormat,
    most_pixels: u64,
    budget: MemoryBudget,
) -> Result<DynamicImage, ReadError> {
    let unreadable = |error: ImageError| match error {
        ImageError::Limits(_) => budget.exceeded().into(),
        ImageError::Unsupported(cause) => ReadError::new(format_args!("Petri cannot read this picture ({cause})")),
        _ => ReadError::new(format_args!("the picture is truncated or damaged ({error})")),
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(budget.bytes());
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > most_pixels {
        let [width, height, most] = [width.into(), height.into(), most_pixels].map(grouped);
        return Err(ReadError::new(format_args!(
            "the picture has {width} × {height} pixels, which is more than the limit of {most} in all"
        )));
    }
    Size::new(height.into(), width.into())?;
    budget.check(decoder.total_bytes() + GREY_PIXEL_BYTES * pixels)?;
    let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    Ok(if image.has_alpha() { image.into_luma_alpha8().into() } else { image.into_luma8().into() })
}
