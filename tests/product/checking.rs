//! Checking logs, in the window and as commands.

use std::fs;

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use serde_json::Value;

use crate::commands::petri;
use crate::driver::{BAR, Driver, Launch, SIMPLE};

const ACROSS: &str = ".....\n.....\n.###.\n.....\n.....\n";
const DOWN: &str = ".....\n..#..\n..#..\n..#..\n.....\n";

fn right() -> String {
    format!("Step 0\n{ACROSS}Step 1\n{DOWN}")
}

fn stuck() -> String {
    format!("Step 0\n{ACROSS}Step 1\n{ACROSS}")
}

fn write_class(folder: &std::path::Path) {
    fs::create_dir_all(folder).unwrap();
    for (name, text) in
        [("=a.txt", stuck()), ("b.txt", right()), ("c.txt", "It did not compile.".into()), (".hidden", right())]
    {
        fs::write(folder.join(name), text).unwrap();
    }
}

#[test]
fn a_wrong_log_is_shown_against_the_right_grid_and_a_reference_log_passes() {
    let mut petri = Driver::on_simple();
    petri.press("Check");
    petri.press("Export reference log…");
    petri.enter("right");
    fs::write(petri.path("one.txt"), SIMPLE).unwrap();
    for (log, says) in [("one.txt", "at least two"), ("right.txt", "All 11 grids are right")] {
        petri.press("Open a log…");
        petri.enter(log);
        petri.assert_shows(says);
    }
    petri.send(Event::Paste("file? a\n-----\n-XXX-\n-----\nt)ick? t\n-----\n-XXX-\n-----\nt)ick? q".into()));
    for text in [
        "Generation 1 (line 6) is the first that is wrong",
        "printed again unchanged",
        "Your grid against the right one",
    ] {
        petri.assert_shows(text);
    }
    petri.press("Dead");
    petri.assert_shows("Row 0, column 2 should be alive (3 neighbours: is born)");
    for key in [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft] {
        petri.tap(key);
    }
    petri.assert_shows("Row 1, column 1 should be dead");
    petri.press("Back to the world");
    petri.assert_cells(&BAR);
    petri.press("Check");
    petri.send(Event::Paste("A glider:\nx = 3, y = 3\nbo$2bo$3o!".into()));
    petri.assert_shows("Click to place");
}

#[test]
fn open_and_paste_recognise_a_log_and_its_answer_follows_the_file() {
    let mut petri = Launch::with_real_threads().on_simple();
    petri.send(Event::Paste(stuck()));
    petri.assert_shows("Pasted log: Wrong at 1");
    fs::write(petri.path("mine.txt"), stuck()).unwrap();
    petri.drop_files(&["mine.txt"]);
    petri.assert_shows("mine.txt: Wrong at 1");
    petri.assert_cells(&BAR);
    fs::write(petri.path("mine.txt"), right() + "Bye\n").unwrap();
    petri.until(|petri| petri.shows("mine.txt: Right so far"));
    petri.assert_shows("Read as 2 grids of 5 rows × 5 columns, with “#” alive and “.” dead.");
    petri.press("Open a grid that would tell");
    assert!(petri.tabs().len() == 2 && petri.cells().len() > 20);
    petri.assert_shows("run your program on it");
}

#[test]
fn a_class_is_listed_as_people_order_names() {
    let mut petri = Driver::on_simple();
    let names = ["alice", "Bob", "student2", "student10"];
    fs::create_dir(petri.path("lab")).unwrap();
    for name in names {
        fs::write(petri.path("lab").join(name), right()).unwrap();
    }
    petri.drop_files(&["lab"]);
    assert!(names.is_sorted_by_key(|name| petri.widget(&format!("{name}: Right so far")).rect().top()));
}

#[test]
fn the_legend_fits_the_smallest_window_under_a_long_explanation() {
    let mut petri = Driver::on_simple();
    petri.harness.set_size(egui::vec2(800.0, 560.0));
    let empty_rows = format!("{:.>120}\n", "").repeat(20);
    petri.send(Event::Paste(format!("{empty_rows}{:.>120}\n\n{empty_rows}{:.>120}\n", "#.", ".#")));
    petri.tap(Key::ArrowLeft);
    petri.assert_shows("Row 20, column 118 is rightly dead (0 neighbours: dies of loneliness)");
    let legend = petri.harness.get_by_label("Should be dead").rect();
    assert!(legend.bottom() <= petri.widget("Your grid against the right one").rect().bottom(), "{legend:?}");
}

