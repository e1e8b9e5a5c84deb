use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, ViewportCommand};

use crate::driver::*;

const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

#[test]
fn open_asks_again_until_a_file_opens() {
    let mut petri = Driver::first_start();
    fs::write(petri.path("letter"), "Dear class").unwrap();
    fs::create_dir(petri.path("program")).unwrap();
    fs::write(petri.path("program/my colony"), SIMPLE.replace("---XXX---", "---XXX--?")).unwrap();
    petri.press("Open…");
    petri.assert_shows("no file dialog");
    petri.enter("nothing.txt");
    petri.assert_shows("“nothing.txt” could not be opened. There is no such file");
    petri.enter("letter");
    petri.assert_shows("no pattern in it");
    assert_eq!(petri.cells().len(), 36);
    petri.enter("my colony");
    petri.assert_cells(&BAR);
    petri.assert_shows("Line 5: “?”");
}

#[test]
fn a_missing_file_on_the_command_line_is_asked_about_and_can_be_cancelled() {
    let mut petri = Driver::start_in(tempfile::tempdir().unwrap(), Some("gone.txt"));
    petri.assert_shows("“gone.txt” could not be opened");
    petri.assert_shows("Browse…");
    petri.tap(Key::Escape);
    assert!(!petri.shows("gone.txt"));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn dropped_files_the_clipboard_and_recent_files_open() {
    let mut petri = Driver::on_simple();
    let path = petri.path("dot.cells");
    fs::write(&path, "O").unwrap();
    petri.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    petri.settle();
    petri.assert_cells(&[(0, 0)]);

    petri.harness.key_press_modifiers(CTRL_SHIFT, Key::O);
    petri.send(Event::Paste("xs4_33".into()));
    assert_eq!(petri.cells().len(), 4);
    petri.menu(&["File", "Open Recent", "simple.txt"]);
    petri.assert_cells(&BAR);
}

#[test]
fn unsaved_edits_are_asked_about_before_they_are_replaced() {
    let mut petri = Driver::on_simple();
    petri.click((0, 0));
    petri.key(CTRL, Key::O);
    petri.press("Cancel");
    assert_eq!(petri.title(), "*Simple bar - Petri");
    petri.menu(&["File", "Examples", "Glider"]);
    petri.press("Save changes");
    assert_eq!((petri.title(), petri.read("simple.txt")), ("Glider - Petri", SIMPLE.replacen('-', "X", 1)));
}

#[test]
fn save_asks_before_it_would_lose_the_start_or_the_edges() {
    let mut petri = Driver::on_simple();
    petri.press("Step");
    petri.press("Wrap");
    petri.press("Save");
    petri.assert_shows("holds generation 0");
    petri.press("Replace");
    petri.assert_shows("cannot hold the wrap edges");
    petri.press("Save as RLE");
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    assert!(petri.read("simple.rle").contains("rule = B3/S23:T9,5"));
}

#[test]
fn an_edit_that_was_rewound_past_is_not_left_out_in_silence() {
    let mut petri = Driver::on_file("bar.rle", "3o!");
    petri.tap(Key::Space);
    petri.click((0, 0));
    petri.tap(Key::Backspace);
    petri.menu(&["File", "Examples", "Glider"]);
    for answer in ["Save changes", "Save the last edit instead", "Replace"] {
        petri.press(answer);
    }
    assert_eq!(
        (petri.title(), petri::read(petri.read("bar.rle").as_bytes()).unwrap().world.population()),
        ("Glider - Petri", 4)
    );
}

#[test]
fn save_as_goes_by_the_extension() {
    let mut petri = Driver::on_simple();
    let mut save_as = |name: &str, answer: Option<&str>| {
        petri.key(CTRL_SHIFT, Key::S);
        petri.enter(name);
        if let Some(answer) = answer {
            petri.press(answer);
        }
    };
    save_as("plain", None);
    save_as("odd.png", Some("Save with that name"));
    save_as("simple.txt", Some("Replace"));
    save_as("small.mc.gz", None);
    save_as("no folder/x.rle", None);
    petri.assert_shows("was not saved");
    assert_eq!([petri.read("plain.txt"), petri.read("odd.png.txt")], [SIMPLE; 2]);
    let compressed = fs::read(petri.path("small.mc.gz")).unwrap();
    assert_eq!((compressed[0], petri::read(&compressed[..]).unwrap().format), (0x1f, petri::Format::Macrocell));
}

#[test]
fn notes_are_edited_and_saved_while_keys_stay_in_the_text() {
    let mut petri = Driver::on_file("bar.rle", "3o!");
    petri.menu(&["View", "Notes"]);
    petri.press("Name");
    petri.type_text("A");
    petri.tap(Key::Space);
    petri.type_text("+");
    assert_eq!((petri.title(), petri.generation()), ("*A+ - Petri", 0));
    petri.key(CTRL, Key::S);
    assert!(petri.read("bar.rle").starts_with("#N A+\n"));
}

#[test]
fn a_file_changed_on_disk_is_offered_for_reloading() {
    let mut petri = Driver::on_simple();
    fs::write(petri.path("simple.txt"), "1\n2\n-X\n").unwrap();
    petri.until(|petri| petri.shows("has changed on disk"));
    petri.settle();
    petri.press("Reload");
    petri.assert_cells(&[(1, 0)]);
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
    assert_eq!((petri.title(), petri.cells().len(), petri.at((0, 0))), ("*Simple bar - Petri", 4, place));
    petri.assert_shows("30 generations/s");
    petri.key(CTRL, Key::Q);
    petri.press("Don't save");
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    assert_eq!(petri.restart().title(), "Glider gun - Petri");
}

#[test]
fn the_window_stays_open_if_edits_cannot_be_kept_after_all() {
    let mut petri = Driver::on_simple();
    fs::remove_dir_all(petri.path("data/recovery")).unwrap();
    petri.click((0, 0));
    petri.key(CTRL, Key::Q);
    // Unless a write has failed already.
    if petri.shows("Keep for next time") {
        petri.press("Keep for next time");
    }
    petri.until(|petri| petri.shows("could not be written") && !petri.shows("Keep for next time"));
    petri.assert_shows("Save your changes?");
}
