use super::*;
use crate::analysis::log::{
    Assignment, Diagnosis, Grade, Likeness, LogReport, check, likeness, start_files, telling_grid, write_kit,
    write_reference,
};
use crate::formats::ReadError;
use crate::life::{Edges, Point, Progress, Rule, Topology};
use crate::testing::{bounded, drawn, naive_advance, soup};

pub const PROMPT: &str = "a)nimate, t)ick, q)uit? t\n";
const ROWS: i64 = 9;
const COLUMNS: i64 = 12;
pub const ALL: [(i64, i64); 9] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1), (0, 0)];
const NOWHERE: Point = Point::new(-9, -9);

pub fn shown(cells: &CellSet) -> String {
    let row = |y| (0..COLUMNS).map(move |x| if cells.contains(&Point::new(x, y)) { 'X' } else { '-' }).chain(['\n']);
    (0..ROWS).flat_map(row).collect()
}

pub fn grids(seed: u64, mut step: impl FnMut(&CellSet) -> CellSet) -> Vec<String> {
    std::iter::successors(Some(soup(seed, 9, 12)), |cells| Some(step(cells)))
        .take(4)
        .map(|cells| shown(&cells))
        .collect()
}

pub fn right(edges: Edges) -> impl Fn(&CellSet) -> CellSet {
    move |cells| naive_advance(cells, Rule::LIFE, bounded(edges, 9, 12), 1)
}

pub fn checked(log: &str, edges: Option<Edges>) -> Result<LogReport, ReadError> {
    checked_for(log, &Assignment { edges, ..Assignment::default() })
}

pub fn checked_for(log: &str, assignment: &Assignment) -> Result<LogReport, ReadError> {
    check(log.as_bytes(), assignment, MemoryBudget::default(), &Progress::default())
}

#[track_caller]
fn diagnosed(log: &str, edges: Option<Edges>) -> (Option<usize>, Vec<&'static str>) {
    let report = checked(log, edges).unwrap();
    (report.generation(), report.diagnosis().into_iter().chain(report.also()).map(Diagnosis::key).collect())
}

/// Yields the printed grid for each generation of `cells`, in a world with dead edges.
pub fn life(cells: CellSet) -> impl Iterator<Item = String> {
    std::iter::successors(Some(cells), |cells| Some(right(Edges::Dead)(cells))).map(|cells| shown(&cells))
}

pub fn headed(grids: impl IntoIterator<Item = (usize, String)>) -> String {
    grids.into_iter().map(|(number, grid)| format!("Generation {number}\n{grid}")).collect::<Vec<_>>().concat()
}

/// Returns the step function of a Life program that may be wrong. It counts the neighbours at `offsets`, and `place`
/// maps each neighbour to the cell that is really read. If `is_in_place`, it reads cells that it has already updated.
pub fn program(offsets: &[(i64, i64)], place: fn(Point) -> Point, is_in_place: bool) -> impl Fn(&CellSet) -> CellSet {
    move |cells| {
        let mut next = cells.clone();
        for cell in (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Point::new(x, y))) {
            let source = if is_in_place { &next } else { cells };
            match offsets.iter().filter(|&&(dx, dy)| source.contains(&place(cell.offset(dx, dy)))).count() {
                2 => false,
                3 => next.insert(cell),
                _ => next.remove(&cell),
            };
        }
        next
    }
}

fn nested(grid: &str, between: &str) -> String {
    let row = |row: &str| row.chars().map(|mark| if mark == 'X' { "1" } else { "0" }).collect::<Vec<_>>().join(", ");
    format!("[[{}]]", grid.lines().map(row).collect::<Vec<_>>().join(between))
}

