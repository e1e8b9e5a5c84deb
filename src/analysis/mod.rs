//! What a world is doing, and why: verdicts, objects, single cells, and the logs of other programs.

mod advance;
mod allowance;
mod assessment;
mod census;
mod counting;
mod cycle;
mod emitter;
mod figures;
mod fingerprint;
mod forecast;
mod grouping;
mod growth;
mod growth_hunt;
mod guess;
mod identity;
mod isometry;
mod judge;
mod lanes;
mod lifespan;
pub mod log;
mod names;
mod objects;
mod populations;
mod probe;
mod renewal;
mod repeats;
mod rule_range;
mod separation;
mod settling;
#[cfg(test)]
mod tests;
mod tracks;
mod verdict;
mod why;

pub use advance::advanced;
pub use allowance::{Allowance, Question};
pub use assessment::{Assessment, ScoredAnswer, assess};
pub use census::{Census, NO_CENSUS, census, object_at, thing_at};
pub use counting::{Fate, Legend, neighbour_counts};
pub use emitter::Emitter;
pub use forecast::{FURTHEST_SHOWN, Forecast};
pub use growth::Growth;
pub use guess::{Mark, mark_guess, obstacle_to_guessing};
pub use identity::Identity;
pub use judge::{judge, judge_within};
pub use lanes::{Flight, Lane, LaneEnd, Leg, Part, Traffic};
pub use lifespan::{Lifespan, Settling, lifespan};
pub use names::{name_of, name_or_code};
pub use objects::{
    CellList, Motion, Object, Patience, Placed, REACH, bounds_of, canonical, holds, normalised, orientations, shifted,
    step,
};
pub use populations::{Populations, sample};
pub use probe::Probe;
pub use repeats::find_loop;
pub use rule_range::RuleRange;
pub use separation::{Separation, Sought, most_cells, separated};
pub use settling::SettledWorld;
pub use verdict::{Finding, Verdict};
pub use why::Why;
