//! Worksheets, from the command and from the dialog. The tests read the PDF back, and find each grid by its lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::Path;

use assert_cmd::Command;
use egui_kittest::kittest::NodeT;
use flate2::read::ZlibDecoder;
use regex_lite::Regex;

use crate::driver::{Driver, SIMPLE};

type Place = (i32, i32);

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;
const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";
const ACROSS_THE_EDGE: &str = "4\n6\nX----X\nX-----\n------\nXX---X\n";

/// A page's ink, in PDF's own coordinates, where `y` grows upwards.
#[derive(Default)]
struct Page {
    size: [f32; 2],
    /// The middle of each black square.
    squares: Vec<[f32; 2]>,
    /// The ends of each line, and whether it is white.
    lines: Vec<([f32; 4], bool)>,
    texts: Vec<([f32; 2], String)>,
}

#[derive(Debug, Default)]
struct Grid {
    columns: i32,
    rows: i32,
    cell: f32,
    alive: BTreeSet<Place>,
    struck: BTreeSet<Place>,
    dashed: BTreeSet<Place>,
    numbers: BTreeMap<Place, usize>,
}

impl Page {
    fn words(&self) -> String {
        self.texts.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Finds the grids of more than one cell. Each is drawn as its upright lines and then its level ones.
    fn grids(&self) -> Vec<Grid> {
        let is_long = |line: &[f32; 4]| (line[0] - line[2]).abs() + (line[1] - line[3]).abs() > 25.0;
        let is_upright = |line: &[f32; 4]| (line[0] - line[2]).abs() < 0.01;
        let long: Vec<[f32; 4]> = self.lines.iter().map(|&(line, _)| line).filter(is_long).collect();
        let sets = long.chunk_by(|a, b| is_upright(a) == is_upright(b)).skip_while(|set| !is_upright(&set[0]));
        let sets: Vec<_> = sets.collect();
        sets.chunks(2).map(|pair| self.grid(pair[0], pair[1])).collect()
    }

    fn grid(&self, upright: &[[f32; 4]], level: &[[f32; 4]]) -> Grid {
        let place = |[x, y]: [f32; 2]| {
            let column = upright.windows(2).position(|pair| pair[0][0] < x && x < pair[1][0])?;
            let row = level.windows(2).position(|pair| pair[0][1] > y && y > pair[1][1])?;
            Some((i32::try_from(column).unwrap(), i32::try_from(row).unwrap()))
        };
        let marks = |is_white| {
            let lines = self.lines.iter().filter(|line| line.1 == is_white);
            lines.filter_map(|(line, _)| place([line[0], line[1]])).collect()
        };
        Grid {
            columns: i32::try_from(upright.len() - 1).unwrap(),
            rows: i32::try_from(level.len() - 1).unwrap(),
            cell: upright[1][0] - upright[0][0],
            alive: self.squares.iter().filter_map(|&middle| place(middle)).collect(),
            struck: marks(true),
            dashed: marks(false),
            numbers: self.texts.iter().filter_map(|(at, text)| Some((place(*at)?, text.parse().unwrap()))).collect(),
        }
    }
}

/// Reads a PDF, and checks that its table of objects is right and that it uses only black and white.
fn read_pdf(path: &Path) -> Vec<Page> {
    let bytes = fs::read(path).unwrap();
    // Every byte becomes one ASCII character, so that places in the text are places in the file.
    let text: String = bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    let all = |pattern: &str, text: &str| -> Vec<Vec<String>> {
        let groups =
            |found: regex_lite::Captures<'_>| found.iter().flatten().map(|part| part.as_str().into()).collect();
        Regex::new(pattern).unwrap().captures_iter(text).map(groups).collect()
    };
    assert!(text.starts_with("%PDF-") && text.trim_end().ends_with("%%EOF"));
    let table = &text[text.rfind("\nxref").unwrap()..];
    let offsets: Vec<usize> = all(r"(\d{10}) 00000 n", table).iter().map(|row| row[1].parse().unwrap()).collect();
    for (offset, id) in offsets.iter().zip(1..) {
        assert!(text[*offset..].starts_with(&format!("{id} 0 obj")));
    }
    let letters = |map: &Vec<String>| -> Vec<String> {
        let units =
            |hex: &str| all("....", hex).iter().map(|unit| u16::from_str_radix(&unit[0], 16).unwrap()).collect();
        let decode = |units: Vec<u16>| String::from_utf16(&units).unwrap();
        all(r"<[0-9A-F]{2}> <((?:[0-9A-F]{4})+)>", &map[0]).iter().map(|pair| decode(units(&pair[1]))).collect()
    };
    let fonts: Vec<Vec<String>> = all(r"(?s)begincmap.*?endcmap", &text).iter().map(letters).collect();
    let read_page = |entry: &Vec<String>| {
        let offset = offsets[entry[3].parse::<usize>().unwrap() - 1];
        let start = offset + text[offset..].find("stream\n").unwrap() + "stream\n".len();
        let mut content = String::new();
        ZlibDecoder::new(&bytes[start..]).read_to_string(&mut content).unwrap();
        Page { size: [entry[1].parse().unwrap(), entry[2].parse().unwrap()], ..read_content(&content, &fonts) }
    };
    all(r"/MediaBox \[0 0 (\S+) (\S+)\]\s+/Contents (\d+)", &text).iter().map(read_page).collect()
}

fn read_content(content: &str, fonts: &[Vec<String>]) -> Page {
    let mut page = Page::default();
    let (mut font, mut is_white, mut from) = (0, false, [0.0; 2]);
    for line in content.lines() {
        let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
        let numbers: Vec<f32> = operands.split(' ').filter_map(|word| word.parse().ok()).collect();
        match operator {
            "g" | "G" => {
                assert!(["0", "1"].contains(&operands), "{line}");
                is_white = operands == "1";
            }
            "re" => page.squares.push([numbers[0] + numbers[2] / 2.0, numbers[1] + numbers[3] / 2.0]),
            "m" => from = [numbers[0], numbers[1]],
            "l" => page.lines.push(([from[0], from[1], numbers[0], numbers[1]], is_white)),
            "BT" => page.texts.push(([0.0; 2], String::new())),
            "Tf" => font = operands[2..operands.find(' ').unwrap()].parse().unwrap(),
            "Tm" => page.texts.last_mut().unwrap().0 = [numbers[4], numbers[5]],
            "Tj" => page.texts.last_mut().unwrap().1 += &fonts[font][usize::from(code_in(operands))],
            other => assert!(["f", "S", "w", "ET"].contains(&other), "{line}"),
        }
    }
    page
}

/// Reads a PDF string of one byte, such as `<9F>`, `(a)`, `(\n)` or `(\001)`.
fn code_in(string: &str) -> u8 {
    let inner = &string[1..string.len() - 1];
    match inner.as_bytes() {
        _ if string.starts_with('<') => u8::from_str_radix(inner, 16).unwrap(),
        [byte] => *byte,
        [_, escaped] => {
            b"nrtbf".iter().position(|own| own == escaped).map_or(*escaped, |index| b"\n\r\t\x08\x0c"[index])
        }
        _ => u8::from_str_radix(&inner[1..], 8).unwrap(),
    }
}

/// Runs the command in a folder that holds `files` and an older `out.pdf`. Returns the pages, or the error.
fn worksheet(files: &[(&str, &str)], arguments: &[&str]) -> Result<Vec<Page>, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command.current_dir(&folder).args(["worksheet", "-o", "out.pdf"]).args(arguments);
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
        command.arg(name);
    }
    let out = folder.path().join("out.pdf");
    fs::write(&out, "older").unwrap();
    let output = command.output().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len() + 1);
    if output.status.success() {
        return Ok(read_pdf(&out));
    }
    assert_eq!((output.status.code(), fs::read_to_string(out).unwrap().as_str()), (Some(2), "older"));
    Err(String::from_utf8(output.stderr).unwrap())
}

