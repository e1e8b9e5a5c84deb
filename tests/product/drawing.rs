use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, vec2};

use crate::driver::*;

const EMPTY: &str = "x = 0, y = 0, rule = B3/S23:P12,10\n!";

#[test]
fn a_click_toggles_a_cell_and_marks_the_title() {
    let mut petri = Driver::on_simple();
    petri.click((0, 4));
    petri.click((4, 2));
    petri.assert_cells(&[(0, 4), (3, 2), (5, 2)]);
    assert_eq!(petri.title(), "*simple.txt - Petri");
    petri.click((-1, 0));
    petri.assert_shows("only inside the grid");
    assert_eq!(petri.cells().len(), 3);
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_going_back_does_not_undo_it() {
    let mut petri = Driver::on_file("empty", EMPTY);
    petri.drag(&[(0, 0), (5, 0), (2, 0), (5, 3)]);
    petri.assert_cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (3, 1), (4, 2), (5, 3)]);
    petri.drag(&[(1, 0), (13, 0)]);
    petri.assert_cells(&[(0, 0), (3, 1), (4, 2), (5, 3)]);
    petri.key(CTRL, Key::Z);
    assert_eq!(petri.cells().len(), 9);
}

#[test]
fn shift_draws_a_straight_line_and_the_brush_has_a_size() {
    let mut petri = Driver::on_file("empty", EMPTY);
    petri.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[(1, 1), (9, 7), (1, 3)].map(|cell| petri.at(cell)));
    petri.assert_cells(&[(1, 1), (1, 2), (1, 3)]);
    petri.press("More tools");
    petri.widget("Brush size").set_value_accesskit(2.0);
    petri.settle();
    petri.tap(Key::Escape);
    petri.click((10, 9));
    petri.assert_cells(&[(1, 1), (1, 2), (1, 3), (10, 9), (11, 9)]);
}

#[test]
fn drawing_works_while_running() {
    let mut petri = Driver::on_file("empty", EMPTY);
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 0);
    for (cell, pressed) in [((1, 1), Some(true)), ((2, 1), None), ((2, 2), None), ((1, 2), Some(false))] {
        let pos = petri.at(cell);
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        petri.harness.event(pressed.map_or(Event::PointerMoved(pos), button));
        let generation = petri.generation();
        petri.until(|petri| petri.generation() > generation + 1);
    }
    // Those generations may have been asked for before the stroke.
    petri.until(|petri| !petri.cells().is_empty());
    petri.assert_cells(&[(1, 1), (2, 1), (2, 2), (1, 2)]);
    petri.assert_shows("Pause");
}

#[test]
fn a_stroke_that_waits_behind_a_slow_run_still_lands() {
    let mut petri = Driver::on_file("empty", EMPTY);
    petri.harness.key_press(Key::Enter);
    petri.harness.run_steps(30);
    let block = [(1, 1), (2, 1), (2, 2), (1, 2)];
    petri.queue_drag(PointerButton::Primary, Modifiers::NONE, &block.map(|cell| petri.at(cell)));
    petri.frame();
    while petri.generation() == 0 {
        petri.jobs().run(0);
        petri.frame();
    }
    petri.assert_cells(&[]);
    petri.until(|petri| petri.generation() > 20);
    petri.assert_cells(&block);
}

#[test]
fn zooming_panning_and_drawing_are_exact_far_from_the_origin() {
    let far = 1_000_000_000_000_000;
    let mut petri = Driver::on_file("far", &format!("#Life 1.06\n{far} -{far}\n"));
    let aimed = petri.at((far + 3, -far));
    petri.harness.hover_at(aimed);
    let unit = MouseWheelUnit::Line;
    let phase = TouchPhase::Move;
    let source = MouseWheelSource::Wheel;
    petri.send(Event::MouseWheel { unit, delta: vec2(0.0, -4.0), phase, source, modifiers: Modifiers::NONE });
    petri.harness.run_steps(40);
    assert!(petri.at((far + 3, -far)).distance(aimed) < 2.0 && petri.at((far, -far)).distance(aimed) < 60.0);
    petri.drag_with(PointerButton::Secondary, Modifiers::NONE, &[aimed, aimed + vec2(-90.0, 45.0)]);
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[aimed + vec2(-90.0, 45.0)]);
    petri.assert_cells(&[(far, -far), (far + 3, -far)]);
    petri.assert_shows("x 1,000,000,000,000,003");
}

#[test]
fn lost_cells_are_pointed_to_and_follow_keeps_them_in_view() {
    let mut petri = Driver::on_file("glider", "bo$2bo$3o!");
    let fly = |petri: &mut Driver| {
        petri.key(CTRL, Key::G);
        petri.enter("+4000");
    };
    fly(&mut petri);
    petri.press("Cells off-screen: Fit");
    assert!(!petri.shows("off-screen"));
    petri.press("Follow");
    fly(&mut petri);
    assert!(petri.widget("Cells").rect().contains(petri.at((2001, 2001))));
}

#[test]
fn the_click_that_closes_a_menu_does_not_draw() {
    let mut petri = Driver::on_simple();
    petri.press("Help menu");
    petri.click((8, 4));
    petri.assert_cells(&BAR);
}

#[test]
fn the_keyboard_alone_can_draw() {
    let mut petri = Driver::on_simple();
    for key in [Key::D, Key::D, Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::D] {
        petri.tap(key);
    }
    petri.assert_cells(&[(3, 2), (5, 2), (4, 0)]);
}

#[test]
fn a_new_grid_has_its_size_and_fills_at_random() {
    let mut petri = Driver::on_simple();
    petri.press("World settings");
    petri.key(CTRL, Key::N);
    petri.type_text("0");
    petri.assert_shows("1 to 65,536");
    petri.enter("30");
    petri.assert_shows("Size: 30 × 9");
    petri.widget("Density").set_value_accesskit(100.0);
    petri.press("Fill at random");
    petri.assert_shows("Population 270");
}

#[test]
fn two_fingers_pan_and_pinch() {
    let mut petri = Driver::on_simple();
    let before = petri.at((1, 1));
    petri.harness.hover_at(before);
    let unit = MouseWheelUnit::Point;
    let phase = TouchPhase::Move;
    let source = MouseWheelSource::Unknown;
    petri.send(Event::MouseWheel { unit, delta: vec2(0.0, 44.0), phase, source, modifiers: Modifiers::NONE });
    assert_eq!(petri.at((1, 0)), before);
    petri.send(Event::Zoom(0.5));
    assert!(petri.at((1, 0)).distance(before) < 1.0 && petri.at((3, 0)).distance(before + vec2(44.0, 0.0)) < 1.0);
}

#[test]
fn keys_and_clicks_in_one_frame_act_in_the_order_that_they_came() {
    let mut petri = Driver::on_simple();
    for (tool, cell) in [(Key::F3, (0, 0)), (Key::F2, (1, 0)), (Key::F3, (2, 0))] {
        for pressed in [true, false] {
            let key = Event::Key { key: tool, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
            petri.harness.input_mut().events.push(key);
        }
        petri.queue_click(cell);
    }
    petri.settle();
    petri.assert_cells(&[(1, 0), (3, 2), (4, 2), (5, 2)]);
}

#[test]
fn far_out_an_unlimited_world_is_not_called_a_grid() {
    let mut petri = Driver::first_start();
    for _ in 0..70 {
        petri.harness.event(Event::Text("[".into()));
    }
    petri.harness.run_steps(100);
    let corner = petri.widget("Cells").rect().left_bottom() + egui::vec2(20.0, -20.0);
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[corner]);
    petri.assert_shows("Zoom in to draw");
}
