//! Tests of downloads, main files and commands. Nothing here runs a program.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::commands::{split, words_for};
use super::files::{HandedFile, list, unpacked};
use super::*;
use crate::grading::TestResult;
use crate::life::{MemoryBudget, Progress};

const C_MAIN: &str = "#include \"grid.h\"\nint main(void) {}";
const RIGHT_LOG: &str = "-----\n-----\n-XXX-\n-----\n-----\n\n-----\n--X--\n--X--\n--X--\n-----\n";

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let place = folder.path().join(path);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::write(place, bytes).unwrap();
    }
    folder
}

fn zip_on_disk(bytes: Vec<u8>) -> (TempDir, PathBuf) {
    let folder = folder_of(&[("class.zip", bytes)]);
    let place = folder.path().join("class.zip");
    (folder, place)
}

/// Returns `name|id|main` for each submission, after checking that a folder and a zip of `files` agree.
fn roll(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let (folder, (_kept, zip)) = (folder_of(files), zip_on_disk(zipped(files)));
    let [from_folder, from_zip] = [folder.path(), &zip].map(|place| {
        let line = |Submission { student, main, .. }| {
            let late = if student.is_late { " (late)" } else { "" };
            format!("{}{late}|{}|{}", student.name, student.id, main.unwrap_or_default())
        };
        Class::open(place, &Progress::default()).unwrap().submissions.into_iter().map(line).collect::<Vec<_>>()
    });
    assert_eq!(from_folder, from_zip);
    from_zip
}

fn program(files: &[(&str, &str)]) -> Program {
    let files: Vec<_> = files.iter().map(|&(path, text)| HandedFile::of_text(path.into(), text)).collect();
    Program::among(unpacked(&files, &Progress::default()).unwrap(), false).unwrap().unwrap()
}

fn rows_with_no_commands(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<GradedRow> {
    let (_kept, zip) = zip_on_disk(zipped(files));
    let (class, mut rows) = (Class::open(&zip, &Progress::default()).unwrap(), Vec::new());
    let (commands, terms) = (CommandsByLanguage::new(), TestTerms::default());
    let budget = MemoryBudget::from_mib(1024);
    class.grade(&commands, &terms, budget, &Progress::default(), |index, row| rows.push((index, row))).unwrap();
    rows.sort_by_key(|&(index, _)| index);
    rows.into_iter().map(|(_, row)| row).collect()
}

#[test]
fn moodle_has_three_forms_and_clutter_is_ignored() {
    let files = [
        ("Course/Zoe\u{308} O'Neil_12_assignsubmission_file/life.py", ""),
        ("Course/ann_lee_13_assignsubmission_file_/hw/main.js", ""),
        ("Course/Bo_14_assignsubmission_file_life.c", C_MAIN),
        ("Course/Bo_14_assignsubmission_onlinetext/onlinetext.html", ""),
        ("Course/notes.txt", ""),
        ("Course/.DS_Store", ""),
        ("__MACOSX/Course/Al_15_assignsubmission_file/life.py", ""),
    ];
    assert_eq!(roll(&files), ["ann_lee|13|main.js", "Bo|14|life.c", "Zoë O'Neil|12|life.py"]);
}

#[test]
fn canvas_has_late_work_resubmissions_and_zips() {
    let inner = zipped(&[("project/code.zip", zipped(&[("src/main.py", "")]))]);
    let files = [
        ("leeann_LATE_7_900_life-2.py", b"newer".to_vec()),
        ("leeann_LATE_7_80_life.py", b"older, and longer".to_vec()),
        ("wubo_8_81_work-1.zip", inner),
    ];
    assert_eq!(roll(&files), ["leeann (late)|7|life.py", "wubo|8|main.py"]);
    let class = Class::open(folder_of(&files).path(), &Progress::default()).unwrap();
    assert_eq!(class.submissions[0].files.iter().map(|file| file.size).collect::<Vec<_>>(), [5]);
}

#[test]
fn gradescope_gives_a_row_to_each_member_of_a_group() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: \"Zo\\xEB\"\n    :sid: '007'\n  \
        - :name: 'Al: O''Neil'\n    :sid: \n  :results:\n    tests:\n    - :name: No one\n";
    let files =
        [("x/submission_1/life.py", ""), ("x/submission_2/life.py", ""), ("x/submission_metadata.yml", metadata)];
    assert_eq!(roll(&files), ["Al: O'Neil|1|life.py", "submission_2|2|life.py", "Zoë|007|life.py"]);
}

