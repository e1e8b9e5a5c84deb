//! The Check page, which checks logs against the rules of Life. A log is what a student's own Life program printed.

mod card;
mod fault_view;
mod marking;
mod page;
mod table;

pub use marking::Logs;
pub use page::CheckPage;
