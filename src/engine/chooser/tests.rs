//! Tests the policy against made-up engines, on a simulated clock that only their work moves.

use super::policy::{Advice, EngineSizes, Lap, Policy};
use crate::engine::hashlife::{BitLeaves, Leaves};
use crate::engine::interface::TileCosts;

/// How some kind of pattern behaves at each generation.
#[derive(Clone, Copy)]
struct PatternKind {
    tiles: fn(f64) -> f64,
    cells_per_tile: fn(f64) -> f64,
    /// HashLife's time divided by the time of tiles.
    ratio: fn(f64) -> f64,
}

const CHAOS: PatternKind = PatternKind { tiles: |_| 500.0, cells_per_tile: |_| 150.0, ratio: |_| 3.0 };
const DENSE_CHAOS: PatternKind = PatternKind { cells_per_tile: |_| 1200.0, ..CHAOS };
const EXPLOSION: PatternKind = PatternKind { tiles: |generation| (1.0 + generation / 200.0).powi(2), ..CHAOS };
const MACHINE: PatternKind = PatternKind { ratio: |generation| 3.0 / (1.0 + generation / 1000.0), ..CHAOS };
const SLOW_LEARNER: PatternKind = PatternKind { ratio: |generation| 3.0 / (1.0 + generation / 1000.0).sqrt(), ..CHAOS };
const GUN: PatternKind = PatternKind { tiles: |generation| 2.0 + generation / 200.0, ..MACHINE };
const DYING_SOUP: PatternKind = PatternKind {
    tiles: |generation| 2.0 + 4000.0 / (1.0 + generation / 100.0).powi(3),
    cells_per_tile: |generation| 100.0 + 500.0 / (1.0 + generation / 50.0),
    ratio: |generation| if generation < 1000.0 { 3.0 } else { 300.0 / generation },
};
const MACHINE_THAT_BREAKS: PatternKind =
    PatternKind { ratio: |generation| if generation < 50_000.0 { (MACHINE.ratio)(generation) } else { 3.0 }, ..CHAOS };

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Tiles,
    HashLife,
}

impl PatternKind {
    fn pace(self, side: Side, generation: f64) -> f64 {
        (self.tiles)(generation) * 2e-8 * if side == Side::HashLife { (self.ratio)(generation) } else { 1.0 }
    }

    fn seconds(self, side: Side, from: f64, generations: f64) -> f64 {
        let mut seconds = 0.0;
        let mut at = from;
        while at < from + generations {
            let part = (at / 50.0).max(1.0).min(from + generations - at);
            seconds += part * self.pace(side, at);
            at += part;
        }
        seconds
    }

    fn census(self, generation: f64) -> EngineSizes {
        let tiles = (self.tiles)(generation);
        EngineSizes { population: tiles * (self.cells_per_tile)(generation), tiles }
    }
}

fn fresh_policy() -> Policy {
    Policy::new(TileCosts::OF_THE_KERNEL, BitLeaves::HANDOVER)
}

struct Run {
    kind: PatternKind,
    policy: Policy,
    side: Side,
    clock: f64,
    generation: f64,
    /// The number of generations in HashLife's next step.
    step: f64,
    /// The seconds spent on that step so far.
    unfinished: f64,
    /// The generations done since the steps last started from the shortest.
    climbed: f64,
    switches: u32,
}

impl Run {
    fn new(kind: PatternKind) -> Self {
        let mut policy = fresh_policy();
        let clock = kind.seconds(Side::Tiles, 0.0, 12.0);
        policy.note_warming_up(Lap { generations: 12.0, seconds: clock }, Some(kind.census(12.0)));
        Self {
            kind,
            policy,
            side: Side::Tiles,
            clock,
            generation: 12.0,
            step: 32.0,
            unfinished: 0.0,
            climbed: 0.0,
            switches: 0,
        }
    }

    fn go_to(&mut self, target: f64) {
        self.policy.note_request(target - self.generation);
        while self.generation < target {
            let remaining = target - self.generation;
            let step = self.step.min(remaining);
            let cells = self.kind.census(self.generation);
            let advice = match self.side {
                Side::Tiles => self.policy.on_tiles(remaining),
                Side::HashLife => self.policy.on_hashlife(remaining, step, 32.0),
            };
            match advice {
                Advice::Run(seconds) if self.side == Side::Tiles => self.run_tiles(seconds, remaining),
                Advice::Run(seconds) => self.run_hashlife(seconds, step),
                Advice::Probe(seconds) if seconds < self.policy.handover(cells.tiles) => {
                    self.policy.note_probe(None, cells)
                }
                Advice::Probe(_) => {
                    self.move_cells();
                    self.policy.note_probe(Some(self.kind.pace(Side::Tiles, self.generation)), cells);
                }
                Advice::Switch => self.switch(),
                Advice::Shorten => self.start_gently(),
            }
        }
    }

