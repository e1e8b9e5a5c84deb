//! Finds a font for each letter. A *face* is one font. Inter comes first, and the system supplies other scripts.

use fontique::{Collection, CollectionOptions, GenericFamily, QueryFamily, QueryStatus, Script, SourceCache};
use harfrust::font::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_script::UnicodeScript;

use super::page::Weight;
use super::refusal::Refusal;
use crate::library::{INTER_REGULAR, INTER_SEMI_BOLD};

/// The languages whose fonts are tried in turn. They share many letters, but a font for one may lack another's.
const LANGUAGES: [&str; 4] = ["", "zh-SG", "ja", "ko"];

pub struct FontFace {
    data: Blob,
    index: u32,
    pub font: harfrust::Font,
}

impl FontFace {
    fn new(data: Blob, index: u32) -> Option<Self> {
        Some(Self { font: harfrust::Font::new(data.clone(), index)?, data, index })
    }

    /// Returns the glyph for `letter`, if the face has one with an outline. A coloured emoji often has none.
    pub fn glyph(&self, letter: char) -> Option<u32> {
        let font = FontRef::from_index(&self.data, self.index).ok()?;
        let glyph = font.charmap().map(letter)?;
        font.outline_glyphs().get(glyph).map(|_| glyph.to_u32())
    }

    /// Traces the outline of `glyph`, scaled so that the text's size is `size`. A damaged glyph is left blank.
    pub fn trace(&self, glyph: u32, size: f32, pen: &mut impl OutlinePen) {
        let Ok(font) = FontRef::from_index(&self.data, self.index) else { return };
        if let Some(outline) = font.outline_glyphs().get(GlyphId::new(glyph)) {
            outline.draw((Size::new(size), LocationRef::default()), pen).ok();
        }
    }

    /// Returns the width of `glyph`, as a share of the text's size.
    pub fn width(&self, glyph: u32) -> f32 {
        let Ok(font) = FontRef::from_index(&self.data, self.index) else { return 0.0 };
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        metrics.advance_width(GlyphId::new(glyph)).unwrap_or_default() / f32::from(self.font.units_per_em().max(1))
    }
}

/// A face's place among the [`Faces`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FaceId(usize);

impl From<Weight> for FaceId {
    fn from(weight: Weight) -> Self {
        Self((weight == Weight::Bold).into())
    }
}

pub struct Faces {
    /// Inter's regular and bold faces come first, and then the system's faces that have been needed.
    loaded: Vec<FontFace>,
    /// Listing the system's fonts is slow, so it waits until a letter is not in Inter.
    system: Option<(Collection, SourceCache)>,
}

impl Faces {
    pub fn new() -> Result<Self, Refusal> {
        let inter = [INTER_REGULAR, INTER_SEMI_BOLD].map(|data| FontFace::new(data.into(), 0));
        let loaded = inter.into_iter().collect::<Option<_>>().ok_or(Refusal::UnreadableFont)?;
        Ok(Self { loaded, system: None })
    }

    pub fn get(&self, id: FaceId) -> &FontFace {
        &self.loaded[id.0]
    }

    /// Returns a face that has `letter`, if there is one.
    pub fn find(&mut self, letter: char, weight: Weight) -> Option<FaceId> {
        let mut known = [weight.into()].into_iter().chain((0..self.loaded.len()).map(FaceId));
        if let Some(id) = known.find(|&id| self.get(id).glyph(letter).is_some()) {
            return Some(id);
        }
        let face = self.ask_system(letter)?;
        self.loaded.push(face);
        Some(FaceId(self.loaded.len() - 1))
    }

    fn ask_system(&mut self, letter: char) -> Option<FontFace> {
        let (collection, cache) = self.system.get_or_insert_with(|| {
            (Collection::new(CollectionOptions { shared: false, system_fonts: true }), SourceCache::default())
        });
        let script = Script::parse(letter.script().short_name()).ok()?;
        let mut found = None;
        for language in LANGUAGES {
            let mut query = collection.query(cache);
            query.set_families([GenericFamily::SansSerif, GenericFamily::Math].map(QueryFamily::Generic));
            query.set_fallbacks((script, language));
            query.matches_with(|font| {
                let (data, _) = font.blob.clone().into_raw_parts();
                found = FontFace::new(Blob::Shared(data), font.index).filter(|face| face.glyph(letter).is_some());
                if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
            });
            if found.is_some() {
                break;
            }
        }
        found
    }
}
