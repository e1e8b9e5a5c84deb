//! When to change engines. It is told times and counts, and has no clock of its own.
//!
//! While HashLife learns a pattern it is several times as slow as tiles. On most patterns it then wins by far, and
//! on chaos it never does. So it gets the cells as early as possible, and an account is kept of what it has lost against
//! tiles. It keeps them until that would pass a share of the time that the whole run would take on tiles.
//!
//! Say tiles would need 10 s, so that 2.5 s may be lost. On a gun, HashLife is ahead within milliseconds and keeps the
//! run. On chaos its steps have soon lost 2.2 s. The next would lose 0.8 s more, so tiles take over, and the run ends
//! after 12.2 s. HashLife gets another trial only if there comes to be as much again to lose.

use crate::engine::interface::TileCosts;
use crate::life::numbers::to_f64;

/// The first generations on tiles visit all of them and touch fresh memory. They take about twice as long as later
/// ones, and are not timed.
pub const WARMING_UP: u128 = 12;
/// Of the time that tiles would need for the whole run. A short timing can make that seem twice what it is.
const SHARE_AT_STAKE: f64 = 0.25;
/// What is left of that share for a dense pattern, which is seldom a machine.
const TRUST_WHEN_DENSE: f64 = 0.25;
/// A population that falls by this share in a lap is burning out like a soup, and will soon be quicker on tiles.
const BURNING_OUT: f64 = 0.03;
/// HashLife is never stopped for being slower by less than this.
const TOLERANCE: f64 = 1.2;
/// A step that takes this many times as long as foreseen has met something new.
const SURPRISE: f64 = 4.0;
/// Of the time so far, for timing tiles again, unless HashLife is this many times as quick as they were.
const SHARE_FOR_PROBES: f64 = 0.05;
const FAR_AHEAD: f64 = 8.0;
/// In seconds.
const SHORTEST_LAP: f64 = 1e-4;
/// What starting on tiles would have cost a sparse pattern, each of whose tiles needs its neighbours made too.
const SAVED_HANDOVERS: f64 = 10.0;
/// Growth over fewer generations than this is mostly noise.
const SHORTEST_TREND: f64 = 32.0;

/// Some generations, and the seconds that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    pub generations: f64,
    pub seconds: f64,
}

/// How much there is to advance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub population: f64,
    pub tiles: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    /// Go on, and ask again after so many seconds.
    Run(f64),
    /// Time tiles on a copy, unless moving the cells would take more than so many seconds.
    Probe(f64),
    Switch,
    /// Give up the step in hand, and start again from the shortest.
    Shorten,
}

#[derive(Debug, Default)]
pub struct Policy {
    costs: TileCosts,
    handover_per_tile: f64,
    /// Seconds spent, and generations done.
    clock: f64,
    done: f64,
    /// The longest run asked for.
    longest_run: f64,
    /// Seconds lost against tiles, less those won back.
    loss: f64,
    /// Seconds a generation on tiles, when they were first timed and when last.
    first_timing: Option<Timing>,
    timing: Timing,
    census: Census,
    tiles: TilesStanding,
    /// Whether a trial has filled the memory. There is then no room for HashLife to learn more in.
    has_filled_memory: bool,
    /// Whether the last lap on tiles was timed, and the population did not fall in it.
    is_steady: bool,
    /// Whether HashLife has done nothing since tiles were timed.
    is_just_timed: bool,
    /// HashLife's last whole step, and the seconds that it has spent on the next.
    last_step: Lap,
    unfinished: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum TilesStanding {
    #[default]
    Unused,
    Used,
    Unfit,
}

#[derive(Clone, Copy, Debug, Default)]
struct Timing {
    pace: f64,
    cells: Census,
    clock: f64,
    done: f64,
}

impl Policy {
    pub fn new(costs: TileCosts, handover_per_tile: f64) -> Self {
        Self { costs, handover_per_tile, ..Self::default() }
    }

    /// The seconds that moving so many tiles to the other engine takes.
    pub fn handover(&self, tiles: f64) -> f64 {
        SHORTEST_LAP + tiles * self.handover_per_tile
    }

    pub fn note_request(&mut self, generations: f64) {
        self.longest_run = self.longest_run.max(generations);
    }

    /// The seconds that tiles should run before they are next reviewed.
    pub fn lap_length(&self) -> f64 {
        (self.clock / 2.0).max(SHORTEST_LAP)
    }

    /// Work on tiles that says little about their speed, as their first passes do. The last comes with a census.
    pub fn note_warming_up(&mut self, lap: Lap, census: Option<Census>) {
        self.clock += lap.seconds;
        self.done += lap.generations;
        self.tiles = TilesStanding::Used;
        self.census = census.unwrap_or(self.census);
        self.is_steady = false;
    }

    pub fn note_tiles(&mut self, lap: Lap, pace: f64, census: Census) {
        let before = self.census.population;
        self.note_warming_up(lap, Some(census));
        self.is_steady = census.population >= before * (1.0 - BURNING_OUT);
        self.note_probe(Some(pace), census);
    }

    /// `pace` is in seconds a generation. With none, the cells were only counted.
    pub fn note_probe(&mut self, pace: Option<f64>, cells: Census) {
        let last = self.timing;
        let per_tile = if last.cells.tiles > 0.0 { last.pace / last.cells.tiles } else { self.costs.pace };
        self.timing =
            Timing { pace: pace.unwrap_or(per_tile * cells.tiles), cells, clock: self.clock, done: self.done };
        self.first_timing.get_or_insert(self.timing);
        self.is_just_timed = true;
    }