#[test]
fn a_right_log_passes_however_it_is_printed() {
    let one = grids(1, right(Edges::Wrap));
    let other = grids(2, right(Edges::Wrap));
    let plain = one.join(PROMPT);
    for (log, count) in [
        (format!("Welcome!\n*****\n- rule one\nfile name? a.txt\n{plain}Bye\n"), 4),
        (format!("{plain}Load another file? y\nfile name? b\n{}", other.join("\n")), 8),
        (format!("{}{PROMPT}{plain}", one[0]), 5),
        (format!("file name? {}", one.join("t)ick, l)oad a file, q)uit? ")), 4),
        (one.iter().map(|grid| grid.trim_end()).collect::<Vec<_>>().join("Next? "), 4),
        (one.join("\u{1b}[2J\u{1b}[H------------------------------\n"), 4),
        (one.join("------------ next ------------\n"), 4),
        (plain.replace('-', ". ").replace('X', "# ").replace('\n', "\r\n"), 4),
        (plain.replace('-', "0").replace('X', "1"), 4),
        (format!("{}{PROMPT}{}", one[0], one[1..].concat()), 4),
        (plain[..plain.len() - 30].into(), 3),
        (plain[..plain.len() - 3].into(), 3),
        (plain[26..].into(), 3),
        (one.concat(), 4),
        (one.join("------------\n"), 4),
        (one.join("XXXXXXXXXXXX\n") + "XXXXXXXXXXXX\n", 4),
        (format!("{plain}The end:\n{}", one[3]), 5),
        (one.join("\u{1b}[H"), 4),
        (plain.replace('X', "\u{1b}[32mX\u{1b}[0m"), 4),
        (plain.replace('-', "⬛").replace('X', "⬜"), 4),
        (plain.replace('-', "⬜").replace('X', "⬛"), 4),
        (plain.replace('-', "  ").replace('X', "🟩"), 4),
        (plain.replace('-', "..").replace('X', "##"), 4),
        (plain.replace('-', "#").replace('X', "."), 4),
        (plain.replace('-', "False ").replace('X', " True "), 4),
        (one.iter().map(|grid| nested(grid, "], [")).collect::<Vec<_>>().join("\n"), 4),
        (
            one.iter()
                .map(|grid| nested(grid, "]\n [").replace("0, 0, 0, 0, ", "0, 0,\n  0, 0, "))
                .collect::<Vec<_>>()
                .join("\n"),
            4,
        ),
        (
            one.iter()
                .map(|grid| format!("{0}\nX{1}{0}\n", "X".repeat(14), grid.trim_end().replace('\n', "X\nX") + "X\n"))
                .collect::<Vec<_>>()
                .join("\n"),
            4,
        ),
    ] {
        let report = checked(&log, None).unwrap_or_else(|error| panic!("{error}\n{log}"));
        assert_eq!(
            (report.grids, &report.edges[..], report.fault().is_some()),
            (count, &[Edges::Wrap][..], false),
            "{log}"
        );
    }
}

fn flat(cell: Point) -> Point {
    let index = cell.y * COLUMNS + cell.x;
    Point::new(index.rem_euclid(COLUMNS), index.div_euclid(COLUMNS))
}

/// Maps a negative coordinate to the far side of the grid, as Python's `g[-1]` does.
fn from_the_end(cell: Point) -> Point {
    cell.offset(if cell.x < 0 { COLUMNS } else { 0 }, if cell.y < 0 { ROWS } else { 0 })
}

#[test]
fn the_usual_mistakes_are_named() {
    let skips_border = |cells: &CellSet| {
        let is_inner = |cell: &Point| (1..COLUMNS - 1).contains(&cell.x) && (1..ROWS - 1).contains(&cell.y);
        right(Edges::Dead)(cells).into_iter().filter(is_inner).collect()
    };
    let in_every_row = |cells: &CellSet, is_kept: fn(&Point) -> bool| -> CellSet {
        let kept = right(Edges::Dead)(cells).into_iter().filter(is_kept);
        kept.flat_map(|cell| (0..ROWS).map(move |y| Point::new(cell.x, y))).collect()
    };
    let lives_with_4 =
        |cells: &CellSet| naive_advance(cells, "B3/S234".parse().unwrap(), bounded(Edges::Dead, 9, 12), 1);
    for (grids, edges, diagnosis) in [
        (grids(3, program(&ALL[..8], |cell| cell, true)), None, "in-place"),
        (grids(3, program(&ALL, |cell| cell, false)), None, "counts-itself"),
        (grids(3, program(&ALL[..4], |cell| cell, false)), None, "no-diagonals"),
        (grids(3, program(&[(-1, -1), (-1, 0), (0, -1)], |cell| cell, false)), None, "short-range"),
        (grids(3, |cells| in_every_row(cells, |cell| cell.y == ROWS - 1)), None, "shared-rows"),
        (grids(3, right(Edges::Wrap)), Some(Edges::Dead), "wrong-edges"),
        (
            grids(3, program(&ALL[..8], |cell| Point::new(cell.x % COLUMNS, cell.y % ROWS), false)),
            None,
            "one-sided-wrap",
        ),
        (grids(3, skips_border), None, "border-skipped"),
        (
            grids(3, program(&ALL[..8], |cell| if cell.x > 0 && cell.y > 0 { cell } else { NOWHERE }, false)),
            None,
            "edge-ignored",
        ),
        (grids(3, program(&ALL[..8], flat, false)), None, "rows-run-together"),
        (
            grids(3, program(&ALL[..8], |cell| Point::new(cell.x.rem_euclid(ROWS), cell.y.rem_euclid(ROWS)), false)),
            None,
            "wrong-modulus",
        ),
        (
            grids(3, program(&ALL[..8], |cell| if cell.x < ROWS { cell } else { NOWHERE }, false)),
            None,
            "rows-columns-swapped",
        ),
        (grids(3, |cells| right(Edges::Dead)(&right(Edges::Dead)(cells))), None, "skips-generations"),
        (grids(3, lives_with_4), None, "wrong-thresholds"),
        (grids(3, Clone::clone), None, "never-advances"),
        (grids(3, Clone::clone)[..2].to_vec(), None, "never-advances"),
    ] {
        assert_eq!(diagnosed(&grids.join(PROMPT), edges), (Some(1), vec![diagnosis]));
    }
}

