//! Rules of every family: what each does, and how it is written.

mod background;
mod binary;
mod block;
mod conversion;
mod decay;
mod file;
mod hensel;
mod interned;
mod loaded;
mod marked;
mod mistake;
mod names;
mod notation;
mod parse;
mod range;
mod rule;
mod spell;
#[cfg(test)]
mod tests;
mod von_neumann;
mod words;

pub use binary::{BinaryRule, CENTRE, Counts, Neighbourhood};
pub use block::Block;
#[cfg(feature = "program")]
pub use conversion::{marking, unmarking};
pub use file::{Flaw, RuleFile, Section, sections};
pub use interned::Interned;
pub use loaded::LoadedRule;
pub use marked::{MarkedRule, Marking, WALL};
pub use mistake::RuleError;
#[cfg(feature = "program")]
pub use names::NAMED_RULES;
pub use range::RangeRule;
pub use rule::{Family, Rule};
#[cfg(feature = "program")]
pub use von_neumann::{Arrow, ArrowKind};
