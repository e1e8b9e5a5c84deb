//! What exported pictures and GIFs hold: Explain, black on white, the first generation and the speed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;
use std::process::Output;

use assert_cmd::Command;
use egui::Key;
use egui_kittest::kittest::NodeT;

use crate::driver::*;
use crate::sharing::{bright_cells, decode};

const GLIDER_ON_A_TORUS: &str = "x = 8, y = 8, rule = B3/S23:T8,8\nbo$2bo$3o!";

fn render(folder: &Path, input: &str, arguments: &str) -> Output {
    let arguments = format!("render - {arguments}");
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap()
}

fn export(petri: &mut Driver, name: &str) -> (usize, Vec<Vec<u8>>) {
    petri.press("Export…");
    petri.enter(name);
    decode(&petri.path(name))
}

fn set_number(petri: &mut Driver, field: &str, value: &str) {
    petri.widget(field).focus();
    petri.settle();
    petri.key(CTRL, Key::A);
    petri.type_text(value);
    petri.tap(Key::Tab);
}

fn delays(path: &Path) -> Vec<u16> {
    let decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    decoder.into_iter().map(|frame| frame.unwrap().delay).collect()
}

fn is_grey(pixels: &[u8]) -> bool {
    pixels.chunks(4).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
}

/// Returns the red of each pixel of a cell that is 40 pixels a side, without its grid lines and rounded corners.
fn face(pixels: &[u8], width: usize, (column, row): (usize, usize)) -> Vec<u8> {
    let places = (4..37).flat_map(|y| (4..37).map(move |x| (column * 40 + x, row * 40 + y)));
    places.map(|(x, y)| pixels[(y * width + x) * 4]).collect()
}

#[test]
fn in_print_two_cells_look_alike_exactly_if_they_have_the_same_state_and_count() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut is_alive = [[false; 20]; 20];
    is_alive.as_flattened_mut().fill_with(|| random.u8(..10) < 4);
    let rows = is_alive.map(|row| String::from_iter(row.map(|is_alive| if is_alive { 'o' } else { 'b' })));
    let input = format!("x = 20, y = 20, rule = B3/S23:T20,20\n{}!", rows.join("$"));
    let folder = tempfile::tempdir().unwrap();
    assert!(render(folder.path(), &input, "-o a.png --explain --black-on-white --cell-size 40").status.success());
    let (width, frames) = decode(&folder.path().join("a.png"));
    assert!(is_grey(&frames[0]));

    let mut faces = BTreeMap::new();
    for (x, y) in (0..20).flat_map(|y| (0..20).map(move |x| (x, y))) {
        let block = (19..22).flat_map(|down| (19..22).map(move |across| ((x + across) % 20, (y + down) % 20)));
        let count = block.filter(|&near| near != (x, y) && is_alive[near.1][near.0]).count();
        let own = face(&frames[0], width, (x, y));
        assert!(*faces.entry((is_alive[y][x], count)).or_insert(own.clone()) == own, "({x}, {y})");

        // The outline starts in the top-left corner, and the strike passes inside the top-right corner.
        let is_black = |x: usize, y: usize| own[(y - 4) * 33 + x - 4] < 60;
        let expected = match (is_alive[y][x], count) {
            (true, 2 | 3) => [true, true],
            (true, _) => [false, true],
            (false, 3) => [true, false],
            (false, _) => [false, false],
        };
        assert_eq!([is_black(7, 5), is_black(31, 9)], expected, "({x}, {y})");
    }
    assert!(faces.len() > 12 && faces.values().collect::<BTreeSet<_>>().len() == faces.len());
}

