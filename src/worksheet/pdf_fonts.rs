//! Embeds the glyphs that a PDF uses, so that it looks the same everywhere and its text can be searched and copied.
//!
//! The glyphs go in Type 3 fonts, in which each glyph is a small drawing. Any kind of font file can be embedded in that
//! way. Such a font holds 256 glyphs, and a *code* is a glyph's place in its font.

use std::collections::HashMap;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::outline::OutlinePen;

use super::faces::Faces;
use super::typesetter::Glyph;

const GLYPHS_A_FONT: usize = 256;
/// The size of the text in a glyph's own units.
const UNITS: f32 = 1000.0;
/// Every glyph is taken to lie within this box.
const BOUNDS: Rect = Rect { x1: -UNITS, y1: -UNITS, x2: 3.0 * UNITS, y2: 2.0 * UNITS };
const UNICODE: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };

#[derive(Default)]
pub struct PdfFonts {
    glyphs: Vec<Glyph>,
    places: HashMap<Glyph, usize>,
}

/// Returns the name by which pages refer to the font with the given index.
pub fn font_name(index: usize) -> String {
    format!("F{index}")
}

impl PdfFonts {
    /// Returns the index of the font that holds `glyph`, and its code there.
    pub fn code_of(&mut self, glyph: &Glyph) -> (usize, u8) {
        let place = *self.places.entry(glyph.clone()).or_insert_with(|| {
            self.glyphs.push(glyph.clone());
            self.glyphs.len() - 1
        });
        (place / GLYPHS_A_FONT, u8::try_from(place % GLYPHS_A_FONT).unwrap_or_default())
    }

    /// Writes the fonts, and returns their ids in order.
    pub fn write(&self, pdf: &mut Pdf, next_id: &mut Ref, faces: &Faces) -> Vec<Ref> {
        self.glyphs.chunks(GLYPHS_A_FONT).map(|glyphs| write_font(pdf, next_id, glyphs, faces)).collect()
    }
}

fn write_font(pdf: &mut Pdf, next_id: &mut Ref, glyphs: &[Glyph], faces: &Faces) -> Ref {
    let width_of = |glyph: &Glyph| faces.get(glyph.face).width(glyph.id) * UNITS;
    let mut texts = UnicodeCmap::<u8>::new(Name(b"Letters"), UNICODE);
    let mut drawings = Vec::new();
    let mut last_code = 0;
    for (code, glyph) in (0..=u8::MAX).zip(glyphs) {
        let mut pen = GlyphPen { content: Content::new(), at: [0.0; 2], has_drawn: false };
        pen.content.start_shape_glyph(width_of(glyph), BOUNDS.x1, BOUNDS.y1, BOUNDS.x2, BOUNDS.y2);
        faces.get(glyph.face).trace(glyph.id, UNITS, &mut pen);
        if pen.has_drawn {
            pen.content.fill_nonzero();
        }
        let id = next_id.bump();
        pdf.stream(id, &pen.content.finish());
        drawings.push((format!("g{code}"), id));
        // A glyph with no text of its own is given a word joiner, which is invisible. Viewers would otherwise guess.
        texts.pair_with_multiple(code, if glyph.text.is_empty() { "\u{2060}" } else { &glyph.text }.chars());
        last_code = code;
    }
    let (font_id, texts_id) = (next_id.bump(), next_id.bump());
    pdf.cmap(texts_id, &texts.finish());
    let mut font = pdf.type3_font(font_id);
    font.bbox(BOUNDS).matrix([1.0 / UNITS, 0.0, 0.0, 1.0 / UNITS, 0.0, 0.0]).to_unicode(texts_id);
    font.first_char(0).last_char(last_code).widths(glyphs.iter().map(width_of));
    font.char_procs().pairs(drawings.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    font.encoding_custom().differences().consecutive(0, drawings.iter().map(|(name, _)| Name(name.as_bytes())));
    font.finish();
    font_id
}

/// Writes a glyph's outline as a PDF path.
struct GlyphPen {
    content: Content,
    /// The end of the path so far.
    at: [f32; 2],
    has_drawn: bool,
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.content.move_to(x, y);
        self.at = [x, y];
        self.has_drawn = true;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.content.line_to(x, y);
        self.at = [x, y];
    }

    /// PDF has only cubic curves. The control points of an equal cubic lie two thirds of the way to the quadratic's.
    fn quad_to(&mut self, cx0: f32, cy0: f32, x: f32, y: f32) {
        let towards = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        let [from_x, from_y] = self.at;
        self.curve_to(towards(from_x, cx0), towards(from_y, cy0), towards(x, cx0), towards(y, cy0), x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.content.cubic_to(cx0, cy0, cx1, cy1, x, y);
        self.at = [x, y];
    }

    fn close(&mut self) {
        self.content.close_path();
    }
}
