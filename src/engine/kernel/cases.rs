//! Turns any two-state rule, which is a table of the 512 blocks of 3 × 3 cells, into a short list of cases.
//!
//! A case covers one neighbour count, for dead cells, live cells or both. Most rules treat all arrangements of most
//! counts alike. Where the arrangement matters, the case lists patterns, each a set of up to four conditions on the
//! block's features. The patterns pick out the arrangements that live, or those that die if that list is shorter.
//! Knowing the count keeps the patterns small: among blocks with two neighbours, `2e` is just "two edges side by side".
//!
//! For isotropic rules, looking each cell up in the table is no quicker than these cases.
//!
//! A feature is either one cell of the block, or an invariant: a property that no turn or reflection of the block
//! changes.

use rustc_hash::FxHashMap;

use super::features::{self, INVARIANTS, NEIGHBOUR_BITS};
use crate::life::{BinaryRule, CENTRE};

/// The number of distinct blocks of 3 × 3 cells.
const BLOCKS: u16 = 512;
const MOST_CONDITIONS: usize = 4;
/// A multiple of every divisor in a candidate's worth, so that the division is exact.
const WORTH_SCALE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// One cell, named by its bit in the block.
    Cell(u8),
    /// One invariant, named by its place among the [`features::invariants`].
    Invariant(u8),
}

impl Feature {
    fn is_set(self, block: u16) -> bool {
        match self {
            Self::Cell(bit) => block >> bit & 1 == 1,
            Self::Invariant(index) => invariants_of(block)[usize::from(index)],
        }
    }
}

fn invariants_of(block: u16) -> [bool; INVARIANTS] {
    features::invariants(NEIGHBOUR_BITS.map(|bit| block >> bit & 1 == 1))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub feature: Feature,
    pub is_set: bool,
}

/// The fate of the cells that match one of a case's patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    Live,
    Die,
}

#[derive(Debug)]
pub struct Case {
    /// The number of live neighbours, modulo 8.
    pub count: u32,
    /// The state of the cell itself, if it matters.
    pub is_alive: Option<bool>,
    /// The patterns that pick out arrangements. Each pattern is one to four conditions that must all hold.
    pub patterns: Vec<Vec<Condition>>,
    /// Whether the cells that match a pattern live or die. The case's other cells do the opposite.
    pub listed: Listed,
}

pub struct Cases {
    /// A mask of the neighbours that ever affect the outcome. Only these neighbours are counted.
    pub neighbours: u16,
    /// The cases in which a cell may live. A cell that falls under none of them dies.
    pub cases: Vec<Case>,
}

impl Cases {
    pub fn of(rule: BinaryRule) -> Self {
        let matters = |cell: &u16| (0..BLOCKS).any(|block| rule.lives(block) != rule.lives(block ^ cell));
        let neighbours = (0..9).map(|bit| 1 << bit).filter(matters).sum::<u16>() & !CENTRE;
        let features: Vec<Feature> = if neighbours.count_ones() == 8 && invariants_decide(rule) {
            (0..).take(INVARIANTS).map(Feature::Invariant).collect()
        } else {
            (0..9).filter(|bit| neighbours >> bit & 1 == 1).map(Feature::Cell).collect()
        };
        let mut cases = Vec::new();
        for count in 0..8 {
            let blocks: Vec<u16> =
                (0..BLOCKS).filter(|block| block & !neighbours == 0 && block.count_ones() % 8 == count).collect();
            // These are the arrangements in which a dead cell is born, and those in which a live cell survives.
            let [born, kept] = [0, CENTRE].map(|cell| set_of(&blocks, |block| rule.lives(block | cell)));
            let kinds = if born == kept { vec![(None, born)] } else { vec![(Some(false), born), (Some(true), kept)] };
            for (is_alive, live) in kinds.into_iter().filter(|&(_, live)| live != 0) {
                let (listed, patterns) = shorter_listing(&blocks, live, &features);
                cases.push(Case { count, is_alive, patterns, listed });
            }
        }
        Self { neighbours, cases }
    }
}

/// Returns whether blocks with the same centre cell, count and invariants always have the same outcome, as they do
/// under an isotropic rule.
fn invariants_decide(rule: BinaryRule) -> bool {
    let mut outcomes = FxHashMap::default();
    (0..BLOCKS).all(|block| {
        let kind = (block & CENTRE, block.count_ones(), invariants_of(block));
        *outcomes.entry(kind).or_insert(rule.lives(block)) == rule.lives(block)
    })
}

