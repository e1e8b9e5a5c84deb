//! The population over time, in a fixed amount of memory.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::probe::Probe;
use crate::engine::Settings;
use crate::life::{Error, MemoryBudget, Progress, WorldState};

const MOST_SPANS: usize = 1024;
/// The number of consecutive generations in each sample, so that an oscillator cannot hide by keeping in step with the
/// samples.
const BURST: u128 = 32;
const MOST_BURSTS: u128 = 64;

/// The lowest and highest population seen in each span of `2^level` generations.
#[derive(Clone, Debug, Default)]
pub struct Populations {
    level: u32,
    spans: BTreeMap<u128, [u128; 2]>,
}

impl Populations {
    pub fn record(&mut self, generation: u128, population: u128) {
        widen(&mut self.spans, generation >> self.level, [population; 2]);
        while self.spans.len() > MOST_SPANS {
            self.level += 1;
            for (span, range) in std::mem::take(&mut self.spans) {
                widen(&mut self.spans, span / 2, range);
            }
        }
    }

    /// Forgets the span that holds `generation`, and all later ones.
    pub fn forget_from(&mut self, generation: u128) {
        self.spans.split_off(&(generation >> self.level));
        if self.spans.is_empty() {
            self.level = 0;
        }
    }

    /// Forgets the spans after the one that holds `generation`.
    pub fn forget_after(&mut self, generation: u128) {
        self.spans.retain(|&span, _| span <= generation >> self.level);
    }

    /// Returns each span's first generation, with its lowest and highest population.
    pub fn spans(&self) -> impl Iterator<Item = (u128, [u128; 2])> {
        self.spans.iter().map(|(span, &range)| (span << self.level, range))
    }

    /// Writes a line for each span, so that the columns are the same however long the run is.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "first_generation,last_generation,lowest_population,highest_population")?;
        for (first, [low, high]) in self.spans() {
            let last = first + ((1 << self.level) - 1);
            writeln!(out, "{first},{last},{low},{high}")?;
        }
        Ok(())
    }
}

fn widen(spans: &mut BTreeMap<u128, [u128; 2]>, span: u128, [low, high]: [u128; 2]) {
    spans.entry(span).and_modify(|range| *range = [range[0].min(low), range[1].max(high)]).or_insert([low, high]);
}

/// Returns pairs of generation and population from `start` to `end`. A short run has every generation, and a long one
/// has evenly spread bursts of them. If `progress` stops the work early, the samples so far are returned.
pub fn sample(start: &WorldState, end: u128, budget: MemoryBudget, progress: &Progress) -> Vec<(u128, u128)> {
    let mut probe = Probe::new(Settings::in_background(budget), progress);
    let mut samples = Vec::new();
    let spacing = ((end - start.generation) / MOST_BURSTS).max(1).next_power_of_two().max(BURST);
    let mut walk = || -> Result<(), Error> {
        let mut anchor = start.clone();
        loop {
            let mut state = anchor.clone();
            for _ in 0..BURST.min(end - anchor.generation) {
                state = probe.after(&state, 1)?;
                samples.push((state.generation, state.population()));
            }
            if end - anchor.generation <= spacing {
                return Ok(());
            }
            anchor = if spacing == BURST { state } else { probe.after(&anchor, spacing)? };
        }
    };
    walk().ok();
    samples
}
