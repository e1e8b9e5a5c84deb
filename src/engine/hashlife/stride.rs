//! Chooses how many generations HashLife takes in each step.
//!
//! Every step walks the whole tree, so one long step costs less than the short steps that would add up to it. But only
//! a finished step can be shown or timed. So the longest step is tried first, and if it takes too much time, steps
//! start again from the shortest and grow. Little is lost, since they reuse most of what the long step worked out.

use std::time::Duration;

/// How long a step may run unfinished, on top of eight times the time that earlier steps took.
const PATIENCE: Duration = Duration::from_secs(4);
/// The number of steps that must finish before steps may grow again, after one was too long for the memory.
const CAUTION: u32 = 16;

pub struct Stride {
    /// The length of the shortest full step. Any smaller number of generations also takes one step.
    pub shortest: u128,
    /// The limit on a step's length, which is a power of two, or `None` while there is no limit.
    longest: Option<u128>,
    /// The generations done since the limit was set. The limit rises to at most half of this number. If the pattern is
    /// growing, a longer step would look like a loss, and would be given up with most of its work done.
    climbed: u128,
    /// The number of steps that must still finish before the limit may rise again.
    caution: u32,
    /// The time spent on the step that is not yet finished.
    unfinished: Duration,
    /// The time spent on all earlier steps.
    finished: Duration,
}

impl Stride {
    pub fn new(leaf_generations: u8) -> Self {
        Self {
            shortest: 2 * u128::from(leaf_generations),
            longest: None,
            climbed: 0,
            caution: 0,
            unfinished: Duration::ZERO,
            finished: Duration::ZERO,
        }
    }

    /// Returns the length of the next step, when `remaining` generations are left.
    ///
    /// With no limit, the high bits of `remaining` go first, so that runs from the same generation pass through the
    /// same squares wherever they end. With a limit the low bits go first, since growing steps pass through those
    /// lengths anyway.
    pub fn next(&self, remaining: u128) -> u128 {
        match self.longest {
            _ if remaining <= self.shortest => remaining,
            None => 1 << remaining.ilog2(),
            Some(_) if !remaining.is_multiple_of(self.shortest) => remaining % self.shortest,
            Some(longest) => longest.min(1 << remaining.trailing_zeros()),
        }
    }

    pub fn start_from(&mut self, longest: u128) {
        self.longest = Some(longest.max(self.shortest));
        self.climbed = 0;
        self.finished += std::mem::take(&mut self.unfinished);
    }

    /// Shortens the steps for a while, after `step` has turned out too long for the memory.
    pub fn back_off(&mut self, step: u128) {
        self.start_from(step / 4);
        self.caution = CAUTION;
    }

    pub fn unfinished(&self) -> Duration {
        self.unfinished
    }

    pub fn note_interrupted(&mut self, step: u128, time: Duration) {
        self.unfinished += time;
        if self.unfinished > self.finished * 8 + PATIENCE {
            // Either nothing is known yet, or the pattern has become harder.
            self.start_from(self.longest.map_or(self.shortest, |_| step / 4));
        }
    }

    pub fn note_finished(&mut self, step: u128, time: Duration) {
        self.finished += std::mem::take(&mut self.unfinished) + time;
        if self.caution > 0 {
            self.caution -= 1;
            return;
        }
        self.climbed = self.climbed.saturating_add(step);
        self.longest = self.longest.map(|longest| longest.max(1 << (self.climbed / 2).max(1).ilog2()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_steps_stay_within_half_of_what_is_done_and_are_few() {
        let mut stride = Stride::new(16);
        stride.start_from(stride.shortest);
        let (mut done, mut steps) = (0, 0);
        while done < 1 << 40 {
            let step = stride.next((1 << 40) - done);
            assert!(step <= stride.shortest.max(done / 2), "{step} after {done}");
            stride.note_finished(step, Duration::ZERO);
            done += step;
            steps += 1;
        }
        assert_eq!(steps, 70);
    }
}
