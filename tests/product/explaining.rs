use egui::{Event, Key, Shape};

use crate::driver::*;

const DIEHARD: &str = "6bo$2o$bo3b3o!";

#[test]
fn the_verdict_comes_unasked_starts_over_after_an_edit_and_can_be_gone_to() {
    let mut petri = Launch::with_real_threads().on_file("diehard", DIEHARD);
    petri.until(|petri| petri.shows("Dies at generation 130"));
    petri.settle();
    petri.press("Go to the verdict");
    assert_eq!((petri.generation(), petri.cells().len()), (130, 0));
    petri.drag(&[(0, 0), (2, 0)]);
    petri.until(|petri| petri.shows("Oscillates with period 2"));
}

#[test]
fn a_run_can_pause_at_the_verdict_and_then_go_on() {
    let mut petri = Launch::with_real_threads().on_file("diehard", DIEHARD);
    petri.until(|petri| petri.shows("Dies at"));
    petri.menu(&["Run", "Pause at the verdict"]);
    for _ in 0..20 {
        petri.type_text("+");
    }
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 0 && !petri.shows("Pause"));
    assert_eq!(petri.generation(), 130);
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 130);
}

#[test]
fn inspecting_names_the_object_and_says_why_its_cell_changes() {
    let mut petri = Driver::on_file("two", "bo8b2o$2bo7b2o$3o!");
    petri.press("More tools");
    petri.press("Inspect");
    petri.send(Event::PointerMoved(petri.at((1, 0))));
    for text in ["period 4 · c/4 south-east", "xq4_153", "1 neighbour: dies of loneliness"] {
        petri.assert_shows(text);
    }
    petri.key(CTRL, Key::A);
    petri.tap(Key::F6);
    petri.assert_shows("2 objects selected");
}

#[test]
fn the_census_counts_and_visits_each_object_in_turn() {
    let mut petri = Driver::on_file("blocks", "2o500b2o$2o500b2o9$3o!");
    petri.press("Objects");
    petri.assert_shows("Blinker: 1");
    for left in [0, 502, 0] {
        petri.press("Block: 2");
        assert!(petri.widget("Cells").rect().center().distance(petri.at((left, 0))) < 30.0);
    }
}

#[test]
fn in_a_world_too_large_for_a_census_the_selection_is_counted() {
    let rows = "2000o$".repeat(400);
    let mut petri = Driver::on_file("slab", &format!("x = 0, y = 0\n2o500b2o$2o500b2o300${rows}!"));
    petri.press("Objects");
    petri.assert_shows("Select a part");
    petri.tap(Key::F4);
    petri.drag(&[(-20, -20), (600, 100)]);
    for left in [0, 502] {
        petri.press("Selection");
        petri.assert_shows("2 objects at generation 0");
        petri.press("Block: 2");
        assert!(petri.widget("Cells").rect().center().distance(petri.at((left, 0))) < 30.0);
    }
}

#[test]
fn a_tap_within_one_frame_moves_a_slider() {
    let mut petri = Driver::on_simple();
    petri.key(CTRL, Key::G);
    petri.enter("20");
    let middle = petri.widget("Rewind").rect().center();
    petri.drag_with(egui::PointerButton::Primary, egui::Modifiers::NONE, &[middle]);
    assert_eq!(petri.generation(), 10);
}

#[test]
fn the_graph_fills_in_a_jump_rewinds_on_a_click_and_is_exported() {
    let mut petri = Driver::on_file("diehard", DIEHARD);
    petri.key(CTRL, Key::G);
    petri.enter("20");
    petri.menu(&["File", "Export and print", "Export population…"]);
    petri.enter("graph");
    let table = petri.read("graph.csv");
    assert!(
        table.starts_with("first_generation,last_generation,lowest_population,highest_population\n0,0,7,7\n")
            && table.lines().last().unwrap().starts_with("20,"),
        "{table}"
    );
    petri.press("Enlarge the graph");
    petri.press("Population graph");
    assert!((8..=12).contains(&petri.generation()));
    petri.tap(Key::Escape);
    assert!(!petri.shows("Click the graph to rewind."));
}

#[test]
fn a_narrow_window_hides_the_right_panel_until_it_is_asked_for() {
    let mut petri = Driver::on_simple();
    petri.press("Library");
    let resize = |petri: &mut Driver, width| {
        petri.resize(width, 560.0);
        petri.shows("Close the panel")
    };
    assert!(!resize(&mut petri, 800.0));
    assert!(resize(&mut petri, 1400.0));
    assert!(!resize(&mut petri, 800.0));
    petri.menu(&["View", "Pages and tabs", "Side page"]);
    assert!(resize(&mut petri, 800.0));
    assert!(petri.widget("Cells").rect().width() >= 400.0);
    petri.press("Step");
    assert_eq!(petri.generation(), 1);
    petri.press("Show the left panel");
    petri.assert_shows("Explain each step");
}

/// The numbers painted on a grid of `side` × `side` cells, row by row, with a dot for none.
fn painted_counts(petri: &Driver, side: i64) -> String {
    let number_at = |cell| {
        let painted = petri.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if clipped.shape.visual_bounding_rect().center().distance(petri.at(cell)) < 8.0 => {
                Some(text.galley.text())
            }
            _ => None,
        });
        painted.unwrap_or(".")
    };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| number_at((x, y))).collect()).collect();
    rows.join(" ")
}

#[test]
fn explain_counts_the_neighbours_across_each_kind_of_edge() {
    for (edges, expected) in [
        ("P5,5", ".101. .111. ..... ..... ....."),
        ("T5,5", ".101. .111. ..... ..... .111."),
        ("P0,5", "01... 11... ..... ..... ....."),
        ("T0,5", "01... 11... ..... ..... 11..."),
        ("S5", ".101. 1111. 1.... 1.... ....."),
        ("T5+1,5", ".101. .111. ..... ..... 111.."),
    ] {
        let mut petri = Driver::on_file("one.rle", &format!("x = 5, y = 5, rule = B3/S23:{edges}\n2bo!"));
        petri.press("Explain each step");
        petri.frame();
        assert_eq!(painted_counts(&petri, 5), expected, "{edges}");
    }
    for (edges, expected) in [
        ("Unlimited", "101.. 111.. ..... ..... ....."),
        ("Mirror", "212.. 111.. ..... ..... ....."),
        ("Wrap", "101.. 111.. ..... ..... 111.."),
    ] {
        let mut petri = Driver::on_file("one.txt", "5\n5\n-X---\n-----\n-----\n-----\n-----\n");
        petri.press("Explain each step");
        petri.press(edges);
        petri.frame();
        assert_eq!(painted_counts(&petri, 5), expected, "{edges}");
    }
    for edges in ["K5*,5", "C5,5"] {
        let mut petri = Driver::on_file("one.rle", &format!("x = 5, y = 5, rule = B3/S23:{edges}\nbo!"));
        petri.press("Explain each step");
        petri.frame();
        assert_eq!(painted_counts(&petri, 5), "101.. 111.. ..... ..... ..111", "{edges}");
    }
}

#[test]
fn an_explained_step_shows_its_result_before_counting_again() {
    let mut petri = Driver::on_file("blinker.txt", "3\n3\n---\nXXX\n---\n");
    petri.press("Explain each step");
    petri.assert_shows("Dies: under 2, or over 3");
    assert_eq!(painted_counts(&petri, 3), "232 121 232");
    petri.harness.key_press(Key::Space);
    petri.until(|petri| petri.generation() == 1);
    assert_eq!(painted_counts(&petri, 3), "... ... ...");
    petri.until(|petri| painted_counts(petri, 3) == "212 323 212");
}
