//! What a world is doing, and why: verdicts, objects, single cells, and the logs of other programs.

mod census;
mod counting;
mod forecast;
mod grouping;
mod guess;
pub mod log;
mod objects;
mod populations;
mod probe;
mod settling;
#[cfg(test)]
mod tests;
mod tracks;
mod verdict;
mod why;

pub use census::{Census, Kind, NO_CENSUS, Placed, census, most_cells, object_at};
pub use counting::{Fate, Legend, neighbour_counts};
pub use forecast::{FURTHEST_SHOWN, Forecast};
pub use guess::{Mark, mark_guess, obstacle_to_guessing};
pub use objects::Motion;
pub use populations::{Populations, sample};
pub use probe::find_loop;
pub use verdict::{Finding, Verdict, judge};
pub use why::Why;
