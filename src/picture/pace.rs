//! Fits a run's speed to what a GIF can show.
//!
//! The *stride* is the number of generations from one frame to the next. A *delay* is the time for which a frame is
//! shown, in hundredths of a second.

use super::viewport::floor_i128;
use crate::life::numbers::greatest_common_divisor;

/// The highest frame rate of a GIF. Browsers slow down any GIF that asks for more.
pub const MOST_FRAMES_A_SECOND: f64 = 50.0;
pub const FEWEST_FRAMES_A_SECOND: f64 = 0.25;
/// The longest stride that can be asked for.
pub const LONGEST_STRIDE: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub stride: u32,
    pub frames_a_second: f64,
}

impl Pace {
    /// Lowers the frame rate to one that a GIF can show, and lengthens the stride so that the speed stays the same.
    ///
    /// Only every Nth frame is kept. N is the least number that is large enough and shares no factor with 2 or with
    /// `period`, so that every phase of the pattern is still shown. An even N would make blinkers stand still.
    pub fn within_a_gif(self, period: u32) -> Self {
        let least = u32::try_from(floor_i128((self.frames_a_second / MOST_FRAMES_A_SECOND).ceil())).unwrap_or(1).max(1);
        let meets_every_phase = |&step: &u32| greatest_common_divisor(step.into(), 2 * u64::from(period)) == 1;
        let step = (least..u32::MAX).find(meets_every_phase).unwrap_or(least);
        Self { stride: self.stride.saturating_mul(step), frames_a_second: self.frames_a_second / f64::from(step) }
    }
}

/// Returns the whole delay of the frame at `index`. Whole delays differ by at most 1, and their mean is `mean_delay`.
pub(super) fn whole_delay(mean_delay: f64, index: u32) -> u16 {
    let start_of = |index: u32| floor_i128(f64::from(index) * mean_delay + 0.5);
    u16::try_from(start_of(index + 1) - start_of(index)).unwrap_or(u16::MAX)
}
