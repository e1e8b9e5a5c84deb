//! Larger than Life and HROT: rules that count over a wide neighbourhood.

mod notation;
mod range_rule;
mod shape;
#[cfg(test)]
mod tests;

pub use notation::looks_like_one;
pub use range_rule::RangeRule;
