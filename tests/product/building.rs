//! Selecting, advancing, aiming and identifying, and searching soups.

use egui::{Event, Key, Modifiers};

use crate::driver::*;

/// A glider that flies south-east, and a blinker well off its lane.
const TWO: &str = "#N Pair\n#C Two things.\nx = 13, y = 3\nbo8b3o$2bo$3o!";
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLINKER: [(i64, i64); 3] = [(10, 0), (11, 0), (12, 0)];

fn glider_at(offset: i64) -> Vec<(i64, i64)> {
    GLIDER.map(|(x, y)| (x + offset, y + offset)).into()
}

fn with_glider_selected() -> Driver {
    let mut petri = Driver::on_file("two.rle", TWO);
    petri.tap(Key::F4);
    petri.click((1, 1));
    petri
}

#[test]
fn a_click_selects_an_object_which_then_advances_by_itself_both_ways() {
    let mut petri = with_glider_selected();
    petri.assert_shows("3 rows × 3 columns selected");
    // Faster than the selection can follow the cells.
    petri.harness.input_mut().events.extend(std::iter::repeat_n(Event::Text(".".into()), 12));
    petri.settle();
    petri.assert_cells(&[glider_at(3), BLINKER.into()].concat());
    for _ in 0..16 {
        petri.press("Go back");
    }
    petri.assert_cells(&[glider_at(-1), BLINKER.into()].concat());
    petri.key(Modifiers::SHIFT, Key::Space);
    petri.assert_cells(&[glider_at(-1), vec![(11, -1), (11, 0), (11, 1)]].concat());
    assert_eq!(petri.generation(), 0);
    petri.key(CTRL, Key::Z);
    petri.assert_cells(&[glider_at(-1), BLINKER.into()].concat());
}

#[test]
fn what_does_not_repeat_goes_back_only_as_far_as_it_has_come() {
    let mut petri = Driver::on_file("r.rle", "b2o$2o$bo!");
    let start = petri.cells();
    petri.key(CTRL, Key::A);
    for button in ["Advance", "Advance", "Go back", "Go back", "Go back"] {
        petri.press(button);
    }
    assert_eq!(petri.cells(), start);
    petri.assert_shows("Only something that repeats can go further back");
}

#[test]
fn a_paste_is_advanced_in_hand_foretold_and_left_selected() {
    let mut petri = Driver::on_file("two.rle", TWO);
    petri.send(Event::Paste("3o!".into()));
    petri.type_text(".");
    petri.send(Event::PointerMoved(petri.at((6, 6))));
    petri.assert_shows("If placed here: ");
    assert!(!petri.shows("If placed here: Settled"));
    petri.send(Event::PointerMoved(petri.at((15, 5))));
    petri.assert_shows("If placed here: Settled");
    petri.click((15, 5));
    petri.tap(Key::ArrowRight);
    petri.assert_cells(&[&GLIDER[..], &BLINKER, &[(16, 4), (16, 5), (16, 6)]].concat());
}

#[test]
fn nudging_a_paste_leaves_what_was_already_in_its_rectangle() {
    let mut petri = Driver::on_file("dot.rle", "o!");
    petri.send(Event::Paste("o3bo!".into()));
    petri.click((0, 0));
    petri.tap(Key::ArrowDown);
    petri.tap(Key::ArrowDown);
    petri.assert_cells(&[(0, 0), (-2, 2), (2, 2)]);
}

#[test]
fn a_copy_goes_back_in_place_in_each_mode_and_a_forums_keeps_the_notes() {
    let mut petri = Driver::on_file("two.rle", TWO);
    petri.tap(Key::F4);
    petri.click((11, 0));
    petri.send(Event::Copy);
    let paste_in_place = |petri: &mut Driver, mode| {
        petri.menu(&["Edit", "Other ways to copy and paste", "Paste mode", mode]);
        let text = petri.copied.replace('\n', "\r\n");
        petri.harness.input_mut().events.extend([Event::ModifiersChanged(CTRL_SHIFT), Event::Paste(text)]);
        petri.settle();
        petri.send(Event::ModifiersChanged(Modifiers::NONE));
    };
    paste_in_place(&mut petri, "XOR");
    petri.assert_cells(&GLIDER);
    paste_in_place(&mut petri, "OR");
    petri.assert_cells(&[&GLIDER[..], &BLINKER].concat());
    petri.copied = "#CXRLE Pos=10,0\nx = 3, y = 1\nobo!".into();
    paste_in_place(&mut petri, "Replace");
    petri.assert_cells(&[&GLIDER[..], &[(10, 0), (12, 0)]].concat());

    petri.key(CTRL, Key::A);
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy for a forum"]);
    assert!(
        petri.copied.starts_with("[code]\n") && petri.copied.contains("#N Pair\n#C Two things.\n"),
        "{}",
        petri.copied
    );
}

