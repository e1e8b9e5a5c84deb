mod against_a_naive_model;
mod annotations;
mod editing;
mod everyday_edits;
mod recovery;

use super::*;
use crate::engine::Settings;
use crate::formats::Annotations;
use crate::life::{MemoryBudget, Progress, WorldState};
use crate::script::Script;

fn source_of(state: WorldState) -> Source {
    Source { state, ..Source::default() }
}

fn document_of(state: WorldState) -> Document {
    Document::new(source_of(state), MemoryBudget::default())
}

#[track_caller]
fn ask(document: &mut Document, request: Request) -> Snapshot {
    let reports = document.handle(request, &Progress::default());
    assert!(!reports.iter().any(|report| matches!(report, Report::Failed(_))), "{reports:?}");
    document.snapshot()
}

fn run(number: u64, generations: u128) -> Request {
    Request::Run {
        run: RunId(number),
        generations: Some(generations),
        slice: std::time::Duration::from_hours(1),
        stop_at: None,
    }
}

/// The request that applies what `code` does to the document as it is now.
fn script(document: &mut Document, code: &str) -> Request {
    let script = Script { code: code.into(), ..Script::default() };
    let result = script.run(&document.snapshot().state, Settings::default(), &Progress::default());
    Request::ApplyScript(Box::new(result.unwrap()))
}

fn go_to(generation: u128) -> Request {
    Request::GoTo { run: RunId(0), generation }
}
