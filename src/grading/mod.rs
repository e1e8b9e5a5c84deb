//! Tests a student's Life program by running it, and grades a whole class.
//!
//! `exam` runs one program. `probing` finds the `dialogue` by which the program takes a grid, and learns a `stencil`
//! of where it prints each cell. The program is then run on the `cases`, and `judging` holds what it printed to the
//! rules. `shrinking` makes a failing start small, and `report` holds the answer. Every run goes through `process`,
//! which sets limits on it. `class` builds programs from their source, and grades a whole download.

mod cases;
mod class;
mod dialogue;
mod exam;
mod judging;
mod probing;
mod process;
mod report;
mod screen;
mod shrinking;
mod stencil;
mod subject;
mod symptoms;

pub use class::{
    Class, Commands, CommandsByLanguage, FEEDBACK_SUFFIX, Findings, GradedRow, Language, Program, Student, Submission,
    TestTerms, class_summary, commonest_mistake, is_class_download, untested, write_feedback, write_marks,
};
pub use exam::examine;
pub use process::end_runs_with_petri;
pub use report::{Counterexample, TestReport, TestResult};
pub use subject::{Subject, USUAL_TIMEOUT};
