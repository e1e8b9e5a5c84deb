//! The font files that the window, the pictures, the lettering and the worksheets share.
//!
//! Each file is a `static`, because the bytes of a `const` may be copied into the program wherever it is used.

use ab_glyph::FontRef;

pub static INTER_REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub static INTER_SEMI_BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

/// Loads the semi-bold font for drawing letters as pixels or as cells. Returns `None` if the file cannot be read.
pub fn semi_bold_font() -> Option<FontRef<'static>> {
    FontRef::try_from_slice(INTER_SEMI_BOLD).ok()
}
