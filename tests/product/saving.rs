//! Saving never loses anything unasked, and asks at most one question.

use std::fs;

use egui::Key;

use crate::driver::*;

const QUESTION: &str = "Save as a new file?";

fn population_in(petri: &Driver, name: &str) -> u128 {
    petri::read(petri.read(name).as_bytes()).unwrap().world.population()
}

#[test]
fn an_edit_is_saved_with_no_question() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    petri.key(CTRL, Key::S);
    assert_eq!(petri.read("simple.txt"), SIMPLE.replacen('-', "X", 1));
    assert_eq!(petri.title(), "simple.txt - Petri");
}

#[test]
fn a_stepped_and_wrapped_grid_takes_one_question_and_stays_a_grid() {
    let mut petri = Driver::on_simple();
    for button in ["Step", "Wrap", "Save"] {
        petri.press(button);
    }
    petri.assert_shows("holds generation 0");
    petri.tap(Key::Enter);
    petri.assert_shows("does not record the wrap edges");
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    assert!(petri.read("simple-gen1.txt").contains("5\n9\n---------\n----X----\n"));

    for button in ["Step", "Save", "Save as new file"] {
        petri.press(button);
    }
    assert_eq!(petri.title(), "simple-gen2.txt - Petri");
}

#[test]
fn a_file_that_held_more_than_was_opened_is_not_replaced_unasked() {
    for (name, text, new_name) in [
        ("outside.rle", "x = 9, y = 1, rule = B3/S23:P4,2\n9o!", "outside-2.rle"),
        ("long.txt", "1\n3\n-XXXX\n", "long-2.txt"),
        ("log.txt", "2\n3\n-X-\n-X-\nt)ick? t\n---\nXX-\n", "log-2.txt"),
    ] {
        let mut petri = Driver::on_file(name, text);
        if name == "long.txt" {
            petri.press("Open");
        }
        let mut petri = petri.restart();
        petri.key(CTRL, Key::S);
        petri.assert_shows("holds more than Petri took");
        petri.tap(Key::Enter);
        assert_eq!(petri.read(name), text);
        assert_eq!(population_in(&petri, new_name), petri.cells().len() as u128);
    }
}

#[test]
fn enter_on_closing_does_not_put_generation_0_over_a_saved_edit() {
    let mut petri = Driver::on_simple();
    petri.press("Step");
    petri.click((0, 0));
    petri.key(CTRL_SHIFT, Key::S);
    petri.enter("mine.txt");
    petri.press("Reset");
    petri.key(CTRL, Key::W);
    petri.tap(Key::Enter);
    assert_eq!(petri.title(), "Untitled - Petri");
    assert_eq!(population_in(&petri, "mine.txt"), 4);
    assert_eq!(petri.read("mine-gen0.txt"), SIMPLE);
}

#[test]
fn closing_saves_the_drawing_and_not_what_a_run_made_of_it() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    petri.press("Step");
    petri.key(CTRL, Key::W);
    petri.press("Save changes");
    assert_eq!(petri.read("simple.txt"), SIMPLE.replacen('-', "X", 1));
}

#[test]
fn a_file_is_not_emptied_unasked() {
    let mut petri = Driver::on_simple();
    petri.press("Clear");
    petri.key(CTRL, Key::S);
    petri.assert_shows("before the world was cleared");
    petri.press("Cancel");
    for (modifiers, key) in [(CTRL, Key::Z), (CTRL, Key::A), (egui::Modifiers::NONE, Key::Delete), (CTRL, Key::S)] {
        petri.key(modifiers, key);
    }
    petri.assert_shows("no live cells");
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    petri.press("Replace");
    assert_eq!(population_in(&petri, "simple.txt"), 0);
}

#[test]
fn a_drawing_made_after_clear_has_nothing_of_the_old_name_or_notes() {
    let mut petri = Driver::first_start();
    petri.press("Clear");
    petri.click((9, 5));
    assert_eq!(petri.title(), "*Untitled - Petri");
    petri.key(CTRL, Key::S);
    petri.tap(Key::Enter);
    assert!(!petri.read("Untitled.rle").contains("gun"));
}

#[test]
fn an_edit_that_was_rewound_past_is_not_left_out_in_silence() {
    let mut petri = Driver::on_file("bar.rle", "3o!");
    petri.tap(Key::Space);
    petri.click((0, 0));
    petri.tap(Key::Backspace);
    petri.key(CTRL, Key::S);
    petri.assert_shows("You edited generation 1");
    petri.tap(Key::Enter);
    assert_eq!(population_in(&petri, "bar-gen1.rle"), 4);
    assert_eq!(petri.read("bar.rle"), "3o!");
}

#[test]
fn a_rule_that_the_format_cannot_hold_is_saved_as_rle() {
    let mut petri = Driver::on_simple();
    petri.press("World settings");
    petri.press("Rule: Life · B3/S23");
    petri.enter("B36/S23");
    petri.key(CTRL, Key::S);
    petri.assert_shows("cannot hold the rule B36/S23");
    petri.tap(Key::Enter);
    assert!(petri.read("simple.rle").contains("B36/S23"));
}