/// Returns the grids of the puzzles, and the grids of the answer key.
fn grids_of(pages: &[Page]) -> [Vec<Grid>; 2] {
    let first_of_key = pages.iter().position(|page| page.words().contains("Answer key")).unwrap_or(pages.len());
    <[&[Page]; 2]>::from(pages.split_at(first_of_key)).map(|part| part.iter().flat_map(Page::grids).collect())
}

fn live_neighbours(grid: &Grid, (x, y): Place, edges: &str) -> usize {
    let near = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy))).filter(|&near| near != (x, y));
    let resolve = |(x, y): Place| match edges {
        "wrap" => (x.rem_euclid(grid.columns), y.rem_euclid(grid.rows)),
        "mirror" => (x.clamp(0, grid.columns - 1), y.clamp(0, grid.rows - 1)),
        _ => (x, y),
    };
    near.filter(|&near| grid.alive.contains(&resolve(near))).count()
}

/// Holds every mark of every answer to a naive Life, whose cells are born with the counts in `birth`.
fn assert_key_is_right(pages: &[Page], steps: usize, edges: &str, birth: &[usize]) {
    let [puzzles, key] = grids_of(pages);
    assert!(!key.is_empty() && key.len() == puzzles.len() && key.len() % (steps + 1) == 0);
    for (puzzle, answer) in puzzles.chunks(steps + 1).zip(key.chunks(steps + 1)) {
        assert_eq!(puzzle[0].alive, answer[0].alive);
        assert!(puzzle[1..].iter().all(|blank| blank.alive.is_empty() && blank.numbers.is_empty()));
        for (now, next) in answer.iter().zip(&answer[1..]) {
            // Cells outside an unlimited pattern's grid are looked at too, since none may be born there.
            let margin = i32::from(edges == "unlimited");
            let rows = -margin..now.rows + margin;
            for cell in rows.flat_map(|y| (-margin..now.columns + margin).map(move |x| (x, y))) {
                let count = live_neighbours(now, cell, edges);
                let is_alive = now.alive.contains(&cell);
                let will_live = if is_alive { count == 2 || count == 3 } else { birth.contains(&count) };
                assert_eq!(next.alive.contains(&cell), will_live, "{cell:?} in {now:?}");
                assert_eq!(now.numbers.get(&cell).copied().unwrap_or(0), count, "{cell:?} in {now:?}");
                assert_eq!(now.struck.contains(&cell), is_alive && !will_live);
                assert_eq!(now.dashed.contains(&cell), !is_alive && will_live);
            }
        }
    }
}

