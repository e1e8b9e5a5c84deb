//! What becomes of a world. Nothing is claimed that has not been established.
//!
//! The world is run in leaps of growing length. After each it is watched, a generation at a time, for a repeat, for
//! having settled, and for steady growth. A find is then traced back to its first generation by bisection.

use super::objects::Motion;
use super::probe::Probe;
use super::settling::Settled;
use crate::engine::Settings;
use crate::life::numbers::{compact, counted, grouped, to_f64};
use crate::life::{Error, Progress, Topology, WorldState};

/// Tiles times generations that one watch may take, and the least and most generations that it lasts.
const WATCH_WORK: u64 = 150_000;
const WATCH: [u64; 2] = [128, 1 << 15];
/// How many generations back the start of some growth is looked for.
const LONGEST_TRACE: u32 = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Dies,
    /// As a whole: a still life, an oscillator or a spaceship.
    Repeats(Motion),
    /// Into separate objects that will never meet again.
    Settles {
        period: u32,
    },
    /// As observed, up to `Finding::watched`.
    Grows {
        period: u32,
        gain: u128,
    },
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The first generation from which the verdict holds, or with none, the last one watched.
    pub state: WorldState,
    pub watched: u128,
}

impl Finding {
    /// `start` is the generation that the search began from.
    pub fn in_words(&self, start: u128) -> String {
        let generation = compact(self.state.generation);
        let is_already = self.state.generation == start;
        let repeats =
            |now: String, later: String| if is_already { now } else { format!("{later} at generation {generation}") };
        match self.verdict {
            Verdict::Dies => repeats("Empty".into(), "Dies".into()),
            Verdict::Repeats(motion) if motion.is_moving() => repeats(
                format!("A spaceship at {}", motion.velocity()),
                format!("Becomes a spaceship ({})", motion.velocity()),
            ),
            Verdict::Repeats(Motion { period: 1, .. }) => repeats("A still life".into(), "Becomes a still life".into()),
            Verdict::Repeats(Motion { period, .. }) if is_already => {
                format!("Oscillates with period {}", grouped(period))
            }
            Verdict::Repeats(Motion { period, .. }) => {
                format!("Oscillates with period {} from generation {generation}", grouped(period))
            }
            Verdict::Settles { .. } => repeats("Settled: its objects never meet".into(), "Settles".into()),
            Verdict::Grows { period, gain } => {
                format!(
                    "Gains {} every {} (watched to {})",
                    counted(gain, "cell"),
                    counted(period, "generation"),
                    compact(self.watched)
                )
            }
            Verdict::Unknown => format!("No verdict (watched to {})", compact(self.watched)),
        }
    }
}

/// Looks up to `most` generations ahead. If `progress` or a limit ends that early, the error comes with what is known.
pub fn judge(start: &WorldState, most: u128, settings: Settings, progress: &Progress) -> (Finding, Result<(), Error>) {
    // A spaceship that leaves a trail is still a spaceship.
    let without_marks = start.as_two_states().filter(|_| start.rule.keeps_history());
    let start = &without_marks.map_or_else(|| start.clone(), |world| start.under_rule(world.rule.into()));
    let mut search = Search {
        probe: Probe::new(settings, progress),
        start,
        known: Finding { verdict: Verdict::Unknown, state: start.clone(), watched: start.generation },
    };
    let outcome = search.run(start.generation.saturating_add(most));
    (search.known, outcome)
}

struct Search<'a> {
    probe: Probe<'a>,
    start: &'a WorldState,
    known: Finding,
}