    fn move_cells(&mut self) {
        let seconds = self.policy.handover((self.kind.tiles)(self.generation));
        self.clock += seconds;
        self.policy.note_overhead(seconds);
    }

    fn start_gently(&mut self) {
        self.policy.note_switch();
        self.step = 32.0;
        self.unfinished = 0.0;
        self.climbed = 0.0;
    }

    fn switch(&mut self) {
        self.move_cells();
        self.start_gently();
        self.side = if self.side == Side::Tiles { Side::HashLife } else { Side::Tiles };
        self.switches += 1;
        if self.side == Side::Tiles {
            self.policy.note_warming_up(Lap::default(), Some(self.kind.census(self.generation)));
        }
    }

    fn run_tiles(&mut self, seconds: f64, remaining: f64) {
        let generations =
            (seconds / self.kind.pace(Side::Tiles, self.generation)).ceil().min(self.generation).min(remaining);
        let lap = Lap { generations, seconds: self.kind.seconds(Side::Tiles, self.generation, generations) };
        self.clock += lap.seconds;
        self.generation += generations;
        self.policy.note_tiles(lap, lap.seconds / generations, self.kind.census(self.generation));
    }

    fn run_hashlife(&mut self, seconds: f64, step: f64) {
        let needed = self.kind.seconds(Side::HashLife, self.generation, step) - self.unfinished;
        let lap = Lap { generations: if needed <= seconds { step } else { 0.0 }, seconds: needed.min(seconds) };
        self.clock += lap.seconds;
        self.generation += lap.generations;
        self.unfinished = if needed <= seconds { 0.0 } else { self.unfinished + seconds };
        self.climbed += lap.generations;
        self.step = self.step.max((self.climbed / 2.0).log2().floor().exp2());
        self.policy.note_hashlife(lap);
    }

    /// Returns the run's time divided by the time that the quicker engine would take alone, and then that engine's
    /// time.
    fn against_the_best(&self) -> (f64, f64) {
        let [tiles, hashlife] = [Side::Tiles, Side::HashLife].map(|side| self.kind.seconds(side, 0.0, self.generation));
        (self.clock / tiles.min(hashlife), tiles.min(hashlife))
    }
}

fn jump(kind: PatternKind, generations: f64) -> Run {
    let mut run = Run::new(kind);
    run.go_to(generations);
    run
}

#[test]
fn no_jump_costs_half_as_much_again_as_the_better_engine() {
    let kinds = [CHAOS, DENSE_CHAOS, EXPLOSION, MACHINE, SLOW_LEARNER, GUN, DYING_SOUP, MACHINE_THAT_BREAKS];
    for (index, kind) in kinds.into_iter().enumerate() {
        for generations in (0..50).map(|power| (100.0 * 1.3_f64.powi(power)).round()) {
            let (ratio, best) = jump(kind, generations).against_the_best();
            assert!(ratio <= 1.5 || best < 0.03, "kind {index}, {generations} generations: {ratio:.2} of {best:.3} s");
        }
    }
}

#[test]
fn a_trial_that_never_gains_adds_less_than_a_third() {
    for generations in [1e4, 3e4, 1e5, 1e6] {
        let (ratio, _) = jump(CHAOS, generations).against_the_best();
        assert!(ratio <= 1.3, "{generations} generations: {ratio:.2}");
    }
}

#[test]
fn a_long_run_of_a_machine_loses_next_to_nothing() {
    let run = jump(MACHINE, 1e9);
    assert!(run.against_the_best().0 < 1.1 && run.switches == 1);
}

#[test]
fn a_soup_burns_out_on_tiles_and_then_leaps() {
    let run = jump(DYING_SOUP, 1e9);
    assert!(run.against_the_best().0 < 0.6 && run.side == Side::HashLife);
}

