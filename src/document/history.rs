//! A world that can be taken to any generation of its timeline.
//!
//! A *checkpoint* is a stored state from which the world can be replayed.
//!
//! The *timeline* is the world's past, as a chain of *events*. Each event is an edit or a whole state, at a given
//! generation.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::timeline::{Change, Event, SaveNeed, Timeline};
use crate::engine::Settings;
use crate::life::numbers::to_f64;
use crate::life::{Error, MemoryBudget, Progress, Rule, Share, Topology, WorldState};
use crate::world::World;

/// The least time spent on advancing and replaying that is worth a checkpoint.
const CHECKPOINT_AFTER: Duration = Duration::from_millis(2);
/// The shortest time that a leg may last. A *leg* is the part of a long run between two checkpoints.
const SHORTEST_LEG: Duration = Duration::from_millis(20);
/// A leg lasts at least `1 / LEGS` of the run so far, and at least `LEGS` times as long as the last checkpoint took.
const LEGS: u32 = 24;
/// A replay runs a whole number of each of these lengths in turn, in generations, and may keep a checkpoint after each.
const REPLAY_GRAINS: [u128; 4] = [4096, 512, 64, 8];

/// A generation of a timeline.
#[derive(Clone)]
pub struct Moment {
    pub timeline: Timeline,
    pub generation: u128,
}

/// A world, with the timeline and the checkpoints that can take it to any other generation.
pub struct History {
    world: World,
    timeline: Timeline,
    /// The last event that the world has been through.
    applied: Arc<Event>,
    /// The world just after the timeline's last event. Recovery needs it, so it is never forgotten.
    last_edited: WorldState,
    checkpoints: Checkpoints,
    /// The time spent on advancing and replaying since the last checkpoint.
    work_since_checkpoint: Duration,
    budget: MemoryBudget,
}

impl History {
    pub fn new(state: WorldState, budget: MemoryBudget) -> Self {
        let world = World::from_state(state.clone(), Settings::new(budget));
        let timeline = Timeline::new(state.clone());
        Self {
            world,
            applied: Arc::clone(&timeline.last),
            timeline,
            last_edited: state,
            checkpoints: Checkpoints::new(budget.share(Share::Checkpoints).bytes()),
            work_since_checkpoint: Duration::ZERO,
            budget,
        }
    }

    pub fn state(&self) -> WorldState {
        self.world.state()
    }

    pub fn generation(&self) -> u128 {
        self.world.generation()
    }

    pub fn rule(&self) -> Rule {
        self.world.rule()
    }

