//! Turns a line of text in any script into glyphs with places, and fits text to a width.
//!
//! A *run* is a stretch of text that has one face and one direction. Lengths in a [`SetLine`] are shares of the text's
//! size.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::faces::{FaceId, Faces};
use super::page::{TextStyle, Weight};
use super::refusal::Refusal;

/// The glyph that a font gives for a letter that it lacks.
const NO_GLYPH: u32 = 0;
/// This is printed in place of a letter that no font has.
const STAND_IN: char = '□';

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub face: FaceId,
    pub id: u32,
    /// The letters that a reader gets by copying the glyph.
    pub text: String,
}

#[derive(Default)]
pub struct SetLine {
    /// Each glyph, with its distances along and above the baseline.
    pub glyphs: Vec<(Glyph, [f32; 2])>,
    width: f32,
}

pub struct Typesetter {
    pub faces: Faces,
    lines: HashMap<(String, Weight), Rc<SetLine>>,
    /// The letters that no face has.
    unknown: BTreeSet<char>,
    /// The letters that have been replaced by [`STAND_IN`]. An unknown letter that is invisible is not among them.
    replaced: BTreeSet<char>,
}

impl Typesetter {
    pub fn new() -> Result<Self, Refusal> {
        Ok(Self { faces: Faces::new()?, lines: HashMap::new(), unknown: BTreeSet::new(), replaced: BTreeSet::new() })
    }

    /// Returns the number of different letters that could not be drawn.
    pub fn missing_letters(&self) -> usize {
        self.replaced.len()
    }

    pub fn width(&mut self, text: &str, style: TextStyle) -> f32 {
        self.set(text, style.weight).width * style.size
    }

    /// Returns `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&mut self, text: &str, style: TextStyle, width: f32) -> String {
        if self.width(text, style) <= width {
            return text.into();
        }
        let cut_at = |end: usize| format!("{}…", &text[..end]);
        let ends: Vec<usize> = text.char_indices().map(|(index, _)| index).collect();
        let fitting = ends.partition_point(|&end| self.width(&cut_at(end), style) <= width);
        cut_at(ends[..fitting].last().copied().unwrap_or(0))
    }

    /// Breaks `text` at its spaces into lines that are no wider than `width`.
    pub fn wrapped(&mut self, text: &str, style: TextStyle, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), style) <= width => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    pub fn set(&mut self, text: &str, weight: Weight) -> Rc<SetLine> {
        let key = (text.to_owned(), weight);
        if let Some(line) = self.lines.get(&key) {
            return Rc::clone(line);
        }
        let mut line = SetLine::default();
        if !text.is_empty() {
            let bidi = ParagraphBidiInfo::new(text, Some(Level::ltr()));
            let (levels, stretches) = bidi.visual_runs(0..text.len());
            for stretch in stretches {
                let is_reversed = levels[stretch.start].is_rtl();
                let mut runs = self.runs(&text[stretch], weight);
                if is_reversed {
                    runs.reverse();
                }
                for (face, run) in runs {
                    self.append(&mut line, &run, face, is_reversed);
                }
            }
        }
        Rc::clone(self.lines.entry(key).or_insert(Rc::new(line)))
    }

    /// Splits `text` wherever its face changes.
    fn runs(&mut self, text: &str, weight: Weight) -> Vec<(FaceId, String)> {
        let mut runs: Vec<(FaceId, String)> = Vec::new();
        for letter in text.chars() {
            let found = if self.unknown.contains(&letter) { None } else { self.faces.find(letter, weight) };
            if found.is_none() {
                self.unknown.insert(letter);
            }
            let face = found.unwrap_or(weight.into());
            match runs.last_mut() {
                Some((last, run)) if *last == face => run.push(letter),
                _ => runs.push((face, letter.into())),
            }
        }
        runs
    }

    fn append(&mut self, line: &mut SetLine, run: &str, face_id: FaceId, is_reversed: bool) {
        let face = self.faces.get(face_id);
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&face.font), &mut buffer, ShapeOptions::new()).is_err() {
            self.replaced.extend(run.chars());
            return;
        }
        let scaled =
            |units: i32| i16::try_from(units).map_or(0.0, f32::from) / f32::from(face.font.units_per_em().max(1));
        // A cluster is a few letters that are drawn together. Its first glyph carries all their text.
        let clusters: BTreeSet<usize> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let mut last_cluster = None;
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = info.cluster as usize;
            let end = clusters.range(start + 1..).next().copied().unwrap_or(run.len());
            let is_first = last_cluster.replace(start) != Some(start);
            let text = run.get(start..end).filter(|_| is_first).unwrap_or_default();
            let (mut id, mut advance) = (info.glyph_id, scaled(position.x_advance));
            if id == NO_GLYPH {
                self.replaced.extend(text.chars());
                id = face.glyph(STAND_IN).unwrap_or(NO_GLYPH);
                advance = face.width(id);
            }
            let place = [line.width + scaled(position.x_offset), scaled(position.y_offset)];
            line.glyphs.push((Glyph { face: face_id, id, text: text.into() }, place));
            line.width += advance;
        }
    }
}
