//! The search for spaceships and oscillators in the isotropic rules that are a few transitions from a given one.
//!
//! A *transition* is a birth or a survival for one arrangement of neighbours. An object is *new* if it does not work in
//! the given rule. A *soup* is a small random pattern.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;

use super::recipe::{Recipe, SHAPES};
use super::soup_runner::{SoupLimits, SoupRunner};
use super::subject::SearchRefusal;
use super::workers::Search;
use crate::analysis::{Object, RuleRange};
use crate::life::numbers::{counted, grouped, listed};
use crate::life::{BinaryRule, Error, MemoryBudget, Progress, Transition, TransitionSet};

/// The most transitions by which a nearby rule differs.
const FURTHEST: usize = 3;
const SOUPS_IN_A_RULE: u64 = 200;
/// A rule is explosive once this many of its soups have not settled, if they are also a quarter of its soups so far.
const FEWEST_EXPLOSIONS: u64 = 3;
const LIMITS: SoupLimits =
    SoupLimits { most_generations: 6000, most_cells: 1500, cells_worth_moving: 600, seeks_long_periods: true };
/// Nearly every rule has new oscillators with a period up to this, so those are not reported.
const LONGEST_DULL_PERIOD: u32 = 2;
const MOST_KEPT: usize = 120;

/// A nearby rule in which something new was found.
pub struct RuleFind {
    pub rule: BinaryRule,
    /// The transitions by which the rule differs from the given one.
    pub switched: TransitionSet,
    /// One new spaceship for each speed, and one new oscillator for each period. The first is the one to show.
    pub objects: Vec<Arc<Object>>,
    ships: usize,
}

impl RuleFind {
    /// Says how much is new, such as `1 new spaceship and 2 new oscillators`.
    pub fn in_words(&self) -> String {
        let counts = [(self.ships, "new spaceship"), (self.objects.len() - self.ships, "new oscillator")];
        listed(counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)), "and")
    }

    fn rank(&self) -> Reverse<(bool, usize, usize)> {
        Reverse((self.objects[0].motion.is_moving(), self.ships, self.objects.len()))
    }
}

pub enum RuleOutcome {
    Explosive,
    NothingNew,
    Find(RuleFind),
}

#[derive(Default)]
pub struct RuleFinds {
    /// The best rules, the best first. No two of them show the same object.
    pub best: Vec<RuleFind>,
    pub explosive: u64,
}

pub struct RuleSearch {
    own: TransitionSet,
    /// The object that must work in every rule that is tried.
    pub pinned: Option<Object>,
    /// The transitions to switch for each trial. Nearer rules come first.
    switches: Vec<TransitionSet>,
}

impl RuleSearch {
    /// Plans the search of the rules near `rule`.
    pub fn new(rule: BinaryRule, pinned: Option<Object>) -> Result<Self, SearchRefusal> {
        let own = TransitionSet::of(rule).ok_or(SearchRefusal::NotIsotropic)?;
        let range = pinned.as_ref().and_then(|object| RuleRange::of(object, rule));
        let is_free =
            |&own: &Transition| own != Transition::B0 && range.is_none_or(|range| range.setting_of(own).is_none());
        let free: Vec<TransitionSet> = Transition::all().filter(is_free).map(TransitionSet::from).collect();
        let mut switches = Vec::new();
        // Each set of switches is kept with the index of the first free transition that may still be added to it.
        let mut level = vec![(TransitionSet::default(), 0)];
        for _ in 0..FURTHEST {
            let larger = |&(set, first): &(TransitionSet, usize)| {
                free.iter().zip(1..).skip(first).map(move |(&added, next)| (set.switching(added), next))
            };
            level = level.iter().flat_map(larger).collect();
            // A search that is stopped early should have seen a fair sample of each level.
            Rng::with_seed(0).shuffle(&mut level);
            switches.extend(level.iter().map(|&(set, _)| set));
        }
        Ok(Self { own, pinned, switches })
    }

