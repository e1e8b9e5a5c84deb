//! The choice between tiles and HashLife, made by timing them, since density does not predict the winner.
//!
//! HashLife starts slowly and then often wins by far, so it gets trials as early as possible. Together they may lose
//! a share of the time that tiles would need, and their progress is kept. Tiles get short probes on a copy, because
//! an odd number of generations would spoil HashLife's stored results.
//!
//! The chooser is in one of three phases, and reviews it at growing intervals:
//!
//! - On tiles, it forecasts the rest of the run from their speed, and starts a trial if it can afford to lose one.
//! - In a trial, HashLife has the cells. It wins on passing the speed of tiles, and loses on falling further behind
//!   them than the allowance, or on outgrowing its memory.
//! - On HashLife, it probes tiles now and then, and goes back if they are 1.3 times as fast.
//!
//! Say tiles would need 10 s, so that trials may lose 2 s. On a gun, HashLife overtakes them within milliseconds and
//! keeps the run. On a soup whose population is falling, only 1/32 of the forecast is believed, so a trial is given
//! up after losing about 60 ms, and the next waits one and a half times what all have lost.

use std::mem;
use std::time::{Duration, Instant};

use super::hashlife::HashLife;
use super::interface::{Engine, Work};
use super::tiles::Tiles;
use crate::life::numbers::to_f64;
use crate::life::{Error, MemoryBudget, Pattern, Progress, Topology};

/// The shares of a run that may be lost to trials and to probes.
const TRIAL_SHARE: f64 = 0.2;
const PROBE_SHARE: f64 = 0.05;
/// A population that falls by this share between reviews is burning out, like a soup.
const BURNING_OUT: f64 = 0.03;
/// How long tiles run before their speed is believed.
const FIRST_LOOK: Duration = Duration::from_micros(300);
/// Roughly what it takes to move one tile to the other engine and step it once.
const HANDOVER_PER_TILE: Duration = Duration::from_micros(2);
/// No pattern but an empty or settled one runs this many generations a second on tiles.
const BEYOND_TILES: f64 = 2e7;
/// What a first trial may store, beyond a multiple of the pattern itself.
const TRIAL_BYTES: u64 = 32 << 20;

pub struct Chooser {
    budget: MemoryBudget,
    phase: Phase,
    /// Time spent advancing, and when on that clock the choice is next reviewed.
    clock: Duration,
    review_at: Duration,
    /// The longest run asked for.
    horizon: f64,
    /// Generations so far. Many short runs, as from the window, are taken as a sign of as many more.
    done: f64,
    /// Seconds that failed trials have cost.
    lost: f64,
    trial_bytes: u64,
}

enum Phase {
    Tiles { tiles: Box<Tiles>, since: Lap, population: u64 },
    Trial { hashlife: Box<HashLife>, trial: Trial },
    HashLife(Box<HashLife>),
}

/// A reading of the clock and of the generations done.
#[derive(Clone, Copy)]
struct Lap {
    clock: Duration,
    done: f64,
}

#[derive(Clone, Copy)]
struct Trial {
    /// Generations a second on tiles, when the pattern had `tile_count` of them.
    rate_to_beat: f64,
    tile_count: u64,
    began: Lap,
    /// How much of the forecast is believed.
    trust: f64,
    bytes: u64,
}

impl Chooser {
    pub fn new(budget: MemoryBudget) -> Self {
        let since = Lap { clock: Duration::ZERO, done: 0.0 };
        Self {
            budget,
            phase: Phase::Tiles { tiles: Box::new(Tiles::new(Topology::UNLIMITED, budget)), since, population: 0 },
            clock: Duration::ZERO,
            review_at: FIRST_LOOK,
            horizon: 0.0,
            done: 0.0,
            lost: 0.0,
            trial_bytes: TRIAL_BYTES,
        }
    }

    #[cfg(test)]
    pub fn is_on_hashlife(&self) -> bool {
        matches!(self.phase, Phase::HashLife(_))
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.phase {
            Phase::Tiles { tiles, .. } => &mut **tiles,
            Phase::Trial { hashlife, .. } | Phase::HashLife(hashlife) => &mut **hashlife,
        }
    }

    fn lap(&self) -> Lap {
        Lap { clock: self.clock, done: self.done }
    }

    fn load_tiles(&self, pattern: &Pattern, progress: &Progress) -> Result<Box<Tiles>, Error> {
        let mut tiles = Box::new(Tiles::new(Topology::UNLIMITED, self.budget));
        tiles.load(pattern, progress).map(|()| tiles)
    }

    fn load_hashlife(&self, pattern: &Pattern, progress: &Progress) -> Result<Box<HashLife>, Error> {
        let mut hashlife = Box::new(HashLife::new(self.budget));
        hashlife.load(pattern, progress).map(|()| hashlife)
    }

    fn use_tiles(&mut self, tiles: Box<Tiles>, wait: Duration) {
        self.review_at = self.clock + wait.max(FIRST_LOOK).max(handover(tiles.tile_count() as u64));
        self.phase = Phase::Tiles { population: tiles.population(), tiles, since: self.lap() };
    }

