//! The lasso, adding to a selection, the fill and pick tools, the colours of states, and the small map.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::driver::*;

/// A solid square of 4 × 4 cells.
const SQUARE: &str = "x = 4, y = 4\n4o$4o$4o$4o!";

fn choose_tool(petri: &mut Driver, name: &str) {
    petri.press("More tools");
    petri.press(name);
}

fn drag_holding(petri: &mut Driver, modifiers: Modifiers, cells: &[(i64, i64)]) {
    let places: Vec<Pos2> = cells.iter().map(|&cell| petri.at(cell)).collect();
    petri.drag_with(PointerButton::Primary, modifiers, &places);
}

/// Copies the selection, or else the world, and returns the last line of its RLE.
fn copied(petri: &mut Driver) -> String {
    petri.send(Event::Copy);
    petri.copied.lines().last().unwrap().into()
}

#[test]
fn the_lasso_selects_a_shape_that_can_be_dragged_flipped_and_undone() {
    let mut petri = Driver::on_file("square.rle", SQUARE);
    choose_tool(&mut petri, "Lasso");
    let between = |a, b| petri.at(a).lerp(petri.at(b), 0.5);
    let triangle = [between((-1, -1), (0, 0)), between((3, -1), (3, 0)), between((-1, 3), (0, 3))];
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &triangle);
    assert_eq!(copied(&mut petri), "3o$2o$o!");

    petri.drag(&[(0, 1), (5, 1)]);
    petri.tap(Key::X);
    assert_eq!(copied(&mut petri), "3o$b2o$2bo!");
    petri.key(CTRL, Key::Z);
    petri.key(CTRL, Key::Z);
    petri.tap(Key::Delete);
    petri.tap(Key::Escape);
    assert_eq!(copied(&mut petri), "3bo$2b2o$b3o$4o!");
}

#[test]
fn shift_adds_to_a_selection_and_ctrl_takes_from_it() {
    let mut petri = Driver::on_file("square.rle", SQUARE);
    petri.press("Select");
    petri.drag(&[(0, 0), (3, 1)]);
    drag_holding(&mut petri, Modifiers::SHIFT, &[(0, 1), (1, 3)]);
    drag_holding(&mut petri, CTRL, &[(1, 1)]);
    assert_eq!(copied(&mut petri), "4o$ob2o$2o$2o!");
    drag_holding(&mut petri, CTRL, &[(-1, 1), (5, 5)]);
    petri.assert_shows("1 row × 4 columns selected");
    drag_holding(&mut petri, CTRL, &[(-1, -1), (5, 5)]);
    assert!(!petri.shows("selected"));
}

#[test]
fn a_picked_state_fills_an_enclosed_area() {
    let mut petri = Driver::on_file("ring.rle", "x = 6, y = 3, rule = WireWorld\n4C.B$C2.C$4C!");
    choose_tool(&mut petri, "Pick a state");
    petri.click((5, 0));
    petri.assert_shows("Drawing with 2");
    choose_tool(&mut petri, "Flood fill");
    petri.click((1, 1));
    assert_eq!(copied(&mut petri), "4C.B$C2BC$4C!");
    petri.click((2, 1));
    assert_eq!(copied(&mut petri), "4C.B$C2.C$4C!");
}

#[test]
fn a_changed_colour_is_kept_and_reaches_pictures() {
    let has_purple = |petri: &mut Driver| {
        petri.menu(&["Edit", "Other ways to copy and paste", "Copy picture"]);
        petri.copied_picture.take().unwrap().pixels().contains(&egui::Color32::from_rgb(0xb5, 0x85, 0xff))
    };
    let change_to = |petri: &mut Driver, colour| {
        petri.press("3 · Wire");
        petri.press("Colour of cells…");
        petri.press(colour);
        petri.tap(Key::Escape);
    };
    let mut petri = Driver::on_file("wire.rle", "x = 3, y = 1, rule = WireWorld\nBAC!");
    change_to(&mut petri, "Purple");
    let mut petri = petri.restart();
    assert!(has_purple(&mut petri));
    change_to(&mut petri, "Usual colour");
    assert!(!has_purple(&mut petri));

    let mut life = Driver::on_simple();
    life.menu(&["View", "Colour", "Colour of cells…"]);
    life.press("Purple");
    life.press("Done");
    assert!(has_purple(&mut life));
}

#[test]
fn the_small_map_appears_only_for_a_far_larger_pattern_and_moves_the_view() {
    const MAP: &str = "Map of the whole pattern";
    assert!(!Driver::on_file("square.rle", SQUARE).shows(MAP));

    let mut petri = Driver::on_file("pair.rle", "#C [[ ZOOM 8 ]]\nx = 4000, y = 1\no3998bo!");
    let (canvas, map) = (petri.widget("Cells").rect(), petri.widget(MAP).rect());
    assert!(!canvas.contains(petri.at((3980, 0))));
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[map.right_center() - egui::vec2(1.0, 0.0)]);
    assert!(canvas.contains(petri.at((3980, 0))));
    assert_eq!(petri.cells().len(), 2);
    petri.menu(&["View", "Show", "Small map"]);
    assert!(!petri.shows(MAP));
}

#[test]
fn triangles_keep_their_shapes_when_they_are_nudged_flipped_and_pasted() {
    let mut petri = Driver::on_file("triangles.rle", "x = 3, y = 1, rule = B4/S345L\n3o!");
    petri.key(CTRL, Key::A);
    petri.tap(Key::ArrowRight);
    petri.assert_cells(&[(2, 0), (3, 0), (4, 0)]);
    petri.tap(Key::Y);
    petri.assert_cells(&[(3, 0), (4, 0), (5, 0)]);
    petri.tap(Key::Y);
    petri.tap(Key::X);
    petri.assert_cells(&[(2, 0), (3, 0), (4, 0)]);
    petri.send(Event::Cut);
    petri.send(Event::Paste(petri.copied.clone()));
    petri.click((2, 2));
    petri.assert_cells(&[(2, 2), (3, 2), (4, 2)]);
}

#[test]
fn the_objects_page_leads_from_a_drawing_to_what_it_leaves() {
    let mut petri = Driver::on_file("bend.rle", "x = 2, y = 2\n2o$bo!");
    petri.press("Objects");
    petri.press("See what it leaves");
    petri.assert_shows("Block: 1");
    assert!(!petri.shows("See what it leaves"));
}
