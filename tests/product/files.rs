use std::fs;

use egui::{Event, Key};

use crate::driver::*;

#[test]
fn open_asks_again_until_a_file_opens() {
    let mut petri = Driver::first_start();
    fs::write(petri.path("letter"), "Dear class").unwrap();
    fs::create_dir(petri.path("program")).unwrap();
    fs::write(petri.path("program/my colony"), SIMPLE.replace("---XXX---", "---XXX--?")).unwrap();
    petri.press("Open…");
    petri.enter("nothing.txt");
    petri.assert_shows("“nothing.txt” could not be opened. There is no such file");
    petri.enter("letter");
    petri.assert_shows("no pattern in it");
    assert_eq!(petri.cells().len(), 36);
    petri.enter("my colony");
    petri.assert_shows("Line 5: “?”");
    petri.press("Open");
    petri.assert_cells(&BAR);
}

#[test]
fn the_file_menu_takes_a_typed_path_without_the_systems_dialog() {
    let mut launch = Launch::simulated();
    launch.options.uses_system_dialog = true;
    let mut petri = launch.first_start();
    fs::write(petri.path("simple.txt"), SIMPLE).unwrap();
    petri.menu(&["File", "Other ways to open", "Open by path…"]);
    petri.enter("simple.txt");
    petri.assert_cells(&BAR);
    petri.menu(&["File", "Other ways to save", "Save by path…"]);
    petri.enter("copy.txt");
    assert_eq!(petri.read("copy.txt"), SIMPLE);
}

#[test]
fn a_missing_file_on_the_command_line_is_asked_about_and_can_be_cancelled() {
    let mut petri = Driver::start_in(tempfile::tempdir().unwrap(), &["gone.txt"]);
    petri.assert_shows("“gone.txt” could not be opened");
    petri.assert_shows("Browse…");
    petri.tap(Key::Escape);
    assert!(!petri.shows("gone.txt"));
}

#[test]
fn dropped_files_the_clipboard_and_recent_files_open() {
    let mut petri = Driver::on_simple();
    fs::write(petri.path("dot.cells"), "O").unwrap();
    petri.drop_files(&["dot.cells"]);
    petri.assert_cells(&[(0, 0)]);

    // The clipboard answers before a person has let go of Ctrl and Shift.
    let press = Event::Key { key: Key::O, physical_key: None, pressed: true, repeat: false, modifiers: CTRL_SHIFT };
    petri.harness.input_mut().events.extend([Event::ModifiersChanged(CTRL_SHIFT), press]);
    petri.harness.step();
    petri.send(Event::Paste("xs4_33".into()));
    petri.send(Event::ModifiersChanged(egui::Modifiers::NONE));
    assert_eq!((petri.cells().len(), petri.tabs().len()), (4, 3));
    petri.menu(&["File", "Open recent", "simple.txt"]);
    petri.assert_cells(&BAR);
}

#[test]
fn notes_are_edited_and_saved_while_keys_stay_in_the_text() {
    let mut petri = Driver::on_file("bar.rle", "3o!");
    petri.menu(&["View", "Pages and tabs", "Notes"]);
    petri.press("Name");
    petri.type_text("A");
    petri.tap(Key::Space);
    petri.type_text("+");
    assert_eq!((petri.title(), petri.generation()), ("*bar.rle - Petri", 0));
    petri.key(CTRL, Key::S);
    assert!(petri.read("bar.rle").starts_with("#N A+\n"));
}

#[test]
fn a_file_changed_on_disk_is_offered_for_reloading() {
    let mut petri = Launch::with_real_threads().on_simple();
    fs::write(petri.path("simple.txt"), "1\n2\n-X\n").unwrap();
    petri.until(|petri| petri.shows("has changed on disk"));
    petri.settle();
    petri.press("Reload");
    petri.assert_cells(&[(1, 0)]);
    petri.key(CTRL, Key::Z);
    petri.assert_cells(&BAR);
}

