//! How many generations are due, by the clock, whatever the screen's rate.

use crate::app::preferences::Speed;
use crate::life::numbers::to_f64;
use crate::picture::floor_i128;

/// Requests come no closer than this, in seconds, even on a screen with no refresh rate.
const SHORTEST_FRAME: f64 = 1.0 / 75.0;
/// Time lost to a stall is not made up beyond this.
const LONGEST_FRAME: f64 = 0.25;
/// A second, that rounding the requests may leave.
const FEWEST_FRAMES: f64 = 50.0;

/// What to ask of the worker.
#[derive(Debug, PartialEq)]
pub enum Due {
    /// Nothing for this many seconds.
    Wait(f64),
    Generations(u128),
    /// As many as fit in this many seconds.
    Time(f64),
}

/// Times are in seconds, on any one clock.
pub struct FrameTimer {
    last: f64,
    /// What was left over from last time.
    owed: f64,
    /// When the measuring of the real speed began, and at which generation.
    lap: (f64, u128),
    reached: Option<f64>,
}

impl FrameTimer {
    /// The first generation is due at once, so that Run is seen to work even at one a second.
    pub fn start(now: f64, generation: u128) -> Self {
        Self { last: now - SHORTEST_FRAME, owed: 1.0, lap: (now, generation), reached: None }
    }

    pub fn due(&mut self, now: f64, speed: Speed) -> Due {
        let elapsed = now - self.last;
        if elapsed < SHORTEST_FRAME * 0.999 {
            return Due::Wait(SHORTEST_FRAME - elapsed);
        }
        let Some(rate) = speed.rate() else {
            self.last = now;
            return Due::Time(elapsed.clamp(1.0 / 60.0, 1.0 / 20.0));
        };
        let grain = grain(rate);
        let owed = (self.owed + elapsed * rate).min(1.0 + LONGEST_FRAME * rate);
        if owed < grain {
            return Due::Wait((grain - owed) / rate);
        }
        self.last = now;
        self.owed = owed % grain;
        Due::Generations(floor_i128(owed - self.owed + 0.5).unsigned_abs())
    }

    pub fn observe(&mut self, now: f64, generation: u128) {
        let (since, first) = self.lap;
        if now - since >= 1.0 && generation != first {
            self.reached = generation.checked_sub(first).map(|done| to_f64(done) / (now - since));
            self.lap = (now, generation);
        }
    }

    /// Generations a second, as measured.
    pub fn reached(&self) -> Option<f64> {
        self.reached
    }
}

/// What every request at `rate` is a multiple of. Tiles sleep, and HashLife's results recur, only under steady strides.
fn grain(rate: f64) -> f64 {
    let frame = (rate / FEWEST_FRAMES).log2().floor().exp2();
    if frame >= 4.0 { frame } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generations_in_ten_seconds(rate: u32, hertz: u32) -> u128 {
        let mut timer = FrameTimer::start(0.0, 0);
        let due = (0..10 * hertz).map(|frame| timer.due(f64::from(frame) / f64::from(hertz), Speed::per_second(rate)));
        due.map(|due| if let Due::Generations(count) = due { count } else { 0 }).sum()
    }

    #[test]
    fn a_speed_means_the_same_on_every_screen() {
        for (rate, hertz) in [1, 20, 60, 5000].into_iter().flat_map(|rate| [30, 60, 144].map(|hertz| (rate, hertz))) {
            let expected = u128::from(rate) * 10;
            assert!(
                generations_in_ten_seconds(rate, hertz).abs_diff(expected) <= 1 + expected / 200,
                "{rate} at {hertz} Hz"
            );
        }
    }

    #[test]
    fn a_high_speed_goes_in_steady_strides() {
        let mut timer = FrameTimer::start(0.0, 0);
        let due: Vec<Due> = (1..100).map(|frame| timer.due(f64::from(frame) / 60.0, Speed::per_second(500))).collect();
        assert!(due.iter().all(|due| matches!(due, Due::Generations(8 | 16))), "{due:?}");
    }

    #[test]
    fn a_speed_can_be_below_one_a_second() {
        let mut timer = FrameTimer::start(0.0, 0);
        let is_due =
            |&frame: &u32| matches!(timer.due(f64::from(frame) / 10.0, Speed::at_notch(0)), Due::Generations(1));
        assert_eq!((0..100).filter(is_due).collect::<Vec<_>>(), [0, 40, 80]);
    }

    #[test]
    fn a_stall_is_not_made_up_in_a_rush() {
        assert_eq!(FrameTimer::start(0.0, 0).due(60.0, Speed::default()), Due::Generations(6));
    }
}