    pub fn rule(&self) -> BinaryRule {
        self.own.to_rule()
    }

    /// Says which rules the first `trials` trials cover.
    pub fn reach_in_words(&self, trials: u64, finds: &RuleFinds) -> String {
        format!(
            "{} of {}, with {SOUPS_IN_A_RULE} soups in each, and dropped {} as explosive",
            grouped(trials),
            counted(self.switches.len(), "nearby rule"),
            grouped(finds.explosive)
        )
    }

    fn try_rule(
        &self,
        switched: TransitionSet,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<RuleOutcome, Error> {
        let rule = self.own.switching(switched).to_rule();
        let recipe = Recipe { rule, shape: SHAPES[0], seed: 0 };
        let mut runner = SoupRunner::new(rule, budget, progress).with_limits(LIMITS);
        let mut seen: BTreeMap<String, Arc<Object>> = BTreeMap::new();
        let mut explosions = 0;
        for number in 0..SOUPS_IN_A_RULE {
            progress.check()?;
            let Some(ash) = runner.ash_of(recipe.soup(number)?.alive().cells())? else {
                explosions += 1;
                if explosions >= FEWEST_EXPLOSIONS && 4 * explosions > number {
                    return Ok(RuleOutcome::Explosive);
                }
                continue;
            };
            for object in ash.objects.into_iter().map(|placed| placed.object) {
                if object.motion.is_moving() || object.motion.period > LONGEST_DULL_PERIOD {
                    seen.entry(object.apgcode.clone()).or_insert(object);
                }
            }
        }
        let is_new = |object: &Arc<Object>| RuleRange::of(object, rule).is_some_and(|range| !range.includes(self.own));
        let mut objects: Vec<Arc<Object>> = seen.into_values().filter(is_new).collect();
        let kind = |object: &Object| (!object.motion.is_moving(), Reverse(object.motion.period), object.motion.speed());
        objects.sort_by_cached_key(|object| (kind(object), object.phases[0].len()));
        objects.dedup_by_key(|object| kind(object));
        if objects.is_empty() {
            return Ok(RuleOutcome::NothingNew);
        }
        let ships = objects.iter().filter(|object| object.motion.is_moving()).count();
        Ok(RuleOutcome::Find(RuleFind { rule, switched, objects, ships }))
    }
}

impl Search for RuleSearch {
    type Worker<'a> = (MemoryBudget, &'a Progress);
    type Batch = Vec<RuleOutcome>;
    type Finds = RuleFinds;
    const BATCH_SIZE: u64 = 1;

    fn trial_count(&self) -> u64 {
        self.switches.len() as u64
    }

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> Self::Worker<'a> {
        (budget, progress)
    }

    fn run(&self, &mut (budget, progress): &mut Self::Worker<'_>, trials: Range<u64>) -> Result<Self::Batch, Error> {
        let switches = trials.filter_map(|trial| self.switches.get(usize::try_from(trial).ok()?));
        switches.map(|&switched| self.try_rule(switched, budget, progress)).collect()
    }

    fn add(&self, finds: &mut RuleFinds, batch: Self::Batch) {
        for outcome in batch {
            let mut find = match outcome {
                RuleOutcome::Find(find) => find,
                RuleOutcome::NothingNew => continue,
                RuleOutcome::Explosive => {
                    finds.explosive += 1;
                    continue;
                }
            };
            // One object often works in hundreds of rules, and it is shown only for the nearest of them.
            let is_shown = |object: &Object| finds.best.iter().any(|kept| kept.objects[0].apgcode == object.apgcode);
            let Some(fresh) = find.objects.iter().position(|object| !is_shown(object)) else { continue };
            find.objects.swap(0, fresh);
            let index = finds.best.partition_point(|kept| kept.rank() <= find.rank());
            finds.best.insert(index, find);
            finds.best.truncate(MOST_KEPT);
        }
    }
}