    fn use_hashlife(&mut self, hashlife: Box<HashLife>) {
        self.review_at = self.clock * 2 + Duration::from_millis(2);
        self.phase = Phase::HashLife(hashlife);
    }

    /// Hands the cells to the other engine, because this one has run out of memory.
    fn fall_back(&mut self, progress: &Progress) -> Result<(), Error> {
        let pattern = self.snapshot();
        if matches!(self.phase, Phase::Tiles { .. }) {
            self.use_hashlife(self.load_hashlife(&pattern, progress)?);
        } else {
            self.use_tiles(self.load_tiles(&pattern, progress)?, self.clock);
        }
        Ok(())
    }

    /// Ignores the deadline, since two engines that are both short of memory would otherwise trade the cells for ever.
    fn finish_a_generation(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        let mut wanted = (*remaining).min(1);
        while wanted > 0 {
            let outcome = self.engine().advance(&mut wanted, work);
            // An engine may finish the generation and then notice a cancel.
            *remaining -= 1 - wanted;
            outcome?;
        }
        Ok(())
    }

    /// A challenger that does not fit in memory has simply lost.
    fn review(&mut self, remaining: u128, work: Work<'_>) -> Result<(), Error> {
        let outcome = match &self.phase {
            Phase::Tiles { .. } => self.consider_trial(remaining, work),
            Phase::Trial { hashlife, trial } => self.judge_trial(*trial, HashLifeStats::of(hashlife), remaining, work),
            Phase::HashLife(hashlife) => self.consider_probe(HashLifeStats::of(hashlife), remaining, work),
        };
        match outcome {
            Err(Error::OutOfMemory { .. }) => {
                self.review_at = self.clock * 2;
                self.confirm_trial();
                Ok(())
            }
            other => other,
        }
    }

    /// The seconds that the rest of the run would take at `rate`.
    fn forecast(&self, remaining: u128, rate: f64) -> f64 {
        to_f64(remaining).max(self.done - self.horizon) / rate
    }

    /// The seconds that a trial may lose, if `ahead` more of them are at stake.
    fn allowance(&self, ahead: f64) -> f64 {
        // Near the end there is little left to win.
        (TRIAL_SHARE * (self.clock.as_secs_f64() + ahead) - self.lost).min(3.0 * ahead)
    }

    fn consider_trial(&mut self, remaining: u128, work: Work<'_>) -> Result<(), Error> {
        let lap = self.lap();
        let Phase::Tiles { tiles, since, population } = &mut self.phase else { return Ok(()) };
        let since = mem::replace(since, lap);
        let before = mem::replace(population, tiles.population());
        // A soup gets quicker on tiles as it settles, and has little for HashLife to reuse until then.
        let is_burning_out = to_f64((*population).into()) < to_f64(before.into()) * (1.0 - BURNING_OUT);
        let trust = if is_burning_out { 1.0 / 32.0 } else { 1.0 };
        let least = (handover(tiles.tile_count() as u64) * 4 + FIRST_LOOK).as_secs_f64();
        let rate = (lap.done - since.done).max(1.0) / lap.clock.saturating_sub(since.clock).as_secs_f64().max(1e-9);
        self.review_at = self.clock + (self.clock / 2).max(FIRST_LOOK);
        // The first passes visit every tile and touch fresh memory, so they say little about the rest.
        let is_warm = since.done > 0.0;
        if self.allowance(self.forecast(remaining, rate) * trust) < least || self.horizon < 64.0 || !is_warm {
            return Ok(());
        }
        let started = Instant::now();
        let pattern = self.snapshot();
        let hashlife = self.load_hashlife(&pattern, work.progress)?;
        let bytes = self.trial_bytes + 4 * hashlife.bytes();
        let trial = Trial { rate_to_beat: rate, tile_count: pattern.tile_count(), began: lap, trust, bytes };
        self.clock += started.elapsed();
        self.review_at = self.clock + FIRST_LOOK;
        self.phase = Phase::Trial { hashlife, trial };
        Ok(())
    }

    fn judge_trial(
        &mut self,
        trial: Trial,
        stats: HashLifeStats,
        remaining: u128,
        work: Work<'_>,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let spent = self.clock.saturating_sub(trial.began.clock);
        let mut verdict = self.verdict(trial, stats, remaining);
        if let Verdict::Lost(_) = verdict {
            // Tiles would have slowed down by as much as the pattern has grown since they were timed.
            let tile_count = self.snapshot().tile_count().max(trial.tile_count).max(1);
            let growth = to_f64(tile_count.into()) / to_f64(trial.tile_count.max(1).into());
            let revised = Trial { rate_to_beat: trial.rate_to_beat / growth, tile_count, ..trial };
            if let Phase::Trial { trial, .. } = &mut self.phase {
                *trial = revised;
            }
            verdict = self.verdict(revised, stats, remaining);
        }
        match verdict {
            Verdict::Won => self.confirm_trial(),
            Verdict::Open => self.review_at = self.clock + (spent / 4).clamp(FIRST_LOOK, Duration::from_millis(4)),
            Verdict::Lost(seconds) => {
                if self.allowance(self.forecast(remaining, trial.rate_to_beat)) > spent.as_secs_f64() * 1000.0 {
                    // With so much at stake, more memory is worth a try next time.
                    self.trial_bytes = self.trial_bytes.saturating_mul(2);
                }
                let pattern = self.snapshot();
                let tiles = self.load_tiles(&pattern, work.progress)?;
                self.lost += seconds + started.elapsed().as_secs_f64();
                self.use_tiles(tiles, Duration::from_secs_f64(self.lost * 1.5));
            }
        }
        Ok(())
    }

