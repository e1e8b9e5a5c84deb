//! Follows spaceships through the objects in their way, and fits eaters and reflectors to their lanes.
//!
//! A *lane* is the band along which a ship flies, and a *lap* is one period of its flight. A *fixture* is a still life
//! or an oscillator. Ships are followed one at a time, so two that would meet each other are not noticed here.

mod flight;
mod lane;
mod meeting;
mod part;
mod routes;
mod traffic;

pub use flight::Flight;
pub use lane::{Lane, LaneEnd};
pub use part::Part;
pub use routes::Leg;
pub use traffic::Traffic;
