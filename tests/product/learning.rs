use egui::Key;

use crate::driver::*;

#[test]
fn the_introduction_plays_to_its_end_in_one_tab() {
    let mut petri = Driver::first_start();
    petri.press("Learn it in one minute");
    for (title, steps, population, conclusion) in [
        ("1 of 6 · A lone cell dies", 1, 0, "With fewer it dies"),
        ("2 of 6 · Three cells blink", 2, 3, "all change together"),
        ("3 of 6 · Four cells stay", 1, 4, "Nothing is born"),
    ] {
        petri.assert_shows(title);
        petri.assert_shows("Is born: exactly 3");
        for _ in 0..steps {
            assert!(!petri.shows(conclusion));
            petri.press("Lesson: Step");
        }
        petri.assert_shows(conclusion);
        assert_eq!(petri.cells().len(), population);
        petri.press("Next");
    }
    for conclusion in ["It is called a glider", "never stops"] {
        petri.widget("Lesson: Run").click();
        petri.until(|petri| petri.shows(conclusion));
        petri.press("Next");
    }
    for cell in [(3, 2), (4, 2), (3, 3), (4, 3)] {
        petri.click(cell);
    }
    petri.press("Check my guess");
    petri.assert_shows("Every cell is right");
    petri.press("Finish");
    petri.press("Back to the world");
    assert!(!petri.shows("6 of 6") && !petri.shows("Stop guessing"));
    petri.assert_cells(&[]);
    assert!(petri.tabs().len() <= 1);
}

#[test]
fn a_guess_is_marked_with_reasons_across_edges_and_leaves_the_world_alone() {
    let mut petri = Driver::on_file("edge.rle", "x = 5, y = 5, rule = B3/S23:T5,5\nb3o!");
    petri.menu(&["Run", "Guess the next generation"]);
    for cell in [(1, 0), (2, 0), (2, 1)] {
        petri.click(cell);
    }
    petri.press("Objects");
    assert!(!petri.shows("Oscillates") && !petri.shows("Blinker"));
    petri.tap(Key::Space);
    petri.assert_shows("2 mistakes. Click cells to try again");
    petri.assert_shows("Wrongly picked · row 0, column 1 · 1 neighbour: dies of loneliness");
    petri.assert_shows("Missed · row 4, column 2 · 3 neighbours: is born");
    petri.assert_cells(&[(1, 0), (2, 0), (3, 0)]);

    petri.tap(Key::Space);
    assert!(!petri.shows("Stop guessing"));
}

#[test]
fn a_guess_can_be_made_with_the_keyboard() {
    let mut petri = Driver::on_file("blinker.txt", "3\n3\n---\nXXX\n---\n");
    petri.menu(&["Run", "Guess the next generation"]);
    for key in [Key::D, Key::D, Key::ArrowUp, Key::D, Key::ArrowDown, Key::ArrowDown, Key::D] {
        petri.tap(key);
    }
    petri.press("Check my guess");
    petri.assert_shows("Every cell is right");
}

#[test]
fn a_shelf_narrows_the_library_and_a_search_looks_beyond_it() {
    let mut petri = Driver::first_start();
    petri.press("Library");
    petri.assert_shows("travels diagonally");
    petri.press("Shelves");
    petri.press("Shelf: Guns");
    assert!(petri.shows("fires every 30") && !petri.shows("travels diagonally"));
    petri.press("Search patterns");
    petri.type_text("c/4");
    petri.assert_shows("travels diagonally");
}

#[test]
fn the_palette_finds_patterns() {
    let mut petri = Driver::first_start();
    petri.key(CTRL | egui::Modifiers::SHIFT, Key::P);
    petri.enter("pulsar");
    assert_eq!(petri.title(), "Pulsar - Petri");
}
