//! A page as a list of shapes in black and white, which the PDF writer and the window's preview both draw.
//!
//! Lengths are in points, of which an inch has 72. A place is `[x, y]`, measured from the page's top-left corner.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

/// The countries whose usual paper is Letter.
const LETTER_COUNTRIES: [&str; 9] = ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "PR"];

impl Paper {
    /// Returns the usual paper in the country that the system is set to.
    pub fn local() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        if locale.split('-').any(|part| LETTER_COUNTRIES.contains(&part)) { Self::Letter } else { Self::A4 }
    }

    /// Returns the width and the height.
    pub fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }
}

/// There is no grey and no colour, since a photocopier would lose them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Black,
    White,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub weight: Weight,
    pub ink: Ink,
}

impl TextStyle {
    pub const fn regular(size: f32) -> Self {
        Self { size, weight: Weight::Regular, ink: Ink::Black }
    }

    pub const fn bold(size: f32) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size) }
    }
}

pub enum Shape {
    /// A black square, whose top-left corner is at `corner`.
    Square {
        corner: [f32; 2],
        side: f32,
    },
    Line {
        ends: [[f32; 2]; 2],
        width: f32,
        ink: Ink,
    },
    /// One line of text, whose baseline begins at `start`.
    Text {
        start: [f32; 2],
        text: String,
        style: TextStyle,
    },
}

#[derive(Default)]
pub struct PaperPage {
    /// Later shapes are drawn over earlier ones.
    pub shapes: Vec<Shape>,
}

impl PaperPage {
    pub(super) fn line(&mut self, ends: [[f32; 2]; 2], width: f32, ink: Ink) {
        self.shapes.push(Shape::Line { ends, width, ink });
    }

    pub(super) fn text(&mut self, start: [f32; 2], text: impl Into<String>, style: TextStyle) {
        self.shapes.push(Shape::Text { start, text: text.into(), style });
    }
}
