//! The search for *syntheses*, which are collisions of gliders that leave one object and nothing else.
//!
//! An *apgcode* is an object's standard identifier. The *table* holds one synthesis of each object that this search
//! finds in Life with up to three gliders. It is the output of `petri make --all`.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::collisions::{Collisions, START, cells_at};
use super::soup_runner::{Ash, SoupLimits, SoupRunner};
use super::subject::{SearchRefusal, Subject};
use super::workers::{ENDLESS, Search};
use crate::analysis::{CellList, Flight, Object, canonical};
use crate::formats;
use crate::life::numbers::{counted, listed};
use crate::life::{BinaryRule, Error, MemoryBudget, Progress};

pub const FEWEST_GLIDERS: u8 = 2;
pub const USUAL_GLIDERS: u8 = 3;
pub const MOST_GLIDERS: u8 = 4;
const CELLS_IN_A_GLIDER: usize = 5;
/// A collision that ends in one object is nearly always short and small.
const LIMITS: SoupLimits =
    SoupLimits { most_generations: 1200, most_cells: 200, cells_worth_moving: 80, seeks_long_periods: true };
pub(super) const TABLE: &str = include_str!("../../assets/syntheses.txt");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Synthesis {
    /// The gliders, a few generations before they first touch.
    pub cells: CellList,
    pub gliders: usize,
}

/// The syntheses of each object by its apgcode, with the fewest gliders first.
pub type Syntheses = BTreeMap<String, Vec<Synthesis>>;

/// What a synthesis is to make.
pub struct Target {
    pub whole: Object,
    /// The sorted apgcodes of the separate objects that make up the whole. There is usually only one.
    parts: Vec<String>,
}

impl Target {
    pub fn of(subject: &Subject, budget: MemoryBudget, progress: &Progress) -> Result<Self, SearchRefusal> {
        let whole = subject.as_object()?;
        let ash = SoupRunner::new(subject.rule, budget, progress).ash_of(whole.phases[0].clone())?;
        let parts = apgcodes_in(&ash.ok_or(SearchRefusal::NotAnObject)?);
        Ok(Self { whole, parts })
    }

    fn is(&self, ash: &Ash, rule: BinaryRule) -> bool {
        if ash.objects.len() != self.parts.len() || apgcodes_in(ash) != self.parts {
            return false;
        }
        let as_a_whole = || {
            let mut cells: CellList = ash.objects.iter().flat_map(|placed| placed.at(0)).collect();
            cells.sort_unstable();
            Object::with_period(&cells, rule, self.whole.motion.period)
        };
        self.parts.len() == 1 || as_a_whole().is_some_and(|made| made.apgcode == self.whole.apgcode)
    }
}

fn apgcodes_in(ash: &Ash) -> Vec<String> {
    let mut apgcodes: Vec<String> = ash.objects.iter().map(|placed| placed.object.apgcode.clone()).collect();
    apgcodes.sort_unstable();
    apgcodes
}

/// Reads a line of the table as an apgcode and a synthesis.
pub(super) fn table_entry(line: &str) -> Option<(&str, Synthesis)> {
    let (apgcode, rle) = line.split_once(' ')?;
    let read = formats::read(rle.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default()).ok()?;
    let cells = canonical(&read.state.alive().cells().collect::<CellList>(), BinaryRule::LIFE);
    Some((apgcode, Synthesis { gliders: cells.len() / CELLS_IN_A_GLIDER, cells }))
}

pub struct SynthesisSearch {
    collisions: Collisions,
    /// What is to be made, or `None` for every single object.
    pub target: Option<Target>,
    gliders: RangeInclusive<u8>,
    /// The number of syntheses that are kept for each object. A search for a target ends once it has that many.
    wanted: usize,
    /// The table's synthesis of the target.
    known: Option<Synthesis>,
    /// Whether the table shows that the collisions of two and three gliders do not make the target.
    is_ruled_out: bool,
    /// The number of the first random collision of four gliders.
    seed: u64,
}

impl SynthesisSearch {
    pub fn new(
        rule: BinaryRule,
        target: Option<Target>,
        gliders: RangeInclusive<u8>,
        wanted: usize,
    ) -> Result<Self, SearchRefusal> {
        let in_the_table = target.as_ref().filter(|target| rule == BinaryRule::LIFE && target.parts.len() == 1);
        let line = in_the_table.and_then(|target| {
            TABLE.lines().find(|line| line.split(' ').next() == Some(&target.parts[0])).and_then(table_entry)
        });
        let is_ruled_out = in_the_table.is_some() && line.is_none();
        let is_allowed = |known: &Synthesis| gliders.clone().any(|count| usize::from(count) == known.gliders);
        let known = line.map(|(_, known)| known).filter(is_allowed);
        Ok(Self { collisions: Collisions::new(rule)?, target, gliders, wanted, known, is_ruled_out, seed: 0 })
    }

