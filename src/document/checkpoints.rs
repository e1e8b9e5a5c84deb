//! States kept so that replaying is quick. Any of them can be forgotten.

use std::collections::BTreeMap;
use std::time::Duration;

use super::timeline::EventId;
use crate::life::WorldState;

/// Enough for a smooth slider, and few enough that choosing one to forget costs nothing.
const MAX_COUNT: usize = 512;

pub struct Checkpoints {
    /// By the last event applied, and the generation. That pair decides the state, in every timeline.
    kept: BTreeMap<(EventId, u128), Checkpoint>,
    bytes: u64,
    budget: u64,
    /// The sum of all costs so far.
    clock: Duration,
}

struct Checkpoint {
    state: WorldState,
    bytes: u64,
    /// The time it would take to rebuild from the checkpoint before it.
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

    /// The latest state that follows from `event` alone, up to `generation`.
    pub fn latest(&self, event: EventId, generation: u128) -> Option<&WorldState> {
        self.kept.range((event, 0)..=(event, generation)).next_back().map(|(_, checkpoint)| &checkpoint.state)
    }

    pub fn keep(&mut self, event: EventId, state: &WorldState, cost: Duration) {
        self.clock += cost + Duration::from_micros(100);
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

    /// Keeps a sixteenth of the budget's worth, for a world that is not being looked at.
    pub fn thin_out(&mut self) {
        while self.bytes > self.budget / 16 {
            self.forget_one();
        }
    }

    /// Forgets the one that leaves the smallest gap for its age. That keeps them dense near the present,
    /// and ever sparser towards the start.
    fn forget_one(&mut self) {
        let next_costs = self.kept.values().skip(1).map(|next| next.cost).chain([Duration::MAX / 2]);
        let scores = self.kept.iter().zip(next_costs).map(|((&key, checkpoint), next_cost)| {
            let age = self.clock.saturating_sub(checkpoint.used_at).as_secs_f64() + 1e-3;
            (key, (checkpoint.cost + next_cost).as_secs_f64() / age.sqrt())
        });
        let Some((key, _)) = scores.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let Some(forgotten) = self.kept.remove(&key) else { return };
        self.bytes -= forgotten.bytes;
        if let Some((_, next)) = self.kept.range_mut(key..).next() {
            next.cost += forgotten.cost;
        }
    }
}
