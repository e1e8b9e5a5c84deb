//! The speed of a run, its notches on the slider, and its description in words.

use serde::{Deserialize, Serialize};

use crate::life::numbers::{compact, counted, grouped};
use crate::picture::floor_i128;

/// A run that reaches this fraction of its speed, less one generation a second, counts as keeping up.
const CLOSE_ENOUGH: f64 = 0.8;

/// The speed of a run, in generations a second. `None` is the speed called Max, which is as fast as possible.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speed(Option<f64>);

impl Default for Speed {
    fn default() -> Self {
        Self(Some(20.0))
    }
}

impl Speed {
    /// The slider's notches, roughly even on a logarithmic scale. Max comes after them.
    const NOTCHES: [f64; 21] = [
        0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 30.0, 60.0, 100.0, 200.0, 300.0, 500.0, 1e3, 2e3, 5e3, 1e4,
        2e4, 5e4,
    ];
    pub const LAST_NOTCH: usize = Self::NOTCHES.len();

    pub fn at_notch(notch: usize) -> Self {
        Self(Self::NOTCHES.get(notch).copied())
    }

    pub fn per_second(rate: u32) -> Self {
        Self(Some(rate.into()))
    }

    /// Returns the first notch that is at least as fast as this speed.
    pub fn notch(self) -> usize {
        self.rate().map_or(Self::LAST_NOTCH, |rate| Self::NOTCHES.partition_point(|&notch| notch < rate))
    }

    /// Returns the generations a second, or `None` at Max. A stored speed that is out of range is clamped.
    pub fn rate(self) -> Option<f64> {
        self.0.map(|rate| rate.max(Self::NOTCHES[0]).min(u32::MAX.into()))
    }

    pub fn is_max(self) -> bool {
        self.0.is_none()
    }

    /// Returns the speed in words. The measured speed `reached` is included at Max, or if it falls well short of this
    /// speed.
    pub fn describe(self, reached: Option<f64>) -> String {
        let rate = |rate: f64| {
            let whole = floor_i128(rate + 0.5).unsigned_abs();
            // A rate that would round to 10 or more is cut to three significant digits.
            let unit = 10_u128.pow(whole.checked_ilog10().unwrap_or(0).saturating_sub(2));
            if rate < 9.5 { format!("{rate:.1}") } else { compact(whole / unit * unit) }
        };
        match (self.rate(), reached) {
            (None, Some(reached)) => format!("Max: {}/s", rate(reached)),
            (None, None) => "Max".into(),
            (Some(asked), Some(reached)) if reached < CLOSE_ENOUGH * asked - 1.0 => {
                format!("{} of {}/s", rate(reached), grouped(asked.round()))
            }
            (Some(asked), _) if asked < 1.0 => format!("One every {:.0} seconds", asked.recip()),
            (Some(asked), _) => format!("{}/s", counted(asked.round(), "generation")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortfall_is_shown() {
        assert_eq!(Speed(Some(1000.0)).describe(Some(990.0)), "1,000 generations/s");
        assert_eq!(Speed(Some(1000.0)).describe(Some(340.2)), "340 of 1,000/s");
        assert_eq!(Speed(None).describe(Some(12_345.0)), "Max: 12,300/s");
    }

    #[test]
    fn the_slowest_is_one_step_in_four_seconds() {
        assert_eq!(Speed::at_notch(0).describe(Some(0.25)), "One every 4 seconds");
        assert_eq!(Speed::at_notch(2).describe(None), "1 generation/s");
        assert_eq!(Speed(Some(-3.0)).rate(), Some(0.25));
    }
}
