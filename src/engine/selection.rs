//! Picks and builds the engine for a rule and a topology.
//!
//! A two-state rule with plain edges runs on the SIMD kernel's own engines, a Larger than Life rule on [`RangeEngine`],
//! and anything else on [`Patches`]. Where HashLife can run the world too, it is offered as an alternative. Most other
//! engines are wrapped in [`SkipRepeats`], which from time to time looks at whether the world has begun to repeat.

use std::sync::Arc;

use super::bounded::{Bounded, Transposed};
use super::chooser::Chooser;
use super::hashlife::{BitLeaves, HashLife, Leaves, StateLeaves};
use super::interface::{Engine, EngineChoice, Settings, TileEngine};
use super::kernel::Kernel;
use super::memo::Memo;
use super::patches::{ByteRule, PatchRule, Patches, PlaneRule};
use super::range::RangeEngine;
use super::repeats::SkipRepeats;
use super::threads::Threads;
use super::tiles::Tiles;
use crate::life::{BinaryRule, Family, Rule, Topology};

/// The generations between looks for a repeat on the two-state kernel. Its generations are by far the quickest compared
/// with a snapshot, so it looks least often.
const KERNEL_INTERVAL: u128 = 1024;
/// The generations between looks for a repeat on every other engine.
const OTHER_INTERVAL: u128 = 240;

#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub rule: Rule,
    pub topology: Topology,
    pub settings: &'a Settings,
    pub threads: &'a Arc<Threads>,
}

impl Selection<'_> {
    pub fn engine(self) -> Box<dyn Engine> {
        let Self { rule, topology, settings, .. } = self;
        if let Some(binary) = rule.as_binary()
            && topology.edges().is_plain()
        {
            return self.for_two_states(binary);
        }
        if let Family::Range(rule) = rule.family() {
            return self.skipping_repeats(RangeEngine::new(rule, topology, settings), OTHER_INTERVAL);
        }
        let memo = Arc::new(Memo::new(rule));
        match PlaneRule::new(rule, settings.vectors) {
            Some(planes) => self.on_patches(planes, memo),
            None => self.on_patches(ByteRule::new(Arc::clone(&memo), settings.vectors), memo),
        }
    }

    /// Builds the engine for a two-state rule. The edges must be plain, since these engines have only plain edges built
    /// in.
    fn for_two_states(self, rule: BinaryRule) -> Box<dyn Engine> {
        let Self { topology, settings, threads, .. } = self;
        let kernel = |rule| Arc::new(Kernel::new(rule, settings.vectors));
        let bounded =
            |size, rule| Bounded::new(size, topology.edges(), settings.budget, kernel(rule), Arc::clone(threads));
        match topology.size() {
            Some(size) if Transposed::suits(size) => {
                self.skipping_repeats(Transposed(bounded(size.transposed(), rule.transposed())), KERNEL_INTERVAL)
            }
            Some(size) => self.skipping_repeats(bounded(size, rule), KERNEL_INTERVAL),
            None => {
                let kernel = kernel(rule);
                let tiles = Tiles::new(topology, Arc::clone(&kernel), settings.budget);
                if kernel.is_circuit() {
                    self.with_hashlife(tiles, || BitLeaves(kernel))
                } else {
                    // Under such a rule, large leaves would cost up to thirty times what they do under Life. The
                    // results of small leaves are mostly looked up.
                    self.with_hashlife(tiles, || StateLeaves(Arc::new(Memo::new(self.rule))))
                }
            }
        }
    }

    /// Builds the patch engine. HashLife is offered too if the world is unlimited and the rule is the same in odd and
    /// even generations.
    fn on_patches(self, rule: impl PatchRule, memo: Arc<Memo>) -> Box<dyn Engine> {
        let patches = Patches::new(rule, self.topology, self.settings.budget);
        if self.topology == Topology::Unlimited && !self.rule.alternates() {
            self.with_hashlife(patches, || StateLeaves(memo))
        } else {
            self.skipping_repeats(patches, OTHER_INTERVAL)
        }
    }

    /// Returns `tiles`, HashLife or a chooser between the two, as the settings ask. `leaves` makes the part of HashLife
    /// that applies the rule.
    fn with_hashlife<L: Leaves>(self, tiles: impl TileEngine + 'static, leaves: impl FnOnce() -> L) -> Box<dyn Engine> {
        match self.settings.engine {
            EngineChoice::Auto => Box::new(Chooser::new(tiles, leaves(), self.settings.budget)),
            EngineChoice::Tiles => Box::new(tiles),
            EngineChoice::HashLife => Box::new(HashLife::new(leaves(), self.settings.budget)),
        }
    }

    /// Makes `engine` look for a repeat every `interval` generations, unless the settings ask for every generation to
    /// be worked out.
    fn skipping_repeats(self, engine: impl Engine + 'static, interval: u128) -> Box<dyn Engine> {
        match self.settings.engine {
            EngineChoice::Tiles => Box::new(engine),
            EngineChoice::Auto | EngineChoice::HashLife => {
                Box::new(SkipRepeats::new(engine, self.rule, self.topology, interval, self.settings.budget))
            }
        }
    }
}
