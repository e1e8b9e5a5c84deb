//! A cache of past states, which makes replaying quick. Any checkpoint can be forgotten without loss.

use std::collections::BTreeMap;
use std::time::Duration;

use super::timeline::EventId;
use crate::life::WorldState;

/// The most checkpoints to keep: enough for a smooth rewind slider, and few enough that choosing one to forget is
/// quick.
const MAX_COUNT: usize = 512;
/// The clock gains this much more than the cost of each checkpoint, so that it moves even if the cost is zero.
const CLOCK_TICK: Duration = Duration::from_micros(100);
/// This is added to every age, so that no score divides by zero.
const LEAST_AGE_SECONDS: f64 = 1e-3;
/// The cost of the gap after the last checkpoint. It is so large that this checkpoint is the last to be forgotten.
const ENDLESS_COST: Duration = Duration::from_secs(u64::MAX / 2);

pub struct Checkpoints {
    /// The checkpoints, keyed by the last event applied and the generation. That pair decides the state in any
    /// timeline.
    kept: BTreeMap<(EventId, u128), Checkpoint>,
    bytes: u64,
    budget: u64,
    /// The sum of all costs so far, which serves as the clock for the ages of checkpoints.
    clock: Duration,
}

struct Checkpoint {
    state: WorldState,
    bytes: u64,
    /// The time that it would take to rebuild this state from the checkpoint before it.
    cost: Duration,
    used_at: Duration,
}

impl Checkpoints {
    pub fn new(budget: u64) -> Self {
        Self { kept: BTreeMap::new(), bytes: 0, budget, clock: Duration::ZERO }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Returns the latest checkpoint, at or before `generation`, whose last event is `event`.
    pub fn latest(&self, event: EventId, generation: u128) -> Option<&WorldState> {
        self.kept.range((event, 0)..=(event, generation)).next_back().map(|(_, checkpoint)| &checkpoint.state)
    }

    /// Stores `state`, whose last event is `event`, and forgets other checkpoints to make room. `cost` is the time
    /// spent on reaching `state` since the previous checkpoint.
    pub fn keep(&mut self, event: EventId, state: &WorldState, cost: Duration) {
        self.clock += cost + CLOCK_TICK;
        let key = (event, state.generation);
        if let Some(known) = self.kept.get_mut(&key) {
            known.used_at = self.clock;
            return;
        }
        let bytes = state.cells.stored_bytes();
        if bytes > self.budget {
            return;
        }
        while self.kept.len() >= MAX_COUNT || self.bytes + bytes > self.budget {
            self.forget_one();
        }
        self.bytes += bytes;
        let checkpoint = Checkpoint { state: state.clone(), bytes, cost, used_at: self.clock };
        self.kept.insert(key, checkpoint);
    }

    /// Forgets checkpoints until they fit in a sixteenth of the budget. This suits a world that is not being looked at.
    pub fn thin_out(&mut self) {
        while self.bytes > self.budget / 16 {
            self.forget_one();
        }
    }

    /// Forgets the checkpoint whose loss leaves the smallest gap for its age. Checkpoints therefore stay dense near the
    /// present, and grow sparser towards the start. A gap is measured as the time that replaying across it would take.
    fn forget_one(&mut self) {
        let next_costs = self.kept.values().skip(1).map(|next| next.cost).chain([ENDLESS_COST]);
        let scores = self.kept.iter().zip(next_costs).map(|((&key, checkpoint), next_cost)| {
            let age = self.clock.saturating_sub(checkpoint.used_at).as_secs_f64() + LEAST_AGE_SECONDS;
            (key, (checkpoint.cost + next_cost).as_secs_f64() / age.sqrt())
        });
        let Some((key, _)) = scores.min_by(|(_, a), (_, b)| a.total_cmp(b)) else { return };
        let Some(forgotten) = self.kept.remove(&key) else { return };
        self.bytes -= forgotten.bytes;
        if let Some((_, next)) = self.kept.range_mut(key..).next() {
            next.cost += forgotten.cost;
        }
    }
}
