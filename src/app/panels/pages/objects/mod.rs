//! The Objects page, which identifies the selection or the world and counts its objects, and the search of soups.

mod card;
mod counting;
mod listing;
mod page;
mod soups;

pub use counting::CountedPart;
pub use page::ObjectsPage;
pub use soups::Soups;
