//! The guides' commands print what the guides say that they print.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Runs each `console` block of a guide in a copy of the guides' files. A block is one command and its output.
fn follow(guide: &str) {
    let guides = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/guides");
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&guides.join("files"), folder.path());
    let text = fs::read_to_string(guides.join(guide)).unwrap();
    let blocks: Vec<&str> = text.split("```console\n").skip(1).collect();
    assert!(!blocks.is_empty(), "{guide} has no commands");
    for block in blocks {
        let (block, _) = block.split_once("```").unwrap();
        let (command, expected) = block.split_once('\n').unwrap();
        let arguments = command.strip_prefix("$ petri ").unwrap().split(' ');
        let output = Command::new(env!("CARGO_BIN_EXE_petri")).current_dir(&folder).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        // Windows prints paths with backslashes.
        assert_eq!(printed.replace('\\', "/"), expected, "{command}");
    }
}

#[test]
fn a_student_can_follow_the_guide_to_checking() {
    follow("checking-your-program.md");
}

#[test]
fn a_teacher_can_follow_the_guide_to_grading() {
    follow("teaching.md");
}

#[test]
fn a_golly_user_can_follow_the_guide_to_moving() {
    follow("from-golly.md");
}
