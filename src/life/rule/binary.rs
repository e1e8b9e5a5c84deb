//! Two-state rules on the 3 × 3 block, on which several other families are built.

use super::background::Background;
use super::hensel;

/// Which blocks have a live middle cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinaryRule([u64; 8]);

/// A 3 × 3 block is nine bits in reading order, with north-west highest. This is the middle one.
pub const CENTRE: u16 = 0b000_010_000;
const FULL: u16 = 0b111_111_111;

/// The neighbours that a counting rule counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }
}

/// Bit n is set where n live neighbours lead to a live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn give_life(self, is_alive: bool, count: u8) -> bool {
        (if is_alive { self.survival } else { self.birth }) >> count & 1 == 1
    }
}

impl BinaryRule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_counts(Neighbourhood::Moore, Counts::LIFE);

    const fn from_counts(neighbourhood: Neighbourhood, counts: Counts) -> Self {
        let mut table = [0; 8];
        let mut block: u16 = 0;
        while block < 512 {
            let wanted = if block & CENTRE == 0 { counts.birth } else { counts.survival };
            let lives = wanted >> (block & neighbourhood.mask()).count_ones() & 1;
            table[block as usize / 64] |= (lives as u64) << (block % 64);
            block += 1;
        }
        Self(table)
    }

    pub(super) fn from_fn(lives: impl Fn(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (0..512).filter(|&block| lives(block)) {
            table[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self(table)
    }

    /// Whether the middle cell of `block` is alive next.
    pub fn lives(self, block: u16) -> bool {
        self.0[usize::from(block / 64)] >> (block % 64) & 1 == 1
    }

    /// Wolfram's rule `number`, by which each row is drawn from the one above, and nothing dies.
    pub(super) fn wolfram(number: u8) -> Self {
        Self::from_fn(|block| block & CENTRE != 0 || number >> (block >> 6) & 1 == 1)
    }

    /// A cell lives if any of its neighbours does.
    pub fn any_of(neighbourhood: Neighbourhood) -> Self {
        Self::from_fn(|block| block & neighbourhood.mask() != 0)
    }

    pub fn background(self) -> Background {
        Background::of(|is_full| self.lives(if is_full { FULL } else { 0 }))
    }

    /// Like [`Self::lives`], for cells that are held as differences from the background.
    pub fn lives_as_shown(self, block: u16, generation: u128) -> bool {
        let [now, next] = self.background().now_and_next(generation);
        self.lives(if now { block ^ FULL } else { block }) != next
    }

    /// The rule that such cells follow at `generation`. Under it, empty space stays empty.
    pub fn as_shown(self, generation: u128) -> Self {
        Self::from_fn(|block| self.lives_as_shown(block, generation))
    }

    /// The same rule for a world whose axes are swapped.
    pub fn transposed(self) -> Self {
        Self::from_fn(|block| self.lives(hensel::reflections(block)[1]))
    }

    /// The neighbours that it counts. A rule that does not count looks at all eight.
    pub fn neighbourhood(self) -> Neighbourhood {
        Neighbourhood::ALL.into_iter().find(|&kind| self.counts(kind).is_some()).unwrap_or(Neighbourhood::Moore)
    }

    /// The rule as counts, if the number of live cells in `neighbourhood` is all that matters to it.
    pub fn counts(self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let counts_where = |centre: u16| {
            (0..512)
                .filter(|&block| block & CENTRE == centre && self.lives(block))
                .fold(0, |counts, block| counts | 1 << (block & neighbourhood.mask()).count_ones())
        };
        let counts = Counts { birth: counts_where(0), survival: counts_where(CENTRE) };
        (Self::from_counts(neighbourhood, counts) == self).then_some(counts)
    }
}