/// A set with one bit for each arrangement of one neighbour count. A count has at most 70 arrangements.
type BlockSet = u128;

/// A pattern, with the arrangements that it matches.
type Candidate = (Vec<Condition>, BlockSet);

/// Returns the set in which bit `i` says whether `blocks[i]` is a member.
fn set_of(blocks: &[u16], is_member: impl Fn(u16) -> bool) -> BlockSet {
    blocks.iter().rev().fold(0, |set, &block| set << 1 | BlockSet::from(is_member(block)))
}

/// Finds patterns for the `live` arrangements among `blocks`, and patterns for the rest. Returns the list with fewer
/// conditions, and which of the two it is.
fn shorter_listing(blocks: &[u16], live: BlockSet, features: &[Feature]) -> (Listed, Vec<Vec<Condition>>) {
    let dying = set_of(blocks, |_| true) & !live;
    if dying == 0 {
        return (Listed::Die, Vec::new());
    }
    let conditions: Vec<(Condition, BlockSet)> = features
        .iter()
        .flat_map(|&feature| [true, false].map(|is_set| Condition { feature, is_set }))
        .map(|condition| (condition, set_of(blocks, |block| condition.feature.is_set(block) == condition.is_set)))
        .collect();
    let [of_live, of_dying] = [live, dying].map(|wanted| {
        let mut candidates = Vec::new();
        find_candidates(&mut Vec::new(), live | dying, wanted, &conditions, &mut candidates);
        cover(wanted, &candidates)
    });
    let length = |patterns: &[Vec<Condition>]| patterns.iter().map(Vec::len).sum::<usize>();
    if length(&of_live) <= length(&of_dying) { (Listed::Live, of_live) } else { (Listed::Die, of_dying) }
}

/// Adds to `candidates` each way of extending `pattern` until it matches only arrangements in `wanted`. `matched` is
/// what `pattern` matches so far.
///
/// Four conditions on cells always suffice, since an arrangement has at most four live neighbours or at most four dead
/// ones. A test shows that four conditions on invariants suffice too.
fn find_candidates(
    pattern: &mut Vec<Condition>,
    matched: BlockSet,
    wanted: BlockSet,
    conditions: &[(Condition, BlockSet)],
    candidates: &mut Vec<Candidate>,
) {
    if matched & !wanted == 0 {
        candidates.push((pattern.clone(), matched));
    } else if pattern.len() < MOST_CONDITIONS {
        for (index, &(condition, set)) in conditions.iter().enumerate() {
            if matched & set & wanted != 0 && matched & set != matched {
                pattern.push(condition);
                find_candidates(pattern, matched & set, wanted, &conditions[index + 1..], candidates);
                pattern.pop();
            }
        }
    }
}

/// Picks patterns from `candidates` until they cover `wanted`. Each pick is the candidate that covers the most
/// remaining arrangements for its length.
fn cover(mut wanted: BlockSet, candidates: &[Candidate]) -> Vec<Vec<Condition>> {
    let mut patterns = Vec::new();
    while wanted != 0 {
        let worth =
            |(pattern, set): &&Candidate| (set & wanted).count_ones() as usize * WORTH_SCALE / (pattern.len() + 1);
        let Some((pattern, set)) = candidates.iter().max_by_key(worth) else { break };
        patterns.push(pattern.clone());
        wanted &= !set;
    }
    patterns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::binary;

    /// If each letter is one pattern, then any isotropic rule is a union of such patterns.
    #[test]
    fn every_letter_is_one_pattern() {
        let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
        for (count, letters) in (1..).zip(letters) {
            for letter in letters.chars() {
                let rule = binary(format!("B{count}{letter}/S8").parse().unwrap());
                let case = Cases::of(rule).cases.into_iter().find(|case| case.count == count).unwrap();
                assert_eq!(case.patterns.len(), 1, "{count}{letter}");
                for block in (0..BLOCKS).filter(|block| block & CENTRE == 0 && block.count_ones() == count) {
                    let holds = |condition: &Condition| condition.feature.is_set(block) == condition.is_set;
                    let lives = case.patterns[0].iter().all(holds) == (case.listed == Listed::Live);
                    assert_eq!(lives, rule.lives(block), "{count}{letter}: {block:09b}");
                }
            }
        }
    }
}
