//! Converts numbers to and from the `f32` that egui uses for lengths on the screen.

/// Converts a length on the screen, for which an `f32` is precise enough. Never use this for a world coordinate.
#[expect(clippy::cast_possible_truncation, reason = "the screen needs no more")]
pub fn to_f32(value: f64) -> f32 {
    value as f32
}

/// Converts a number of rows, letters or visible cells, so that a length on the screen can be worked out from it.
#[expect(clippy::cast_precision_loss, reason = "the screen needs no more")]
pub fn from_count(count: usize) -> f32 {
    count as f32
}

/// Returns the whole part of `value`, or 0 if `value` is negative.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "rounding is the purpose, and it saturates"
)]
pub fn to_count(value: f32) -> usize {
    value as usize
}
