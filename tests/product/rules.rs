//! Rules with many states, rule files and unusual edges, in the window.

use std::fs;

use egui::{Event, Key};

use crate::driver::*;

const RULE_FILE: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@NAMES\n2 Spark\n";
const DRIFTING: &str = "x = 2, y = 1, rule = Drift\nAB!\n";

/// The rule and the cells, as Copy gives them.
fn copied(petri: &mut Driver) -> String {
    petri.menu(&["Edit", "Copy"]);
    let text = petri.copied.split_once("rule = ").unwrap().1;
    text.split_inclusive('!').next().unwrap().replace('\n', " ")
}

fn paste(petri: &mut Driver, text: &str) {
    petri.send(Event::Paste(text.into()));
    petri.settle();
}

#[test]
fn states_are_picked_drawn_named_and_undone() {
    let petri = Driver::on_simple();
    assert!(!petri.shows("Drawing with"));

    let mut petri = Driver::on_file("wire.rle", "x = 3, y = 1, rule = WireWorld\nBAC!");
    petri.press("3 · Wire");
    petri.click((3, 0));
    petri.assert_shows("state 3 · Wire");
    assert_eq!(copied(&mut petri), "WireWorld BA2C!");
    petri.press("Step");
    assert_eq!(copied(&mut petri), "WireWorld CBAC!");
    petri.press("More tools");
    petri.press("Inspect");
    petri.click((3, 0));
    petri.assert_shows("“Wire” beside 1 × “Electron head”: becomes “Electron head”");
    petri.key(CTRL, Key::Z);
    petri.key(CTRL, Key::Z);
    assert_eq!(copied(&mut petri), "WireWorld BAC!");
}

#[test]
fn history_is_one_key_and_marks_survive_a_paste_and_a_restart() {
    let mut petri = Driver::on_file("blinker.rle", "x = 3, y = 1\n3o!");
    petri.tap(Key::M);
    petri.press("Step");
    assert_eq!(copied(&mut petri), "LifeHistory .A$DCD$.A!");
    petri.assert_shows("Oscillates with period 2");
    let text = petri.copied.clone();
    paste(&mut petri, &text);
    petri.click((5, 0));
    let mut petri = petri.restart();
    assert_eq!(copied(&mut petri), "LifeHistory .A3.A$DCD.DCD$.A3.A!");
    petri.tap(Key::H);
    assert_eq!(copied(&mut petri), "B3/S23 o3bo$o3bo$o3bo!");
}

#[test]
fn a_paste_keeps_its_states_only_if_the_world_takes_its_rule() {
    for (takes_rule, expected) in [(false, "B3/S23 obo!"), (true, "/2/3 ABA!")] {
        let mut petri = Driver::on_file("dot.rle", "x = 1, y = 1\no!");
        paste(&mut petri, "x = 3, y = 1, rule = /2/3\nABA!");
        petri.assert_shows("would lose states");
        if takes_rule {
            petri.press("Use its rule");
        }
        petri.click((0, -3));
        assert!(!petri.shows("would lose states"));
        assert_eq!(petri.shows("has lost states"), !takes_rule);
        assert_eq!(copied(&mut petri), expected);
    }
}

#[test]
fn an_empty_world_takes_the_rule_that_a_paste_needs_for_its_states() {
    let mut petri = Driver::on_file("empty.rle", "x = 0, y = 0\n!");
    paste(&mut petri, "x = 3, y = 1, rule = /2/3\nABA!");
    petri.click((0, -3));
    assert_eq!(copied(&mut petri), "/2/3 ABA!");
}

#[test]
fn a_rule_that_drops_states_says_so_and_ends_the_offer_of_another() {
    let mut petri = Driver::on_file("brain.rle", "x = 2, y = 1, rule = /2/3\nAB!");
    paste(&mut petri, "x = 1, y = 1, rule = B36/S23\no!");
    petri.tap(Key::Escape);
    petri.assert_shows("Use its rule");
    petri.menu(&["Edit", "World", "Rule…"]);
    petri.enter("B3/S23");
    assert!(petri.shows("merged or dropped") && !petri.shows("Use its rule"));
    petri.press("Undo");
    assert_eq!(copied(&mut petri), "/2/3 AB!");
}

#[test]
fn saving_states_to_a_format_without_them_asks_first() {
    let mut petri = Driver::on_file("brain.rle", "x = 2, y = 1, rule = /2/3\nAB!");
    petri.menu(&["File", "Save as…"]);
    petri.enter("brain.cells");
    petri.assert_shows("the states above 1");
    assert!(!petri.path("brain.cells").exists());
}

#[test]
fn a_missing_rule_file_is_named_found_and_kept() {
    let mut petri = Driver::on_file("drift.rle", DRIFTING);
    petri.assert_shows("Drift.rule");
    fs::create_dir(petri.path("elsewhere")).unwrap();
    fs::write(petri.path("elsewhere/Drift.rule"), RULE_FILE).unwrap();
    petri.press("Find the file…");
    petri.enter("elsewhere/Drift.rule");
    petri.assert_shows("2 · Spark");
    petri.press("Step");
    petri.assert_cells(&[(1, 0), (2, 0)]);

    fs::remove_dir_all(petri.path("elsewhere")).unwrap();
    fs::write(petri.path("again.rle"), DRIFTING).unwrap();
    let petri = petri.restart_on(&["again.rle"]);
    petri.assert_cells(&[(0, 0), (1, 0)]);
}

