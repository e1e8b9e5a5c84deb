//! The Objects page, which identifies the selection or the world, counts its objects, and searches random soups.

mod card;
mod counting;
mod listing;
mod page;
mod soups;

pub use page::{ObjectsPage, Scope};
