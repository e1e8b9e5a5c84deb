//! Measures on the screen.

/// Screen measures need no more than an `f32`. World coordinates never pass through here.
#[expect(clippy::cast_possible_truncation, reason = "the screen needs no more")]
pub fn to_f32(value: f64) -> f32 {
    value as f32
}

/// A number of rows, letters or cells in view, as a measure.
#[expect(clippy::cast_precision_loss, reason = "the screen needs no more")]
pub fn from_count(count: usize) -> f32 {
    count as f32
}

/// The whole part of a measure, or 0 if it is negative.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "rounding is the purpose, and it saturates"
)]
pub fn to_count(value: f32) -> usize {
    value as usize
}
