//! Decides which side panels fit in the window. A narrow window hides the right panel to leave room for the canvas. If
//! the user then asks for the right panel, the left panel folds to a column of icons instead.

/// The width below which a window is narrow, because the two panels would leave the canvas less than about 400 points.
const NARROW: f32 = 1030.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Room {
    #[default]
    Wide,
    Narrow,
    /// The window is narrow, but the user has asked for the right panel.
    NarrowAndAskedFor,
}

impl Room {
    pub fn measure(&mut self, window_width: f32) {
        if window_width >= NARROW {
            *self = Self::Wide;
        } else if *self == Self::Wide {
            *self = Self::Narrow;
        }
    }

    pub fn ask_for_panel(&mut self) {
        if *self == Self::Narrow {
            *self = Self::NarrowAndAskedFor;
        }
    }

    /// Returns whether the window has room for only one of the two side panels.
    pub fn holds_one_panel(self) -> bool {
        self != Self::Wide
    }

    /// Returns whether the right panel may be shown.
    pub fn allows_panel(self) -> bool {
        self != Self::Narrow
    }
}
