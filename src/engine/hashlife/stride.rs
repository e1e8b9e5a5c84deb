//! How long a step to take.
//!
//! Every step walks the whole tree, so one long step costs less than the short ones that would add up to it. But only
//! a finished step can be shown or timed. So the longest is tried first, and if it outlasts its patience, steps start
//! again from the shortest and grow. Little is lost by that, since they find most of what the long one worked out.

use std::time::Duration;

/// How long a step may go on without being seen to finish, beside its share of the time so far.
const PATIENCE: Duration = Duration::from_secs(4);
const CAUTION: u32 = 16;

pub struct Stride {
    /// Any number of generations up to this is one step.
    pub shortest: u128,
    /// A power of two, or `None` while any length is tried.
    longest: Option<u128>,
    /// Generations since the limit was set. The next step may be half as many: a pattern that grows makes a longer
    /// one look like a loss, and it is given up with most of its work done.
    climbed: u128,
    /// Steps to finish before they may grow again.
    caution: u32,
    /// Time spent on the unfinished step, and on all the others.
    unfinished: Duration,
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

    /// With no limit the high bits go first, so that runs from one generation pass through the same squares wherever
    /// they end. Otherwise the low bits do, since steps that grow take all of those on their way.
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

    /// After `step` has turned out too long for the memory.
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