#[test]
fn a_stray_cell_is_found_and_not_blamed_on_a_known_mistake() {
    let mut grids = grids(4, right(Edges::Dead));
    let is_alive = grids[2].as_bytes()[4 * 13 + 5] == b'X';
    grids[2].replace_range(4 * 13 + 5..=4 * 13 + 5, if is_alive { "-" } else { "X" });
    let report = checked(&grids.join(PROMPT), None).unwrap();
    let fault = report.fault().unwrap();
    assert_eq!(
        (fault.generation, fault.line, fault.cells(), fault.diagnosis),
        (2, 21, vec![(Point::new(5, 4), is_alive)], None)
    );
}

#[test]
fn a_misprinted_grid_never_passes() {
    let grids = grids(5, right(Edges::Dead));
    for damaged in [grids[2][13..].to_owned(), grids[2][..39].to_owned(), grids[2].replace('\n', "-----\n")] {
        let log = [&grids[0], &grids[1], &damaged, &grids[3]].map(String::as_str).join(PROMPT);
        assert!(checked(&log, None).unwrap().fault().is_some(), "{log}");
    }
}

#[test]
fn neither_a_mention_of_files_nor_a_third_mark_hides_a_wrong_grid() {
    let grids = grids(5, right(Edges::Dead));
    for between in [
        "t)ick, l)oad file, e)xit? t\n",
        "profile: 3ms\n",
        "Saved to file\n",
        "Save to a file? n\n",
        "Writing out.txt\n",
    ] {
        let log = format!("{}{PROMPT}{}{between}{}", grids[0], grids[1], grids[3]);
        assert!(checked(&log, None).unwrap().fault().is_some(), "{between}");
    }
    let log = [grids[0].clone(), grids[1].clone(), grids[3].replace('X', "2")].join(PROMPT);
    assert!(checked(&log, None).unwrap_err().to_string().contains("“2”"));
}

#[test]
fn a_log_with_nothing_to_check_is_an_error() {
    let grid = shown(&drawn("XXX", 1, 1));
    for log in ["", "Segmentation fault", &grid, &format!("{grid}file? b.txt\n{grid}")] {
        assert!(checked(log, None).unwrap_err().to_string().contains("check"), "{log}");
    }
}

#[test]
fn a_reference_log_passes_from_its_own_start_only() {
    let start = state_of(&soup(6, 10, 10), bounded(Edges::Mirror, 10, 10));
    let mut log = Vec::new();
    write_reference(&start, 5, MemoryBudget::default(), &mut log, &Progress::default()).unwrap();
    let log = String::from_utf8(log).unwrap();
    let from =
        |start: WorldState| checked_for(&log, &Assignment { starts: vec![start], ..Assignment::default() }).unwrap();
    assert_eq!(from(after(&start, 1)).generation(), Some(0));
    assert_eq!(from(start).summary(), "All 6 grids are right, with mirror edges.");
}

#[test]
fn two_mistakes_are_both_named_and_advice_fits_the_edges_asked_for() {
    let both = grids(3, program(&ALL[..8], from_the_end, true)).join(PROMPT);
    assert_eq!(diagnosed(&both, Some(Edges::Dead)), (Some(1), vec!["in-place", "one-sided-wrap"]));
    let python = grids(3, program(&ALL[..8], from_the_end, false)).join(PROMPT);
    let advice = |edges| checked(&python, Some(edges)).unwrap().advice().unwrap();
    assert!(advice(Edges::Dead).contains("g[-1]") && !advice(Edges::Wrap).contains("g[-1]"));
    let for_any_edges = checked(&python, None).unwrap().advice().unwrap();
    assert!(for_any_edges.contains("To wrap") && for_any_edges.contains("For dead edges"), "{for_any_edges}");
}

