//! Tests the reading of logs and starting files that are printed with random marks, separators, frames and headings.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::select;

use super::logs::checked_for;
use crate::analysis::log::{Assignment, Grade};
use crate::formats;
use crate::life::{Edges, MemoryBudget, Point, Progress, Rule};
use crate::testing::{CellSet, GLIDER, bounded, cells_of, drawn, naive_advance, seeded, soup};

/// Pairs of a dead cell's mark and a live cell's mark.
const MARKS: [(&str, &str); 16] = [
    ("-", "X"),
    (".", "o"),
    ("0", "1"),
    ("·", "●"),
    ("_", "A"),
    ("~", "%"),
    ("░░", "██"),
    ("0.0", "1.0"),
    ("dead", "alive"),
    ("[ ]", "[#]"),
    ("' '", "'*'"),
    (" ", "#"),
    (" ", "O"),
    (" ", "0"),
    ("  ", "██"),
    ("  ", "()"),
];

#[derive(Clone, Debug)]
struct PrintedLayout {
    marks: (&'static str, &'static str),
    separator: &'static str,
    sides: (&'static str, &'static str),
    /// The symbol that is repeated to draw a line above and below the grid.
    border: &'static str,
    is_numbered: bool,
    is_ruled: bool,
    /// The text above each grid of a log, in which `N` stands for the generation.
    heading: &'static str,
    is_trimmed: bool,
}

fn any_layout() -> impl Strategy<Value = PrintedLayout> {
    let choices = (
        select(&MARKS),
        select(&["", "", " ", " ", ",", ", ", "|", " │ ", "\t"]),
        select(&[("", ""), ("", ""), ("", " "), ("|", "|"), ("║ ", " ║"), ("{", "}")]),
        select(&["", "", "=", "═"]),
        prop::bool::weighted(0.2),
        prop::bool::weighted(0.2),
        select(&[
            "Generation N",
            "\nStep N:",
            "t = N",
            "Press Enter to go on",
            "\u{1b}[2J\u{1b}[1;1HTick N",
            "*** Day N ***",
        ]),
        prop::bool::weighted(0.15),
    );
    choices.prop_map(|(marks, separator, sides, border, is_numbered, is_ruled, heading, is_trimmed)| PrintedLayout {
        separator: if marks.1.len() > 2 && marks.1.starts_with(char::is_alphanumeric) && separator.is_empty() {
            " "
        } else {
            separator
        },
        is_trimmed: is_trimmed && separator != "\t",
        marks,
        sides,
        border,
        is_numbered,
        is_ruled,
        heading,
    })
}

impl PrintedLayout {
    fn print(&self, cells: &CellSet, rows: u32, columns: u32) -> String {
        let mut lines = Vec::new();
        for y in 0..rows {
            let mark =
                |x: u32| if cells.contains(&Point::new(x.into(), y.into())) { self.marks.1 } else { self.marks.0 };
            let label = if self.is_numbered { format!("{:>2} ", y + 1) } else { String::new() };
            let row = (0..columns).map(mark).collect::<Vec<_>>().join(self.separator);
            lines.extend((self.is_ruled && y > 0).then(|| format!("{}+", "+---".repeat(columns as usize))));
            lines.push(format!("{label}{}{row}{}", self.sides.0, self.sides.1));
        }
        if !self.border.is_empty() {
            let border = self.border.repeat(lines[0].chars().count());
            lines.insert(0, border.clone());
            lines.push(border);
        }
        lines
            .iter()
            .map(|line| if self.is_trimmed { line.trim_end() } else { line })
            .flat_map(|line| [line, "\n"])
            .collect()
    }

    fn log(&self, grids: &[CellSet], rows: u32, columns: u32) -> String {
        let mut log = String::from("Welcome to Life!\n");
        for (generation, cells) in grids.iter().enumerate() {
            let heading = self.heading.replace('N', &generation.to_string());
            write!(log, "{heading}\n{}", self.print(cells, rows, columns)).unwrap();
        }
        log
    }

    /// Whether the text shows where the grid ends.
    fn has_outline(&self) -> bool {
        !self.marks.0.trim().is_empty()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_right_log_never_fails_and_with_one_cell_flipped_never_passes(
        layout in any_layout(),
        (rows, columns, seed) in (6..13_u32, 6..17_u32, any::<u64>()),
        edges in select(&[Edges::Dead, Edges::Wrap]),
        is_sparse in prop::bool::weighted(0.3),
        flip in any::<[prop::sample::Index; 3]>(),
    ) {
        let topology = bounded(edges, rows.into(), columns.into());
        let start = if is_sparse { drawn(GLIDER, 1, 1) } else { soup(seed, rows, columns) };
        let step = |cells: &CellSet| Some(naive_advance(cells, Rule::LIFE, topology, 1));
        let mut grids: Vec<CellSet> = std::iter::successors(Some(start), step).take(4).collect();
        let assignment = Assignment { edges: Some(edges), ..Assignment::default() };

        let log = layout.log(&grids, rows, columns);
        match checked_for(&log, &assignment) {
            Ok(report) => prop_assert!(report.grade() != Grade::Wrong && report.grids == 4, "{}\n{log}", report.summary()),
            Err(error) => prop_assert!(!layout.has_outline(), "{error}\n{log}"),
        }

        let [x, y] = [flip[0].index(columns as usize), flip[1].index(rows as usize)].map(|index| i64::try_from(index).unwrap());
        let flipped = &mut grids[1 + flip[2].index(3)];
        *flipped = &*flipped ^ &CellSet::from([Point::new(x, y)]);
        let log = layout.log(&grids, rows, columns);
        match checked_for(&log, &assignment) {
            Ok(report) => prop_assert!(report.grade() == Grade::Wrong, "{x} {y}\n{log}"),
            Err(error) => prop_assert!(!layout.has_outline(), "{error}\n{log}"),
        }
    }

    #[test]
    fn a_starting_file_is_read_rightly_or_not_in_silence(
        layout in any_layout(),
        (rows, columns, seed) in (4..13_u32, 5..17_u32, any::<u64>()),
        sizes in select(&["", "R C\n", "R\nC\n", "My colony\nrows=R cols=C\n"]),
    ) {
        let cells = soup(seed, rows, columns);
        let text = sizes.replace('R', &rows.to_string()).replace('C', &columns.to_string()) + layout.print(&cells, rows, columns).as_str();
        match formats::read(text.as_bytes(), MemoryBudget::default(), &Progress::default()) {
            Ok(contents) if contents.warnings.is_empty() || layout.has_outline() => {
                let read = contents.as_drawn();
                prop_assert_eq!((cells_of(read.alive()), read.topology), (cells, bounded(Edges::Dead, rows.into(), columns.into())), "\n{}", text);
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!layout.has_outline(), "{error}\n{text}"),
        }
    }
}
