use std::fs;
use std::io::Read;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::driver::SIMPLE;

const GLIDER: &str = "bo$2bo$3o!";

/// The exit status, standard output and standard error.
pub fn petri(input: &str, arguments: &str) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_petri")).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn printed(input: &str, arguments: &str) -> String {
    let (status, out, errors) = petri(input, arguments);
    assert_eq!((status, errors.as_str()), (0, ""));
    out
}

#[test]
fn run_prints_in_the_files_own_format_or_the_one_asked_for() {
    assert_eq!(printed(SIMPLE, "run - --gens 1e3"), SIMPLE);
    assert_eq!(
        printed("1 3\nXXX", "run - --edges unlimited --gens 1"),
        "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"
    );
    assert_eq!(printed("2o!", "run - --rule Seeds --gens 1 --format cells"), "OO\n.\nOO\n");
    assert_eq!(printed("o!", "run - --edges wrap --size 3x3 --format grid"), "3\n3\n---\n-X-\n---\n");
    assert_eq!(printed("xs1_1", "run - --format life106"), "#Life 1.06\n0 0\n");
}

#[test]
fn make_prints_the_fewest_gliders_or_says_how_far_it_looked() {
    for (target, input, gliders, apgcode) in
        [("pond", "", 2, "xs8_6996"), ("xq4_6frc", "", 3, "xq4_6frc"), ("- --rule HighLife", "2o$2o!", 2, "xs4_33")]
    {
        let synthesis = printed(input, &format!("make {target}"));
        let [start, end]: [Value; 2] = ["info", "analyze"]
            .map(|verb| serde_json::from_str(&printed(&synthesis, &format!("{verb} - --json"))).unwrap());
        assert_eq!((&start["population"], &end["apgcode"]), (&json!((5 * gliders).to_string()), &json!(apgcode)));
    }
    let (status, out, errors) = petri("", "make tub --gliders 2");
    assert_eq!((status, out.as_str()), (1, ""));
    assert!(errors.contains("71 collisions of two gliders"), "{errors}");
    for (arguments, cause) in [
        ("acorn", "not a still life"),
        ("no-such-thing", "not a file, an apgcode or a name"),
        ("block --rule B3/S3", "does not have the glider"),
        ("block --rule WireWorld", "two-state rule"),
    ] {
        let (status, _, errors) = petri("", &format!("make {arguments}"));
        assert!(status == 2 && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn a_saved_file_is_said_to_lose_the_states_that_the_run_has_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_petri"));
    run.current_dir(&folder).args(["run", "-", "--rule", "LifeHistory", "--gens", "1", "-o", "out.cells"]);
    let warning = String::from_utf8(run.write_stdin("3o!").output().unwrap().stderr).unwrap();
    assert!(warning.contains("the marks and history"), "{warning}");
}

#[test]
fn every_prints_a_log_from_the_start() {
    assert_eq!(printed("1 3\nXXX", "run - --gens 3 --every 2"), "1\n3\nXXX\n\n1\n3\n---\n");
}

#[test]
fn info_gives_the_promised_json_keys() {
    let info: Value = serde_json::from_str(&printed(SIMPLE, "info - --json --gens 2^70")).unwrap();
    let expected = json!({"format": "grid", "rule": "B3/S23", "edges": "dead", "rows": 5, "columns": 9, "name": "Simple bar", "author": null,
        "alive": null, "dead": null, "states": 2, "by_state": {"1": "3"},
        "generation": "1180591620717411303424", "population": "3", "bounds": {"left": 3, "top": 2, "right": 5, "bottom": 2}});
    assert_eq!(info, expected);
    assert!(printed(GLIDER, "info - --gens 1e15 --engine hashlife --threads 1").contains("x 250000000000000 to"));
}

#[test]
fn errors_exit_with_2_and_warnings_go_to_standard_error() {
    for (input, arguments, cause) in [
        ("", "run no-such-file", "no-such-file: there is no such file"),
        ("hello", "info -", "standard input: this is text with no pattern"),
        (GLIDER, "run - --gens -1", "whole number"),
        (GLIDER, "run - --gens 2^70", "coordinate limit"),
        (GLIDER, "run - --rule B0/S/3", "B0"),
        (GLIDER, "run - --rule BeetleTracks", "BeetleTracks.rule"),
        (GLIDER, "run - --rule Life:S4,5", "square"),
        (GLIDER, "run - --size 9x9", "--edges"),
        (GLIDER, "run - -o x.png", ".png"),
        ("2o2bo$obo$bo2bo!", "run - --rule Seeds --gens 1e6 --memory 2", "memory budget of 2 MiB"),
    ] {
        let (status, out, errors) = petri(input, arguments);
        assert!(status == 2 && out.is_empty() && errors.contains(cause), "{arguments}: {status} {errors}");
    }
    let (status, out, errors) = petri("1\n2\nX", "run -");
    assert!(status == 0 && out == "1\n2\nX-\n" && errors.starts_with("warning: standard input: line 3"), "{errors}");
}

#[test]
fn printing_warns_of_lost_states_unless_only_the_live_cells_are_asked_for() {
    let marked = "x = 4, y = 1, rule = LifeHistory\nABCD!";
    assert!(petri(marked, "run - --format cells").2.contains("cannot hold the states above 1"));
    assert_eq!(petri(marked, "run - --format life106"), (0, "#Life 1.06\n0 0\n2 0\n".into(), String::new()));
}

#[test]
fn the_output_files_extension_decides_its_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
        let output = command.current_dir(&folder).args(["run", "-", "-o", name]).write_stdin(SIMPLE).assert().success();
        let opened = petri::read(fs::File::open(folder.path().join(name)).unwrap()).unwrap();
        (opened.format, String::from_utf8_lossy(&output.get_output().stderr).contains("cannot hold the dead edges"))
    };
    assert_eq!(run("a.mc.gz"), (petri::Format::Macrocell, false));
    assert_eq!(run("a.cells"), (petri::Format::Plaintext, true));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let simple = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples/simple.txt");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    let mut child =
        command.args(["run", simple, "--gens", "1e12", "--every", "1"]).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn analyze_identifies_a_gun_and_search_gives_a_soup_that_makes_each_object() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let found: Value = serde_json::from_str(&printed(gun, "analyze - --json --max-gens 999")).unwrap();
    let growth = json!({"kind": "gun", "period": 30, "full_period": 30, "dx": 0, "dy": 0, "emits": ["xq4_153"]});
    assert_eq!((&found["growth"], &found["emitters"][0]["name"]), (&growth, &json!("gosper gun")));

    let search: Value =
        serde_json::from_str(&printed("", "search --soups 30 --seed 4 --symmetry d2_x --json")).unwrap();
    assert_eq!((&search["soups"], &search["unsettled"]), (&json!(30), &json!(0)));
    let rarest = search["census"].as_array().unwrap().last().unwrap();
    let ash = printed(rarest["soup"].as_str().unwrap(), "analyze - --json");
    assert!(ash.contains(&rarest["apgcode"].to_string()), "{rarest}");
}

