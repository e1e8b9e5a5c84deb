use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::formats::{FileKind, Format, Notes};
use crate::life::{Edges, Orientation, Pattern, Point, Rect, Topology};
use crate::testing::{GLIDER, GUN, bounded, cells_of, drawn, pattern_of, state_of};

fn nudge(from: Rect, dx: i64) -> Request {
    let to = from.top_left().offset(dx, 0);
    Request::Edit(Edit::Rearrange { from: from.into(), orientation: Orientation::UNCHANGED, to })
}

#[test]
fn a_run_of_many_slices_is_one_step_to_undo() {
    let mut document = document_of(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited));
    for request in [run(1, 3), run(2, 4), run(2, 5), Request::Back] {
        ask(&mut document, request);
    }
    let undone = ask(&mut document, Request::Undo);
    assert_eq!((undone.state.generation, undone.redo), (3, Some("Run")));
    assert_eq!(ask(&mut document, Request::Redo).state.generation, 12);
}

#[test]
fn rewinding_is_exact_after_a_jump_to_two_to_the_forty() {
    let mut document = document_of(state_of(&drawn(GUN, 0, 0), Topology::Unlimited));
    let far = ask(&mut document, go_to(1 << 40)).state;
    assert_eq!(ask(&mut document, Request::Back).state.generation, (1 << 40) - 1);
    assert_eq!(ask(&mut document, Request::Step).state, far);
    assert_eq!(ask(&mut document, go_to(300)).state.population(), 36 + 50);
}

#[test]
fn max_takes_ever_larger_steps() {
    let mut document = document_of(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited));
    let mut slice = || {
        ask(
            &mut document,
            Request::Run { run: RunId(1), generations: None, slice: Duration::from_hours(1), stop_at: None },
        )
    };
    let generations: Vec<u128> = (0..200).map(|_| slice().state.generation).collect();
    // The steps are 8, 16, 32 and so on. A slow machine may take several of them in one request.
    assert!(generations[..3].iter().all(|generation| (generation + 8).is_power_of_two()), "{generations:?}");
    assert!(generations[199] - generations[198] > 1 << 18);
}

#[test]
fn moved_cells_pass_over_others_and_over_the_edge_unharmed() {
    let start = drawn("X.X", 0, 0);
    let mut document = document_of(state_of(&start, bounded(Edges::Dead, 1, 4)));
    let mut selection = Rect::sized(Point::default(), 1, 1);
    let mut moved = |document: &mut Document, dx| {
        let report = document.handle(nudge(selection, dx), &Progress::default());
        selection = selection.moved(dx, 0);
        (cells_of(document.snapshot().state.alive()), report)
    };
    assert_eq!(moved(&mut document, 2), (drawn("..X", 0, 0), vec![]));
    let (cells, reports) = moved(&mut document, 2);
    assert!(cells == drawn("..X", 0, 0) && matches!(reports[..], [Report::Dropped { cells: 1, .. }]));
    assert_eq!(moved(&mut document, -1), (drawn("..XX", 0, 0), vec![]));
    let report = document.handle(Request::Undo, &Progress::default());
    assert_eq!(report, [Report::Select(Rect::sized(Point::new(4, 0), 1, 1).into())]);
    ask(&mut document, Request::Undo);
    assert_eq!(cells_of(ask(&mut document, Request::Undo).state.alive()), start);
}

#[test]
fn a_vast_pattern_is_rotated_by_subtrees() {
    let from = Rect::sized(Point::new(-7, 3), 1 << 40, 1 << 30);
    let mut document = document_of(WorldState { cells: Pattern::solid(from).into(), ..WorldState::default() });
    let turned = Orientation::CLOCKWISE.about_centre(from);
    let rotated = ask(
        &mut document,
        Request::Edit(Edit::Rearrange {
            from: from.into(),
            orientation: Orientation::CLOCKWISE,
            to: turned.top_left(),
        }),
    );
    assert_eq!((rotated.state.cells, rotated.undo), (Pattern::solid(turned).into(), Some("Rotate")));
}

