//! The words of Life: their links, their dialog, and their places on the Learn page and in the palette.

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::driver::{BAR, Driver};

const OSCILLATOR: &str = "An oscillator is a pattern that keeps coming back to how it started.";

#[test]
fn a_verdict_is_one_label_whose_words_lead_to_definitions_and_on_to_an_example() {
    let mut driver = Driver::on_simple();
    assert!(driver.texts().contains(&"Oscillates with period 2.".into()));
    driver.press("Define Oscillates");
    driver.assert_shows(OSCILLATOR);
    driver.until(|driver| driver.texts().contains(&"generation 3".into()));
    driver.tap(Key::Escape);
    driver.assert_cells(&BAR);

    driver.press("Define period");
    driver.press("Define pattern");
    driver.assert_shows("A pattern is any arrangement of live cells.");
    driver.press("Open the example");
    assert_eq!(driver.tabs(), ["simple.txt", "R-pentomino"]);
    assert_eq!(driver.cells().len(), 5);
}

#[test]
fn enter_on_a_link_follows_it_and_a_short_example_starts_again() {
    let mut driver = Driver::on_simple();
    driver.menu(&["Help", "Find a command…"]);
    driver.enter("survives");
    driver.assert_shows("Survival is a live cell staying alive");
    driver.widget("Define neighbours").focus();
    driver.settle();
    driver.tap(Key::Enter);
    driver.assert_shows("the eight cells that touch it");
    assert!(driver.tabs().is_empty());
    driver.until(|driver| driver.texts().contains(&"generation 2".into()));
    driver.until(|driver| driver.texts().contains(&"generation 0".into()));
    driver.press("Open the example");
    assert_eq!(driver.tabs(), ["simple.txt", "Neighbour"]);
}

#[test]
fn shelves_and_figures_link_to_their_words() {
    let mut driver = Driver::on_simple();
    driver.press("Library");
    driver.widget("Define patterns").click_accesskit();
    driver.settle();
    driver.assert_shows("A pattern is any arrangement");
    driver.press("Close");
    driver.press("Objects");
    driver.press("Define Heat");
    driver.assert_shows("so its heat is 4");
}

#[test]
fn an_example_that_is_opened_from_a_lesson_leaves_the_lesson_open() {
    let mut driver = Driver::on_simple();
    driver.menu(&["Help", "Learn it in one minute"]);
    driver.press("Lesson: Step");
    let tabs = driver.tabs().len();
    driver.press("Define dies");
    driver.press("Open the example");
    assert_eq!(driver.tabs().len(), tabs + 1);
}

#[test]
fn the_learn_page_shows_a_row_of_words_and_then_all() {
    let mut driver = Driver::on_simple();
    driver.press("Learn");
    driver.assert_shows(OSCILLATOR);
    assert!(!driver.shows("Word: apgcode"));
    for name in ["Show all words", "Word: apgcode"] {
        driver.widget(name).click_accesskit();
        driver.settle();
    }
    driver.press("Open the example");
    assert!(!driver.shows("Back to the world"));
    assert_eq!(driver.cells().len(), 6);
}

#[test]
fn a_click_on_a_definition_on_the_learn_page_opens_its_word() {
    let mut driver = Driver::on_simple();
    driver.press("Learn");
    driver.harness.get_by_label(OSCILLATOR).click();
    driver.settle();
    driver.assert_shows("Open the example");
}
