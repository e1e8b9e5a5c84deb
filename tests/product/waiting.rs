//! What the user can still do while a script or a long jump is at work.

use std::fs;

use egui::Key;

use crate::driver::*;
use crate::keeping::after_a_signal;

/// Chaos on a torus, with no short cut to a far generation.
fn on_an_endless_jump() -> Driver {
    let mut petri =
        Launch::with_real_threads().on_file("seeds.rle", "x = 5, y = 3, rule = B2/S:T64,64\n2o2bo$obo$bo2bo!");
    petri.key(CTRL, Key::A);
    petri.key(CTRL, Key::G);
    petri.type_text("1e15");
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.shows("Going to generation"));
    petri
}

fn on_an_endless_script() -> Driver {
    let mut petri = Launch::with_real_threads().on_simple();
    petri.start_script("loop {}");
    petri.until(|petri| petri.shows("Running the script"));
    petri
}

fn until_shown(petri: &mut Driver, text: &str) {
    petri.until(|petri| petri.shows(text));
    petri.harness.run_steps(3);
}

#[test]
fn escape_cancels_a_jump_before_it_deselects() {
    let mut petri = on_an_endless_jump();
    petri.tap(Key::Escape);
    assert!(!petri.shows("Going to generation"));
    petri.assert_shows("64 columns selected");
}

#[test]
fn an_edit_during_a_jump_is_marked_and_kept_and_the_jump_goes_on() {
    let mut petri = on_an_endless_jump();
    petri.widget("Fill at random").click();
    petri.until(|petri| petri.title().starts_with('*') && petri.generation() > 0);
    until_shown(&mut petri, "Going to generation");
    assert_eq!(after_a_signal(&petri).title(), "*seeds.rle - Petri");
}

#[test]
fn opening_does_not_wait_for_a_jump() {
    let mut petri = on_an_endless_jump();
    fs::write(petri.path("simple.txt"), SIMPLE).unwrap();
    petri.drop_files(&["simple.txt"]);
    petri.assert_cells(&BAR);
    petri.key(CTRL, Key::Tab);
    petri.assert_shows("paused when you left this tab");
}

#[test]
fn an_edit_during_a_script_is_marked_kept_and_saved() {
    let mut petri = on_an_endless_script();
    petri.queue_click((0, 0));
    petri.until(|petri| petri.title().starts_with('*') && petri.shows("Population 4"));
    assert_eq!(after_a_signal(&petri).cells().len(), 4);
    petri.harness.key_press(Key::Space);
    until_shown(&mut petri, "A script is running");
    petri.harness.key_press_modifiers(CTRL, Key::S);
    until_shown(&mut petri, "Saved ");
    assert_eq!(petri.read("simple.txt"), SIMPLE.replacen('-', "X", 1));
}

#[test]
fn quitting_during_a_script_says_so_and_then_asks_about_the_edits() {
    let mut petri = on_an_endless_script();
    petri.queue_click((0, 0));
    petri.harness.key_press_modifiers(CTRL, Key::Q);
    until_shown(&mut petri, "A script is still running");
    petri.press("Stop the script");
    petri.press("Save changes");
    assert_eq!(petri.read("simple.txt"), SIMPLE.replacen('-', "X", 1));
}

/// The script cannot finish before the test waits for something.
fn on_a_held_script() -> Driver {
    let mut petri = Driver::first_start();
    fs::write(petri.path("simple.txt"), SIMPLE).unwrap();
    petri.start_script("clear(); set_cell(1, 1, true)");
    petri
}

#[test]
fn a_script_finishes_in_its_own_tab_when_another_is_opened() {
    let mut petri = on_a_held_script();
    petri.harness.key_press_modifiers(CTRL, Key::T);
    petri.frame();
    petri.drop_files(&["simple.txt"]);
    petri.assert_cells(&BAR);
    petri.press("Glider gun tab, unsaved");
    petri.assert_cells(&[(1, 1)]);
}

#[test]
fn quitting_waits_for_a_script_and_asks_about_its_result() {
    let mut petri = on_a_held_script();
    petri.harness.key_press_modifiers(CTRL, Key::Q);
    petri.frame();
    petri.assert_shows("A script is still running");
    petri.settle();
    petri.assert_shows("Save your changes?");
    petri.assert_cells(&[(1, 1)]);
}

#[test]
fn a_script_that_does_not_answer_stop_is_left_behind() {
    let mut petri = on_a_held_script();
    petri.harness.key_press(Key::Escape);
    petri.harness.run_steps(150);
    petri.assert_shows("The script was stopped");
}