#[test]
fn many_short_runs_count_as_one_long_one() {
    let frames = |kind, generations: f64| {
        let mut run = Run::new(kind);
        for _ in 0..2000 {
            run.go_to(run.generation + generations);
        }
        run
    };
    assert!(frames(MACHINE, 256.0).side == Side::HashLife);
    assert!(frames(DENSE_CHAOS, 256.0).against_the_best().0 < 1.2);
    assert!(frames(CHAOS, 8.0).against_the_best().0 < 1.5);
}

#[test]
fn long_jumps_of_one_pattern_do_not_keep_the_next_on_hashlife() {
    let mut run = jump(MACHINE, 1e12);
    run.go_to(2e12);
    run.kind = CHAOS;
    run.start_gently();
    let before = run.clock;
    for _ in 0..2000 {
        run.go_to(run.generation + 256.0);
    }
    assert!(run.clock - before < 1.5 * CHAOS.seconds(Side::Tiles, 0.0, 512_000.0));
}

#[test]
fn a_losing_trial_ends_when_it_has_filled_the_memory() {
    let mut run = jump(CHAOS, 100.0);
    run.policy.note_request(1e9);
    run.switch();
    run.run_hashlife(1.0, 4096.0);
    run.policy.note_probe(Some(CHAOS.pace(Side::Tiles, 0.0)), CHAOS.census(0.0));
    assert!(matches!(run.policy.on_hashlife(1e9, 8192.0, 32.0), Advice::Run(_)));
    run.policy.note_collection();
    assert_eq!(run.policy.on_hashlife(1e9, 8192.0, 32.0), Advice::Switch);
}

#[test]
fn a_slow_timing_prolongs_a_trial_only_if_the_pattern_has_grown() {
    let advice = |growth: f64| {
        let cells = CHAOS.census(0.0);
        let mut policy = fresh_policy();
        policy.note_tiles(Lap { generations: 20.0, seconds: 0.02 }, 1e-3, cells);
        policy.note_hashlife(Lap { generations: 64.0, seconds: 0.8 });
        policy.note_probe(Some(1.6e-3), EngineSizes { population: cells.population * growth, ..cells });
        policy.on_hashlife(1500.0, 64.0, 32.0)
    };
    assert_eq!(advice(1.0), Advice::Switch);
    assert!(matches!(advice(1.6), Advice::Run(_)));
}

#[test]
fn tiles_are_timed_again_only_when_warming_them_up_is_little_beside_the_run() {
    let advice = |seconds: f64| {
        let mut policy = fresh_policy();
        policy.note_tiles(Lap { generations: 20.0, seconds: 0.02 }, 1e-3, CHAOS.census(0.0));
        policy.note_hashlife(Lap { generations: seconds / 1e-3, seconds });
        policy.on_hashlife(1e4, 64.0, 32.0)
    };
    assert!(matches!(advice(0.1), Advice::Run(_)));
    assert!(matches!(advice(1.0), Advice::Probe(_)));
}

#[test]
fn a_short_step_tells_what_a_longer_one_will_cost_where_leaves_are_small() {
    let mut policy = fresh_policy();
    policy.note_tiles(Lap { generations: 20.0, seconds: 0.02 }, 1e-3, CHAOS.census(0.0));
    policy.note_hashlife(Lap { generations: 8.0, seconds: 0.02 });
    policy.note_probe(Some(1e-3), CHAOS.census(0.0));
    assert_eq!(policy.on_hashlife(64.0, 32.0, 4.0), Advice::Switch);
    assert!(matches!(policy.on_hashlife(64.0, 32.0, 32.0), Advice::Run(_)));
}

#[test]
fn an_engine_that_does_not_fit_is_not_asked_for_again_at_once() {
    let mut run = jump(MACHINE, 100.0);
    run.policy.note_request(1e6);
    assert_eq!(run.policy.on_tiles(1e6), Advice::Switch);
    run.policy.note_hashlife_unfit();
    assert!(matches!(run.policy.on_tiles(1e6), Advice::Run(_)));

    run.policy.note_tiles_unfit();
    run.policy.note_hashlife(Lap { generations: 32.0, seconds: 100.0 });
    assert!(matches!(run.policy.on_hashlife(1e6, 64.0, 32.0), Advice::Run(_)));

    run.policy.note_load(GUN.census(200.0));
    run.policy.note_hashlife(Lap { generations: 32.0, seconds: 100.0 });
    assert!(matches!(run.policy.on_hashlife(1e6, 64.0, 32.0), Advice::Probe(_)));
}
