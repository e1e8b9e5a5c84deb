//! Testing a program and grading a class, in the window. The students' programs are in Rust, and Petri compiles them.

use std::fs::{self, File};
use std::io::Write;

use egui::{Key, Pos2, Rect, vec2};
use egui_kittest::kittest::NodeT;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::driver::{CTRL, Driver, Launch};

/// A course's program, which makes the file MARKER. In each step it does FIRST, and counts neighbours in COUNTED.
const PROGRAM: &str = r#"
fn main() {
    let marker = std::fs::File::options().create(true).read(true).append(true).open(MARKER).unwrap();
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let text = std::fs::read_to_string(lines.next().unwrap()).unwrap();
    let rows: usize = text.lines().next().unwrap().parse().unwrap();
    let mut grid: Vec<Vec<u8>> = text.lines().skip(2).take(rows).map(Vec::from).collect();
    loop {
        for row in &grid {
            println!("{}", String::from_utf8_lossy(row));
        }
        println!("t)ick or q)uit?");
        if lines.next().as_deref() != Some("t") {
            return;
        }
        FIRST;
        let old = grid.clone();
        for y in 0..rows {
            for x in 0..old[y].len() {
                let block = COUNTED.iter().take(y + 2).skip(y.max(1) - 1);
                let block = block.flat_map(|row| row.iter().take(x + 2).skip(x.max(1) - 1));
                let count = block.filter(|&&cell| cell == b'X').count();
                grid[y][x] = if count == 3 || (count == 4 && old[y][x] == b'X') { b'X' } else { b'-' };
            }
        }
    }
}
"#;
const MARKER: &str = "it ran";

#[derive(Clone, Copy)]
enum Habit {
    Right,
    InPlace,
    Crashes,
    /// The program holds a lock on the marker, and never ends.
    Hangs,
}