#[test]
fn save_as_goes_by_the_extension() {
    let mut petri = Driver::on_simple();
    let mut save_as = |name: &str, answer: Option<&str>| {
        petri.key(CTRL_SHIFT, Key::S);
        petri.enter(name);
        assert_eq!(petri.shows(QUESTION), answer.is_some());
        if let Some(answer) = answer {
            petri.press(answer);
        }
    };
    save_as("plain", None);
    save_as("odd.png", Some("Save as new file"));
    save_as("simple.txt", Some("Replace"));
    save_as("small.mc.gz", None);
    save_as("no folder/x.rle", None);
    petri.assert_shows("was not saved");
    assert_eq!([petri.read("plain.txt"), petri.read("odd.png.txt")], [SIMPLE; 2]);
    let compressed = fs::read(petri.path("small.mc.gz")).unwrap();
    assert_eq!(compressed[0], 0x1f);
    assert_eq!(petri::read(&compressed[..]).unwrap().format, petri::Format::Macrocell);
}

#[test]
fn a_chosen_format_holds_for_a_name_with_no_extension() {
    let mut petri = Driver::on_simple();
    petri.menu(&["File", "Other ways to save", "RLE…"]);
    petri.enter("bar");
    assert!(petri.read("bar.rle").contains("3o"));
}

#[test]
fn a_saved_edit_is_not_replaced_by_the_same_generation_without_it() {
    let mut petri = Driver::on_simple();
    petri.press("Step");
    petri.click((0, 0));
    petri.key(CTRL_SHIFT, Key::S);
    petri.enter("mine.txt");
    petri.press("Reset");
    petri.press("Step");
    petri.key(CTRL, Key::S);
    petri.assert_shows("holds an edit that this world no longer has");
    petri.press("Cancel");
    petri.key(CTRL, Key::W);
    petri.tap(Key::Enter);
    assert_eq!(population_in(&petri, "mine.txt"), 4);
}

#[test]
fn a_change_of_edges_does_not_hide_the_drawing_from_closing() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    for button in ["Step", "Step", "Wrap", "Step"] {
        petri.press(button);
    }
    petri.key(CTRL, Key::W);
    petri.press("Save changes");
    assert_eq!(petri.read("simple.txt"), SIMPLE.replacen('-', "X", 1));
}

#[test]
fn a_change_made_while_the_question_is_up_is_not_overwritten() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    petri.key(CTRL, Key::W);
    fs::write(petri.path("simple.txt"), "1\n1\nX\n").unwrap();
    petri.press("Save changes");
    petri.assert_shows("just changed it");
    assert_eq!(petri.read("simple.txt"), "1\n1\nX\n");
}

#[test]
fn a_tab_whose_file_another_tab_has_replaced_is_unsaved() {
    let mut petri = Driver::on_files(&[("dot.rle", "o!"), ("bar.rle", "3o!")]);
    petri.key(CTRL_SHIFT, Key::S);
    petri.enter("dot.rle");
    petri.press("Replace");
    assert_eq!(petri.title(), "dot.rle - Petri");
    petri.key(CTRL, Key::Tab);
    assert_eq!(petri.title(), "*dot.rle - Petri");
}

#[test]
fn saving_what_a_run_made_of_a_drawing_offers_to_save_the_drawing_too() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    for button in ["Step", "Save", "Save as new file", "Save that too"] {
        petri.press(button);
    }
    petri.tap(Key::Enter);
    assert_eq!(petri.read("simple-gen0.txt"), SIMPLE.replacen('-', "X", 1));
}

#[test]
fn a_drawing_that_has_died_out_is_saved_in_place_of_an_empty_world() {
    let mut petri = Driver::first_start();
    petri.key(CTRL, Key::T);
    petri.click((0, 0));
    petri.press("Step");
    petri.press("Save");
    petri.enter("dot.rle");
    petri.assert_shows("would be empty");
    petri.tap(Key::Enter);
    assert_eq!(population_in(&petri, "dot.rle"), 1);
}

#[test]
fn the_offer_to_save_a_drawing_goes_when_the_drawing_does() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    for button in ["Step", "Save", "Save as new file", "Clear"] {
        petri.press(button);
    }
    assert!(!petri.shows("Save that too"));
}

#[test]
fn cells_too_far_out_for_golly_are_offered_macrocell() {
    let mut petri = Driver::on_file("far.rle", "#CXRLE Pos=1000000001,0\no!");
    petri.key(CTRL, Key::S);
    petri.assert_shows("Golly would put them elsewhere");
    petri.tap(Key::Enter);
    assert!(petri.read("far.mc").starts_with("[M2]"));
}

/// The test runs itself again in a process that has no portal and no zenity, so that the system's dialog fails.
#[test]
#[cfg(target_os = "linux")]
fn a_save_that_is_taken_up_again_pauses_a_run_that_was_started_meanwhile() {
    const IN_OWN_PROCESS: &str = "PETRI_TEST_HAS_NO_DIALOG";
    if std::env::var_os(IN_OWN_PROCESS).is_none() {
        let empty = tempfile::tempdir().unwrap();
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_save_that_is_taken_up_again")
            .env(IN_OWN_PROCESS, "1")
            .env("PATH", empty.path())
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", empty.path().display()))
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }

    let mut launch = Launch::simulated();
    launch.options.uses_system_dialog = true;
    let mut petri = launch.on_simple();
    petri.key(CTRL_SHIFT, Key::S);
    petri.assert_shows("No file was chosen");
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 2);
    petri.widget("Type a path").click();
    petri.until(|petri| petri.shows("File path"));
    assert!(!petri.shows("Pause"));
    petri.settle();
    let generation = petri.generation();
    petri.enter("later.rle");
    assert_eq!((petri.title(), petri.generation()), ("later.rle - Petri", generation));
}
