//! What outlives the window: recovery copies and settings.

use std::fs;
use std::io::Write;

use egui::{Key, ViewportCommand};

use crate::driver::*;

fn copies(petri: &Driver) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(petri.path("data/recovery")).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "recovery")).collect()
}

/// The window that a start would show if `petri` were ended by a signal now.
pub fn after_a_signal(petri: &Driver) -> Driver {
    petri.harness.state().last_writes().unwrap()();
    let folder = tempfile::tempdir().unwrap();
    let recovery = folder.path().join("data/recovery");
    fs::create_dir_all(&recovery).unwrap();
    for copy in copies(petri) {
        fs::copy(&copy, recovery.join(copy.file_name().unwrap())).unwrap();
    }
    Driver::start_in(folder, &[])
}

#[test]
fn closing_asks_and_kept_edits_come_back_unsaved_with_the_view_and_settings() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    petri.type_text("+");
    petri.tap(Key::ArrowLeft);
    let place = petri.at((0, 0));
    let viewport = petri.harness.input_mut().viewports.values_mut().next().unwrap();
    viewport.events.push(egui::ViewportEvent::Close);
    petri.frame();
    assert!(
        petri
            .harness
            .output()
            .viewport_output
            .values()
            .any(|output| output.commands.contains(&ViewportCommand::CancelClose))
    );
    petri.settle();
    petri.press("Keep for next time");

    let mut petri = petri.restart();
    assert_eq!((petri.title(), petri.cells().len(), petri.at((0, 0))), ("*simple.txt - Petri", 4, place));
    petri.assert_shows("30 generations/s");
    petri.key(CTRL, Key::Q);
    petri.press("Don't save");
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    assert_eq!(petri.restart().title(), "Glider gun - Petri");
}

#[test]
fn a_signal_does_not_wait_for_the_next_autosave() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    assert_eq!(after_a_signal(&petri).cells().len(), 4);
}

#[test]
fn opening_a_file_after_a_crash_shows_its_unsaved_edits_and_offers_the_file_too() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    let mut petri = petri.restart_on(&["simple.txt"]);
    assert_eq!(petri.title(), "*simple.txt - Petri");
    assert_eq!(petri.cells().len(), 4);
    petri.press("Reload");
    petri.assert_cells(&BAR);
}

#[test]
fn opening_one_file_again_and_again_starts_it_afresh_and_leaves_one_copy() {
    let mut petri = Driver::on_simple();
    for _ in 0..3 {
        petri.tap(Key::Space);
        petri = petri.restart_on(&["simple.txt"]);
        petri.assert_cells(&BAR);
    }
    assert_eq!(copies(&petri.restart()).len(), 1);
}

#[test]
fn a_release_1_copy_comes_back_as_a_tab() {
    let header = concat!(
        "Petri recovery 1\n",
        r#"{"is_unsaved":true,"view":{"centre":[4,2],"fraction":[0.5,0.5],"zoom":40.0},"file":null,"name":"Dot","#,
        r#""author":"","comments":"","rule":"B3/S23","edges":"dead","size":[5,9],"generation":0,"later_generation":null}"#,
        "\n",
    );
    let one_tile = [&[6][..], &[0; 32], &[1, 1], &[0; 511]].concat();
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/recovery")).unwrap();
    let file = fs::File::create(folder.path().join("data/recovery/00000000000000aa.recovery")).unwrap();
    let mut copy = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    copy.write_all(&[header.as_bytes(), &one_tile].concat()).unwrap();
    copy.finish().unwrap();

    let petri = Driver::start_in(folder, &[]);
    assert_eq!(petri.title(), "*Dot - Petri");
    petri.assert_cells(&[(0, 0)]);
}

#[test]
fn the_window_stays_open_if_edits_cannot_be_kept_after_all() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/recovery"), "not a folder").unwrap();
    let mut petri = Driver::start_in(folder, &[]);
    petri.click((9, 12));
    petri.key(CTRL, Key::Q);
    // Unless a write has failed already.
    if petri.shows("Keep for next time") {
        petri.press("Keep for next time");
    }
    petri.until(|petri| petri.shows("could not be written") && !petri.shows("Keep for next time"));
    petri.assert_shows("Save your changes?");
}

#[test]
fn settings_that_could_not_be_written_are_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("data"), "not a folder").unwrap();
    let mut petri = Launch::with_real_threads().start_in(folder, &[]);
    petri.type_text("+");
    petri.until(|petri| petri.shows("The settings could not be saved"));
    fs::remove_file(petri.path("data")).unwrap();
    petri.until(|petri| !petri.shows("The settings could not be saved"));
    assert!(petri.read("data/settings.json").contains(r#""speed": 30"#));
}

#[test]
fn the_starting_cells_outlive_an_edit_during_a_run_and_two_restarts() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    let drawing = petri.cells();
    petri.press("Step");
    petri.click((8, 4));
    let mut petri = petri.restart();
    petri.press("Step");
    let mut petri = petri.restart();
    petri.press("Reset");
    assert_eq!(petri.cells(), drawing);
}
