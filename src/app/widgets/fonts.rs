//! The fonts that are bundled with Petri. eframe asks the system for any letters that these fonts lack.
//!
//! `assets/fonts/` holds Inter 4 with two things removed: its private-use letters, which would hide the icons, and the
//! ligatures that turn a typed `3x3` or `->` into something else. This command removes them:
//! `pyftsubset --unicodes=20-DFFF,F900-FFFD --layout-features=ccmp,kern,locl,mark,mkmk --name-IDs='*'`.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

use crate::library::{INTER_REGULAR, INTER_SEMI_BOLD};

const BOLD: &str = "bold";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn definitions() -> FontDefinitions {
    let lowered = FontTweak { y_offset_factor: 0.06, ..FontTweak::default() };
    let mut fonts = FontDefinitions::default();
    for (name, data) in [
        ("regular", FontData::from_static(INTER_REGULAR)),
        (BOLD, FontData::from_static(INTER_SEMI_BOLD)),
        ("icons", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(lowered)),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
    }
    // The monospace font is the last fallback, because it has more of the symbols that turn up in a pattern's notes.
    let symbols = fonts.families.get(&FontFamily::Monospace).and_then(|names| names.first().cloned());
    for (family, face) in [(FontFamily::Proportional, "regular"), (FontFamily::Name(BOLD.into()), BOLD)] {
        fonts.families.insert(family, [face.into(), "icons".into()].into_iter().chain(symbols.clone()).collect());
    }
    fonts
}
