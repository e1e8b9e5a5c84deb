//! The setting that scales the whole interface, and the steps in which it changes.

use serde::{Deserialize, Serialize};

/// The size of text and of everything round it, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextSize(u16);

impl TextSize {
    pub const NORMAL: Self = Self(100);
    const SMALLEST: u16 = 80;
    const LARGEST: u16 = 200;
    const STEPS: [u16; 8] = [Self::SMALLEST, 90, 100, 110, 125, 150, 175, Self::LARGEST];

    pub fn larger(self) -> Self {
        Self(Self::STEPS.into_iter().find(|&step| step > self.0).unwrap_or(Self::LARGEST))
    }

    pub fn smaller(self) -> Self {
        Self(Self::STEPS.into_iter().rfind(|&step| step < self.0).unwrap_or(Self::SMALLEST))
    }

    /// Returns the size as egui's zoom factor. A stored size that is out of range is clamped.
    pub fn zoom_factor(self) -> f32 {
        f32::from(self.0.clamp(Self::SMALLEST, Self::LARGEST)) / 100.0
    }
}