#[test]
fn only_edits_are_unsaved() {
    let mut document = document_of(state_of(&drawn("XXX", 1, 1), bounded(Edges::Dead, 5, 5)));
    let dot = || Request::Edit(Edit::Paint(pattern_of(&drawn("X", 4, 4)), 1));
    assert!(!ask(&mut document, Request::Step).is_unsaved);
    assert!(!ask(&mut document, Request::Edit(Edit::SetTopology(bounded(Edges::Wrap, 5, 5)))).is_unsaved);
    assert!(ask(&mut document, dot()).is_unsaved);
    assert!(!ask(&mut document, Request::Undo).is_unsaved);

    let snapshot = Arc::new(ask(&mut document, dot()));
    let kind = FileKind { format: Format::Rle, is_compressed: false };
    let file = FileLink { path: "bar.rle".into(), kind, stamp: None, generation: 1, loss: None };
    let saved = ask(&mut document, Request::Saved { snapshot, file });
    assert_eq!((saved.is_unsaved, saved.name().as_str()), (false, "bar.rle"));
    assert!(ask(&mut document, Request::Back).is_unsaved && !ask(&mut document, Request::Step).is_unsaved);
    assert!(ask(&mut document, Request::SetNotes(Notes { name: "Bar".into(), ..Notes::default() })).is_unsaved);
}

#[test]
fn a_past_of_heavy_pastes_is_forgotten_and_the_last_can_still_be_undone() {
    let budget = MemoryBudget::from_mib(4);
    let mut document = Document::new(Source::default(), budget);
    let mut is_forgotten = false;
    for round in 0..12 {
        let rect = Rect::sized(Point::new(round * 5000, 0), 1024, 1024);
        let soup = Pattern::random(rect, 0.5, 1, budget, &Progress::default()).unwrap();
        ask(&mut document, Request::Edit(Edit::ClearInside(Rect::UNIVERSE.into())));
        let before = ask(&mut document, Request::Step).state;
        let reports = document.handle(
            Request::Edit(Edit::Paste(soup.into(), PasteMode::Or, Annotations::default())),
            &Progress::default(),
        );
        is_forgotten |= reports.contains(&Report::PastForgotten);
        assert_eq!(ask(&mut document, Request::Undo).state, before);
        let snapshot = ask(&mut document, Request::Redo);
        assert!(snapshot.furthest - snapshot.start <= 6, "{snapshot:?}");
        assert_eq!(is_forgotten, snapshot.start > 0);
    }
}

#[test]
fn a_heavy_past_outlasts_a_paste_that_changes_nothing_and_one_before_later_edits() {
    let budget = MemoryBudget::from_mib(4);
    let mut document = Document::new(Source::default(), budget);
    let paste = |cells: Pattern| Request::Edit(Edit::Paste(cells.into(), PasteMode::Or, Annotations::default()));
    let block = |x| Pattern::solid(Rect::sized(Point::new(x, -100), 2, 2));
    let soup = Pattern::random(Rect::sized(Point::default(), 3200, 3200), 0.5, 1, budget, &Progress::default());
    ask(&mut document, paste(soup.unwrap()));
    assert_eq!(ask(&mut document, paste(Pattern::default())).undo, Some("Paste"));

    ask(&mut document, Request::Edit(Edit::ClearInside(Rect::UNIVERSE.into())));
    ask(&mut document, Request::Step);
    ask(&mut document, Request::Edit(Edit::Paint(block(0), 1)));
    ask(&mut document, Request::Back);
    ask(&mut document, paste(block(10)));
    ask(&mut document, Request::Undo);
    assert_eq!(*ask(&mut document, go_to(1)).state.alive(), block(0));
}