impl Search<'_> {
    fn run(&mut self, last: u128) -> Result<(), Error> {
        let mut earlier = self.start.clone();
        let mut state = self.start.clone();
        loop {
            let elapsed = state.generation - self.start.generation;
            self.probe.progress.report(to_f64(elapsed) / to_f64((last - self.start.generation).max(1)));
            let affordable = (WATCH_WORK / state.cells.tile_count().max(1)).clamp(WATCH[0], WATCH[1]);
            let wanted = match self.known.verdict {
                Verdict::Grows { period, .. } => 4 * u64::from(period),
                _ => affordable.min(u64::try_from(elapsed / 2).unwrap_or(u64::MAX)),
            };
            let (motion, populations) =
                self.probe.watch(&state, u32::try_from(wanted.max(WATCH[0])).unwrap_or(u32::MAX))?;
            if let Some((verdict, first)) = self.lasting(&state, motion, &populations)? {
                self.known = Finding { verdict, state: first, watched: state.generation };
                return Ok(());
            }
            self.follow_growth(&earlier, &state, &populations)?;
            if state.generation == last {
                return Ok(());
            }
            let next =
                self.probe.after(&state, (elapsed / 2).max(128).next_multiple_of(16).min(last - state.generation))?;
            earlier = std::mem::replace(&mut state, next);
        }
    }

    /// A verdict that holds for ever, with the first state of which it is true.
    fn lasting(
        &mut self,
        state: &WorldState,
        motion: Option<Motion>,
        populations: &[u128],
    ) -> Result<Option<(Verdict, WorldState)>, Error> {
        if state.alive().is_empty() {
            return Ok(Some((
                Verdict::Dies,
                self.probe.first(self.start, state, |_, state| Ok(state.alive().is_empty()))?,
            )));
        }
        if let Some(motion) = motion {
            let repeats = |probe: &mut Probe<'_>, state: &WorldState| {
                Ok(state.shift_to(&probe.after(state, motion.period.into())?).is_some())
            };
            return Ok(Some((Verdict::Repeats(motion), self.probe.first(self.start, state, repeats)?)));
        }
        let is_level = (1..=populations.len() / 2).any(|period| steady_gain(populations, period) == Some(0));
        let Some(settled) = (is_level && state.topology == Topology::UNLIMITED)
            .then(|| Settled::prove(state, &mut self.probe))
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let first = self.probe.first(self.start, state, |_, state| Ok(settled.was_true_of(state)))?;
        // Too long a period for the watch to see, if there is only one way of moving.
        let verdict = settled.as_a_whole().map_or(Verdict::Settles { period: settled.period }, Verdict::Repeats);
        Ok(Some((verdict, first)))
    }

    fn follow_growth(&mut self, earlier: &WorldState, state: &WorldState, populations: &[u128]) -> Result<(), Error> {
        if let Verdict::Grows { period, gain } = self.known.verdict {
            // Nothing may have been lost or gained in the leap either.
            let first = &self.known.state;
            let length = u128::from(period);
            let laps = (state.generation - first.generation).div_ceil(length);
            let in_phase = usize::try_from(first.generation + laps * length - state.generation).unwrap_or(0);
            if steady_gain(populations, period as usize) == Some(gain)
                && populations[in_phase] == first.population() + laps * gain
            {
                self.known.watched = state.generation;
                return Ok(());
            }
        }
        self.known = Finding { verdict: Verdict::Unknown, state: state.clone(), watched: state.generation };
        let gains = (1..)
            .zip(1..=populations.len() / 4)
            .find_map(|(period, length)| Some((period, steady_gain(populations, length)?)));
        if let Some((period, gain @ 1..)) = gains.filter(|_| state.topology.size().is_none()) {
            let first = self.growth_began(earlier, state, period, gain)?;
            self.known = Finding { verdict: Verdict::Grows { period, gain }, state: first, watched: state.generation };
        }
        Ok(())
    }

    /// Growth can come and go, so this looks at every generation, from `earlier` if that is early enough.
    fn growth_began(
        &mut self,
        earlier: &WorldState,
        state: &WorldState,
        period: u32,
        gain: u128,
    ) -> Result<WorldState, Error> {
        let mut first = state.clone();
        for from in [earlier, self.start] {
            let distance = first.generation - from.generation;
            let span = u32::try_from(distance).unwrap_or(u32::MAX).min(LONGEST_TRACE);
            let from = &self.probe.after(from, distance - u128::from(span))?;
            let (_, populations) = self.probe.watch(from, span + period)?;
            if populations.len() <= (span + period) as usize {
                break;
            }
            let last_break = populations
                .iter()
                .zip(&populations[period as usize..])
                .rposition(|(before, after)| before + gain != *after);
            first = self.probe.after(from, last_break.map_or(0, |index| index as u128 + 1))?;
            if last_break.is_some() || span == LONGEST_TRACE {
                break;
            }
        }
        Ok(first)
    }
}

/// The gain over `period` generations, if it is the same throughout.
fn steady_gain(populations: &[u128], period: usize) -> Option<u128> {
    let gain = populations.get(period)?.checked_sub(populations[0])?;
    populations.iter().zip(&populations[period..]).all(|(before, after)| before + gain == *after).then_some(gain)
}
