//! Rules of every family: what each does, and how it is written.
//!
//! The background is what empty space does: under a rule with B0 it comes alive, or blinks. Cells are stored as their
//! differences from the background.

mod background;
mod binary;
mod block;
mod conversion;
mod decay;
mod file;
mod hensel;
mod interned;
mod lattice;
mod loaded;
mod marked;
mod mistake;
mod names;
mod notation;
mod parse;
mod range;
mod spell;
#[cfg(test)]
mod tests;
#[cfg(feature = "program")]
mod transitions;
mod von_neumann;
mod words;

use self::background::BackgroundCycle;
use self::decay::decay;
use self::file::{Icons, built_in};
use self::von_neumann::VonNeumannRule;
use crate::life::cells::{Cells, State};
use crate::life::error::Error;
use crate::life::geometry::Point;
use crate::life::pattern::Pattern;
use crate::life::topology::Topology;

pub use binary::{BinaryRule, CENTRE, Counts, Neighbourhood};
pub use block::Block;
#[cfg(feature = "program")]
pub use conversion::{marking, unmarking};
pub use file::{Flaw, RuleFile, Section, sections};
pub use interned::Interned;
#[cfg(feature = "program")]
pub use lattice::Lattice;
pub use loaded::LoadedRule;
pub use marked::{MarkedRule, Marking, WALL};
pub use mistake::RuleError;
#[cfg(feature = "program")]
pub use names::NAMED_RULES;
pub use range::RangeRule;
#[cfg(feature = "program")]
pub use range::TriangularRule;
#[cfg(feature = "program")]
pub use transitions::{Transition, TransitionSet};
#[cfg(feature = "program")]
pub use von_neumann::{Arrow, ArrowKind};

/// What each cell becomes in the next generation, for cells of up to 256 states.
///
/// A rule can be parsed from any usual spelling, and displays in its canonical spelling. A rule that a rule file
/// defines comes with a pattern that is [`read`](crate::read), and displays as its name.
///
/// ```
/// let rule: petri::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule, "HighLife".parse()?);
/// # Ok::<(), petri::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(Family);