#[test]
fn mirror_edges_are_never_a_guess() {
    let mut grids = grids(4, right(Edges::Mirror));
    grids[1].replace_range(4 * 13..5 * 13 - 1, "X-XX--XXX---");
    assert_ne!(checked(&grids[..2].join(PROMPT), None).unwrap().fault().unwrap().edges, Some(Edges::Mirror));
}

#[test]
fn a_pass_names_what_it_did_not_test() {
    let of = |picture: &str| checked(&headed(life(drawn(picture, 4, 3)).take(4).enumerate()), None).unwrap();
    let blinker = of("XXX");
    assert!(blinker.untested().contains(&Diagnosis::WrongEdges) && !blinker.untested().contains(&Diagnosis::InPlace));
    assert!(blinker.advice().unwrap().starts_with("Right so far, but the edges never mattered"));
    for still in [of("XX/XX"), of("")] {
        assert_eq!((still.grade(), still.untested().first()), (Grade::RightSoFar, Some(&Diagnosis::NeverAdvances)));
    }
    let soup = grids(1, right(Edges::Wrap)).join(PROMPT);
    assert_eq!(checked(&soup, None).unwrap().grade(), Grade::Right);
    let crashed = format!(
        "{soup}Traceback (most recent call last):\n  File \"life.py\", line 9\nIndexError: list index out of range\n"
    );
    assert_eq!(checked(&crashed, None).unwrap().grade(), Grade::RightSoFar);
}

#[test]
fn headings_say_how_many_generations_lie_between_grids_and_where_a_run_starts() {
    let soups = |seed| life(soup(seed, 9, 12)).enumerate();
    let [first, fifth] = [0, 5].map(|index| soups(1).nth(index).unwrap().1);
    for log in [
        headed(soups(1).step_by(3).take(3)),
        headed(soups(1).step_by(2).take(3)).replace("Generation", "glider.txt, day"),
        soups(1).step_by(2).take(3).map(|(number, grid)| format!("{grid}t = {number}\n")).collect::<Vec<_>>().concat(),
        headed([(0, first.clone()), (10_000, soups(1).nth(400).unwrap().1)]),
        headed(soups(1).take(3).chain(soups(2).take(3))),
        headed(soups(1).take(3).chain(soups(1).skip(2).take(2))),
        format!("Start:\n{first}After 5 steps:\n{fifth}"),
        format!("How many generations? 5\n{first}Final:\n{fifth}"),
    ] {
        assert_eq!(diagnosed(&log, None), (None, vec![]), "{log}");
    }
    let stuck = headed(soups(1).take(3).chain([(3, soups(1).nth(2).unwrap().1)]));
    assert_eq!(diagnosed(&stuck, None), (Some(3), vec!["never-advances"]));
    let counts_itself = grids(3, program(&ALL, |cell| cell, false));
    let ends_only = format!("Start:\n{}After 2 generations:\n{}", counts_itself[0], counts_itself[2]);
    assert_eq!(diagnosed(&ends_only, None), (Some(2), vec!["counts-itself"]));
    let unsaid = format!("Start:\n{first}End:\n{fifth}");
    assert!(checked(&unsaid, None).unwrap_err().to_string().contains("5 generations after"));
    let in_steps = |steps| checked_for(&unsaid, &Assignment { steps: Some(steps), ..Assignment::default() });
    assert_eq!(in_steps(5).unwrap().diagnosis(), None);
}

#[test]
fn a_log_may_leave_out_its_start_but_not_stop_early() {
    let start = state_of(&soup(1, 9, 12), bounded(Edges::Dead, 9, 12));
    let log = headed(life(soup(1, 9, 12)).enumerate().skip(1).take(3));
    let in_steps = |steps| {
        checked_for(&log, &Assignment { starts: vec![start.clone()], steps: Some(steps), ..Assignment::default() })
            .unwrap()
    };
    assert_eq!((in_steps(3).diagnosis(), in_steps(3).grids), (None, 3));
    assert_eq!((in_steps(4).diagnosis(), in_steps(4).generation()), (Some(Diagnosis::StopsEarly), Some(4)));
}

#[test]
fn steps_are_those_of_one_run_and_a_short_last_grid_is_wrong_unless_the_log_ends_there() {
    let grids = grids(1, right(Edges::Dead));
    let run = format!("file? a.txt\n{}", grids[..2].join(PROMPT));
    let report = checked_for(&run.repeat(3), &Assignment { steps: Some(3), ..Assignment::default() }).unwrap();
    assert_eq!(report.diagnosis(), Some(Diagnosis::StopsEarly));
    let short = format!("{}{PROMPT}{}", grids[..3].join(PROMPT), &grids[3][13..]);
    assert_eq!([diagnosed(&short, None).1, diagnosed(&format!("{short}Bye\n"), None).1], [vec![], vec!["wrong-size"]]);
}

