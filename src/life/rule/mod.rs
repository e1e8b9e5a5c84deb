//! Two-state rules on the 3 × 3 neighbourhood, and their notations.

mod hensel;
mod names;
mod parse;
mod spell;
mod table;
#[cfg(test)]
mod tests;

#[cfg(feature = "program")]
pub use names::NAMED_RULES;
pub use parse::RuleError;
pub use table::{CENTRE, Counts, Neighbourhood, Rule};
