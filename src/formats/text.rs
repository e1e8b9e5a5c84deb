//! Turns a file's bytes into text with `\n` line ends, whatever their compression and encoding, and splits it into
//! lines.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use flate2::bufread::GzDecoder;

use super::error::ReadError;
use crate::life::{MemoryBudget, Progress};

pub const MAX_BYTES: u64 = 1 << 30;
const CHUNK_BYTES: usize = 64 << 10;
/// The encoding is guessed from a sample of this many bytes.
const GUESSED_BYTES: usize = 8 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const GZIP: &[u8] = b"\x1f\x8b";

/// The first bytes of files that are not patterns, each with a description for the error message.
const OTHER_FILES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as plain text"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\x89PNG", "a PNG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"\xff\xd8\xff", "a JPEG picture; save it as PNG"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as plain text"),
];

pub struct Text {
    pub text: String,
    pub was_compressed: bool,
}

pub fn decode(source: impl Read, budget: MemoryBudget, progress: &Progress) -> Result<Text, ReadError> {
    let (bytes, was_compressed) = read_bytes(source, budget, progress)?;
    Ok(Text { text: to_text(bytes)?, was_compressed })
}

/// Decodes only the start of `source`: about its first `length` bytes, counted after any gzip is unpacked.
pub fn decode_start(
    source: impl Read,
    length: u64,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Text, ReadError> {
    let mut source = BufReader::new(source);
    if source.fill_buf()?.starts_with(GZIP) {
        return decode(Gunzipped::new(source).take(length), budget, progress);
    }
    decode(source.take(length), budget, progress)
}

/// Returns the bytes of a file with any gzip unpacked, and whether the file was compressed.
pub fn read_bytes(source: impl Read, budget: MemoryBudget, progress: &Progress) -> Result<(Vec<u8>, bool), ReadError> {
    let mut bytes = read_limited(source, budget, progress, ReadError::from)?;
    let was_compressed = bytes.starts_with(GZIP);
    // A download is sometimes compressed a second time on its way.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            let damaged = |error| ReadError::new(format!("the gzip data is truncated or damaged ({error})"));
            bytes = read_limited(Gunzipped::new(bytes.as_slice()), budget, progress, damaged)?;
        }
    }
    Ok((bytes, was_compressed))
}

/// A reader that unpacks the members of a gzip file one after another. Like `gunzip`, it ignores padding after the last
/// member.
struct Gunzipped<R> {
    /// The member that is being unpacked, or `None` after the last.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gunzipped<R> {
    fn new(source: R) -> Self {
        Self { member: Some(GzDecoder::new(source)) }
    }
}

impl<R: BufRead> Read for Gunzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_next = member.get_mut().fill_buf()?.starts_with(&GZIP[..1]);
            if let Some(finished) = self.member.take()
                && has_next
            {
                self.member = Some(GzDecoder::new(finished.into_inner()));
            }
        }
        Ok(0)
    }
}

pub fn to_text(mut bytes: Vec<u8>) -> Result<String, ReadError> {
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::new(format!("this is not a pattern but {kind}")));
    }
    if let (Cow::Owned(decoded), _, _) = encoding_of(&bytes).decode(&bytes) {
        bytes = decoded.into_bytes();
    }
    if bytes.starts_with(BYTE_ORDER_MARK) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    unify_line_ends(&mut bytes);
    refuse_wide_text(&bytes)?;
    String::from_utf8(bytes).map_err(ReadError::new)
}

/// Fails if more than a quarter of the first bytes are NUL. Such a file is binary, or is in a wide encoding such as
/// UTF-16 with no byte order mark.
fn refuse_wide_text(bytes: &[u8]) -> Result<(), ReadError> {
    let start = &bytes[..bytes.len().min(GUESSED_BYTES)];
    let unpadded = &start[..start.iter().rposition(|&byte| byte != 0).unwrap_or(0)];
    if 4 * memchr::memchr_iter(0, unpadded).count() > unpadded.len() {
        return Err(ReadError::new(
            "this is a binary file, or text in UTF-16 with no byte order mark; if it is text, save it as UTF-8",
        ));
    }
    Ok(())
}

/// Guesses the encoding of `bytes`. Guessing is slow, so it looks only [`GUESSED_BYTES`] past the first byte that is
/// not ASCII.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + GUESSED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Reads all of `source`, within [`MAX_BYTES`] and `budget`. `describe` words an error from `source` for the user.
fn read_limited(
    mut source: impl Read,
    budget: MemoryBudget,
    progress: &Progress,
    describe: impl Fn(io::Error) -> ReadError,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    loop {
        // The buffer is doubled by hand, so that it neither overshoots the limits nor aborts the program when the
        // system refuses the memory.
        if bytes.capacity() - bytes.len() < CHUNK_BYTES {
            let most = usize::try_from(MAX_BYTES.min(budget.bytes())).unwrap_or(usize::MAX).saturating_sub(bytes.len());
            bytes.try_reserve_exact(bytes.len().min(most) + CHUNK_BYTES).map_err(|_| budget.exceeded())?;
        }
        if source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut bytes).map_err(&describe)? == 0 {
            return Ok(bytes);
        }
        progress.check()?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_long());
        }
        budget.check(bytes.len() as u64)?;
    }
}

pub fn too_long() -> ReadError {
    ReadError::new("the file is larger than the limit of 1 GiB, after unpacking")
}

/// Turns every kind of line end into `\n`, in place.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let mut read = 0;
    let mut written = 0;
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        written += length + 1;
        read += length;
        // CR CR LF is what a CRLF file becomes when Windows writes it as text once more.
        read += match bytes[read..] {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        bytes[written - 1] = b'\n';
    }
    bytes.drain(written..read);
}

/// A line without the blank space round it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, counting from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with(['#', '!'])
    }

    /// If the line starts with `tag`, in upper or lower case, returns the rest of the line.
    pub fn after(self, tag: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(tag.len())?;
        start.eq_ignore_ascii_case(tag).then(|| rest.trim_start())
    }
}

/// An iterator over the lines of a text. A clone carries on from the same place, which lets a reader look ahead.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    /// The number of the line before `rest`, which is 0 at the start of a text.
    number: usize,
    /// The length of the whole text in bytes.
    length: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0, length: text.len() }
    }

    /// Iterates over `text`, which is part of a longer text and starts at line `number` of it.
    pub fn from_line(text: &'a str, number: usize) -> Self {
        Self { number: number - 1, ..Self::new(text) }
    }

    /// Returns the remaining lines that come before line `number`.
    pub fn before(&self, number: usize) -> Self {
        let mut later = self.clone();
        later.by_ref().take(number.saturating_sub(self.next_number())).for_each(drop);
        Self::from_line(&self.rest[..self.rest.len() - later.rest.len()], self.next_number())
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Returns the byte offset of the next line in the text.
    pub fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn next_number(&self) -> usize {
        self.number + 1
    }

    pub fn fraction_read(&self) -> f64 {
        use crate::life::numbers::to_f64;
        1.0 - to_f64(self.rest.len() as u128) / to_f64(self.length.max(1) as u128)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).map_or(self.rest.len(), |end| end + 1);
        let line;
        (line, self.rest) = self.rest.split_at(end);
        self.number += 1;
        Some(Line { number: self.number, text: line.trim_matches(is_blank) })
    }
}

/// Returns whether `c` is white space, or one of the invisible marks that pasting and old editors leave.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}
