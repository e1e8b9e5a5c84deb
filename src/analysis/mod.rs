//! What a world is doing, and why: verdicts, objects, single cells, and the logs of other programs.

mod advance;
mod census;
mod counting;
mod emitter;
mod figures;
mod fingerprint;
mod forecast;
mod grouping;
mod growth;
mod guess;
mod identity;
mod isometry;
mod judge;
mod lanes;
pub mod log;
mod names;
mod objects;
mod populations;
mod probe;
mod renewal;
mod repeats;
mod separation;
mod settling;
#[cfg(test)]
mod tests;
mod tracks;
mod verdict;
mod why;

pub use advance::advanced;
pub use census::{Census, NO_CENSUS, census, object_at, thing_at};
pub use counting::{Fate, Legend, neighbour_counts};
pub use emitter::Emitter;
pub use forecast::{FURTHEST_SHOWN, Forecast};
pub use guess::{Mark, mark_guess, obstacle_to_guessing};
pub use identity::Identity;
pub use judge::judge;
pub use lanes::Lane;
pub use names::name_of;
pub use objects::{CellList, Motion, Object, Placed, bounds_of, normalised};
pub use populations::{Populations, sample};
pub use probe::Probe;
pub use repeats::find_loop;
pub use separation::{Separation, Sought, most_cells, separate};
pub use settling::Fleets;
pub use verdict::{Finding, Verdict};
pub use why::Why;
