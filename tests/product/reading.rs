//! Seeing and changing how a drawing, a list or a log is read, in the window and as commands.

use std::fs;

use egui::Key;

use crate::commands::petri;
use crate::driver::{BAR, Driver};

const LIST: &str = "6 7\n1 2\n1 3\n4 0\n";

impl Driver {
    fn fill(&mut self, field: &str, text: &str) {
        self.widget(field).focus();
        self.type_text(text);
    }

    fn open_new_file(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.drop_files(&[name]);
    }
}

#[test]
fn a_clean_drawing_opens_with_no_question_and_can_be_read_otherwise() {
    let mut petri = Driver::on_file("start.csv", "1,1,1\n1,0,1\n");
    petri.assert_shows("The file was read with “1” alive and “0” dead.");
    petri.press("Show the reading…");
    petri.assert_shows("The cells as read: 5 live cells");
    petri.fill("Mark of a live cell", "0");
    petri.assert_shows("The cells as read: 1 live cell");
    petri.press("Open");
    petri.assert_cells(&[(1, 1)]);
    petri.menu(&["File", "Other ways to open", "Reload"]);
    petri.assert_cells(&[(1, 1)]);
}

#[test]
fn a_list_is_shown_before_it_opens_and_its_order_can_be_changed() {
    let mut petri = Driver::on_simple();
    petri.open_new_file("list.txt", LIST);
    petri.assert_shows("Lines 2 to 4 were read as pairs of a row and then a column");
    petri.tap(Key::Escape);
    petri.assert_cells(&BAR);

    petri.drop_files(&["list.txt"]);
    petri.press("Column, row");
    petri.assert_shows("pairs of a column and then a row");
    petri.tap(Key::Enter);
    petri.assert_cells(&[(1, 2), (1, 3), (4, 0)]);
    assert!(!petri.shows("Lines 2 to 4"), "the user has just seen the reading");
}

#[test]
fn a_refused_file_opens_once_the_user_has_given_what_it_lacks() {
    let mut petri = Driver::on_simple();
    petri.open_new_file("flat.txt", "000011100000\n");
    petri.assert_shows("all 12 cells are on one line");
    petri.tap(Key::Enter);
    petri.assert_cells(&BAR);
    petri.fill("Rows in the grid", "3");
    petri.fill("Columns in the grid", "4");
    petri.press("Open");
    petri.assert_cells(&[(0, 1), (1, 1), (2, 1)]);
}

#[test]
fn the_lines_and_the_size_of_a_cell_can_be_set_for_any_file() {
    let mut petri = Driver::on_simple();
    fs::write(petri.path("big.txt"), "######\n##....\n##....\n....##\n....##\n").unwrap();
    petri.menu(&["File", "Other ways to open", "Open and check the reading…"]);
    petri.enter("big.txt");
    for (field, text) in [("First line", "2"), ("Characters across a cell", "2"), ("Lines down a cell", "2")] {
        petri.fill(field, text);
    }
    petri.assert_shows("in a grid of 2 rows × 3 columns");
    petri.press("Open");
    petri.assert_cells(&[(0, 0), (2, 1)]);
}

#[test]
fn among_several_files_a_doubtful_one_holds_up_no_other() {
    let mut petri = Driver::on_files(&[("list.txt", LIST), ("flat.txt", "000011100000\n")]);
    petri.assert_cells(&[(2, 1), (3, 1), (0, 4)]);
    petri.assert_shows("“flat.txt” could not be opened");
    petri.press("Show the reading…");
    petri.assert_shows("How Petri reads");
}

#[test]
fn a_log_that_is_not_read_is_shown_and_can_be_settled() {
    let grids = [
        "-----\n-----\n-X---",
        "-----\n-----\n-XX--",
        "-----\n-----\n-XXX-",
        "-----\n--X--\n--X--\n--X--",
        "-----\n-----\n-XXX-",
    ];
    let padded = |grid: &str| format!("{grid}\n{}next?\n", "-----\n".repeat(5 - grid.lines().count()));
    let mut petri = Driver::on_simple();
    petri.open_new_file("typed.txt", &grids.map(padded).concat());
    petri.assert_shows("typed.txt: Not read");
    petri.assert_shows("The cells as read: The grid at line 1; The grid at line 7");
    petri.fill("First line", "13");
    petri.assert_shows("All 3 grids are right");
    petri.press("Use this reading");
    petri.assert_shows("typed.txt: Right so far");
}

#[test]
fn the_commands_take_the_same_choices() {
    let cells = |text: &str, options: &str| petri(text, &format!("run - --format life106 {options}"));
    let two_cells = (0, "#Life 1.06\n0 0\n2 1\n".to_owned(), String::new());
    assert_eq!(cells("0 0\n1 2\n", "--pairs row-first"), two_cells);
    assert_eq!(cells("100001\n", "--rows 2 --columns 3"), two_cells);
    assert_eq!(cells("3..\n..7\n", "--dead ."), two_cells);
    let large = "######\n##....\n##....\n....##\n....##\n######\n";
    assert_eq!(cells(large, "--first-line 2 --last-line 5 --cell-width 2 --cell-height 2"), two_cells);
}

#[test]
fn each_log_is_matched_to_its_grid_in_a_kit() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let output = assert_cmd::cargo::cargo_bin_cmd!("petri").current_dir(&folder).args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    run(&["kit", "kit", "--edges", "wrap"]);
    let (status, table) = run(&["check", "kit", "--start", "kit", "--edges", "wrap", "--steps", "3"]);
    assert_eq!((status, table.lines().filter(|line| line.ends_with(" Right")).count()), (Some(0), 3), "{table}");
}
