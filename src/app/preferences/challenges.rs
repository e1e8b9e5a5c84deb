//! The user's progress in the challenges. It is stored among the settings, with a version of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::library::Challenge;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChallengeProgress {
    version: u32,
    /// The best answer to each challenge, by the challenge's id. Ids that this release does not know are kept.
    best: BTreeMap<String, BestAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestAnswer {
    /// A greater score is better. A challenge that is simply solved or not gives 0.
    pub score: u64,
    /// The cells that the user changed, in the form that [`Challenge::answered_with`] reads.
    pub cells: String,
}

impl Default for ChallengeProgress {
    fn default() -> Self {
        Self { version: VERSION, best: BTreeMap::new() }
    }
}

impl ChallengeProgress {
    pub fn best(&self, challenge: &Challenge) -> Option<&BestAnswer> {
        self.best.get(challenge.id)
    }

    pub fn has_solved(&self, challenge: &Challenge) -> bool {
        self.best(challenge).is_some_and(|best| challenge.is_solved_by(best.score))
    }

    /// Remembers `answer` for the challenge `id`, unless an earlier answer has a better score.
    pub fn record(&mut self, id: &str, answer: BestAnswer) {
        if self.best.get(id).is_none_or(|best| best.score <= answer.score) {
            self.best.insert(id.into(), answer);
        }
    }

    /// Returns the better answer to each challenge, from this progress and from that of another window.
    pub fn merged_with(&self, other: &Self) -> Self {
        let mut merged = Self { version: VERSION, best: other.best.clone() };
        for (id, answer) in &self.best {
            merged.record(id, answer.clone());
        }
        merged
    }
}
