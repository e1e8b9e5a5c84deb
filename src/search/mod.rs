//! The searches: for the objects that random soups leave, for collisions of gliders that make an object, for catalysts,
//! and for what nearby rules hold. Each implements [`Search`], and [`run_search`] runs it on every core.
//!
//! A soup is a small random pattern, and its ash is the objects that it settles into.

mod appearance;
mod catalysts;
mod clumps;
mod collisions;
mod gliders;
mod growers;
mod nearby_rules;
mod pairs;
mod recipe;
mod soup_runner;
mod soups;
mod subject;
mod syntheses;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

pub use appearance::{Appearance, first_appearance, lifespans};
pub use catalysts::{CatalystSearch, Catches};
pub use collisions::Collisions;
pub use nearby_rules::{RuleFinds, RuleSearch};
pub use pairs::PairOutcome;
pub use recipe::{Recipe, SHAPES, SoupShape};
pub use subject::{SearchRefusal, Subject, two_state_rule};
pub use syntheses::{FEWEST_GLIDERS, MOST_GLIDERS, Syntheses, SynthesisSearch, Target, USUAL_GLIDERS};
pub use tally::Tally;
pub use workers::{Search, SearchLimits, Searched, run_search};
