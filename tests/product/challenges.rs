//! The challenges, played through the widgets.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use egui::{Event, Key};

use crate::driver::{CTRL, Driver};

type CellSet = BTreeSet<(i64, i64)>;
type Fields = BTreeMap<&'static str, &'static str>;

fn records() -> Vec<Fields> {
    let records = include_str!("../../assets/challenges.txt").split("\n\n").skip(1);
    records.map(|record| record.lines().filter_map(|line| line.split_once(": ")).collect()).collect()
}

fn open(petri: &mut Driver, title: &str) {
    petri.press("Learn");
    if petri.shows("Show all challenges") {
        petri.press("Show all challenges");
    }
    petri.press(title);
}

fn playing(title: &str) -> Driver {
    let mut petri = Driver::first_start();
    open(&mut petri, title);
    petri
}

/// Clicks each cell of `answer`, which is written as in `0,1 2,1`.
fn click_all(petri: &mut Driver, answer: &str) {
    for pair in answer.split(' ') {
        let (x, y) = pair.split_once(',').unwrap();
        petri.click((x.parse().unwrap(), y.parse().unwrap()));
    }
}

#[track_caller]
fn assert_refused(petri: &Driver, reason: &str) {
    petri.assert_shows(reason);
    assert!(!petri.shows("Solved!"));
}

fn naive_after(start: &CellSet, generations: usize) -> CellSet {
    let mut cells = start.clone();
    for _ in 0..generations {
        let mut counts = BTreeMap::new();
        for (x, y) in &cells {
            for place in 0..9 {
                *counts.entry((x + place % 3 - 1, y + place / 3 - 1)).or_insert(0) += 1;
            }
        }
        counts.retain(|cell, count| *count == 3 || (*count == 4 && cells.contains(cell)));
        cells = counts.into_keys().collect();
    }
    cells
}

/// Returns whether `cells` meet `goal` by a naive run, or `None` for a goal that takes too long to check in that way.
fn naively_meets(goal: &str, cells: &CellSet) -> Option<bool> {
    let after = |generations| naive_after(cells, generations);
    let flies = |dx, dy| after(4) == cells.iter().map(|(x, y)| (x + dx, y + dy)).collect();
    Some(match *goal.split(' ').collect::<Vec<_>>() {
        ["still"] => after(1) == *cells,
        ["oscillates"] => after(1) != *cells && after(2) == *cells,
        ["travels"] => flies(1, 1) || flies(-2, 0),
        ["travels", "north-west"] => flies(-1, -1),
        ["dies"] => after(50).is_empty(),
        ["dies", "after", target] => !after(target.parse::<usize>().ok()? - 1).is_empty() && after(200).is_empty(),
        ["period", "15"] => after(30) == after(45) && after(30) != after(33) && after(30) != after(35),
        ["leaves", count, object] => {
            let sizes = [("beehive", 6), ("blinker", 3), ("eater", 7), ("block", 4), ("pulsar", 48)];
            after(60).len() == count.parse::<usize>().ok()? * BTreeMap::from(sizes)[object]
        }
        _ => return None,
    })
}

#[test]
fn every_challenge_refuses_its_wrong_answer_and_accepts_its_right_one() {
    let records = records();
    assert_eq!(records.iter().map(|record| record["id"]).collect::<BTreeSet<_>>().len(), 20);
    let mut petri = playing(records[0]["title"]);
    let places = |petri: &Driver| {
        ["Next challenge", "Hint", "Back to Learn"].map(|name| petri.widget(name).rect().left().to_bits())
    };
    let first_places = places(&petri);
    let mut tops = BTreeSet::new();
    for record in &records {
        assert_refused(&petri, record["task"]);
        click_all(&mut petri, record["wrong"]);
        assert_refused(&petri, "Your pattern");
        assert_ne!(naively_meets(record["goal"], &petri.cells()), Some(true), "{}", record["id"]);
        petri.press("Start again");
        click_all(&mut petri, record["right"]);
        petri.assert_shows("Solved!");
        petri.assert_shows(record["then"]);
        assert_ne!(naively_meets(record["goal"], &petri.cells()), Some(false), "{}", record["id"]);
        assert_eq!(places(&petri), first_places);
        tops.insert(petri.widget("Hint").rect().top().to_bits());
        petri.press("Next challenge");
    }
    assert_eq!(tops.len(), 1, "the buttons have moved");
    assert!(petri.tabs().is_empty(), "solved challenges leave no tabs behind");
    petri.press("Back to Learn");
    petri.assert_shows("20 of 20 solved");
    petri.assert_shows("Solved: 5,206 generations");
}

