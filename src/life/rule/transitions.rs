//! The transitions of isotropic rules, which treat every turn and flip of a neighbourhood alike.
//!
//! A *transition* is a birth or a survival for one arrangement of neighbours, such as `B3a`. There are 102 of them, and
//! a two-state isotropic rule is the set of those that it has.

use std::fmt;
use std::sync::LazyLock;

use super::binary::{BLOCK_COUNT, BinaryRule, CENTRE, Neighbourhood};
use super::hensel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition(u8);

struct TransitionTable {
    /// One 3 × 3 block for each transition. The births come first, in the order in which a rule is spelt.
    blocks: Vec<u16>,
    by_block: Vec<Transition>,
}

static TABLE: LazyLock<TransitionTable> = LazyLock::new(|| {
    let key = |block: u16| (block & CENTRE, block.count_ones(), hensel::letter(block, Neighbourhood::Moore));
    let mut blocks: Vec<u16> = (0..BLOCK_COUNT).rev().collect();
    blocks.sort_by_key(|&block| key(block));
    blocks.dedup_by_key(|block| key(*block));
    let transition_of = |block| (0..).zip(&blocks).find(|&(_, &own)| key(own) == key(block)).map(|(index, _)| index);
    let by_block = (0..BLOCK_COUNT).filter_map(transition_of).map(Transition).collect();
    TransitionTable { blocks, by_block }
});

impl Transition {
    /// The birth of a cell with no neighbours, which would bring all of empty space alive.
    pub const B0: Self = Self(0);
    const COUNT: u8 = 102;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Returns the transition that decides the middle cell of `block`.
    pub fn of(block: u16) -> Self {
        TABLE.by_block[usize::from(block)]
    }

    /// Returns one of the blocks that this transition decides: nine bits in reading order, with north-west highest.
    pub fn block(self) -> u16 {
        TABLE.blocks[usize::from(self.0)]
    }

    pub fn is_birth(self) -> bool {
        self.block() & CENTRE == 0
    }

    pub fn neighbours(self) -> u32 {
        (self.block() & !CENTRE).count_ones()
    }

    /// Returns the Hensel letter. The counts 0 and 8 have only one arrangement, and so no letter.
    fn letter(self) -> Option<char> {
        hensel::letter(self.block(), Neighbourhood::Moore)
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_birth() { 'B' } else { 'S' }, self.neighbours())?;
        self.letter().map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TransitionSet(u128);

impl TransitionSet {
    /// Returns the transitions that `rule` has, or `None` if the rule is not isotropic.
    pub fn of(rule: BinaryRule) -> Option<Self> {
        let set: Self = Transition::all().filter(|transition| rule.lives(transition.block())).collect();
        (set.to_rule() == rule).then_some(set)
    }

    pub fn to_rule(self) -> BinaryRule {
        BinaryRule::from_fn(|block| self.contains(Transition::of(block)))
    }

    pub fn contains(self, transition: Transition) -> bool {
        self.0 >> transition.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Transition> {
        Transition::all().filter(move |&transition| self.contains(transition))
    }

    /// Returns this set with each transition of `switched` turned off if it was on, and on if it was off.
    #[must_use]
    pub fn switching(self, switched: Self) -> Self {
        Self(self.0 ^ switched.0)
    }
}

impl FromIterator<Transition> for TransitionSet {
    fn from_iter<I: IntoIterator<Item = Transition>>(transitions: I) -> Self {
        Self(transitions.into_iter().fold(0, |bits, transition| bits | 1 << transition.0))
    }
}

impl From<Transition> for TransitionSet {
    fn from(transition: Transition) -> Self {
        Self(1 << transition.0)
    }
}
