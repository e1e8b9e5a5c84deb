//! A cache of a rule's answers, which makes any rule on the 3 × 3 block of cells quick.
//!
//! An engineered pattern meets only a few thousand distinct blocks, however many its rule allows. So nothing is
//! compiled beforehand. Once the rule has been asked about a block, that block costs one multiplication and one load.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::allocation::zeroed_box;

use crate::life::{Block, LoadedRule, Rule, State};

const INDEX_BITS: u32 = 17;
/// The multiplier of the hash. It is odd, so distinct sets of neighbours give distinct products.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The bit that tells a filled entry from one that has never been written.
const IS_FILLED: u64 = 1 << 8;
/// The position of the centre cell's state in an entry.
const CENTRE_SHIFT: u32 = 9;

/// A block's three rows, from north to south. Each row has a byte for each cell, with the western cell in the lowest
/// byte. The fourth byte is ignored.
pub type BlockRows = [u32; 3];

pub struct Memo {
    rule: LoadedRule,
    /// A mask that keeps the bytes of the neighbours that the rule looks at.
    relevant: u64,
    /// The cached answers. From its top bit down, an entry holds the bits of the product that the index leaves out, the
    /// centre cell's state, [`IS_FILLED`] and the next state. The index and the entry together identify the whole
    /// block, so a match is never false, whichever thread wrote the entry.
    entries: Box<[AtomicU64; 1 << INDEX_BITS]>,
}

/// Packs the eight neighbours into a byte each. From the lowest: the northern row, the southern row, west and east.
#[inline]
fn neighbours([north, middle, south]: BlockRows) -> u64 {
    u64::from(north & 0xff_ffff)
        | u64::from(south & 0xff_ffff) << 24
        | u64::from(middle & 0xff) << 48
        | u64::from(middle >> 16) << 56
}

impl Memo {
    /// Creates an empty memo for `rule`, which must be the same in odd and even generations.
    pub fn new(rule: Rule) -> Self {
        let mut rows = [0; 3];
        for place in rule.neighbourhood().places() {
            rows[place / 3] |= 0xff << (place % 3 * 8);
        }
        Self { rule: LoadedRule::new(rule), relevant: neighbours(rows), entries: zeroed_box() }
    }

    /// Returns whether the rule looks at diagonal neighbours, judging by the north-western one.
    pub fn sees_corners(&self) -> bool {
        let north_west = self.relevant & 0xff;
        north_west != 0
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        Reader { rule: &self.rule, relevant: self.relevant, entries: &self.entries }
    }
}

/// A copy of a memo's fields, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rule: &'a LoadedRule,
    relevant: u64,
    entries: &'a [AtomicU64; 1 << INDEX_BITS],
}

impl Reader<'_> {
    /// Returns the next state of the block's centre cell.
    #[inline]
    pub fn next(self, rows: BlockRows) -> State {
        let centre = u64::from(rows[1] >> 8 & 0xff);
        let product = (neighbours(rows) & self.relevant).wrapping_mul(MULTIPLIER);
        let index = ((product >> (64 - INDEX_BITS) ^ centre) % (1 << INDEX_BITS)) as usize;
        let entry = &self.entries[index];
        let tag = product << INDEX_BITS | centre << CENTRE_SHIFT | IS_FILLED;
        // If the entry has this tag, only the next state is left after the XOR. Otherwise the value is too large.
        State::try_from(entry.load(Relaxed) ^ tag)
            .unwrap_or_else(|_| Self::learn(self.rule, rows[0], rows[1], rows[2], entry, tag))
    }

    /// Asks the rule for a block's next state, and stores the answer in `entry`. The rows are separate arguments, since
    /// an array would go through memory on every lookup.
    #[cold]
    fn learn(rule: &LoadedRule, north: u32, middle: u32, south: u32, entry: &AtomicU64, tag: u64) -> State {
        let rows = [north, middle, south];
        let block = Block(std::array::from_fn(|place| rows[place / 3].to_le_bytes()[place % 3]));
        let next = rule.next(block, 0);
        entry.store(tag | u64::from(next), Relaxed);
        next
    }
}