#[test]
fn the_key_is_right_and_the_words_fit_the_edges() {
    for (edges, words) in
        [("dead", "outside the grid is dead"), ("wrap", "wrap round"), ("mirror", "mirrors"), ("unlimited", "no edges")]
    {
        let pages = worksheet(&[("edge.txt", ACROSS_THE_EDGE)], &["--edges", edges, "--steps", "3"]).unwrap();
        assert_key_is_right(&pages, 3, edges, &[3]);
        for expected in [words, "Name", "Puzzle 1: edge", "2 or 3 live neighbours", "After step 3"] {
            assert!(pages[0].words().contains(expected), "{expected}: {}", pages[0].words());
        }
        assert!(pages[1].words().contains("Dies: under 2, or over 3"));
    }
}

#[test]
fn an_unlimited_pattern_has_room_for_all_its_steps() {
    let pages = worksheet(&[("glider.rle", GLIDER)], &["--steps", "10"]).unwrap();
    assert_key_is_right(&pages, 10, "unlimited", &[3]);
    assert!(grids_of(&pages)[1].iter().all(|grid| grid.alive.len() == 5));
}

#[test]
fn a_size_is_only_for_the_random_puzzles_if_the_edges_are_unlimited() {
    let arguments = ["--edges", "unlimited", "--size", "9x9", "--random", "1", "--seed", "1"];
    let starts = |files| -> Vec<_> {
        let [puzzles, _] = grids_of(&worksheet(files, &arguments).unwrap());
        puzzles.into_iter().map(|grid| grid.alive).filter(|alive| !alive.is_empty()).collect()
    };
    let with_file = starts(&[("glider.rle", GLIDER)]);
    assert_eq!((with_file[0].len(), &with_file[1..]), (5, &starts(&[])[..]));
}

#[test]
fn each_rule_is_explained_on_a_page_of_its_own() {
    let files = [("a.rle", GLIDER), ("b.rle", "x = 2, y = 1, rule = B2/SV\n2o!")];
    let pages = worksheet(&files, &["--no-key"]).unwrap();
    assert_eq!(pages.len(), 2);
    assert!(pages[0].words().contains("eight cells") && pages[0].words().contains("Puzzle 1: Glider"));
    for expected in ["four cells", "always dies", "exactly 2 live neighbours", "Puzzle 2: b"] {
        assert!(pages[1].words().contains(expected), "{expected}");
    }
}

#[test]
fn random_puzzles_are_lively_and_a_seed_makes_them_again() {
    let make =
        |seed| worksheet(&[], &["--random", "5", "--seed", seed, "--rule", "HighLife", "--edges", "wrap"]).unwrap();
    let starts =
        |pages: &[Page]| grids_of(pages)[1].iter().step_by(3).map(|grid| grid.alive.clone()).collect::<BTreeSet<_>>();
    let pages = make("7");
    assert_key_is_right(&pages, 2, "wrap", &[3, 6]);
    assert!(grids_of(&pages)[1].iter().all(|grid| grid.alive.len() >= 4));
    assert_eq!(starts(&pages).len(), 5);
    assert_eq!(starts(&pages), starts(&make("7")));
    assert_ne!(starts(&pages), starts(&make("8")));
    assert!(pages[0].words().contains("Seed 7"));
}

