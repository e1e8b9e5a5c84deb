//! Work off the window's thread.

mod background;
mod lock;
mod priority;
mod query;
mod simulation;
mod task;
mod watch;

pub use background::Background;
pub use lock::lock;
pub use priority::give_way;
pub use query::BackgroundQuery;
pub use simulation::Simulation;
pub use task::{Task, panic_message};
pub use watch::Watch;
