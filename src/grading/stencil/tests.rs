//! Holds the stencil to printers of many looks: whatever grids they print, it must read exactly those.

use fastrand::Rng;

use super::{Printout, Stencil};
use crate::analysis::log::{Board, StudentProgram};
use crate::grading::cases::{CASES, STEPS};
use crate::life::Edges;

/// The marks for a dead and a live cell. A `{}` stands for the cell's age.
const MARKS: [(&str, &str); 14] = [
    ("-", "X"),
    (".", "{}"),
    (" ", "*"),
    ("#", " "),
    ("0", "1"),
    ("False ", "True "),
    ("  ", "[]"),
    ("⬛", "⬜"),
    ("  ", "🟩"),
    ("- ", "[X] "),
    ("\x1b[40m  ", "\x1b[42m  "),
    ("\x1b[90m█\x1b[0m", "\x1b[38;5;46m█\x1b[0m"),
    (".", "\x1b[3{}m#\x1b[0m"),
    (" ", "\x1b[7m \x1b[0m"),
];

#[derive(Debug)]
struct Look {
    marks: (&'static str, &'static str),
    between: &'static str,
    side: &'static str,
    /// The text before each grid, in which `{}` stands for the generation.
    heading: &'static str,
    cell_height: usize,
    is_numbered: bool,
    is_ruled: bool,
}

impl Look {
    fn random(random: &mut Rng) -> Self {
        let headings = [
            "Generation {}\n",
            "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n",
            "\n",
            "\x1b[H\x1b[2J",
            "Press t to tick: ",
            "\n== {} ==\n\n",
            "",
        ];
        let marks = MARKS[random.usize(..MARKS.len())];
        // Symbols of unequal length can be told apart only by the spaces round them.
        let needs_spaces = marks.1 == "[X] ";
        Self {
            marks,
            between: if needs_spaces { "" } else { ["", "", " ", "|"][random.usize(..4)] },
            side: if needs_spaces { "" } else { ["", "|"][random.usize(..2)] },
            heading: headings[random.usize(..headings.len())],
            cell_height: [1, 1, 1, 2][random.usize(..4)],
            is_numbered: random.u8(..4) == 0,
            is_ruled: random.u8(..4) == 0,
        }
    }

    fn print(&self, generations: &[Board]) -> String {
        let mut text = String::from("My Game of Life\n---------\n");
        for (generation, board) in generations.iter().enumerate() {
            text += &self.heading.replace("{}", &generation.to_string());
            for row in 0..board.rows() {
                let mark = |column| {
                    let age = generations[..=generation].iter().rev().take_while(|board| board[(row, column)]).count();
                    if age == 0 { self.marks.0.into() } else { self.marks.1.replace("{}", &age.to_string()) }
                };
                let cells = (0..board.columns()).map(mark).collect::<Vec<String>>().join(self.between);
                let number = if self.is_numbered { format!("{row:2} ") } else { String::new() };
                text += &format!("{number}{0}{cells}\x1b[0m{0}\n", self.side).repeat(self.cell_height);
            }
            if self.is_ruled {
                text += &("-".repeat(board.columns()) + "\n");
            }
        }
        text
    }
}

fn generations(start: &Board, step: impl Fn(&Board) -> Board) -> Vec<Board> {
    std::iter::successors(Some(start.clone()), |board| Some(step(board))).take(STEPS + 1).collect()
}