#[test]
fn the_card_identifies_the_selection_and_can_be_copied_and_the_census_exported() {
    let mut petri = with_glider_selected();
    petri.tap(Key::I);
    petri.assert_shows("Speed: c/4 south-east");
    petri.press("Copy apgcode");
    assert_eq!(petri.copied, "xq4_153");
    petri.press("This world");
    petri.press("Sort the census");
    petri.press("Longest period first");
    petri.press("Export the census…");
    petri.enter("found");
    assert_eq!(
        petri.read("found.csv"),
        "name,apgcode,kind,period,count\nGlider,xq4_153,spaceship,4,1\nBlinker,xp2_7,oscillator,2,1\n"
    );
}

#[test]
fn a_strobed_spaceship_stands_still_on_the_screen() {
    let mut petri = with_glider_selected();
    let place = petri.at((1, 0));
    petri.tap(Key::B);
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| {
        assert!(petri.generation().is_multiple_of(4));
        petri.generation() >= 40
    });
    petri.tap(Key::Enter);
    let laps = i64::try_from(petri.generation() / 4).unwrap();
    assert!(petri.at((1 + laps, laps)).distance(place) < 1.5);
}

#[test]
fn the_view_goes_to_a_cell_and_an_open_verdict_looks_further() {
    let mut petri = Launch::with_real_threads().on_file("far.rle", "bo$2bo$3o49998$50000b2o$50000b2o!");
    petri.until(|petri| petri.shows("Look further"));
    petri.assert_shows("Its objects stay apart until generation 199,983.");
    petri.press("Look further");
    petri.until(|petri| petri.shows("Dies at generation 199,990"));
    petri.key(CTRL_SHIFT, Key::G);
    petri.enter("50,000, 50,000");
    assert!(petri.at((50_000, 50_000)).distance(petri.widget("Cells").rect().center()) < 2.0);
}

#[test]
fn a_fill_has_the_symmetry_chosen() {
    let mut petri = Driver::on_simple();
    petri.press("World settings");
    // This button is scrolled out of sight.
    petri.widget("Fill symmetry").click_accesskit();
    petri.settle();
    petri.press("Two mirrors · D4+");
    while petri.cells().len() < 4 {
        petri.press("Fill at random");
    }
    let cells = petri.cells();
    assert!(cells.iter().all(|&(x, y)| cells.contains(&(8 - x, y)) && cells.contains(&(x, 4 - y))));
}

#[test]
fn a_long_lived_soup_opens_from_the_search() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Tools", "Search soups"]);
    petri.press("Search");
    petri.press("Long-lived and growing soups");
    let row = petri.texts().into_iter().find(|text| text.starts_with("Settles in about")).unwrap();
    petri.press(&row);
    assert_eq!(petri.tabs(), ["simple.txt", "Soup"]);
}

#[test]
fn a_search_grows_a_census_and_a_click_opens_a_soup_at_its_object() {
    let mut petri = Launch::with_real_threads().on_simple();
    petri.menu(&["Tools", "Search soups"]);
    petri.press("Search");
    petri.until(|petri| petri.shows("Sort the census"));
    petri.press("Stop searching");
    petri.until(|petri| !petri.shows("Stop searching"));
    petri.press("Sort the census");
    petri.press("Commonest first");
    let row = petri.texts().into_iter().find(|text| text.starts_with("Block: ")).unwrap();
    petri.press(&row);
    assert_eq!(petri.tabs(), ["simple.txt", "Soup"]);
    petri.assert_shows("2 rows × 2 columns selected");
    petri.tap(Key::I);
    petri.assert_shows("apgcode: xs4_33");
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy for a forum"]);
    assert!(petri.copied.contains("#N Block\n#C xs4_33: still life\n"), "{}", petri.copied);
    assert!(!petri.copied.contains("appears at"), "{}", petri.copied);
}

#[test]
fn a_forum_copy_of_what_a_pattern_has_become_is_headed_as_that_object() {
    let mut petri = Driver::on_file("seed.rle", "#N Seed\n#O Ann\n#C Three cells.\nx = 2, y = 2\n2o$o!");
    petri.tap(Key::Space);
    petri.until(|petri| !petri.shows("Looking ahead"));
    petri.key(CTRL, Key::A);
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy for a forum"]);
    let heading = "#N Block\n#C xs4_33: still life\n#C Taken from generation 1 of \"Seed\" by Ann.\n";
    assert!(petri.copied.contains(heading) && !petri.copied.contains("Three"), "{}", petri.copied);
}