#[test]
fn a_folder_of_logs_becomes_a_table_that_sorts_and_exports() {
    let mut petri = Driver::on_simple();
    write_class(&petri.path("lab"));
    petri.drop_files(&["lab"]);
    petri.assert_shows("1 right so far, 1 wrong, 1 not read");
    petri.assert_shows("Your grid against the right one");
    let top_of = |petri: &Driver, row: &str| petri.widget(row).rect().top();
    assert!(top_of(&petri, "=a.txt: Wrong at 1") < top_of(&petri, "b.txt: Right so far"));
    petri.press("Sort by Result");
    assert!(top_of(&petri, "=a.txt: Wrong at 1") > top_of(&petri, "b.txt: Right so far"));
    petri.press("b.txt: Right so far");
    assert!(petri.shows("All 2 grids are right") && !petri.shows("Your grid against the right one"));

    petri.widget("Steps").focus();
    petri.type_text("5");
    petri.assert_shows("stops after 1 of 5 steps");
    fs::write(petri.path("start.cells"), DOWN.replace('#', "O")).unwrap();
    petri.press("Starting file…");
    petri.enter("start.cells");
    petri.press("Export the table…");
    petri.enter("marks");
    assert!(petri.read("marks.csv").contains("\n'=a.txt,wrong,2,never-advances,"), "{}", petri.read("marks.csv"));

    fs::create_dir(petri.path("kit")).unwrap();
    petri.menu(&["Tools", "Check a program", "Make a test kit…"]);
    petri.enter("kit");
    assert!(petri.read("kit/start-1.txt").starts_with("9\n13\n"));

    fs::copy(petri.path("marks.csv"), petri.path("lab/marks.csv")).unwrap();
    petri.drop_files(&["lab"]);
    assert!(petri.shows("b.txt") && !petri.shows("marks.csv:"));
}

#[test]
fn a_plaintext_rectangle_keeps_its_size_and_place_for_the_edges() {
    const CORNER: &str = "OO...\nOO...\n.....\n.....\n";
    let mut window = Driver::on_file("corner.cells", CORNER);
    window.press("World settings");
    for button in ["Step", "Wrap", "Reset"] {
        window.press(button);
    }
    window.assert_cells(&[(0, 0), (1, 0), (0, 1), (1, 1)]);
    window.assert_shows("Size: 4 × 5");
    assert_eq!(petri(CORNER, "run - --edges wrap --format grid").1, "4\n5\nXX---\nXX---\n-----\n-----\n");
}

#[test]
fn the_command_takes_a_class_and_exits_with_the_worst_status() {
    let folder = tempfile::tempdir().unwrap();
    write_class(folder.path());
    let run = |arguments: &str| {
        let command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_petri"))
            .current_dir(&folder)
            .args(arguments.split(' '))
            .output();
        let output = command.unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    let (status, lines) = run("check . --json");
    let answers: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, answers.len()), (2, 3));
    assert_eq!([&answers[0]["diagnosis"], &answers[1]["alive"], &answers[1]["dead"]], ["never-advances", "#", "."]);
    assert!(answers[1]["untested"].as_array().unwrap().contains(&"wrong-edges".into()));
    assert!(answers[2]["ok"] == false && answers[2]["error"].is_string() && answers[2]["log"].is_string());

    let (status, table) = run("check =a.txt b.txt --csv");
    assert!(status == 1 && table.starts_with("log,result,generation,diagnosis,also,untested,"), "{table}");
    assert!(table.contains("\n'=a.txt,wrong,1,never-advances,") && table.contains("\nb.txt,right,,,"), "{table}");
    assert_eq!(
        [run("check b.txt").0, run("check b.txt --steps 2").0, run("check b.txt --alive . --dead #").0],
        [0, 1, 1]
    );

    assert_eq!(run("kit kit --edges wrap").0, 0);
    let from_its_start = |edges| run(&format!("check kit/expected-2.txt --start kit/start-2.txt --edges {edges}")).0;
    assert_eq!([from_its_start("wrap"), from_its_start("dead")], [0, 1]);
}
