//! The edits that are reached through the Edit menu's dialogs, and those beside them.

use egui::Key;

use crate::driver::{BAR, CTRL, Driver, UPRIGHT_BAR};

const SHIFT: [&str; 4] = ["Edit", "Selection", "Turn and move", "Shift…"];

fn select(petri: &mut Driver, corners: [(i64, i64); 2]) {
    petri.tap(Key::F4);
    petri.drag(&corners);
}

#[test]
fn a_typed_offset_shifts_the_selection_or_else_everything() {
    let mut petri = Driver::on_simple();
    petri.menu(&SHIFT);
    for (offset, refusal) in [("7", "two whole numbers"), ("9e18, 0", "limit"), ("0, 500", "edge of the grid")] {
        petri.enter(offset);
        petri.assert_shows(refusal);
    }
    petri.enter("-2, 1");
    petri.assert_cells(&[(1, 3), (2, 3), (3, 3)]);
    select(&mut petri, [(0, 2), (1, 4)]);
    petri.menu(&SHIFT);
    petri.enter("0 -2");
    petri.assert_cells(&[(1, 1), (2, 3), (3, 3)]);
}

#[test]
fn a_selection_is_inverted_and_tiled() {
    let mut petri = Driver::on_simple();
    select(&mut petri, [(2, 2), (4, 2)]);
    petri.menu(&["Edit", "Selection", "Invert"]);
    petri.assert_cells(&[(2, 2), (5, 2)]);
    petri.tap(Key::Escape);
    select(&mut petri, [(2, 0), (2, 4)]);
    petri.menu(&["Edit", "Selection", "Tile…"]);
    petri.enter("1");
    petri.assert_cells(&[(2, 0), (2, 2), (2, 4), (5, 2)]);
}

#[test]
fn a_state_is_replaced_by_one_that_the_rule_has() {
    let mut petri = Driver::on_file("brain.rle", "x = 3, y = 1, rule = /2/3\nABA!");
    petri.menu(&["Edit", "Selection", "Replace a state…"]);
    for (states, refusal) in [("1, 3", "from 0 to 2"), ("0, 1", "select some cells first")] {
        petri.enter(states);
        petri.assert_shows(refusal);
    }
    petri.enter("1, 2");
    petri.key(CTRL, Key::A);
    petri.send(egui::Event::Copy);
    assert!(petri.copied.contains("3B!"), "{}", petri.copied);
}

#[test]
fn setting_the_generation_keeps_the_cells_and_can_be_undone() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Edit", "World", "Set the generation…"]);
    petri.enter("1001");
    assert_eq!(petri.generation(), 1001);
    petri.assert_cells(&BAR);
    petri.key(CTRL, Key::Z);
    petri.tap(Key::Space);
    assert_eq!(petri.generation(), 1);
    petri.assert_cells(&UPRIGHT_BAR);
}

#[test]
fn shifting_everything_after_a_paste_moves_the_older_cells_too() {
    let mut petri = Driver::on_file("dot.rle", "x = 1, y = 1\no!");
    petri.send(egui::Event::Paste("x = 3, y = 1\nobo!".into()));
    petri.click((0, 0));
    petri.tap(Key::Escape);
    petri.menu(&SHIFT);
    petri.enter("0, 2");
    petri.assert_cells(&[(-1, 2), (0, 2), (1, 2)]);
}

#[test]
fn renumbering_a_later_generation_does_not_let_save_replace_the_start_unasked() {
    let mut petri = Driver::on_simple();
    petri.tap(Key::Space);
    petri.menu(&["Edit", "World", "Set the generation…"]);
    petri.enter("0");
    petri.key(CTRL, Key::S);
    petri.assert_shows("Cancel");
    assert_eq!(petri.read("simple.txt"), crate::driver::SIMPLE);
}
