//! Checks that the log checker calls a program wrong only when there is evidence that its log was read correctly.

use std::io::Read;

use super::logs::{ALL, PROMPT, checked, checked_for, grids, headed, life, program, right, shown};
use super::*;
use crate::analysis::log::{Assignment, Diagnosis, Grade, check};
use crate::formats::drawing::{Choices, ChosenMarks};
use crate::life::{Edges, Point, Progress};
use crate::testing::{GLIDER, bounded, drawn, soup};

fn generations(start: CellSet) -> Vec<CellSet> {
    std::iter::successors(Some(start), |cells| Some(right(Edges::Dead)(cells))).take(5).collect()
}

fn starting_from(cells: &CellSet) -> Assignment {
    Assignment { starts: vec![state_of(cells, bounded(Edges::Dead, 9, 12))], ..Assignment::default() }
}

/// Redraws `grid` with large cells. `dead` and `alive` hold the lines of text that make up one cell.
fn enlarged(grid: &str, dead: &[&str], alive: &[&str]) -> String {
    let line = |row: &str, index: usize| {
        row.chars().map(|mark| if mark == 'X' { alive[index] } else { dead[index] }).collect::<String>() + "\n"
    };
    grid.lines().flat_map(|row| (0..dead.len()).map(move |index| line(row, index))).collect()
}

fn with_ages(boards: &[CellSet], dead: &str) -> Vec<String> {
    let age =
        |generation: usize, cell| boards[..=generation].iter().rev().take_while(|board| board.contains(&cell)).count();
    let grid = |generation: usize| {
        let mark = |x, y| match age(generation, Point::new(x, y)) {
            0 => dead.to_owned(),
            age => age.to_string(),
        };
        (0..9)
            .map(|y| format!("|{}|\n", (0..12).map(|x| mark(x, y)).collect::<Vec<_>>().join(" ")))
            .collect::<Vec<_>>()
            .concat()
    };
    (0..boards.len()).map(grid).collect()
}

/// Returns, for each of several unusual styles of output, the pictures that a correct program prints from `start`.
fn unusual_looks(start: &CellSet) -> Vec<Vec<String>> {
    let boards = generations(start.clone());
    let plain: Vec<String> = boards.iter().map(shown).collect();
    let each = |dead: &[&str], alive: &[&str]| plain.iter().map(|grid| enlarged(grid, dead, alive)).collect::<Vec<_>>();
    let with_previews = boards.array_windows().flat_map(|[from, to]| [shown(from), shown(&(from & to))]);
    let with_trail = |generation: usize| {
        let before = shown(&boards[generation.saturating_sub(1)]);
        plain[generation]
            .chars()
            .zip(before.chars())
            .map(|marks| if marks == ('-', 'X') { '+' } else { marks.0 })
            .collect::<String>()
    };
    let bordered = |grid: &String| format!("{0}\n-{1}-\n{0}\n", "-".repeat(14), grid.trim_end().replace('\n', "-\n-"));
    let typed = (0..start.len()).map(|count| shown(&start.iter().copied().take(count).collect()));
    vec![
        each(&["..."; 2], &["###"; 2]),
        each(&["......"; 5], &["######"; 5]),
        each(&["...", "..."], &["##.", "..."]),
        each(&["---"], &["-X-"]),
        each(&["    "], &["X   "]),
        each(&["#"], &[" "]),
        with_ages(&boards, " "),
        with_ages(&boards, "."),
        with_ages(&boards, "0"),
        with_previews.chain([plain[4].clone()]).collect(),
        typed.chain(plain.clone()).collect(),
        plain.iter().flat_map(|grid| [grid.clone(), grid.clone()]).collect(),
        each(&["  "], &["🐋 "]),
        (0..plain.len()).map(with_trail).collect(),
        plain.iter().map(bordered).collect(),
        plain.iter().flat_map(|grid| [grid.clone(), shown(&CellSet::new())]).collect(),
        [vec![plain[0].replace('\n', "\n\n")], plain[1..].to_vec()].concat(),
    ]
}

#[test]
fn a_right_program_is_never_called_wrong_for_its_look() {
    for start in [
        drawn("XXX", 2, 2),
        drawn(GLIDER, 2, 2),
        drawn(".XX/XX/.X", 5, 3),
        soup(1, 9, 12),
        soup(2, 9, 12),
        soup(3, 9, 12),
    ] {
        for pictures in unusual_looks(&start) {
            let numbered = pictures.iter().enumerate().map(|(index, picture)| format!("Step {index}\n{picture}"));
            let is_one_for_each_step = pictures.len() == 5;
            let logs =
                [Some(pictures.join(PROMPT)), is_one_for_each_step.then(|| numbered.collect::<Vec<_>>().concat())];
            for log in logs.iter().flatten() {
                for assignment in [Assignment::default(), starting_from(&start)] {
                    let Ok(report) = checked_for(log, &assignment) else { continue };
                    assert_ne!(report.grade(), Grade::Wrong, "{} {}\n{log}", assignment.starts.len(), report.summary());
                }
            }
        }
    }
}

#[test]
fn large_cells_wide_spacing_and_ages_are_read() {
    let looks = unusual_looks(&soup(1, 9, 12));
    for index in [0, 4, 5, 6, 7, 8, 12, 13] {
        let log = looks[index].join(PROMPT);
        let report = checked(&log, None).unwrap_or_else(|error| panic!("{error}\n{log}"));
        assert_eq!((report.first.shape(), report.grids, report.fault().is_some()), ((9, 12), 5, false), "{log}");
    }
}

