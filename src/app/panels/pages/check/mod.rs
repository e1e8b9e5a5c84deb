//! The Check page, which tests a student's Life program, checks what one printed, or grades a whole class.
//!
//! `page` shows the `ways_in` until the user opens a `program`, some `logs` or a `class`. Nothing runs until the user
//! confirms the commands in the `run_bar`. Each program or log gets an `answer`, which `answer_view` shows, and a
//! class's answers are listed in a `table`.

mod answer;
mod answer_view;
mod class;
mod exports;
mod fault_view;
mod log_card;
mod logs;
mod marking;
mod page;
mod parts;
mod program;
mod program_card;
mod run_bar;
mod table;
mod ways_in;

pub use marking::Logs;
pub use page::CheckPage;