#[test]
fn a_reload_that_waits_behind_a_save_keeps_to_its_own_tab() {
    let mut petri = Driver::on_files(&[("dot.cells", "O"), ("simple.txt", SIMPLE)]);
    petri.click((0, 0));
    // Opening the file again brings up a notice with a Reload button.
    petri.drop_files(&["simple.txt"]);
    petri.harness.key_press_modifiers(CTRL, Key::S);
    // This stops once the file is written but before the window has heard of that, so the reload has to wait.
    let is_written = (0..10).any(|_| {
        petri.frame();
        petri.run_waiting_jobs();
        petri.read("simple.txt") != SIMPLE
    });
    assert!(is_written);
    for name in ["Reload", "dot.cells tab"] {
        petri.widget(name).click_accesskit();
        petri.frame();
    }
    fs::write(petri.path("simple.txt"), "1\n2\n-X\n").unwrap();
    petri.frame();
    assert_eq!(petri.title(), "dot.cells - Petri");

    petri.settle();
    assert_eq!(petri.tabs(), ["dot.cells", "simple.txt"]);
    petri.assert_cells(&[(1, 0)]);
    petri.press("dot.cells tab");
    petri.assert_cells(&[(0, 0)]);
}

#[test]
fn a_deleted_file_gets_a_notice_and_counts_as_unsaved() {
    let mut petri = Launch::with_real_threads().on_simple();
    fs::remove_file(petri.path("simple.txt")).unwrap();
    petri.until(|petri| petri.shows("has been deleted") && petri.title() == "*simple.txt - Petri");
    petri.key(CTRL, Key::S);
    assert_eq!(petri.read("simple.txt"), SIMPLE);
    assert!(!petri.shows("has been deleted"));
}

#[test]
fn a_new_grid_is_typed_as_rows_tab_columns_even_from_an_unlimited_world() {
    let mut petri = Driver::first_start();
    petri.press("World settings");
    petri.key(CTRL, Key::N);
    petri.type_text("12");
    petri.tap(Key::Tab);
    petri.type_text("20");
    petri.tap(Key::Enter);
    petri.assert_shows("Size: 12 × 20");
}

#[test]
fn a_post_with_several_patterns_lets_the_user_choose_whether_opened_or_pasted() {
    let post = "x = 3, y = 1\n3o!\nand\n#N Block\nx = 2, y = 2\n2o$2o!";
    let mut petri = Driver::on_file("post.txt", post);
    petri.assert_shows("There are 2 patterns");
    petri.tap(Key::ArrowDown);
    petri.tap(Key::Enter);
    assert_eq!(petri.title(), "Block - Petri");

    petri.send(Event::Paste(post.into()));
    petri.press("Paste");
    petri.click((4, 5));
    assert_eq!(petri.cells().len(), 4 + 3);

    petri.harness.input_mut().events.push(Event::ModifiersChanged(CTRL_SHIFT));
    petri.send(Event::Paste(post.into()));
    petri.send(Event::ModifiersChanged(egui::Modifiers::NONE));
    petri.press("Paste");
    assert!(petri.title().contains("Block"), "{}", petri.title());
}

#[test]
fn a_zip_is_searched_for_a_pattern_or_added_to_the_library() {
    let mut petri = Driver::first_start();
    let mut zip = zip::ZipWriter::new(fs::File::create(petri.path("all.zip")).unwrap());
    for length in 1..=30 {
        zip.start_file(format!("rows/row{length}.rle"), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, format!("{length}o!").as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    petri.drop_files(&["all.zip"]);
    petri.enter("row27");
    assert_eq!(petri.cells().len(), 27);

    petri.drop_files(&["all.zip"]);
    petri.press("Add all to the Library");
    petri.harness.run_steps(30);
    petri.press("row1.rle");
    assert_eq!(petri.tabs(), ["row27", "row1"]);
}