#[test]
fn a_pasted_rule_file_is_added_to_the_list() {
    let mut petri = Driver::on_file("dot.rle", "x = 1, y = 1\no!");
    petri.press("World settings");
    paste(&mut petri, DRIFTING);
    petri.assert_shows("Open that file to add it");
    paste(&mut petri, RULE_FILE);
    petri.assert_shows("Added the rule Drift");
    petri.menu(&["Edit", "World", "Rule…"]);
    petri.widget("Drift");
    petri.enter("Drift");
    petri.assert_shows("Rule: Drift");
}

#[test]
fn an_edited_rule_file_takes_effect_in_the_tabs_that_use_it() {
    let mut petri =
        Launch::with_real_threads().on_file("own.rle", &format!("{DRIFTING}{}", RULE_FILE.replace("Spark", "Ember")));
    fs::write(petri.path("Drift.rule"), RULE_FILE).unwrap();
    fs::write(petri.path("drift.rle"), DRIFTING).unwrap();
    petri.drop_files(&["drift.rle"]);
    petri.assert_shows("2 · Spark");

    fs::write(petri.path("Drift.rule"), RULE_FILE.replace("a,b,c,b", "a,b,c,77")).unwrap();
    petri.until(|petri| petri.shows("there is no state 77"));
    fs::write(petri.path("Drift.rule"), RULE_FILE.replace("a,b,c,b", "a,b,c,c")).unwrap();
    petri.until(|petri| petri.shows("now runs the new version"));
    petri.settle();
    assert!(!petri.shows("there is no state 77"));
    petri.press("Step");
    petri.assert_cells(&[(-1, 0), (0, 0)]);

    // The other tab's table came from within its pattern.
    petri.key(CTRL, Key::Tab);
    petri.assert_shows("2 · Ember");
    petri.press("Step");
    petri.assert_cells(&[(1, 0), (2, 0)]);
}

#[test]
fn a_rule_file_that_is_opened_by_itself_is_followed_too() {
    let mut petri = Launch::with_real_threads().on_file("Maze.rule", &RULE_FILE.replace("Drift", "Maze"));
    petri.assert_shows("2 · Spark");
    fs::write(petri.path("Maze.rule"), RULE_FILE.replace("Drift", "Maze").replace("Spark", "Bright spark")).unwrap();
    petri.until(|petri| petri.shows("2 · Bright spark"));
}

#[test]
fn recovery_keeps_a_table_whose_file_has_gone() {
    let mut petri = Driver::on_files(&[("drift.rle", &format!("{DRIFTING}{RULE_FILE}"))]);
    petri.click((3, 0));
    fs::remove_file(petri.path("drift.rle")).unwrap();
    let mut petri = petri.restart();
    petri.press("Step");
    petri.assert_cells(&[(1, 0), (2, 0), (4, 0)]);
}

#[test]
fn other_edges_are_chosen_from_pictures_and_survive_a_restart() {
    let mut petri = Driver::on_file("line.txt", "4\n6\nXXX---\n------\n------\n------\n");
    petri.press("World settings");
    petri.press("Edges: Other shapes");
    petri.press("Tube");
    petri.press("Klein bottle");
    petri.press("Use these edges");
    petri.assert_shows("Edges: Klein bottle");
    petri.assert_shows("Size: 4 × 6");
    let mut petri = petri.restart();
    petri.press("Step");
    petri.assert_cells(&[(1, 0), (1, 1), (4, 3)]);

    petri.menu(&["Edit", "World", "Rule…"]);
    petri.enter("B3/S23:P0,4");
    petri.assert_shows("Edges: Strip");
    petri.assert_shows("Size: 4 rows");
    petri.press("Unlimited");
    petri.assert_shows("Size: No limit");
}

#[test]
fn what_does_not_apply_to_a_rule_says_so() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Edit", "World", "Rule…"]);
    petri.enter("Bosco");
    petri.press("Step");
    petri.assert_shows("at least 10 cells a side");
    petri.tap(Key::H);
    petri.assert_shows("two-state rules");
    petri.menu(&["View", "Pages and tabs", "Objects"]);
    petri.assert_shows("plain two-state rule");
}

#[test]
fn rle_is_offered_in_place_of_macrocell_that_golly_cannot_open() {
    for rule in ["Bosco", "B013/S2"] {
        let mut petri = Driver::on_file("dot.rle", &format!("x = 1, y = 1, rule = {rule}\no!"));
        petri.menu(&["File", "Save as…"]);
        petri.enter("other.mc");
        petri.assert_shows("Golly cannot open a macrocell file");
        petri.assert_shows("other.rle");
    }
}

#[test]
fn a_post_has_no_position_that_lifeviewer_would_refuse() {
    for (position, expected) in [("50000,-70", "Pos=0,-70 Gen=5"), ("30,-70", "Pos=30,-70 Gen=5")] {
        let mut petri = Driver::on_file("far.rle", &format!("#CXRLE Pos={position} Gen=5\nx = 3, y = 1\n3o!"));
        petri.menu(&["Edit", "Other ways to copy and paste", "Copy for a forum"]);
        assert!(petri.copied.contains(expected), "{}", petri.copied);
    }
}