#[test]
fn analyze_gives_the_promised_json_keys() {
    let found: Value = serde_json::from_str(&printed("b2o$2o$bo!", "analyze - --json")).unwrap();
    let expected =
        json!({"verdict": "settles", "generation": "1103", "population": "116", "period": 4, "dx": 0, "dy": 0});
    assert!(expected.as_object().unwrap().iter().all(|(key, value)| &found[key] == value), "{found}");
    assert_eq!(found["census"][0], json!({"name": "block", "apgcode": "xs4_33", "count": 8}));
    assert!(
        printed("b2o$2o$bo!", "analyze - --max-gens 500")
            .starts_with("Petri cannot tell yet how this ends. It has looked as far as generation 500.")
    );
}

#[test]
fn check_exits_with_0_1_or_2() {
    let log = printed(SIMPLE, "run - --gens 2 --every 1");
    assert!(
        printed(&log, "check -").starts_with("All 3 grids are right, with dead, wrap or mirror edges.\nRight so far")
    );
    let (status, out, _) = petri(&log.replacen("----X----", "---------", 1), "check - --json");
    let expected = json!({"ok": false, "grids": 3, "edges": [], "generation": "1", "line": 11, "diagnosis": null,
        "cells": [{"row": 1, "column": 4, "expected": true}], "steps": 2, "restarts": [], "log": "-", "rows": 5,
        "columns": 9, "alive": "X", "dead": "-", "also": null, "untested": [], "warnings": []});
    assert_eq!((status, serde_json::from_str::<Value>(&out).unwrap()), (1, expected));
    assert_eq!(petri(SIMPLE, "check -").0, 2);
}

#[test]
fn scripts_run_before_the_generations_and_print_aside() {
    let (status, out, errors) =
        petri("2o!", "run - --ask print(cell.x);set_cell(cell.x,1,true) --gens 5 --format cells");
    assert_eq!((status, out.as_str(), errors.as_str()), (0, "OO\nOO\n", "0\n1\n"));
}