#[test]
fn cells_suit_a_pencil_and_all_ink_is_within_the_margins_of_both_papers() {
    let title = "A very long title ".repeat(30);
    for (paper, width) in [("a4", 595.28), ("letter", 612.0)] {
        for size in ["5x5", "35x35", "35x5", "5x35", "16x16"] {
            let arguments =
                ["--random", "2", "--seed", "1", "--steps", "3", "--size", size, "--paper", paper, "--title", &title];
            let pages = worksheet(&[], &arguments).unwrap();
            assert_key_is_right(&pages, 3, "dead", &[3]);
            for page in &pages {
                assert!((page.size[0] - width).abs() < 0.01);
                assert!(page.grids().iter().all(|grid| grid.cell >= 5.0 * POINTS_A_MILLIMETRE), "{size}");
                let ends = page.lines.iter().flat_map(|(line, _)| [[line[0], line[1]], [line[2], line[3]]]);
                for [x, y] in ends.chain(page.texts.iter().map(|(at, _)| *at)) {
                    let to_edge = x.min(y).min(page.size[0] - x).min(page.size[1] - y);
                    assert!(to_edge > 13.0 * POINTS_A_MILLIMETRE, "{size} on {paper}: {x}, {y}");
                }
            }
        }
    }
}

#[test]
fn a_users_text_stays_text() {
    let name = r"Zoë’s (a\b)) [x] <y> % Жизнь ζωή 生命 🙂";
    let pages = worksheet(&[("a.rle", &GLIDER.replace("Glider", name))], &["--title", ") Tj\nendstream é"]).unwrap();
    assert!(pages[0].words().contains(name), "{}", pages[0].words());
    assert!(pages[0].words().starts_with(") Tj endstream é"));
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_cause_and_the_older_file_stays() {
    let under = |rule: &str| format!("x = 3, y = 1, rule = {rule}\n3o!");
    for (text, cause) in [
        (under("B3/S23:P36,5"), "5 rows × 36 columns, and at most 35 a side fit on paper; with unlimited edges"),
        ("x = 34, y = 1\n3o28b3o!".into(), "room for 2 steps"),
        (under("WireWorld"), "has 4 states"),
        (under("B2-a/S12"), "matters where they lie"),
        (under("B03/S23"), "empty space comes alive"),
        (under("R2,C0,M0,S2..3,B3..3,NM"), "looks further away"),
        (under("B4/S345L"), "cells are triangles"),
        (under("B3/S23:K8*,8"), "klein-bottle"),
        ("2\n2\n--\n--\n".into(), "no live cells"),
    ] {
        let error = worksheet(&[("a", &text)], &[]).err().unwrap();
        assert!(error.starts_with("error: a: ") && error.contains(cause), "{cause}: {error}");
    }
    for (arguments, cause) in [
        (&["--random", "1", "--rule", "B/S"][..], "no new random start"),
        (&["--random", "1", "--size", "4x9"], "at least 5 cells a side"),
        (&["--random", "1", "--steps", "0"], "--steps"),
        (&[], "FILE"),
    ] {
        let error = worksheet(&[], arguments).err().unwrap();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn the_dialog_prints_the_ticked_tabs_and_says_why_another_cannot_be_ticked() {
    let files = [("glider.rle", GLIDER), ("wires.rle", "x = 1, y = 1, rule = WireWorld\nA!"), ("simple.txt", SIMPLE)];
    let mut petri = Driver::on_files(&files);
    petri.press("simple.txt tab");
    petri.menu(&["File", "Export and print", "Print a worksheet…"]);
    assert!(petri.widget("wires.rle").accesskit_node().is_disabled());
    petri.assert_shows("this world's rule has 4 states");
    for name in ["glider.rle", "Letter", "Make others", "Save PDF…"] {
        petri.press(name);
    }
    petri.enter("class");
    let pages = read_pdf(&petri.path("class.pdf"));
    assert_key_is_right(&pages, 2, "dead", &[3]);
    let words: String = pages.iter().map(Page::words).collect();
    assert!(["Puzzle 1: Glider", "Puzzle 2: Simple bar", "Puzzle 3"].iter().all(|heading| words.contains(heading)));
    assert!(!words.contains("Puzzle 4") && (pages[0].size[1] - 792.0).abs() < 0.01);
}

#[test]
fn the_dialog_cannot_save_a_worksheet_with_no_puzzles() {
    let mut petri = Driver::on_simple();
    petri.menu(&["File", "Export and print", "Print a worksheet…"]);
    petri.press("Answer key");
    petri.assert_shows("1 page of puzzles. Save");
    petri.press("simple.txt");
    petri.press("How many");
    petri.enter("0");
    petri.assert_shows("A worksheet needs at least one puzzle.");
    assert!(petri.widget("Save PDF…").accesskit_node().is_disabled());
}

#[test]
fn the_learn_page_has_a_card_for_worksheets() {
    let mut petri = Driver::on_simple();
    petri.press("Learn");
    petri.widget("Print a worksheet…").click_accesskit();
    petri.settle();
    petri.assert_shows("1 page of puzzles, and then 1 page of answers.");
}
