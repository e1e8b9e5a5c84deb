//! All that belongs to one open world.

mod announce;
mod file_watch;
mod frame_timer;
mod open_world;
mod playback;
mod population_log;
mod queue;
mod rule_watch;
mod script_run;
mod verdict;
mod worker;
mod worlds;

pub use open_world::{OpenWorld, TabRole, WorldId};
pub use script_run::ScriptRun;
pub use worlds::Worlds;
