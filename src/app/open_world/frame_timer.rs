//! Works out from the clock how many generations are due, so that a speed is the same at any refresh rate.

use crate::app::preferences::Speed;
use crate::life::numbers::to_f64;
use crate::picture::floor_i128;

/// The least time between requests, in seconds. It holds even on a screen with no refresh rate.
const SHORTEST_FRAME: f64 = 1.0 / 75.0;
/// The most time that is made up after a stall, in seconds.
const LONGEST_FRAME: f64 = 0.25;
/// The fewest requests a second that may be left when their sizes are rounded to multiples of `grain`.
const FEWEST_FRAMES: f64 = 50.0;
/// A `grain` of fewer generations than this is not worth rounding to.
const SMALLEST_GRAIN: f64 = 4.0;
/// This fraction of `SHORTEST_FRAME` counts as all of it, which allows for rounding in the clock.
const FRAME_TOLERANCE: f64 = 0.999;
/// The least time that a request at Max speed is given, in seconds.
const SHORTEST_SLICE: f64 = 1.0 / 60.0;
/// The most time that a request at Max speed is given, in seconds.
const LONGEST_SLICE: f64 = 1.0 / 20.0;

/// What to ask of the worker.
#[derive(Debug, PartialEq)]
pub enum Due {
    /// Ask for nothing until this many seconds have passed.
    Wait(f64),
    Generations(u128),
    /// Ask for as many generations as fit in this many seconds.
    Time(f64),
}

/// Paces a run. All times are in seconds, and must come from the same clock.
pub struct FrameTimer {
    /// The time of the last request.
    last: f64,
    /// The generations that were due at the last request but were not asked for. This may be a fraction.
    owed: f64,
    /// The time and the generation at which the current measurement of the real speed began.
    lap: (f64, u128),
    reached: Option<f64>,
}

impl FrameTimer {
    /// Starts the timer. The first generation is due at once, so that Run is seen to work even at one generation a
    /// second.
    pub fn start(now: f64, generation: u128) -> Self {
        Self { last: now - SHORTEST_FRAME, owed: 1.0, lap: (now, generation), reached: None }
    }

    /// Says what to ask for at the time `now`. Unless the answer is to wait, the timer takes it that the request is
    /// made.
    pub fn due(&mut self, now: f64, speed: Speed) -> Due {
        let elapsed = now - self.last;
        if elapsed < SHORTEST_FRAME * FRAME_TOLERANCE {
            return Due::Wait(SHORTEST_FRAME - elapsed);
        }
        let Some(rate) = speed.rate() else {
            self.last = now;
            return Due::Time(elapsed.clamp(SHORTEST_SLICE, LONGEST_SLICE));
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

    /// Notes that the world is at `generation`, and measures the real speed at most once a second.
    pub fn observe(&mut self, now: f64, generation: u128) {
        let (since, first) = self.lap;
        if now - since >= 1.0 && generation != first {
            self.reached = generation.checked_sub(first).map(|done| to_f64(done) / (now - since));
            self.lap = (now, generation);
        }
    }

    /// Returns the measured speed, in generations a second.
    pub fn reached(&self) -> Option<f64> {
        self.reached
    }
}

/// Returns the number of generations that every request at `rate` is a multiple of. The requests must be steady in size
/// for tiles to sleep and for HashLife to reuse its results.
fn grain(rate: f64) -> f64 {
    let frame = (rate / FEWEST_FRAMES).log2().floor().exp2();
    if frame >= SMALLEST_GRAIN { frame } else { 1.0 }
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
