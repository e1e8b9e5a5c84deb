//! The two experiments: "Change one cell" and "How crowded a start?".

use std::collections::{BTreeMap, BTreeSet};

use egui::{Key, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::NodeT;

use crate::driver::*;

type Cells = BTreeSet<(i64, i64)>;

/// Steps Life on a grid of `columns` × `rows` cells, whose edges wrap or are dead.
fn naive_step(cells: &Cells, (columns, rows): (i64, i64), wraps: bool) -> Cells {
    let is_alive =
        |x: i64, y: i64| cells.contains(&if wraps { (x.rem_euclid(columns), y.rem_euclid(rows)) } else { (x, y) });
    let lives = |&(x, y): &(i64, i64)| {
        let in_block = (0..9).filter(|place| is_alive(x + place % 3 - 1, y + place / 3 - 1)).count();
        in_block == 3 || (in_block == 4 && is_alive(x, y))
    };
    (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).filter(lives).collect()
}

/// Returns the number that follows `words` in the first text that has them.
fn number_after(petri: &Driver, words: &str) -> Option<i64> {
    let texts = petri.texts();
    let (_, rest) = texts.iter().find_map(|text| text.split_once(words))?;
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn set(petri: &mut Driver, setting: &str, value: &str) {
    petri.widget(setting).focus();
    petri.settle();
    petri.enter(value);
}

/// Exports the sweep, and returns the fields of each row below the heading.
fn exported(petri: &mut Driver) -> Vec<Vec<String>> {
    petri.press("Export CSV…");
    petri.enter("sweep");
    let table = petri.read("sweep.csv");
    assert!(table.starts_with("grid,density_percent,first_population,settled,settling_generation,period,"), "{table}");
    table.lines().skip(1).map(|row| row.split(',').map(Into::into).collect()).collect()
}

#[test]
fn the_twins_follow_a_click_and_the_usual_keys_and_leave_the_world_alone() {
    let mut petri = Driver::on_simple();
    petri.press("Learn");
    petri.press("Change one cell");
    petri.assert_shows("At generation 0, 1 cell differs.");
    assert!(petri.widget("Reset").accesskit_node().is_disabled());

    // The middle of the picture is the middle of the bar.
    petri.press("Its twin");
    petri.assert_shows("at row 2, column 4, was switched off");
    petri.tap(Key::ArrowUp);
    petri.assert_shows("at row 1, column 4, was switched on");
    let mut original: Cells = BAR.into();
    let mut twin: Cells = BAR.into_iter().chain([(4, 1)]).collect();
    for generation in 1..=4 {
        petri.tap(Key::Space);
        [original, twin] = [&original, &twin].map(|cells| naive_step(cells, (9, 5), false));
        let differing = original.symmetric_difference(&twin).count();
        petri.assert_shows(&format!("At generation {generation}, {differing} cells differ."));
    }
    petri.tap(Key::Backspace);
    petri.assert_shows("At generation 4,");

    petri.tap(Key::Enter);
    petri.until(|petri| number_after(petri, "At generation ") > Some(20));
    petri.press("Pause");
    let paused_at = number_after(&petri, "At generation ");
    petri.harness.run_steps(20);
    petri.settle();
    assert_eq!(number_after(&petri, "At generation "), paused_at);
    petri.key(CTRL, Key::R);
    petri.assert_shows("At generation 0, 1 cell differs.");

    petri.tap(Key::Escape);
    petri.press("Back to the world");
    petri.assert_cells(&BAR);
    assert_eq!(petri.generation(), 0);
    assert!(!petri.title().contains('*'));
}

#[test]
fn a_change_that_heals_is_reported_and_a_random_start_is_a_button_away() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Tools", "Experiments", "Change one cell"]);
    for key in [[Key::ArrowLeft; 9], [Key::ArrowUp; 9]].concat() {
        petri.tap(key);
    }
    petri.assert_shows("at row 0, column 0");
    petri.press("Step");
    petri.press("Step");
    petri.assert_shows("At generation 2, no cell differs. The change was gone by generation 1.");
    petri.press("Random start");
    petri.assert_shows("Both start from a random grid of 60 × 60 cells");
    petri.press("My world");
    petri.assert_shows("copies of your world");
}

#[test]
fn an_empty_world_gets_random_twins_whose_difference_spreads() {
    let mut petri = Driver::on_simple();
    petri.key(CTRL, Key::T);
    petri.menu(&["Tools", "Experiments", "Change one cell"]);
    petri.assert_shows("Your world is empty, so both start from a random grid");
    assert!(petri.widget("My world").accesskit_node().is_disabled());
    petri.press("Run");
    petri.until(|petri| number_after(petri, "At generation ") >= Some(100));
    let generation = number_after(&petri, "At generation ").unwrap();
    assert!(number_after(&petri, &format!("At generation {generation}, ")) > Some(20), "{:?}", petri.texts());
    petri.assert_cells(&[]);
}

#[test]
fn a_world_too_large_for_twins_is_refused_with_a_reason() {
    let nodes: Vec<String> = (4..=30).map(|level| format!("{level} {0} {0} {0} {0}", level - 3)).collect();
    let mut petri = Driver::on_file("blocks", &format!("[M2]\n#R B3/S23\n**$**$\n{}\n", nodes.join("\n")));
    petri.menu(&["Tools", "Experiments", "Change one cell"]);
    petri.assert_shows("Your world is too large to compare cell by cell, so both start from a random grid");
}

#[test]
fn a_point_of_the_sweep_opens_the_grid_that_its_row_describes() {
    let mut petri = Launch::with_real_threads().on_file("block.rle", "x = 2, y = 2\n2o$2o!");
    petri.press("Learn");
    petri.press("How crowded a start?");
    petri.assert_shows("Your world is unlimited, so each grid is given edges");
    set(&mut petri, "Grids", "100");
    set(&mut petri, "Size", "16");
    petri.press("Run the grids");
    petri.assert_shows("Petri ran 100 grids of 16 × 16 cells");
    let rows = exported(&mut petri);
    assert_eq!(rows.len(), 100);

    let chart = petri.widget("Generations taken to settle").rect();
    let mut places = (2..60_u8).map(|step| pos2(chart.lerp_inside([0.35, 0.0]).x, chart.top() + f32::from(step) * 8.0));
    let place = places.find(|&place| {
        petri.harness.hover_at(place);
        petri.frame();
        petri.shows(" started with ")
    });
    let row = &rows[usize::try_from(number_after(&petri, "Grid ").unwrap()).unwrap() - 1];
    petri.drag_with(PointerButton::Primary, Modifiers::NONE, &[place.unwrap()]);
    assert_eq!(petri.generation(), 0);

    let mut cells = petri.cells();
    let first_population = cells.len();
    let mut seen = BTreeMap::new();
    while !seen.contains_key(&cells) {
        seen.insert(cells.clone(), seen.len());
        cells = naive_step(&cells, (16, 16), true);
    }
    let settled = seen[&cells];
    let expected = format!("{first_population},yes,{settled},{},{},B3/S23,wrap,16", seen.len() - settled, cells.len());
    assert_eq!(row[2..10].join(","), expected);

    petri.menu(&["Tools", "Experiments", "How crowded a start?"]);
    petri.assert_shows("Petri ran 100 grids");
}

#[test]
fn grids_that_do_not_settle_are_counted_apart() {
    let mut petri = Launch::with_real_threads().on_simple();
    petri.menu(&["Tools", "Experiments", "How crowded a start?"]);
    petri.assert_shows("with dead edges, as in your world");
    set(&mut petri, "Grids", "50");
    set(&mut petri, "Most generations", "30");
    petri.press("Run the grids");
    let rows = exported(&mut petri);
    let unsettled: Vec<_> = rows.iter().filter(|row| row[3] == "no").collect();
    assert!(unsettled.iter().all(|row| row[4].is_empty() && row[5].is_empty()));
    petri.assert_shows(&format!("{} grids did not settle within 30 generations", unsettled.len()));
    petri.press("Open one that did not settle");
    assert_eq!(petri.cells().len().to_string(), unsettled[0][2]);
}

#[test]
fn a_sweep_can_be_cancelled() {
    let mut petri = Driver::on_simple();
    petri.menu(&["Tools", "Experiments", "How crowded a start?"]);
    petri.widget("Run the grids").click();
    petri.harness.run_steps(3);
    petri.assert_shows("Running the grids…");
    petri.widget("Cancel").click();
    petri.harness.run_steps(3);
    petri.settle();
    petri.assert_shows("Two charts will appear here");
}

#[test]
fn the_first_settings_show_that_a_middling_start_leaves_the_most() {
    let mut petri = Launch::with_real_threads().on_simple();
    petri.press("Wrap");
    petri.menu(&["Tools", "Experiments", "How crowded a start?"]);
    petri.press("Run the grids");
    petri.assert_shows("Petri ran 500 grids of 50 × 50 cells");
    let rows = exported(&mut petri);
    let left_at = |density: &str| -> u32 {
        rows.iter().filter(|row| row[1] == density).map(|row| row[6].parse::<u32>().unwrap()).sum()
    };
    assert!(left_at("38") > 10 * (left_at("2") + left_at("98")));
}

#[test]
fn an_experiment_leads_back_to_learn_only_if_it_was_opened_from_there() {
    let mut petri = Driver::on_simple();
    petri.press("Learn");
    petri.press("How crowded a start?");
    petri.press("Back to Learn");
    petri.press("Change one cell");
    petri.tap(Key::Escape);
    petri.assert_shows("Experiments and paper");
    petri.press("Change one cell");
    petri.press("Library");
    petri.menu(&["Help", "Find a command…"]);
    petri.enter("How crowded a start");
    petri.press("Back to the world");
    assert!(!petri.shows("Experiments and paper"));
}

#[test]
fn a_tube_is_not_called_unlimited() {
    let mut petri = Driver::on_file("tube.rle", "x = 2, y = 2, rule = B3/S23:T0,20\n2o$2o!");
    petri.press("Learn");
    petri.press("How crowded a start?");
    petri.assert_shows("Your world has no end in one direction");
}