#[test]
fn in_print_every_state_of_a_rule_with_256_looks_different() {
    let folder = tempfile::tempdir().unwrap();
    let input = "x = 8, y = 1, rule = /2/256:P8,1\n.ABCDEyNyO!";
    assert!(render(folder.path(), input, "-o a.png --black-on-white --cell-size 40").status.success());
    let (width, frames) = decode(&folder.path().join("a.png"));
    let in_two_tones = |column| face(&frames[0], width, (column, 0)).iter().map(|&red| red > 128).collect::<Vec<_>>();
    assert!(is_grey(&frames[0]));
    assert_eq!((0..8).map(in_two_tones).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn the_window_includes_explain_when_it_is_on_and_writes_what_the_command_writes() {
    let mut petri = Driver::on_simple();
    for (name, flags) in [("plain.png", ""), ("explained.png", " --explain")] {
        petri.key(CTRL, Key::E);
        petri.press("Black on white");
        let exported = export(&mut petri, name);
        assert!(render(&petri.path(""), SIMPLE, &format!("-o command.png --black-on-white{flags}")).status.success());
        assert!(exported == decode(&petri.path("command.png")), "{name}");
        petri.tap(Key::N);
    }
}

#[test]
fn explain_is_refused_with_a_reason_for_small_cells_and_for_a_rule_that_looks_far() {
    let mut petri = Driver::on_simple();
    petri.tap(Key::N);
    petri.key(CTRL, Key::E);
    for (size, is_refused) in [("12", true), ("13", false)] {
        set_number(&mut petri, "Pixels a cell", size);
        assert_eq!(petri.widget("Include Explain").accesskit_node().is_disabled(), is_refused);
        assert_eq!(petri.shows("too small to explain"), is_refused);
    }
    for (input, flags, reason) in [
        (SIMPLE, " --cell-size 12", "too small to explain"),
        ("o999bo!", "", "too small to explain"),
        ("x = 1, y = 1, rule = R13,C0,M1,S2..3,B3..3,NM\no!", "", "looks too far"),
        (SIMPLE, " --speed 5", "a PNG has no speed"),
        (SIMPLE, " --speed NaN", "from 0.25 to 50000"),
    ] {
        let refused = render(&petri.path(""), input, &format!("-o a.png --explain{flags}"));
        assert!(String::from_utf8_lossy(&refused.stderr).contains(reason), "{refused:?}");
        assert!(!refused.status.success() && !petri.path("a.png").exists());
    }
}

#[test]
fn a_gif_starts_as_reset_does_unless_this_generation_is_asked_for() {
    let mut petri = Driver::on_simple();
    petri.tap(Key::Space);
    petri.click((0, 0));
    petri.key(CTRL_SHIFT, Key::E);
    petri.assert_shows("without the edits made during the run");
    let (width, frames) = export(&mut petri, "beginning.gif");
    assert_eq!(bright_cells(&frames[0], width, 24), BAR);

    petri.key(CTRL_SHIFT, Key::E);
    petri.press("From this generation");
    assert!(!petri.shows("without the edits"));
    let (width, frames) = export(&mut petri, "present.gif");
    assert_eq!(BTreeSet::from_iter(bright_cells(&frames[0], width, 24)), petri.cells());
}

#[test]
fn a_gif_of_a_selection_or_of_the_view_starts_at_this_generation_unless_the_beginning_is_asked_for() {
    let mut petri = Driver::on_file("glider.rle", "x = 20, y = 20, rule = B3/S23:P20,20\nbo$2bo$3o!");
    for _ in 0..24 {
        petri.tap(Key::Space);
    }
    let (x, y) = *petri.cells().first().unwrap();
    petri.tap(Key::F4);
    petri.drag(&[(x - 1, y - 3), (x + 4, y + 2)]);
    let first_frame_after = |petri: &mut Driver, presses: &[&str]| {
        petri.key(CTRL_SHIFT, Key::E);
        for name in presses {
            petri.press(name);
        }
        set_number(petri, "Pixels a cell", "24");
        set_number(petri, "Frames", "1");
        let (width, frames) = export(petri, &format!("first {}.gif", presses.join(" ")));
        BTreeSet::from_iter(bright_cells(&frames[0], width, 24))
    };
    assert_eq!(first_frame_after(&mut petri, &[]).len(), 5);
    assert_eq!(first_frame_after(&mut petri, &["From the beginning"]).len(), 0);
    assert_ne!(first_frame_after(&mut petri, &["Whole pattern"]), petri.cells());
    assert_eq!(first_frame_after(&mut petri, &["Whole pattern", "View"]), petri.cells());
}

#[test]
fn a_gifs_beginning_has_the_edges_that_were_chosen_during_the_run() {
    let mut petri = Driver::on_file("glider.rle", "x = 8, y = 8, rule = B3/S23:P8,8\nbo$2bo$3o!");
    petri.tap(Key::Space);
    petri.press("Wrap");
    petri.key(CTRL_SHIFT, Key::E);
    petri.assert_shows("32 frames of 50 ms, in a seamless loop");
}

#[test]
fn a_gif_plays_at_the_speed_on_screen() {
    let mut petri = Driver::on_file("glider.rle", GLIDER_ON_A_TORUS);
    for (key, presses, speed) in [
        ("-", 8, "32 frames of 4000 ms, in a seamless loop, at 0.25 generations a second"),
        ("+", 10, "32 frames of 50 ms, in a seamless loop, at 60 generations a second"),
        ("+", 11, "at 1,000 generations a second"),
    ] {
        for _ in 0..presses {
            petri.type_text(key);
        }
        petri.key(CTRL_SHIFT, Key::E);
        petri.assert_shows(speed);
        petri.tap(Key::Escape);
    }
}

#[test]
fn a_fast_gif_keeps_its_speed_without_freezing_a_blinker_or_passing_fifty_frames_a_second() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    for (flags, hundredths) in [
        ("--speed 30", 200),
        ("--speed 100", 180),
        ("--speed 200", 150),
        ("--speed 4 --stride 7", 1500),
        ("--stride 3", 420),
    ] {
        assert!(render(folder.path(), SIMPLE, &format!("-o a.gif --frames 60 {flags}")).status.success());
        let (width, frames) = decode(&path);
        assert_eq!(bright_cells(&frames[1], width, 24), UPRIGHT_BAR, "{flags}");
        assert_eq!(delays(&path).iter().sum::<u16>(), hundredths, "{flags}");
        assert!(delays(&path).iter().all(|&delay| delay >= 2), "{flags}");
    }
    // At 200 generations a second, each frame of 2.5 hundredths must go on by five generations.
    for (name, flags) in [("a.gif", "--speed 200"), ("b.gif", "--stride 5")] {
        assert!(render(folder.path(), GLIDER_ON_A_TORUS, &format!("-o {name} {flags}")).status.success());
    }
    assert!(decode(&path) == decode(&folder.path().join("b.gif")));
    assert!(render(folder.path(), SIMPLE, "-o a.gif").status.success());
    assert_eq!(delays(&path), [35, 35]);
}

#[test]
fn a_gif_that_does_not_loop_holds_its_first_frame_unless_its_length_is_given() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, first_delays) in [("", [100, 7]), ("--frames 100", [7, 7])] {
        let arguments = format!("-o a.gif --cell-size 1 {flags}");
        assert!(render(folder.path(), "x = 3, y = 3\nb2o$2o$bo!", arguments.trim()).status.success());
        assert_eq!(delays(&folder.path().join("a.gif"))[..2], first_delays);
    }
}
