//! The Objects page: what a selection or a world is, its census, and the search of soups.

mod card;
mod counting;
mod listing;
mod page;
mod soups;

pub use page::{ObjectsPage, Scope};