    /// They do not fit in memory.
    pub fn note_tiles_unfit(&mut self) {
        self.tiles = TilesStanding::Unfit;
    }

    /// Other cells have been loaded. What is known of the old ones still holds if they are about as many.
    pub fn note_load(&mut self, cells: Census) {
        if !(cells.tiles / 4.0..=cells.tiles * 4.0).contains(&self.timing.cells.tiles) {
            *self = Self::new(self.costs, self.handover_per_tile);
            self.note_probe(None, cells);
            self.first_timing = None;
            self.is_just_timed = false;
        }
    }

    /// It does not fit in memory, which is as if it had lost all that it could.
    pub fn note_hashlife_unfit(&mut self) {
        self.loss = self.loss.max(self.clock);
        self.is_steady = false;
    }

    /// A lap of no generations is part of a step.
    pub fn note_hashlife(&mut self, lap: Lap) {
        self.clock += lap.seconds;
        self.done += lap.generations;
        self.unfinished += lap.seconds;
        self.is_just_timed = false;
        if lap.generations > 0.0 {
            self.last_step = Lap { seconds: std::mem::take(&mut self.unfinished), ..lap };
            self.loss = (self.loss + self.last_step.seconds - lap.generations * self.timing.pace).max(0.0);
        }
    }

    pub fn note_collection(&mut self) {
        self.has_filled_memory |= self.tiles == TilesStanding::Used;
    }

    /// Time in which the cells did not advance.
    pub fn note_overhead(&mut self, seconds: f64) {
        self.clock += seconds;
        self.loss += seconds;
    }

    /// To the other engine, or to short steps.
    pub fn note_switch(&mut self) {
        self.loss += std::mem::take(&mut self.unfinished);
        self.last_step = Lap::default();
    }

    /// The generations to come. Many short runs, as from the window, are taken as a sign of as much time again.
    fn ahead(&self, remaining: f64) -> f64 {
        remaining.max((self.done - self.longest_run).min(self.clock / self.timing.pace))
    }

    /// What each generation has added to the pace of tiles. A busy machine slows them too, which says nothing of what
    /// is to come, so they are believed to have slowed only as far as the population has grown.
    fn slowing(&self) -> f64 {
        let (first, last) = (self.first_timing.unwrap_or(self.timing), self.timing);
        let first_pace = first.pace.max(last.pace * first.cells.population / last.cells.population.max(1.0));
        (last.pace - first_pace).max(0.0) / (last.done - first.done).max(SHORTEST_TREND)
    }

    /// The seconds that may be lost in all.
    fn stake(&self, remaining: f64) -> f64 {
        let slowing = self.slowing();
        // Growth is believed only for a few times as long as it has been seen.
        let forecast = |ahead: f64| ahead * (self.timing.pace + slowing * ahead.min(8.0 * self.done) / 2.0);
        let trust = if self.census.population > self.costs.dense * self.census.tiles { TRUST_WHEN_DENSE } else { 1.0 };
        // Near the end there is little left to win.
        let most = self.loss + forecast(self.ahead(remaining));
        let to_come = if self.has_filled_memory { 0.0 } else { forecast(remaining) };
        (SHARE_AT_STAKE * trust * (self.clock - self.loss + to_come)).min(most)
    }

    pub fn on_tiles(&self, remaining: f64) -> Advice {
        let least = (4.0 * self.handover(self.census.tiles)).max(self.loss);
        let is_long_enough = self.ahead(remaining) >= self.costs.shortest_trial;
        if is_long_enough && self.is_steady && self.stake(remaining) - self.loss > least {
            Advice::Switch
        } else {
            Advice::Run(self.lap_length())
        }
    }

    /// `step` is the generations that HashLife is about to take in one go, or is taking. Fewer than `shortest` take
    /// as long as that many.
    pub fn on_hashlife(&self, remaining: f64, step: f64, shortest: f64) -> Advice {
        if self.tiles == TilesStanding::Unfit {
            return Advice::Run(self.lap_length());
        }
        let foreseen = self.last_step.seconds * step.max(shortest) / self.last_step.generations.max(shortest);
        let on_tiles = step * self.timing.pace;
        let handover = self.handover(self.timing.cells.tiles);
        // Going back to tiles is part of a trial's loss. If they never had the cells, unpacking those has been saved.
        let spare = self.stake(remaining) - self.loss
            + if self.tiles == TilesStanding::Used { -handover } else { SAVED_HANDOVERS * handover };
        let bearable = (on_tiles + spare).max(TOLERANCE * on_tiles);
        // A step that is given up has gained nothing, so a surprise is not waited out.
        let patience = if step > shortest { (spare / 2.0).max(SURPRISE * foreseen) } else { f64::INFINITY };
        let for_probe = self.clock * SHARE_FOR_PROBES;
        let probe_time = handover + 2.0 * to_f64(WARMING_UP) * self.timing.pace;

        let is_losing = if self.unfinished > 0.0 { self.unfinished > bearable } else { foreseen > bearable };
        let is_far_ahead = foreseen.max(self.unfinished) * FAR_AHEAD < on_tiles;
        if is_losing {
            if self.is_just_timed { Advice::Switch } else { Advice::Probe(self.clock) }
        } else if self.unfinished > patience {
            Advice::Shorten
        } else if self.clock > 2.0 * self.timing.clock && probe_time < for_probe && !is_far_ahead {
            Advice::Probe(for_probe)
        } else {
            Advice::Run((bearable.min(patience) - self.unfinished).min(self.clock).max(SHORTEST_LAP))
        }
    }
}
