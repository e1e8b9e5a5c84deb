//! The two experiments, each of which is a wide page: "Change one cell" and "How crowded a start?".

mod chart;
mod crowding;
mod parts;
mod sweep_results;
mod twin_run;
mod twins;

pub use crowding::CrowdingPage;
pub use twins::TwinsPage;