    pub fn topology(&self) -> Topology {
        self.world.topology()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn applied(&self) -> &Arc<Event> {
        &self.applied
    }

    pub fn moment(&self) -> Moment {
        Moment { timeline: self.timeline.clone(), generation: self.generation() }
    }

    #[cfg(test)]
    pub fn limit_checkpoints(&mut self, bytes: u64) {
        self.checkpoints = Checkpoints::new(bytes);
    }

    #[cfg(test)]
    pub fn checkpoint_bytes(&self) -> u64 {
        self.checkpoints.bytes()
    }

    #[cfg(test)]
    pub fn has_engine(&self) -> bool {
        self.world.has_engine()
    }

    /// Sets the memory budget. The engine is dropped, and is built again within the new budget when it is next needed.
    pub fn set_budget(&mut self, budget: MemoryBudget) {
        self.budget = budget;
        self.world.set_settings(Settings::new(budget));
    }

    /// Frees the engine and most checkpoints, which can be rebuilt. Returns roughly how many bytes are still held.
    pub fn sleep(&mut self) -> u64 {
        self.set_budget(self.budget);
        self.checkpoints.thin_out();
        self.world.cells().stored_bytes() + self.applied.held_bytes + self.checkpoints.bytes()
    }

    pub fn last_edited(&self) -> &WorldState {
        &self.last_edited
    }

    /// The world at the timeline's first generation, after its last edit there.
    pub fn starting_state(&self) -> &WorldState {
        self.timeline.last.starting_state.as_ref().unwrap_or(&self.last_edited)
    }

    /// Accepts `state` as a later generation of the current timeline, without working it out.
    pub fn resume_at(&mut self, state: WorldState) {
        self.timeline.furthest = self.timeline.furthest.max(state.generation);
        self.world.set_state(state);
        self.checkpoint();
    }

    /// Begins another timeline. The checkpoints of the old one stay, for undo.
    pub fn restart(&mut self, state: WorldState) {
        self.timeline = Timeline::new(state.clone());
        self.applied = Arc::clone(&self.timeline.last);
        self.last_edited = state.clone();
        self.world.set_state(state);
    }

    /// Begins another timeline that keeps the current one's `origin`. Use this when `state` came from the current
    /// timeline in a way that cannot be replayed.
    pub fn carry_on_from(&mut self, state: WorldState) {
        let origin = self.timeline.origin;
        self.restart(state);
        self.timeline.origin = origin;
    }

    /// Ends the timeline with `change`, which follows `previous` and leads to `result`.
    pub fn record(&mut self, previous: &Arc<Event>, change: Change, result: WorldState, need: SaveNeed) {
        self.checkpoint();
        let starting_state = (result.generation > self.timeline.start).then(|| self.starting_state().clone());
        self.applied = Event::after(previous, result.generation, change, need, starting_state);
        self.timeline = self.timeline.ending_with(Arc::clone(&self.applied));
        self.last_edited = result.clone();
        self.world.set_state(result);
        self.work_since_checkpoint = CHECKPOINT_AFTER;
        self.checkpoint();
    }

    /// Ends the timeline with an event that holds all of `state`. The generation of `state` must not be before that of
    /// the last event applied.
    pub fn record_whole(&mut self, state: WorldState, need: SaveNeed) {
        let previous = Arc::clone(&self.applied);
        self.record(&previous, Change::Whole(state.clone()), state, need);
    }

    pub fn checkpoint(&mut self) {
        self.checkpoints.keep(self.applied.id, &self.world.state(), std::mem::take(&mut self.work_since_checkpoint));
    }

    /// Keeps a checkpoint if enough work has been done since the last. This costs next to nothing when a snapshot has
    /// been made anyway.
    pub fn checkpoint_if_due(&mut self) {
        if self.work_since_checkpoint >= CHECKPOINT_AFTER {
            self.checkpoint();
        }
    }

    /// Advances by `generations`, applying any edits that lie ahead on the timeline. After an error, or once `until`
    /// has passed, the world stays at the generation that it has reached.
    pub fn advance(&mut self, generations: u128, progress: &Progress, until: Option<Instant>) -> Result<(), Error> {
        let target = self.generation().checked_add(generations).ok_or(Error::GenerationLimit)?;
        while self.generation() < target {
            let next_event = self.timeline.next_event_after(self.generation()).filter(|&next| next <= target);
            // The generation of an edit is reached together with the edit, or not at all.
            let stop = next_event.map_or(target, |next| next - 1);
            let outcome = self.run(stop - self.generation(), progress, until);
            self.timeline.furthest = self.timeline.furthest.max(self.generation());
            outcome?;
            match next_event {
                Some(generation) if self.generation() == stop => {
                    self.go_to(Moment { generation, ..self.moment() }, progress)?
                }
                _ => break,
            }
            if until.is_some_and(|until| Instant::now() >= until) {
                break;
            }
        }
        Ok(())
    }

    /// Goes to a moment that has been reached before. If that fails, nothing changes.
    pub fn go_to(&mut self, moment: Moment, progress: &Progress) -> Result<(), Error> {
        let state = self.state();
        let applied = Arc::clone(&self.applied);
        self.checkpoint_if_due();
        let last = &moment.timeline.last;
        let mut last_edited = self.last_edited.clone();
        let mut outcome = Ok(());
        // The moment is on another timeline, whose `last_edited` state must be rebuilt first.
        if last.id != self.timeline.last.id {
            outcome = self.replay(last, last.generation, progress);
            last_edited = self.state();
        }
        let outcome = outcome
            .and_then(|()| self.replay(moment.timeline.event_at(moment.generation), moment.generation, progress));
        if outcome.is_ok() {
            self.timeline = moment.timeline;
            self.last_edited = last_edited;
        } else {
            self.world.set_state(state);
            self.applied = applied;
        }
        outcome
    }

    /// Brings the world to generation `target` of the past that ends with the event `last`.
    ///
    /// It walks back from `last` to the nearest state that it has: the world as it is, a checkpoint, or an event that
    /// holds a whole state. Then it goes forwards again, running to each edit that it passed and applying that edit.
    ///
    /// Say there are edits at generations 10 and 50, one checkpoint at 30, and the target is 60. No checkpoint follows
    /// the edit at 50, so that edit is noted for later. The checkpoint at 30 follows the edit at 10. The world is set
    /// to that checkpoint, runs 20 generations, takes the edit at 50, and runs 10 more.
    fn replay(&mut self, last: &Arc<Event>, target: u128, progress: &Progress) -> Result<(), Error> {
        // `ahead` gathers the edits to apply again, latest first. A starting state must not be later than `limit`.
        let mut ahead = Vec::new();
        let mut limit = target;
        for event in last.backwards() {
            let mut kept = self.checkpoints.latest(event.id, limit);
            if kept.is_none() && event.id == self.timeline.last.id {
                kept = Some(&self.last_edited);
            }
            let here = self.world.generation();
            let is_on_the_way =
                event.id == self.applied.id && here <= limit && kept.is_none_or(|kept| kept.generation <= here);
            if is_on_the_way {
                break;
            }
            match (kept, &event.change) {
                (Some(state), _) | (None, Change::Whole(state)) => self.world.set_state(state.clone()),
                (None, Change::Edit(edit)) => {
                    ahead.push((event, edit));
                    limit = event.generation;
                    continue;
                }
            }
            self.applied = Arc::clone(event);
            break;
        }
        for (event, edit) in ahead.into_iter().rev() {
            self.replay_run(event.generation, progress)?;
            let started = Instant::now();
            self.world.set_state(edit.apply(&self.world.state(), self.budget, progress)?.state);
            self.applied = Arc::clone(event);
            self.work_since_checkpoint += started.elapsed();
            self.checkpoint_if_due();
        }
        self.replay_run(target, progress)?;
        self.checkpoint_if_due();
        Ok(())
    }

    /// Runs to `target`, leaving checkpoints ever closer to it, since the user is likely to step back again.
    fn replay_run(&mut self, target: u128, progress: &Progress) -> Result<(), Error> {
        for grain in REPLAY_GRAINS {
            // Round lengths take HashLife through squares that it has met before.
            let before_target = target.saturating_sub(self.generation()).saturating_sub(1);
            self.run(before_target / grain * grain, progress, None)?;
            self.checkpoint_if_due();
        }
        self.run(target.saturating_sub(self.generation()), progress, None)
    }

    /// Runs for `generations` with no edits. Unless `until` is given, a long run leaves checkpoints on its way, so that
    /// going back from its end takes only a small part of the time that the run took.
    fn run(&mut self, generations: u128, progress: &Progress, until: Option<Instant>) -> Result<(), Error> {
        let target = self.generation().checked_add(generations).ok_or(Error::GenerationLimit)?;
        let started = Instant::now();
        let mut leg = SHORTEST_LEG;
        loop {
            let leg_started = Instant::now();
            let left = target - self.generation();
            let part = progress.rest_from(1.0 - to_f64(left) / to_f64(generations.max(1)));
            let outcome = self.world.advance_until(left, &part, until.or(Some(leg_started + leg)));
            self.work_since_checkpoint += leg_started.elapsed();
            if outcome.is_err() || until.is_some() || self.generation() == target {
                return outcome;
            }
            let leg_ended = Instant::now();
            if self.generation() > target - left {
                self.checkpoint();
            }
            leg = (leg_ended.elapsed() * LEGS).max(started.elapsed() / LEGS).max(SHORTEST_LEG);
        }
    }
}