#[test]
fn an_error_shows_no_control_characters_from_the_output_path() {
    for arguments in ["run - -o no\x1b[2Jfolder/out.rle", "render - -o no\x1b[2Jfolder/out.png"] {
        let (status, _, errors) = petri(GLIDER, arguments);
        assert!(status != 0 && errors.contains("no?[2Jfolder") && !errors.contains('\x1b'), "{errors}");
    }
}

/// The file is writable, but not by whoever saves, though its folder is.
#[test]
#[cfg(unix)]
fn saving_does_not_replace_a_file_that_only_others_may_write() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let folder = tempfile::tempdir().unwrap();
    let set_mode = |path, mode| std::fs::set_permissions(path, std::fs::Permissions::from_mode(mode)).unwrap();
    let program = folder.path().join("petri");
    let theirs = folder.path().join("theirs.rle");
    // By another process, since a file that this one has open for writing might be inherited, and could not run.
    let copied = std::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_petri")).arg(&program).status();
    assert!(copied.unwrap().success());
    std::fs::write(&theirs, "3o!").unwrap();
    set_mode(folder.path(), 0o777);
    let mut command = std::process::Command::new(&program);
    if theirs.metadata().unwrap().uid() == 0 {
        set_mode(&theirs, 0o644);
        command.uid(NOBODY).gid(NOBODY);
    } else {
        set_mode(&theirs, 0o464);
    }
    let output = command.current_dir(&folder).args(["run", "theirs.rle", "-o", "theirs.rle"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("was not saved: permission is denied"), "{output:?}");
    assert_eq!(std::fs::read_to_string(&theirs).unwrap(), "3o!");
}

/// Runs `petri` in `folder`, under the cap that these arguments of `ulimit` set.
#[cfg(target_os = "linux")]
fn under_a_memory_cap(folder: &std::path::Path, cap: &str, arguments: &str) -> std::process::Output {
    let line = format!("ulimit {cap}; exec \"$0\" {arguments}");
    std::process::Command::new("sh")
        .current_dir(folder)
        .args(["-c", &line, env!("CARGO_BIN_EXE_petri")])
        .output()
        .unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn scattered_cells_that_open_under_a_memory_cap_are_written_as_macrocell_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let lines = (0..50_000).map(|_| format!("{} {}\n", random.u32(..10_000_000), random.u32(..10_000_000)));
    let text = format!("#Life 1.06\n{}", lines.collect::<String>());
    std::fs::write(folder.path().join("dust.lif"), &text).unwrap();
    let output = under_a_memory_cap(folder.path(), "-d 262144", "run dust.lif --format mc");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let [written, read] = [&output.stdout, text.as_bytes()].map(|file| petri::read(file).unwrap().world);
    assert_eq!(written.pattern(), read.pattern());
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_is_too_long_for_a_memory_cap_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("log"), "XX-\nXX-\n---\n\n".repeat(2_000_000)).unwrap();
    let output = under_a_memory_cap(folder.path(), "-d 262144", "check log");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("too long to check"));
}

#[test]
#[cfg(target_os = "linux")]
fn threads_leave_the_budget_its_room_under_a_cap_on_addresses() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("flood"), "x = 2, y = 1, rule = R100,C20,M1,S1..40000,B1..40000,NM\n2A!")
        .unwrap();
    let output = under_a_memory_cap(folder.path(), "-v 307200", "run flood --gens 1000 --threads 8");
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory budget of 150 MiB"), "{output:?}");
}

#[test]
#[cfg(unix)]
fn a_run_that_is_terminated_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("seeds"), "x = 5, y = 3, rule = B2/S:T999,998\n2o2bo$obo$bo2bo!").unwrap();
    let files = || std::fs::read_dir(&folder).unwrap().count();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    let mut run = command.current_dir(&folder).args(["run", "seeds", "--gens", "1e15", "-o", "a.rle"]).spawn().unwrap();
    while files() == 1 && run.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::process::Command::new("sh").args(["-c", &format!("kill {}", run.id())]).status().unwrap();
    assert_eq!((run.wait().unwrap().signal(), files()), (Some(15), 1));
}

#[test]
fn analyze_stops_when_its_time_is_up_and_names_the_flag() {
    let (status, out, errors) = petri("2o$obo!", "analyze - --rule B2/S --max-gens 1e12 --max-seconds 0.2 --json");
    assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["verdict"]), (0, &json!("unknown")));
    assert!(errors.contains("--max-seconds"), "{errors}");
}

#[test]
fn the_serial_number_that_macos_gives_an_app_is_passed_over() {
    assert_eq!(printed(SIMPLE, "-psn_0_12345 run -"), SIMPLE);
}
