//! The Check page: students' logs against the rules.

mod card;
mod exhibit;
mod marking;
mod page;
mod table;

pub use marking::Logs;
pub use page::CheckPage;
