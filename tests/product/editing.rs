use egui::{Event, Key, Modifiers, PointerButton, vec2};

use crate::driver::*;

/// An L of four cells at the top left, and a dot.
const SHAPES: &str =
    "8\n10\n----------\n-X--------\n-X--------\n-XX-------\n----------\n----------\n----------\n---------X\n";
const DOT: (i64, i64) = (9, 7);

fn with_the_l_selected() -> Driver {
    let mut petri = Driver::on_file("shapes.txt", SHAPES);
    petri.press("Select");
    petri.drag(&[(0, 0), (3, 4)]);
    petri.assert_shows("5 rows × 4 columns selected");
    petri
}

#[test]
fn a_selection_is_dragged_nudged_and_undone() {
    let mut petri = with_the_l_selected();
    petri.drag(&[(1, 2), (5, 3)]);
    petri.assert_cells(&[(5, 2), (5, 3), (5, 4), (6, 4), DOT]);
    petri.tap(Key::ArrowUp);
    petri.assert_cells(&[(5, 1), (5, 2), (5, 3), (6, 3), DOT]);
    petri.menu(&["Edit", "Undo move"]);
    petri.key(CTRL, Key::Z);
    petri.tap(Key::Delete);
    petri.assert_cells(&[DOT]);
}

#[test]
fn a_selection_is_adjusted_shrunk_rotated_and_flipped() {
    let mut petri = with_the_l_selected();
    let right_side = petri.at((3, 2)).lerp(petri.at((4, 2)), 0.5);
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[right_side, petri.at((6, 7)) + vec2(1.0, 0.0)]);
    petri.assert_shows("5 rows × 7 columns selected");
    petri.tap(Key::S);
    petri.assert_shows("3 rows × 2 columns selected");
    petri.type_text(">");
    petri.assert_cells(&[(0, 2), (1, 2), (2, 2), (0, 3), DOT]);
    petri.tap(Key::X);
    petri.key(Modifiers::SHIFT, Key::Delete);
    petri.assert_cells(&[(0, 2), (1, 2), (2, 2), (2, 3)]);
}

#[test]
fn copy_gives_rle_and_copy_as_grid_the_course_format() {
    let mut petri = with_the_l_selected();
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy as grid"]);
    assert_eq!(petri.copied, "5\n4\n----\n-X--\n-X--\n-XX-\n----\n");
    petri.send(Event::Cut);
    assert_eq!(petri.copied, "x = 2, y = 3, rule = B3/S23\no$o$2o!\n");
    petri.assert_cells(&[DOT]);
}

#[test]
fn a_paste_is_a_ghost_until_a_click_and_esc_cancels_it() {
    let mut petri = Driver::on_simple();
    petri.send(Event::Paste("OO\n".into()));
    petri.tap(Key::Escape);
    petri.click((0, 0));
    petri.send(Event::Paste("Try this:\nx = 3, y = 1\n3o!".into()));
    petri.type_text("<");
    assert_eq!(petri.cells().len(), 4);
    petri.click((8, 1));
    petri.assert_cells(&[&BAR[..], &[(0, 0), (8, 0), (8, 1), (8, 2)]].concat());
}

#[test]
fn a_paste_says_when_it_overhangs_has_another_rule_or_is_no_pattern() {
    let mut petri = Driver::on_simple();
    petri.send(Event::Paste("see you\nat noon".into()));
    petri.assert_shows("no pattern");
    petri.send(Event::Paste("x = 3, y = 1, rule = B36/S23\n3o!".into()));
    petri.click((0, 0));
    petri.assert_shows("Cut off 1 cell");
    petri.press("Use its rule");
    petri.assert_shows("HighLife");
}

#[test]
fn editing_in_the_past_starts_a_new_future_and_undo_brings_back_the_old() {
    let mut petri = Driver::on_simple();
    for key in [Key::Space, Key::Space, Key::Space, Key::Backspace, Key::Backspace] {
        petri.tap(key);
    }
    let furthest =
        |petri: &Driver| egui_kittest::kittest::NodeT::accesskit_node(&petri.widget("Rewind")).max_numeric_value();
    petri.click((0, 0));
    assert_eq!(furthest(&petri), Some(1.0));
    petri.key(CTRL, Key::Z);
    assert_eq!((furthest(&petri), petri.generation()), (Some(3.0), 1));
}

#[test]
fn a_large_paste_is_turned_before_it_lands() {
    let mut petri = Driver::on_file("dot.rle", "o!");
    petri.send(Event::Paste("40001o!".into()));
    petri.harness.input_mut().events.extend(["<", ">", ">"].map(|symbol| Event::Text(symbol.into())));
    petri.settle();
    petri.click((3, 0));
    let bounds = petri.harness.state().cells().bounds().unwrap();
    assert_eq!([bounds.left, bounds.top, bounds.right, bounds.bottom], [0, -20_000, 3, 20_000]);
}

#[test]
fn a_world_of_two_to_the_eighty_cells_is_selected_copied_and_turned() {
    let levels: String =
        (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect::<Vec<_>>().concat();
    let mut petri = Driver::on_file("full.mc", &format!("[M2]\n{}\n{levels}", "********$".repeat(8)));
    petri.key(CTRL, Key::A);
    petri.send(Event::Copy);
    assert_eq!(petri::read(petri.copied.as_bytes()).unwrap().world.population(), 1 << 80);
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy as grid"]);
    petri.assert_shows("Nothing was copied");
    petri.type_text(">");
    assert_eq!(petri.harness.state().cells().population(), 1 << 80);
}

#[test]
fn a_selection_is_filled_at_random_and_nothing_else_is() {
    let mut petri = with_the_l_selected();
    petri.press("World settings");
    petri.widget("Density").set_value_accesskit(100.0);
    petri.press("Fill at random");
    petri.assert_cells(&(0..20).map(|index| (index % 4, index / 4)).chain([DOT]).collect::<Vec<_>>());
}