#[test]
fn a_view_of_an_unlimited_world_is_right_unless_edges_were_asked_for() {
    let unlimited = |cells: &CellSet| naive_advance(cells, Rule::LIFE, Topology::Unlimited, 1);
    let log = grids(1, unlimited).join(PROMPT);
    assert_eq!(checked(&log, None).unwrap().edges, [Edges::Unlimited]);
    assert_eq!(diagnosed(&log, Some(Edges::Dead)).1, ["wrong-edges"]);

    let with_start_twice = |seed| {
        let grids = grids(seed, unlimited);
        format!("Grid input file name? start{seed}.txt\n{}\n{}", grids[0], grids.join(PROMPT))
    };
    assert_eq!(checked(&[1, 2].map(with_start_twice).concat(), None).unwrap().edges, [Edges::Unlimited]);
}

#[test]
fn what_could_be_read_two_ways_is_refused_at_its_line() {
    let one = grids(1, right(Edges::Wrap));
    let other = grids(2, right(Edges::Wrap));
    let ruled = one.iter().map(|grid| format!("{grid}------------\n")).collect::<Vec<_>>().join(PROMPT);
    for (log, cause) in [
        (
            format!("{}The last one\n{}", one[..3].join(PROMPT), one[3].replace('-', "0").replace('X', "1")),
            "line 31: this looks like a grid",
        ),
        (ruled, "line 1: the log is right if each grid is 9 rows × 12 columns"),
        (
            format!("{}\n{}", one[0].replace('-', "0").replace('X', "1"), one[1..].join(PROMPT)),
            "line 1: this looks like a grid",
        ),
        (
            format!("{}Now a second one:\n{}", one.join(PROMPT), other.join(PROMPT)),
            "line 41: this grid does not follow",
        ),
        (
            [&one[0], &one[1].replacen('\n', "-\n", 4), &one[2]].map(String::as_str).join(PROMPT),
            "line 15: this row has 12 cells",
        ),
        (
            format!("{}{PROMPT}{}warning\n{}{PROMPT}{}", one[0], &one[1][..52], &one[1][52..], one[2]),
            "line 11: there are 4 rows",
        ),
        (one.join(PROMPT).replace('-', "\u{1b}[31m■").replace('X', "\u{1b}[32m■"), "only in colour"),
    ] {
        let error = checked(&log, None).expect_err(&log).to_string();
        assert!(error.contains(cause) && !error.contains('\u{1b}'), "{error}\n{log}");
    }
}

#[test]
fn a_kit_leaves_nothing_untested_and_replaces_no_other_file() {
    for edges in Edges::BOUNDED {
        let folder = tempfile::tempdir().unwrap();
        let paths = write_kit(folder.path(), edges, &Progress::default()).unwrap();
        let open = |path: &std::path::PathBuf| {
            crate::formats::disk::open(path, MemoryBudget::default(), &Progress::default()).unwrap().state
        };
        let starts: Vec<WorldState> = start_files(folder.path()).unwrap().iter().map(open).collect();
        assert_eq!(
            (starts.len(), &starts[0]),
            (3, &telling_grid().to_state(Edges::Dead, MemoryBudget::default()).unwrap())
        );
        let assignment = Assignment { starts, ..Assignment::default() };
        for expected in paths.iter().skip(1).step_by(2) {
            let report = checked_for(&std::fs::read_to_string(expected).unwrap(), &assignment).unwrap();
            assert_eq!((report.grade(), report.steps, report.edges), (Grade::Right, 3, vec![edges]));
        }
        let other_start = checked_for(&grids(1, right(edges)).join(PROMPT), &assignment).unwrap();
        assert_eq!(other_start.diagnosis(), Some(Diagnosis::WrongStart));

        std::fs::write(&paths[2], "mine").unwrap();
        assert!(write_kit(folder.path(), edges, &Progress::default()).unwrap_err().to_string().contains("start-2.txt"));
        assert_eq!(std::fs::read_to_string(&paths[2]).unwrap(), "mine");
    }
}

#[test]
fn a_long_compressed_log_is_known_for_a_log() {
    let log = grids(1, right(Edges::Wrap)).join(PROMPT).repeat(1000);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut packed, log.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    assert_eq!(likeness(packed.as_slice(), MemoryBudget::default(), &Progress::default()), Likeness::Log);
}
