use std::fs;

use egui::Key;

use crate::driver::*;

const DOT: (&str, &str) = ("dot.cells", "O");

fn on_two_files() -> Driver {
    Driver::on_files(&[DOT, ("simple.txt", SIMPLE)])
}

#[test]
fn opening_replaces_the_untouched_welcome_world_and_after_that_adds_tabs_unasked() {
    let mut petri = Driver::first_start();
    fs::write(petri.path("simple.txt"), SIMPLE).unwrap();
    fs::write(petri.path(DOT.0), DOT.1).unwrap();
    petri.tap(Key::Space);
    petri.key(CTRL, Key::O);
    petri.enter("simple.txt");
    assert!(petri.tabs().is_empty());
    petri.click((0, 0));
    petri.drop_files(&["missing", DOT.0]);
    petri.assert_shows("“missing” could not be opened");
    assert_eq!(petri.tabs(), ["simple.txt*", "dot.cells"]);
    assert_eq!(petri.title(), "dot.cells - Petri");
}

#[test]
fn a_welcome_world_that_was_drawn_on_stays() {
    let mut petri = Driver::first_start();
    petri.click((9, 12));
    petri.menu(&["File", "Examples", "Glider"]);
    assert_eq!(petri.tabs(), ["Glider gun*", "Glider"]);
}

#[test]
fn each_tab_has_its_own_view_timeline_and_undo() {
    let mut petri = on_two_files();
    petri.tap(Key::Space);
    petri.tap(Key::ArrowLeft);
    let place = petri.at((0, 0));
    petri.key(CTRL, Key::Tab);
    assert_eq!(petri.generation(), 0);
    petri.key(CTRL, Key::Z);
    petri.assert_shows("nothing to undo");
    petri.press("simple.txt tab");
    assert_eq!(petri.at((0, 0)), place);
    petri.assert_cells(&UPRIGHT_BAR);
    petri.key(CTRL, Key::Z);
    petri.assert_cells(&BAR);
    petri.key(CTRL_SHIFT, Key::Tab);
    assert_eq!(petri.title(), "dot.cells - Petri");
}

#[test]
fn a_hidden_tab_pauses() {
    let mut petri = on_two_files();
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 2);
    petri.key(CTRL, Key::Tab);
    petri.key(CTRL, Key::Tab);
    assert!(!petri.shows("Pause"));
}

#[test]
fn only_closing_asks_and_the_last_tab_leaves_a_blank_one() {
    let mut petri = on_two_files();
    petri.click((0, 0));
    petri.key(CTRL, Key::T);
    assert_eq!(petri.tabs(), ["dot.cells", "simple.txt*", "Untitled"]);
    petri.key(CTRL, Key::W);
    petri.press("Close dot.cells");
    petri.key(CTRL, Key::W);
    petri.press("Cancel");
    assert_eq!(petri.title(), "*simple.txt - Petri");
    petri.key(CTRL, Key::W);
    petri.press("Don't save");
    assert_eq!(petri.title(), "Untitled - Petri");
    assert!(petri.tabs().is_empty());
    assert_eq!(petri.read("simple.txt"), SIMPLE);
}

#[test]
fn library_clicks_share_one_tab_until_it_is_edited() {
    let mut petri = Driver::on_simple();
    petri.press("Library");
    petri.press("Glider");
    petri.tap(Key::Space);
    petri.press("simple.txt tab");
    petri.menu(&["File", "Examples", "Across the edge"]);
    assert_eq!(petri.tabs(), ["simple.txt", "Across the edge"]);
    petri.click((2, 0));
    petri.press("Glider");
    assert_eq!(petri.tabs(), ["simple.txt", "Across the edge*", "Glider"]);
}