#[test]
fn a_right_program_is_read_exactly_in_any_look() {
    let mut random = Rng::with_seed(1);
    let mut misread = Vec::new();
    for _ in 0..150 {
        let look = Look::random(&mut random);
        let program = StudentProgram::right(Edges::BOUNDED[random.usize(..3)]);
        let run = |start: &Board| generations(start, |board| program.next(board));
        let learnt = Stencil::learn(&look.print(&run(&CASES[0].start)), &CASES[0].start, &[], STEPS);
        let is_misread = |start: &&Board| {
            let read = learnt.as_ref().map(|(stencil, _)| stencil.read(&look.print(&run(start)), start, STEPS));
            read.is_none_or(|read| read.printout != Printout::Generations(run(start)))
        };
        if let Some(start) = CASES.iter().map(|case| &case.start).find(is_misread) {
            misread.push(format!("{:?} in {look:?}", start.shape()));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_wrong_cell_is_read_as_it_was_printed_in_any_look() {
    let mut random = Rng::with_seed(2);
    let mut misread = Vec::new();
    for _ in 0..150 {
        let look = Look::random(&mut random);
        let slip = (random.usize(..9), random.usize(..9));
        let printed = generations(&CASES[0].start, |board| {
            let mut next = StudentProgram::right(Edges::Dead).next(board);
            next[slip] ^= true;
            next
        });
        let learnt = Stencil::learn(&look.print(&printed), &CASES[0].start, &[], STEPS);
        if learnt.is_none_or(|(_, reading)| reading.printout != Printout::Generations(printed)) {
            misread.push(format!("{look:?}"));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_menu_is_not_taken_for_a_grid_whose_dead_cells_are_spaces() {
    let start = &CASES[0].start;
    let menu = "\n1) Next generation\n2) Run several\n3) Quit\nYour choice: Try again.\n";
    let grid: String =
        start.to_rows().chars().flat_map(|mark| if mark == '-' { [' '; 2] } else { [mark, ' '] }).collect();
    let output = [grid.replace("\n ", "\n"), menu.repeat(8), "\n".repeat(30)].concat();
    assert_eq!(Stencil::learn(&output, start, &[], STEPS).map(|(_, reading)| reading.printout.steps()), Some(0));
}

#[test]
fn a_program_that_advances_only_once_shows_a_step_that_changes_nothing() {
    let start = &CASES[0].start;
    let next = StudentProgram::right(Edges::Dead).next(start);
    for copies in [3, 6] {
        let output = [start.to_rows(), format!("\n{}", next.to_rows()).repeat(copies)].concat();
        let (_, reading) = Stencil::learn(&output, start, &[], STEPS).unwrap();
        assert_eq!(reading.printout.generations()[..3], [start.clone(), next.clone(), next.clone()]);
    }
}

#[test]
fn a_grid_that_wrongly_dies_out_is_never_read_as_another() {
    let mut random = Rng::with_seed(3);
    let start = &CASES[0].start;
    let empty = Board::from_fn(start.rows(), start.columns(), |_, _| false);
    let printed = [start.clone(), StudentProgram::right(Edges::Dead).next(start), empty.clone(), empty];
    let mut misread = Vec::new();
    for _ in 0..150 {
        let look = Look::random(&mut random);
        let learnt = Stencil::learn(&look.print(&printed), start, &[], STEPS);
        // An empty grid that is drawn as blank lines cannot be seen, so the reading may stop before it.
        if learnt.is_none_or(|(_, reading)| !printed.starts_with(reading.printout.generations())) {
            misread.push(format!("{look:?}"));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_wrong_program_that_heads_its_grids_is_read_exactly() {
    let mut random = Rng::with_seed(4);
    let mut misread = Vec::new();
    for marks in MARKS.into_iter().filter(|marks| [marks.0, marks.1].iter().any(|mark| mark.trim().is_empty())) {
        let plain = Look { between: "", side: "", cell_height: 1, is_numbered: false, ..Look::random(&mut random) };
        let look = Look { marks, heading: "\nGeneration {}\n", is_ruled: false, ..plain };
        for _ in 0..12 {
            // Each step is a random grid, so the rules say nothing of where it stands.
            let mut run = |start: &Board| {
                let mut printed = vec![start.clone()];
                let (rows, columns) = start.shape();
                printed.extend((0..STEPS).map(|_| Board::from_fn(rows, columns, |_, _| random.f32() < 0.4)));
                printed
            };
            let printed = run(&CASES[0].start);
            let output = look.print(&printed) + "\nGeneration 4\n";
            let learnt = Stencil::learn(&output, &CASES[0].start, &[], STEPS);
            if learnt.is_none_or(|(_, reading)| reading.printout != Printout::Generations(printed)) {
                misread.push(format!("{look:?}"));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_step_that_fills_the_grid_is_not_passed_over() {
    let start = &CASES[0].start;
    let full = Board::from_fn(start.rows(), start.columns(), |_, _| true);
    let corners = StudentProgram::right(Edges::Dead).next(&full);
    let printed = vec![start.clone(), full.clone(), corners, full];
    let output: String = printed.iter().map(|board| board.to_rows() + "t)ick or q)uit? ").collect();
    let (_, reading) = Stencil::learn(&output, start, &[], STEPS).unwrap();
    assert_eq!(reading.printout, Printout::Generations(printed));
}