    fn verdict(&self, trial: Trial, stats: HashLifeStats, remaining: u128) -> Verdict {
        let spent = self.clock.saturating_sub(trial.began.clock).as_secs_f64();
        let lost = (spent - (self.done - trial.began.done) / trial.rate_to_beat).max(0.0);
        let trust = if stats.is_accelerating { trial.trust.max(0.5) } else { trial.trust };
        let allowance = self.allowance(self.forecast(remaining, trial.rate_to_beat) * trust);
        if stats.rate > trial.rate_to_beat {
            Verdict::Won
        } else if lost < allowance && stats.bytes < trial.bytes {
            Verdict::Open
        } else {
            Verdict::Lost(lost)
        }
    }

    fn confirm_trial(&mut self) {
        if let Phase::Trial { hashlife, .. } = &mut self.phase {
            let winner = mem::replace(hashlife, Box::new(HashLife::new(self.budget)));
            self.use_hashlife(winner);
        }
    }

    fn consider_probe(&mut self, stats: HashLifeStats, remaining: u128, work: Work<'_>) -> Result<(), Error> {
        self.review_at = self.clock.mul_f64(1.5) + FIRST_LOOK;
        let affordable = self.clock.as_secs_f64().min(self.forecast(remaining, stats.rate)) * PROBE_SHARE;
        if stats.rate > BEYOND_TILES || stats.is_accelerating {
            return Ok(());
        }
        let pattern = self.snapshot();
        let cost = handover(pattern.tile_count()) + FIRST_LOOK;
        if cost.as_secs_f64() > affordable {
            return Ok(());
        }
        let mut probe = self.load_tiles(&pattern, work.progress)?;
        // The first passes visit every tile, so they are not timed.
        probe.advance(&mut 12, Work { deadline: Instant::now() + cost, ..work })?;
        let started = Instant::now();
        let asked = 1 << 20;
        let mut left = asked;
        probe.advance(&mut left, Work { deadline: started + cost / 4, ..work })?;
        if to_f64(asked - left) / started.elapsed().as_secs_f64() > 1.3 * stats.rate {
            probe.load(&pattern, work.progress)?;
            self.use_tiles(probe, self.clock);
        }
        Ok(())
    }
}

enum Verdict {
    Won,
    Open,
    /// By so many seconds.
    Lost(f64),
}

#[derive(Clone, Copy)]
struct HashLifeStats {
    rate: f64,
    is_accelerating: bool,
    bytes: u64,
}

impl HashLifeStats {
    fn of(hashlife: &HashLife) -> Self {
        Self { rate: hashlife.rate(), is_accelerating: hashlife.is_accelerating(), bytes: hashlife.bytes() }
    }
}

fn handover(tiles: u64) -> Duration {
    HANDOVER_PER_TILE * u32::try_from(tiles).unwrap_or(u32::MAX)
}

impl Engine for Chooser {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        self.horizon = self.horizon.max(to_f64(*remaining));
        while *remaining > 0 {
            if self.clock >= self.review_at {
                self.review(*remaining, work)?;
            }
            let started = Instant::now();
            let before = *remaining;
            let deadline = work.deadline.min(started + self.review_at.saturating_sub(self.clock));
            let outcome = self.engine().advance(remaining, Work { deadline, ..work });
            self.clock += started.elapsed();
            self.done += to_f64(before - *remaining);
            match outcome {
                Err(Error::OutOfMemory { .. }) => {
                    self.fall_back(work.progress)?;
                    self.finish_a_generation(remaining, work)?;
                }
                other => other?,
            }
            if work.is_overdue() {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.engine().snapshot()
    }

    fn load(&mut self, pattern: &Pattern, progress: &Progress) -> Result<(), Error> {
        let is_on_tiles = matches!(self.phase, Phase::Tiles { .. });
        // A pattern that is mostly repeats came from HashLife, and is costly even to unpack.
        let is_repetitive = || pattern.tile_count() > 4096 && Tiles::bytes_for(pattern) / 8 > pattern.stored_bytes();
        if is_on_tiles && is_repetitive() {
            self.use_hashlife(self.load_hashlife(pattern, progress)?);
            return Ok(());
        }
        match self.engine().load(pattern, progress) {
            Err(Error::OutOfMemory { .. }) if is_on_tiles => self.use_hashlife(self.load_hashlife(pattern, progress)?),
            Err(Error::OutOfMemory { .. }) => self.use_tiles(self.load_tiles(pattern, progress)?, self.clock),
            other => other?,
        }
        if is_on_tiles {
            self.review_at = self.review_at.max(self.clock + handover(pattern.tile_count()) / 2);
        }
        Ok(())
    }
}
