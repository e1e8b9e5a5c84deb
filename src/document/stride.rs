//! Chooses how many generations to ask for when running at Max speed.
//!
//! That number is the *stride*. It doubles for as long as the pattern allows and the picture keeps up. A *slice* is the
//! short time that one run request may take, and a stride may need several slices.

const FIRST_STRIDE: u128 = 8;
/// Below this length, a stride doubles at every chance.
const EAGER_UP_TO: u128 = 1 << 14;
/// The slices between doublings of a longer stride that fits in one slice. It then doubles about twice a second, so a
/// glider takes half a minute to reach the end of the universe, and not one second.
const SLICES_PER_LATE_DOUBLING: u32 = 30;
/// A stride that takes no more slices than this may double.
const MOST_SLICES_TO_DOUBLE: u32 = 6;
/// A stride that takes more slices than this is halved.
const MOST_SLICES_TO_KEEP: u32 = 24;

pub struct MaxSpeedStride {
    stride: u128,
    /// The generations of the current stride that are still to be run.
    left: u128,
    /// The slices that have ended with the current stride unfinished.
    slices_on_stride: u32,
    slices_since_doubling: u32,
}

impl Default for MaxSpeedStride {
    fn default() -> Self {
        Self { stride: FIRST_STRIDE, left: FIRST_STRIDE, slices_on_stride: 0, slices_since_doubling: 0 }
    }
}

impl MaxSpeedStride {
    /// Returns the number of generations to ask for next.
    pub fn wanted(&self) -> u128 {
        self.left
    }

    /// Records that an attempt advanced by `done` generations. Returns whether to make another attempt in the same
    /// slice, which is so when this one has finished a stride that began in an earlier slice.
    pub fn record(&mut self, done: u128) -> bool {
        self.left -= done;
        self.slices_since_doubling += 1;
        if self.left > 0 {
            self.slices_on_stride += 1;
            return false;
        }
        let slices = std::mem::take(&mut self.slices_on_stride);
        if slices > MOST_SLICES_TO_KEEP {
            self.stride = (self.stride / 2).max(1);
        } else if slices <= MOST_SLICES_TO_DOUBLE
            && (self.stride < EAGER_UP_TO || slices > 0 || self.slices_since_doubling >= SLICES_PER_LATE_DOUBLING)
        {
            self.stride = self.stride.checked_mul(2).unwrap_or(self.stride);
            self.slices_since_doubling = 0;
        }
        self.left = self.stride;
        slices > 0
    }
}
