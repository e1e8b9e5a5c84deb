use egui::{Key, pos2, vec2};

use crate::driver::*;

#[test]
fn presenting_hides_the_panels_and_steps_by_a_clicker() {
    let mut petri = Driver::on_simple();
    let cell_width = |petri: &Driver| (petri.at((1, 0)).x - petri.at((0, 0)).x) * petri.harness.ctx.zoom_factor();
    let at_the_desk = cell_width(&petri);
    petri.tap(Key::F11);
    assert!(cell_width(&petri) > 1.5 * at_the_desk);
    assert!(!petri.shows("Clear") && !petri.shows("More tools"));
    for key in [Key::PageDown, Key::PageDown, Key::PageUp] {
        petri.tap(key);
    }
    assert_eq!(petri.generation(), 1);

    petri.key(CTRL, Key::A);
    petri.tap(Key::Escape);
    petri.assert_shows("Stop presenting");
    petri.tap(Key::Escape);
    petri.assert_shows("Clear");
}

#[test]
fn the_size_of_text_is_remembered() {
    let percent = |petri: &Driver| format!("{:.0}", petri.harness.ctx.zoom_factor() * 100.0);
    let mut petri = Driver::on_simple();
    petri.menu(&["View", "Text size", "Larger text"]);
    petri.key(CTRL, Key::Equals);
    assert_eq!(percent(&petri), "125");
    let mut petri = petri.restart();
    assert_eq!(percent(&petri), "125");
    petri.key(CTRL, Key::Num0);
    assert_eq!(percent(&petri), "100");

    // The release of + never arrives if Shift is let go first.
    for _ in 0..2 {
        petri.harness.key_down_modifiers(CTRL, Key::Plus);
        petri.settle();
    }
    assert_eq!(percent(&petri), "125");
}

#[test]
fn the_right_panel_keeps_its_width_while_it_is_closed() {
    let left_edge = |petri: &Driver| petri.widget("Search patterns").rect().left();
    let mut petri = Driver::on_simple();
    petri.press("Library");
    let before = left_edge(&petri);
    let handle = pos2(before - 12.0, 400.0);
    let path = [0.0, 20.0, 100.0].map(|by| handle - vec2(by, 0.0));
    petri.harness.hover_at(handle);
    petri.frame();
    petri.harness.drag_at(handle);
    for place in path {
        petri.harness.hover_at(place);
        petri.frame();
    }
    petri.harness.drop_at(path[2]);
    petri.settle();
    petri.press("Close the panel");

    let mut petri = petri.restart();
    petri.press("Library");
    assert!((before - 100.0 - left_edge(&petri)).abs() < 3.0, "{before} {}", left_edge(&petri));
}
