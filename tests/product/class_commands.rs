//! `petri test` and `petri grade`, on students' programs that are written in Rust.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

/// This program is right. With `next` in place of `old` as the grid that it counts in, it updates in place.
const LIFE: &str = r#"
fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let rows: usize = text.lines().next().unwrap().parse().unwrap();
    let mut next: Vec<Vec<u8>> = text.lines().skip(2).take(rows).map(|line| line.bytes().collect()).collect();
    for _ in 0..5 {
        println!("{}\n", String::from_utf8_lossy(&next.join(&b'\n')));
        let old = next.clone();
        for y in 0..rows {
            for x in 0..old[0].len() {
                let near = old.iter().take(y + 2).skip(y.max(1) - 1).flat_map(|row| row.iter().take(x + 2).skip(x.max(1) - 1));
                let count = near.filter(|&&cell| cell == b'X').count();
                next[y][x] = if count == 3 || (count == 4 && old[y][x] == b'X') { b'X' } else { b'-' };
            }
        }
    }
}"#;

fn in_place() -> String {
    LIFE.replace("old.iter()", "next.iter()")
}

fn write(folder: &Path, path: &str, text: &str) {
    let place = folder.join(path);
    fs::create_dir_all(place.parent().unwrap()).unwrap();
    fs::write(place, text).unwrap();
}

/// Runs Petri in `folder`, checks that it leaves no scratch copy, and returns its status, output and errors.
fn petri(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    let done = command.current_dir(folder).env("TMPDIR", scratch.path()).args(arguments).output().unwrap();
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn a_class_gets_marks_and_feedback() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "class/Ann_1_assignsubmission_file/-my life.rs", LIFE);
    write(folder.path(), "class/Bo_2_assignsubmission_file/life.rs", &in_place());
    write(folder.path(), "class/Cy_3_assignsubmission_file/life.rs", "fn main() { missing(); }");
    let (status, table, _) = petri(folder.path(), &["grade", "class", "--run", "auto", "--csv", "--feedback", "out"]);
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0][..6], ["student", "id", "result", "mark", "diagnosis", "feedback"]);
    assert_eq!(rows[1][..4], ["Ann", "1", "right", "100"], "{table}");
    assert_eq!((rows[2][2], rows[2][4]), ("wrong", "in-place"));
    assert_eq!((status, &rows[3][2..4]), (1, ["crashed", "0"].as_slice()));
    let feedback = fs::read_to_string(folder.path().join("out/Cy_3_feedback.txt")).unwrap();
    assert!(feedback.contains("does not compile") && feedback.contains("missing();"), "{feedback}");
}

#[test]
fn programs_need_a_command_and_a_missing_tool_gives_no_mark() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "Ann/life.rs", LIFE);
    let (status, table, errors) = petri(folder.path(), &["grade", "."]);
    assert!(status == 2 && table.is_empty() && errors.contains("--run"), "{errors}");
    let (status, table, _) =
        petri(folder.path(), &["grade", ".", "--build", "no-such-compiler", "--run", "auto", "--csv"]);
    assert!(status == 2 && table.contains("Ann,,unread,,") && table.contains("needs no-such-compiler"), "{table}");
}

#[test]
fn test_prints_json_and_writes_gradescopes_results() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "life.rs", &in_place());
    Command::new("rustc").current_dir(&folder).arg("life.rs").assert().success();
    let command = format!("./life{}", std::env::consts::EXE_SUFFIX);
    let (status, json, _) = petri(folder.path(), &["test", "--json", "--gradescope", "out.json", "--", &command]);
    let answer: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &answer["result"], &answer["diagnosis"]), (1, &"wrong".into(), &"in-place".into()));
    assert!(answer["smallest"].as_str().unwrap().contains('X'));
    let results: Value = serde_json::from_slice(&fs::read(folder.path().join("out.json")).unwrap()).unwrap();
    let sum = |key| results["tests"].as_array().unwrap().iter().map(|test| test[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((Some(sum("score")), sum("max_score")), (answer["mark"].as_u64(), 100));

    let (status, _, errors) = petri(folder.path(), &["test", "--", "no-such-program"]);
    assert!(status == 2 && errors.contains("no-such-program"), "{errors}");
}

#[test]
fn each_kind_of_program_gets_its_own_result() {
    const BEFORE_A_STEP: &str = "let old = next.clone();";
    let with = |code: &str| LIFE.replace(BEFORE_A_STEP, &format!("{BEFORE_A_STEP} {code}"));
    let never_swaps =
        LIFE.replace(BEFORE_A_STEP, "").replace("for _ in 0..5 {", "let old = next.clone(); for _ in 0..5 {");
    let programs = [
        (LIFE.replace("0..5", "0_u64.."), "right", 100),
        (with(r#"if !old.concat().contains(&b'X') { eprintln!("All dead"); std::process::exit(1) }"#), "right", 100),
        (never_swaps, "wrong", 50),
        (LIFE.replace("lines().next().unwrap()", "get(..1).unwrap()"), "wrong", 90),
        (LIFE.replace("text.lines().next().unwrap().parse().unwrap()", "text.lines().count() - 2"), "crashed", 95),
        (with("if rows == 1 { panic!() }"), "crashed", 95),
        (with("if rows > 0 { loop { std::thread::park() } }"), "timeout", 0),
        (r#"fn main() { eprintln!("Usage: life A B"); std::process::exit(2) }"#.into(), "unread", 0),
    ];
    for (source, result, mark) in programs {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "life.rs", &source);
        let timeout = if result == "timeout" { "2" } else { "60" };
        let arguments = ["test", "life.rs", "--run", "auto", "--edges", "dead", "--timeout", timeout, "--json"];
        let answer: Value = serde_json::from_str(&petri(folder.path(), &arguments).1).unwrap();
        assert_eq!((&answer["result"], &answer["mark"]), (&result.into(), &mark.into()), "{answer}");
    }
}