#[test]
fn cheating_does_not_count_and_the_feedback_says_so() {
    let mut petri = playing("Wipe out the block");
    assert!(!petri.shows("Close the welcome"));
    click_all(&mut petri, "0,0 1,1 4,4");
    assert_refused(&petri, "Erasing the given cells does not count");
    petri.press("Start again");
    click_all(&mut petri, "4,4 2,0");
    assert_refused(&petri, "You have added 2 cells, and the limit is 1");
    petri.press("Start again");
    petri.press("Step");
    petri.click((2, 0));
    assert_refused(&petri, "A change after generation 0 does not count. Press Start again");
    petri.press("Back");
    assert_refused(&petri, "A change after generation 0 does not count");
    petri.key(CTRL, Key::Z);
    petri.press("Reset");
    assert_refused(&petri, "Click to add 1 cell");

    petri.press("World settings");
    petri.press("Wrap");
    if petri.shows("Cancel") {
        petri.tap(Key::Enter);
    }
    assert_refused(&petri, "A change of edges or size does not count");
    petri.press("Start again");
    assert_refused(&petri, "Click to add 1 cell");
    petri.start_script(r#"set_rule("B/S"); set_cell(2, 0, true);"#);
    petri.settle();
    assert_refused(&petri, "A change of rule does not count");
    petri.press("Back to Learn");
    petri.assert_shows("0 of 20 solved");
}

#[test]
fn the_added_cells_must_have_the_shape_that_is_asked_for() {
    let mut petri = playing("Repeat every 15");
    click_all(&mut petri, "0,0 2,0");
    assert_refused(&petri, "one row or column, with no gaps");
    open(&mut petri, "Find the stowaway");
    petri.click((6, 0));
    assert_refused(&petri, "Adding cells does not count");
    open(&mut petri, "Catch the glider");
    click_all(&mut petri, "1,3 2,3 3,3 4,3 5,3 6,3 7,3");
    assert_refused(&petri, "are no eater");
    petri.press("Start again");
    petri.press("Place eater");
    petri.send(Event::PointerMoved(petri.at((4, 4))));
    petri.click((4, 4));
    petri.assert_shows("Solved! Your pattern leaves 1 eater.");
}

#[test]
fn a_hint_comes_and_goes_and_start_again_can_be_undone() {
    let mut petri = playing("Hold still with 4 cells");
    petri.press("Hint");
    petri.assert_shows("keep them close together");
    petri.press("Hint");
    assert!(!petri.shows("keep them close together"));
    petri.click((1, 1));
    petri.assert_shows("Add 3 more cells.");
    petri.press("Start again");
    petri.assert_cells(&[]);
    assert!(!petri.shows("dropped edits"));
    petri.key(CTRL, Key::Z);
    petri.assert_cells(&[(1, 1)]);
}

#[test]
fn the_best_score_and_the_unfinished_cells_outlast_a_restart() {
    let mut petri = playing("Live long with 5 cells");
    click_all(&mut petri, "0,0 1,0 2,0 3,0 4,0");
    assert_refused(&petri, "lasts 6 generations. Aim for 1,000.");
    click_all(&mut petri, "4,0 8,2");
    petri.assert_shows("lasts 2 generations. Aim for 1,000. Your best is 6.");
    let cells = petri.cells();
    petri.press("Next challenge");
    let mut petri = petri.restart();
    open(&mut petri, "Live long with 5 cells");
    assert_eq!(petri.cells(), cells);
    petri.press("Back to Learn");
    petri.assert_shows("Your best: 6 generations");
    petri.assert_shows("0 of 20 solved");
}

/// Returns a folder whose settings hold `progress`.
fn folder_with(progress: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/settings.json"), settings_with(progress)).unwrap();
    folder
}

fn settings_with(progress: &str) -> String {
    format!(r#"{{"version": 1, "challenges": {progress}}}"#)
}

#[test]
fn version_1_progress_opens_and_merges_with_what_another_window_has_written() {
    let sample = r#"{"version": 1, "best": {"still-4": {"score": 0, "cells": "0,0 1,0 0,1 1,1"},
        "live-5": {"score": 2, "cells": "damaged"}}}"#;
    let mut petri = Driver::start_in(folder_with(sample), &[]);
    petri.press("Learn");
    petri.assert_shows("1 of 20 solved");
    let other = r#"{"version": 1, "best": {"live-5": {"score": 148, "cells": ""}, "live-7": {"score": 1, "cells": ""},
        "unknown": {"score": 3, "cells": ""}}}"#;
    fs::write(petri.path("data/settings.json"), settings_with(other)).unwrap();
    petri.press("Back to the world");
    open(&mut petri, "Live long with 5 cells");
    click_all(&mut petri, "0,0 1,0 2,0 3,0 4,0");
    open(&mut petri, "Live longer with 7 cells");
    click_all(&mut petri, "0,0 1,0 2,0 3,0 4,0 5,0 6,0");

    let mut petri = petri.restart();
    petri.press("Learn");
    petri.press("Show all challenges");
    for text in ["1 of 20 solved", "Your best: 148 generations", "Your best: 14 generations"] {
        petri.assert_shows(text);
    }
    assert!(petri.read("data/settings.json").contains("unknown"));
}

#[test]
fn progress_from_a_newer_release_is_set_aside_and_not_overwritten() {
    let petri = Driver::start_in(folder_with(r#"{"version": 2, "best": {}}"#), &[]);
    petri.assert_shows("newer version");
    assert!(petri.read("data/settings.set-aside").contains(r#""version": 2"#));
}

#[test]
fn a_conclusion_links_to_its_words_and_a_low_window_keeps_the_title() {
    let mut petri = playing("Blink with 3 cells");
    click_all(&mut petri, "4,0 5,0 6,0");
    petri.press("Define oscillator");
    petri.press("Close");
    petri.resize(640.0, 400.0);
    petri.assert_shows("Challenge 2 · Blink with 3 cells");
}
