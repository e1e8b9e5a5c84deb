//! Which engine runs a rule in a topology.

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

pub fn engine_for(rule: Rule, topology: Topology, settings: &Settings, threads: &Arc<Threads>) -> Box<dyn Engine> {
    if let Some(rule) = rule.as_binary().filter(|_| topology.edges().is_plain()) {
        return for_two_states(rule, topology, settings, threads);
    }
    if let Family::Range(rule) = rule.family() {
        return skipping_repeats(RangeEngine::new(rule, topology, settings), settings);
    }
    let memo = Arc::new(Memo::new(rule));
    let leaves = (topology == Topology::UNLIMITED && !rule.alternates()).then(|| StateLeaves(Arc::clone(&memo)));
    match PlaneRule::new(rule, settings.vectors) {
        Some(planes) => on_patches(planes, leaves, topology, settings),
        None => on_patches(ByteRule(memo), leaves, topology, settings),
    }
}

fn on_patches(
    rule: impl PatchRule,
    leaves: Option<StateLeaves>,
    topology: Topology,
    settings: &Settings,
) -> Box<dyn Engine> {
    let patches = Patches::new(rule, topology, settings.budget);
    match leaves {
        Some(leaves) => unlimited(patches, leaves, settings),
        None => skipping_repeats(patches, settings),
    }
}

/// For plain edges, which the engines of the two-state kernel have built in.
fn for_two_states(
    rule: BinaryRule,
    topology: Topology,
    settings: &Settings,
    threads: &Arc<Threads>,
) -> Box<dyn Engine> {
    let kernel = |rule| Arc::new(Kernel::new(rule, settings.vectors));
    let bounded = |size, rule| Bounded::new(size, topology.edges(), settings.budget, kernel(rule), Arc::clone(threads));
    match topology.size() {
        Some(size) if Transposed::suits(size) => {
            skipping_repeats(Transposed(bounded(size.transposed(), rule.transposed())), settings)
        }
        Some(size) => skipping_repeats(bounded(size, rule), settings),
        None => {
            let kernel = kernel(rule);
            unlimited(Tiles::new(topology, Arc::clone(&kernel), settings.budget), BitLeaves(kernel), settings)
        }
    }
}

fn unlimited(tiles: impl TileEngine + 'static, leaves: impl Leaves, settings: &Settings) -> Box<dyn Engine> {
    match settings.engine {
        EngineChoice::Auto => Box::new(Chooser::new(tiles, leaves, settings.budget)),
        EngineChoice::Tiles => Box::new(tiles),
        EngineChoice::HashLife => Box::new(HashLife::new(leaves, settings.budget)),
    }
}

fn skipping_repeats(engine: impl Engine + 'static, settings: &Settings) -> Box<dyn Engine> {
    match settings.engine {
        EngineChoice::Tiles => Box::new(engine),
        EngineChoice::Auto | EngineChoice::HashLife => Box::new(SkipRepeats::new(engine, settings.budget)),
    }
}