fn source(petri: &Driver, habit: Habit) -> String {
    let (first, counted) = match habit {
        Habit::Right => ("()", "old"),
        Habit::InPlace => ("()", "grid"),
        Habit::Crashes => (r#"panic!("the lid came off")"#, "old"),
        Habit::Hangs => ("marker.lock_shared().unwrap(); loop { std::thread::park() }", "old"),
    };
    let marker = format!("{:?}", petri.path(MARKER).to_str().unwrap());
    PROGRAM.replace("FIRST", first).replace("COUNTED", counted).replace("MARKER", &marker)
}

fn save(petri: &Driver, name: &str, habit: Habit) {
    fs::write(petri.path(name), source(petri, habit)).unwrap();
}

/// Writes `lab.zip` as Moodle would, given each student's name, the name of their file, and its text.
fn write_download(petri: &Driver, students: &[(&str, &str, String)]) {
    let mut zip = ZipWriter::new(File::create(petri.path("lab.zip")).unwrap());
    for ((student, file, text), id) in students.iter().zip(101..) {
        zip.start_file(format!("{student}_{id}_assignsubmission_file/{file}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn has_run(petri: &Driver) -> bool {
    petri.path(MARKER).exists()
}

fn is_hanging(petri: &Driver) -> bool {
    File::open(petri.path(MARKER)).is_ok_and(|marker| marker.try_lock().is_err())
}

fn is_enabled(petri: &Driver, button: &str) -> bool {
    !petri.widget(button).accesskit_node().is_disabled()
}

fn set_field(petri: &mut Driver, field: &str, text: &str) {
    petri.widget(field).focus();
    petri.settle();
    petri.enter(text);
}

#[test]
fn a_program_runs_once_confirmed_and_again_at_each_save_until_its_command_is_edited() {
    let mut petri = Launch::with_real_threads().on_simple();
    save(&petri, "life.rs", Habit::InPlace);
    petri.press("Check");
    petri.press("Test my program…");
    petri.enter("life.rs");
    petri.assert_shows("rustc ");
    petri.assert_shows("with your own rights");
    assert!(!has_run(&petri));

    petri.press("Run my program");
    for text in ["life.rs: Wrong", "Edges and corners", "Your grid against the right one"] {
        petri.assert_shows(text);
    }
    petri.widget("Copy feedback").click();
    petri.until(|petri| petri.copied.contains("It should print"));
    petri.press("Show its output");
    petri.assert_shows("t)ick or q)uit?");
    petri.press("Open this start");
    assert!(petri.tabs().len() == 2 && (1..10).contains(&petri.cells().len()), "{:?}", petri.cells());
    assert_eq!(petri.widget("Explain each step").accesskit_node().toggled(), Some(true.into()));

    petri.press("Check");
    save(&petri, "life.rs", Habit::Right);
    petri.until(|petri| petri.shows("life.rs: Right, 100 of 100"));
    assert!(!is_enabled(&petri, "Open this start"));

    petri.press("Commands and input");
    set_field(&mut petri, "Run Rust with", "{program} | more");
    assert!(petri.shows("No shell reads the command") && !is_enabled(&petri, "Run my program"));
    set_field(&mut petri, "Run Rust with", "{program}");
    fs::remove_file(petri.path(MARKER)).unwrap();
    save(&petri, "life.rs", Habit::Crashes);
    petri.until(|petri| petri.shows("This answer is out of date"));
    assert!(!has_run(&petri));
    petri.press("Run my program");
    assert!(petri.shows("life.rs: Crashed") && petri.shows("crashed: the lid came off."), "{:?}", petri.texts());
    assert!(is_enabled(&petri, "Open this start"));
    petri.widget("Copy feedback").click();
    petri.until(|petri| petri.copied.contains("run the program on this grid file"));

    fs::remove_file(petri.path(MARKER)).unwrap();
    save(&petri, "other.rs", Habit::Right);
    petri.drop_files(&["other.rs"]);
    assert!(petri.shows("other.rs") && petri.shows("with your own rights") && !has_run(&petri));
}

#[test]
fn a_dropped_download_runs_nothing_until_confirmed_and_then_gives_marks_and_feedback() {
    let mut petri = Driver::on_simple();
    petri.resize(800.0, 560.0);
    let students = [
        ("Ann", "life.rs", source(&petri, Habit::Right)),
        ("Bob", "life.rs", source(&petri, Habit::InPlace)),
        ("Cy", "sorry.txt", "My dog ate it.".into()),
        ("Dee", "life.rs", source(&petri, Habit::InPlace)),
    ];
    write_download(&petri, &students);
    petri.drop_files(&["lab.zip"]);
    petri.assert_shows("Bob: Not run");
    assert!(!has_run(&petri) && !is_enabled(&petri, "Export marks…"));

    petri.press("Run 3 programs");
    petri.assert_shows("1 right, 2 wrong, 1 not read. Commonest mistake: updates in place (2).");
    petri.send(egui::Event::Paste("some stray text".into()));
    petri.assert_shows("close this class first");
    petri.press("Check something else");
    petri.press("Back to the marks of “lab.zip”");
    petri.press("Export marks…");
    petri.press("Save file");
    let marks = petri.read("lab marks.csv");
    assert!(marks.contains("\nAnn,101,right,100,") && marks.contains("\nBob,102,wrong,"), "{marks}");

    let top_of = |petri: &Driver, row: &str| petri.widget(row).rect().top();
    assert!(top_of(&petri, "Ann: Right") < top_of(&petri, "Bob: Wrong"));
    petri.press("Sort by Mark");
    assert!(top_of(&petri, "Ann: Right") > top_of(&petri, "Bob: Wrong"));
    petri.press("Bob: Wrong");
    let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 560.0));
    for name in ["Run 3 programs", "Export feedback…", "Open this start", "Your grid against the right one"] {
        assert!(window.contains_rect(petri.widget(name).rect()), "{name}");
    }

    petri.press("Export feedback…");
    petri.enter("notes");
    assert!(petri.read("notes/Bob_102_feedback.txt").contains("It should print"));
    petri.press("Export feedback…");
    petri.enter("notes");
    petri.assert_shows("Replace the files?");
    petri.press("Cancel");
    petri.press("Wrap");
    petri.assert_shows("With the earlier settings: 1 right");
}

#[test]
fn cancelling_opening_something_else_and_quitting_each_end_the_running_programs() {
    let mut petri = Launch::with_real_threads().on_simple();
    write_download(&petri, &[("Ann", "life.rs", source(&petri, Habit::Hangs))]);
    let start = |petri: &mut Driver| {
        petri.drop_files(&["lab.zip"]);
        // No time-out may end the program in the test's place.
        set_field(petri, "Seconds a run", "3600");
        petri.widget("Run 1 program").click();
        petri.until(is_hanging);
    };
    start(&mut petri);
    petri.press("Cancel");
    petri.until(|petri| !is_hanging(petri));
    petri.assert_shows("1 not run.");

    start(&mut petri);
    petri.drop_files(&["lab.zip"]);
    petri.until(|petri| !is_hanging(petri));

    start(&mut petri);
    petri.restart().until(|petri| !is_hanging(petri));
}

#[test]
fn cancelling_a_second_grading_brings_the_first_marks_back() {
    let mut petri = Launch::with_real_threads().on_simple();
    write_download(&petri, &[("Ann", "life.rs", source(&petri, Habit::Hangs))]);
    petri.drop_files(&["lab.zip"]);
    set_field(&mut petri, "Seconds a run", "1");
    petri.press("Run 1 program");
    let row = petri.texts().into_iter().find(|text| text.starts_with("Ann: ")).unwrap();
    assert_ne!(row, "Ann: Not run");

    petri.press("Commands and input");
    set_field(&mut petri, "Seconds a run", "3600");
    petri.widget("Run 1 program").click();
    petri.until(is_hanging);
    petri.press("Cancel");
    petri.assert_shows(&row);
    petri.assert_shows("With the earlier settings");
}

#[test]
fn a_download_of_logs_is_checked_at_once_and_follows_the_edges() {
    let mut petri = Driver::on_simple();
    let log = "Step 0\n.###.\n.....\n.....\n.....\n\nStep 1\n..#..\n..#..\n.....\n.....\n";
    write_download(&petri, &[("Ann", "log.txt", log.into())]);
    petri.press("Open…");
    petri.enter("lab.zip");
    petri.assert_shows("Ann: Right so far");
    petri.press("Wrap");
    petri.assert_shows("Ann: Wrong at 1");
}

#[test]
fn quitting_asks_about_every_class_whose_marks_are_not_exported() {
    let mut petri = Driver::on_simple();
    let log = "Step 0\n.###.\n.....\n.....\n.....\n\nStep 1\n..#..\n..#..\n.....\n.....\n";
    write_download(&petri, &[("Ann", "log.txt", log.into())]);
    fs::copy(petri.path("lab.zip"), petri.path("exam.zip")).unwrap();
    for class in ["lab.zip", "exam.zip"] {
        petri.drop_files(&[class]);
        petri.press("Check something else");
    }
    petri.key(CTRL, Key::Q);
    petri.assert_shows("The marks of “lab.zip” have not been exported");
    petri.press("Export the marks…");
    petri.press("Save file");
    assert!(petri.read("lab marks.csv").contains("\nAnn,101,right,100,"));
    petri.assert_shows("The marks of “exam.zip” have not been exported");
    petri.press("Cancel");

    petri.key(CTRL, Key::Q);
    petri.assert_shows("The marks of “exam.zip” have not been exported");
    petri.press("Cancel");
    petri.press("Back to the marks of “lab.zip”");
    petri.press("Wrap");
    petri.key(CTRL, Key::Q);
    petri.assert_shows("The marks of “lab.zip” have not been exported");
}

#[test]
fn a_source_file_that_is_only_a_list_of_cells_opens_as_a_pattern() {
    let petri = Driver::on_file("bar.py", "grid = [[0, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0]]\n");
    petri.assert_cells(&[(1, 0), (1, 1), (1, 2)]);
}
