//! The script functions that search: for a synthesis, for catalysts, and in nearby rules.
//!
//! A *synthesis* is a collision of gliders that leaves one object. A *catalyst* is a still life that changes a reaction
//! and survives it.

use rhai::{Array, Dynamic};

use super::allocator::counted;
use super::host::Host;
use super::pattern::PatternValue;
use super::values::{RhaiResult, failure, map};
use crate::analysis::RuleRange;
use crate::life::{BinaryRule, Pattern, Point, Rule};
use crate::search::{
    CatalystSearch, FEWEST_GLIDERS, MOST_GLIDERS, RuleSearch, Search, SearchLimits, SearchRefusal, Searched, Subject,
    SynthesisSearch, Target, run_search, two_state_rule,
};

/// The most collisions that one call runs. A count, unlike a time, gives the same answer on every machine.
const MOST_COLLISIONS: u64 = 10_000_000;

fn finished<S: Search>(search: &S, most_trials: u64, host: &Host) -> RhaiResult<Searched<S::Finds>> {
    let limits = SearchLimits { most_trials, ..SearchLimits::within(host.budget) };
    let (searched, outcome) = run_search(search, limits, &host.progress, |_| ());
    outcome.map(|()| searched).map_err(failure)
}

fn pattern_of(cells: &[Point], rule: BinaryRule) -> RhaiResult<Dynamic> {
    let pattern = PatternValue::of(Pattern::from_cells(cells.iter().copied()).into(), rule.into())?;
    Ok(counted(|| Dynamic::from(pattern)))
}

/// Returns a collision of at most `gliders` gliders that makes `pattern`, or `()` if none is found.
pub fn synthesis(host: &Host, pattern: &PatternValue, gliders: i64) -> RhaiResult<Dynamic> {
    let gliders = u8::try_from(gliders).ok().filter(|gliders| (FEWEST_GLIDERS..=MOST_GLIDERS).contains(gliders));
    let gliders = gliders.ok_or_else(|| failure("a synthesis has 2, 3 or 4 gliders"))?;
    let subject = Subject::of(pattern.state()).map_err(failure)?;
    let target = Target::of(&subject, host.budget, &host.progress).map_err(failure)?;
    let search = SynthesisSearch::new(subject.rule, Some(target), FEWEST_GLIDERS..=gliders, 1).map_err(failure)?;
    match finished(&search, MOST_COLLISIONS, host)?.finds.values().flatten().next() {
        Some(synthesis) => pattern_of(&synthesis.cells, subject.rule),
        None => Ok(Dynamic::UNIT),
    }
}

/// Returns the places in which `catalyst` changes what `reaction` leaves, and survives.
pub fn catches(host: &Host, reaction: &PatternValue, catalyst: &PatternValue) -> RhaiResult<Array> {
    let reaction = Subject::of(reaction.state()).map_err(failure)?;
    let catalysts = [Subject::of(catalyst.state()).map_err(failure)?.cells];
    let search = CatalystSearch::new(&reaction, &catalysts, host.budget, &host.progress).map_err(failure)?;
    let mut found = Array::new();
    for catch in finished(&search, u64::MAX, host)?.finds.best {
        let pattern = pattern_of(&catch.catalyst, search.rule)?;
        let text = catch.ash.in_words(search.rule);
        counted(|| found.push(map([("pattern", pattern), ("text", text.as_str().into())])));
    }
    Ok(found)
}

pub fn rule_range(pattern: &PatternValue) -> RhaiResult<Dynamic> {
    let subject = Subject::of(pattern.state()).map_err(failure)?;
    let object = subject.as_object().map_err(failure)?;
    let range = RuleRange::of(&object, subject.rule).ok_or_else(|| failure(SearchRefusal::NotIsotropic))?;
    let (min, max) = (range.min().to_string(), range.max().to_string());
    Ok(counted(|| map([("min", min.as_str().into()), ("max", max.as_str().into())])))
}

/// Searches the first `rules` rules near that of `pinned`, and returns the best finds. An empty pattern pins nothing.
pub fn nearby_rules(host: &Host, pinned: &PatternValue, rules: i64) -> RhaiResult<Array> {
    let rules = u64::try_from(rules).map_err(|_| failure("the number of rules cannot be negative"))?;
    let as_object = || Subject::of(pinned.state())?.as_object();
    let object = (!pinned.state().cells.is_empty()).then(as_object).transpose().map_err(failure)?;
    let search = two_state_rule(pinned.state()).and_then(|rule| RuleSearch::new(rule, object)).map_err(failure)?;
    let mut found = Array::new();
    for find in finished(&search, rules, host)?.finds.best {
        let pattern = pattern_of(&find.objects[0].phases[0], find.rule)?;
        let (rule, text) = (Rule::from(find.rule).to_string(), find.in_words());
        let entry = || map([("pattern", pattern), ("rule", rule.as_str().into()), ("text", text.as_str().into())]);
        counted(|| found.push(entry()));
    }
    Ok(found)
}