#[test]
fn a_script_that_only_reads_forgets_nothing_of_a_heavy_past() {
    let budget = MemoryBudget::from_mib(4);
    let mut document = Document::new(Source::default(), budget);
    let soup = Pattern::random(Rect::sized(Point::default(), 3200, 3200), 0.5, 1, budget, &Progress::default());
    ask(&mut document, Request::Edit(Edit::Paste(soup.unwrap().into(), PasteMode::Or, Annotations::default())));
    let reading = script(&mut document, "print(population())");
    assert_eq!(ask(&mut document, reading).undo, Some("Paste"));
    let writing = script(&mut document, "clear()");
    assert!(document.handle(writing, &Progress::default()).contains(&Report::PastForgotten));
}

#[test]
fn a_script_of_countless_edits_leaves_no_past_but_what_is_known() {
    let mut document = document_of(WorldState::default());
    let request = script(&mut document, "for x in 0..300 { set_cell(x, 0, true); step() } step(5)");
    let after = ask(&mut document, request);
    assert_eq!((after.start, after.state.generation), (299, 305));
    assert_eq!(cells_of(ask(&mut document, go_to(0)).state.alive()), drawn("X", 299, 0));
    assert_eq!(ask(&mut document, Request::Undo).furthest, 0);
}

#[test]
fn a_cut_reports_the_very_generation_that_it_clears() {
    let mut document = document_of(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited));
    let later = ask(&mut document, run(1, 7)).state;
    let reports = document.handle(Request::Edit(Edit::Cut(Rect::UNIVERSE.into())), &Progress::default());
    assert_eq!(reports, [Report::Cut(later, Annotations::default(), Rect::UNIVERSE.into())]);
}

#[test]
fn clear_drops_the_notes_and_the_lineage_and_undo_brings_both_back() {
    let notes = Notes { name: "Glider".into(), ..Notes::default() };
    let source = Source { notes, ..source_of(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited)) };
    let mut document = Document::new(source, MemoryBudget::default());
    let cleared = ask(&mut document, Request::Clear);
    assert_eq!((cleared.name().as_str(), cleared.lineage, cleared.is_unsaved), ("Untitled", Lineage::Separate, false));
    let undone = ask(&mut document, Request::Undo);
    assert_eq!((undone.name().as_str(), undone.lineage), ("Glider", Lineage::Descended));
}

#[test]
fn cells_drawn_while_a_script_runs_land_on_its_result_and_not_in_its_past() {
    let start = drawn(GLIDER, 0, 0);
    let mut document = document_of(state_of(&start, Topology::Unlimited));
    let request = script(&mut document, "step(4)");
    let dot = drawn("X", 20, 20);
    ask(&mut document, Request::Edit(Edit::Paint(pattern_of(&dot), 1)));
    assert_eq!(cells_of(ask(&mut document, request).state.alive()), &drawn(GLIDER, 1, 1) | &dot);
    assert_eq!(cells_of(ask(&mut document, go_to(0)).state.alive()), start);
    assert_eq!(cells_of(ask(&mut document, Request::Undo).state.alive()), &start | &dot);
}

#[test]
fn sleep_gives_back_the_engine_and_loses_nothing() {
    let mut document = document_of(state_of(&drawn(GUN, 0, 0), Topology::Unlimited));
    let before = ask(&mut document, go_to(3000)).state;
    assert!(document.history.has_engine());
    ask(&mut document, Request::Sleep);
    assert!(!document.history.has_engine());
    ask(&mut document, Request::Back);
    assert_eq!(ask(&mut document, Request::Step).state, before);
}

#[test]
fn an_enclosure_that_was_undone_has_no_effect_on_reset() {
    let grid = bounded(Edges::Dead, 20, 20);
    let after_reset = |earlier: Vec<Request>| {
        let mut document = document_of(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited));
        for request in earlier.into_iter().chain([run(1, 4), Request::Edit(Edit::SetTopology(grid))]) {
            ask(&mut document, request);
        }
        ask(&mut document, Request::Reset).state
    };
    assert_eq!(after_reset(vec![Request::Edit(Edit::Enclose(grid)), Request::Undo]), after_reset(Vec::new()));
}