#[test]
fn the_users_choices_settle_a_log_that_was_not_read() {
    let start = drawn(GLIDER, 2, 2);
    let looks = unusual_looks(&start);
    let with =
        |index: usize, layout| checked_for(&looks[index].join(PROMPT), &Assignment { layout, ..Assignment::default() });
    assert!(with(10, Choices::default()).unwrap_err().to_string().contains("give its first line"));
    for (index, choices) in [
        (10, Choices { first_line: Some(51), ..Choices::default() }),
        (1, Choices { cell_width: Some(6), cell_height: Some(5), ..Choices::default() }),
        (7, Choices { marks: ChosenMarks::new(Some("."), None), ..Choices::default() }),
        (4, Choices { rows: Some(9), columns: Some(12), ..Choices::default() }),
    ] {
        let report = with(index, choices).unwrap_or_else(|error| panic!("{index}: {error}"));
        assert_eq!((report.first.shape(), report.grids, report.fault().is_some()), ((9, 12), 5, false), "{index}");
    }
}

#[test]
fn an_unusual_mistake_in_a_plain_log_is_wrong() {
    let twice = [&ALL[..7], &ALL[..1]].concat();
    let nothing_lives = |_: &CellSet| CellSet::new();
    for seed in 1..20 {
        for grids in [
            grids(seed, program(&ALL[..7], |cell| cell, false)),
            grids(seed, program(&twice, |cell| cell, false)),
            grids(seed, nothing_lives),
        ] {
            let log = grids.join(PROMPT);
            assert_eq!(checked(&log, None).unwrap_or_else(|error| panic!("{error}\n{log}")).generation(), Some(1));
        }
        // Grids that are unlike Life are wrong once a start or the headings show them to be generations.
        let mut other_seeds = 100 * seed..;
        let unrelated = grids(seed, |_| soup(other_seeds.next().unwrap(), 9, 12));
        assert!(checked(&unrelated.join(PROMPT), None).unwrap_err().to_string().contains("misread"));
        assert_eq!(
            checked_for(&unrelated.join(PROMPT), &starting_from(&soup(seed, 9, 12))).unwrap().generation(),
            Some(1)
        );
        assert_eq!(checked(&headed(unrelated.into_iter().enumerate()), None).unwrap().generation(), Some(1));
    }
}

#[test]
fn a_wrong_program_on_a_small_pattern_is_neither_right_nor_unread() {
    let blinker = "-----\n-----\n-XXX-\n-----\n-----\n\n-----\n-----\n--X--\n-----\n-----\n";
    assert_eq!(checked(blinker, None).unwrap().generation(), Some(1));
    let dying = [drawn(GLIDER, 1, 1), drawn("X", 3, 2), CellSet::new(), CellSet::new()];
    assert_eq!(checked(&headed(dying.iter().map(shown).enumerate()), None).unwrap().generation(), Some(1));
}

#[test]
fn headings_may_count_in_twos_and_in_any_language() {
    for start in [drawn("XXX", 2, 2), soup(1, 9, 12)] {
        let log = headed(life(start.clone()).enumerate().step_by(2).take(3)).replace("Generation", "Runde");
        assert_eq!(
            checked_for(&log, &Assignment { steps: Some(4), ..starting_from(&start) }).unwrap().diagnosis(),
            None
        );
    }
}

#[test]
fn one_grid_and_a_traceback_is_a_crash_if_steps_were_asked_for() {
    let start = drawn(GLIDER, 2, 2);
    let log = format!("{}Traceback (most recent call last):\nIndexError: list index out of range\n", shown(&start));
    let report = checked_for(&log, &Assignment { steps: Some(3), ..starting_from(&start) }).unwrap();
    assert_eq!((report.grade(), report.diagnosis()), (Grade::Wrong, Some(Diagnosis::StopsEarly)));
    assert_eq!(report.summary(), "The program crashed at line 10 of the log, after 0 of 3 steps.");
    assert!(checked(&log, None).unwrap_err().to_string().contains("line 10: the program ended with an error"));
}

#[test]
fn a_log_may_show_only_its_last_generation() {
    let start = soup(1, 9, 12);
    let log = format!("Result:\n{}", life(start.clone()).nth(4).unwrap());
    assert_eq!(checked_for(&log, &Assignment { steps: Some(4), ..starting_from(&start) }).unwrap().diagnosis(), None);
}

#[test]
fn a_first_and_a_last_grid_are_judged_only_by_the_number_of_steps() {
    for (start, steps) in [(drawn("XXX", 2, 2), 4), (soup(1, 9, 12), 2)] {
        let log = format!("Initial:\n{}Final:\n{}", shown(&start), life(start.clone()).nth(steps).unwrap());
        let grade =
            |steps| checked_for(&log, &Assignment { steps, ..Assignment::default() }).map(|report| report.grade());
        assert!(grade(None).unwrap_err().to_string().contains("give the number of steps"));
        assert_ne!(grade(Some(steps)).unwrap(), Grade::Wrong);
        assert_eq!(grade(Some(1)).unwrap(), Grade::Wrong);
    }
}

#[test]
fn a_log_past_its_limit_names_that_limit() {
    let log = std::io::repeat(b'-').take((64 << 20) + 1);
    let error = check(log, &Assignment::default(), MemoryBudget::from_mib(256), &Progress::default()).unwrap_err();
    assert!(error.to_string().starts_with("the log is larger than the limit of 64 MiB"), "{error}");
}
