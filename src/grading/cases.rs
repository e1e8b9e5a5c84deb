//! The grids that a program is tested on, in groups that each earn a part of the mark.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::analysis::log::{Board, StudentProgram, telling_board};
use crate::life::Edges;

/// The steps that are checked from each start, if the program prints that many.
pub const STEPS: usize = 3;
/// The side of a square case. Row numbers have one digit up to this size, so they do not shift a row's cells.
const SIDE: usize = 9;
/// The text that follows the last row in one case, as a description does in a course's files.
const JUNK: &str = "\n# This text is not part of the grid.\nXX-X and so on\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Start,
    Rules,
    Edges,
    NotSquare,
    Thin,
    Junk,
    LaterSteps,
}

impl Group {
    pub const ALL: [Self; 7] =
        [Self::Start, Self::Rules, Self::LaterSteps, Self::Edges, Self::NotSquare, Self::Thin, Self::Junk];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "Reading and printing a grid",
            Self::Rules => "Every count of neighbours",
            Self::LaterSteps => "Several generations of random grids",
            Self::Edges => "Edges and corners",
            Self::NotSquare => "Grids that are not square",
            Self::Thin => "Thin grids",
            Self::Junk => "Text after the last row",
        }
    }

    /// Returns the marks for passing the group. All the groups together give 100.
    pub fn worth(self) -> u32 {
        match self {
            Self::Rules => 35,
            Self::LaterSteps => 20,
            Self::Edges => 15,
            Self::Start | Self::NotSquare => 10,
            Self::Thin | Self::Junk => 5,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub group: Group,
    pub start: Board,
}

impl Case {
    /// Returns the text of the grid file that the program is given.
    pub fn file(&self) -> String {
        self.start.to_grid_file() + if self.group == Group::Junk { JUNK } else { "" }
    }

    /// Returns whether the case has rows with two-digit numbers, which may be printed out of line with the others.
    pub fn is_large(&self) -> bool {
        self.start.rows() > SIDE
    }

    /// Returns whether the case can be judged under `edges`. In a grid less than three cells across, joined or mirrored
    /// edges make a cell its own neighbour, and right programs disagree about that.
    pub fn suits(&self, edges: Edges) -> bool {
        edges == Edges::Dead || self.start.rows().min(self.start.columns()) >= 3
    }
}

/// Every case. The first is the one from which the program's way of printing is learnt.
pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(1);
    let probe = lively(&mut random, SIDE, SIDE);
    let mut cases = vec![(Group::LaterSteps, probe.clone())];
    cases.extend(with_every_count(&mut random).into_iter().map(|start| (Group::Rules, start)));
    cases.push((Group::Edges, with_live_corners(&mut random)));
    cases.push((Group::Edges, lively(&mut random, 6, 6)));
    cases.extend([(SIDE, 13), (SIDE, 6), (13, 11)].map(|shape| (Group::NotSquare, telling_board(shape))));
    cases.extend([(1, 8), (8, 1), (2, 7), (3, SIDE)].map(|(rows, columns)| (Group::Thin, thin(rows, columns))));
    cases.push((Group::LaterSteps, lively(&mut random, 8, 8)));
    cases.push((Group::LaterSteps, glider()));
    cases.push((Group::Junk, probe));
    cases.into_iter().map(|(group, start)| Case { group, start }).collect()
});

fn soup(random: &mut Rng, rows: usize, columns: usize, density: f32) -> Board {
    Board::from_fn(rows, columns, |_, _| random.f32() < density)
}

/// Returns a random grid that has live cells in every row and column at first, and that is still busy after
/// [`STEPS`] steps under every kind of edge.
fn lively(random: &mut Rng, rows: usize, columns: usize) -> Board {
    let is_spread = |board: &Board| (0..board.rows()).all(|row| board.row(row).contains(&true));
    loop {
        let start = soup(random, rows, columns, 0.4);
        let stays_busy = |edges| StudentProgram::right(edges).after(&start, STEPS).population() >= rows * columns / 4;
        if is_spread(&start) && is_spread(&start.transposed()) && Edges::BOUNDED.into_iter().all(stays_busy) {
            return start;
        }
    }
}

/// Returns grids in which both a live and a dead cell have each count of neighbours, away from the edges.
fn with_every_count(random: &mut Rng) -> Vec<Board> {
    const TRIES: u16 = 200;
    let program = StudentProgram::right(Edges::Dead);
    let sightings = |board: &Board| {
        let inner = board.places().filter(|&cell| board.is_inner(cell));
        inner.fold(0_u32, |seen, cell| seen | 1 << (2 * program.count(board, board, cell) + u8::from(board[cell])))
    };
    let mut unseen: u32 = (1 << (2 * 9)) - 1;
    let mut grids = Vec::new();
    while unseen != 0 {
        let tries = (1..TRIES).map(|number| soup(random, SIDE, SIDE, f32::from(number) / f32::from(TRIES)));
        let Some(best) = tries.max_by_key(|board| (sightings(board) & unseen).count_ones()) else { break };
        unseen &= !sightings(&best);
        grids.push(best);
    }
    grids
}

/// Returns a lively grid in which every corner cell is alive.
fn with_live_corners(random: &mut Rng) -> Board {
    let mut board = lively(random, SIDE, SIDE);
    for corner in [(0, 0), (0, SIDE - 1), (SIDE - 1, 0), (SIDE - 1, SIDE - 1)] {
        board[corner] = true;
    }
    board
}

/// Returns a glider, which changes at every step although its population does not.
fn glider() -> Board {
    Board::from_fn(7, 7, |row, column| [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)].contains(&(row, column)))
}

/// Returns a grid with runs of live cells that reach both of its ends.
fn thin(rows: usize, columns: usize) -> Board {
    Board::from_fn(rows, columns, |row, column| (row + column) % 6 != 5 && (row, column) != (1, 1))
}