    /// Sets the seed from which the random collisions of four gliders are drawn.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn rule(&self) -> BinaryRule {
        self.collisions.rule
    }

    /// Returns the number of collisions of two, three and four gliders that the search covers.
    fn covered(&self) -> [u64; 3] {
        let counts = [(2, self.collisions.pair_count()), (3, self.collisions.triple_count()), (4, ENDLESS)];
        let has_pairs = self.collisions.pair_count() > 0;
        counts.map(|(gliders, count)| if has_pairs && self.gliders.contains(&gliders) { count } else { 0 })
    }

    /// Returns the number of collisions that need no run, since the table has answered for them.
    fn skipped(&self) -> u64 {
        let [pairs, triples, _] = self.covered();
        if self.is_ruled_out { pairs + triples } else { 0 }
    }

    fn collision(&self, trial: u64) -> Vec<Flight> {
        let [pairs, triples, _] = self.covered();
        match trial + self.skipped() {
            number if number < pairs => self.collisions.pair(number),
            number if number < pairs + triples => self.collisions.triple(number - pairs),
            number => self.collisions.quadruple(self.seed.wrapping_add(number)),
        }
    }

    /// Says which collisions the first `trials` trials cover, such as `71 collisions of two gliders`.
    pub fn reach_in_words(&self, trials: u64) -> String {
        let mut left = trials + self.skipped();
        let mut stages = Vec::new();
        for (count, gliders) in self.covered().into_iter().zip(["two", "three", "four"]) {
            let tried = left.min(count);
            left -= tried;
            if tried > 0 {
                stages.push(format!("{} of {gliders} gliders", counted(tried, "collision")));
            }
        }
        if stages.is_empty() { "no collisions".into() } else { listed(stages, "and") }
    }
}

impl Search for SynthesisSearch {
    type Worker<'a> = SoupRunner<'a>;
    type Batch = Vec<(String, Synthesis)>;
    type Finds = Syntheses;
    const BATCH_SIZE: u64 = 256;

    fn trial_count(&self) -> u64 {
        self.covered().iter().sum::<u64>() - self.skipped()
    }

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> SoupRunner<'a> {
        let phases = self.target.iter().flat_map(|target| &target.whole.phases);
        let largest = phases.filter_map(|cells| u32::try_from(cells.len()).ok()).max().unwrap_or(0);
        let limits = SoupLimits {
            most_cells: LIMITS.most_cells.max(largest),
            cells_worth_moving: LIMITS.cells_worth_moving.max(largest),
            ..LIMITS
        };
        SoupRunner::new(self.rule(), budget, progress).with_limits(limits)
    }

    fn run(&self, runner: &mut SoupRunner<'_>, trials: Range<u64>) -> Result<Self::Batch, Error> {
        let mut found = Vec::new();
        for gliders in trials.map(|trial| self.collision(trial)) {
            let Some(ash) = runner.ash_of(cells_at(&gliders, START))? else { continue };
            let made = match (&self.target, &ash.objects[..]) {
                (Some(target), _) if target.is(&ash, self.rule()) => &target.whole,
                (None, [only]) => &only.object,
                _ => continue,
            };
            if let Some(cells) = self.collisions.approach(&gliders) {
                found.push((made.apgcode.clone(), Synthesis { cells, gliders: gliders.len() }));
            }
        }
        Ok(found)
    }

    fn add(&self, all: &mut Syntheses, batch: Self::Batch) {
        for (apgcode, synthesis) in batch {
            let kept = all.entry(apgcode).or_default();
            if kept.len() < self.wanted && !kept.contains(&synthesis) {
                kept.push(synthesis);
            }
        }
    }

    fn known_finds(&self) -> Syntheses {
        let known = self.target.iter().zip(&self.known);
        known.map(|(target, known)| (target.whole.apgcode.clone(), vec![known.clone()])).collect()
    }

    fn is_satisfied(&self, all: &Syntheses) -> bool {
        self.target.is_some() && all.values().any(|kept| kept.len() >= self.wanted)
    }
}