/// The kind of a rule, with the data that defines the rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    Binary(BinaryRule),
    /// A rule under which a cell that does not survive passes through every state up to `last`, which is at least 2.
    Generations {
        base: BinaryRule,
        last: State,
    },
    /// A History, Super or Investigator rule, which adds states such as trails and walls to a two-state rule.
    Marked(MarkedRule),
    /// Von Neumann's rule of 29 states, or an extension of it.
    VonNeumann(VonNeumannRule),
    /// A rule that a `.rule` file defines.
    File(Interned<RuleFile>),
    /// A Larger than Life or triangular rule, which counts cells beyond the 3 × 3 block.
    Range(Interned<RangeRule>),
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self(Family::Binary(BinaryRule::LIFE));

    pub(crate) fn family(self) -> Family {
        self.0
    }

    /// Returns the text of the rule's file. Returns `None` if the rule has no file, or is the built-in `WireWorld`,
    /// which other programs know by name.
    pub(crate) fn file_text(self) -> Option<&'static str> {
        match self.0 {
            Family::File(file) if Some(file) != built_in("WireWorld") => Some(file.text()),
            _ => None,
        }
    }

    /// Returns the pictures that the rule's file gives its states, if it gives any.
    pub(crate) fn icons(self) -> Option<&'static Icons> {
        if let Family::File(file) = self.0 { file.value().styles.icons.as_ref() } else { None }
    }

    /// Returns the highest state that a cell can have.
    pub(crate) fn last_state(self) -> State {
        match self.0 {
            Family::Binary(_) => 1,
            Family::Generations { last, .. } => last,
            Family::Marked(marked) => marked.marking.last_state(),
            Family::VonNeumann(rule) => rule.last_state(),
            Family::File(file) => file.last_state,
            Family::Range(rule) => rule.last_state,
        }
    }

    pub(crate) fn states(self) -> u16 {
        u16::from(self.last_state()) + 1
    }

    pub(crate) fn has_higher_states(self) -> bool {
        self.last_state() > 1
    }

    /// Returns the number of bits that are needed to hold a state.
    pub(crate) fn planes(self) -> usize {
        self.last_state().ilog2() as usize + 1
    }

    /// Tells whether this is a History or Super rule, under which only odd states are alive. Under any other rule,
    /// every state but 0 is alive.
    pub(crate) fn keeps_history(self) -> bool {
        matches!(self.0, Family::Marked(MarkedRule { marking: Marking::History | Marking::Super, .. }))
    }

    pub(crate) fn is_alive(self, state: State) -> bool {
        if self.keeps_history() { state % 2 == 1 } else { state != 0 }
    }

    pub(crate) fn alive_among(self, cells: &Cells) -> &Pattern {
        if self.keeps_history() { &cells.planes()[0] } else { cells.occupied() }
    }

    pub(crate) fn background(self) -> BackgroundCycle {
        match self.0 {
            Family::Binary(base) | Family::Marked(MarkedRule { base, .. }) => base.background(),
            Family::Range(rule) => rule.background,
            Family::Generations { .. } | Family::VonNeumann(_) | Family::File(_) => BackgroundCycle::Dead,
        }
    }

    /// Tells whether empty space blinks, so that the stored cells follow different rules at odd and even generations.
    pub(crate) fn alternates(self) -> bool {
        self.background() == BackgroundCycle::Alternating
    }

    /// Returns the two-state rule that the cells follow as they are stored, which is as differences from the
    /// background. Returns `None` if the rule is of another family, or if its background alternates.
    pub(crate) fn as_binary(self) -> Option<BinaryRule> {
        match self.0 {
            Family::Binary(rule) if !self.alternates() => Some(rule.as_shown(0)),
            _ => None,
        }
    }

    /// Returns how far a cell can see along either axis, which is also how far anything can travel in a generation.
    pub(crate) fn reach(self) -> i64 {
        if let Family::Range(rule) = self.0 { rule.reach() } else { 1 }
    }

    /// Checks that the rule can run in `topology`. Only a Larger than Life or triangular rule can fail.
    ///
    /// Such a rule needs an unlimited world, or dead or wrap edges and sides of at least twice its reach. A cell must
    /// not see itself round a torus, and the other ways of joining edges are defined only one cell deep.
    pub(crate) fn check_fit(self, topology: Topology) -> Result<(), Error> {
        if !matches!(self.0, Family::Range(_)) {
            return Ok(());
        }
        let least = 2 * self.reach();
        let fits = match topology {
            Topology::Dead(size) | Topology::Wrap(size) => i64::from(size.rows().min(size.columns())) >= least,
            other => other == Topology::Unlimited,
        };
        if fits { Ok(()) } else { Err(Error::UnfitWorld { least_side: least.unsigned_abs() }) }
    }

    /// Returns the adjacent cells that the rule looks at.
    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        match self.0 {
            Family::Binary(base) | Family::Generations { base, .. } => base.neighbourhood(),
            Family::Marked(marked) => marked.neighbourhood,
            Family::VonNeumann(_) => Neighbourhood::VonNeumann,
            Family::File(file) => file.neighbourhood,
            Family::Range(_) => Neighbourhood::Moore,
        }
    }

    /// Returns the state that the middle cell of `block` has in the generation after `generation`.
    ///
    /// This is the definition of every family that looks only at adjacent cells. A Larger than Life rule takes all
    /// cells beyond the block to be in state 0.
    pub(crate) fn next(self, block: Block, generation: u128) -> State {
        match self.0 {
            Family::Binary(rule) => rule.lives_as_shown(block.bits(|state| state == 1), generation).into(),
            Family::Generations { base, last } => {
                decay(block.centre(), base.lives(block.bits(|state| state == 1)), last)
            }
            Family::Marked(marked) => marked.next(block),
            Family::VonNeumann(rule) => rule.next(block),
            Family::File(file) => file.next(block),
            Family::Range(rule) => {
                let near = Block::OFFSETS.into_iter().map(|(x, y)| Point::new(x, y)).zip(block.0);
                rule.next(block.centre(), rule.total(Point::default(), near, generation), generation)
            }
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl From<BinaryRule> for Rule {
    fn from(rule: BinaryRule) -> Self {
        Self(Family::Binary(rule))
    }
}

impl From<Interned<RuleFile>> for Rule {
    fn from(file: Interned<RuleFile>) -> Self {
        Self(Family::File(file))
    }
}
