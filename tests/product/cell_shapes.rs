//! Hexagons and triangles on the canvas.

use egui::{Key, Modifiers, PointerButton};

use crate::driver::*;

#[test]
fn the_six_cells_round_a_hexagon_on_screen_are_its_neighbours() {
    let mut petri = Driver::on_file("hexagon.rle", "x = 1, y = 1, rule = B2/S34H\no!");
    let middle = petri.at((0, 0));
    let reach = petri.at((1, 0)).x - middle.x;
    for sixths in 0..6_u8 {
        let way = egui::Vec2::angled((f32::from(sixths) * 60.0).to_radians());
        petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[middle + way * reach * 0.6]);
    }
    petri.assert_cells(&[(0, 0), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]);
}

#[test]
fn a_click_beside_a_triangles_point_reaches_its_neighbour() {
    let mut petri = Driver::on_file("triangle.rle", "x = 1, y = 1, rule = B4/S345L\no!");
    let middle = petri.at((0, 0));
    let reach = petri.at((1, 0)).x - middle.x;
    // The triangle points down, so it is wide at the top and narrow at the bottom.
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[middle + egui::vec2(0.35, 0.95) * reach]);
    petri.assert_cells(&[(0, 0), (1, 0)]);
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[middle + egui::vec2(-0.7, -0.45) * reach]);
    petri.assert_cells(&[(1, 0)]);
}

#[test]
fn hexagons_in_hand_turn_by_sixty_degrees() {
    let mut petri = Driver::on_file("line.rle", "x = 3, y = 1, rule = B2/S34H\n3o!");
    petri.key(CTRL, Key::A);
    petri.tap(Key::Delete);
    petri.tap(Key::Escape);
    petri.send(egui::Event::Paste("x = 3, y = 1, rule = B2/S34H\n3o!".into()));
    petri.type_text(">");
    petri.click((1, 0));
    petri.assert_cells(&[(0, -1), (1, 0), (2, 1)]);
}

#[test]
fn triangles_are_not_given_a_quarter_turn() {
    let mut petri = Driver::on_file("row.rle", "x = 3, y = 1, rule = B4/S345L\n3o!");
    petri.key(CTRL, Key::A);
    petri.type_text(">");
    petri.assert_shows("flip them instead");
    petri.assert_cells(&[(0, 0), (1, 0), (2, 0)]);
}
