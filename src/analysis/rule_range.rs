//! The range of isotropic rules in which an object works.
//!
//! An object goes through the same phases in any rule that agrees with its own on each transition that occurs in it.

use super::objects::{Object, blocks_round};
use crate::life::{BinaryRule, Rule, Transition, TransitionSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleRange {
    /// The transitions that the object needs.
    needed: TransitionSet,
    /// The transitions that would spoil the object. B0 is always one of them.
    forbidden: TransitionSet,
}

impl RuleRange {
    /// Returns the range of `object`, which repeats under `rule`. Returns `None` if that rule is not isotropic.
    pub fn of(object: &Object, rule: BinaryRule) -> Option<Self> {
        let own = TransitionSet::of(rule)?;
        let blocks = object.phases.iter().flat_map(|cells| blocks_round(cells).into_values());
        let seen: TransitionSet = blocks.map(Transition::of).chain([Transition::B0]).collect();
        Some(Self {
            needed: seen.iter().filter(|&transition| own.contains(transition)).collect(),
            forbidden: seen.iter().filter(|&transition| !own.contains(transition)).collect(),
        })
    }

    /// Returns the rule with only the transitions that the object needs.
    pub fn min(self) -> Rule {
        self.needed.to_rule().into()
    }

    /// Returns the rule with every transition that the object does not forbid.
    pub fn max(self) -> Rule {
        let allowed: TransitionSet = Transition::all().filter(|&own| !self.forbidden.contains(own)).collect();
        allowed.to_rule().into()
    }

    /// Returns whether the object needs `transition` to be on, or `None` if the object does not depend on it.
    pub fn setting_of(self, transition: Transition) -> Option<bool> {
        let is_needed = self.needed.contains(transition);
        (is_needed || self.forbidden.contains(transition)).then_some(is_needed)
    }

    pub fn includes(self, rule: TransitionSet) -> bool {
        Transition::all().all(|own| self.setting_of(own).is_none_or(|is_on| is_on == rule.contains(own)))
    }
}