#[test]
fn a_plain_download_has_a_folder_or_a_file_for_each_student() {
    let files = [("c/s10.py", ""), ("c/s2/src/main.py", ""), ("c/README.md", ""), ("c/out/s2_feedback.txt", "")];
    assert_eq!(roll(&files), ["s2||main.py", "s10||s10.py"]);
    assert_eq!(roll(&[("Sam/main.py", ""), ("Sam/helper.py", "")]), ["Sam||main.py"]);
}

#[test]
fn patterns_and_single_projects_are_not_classes() {
    let is_class =
        |paths: &[&str]| is_class_download(folder_of(&paths.iter().map(|&path| (path, "")).collect::<Vec<_>>()).path());
    assert!(is_class(&["ann/life.py", "bo/Life.java"]));
    assert!(is_class(&["Ann_1_assignsubmission_file/log.txt"]));
    assert!(!is_class(&["a.rle", "b.rle", "make.py", "run.py"]));
    assert!(!is_class(&["main.py", "cell.py", "rules.py"]));
}

#[test]
fn a_zip_keeps_only_files_that_stay_inside_the_scratch_folder() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("link", "..", SimpleFileOptions::default()).unwrap();
    for path in ["../up", "a/../../up", "a\\..\\..\\up", "/root", "C:\\drive", "link/through"] {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
    }
    let (_kept, place) = zip_on_disk(zip.finish().unwrap().into_inner());
    let files = unpacked(&list(&place, 10, &Progress::default()).unwrap(), &Progress::default()).unwrap();
    assert_eq!(files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["C_/drive", "link/through", "root"]);
}

#[test]
fn a_broken_or_oversized_submission_spoils_only_its_own_row() {
    /// Rewrites the size that the central directory gives for a zip's only file.
    fn claiming(size: u32) -> Vec<u8> {
        const SIZE_OFFSET: usize = 24;
        let mut zip = zipped(&[("log.txt", RIGHT_LOG)]);
        let start = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + SIZE_OFFSET;
        zip[start..start + 4].copy_from_slice(&size.to_le_bytes());
        zip
    }
    let deep = (0..4).fold(Vec::new(), |inner, _| zipped(&[("again.zip", inner)]));
    let rows = rows_with_no_commands(&[
        ("a.zip", b"not a zip".to_vec()),
        ("b.zip", claiming(129 << 20)),
        ("c.zip", deep),
        ("d.pdf", Vec::new()),
        ("e.zip", claiming(3)),
        ("f/deep/er/run.txt", RIGHT_LOG.into()),
        ("f/notes.txt", b"It was fun.".to_vec()),
    ]);
    for (row, cause) in rows.iter().zip(["cannot be unpacked", "128 MiB", "3 deep", "no log in d.pdf", "log.txt"]) {
        assert!(row.feedback().contains(cause) && row.mark().is_none(), "{}", row.feedback());
    }
    assert_eq!((rows[5].result(), rows[5].mark()), (TestResult::Right, Some(100)));
}

#[test]
fn names_stay_text_in_the_table_and_in_file_names() {
    let rows = rows_with_no_commands(&[
        ("=1+1_007_assignsubmission_file/log.txt", RIGHT_LOG),
        ("a:b_12_assignsubmission_file/log.txt", ""),
        ("A?b_12_assignsubmission_file/log.txt", ""),
    ]);
    let mut table = Vec::new();
    write_marks(&rows, &mut table).unwrap();
    let table = String::from_utf8(table).unwrap();
    assert!(table.contains("\n'=1+1,'007,right,100,") && table.contains("\na:b,12,unread,,"), "{table}");
    let folder = tempfile::tempdir().unwrap();
    write_feedback(&rows, folder.path(), &Progress::default()).unwrap();
    let written = list(folder.path(), 10, &Progress::default()).unwrap();
    let names: Vec<&str> = written.iter().map(HandedFile::name).collect();
    assert_eq!(names, ["1+1_007_feedback.txt", "A_b_12 2_feedback.txt", "a_b_12_feedback.txt"]);
}