#[test]
fn a_library_spaceship_stays_still_under_the_pencil_and_its_settings_stay_in_its_tab() {
    let mut petri = Driver::on_simple();
    petri.press("Library");
    petri.press("Glider");
    petri.assert_shows("8 generations/s");
    let place = petri.at((0, 0));
    petri.click((6, 6));
    petri.harness.run_steps(60);
    assert_eq!(petri.at((0, 0)), place);
    petri.key(CTRL, Key::G);
    petri.enter("400");
    petri.until(|petri| petri.at((0, 0)) != place);

    fs::write(petri.path("glider.rle"), "bo$2bo$3o!").unwrap();
    petri.drop_files(&["glider.rle"]);
    petri.assert_shows("20 generations/s");
    petri.key(CTRL, Key::G);
    petri.enter("400");
    petri.assert_shows("Cells off-screen");
}

#[test]
fn a_file_that_is_already_open_is_brought_forward_by_any_of_its_names() {
    let mut petri = on_two_files();
    petri.click((0, 0));
    fs::create_dir(petri.path("other")).unwrap();
    fs::write(petri.path(DOT.0), "OO").unwrap();
    petri.drop_files(&[DOT.0]);
    petri.assert_cells(&[(0, 0), (1, 0)]);
    petri.drop_files(&["other/../simple.txt"]);
    assert_eq!(petri.title(), "*simple.txt - Petri");
    assert_eq!(petri.tabs(), ["dot.cells", "simple.txt*"]);
}

#[test]
fn quitting_asks_about_each_unsaved_tab_and_a_cancel_discards_nothing() {
    let mut petri = on_two_files();
    petri.click((0, 0));
    petri.key(CTRL, Key::Tab);
    petri.click((2, 0));
    petri.key(CTRL, Key::Q);
    petri.press("Don't save");
    petri.press("Cancel");
    assert_eq!(petri.tabs(), ["dot.cells*", "simple.txt*"]);
    petri.key(CTRL, Key::Q);
    petri.press("Don't save");
    petri.press("Keep for next time");
    let petri = petri.restart();
    assert_eq!(petri.title(), "*dot.cells - Petri");
    assert!(petri.tabs().is_empty());
}

#[test]
fn a_restart_brings_all_tabs_back_in_order() {
    let mut petri = on_two_files();
    petri.press("Library");
    petri.click((0, 0));
    petri.press("Glider");
    petri.press("simple.txt tab, unsaved");
    let mut petri = petri.restart();
    assert_eq!(petri.tabs(), ["dot.cells", "simple.txt*", "Glider"]);
    assert_eq!(petri.cells().len(), 4);
    petri.menu(&["File", "Examples", "Across the edge"]);
    assert_eq!(petri.tabs(), ["dot.cells", "simple.txt*", "Across the edge"]);
}

#[test]
fn tabs_of_one_name_are_told_apart_and_each_saves_beside_its_own_file() {
    let mut petri = Driver::first_start();
    for folder in ["a", "b"] {
        fs::create_dir(petri.path(folder)).unwrap();
        fs::write(petri.path(folder).join("life.txt"), SIMPLE).unwrap();
    }
    petri.drop_files(&["a/life.txt", "b/life.txt"]);
    petri.key(CTRL, Key::T);
    petri.key(CTRL, Key::T);
    assert_eq!(petri.tabs(), ["life.txt in a", "life.txt in b", "Untitled", "Untitled 2"]);
    assert_eq!(petri.title(), "Untitled 2 - Petri");
    petri.key(CTRL, Key::Tab);
    petri.key(CTRL_SHIFT, Key::S);
    petri.enter("copy");
    assert_eq!(petri.read("a/copy.txt"), SIMPLE);
}

#[test]
fn quitting_names_each_tab_as_the_strip_does() {
    let mut petri = Launch::with_real_threads().on_simple();
    for _ in 0..3 {
        petri.key(CTRL, Key::T);
    }
    petri.click((0, 0));
    petri.key(CTRL, Key::Q);
    petri.assert_shows("“Untitled 3” has edits that are not saved.");
    petri.press("Cancel");
    petri.start_script("loop {}");
    petri.harness.key_press_modifiers(CTRL, Key::Q);
    petri.until(|petri| petri.shows("waiting for the script in “Untitled 3”"));
}
