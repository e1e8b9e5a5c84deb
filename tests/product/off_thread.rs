//! Work that depends on a pattern's size or rule must not run on the window's thread.
//!
//! Each test holds back the background jobs, and finds that the window goes on drawing without the result.

use egui::{Event, Key, Modifiers, PointerButton};

use crate::driver::*;

#[test]
fn a_thumbnail_under_the_pointer_is_stepped_by_one_job_at_a_time() {
    let mut petri = Driver::on_simple();
    petri.press("Library");
    let jobs = petri.jobs();
    petri.widget("Glider").hover();
    petri.harness.run_steps(60);
    assert_eq!(jobs.waiting(), 1);
    jobs.run(0);
    petri.harness.run_steps(60);
    assert_eq!(jobs.waiting(), 1);
    jobs.run(0);
    petri.harness.event(Event::PointerGone);
    petri.settle();
    petri.harness.run_steps(60);
    assert_eq!(jobs.waiting(), 0);
}

#[test]
fn the_next_step_is_explained_by_a_job() {
    let mut petri = Driver::on_simple();
    let jobs = petri.jobs();
    petri.harness.key_press(Key::N);
    petri.harness.run_steps(10);
    assert_eq!(jobs.waiting(), 1);
    let shapes_without_marks = petri.harness.output().shapes.len();
    petri.settle();
    assert!(petri.harness.output().shapes.len() > shapes_without_marks + 15);
}

#[test]
fn a_cells_reason_waits_for_its_job() {
    let mut petri = Driver::on_simple();
    petri.tap(Key::F6);
    petri.harness.event(Event::PointerMoved(petri.at((3, 2))));
    petri.harness.run_steps(10);
    assert!(!petri.shows("dies of loneliness"));
    petri.settle();
    petri.assert_shows("dies of loneliness");
}

#[test]
fn a_selection_is_shrunk_and_lifted_by_jobs() {
    let mut petri = Driver::on_simple();
    let jobs = petri.jobs();
    petri.key(CTRL, Key::A);
    petri.harness.key_press(Key::S);
    petri.harness.run_steps(10);
    petri.assert_shows("9 columns selected");
    petri.settle();
    petri.assert_shows("3 columns selected");

    let pos = petri.at((4, 2));
    petri.send(Event::PointerMoved(pos));
    petri.harness.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    petri.harness.run_steps(10);
    assert_eq!(jobs.waiting(), 1);
}

#[test]
fn a_size_that_is_accepted_before_the_count_cuts_nothing_off_unasked() {
    for (rows, is_resized) in [("1", false), ("4", true)] {
        let mut petri = Driver::on_simple();
        petri.menu(&["Edit", "World", "Resize…"]);
        petri.key(CTRL, Key::A);
        petri.harness.event(Event::Text(rows.into()));
        petri.harness.key_press(Key::Enter);
        petri.harness.run_steps(10);
        petri.assert_shows("Counting the cells that fit");
        petri.settle();
        petri.assert_cells(&BAR);
        assert_eq!(petri.title().starts_with('*'), is_resized);
        assert_eq!(petri.shows("This cuts off 3 live cells"), !is_resized);
    }
}

#[test]
fn a_typed_rule_is_parsed_by_a_job() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Edit", "World", "Rule…"]);
    petri.key(CTRL, Key::A);
    petri.harness.event(Event::Text("R501,C2,S1,B1".into()));
    petri.harness.run_steps(10);
    petri.assert_shows("Looking for this rule");
    petri.settle();
    petri.assert_shows("a range from 1 to 500");
}

#[test]
fn only_the_start_of_very_long_comments_is_laid_out() {
    let text = format!("{}#C The end\nx = 1, y = 1\no!", "#C One of very many lines.\n".repeat(20_000));
    let mut petri = Driver::on_file("long.rle", &text);
    petri.key(CTRL, Key::I);
    petri.assert_shows("too long to edit here");
    assert!(!petri.shows("The end"));
}