#[test]
fn the_main_file_is_the_one_that_starts_the_program() {
    let python = [("life.py", "if __name__ == '__main__':"), ("hw3.py", "import life"), ("test_hw3.py", "import hw3")];
    assert_eq!(program(&python).main, "hw3.py");
    let c = program(&[
        ("grid.c", "/* main() calls this. */"),
        ("inlined.c", ""),
        ("life_old.c", C_MAIN),
        ("old/grid.c", ""),
        ("z.c", "#include \"inlined.c\"\nint main() {}"),
    ]);
    assert_eq!(c.sources, ["z.c", "grid.c"]);
    assert_eq!(
        program(&[("life/Cargo.toml", ""), ("life/src/main.rs", "fn main() {}"), ("a.txt", "")]).main,
        "Cargo.toml"
    );
}

#[test]
fn a_java_file_is_named_after_its_public_class() {
    let java = program(&[
        (
            "hw (1).java",
            "package a.b; // class No\npublic final class Life { class In {} }\nclass Go { void main() { Grid g; } }",
        ),
        ("Grid-1.java", "\u{feff}package a.b; public record Grid() {}"),
        ("Unused.java", "class Unused { does not compile"),
    ]);
    assert_eq!(words_for("{class} {sources}", &java).unwrap(), ["a.b.Go", "./Life.java", "./Grid.java"]);
}

#[test]
fn a_file_brings_only_the_neighbours_that_it_refers_to() {
    let folder = folder_of(&[
        ("life.py", "from lib.rules import step\nopen('banner.txt')"),
        ("lib/rules.py", "import cells"),
        ("cells.py", ""),
        ("banner.txt", "taxes"),
        ("taxes.py", ""),
        ("life.mp3", ""),
        ("life.c", C_MAIN),
        ("other.c", C_MAIN),
        ("grid.h", ""),
        ("steps.c", "#include \"grid.h\""),
        ("src/game/Main.java", "package game; import util.Io; class Main { void main() {} }"),
        ("src/util/Io.java", "package util; public class Io {}"),
    ]);
    let taken = |main: &str| {
        let program = Program::open(&folder.path().join(main), &Progress::default()).unwrap();
        let mut paths: Vec<String> = program.files.into_iter().map(|file| file.path).collect();
        paths.sort();
        paths
    };
    assert_eq!(taken("life.py"), ["banner.txt", "cells.py", "lib/rules.py", "life.py"]);
    assert_eq!(taken("life.c"), ["grid.h", "life.c", "steps.c"]);
    assert_eq!(taken("src/game/Main.java"), ["game/Main.java", "util/Io.java"]);
}

#[test]
fn commands_are_split_as_a_shell_would_and_a_file_is_one_word() {
    let texts = |text, has_escapes| {
        split(text, has_escapes).map(|words| words.into_iter().map(|word| word.text).collect::<Vec<_>>())
    };
    assert_eq!(texts(r#"a\ b 'c "d' "e\"\f" '' '|'"#, true).unwrap(), ["a b", "c \"d", "e\"\\f", "", "|"]);
    assert_eq!(texts(r#""C:\My Tools\" .\x.exe a;b"#, false).unwrap(), [r"C:\My Tools\", r".\x.exe", "a;b"]);
    assert!(texts("make && run", true).is_err() && texts("'open", true).is_err());
    let odd = program(&[("-o $(x) {file}.py", "input"), ("b.py", ""), ("lib/c.py", "")]);
    let main = "./-o __x_ _file_.py";
    assert_eq!(words_for("{main} *.py '*.py'", &odd).unwrap(), [main, main, "./b.py", "*.py"]);
}
