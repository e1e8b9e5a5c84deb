//! The pages that search: Make this, Two-glider collisions, Catch this and Explore nearby rules. They share one layout,
//! in which each find is a card.

mod cards;
mod origin;
mod pages;
mod searches;

pub use pages::DiscoverPages;
