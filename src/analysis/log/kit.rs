//! A test kit: small starting grids on which every known mistake shows, and what a right program prints from them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::board::Board;
use super::mistakes::Mistake;
use super::program::StudentProgram;
use crate::formats::{WriteError, disk};
use crate::life::{Edges, Progress};

/// Every mistake shows within this many generations.
const GENERATIONS: usize = 3;
/// No grid is square, since a square hides the mistakes that mix up the numbers of rows and columns.
const SHAPES: [(usize, usize); 3] = [(9, 13), (13, 9), (10, 11)];

/// Returns the first grid of the kit, whose log leaves no mistake untested.
pub fn telling_grid() -> Board {
    telling_board(SHAPES[0])
}

/// Tells whether a file has the name of a kit's starting grid.
pub fn is_kit_start(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_prefix("start-")
        .and_then(|rest| rest.strip_suffix(".txt"))
        .is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Writes `start-N.txt` and `expected-N.txt`, and returns their paths. Nothing is written if `folder` already has a
/// file of one of those names with other contents.
pub fn write_kit(folder: &Path, edges: Edges, progress: &Progress) -> Result<Vec<PathBuf>, WriteError> {
    let mut files = Vec::new();
    for (shape, number) in SHAPES.into_iter().zip(1..) {
        let start = telling_board(shape);
        files.push((folder.join(format!("start-{number}.txt")), start.to_grid_file()));
        let expected: Vec<String> = generations(start, edges).map(|board| board.to_rows()).collect();
        files.push((folder.join(format!("expected-{number}.txt")), expected.join("\n")));
    }
    if let Some((path, _)) =
        files.iter().find(|(path, text)| path.exists() && fs::read(path).ok().is_none_or(|own| own != text.as_bytes()))
    {
        let name = path.file_name().unwrap_or_default().display();
        return Err(io::Error::other(format!("the folder already has another {name}; choose an empty one")).into());
    }
    fs::create_dir_all(folder)?;
    for (path, text) in &files {
        disk::replace(path, None, progress, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// Returns the first of a fixed series of random grids that shows every mistake under every kind of edge.
pub fn telling_board((rows, columns): (usize, usize)) -> Board {
    let mut random = fastrand::Rng::with_seed(1);
    loop {
        // The grid gets denser from top to bottom, so that every number of neighbours occurs.
        let soup = Board::from_fn(rows, columns, |row, _| random.usize(..rows + 4) <= row + 1);
        if Edges::BOUNDED.into_iter().all(|edges| shows_every_mistake(&soup, edges)) {
            return soup;
        }
    }
}

fn shows_every_mistake(start: &Board, edges: Edges) -> bool {
    let boards: Vec<Board> = generations(start.clone(), edges).collect();
    let shows = |mistake: Mistake| {
        let program = mistake.apply(StudentProgram::right(edges));
        !boards.array_windows().all(|[from, to]| program.gives(from, to))
    };
    Mistake::with_one_count_wrong().chain(Mistake::usual(edges, start.shape())).all(shows)
}

fn generations(start: Board, edges: Edges) -> impl Iterator<Item = Board> {
    std::iter::successors(Some(start), move |board| Some(StudentProgram::right(edges).next(board)))
        .take(GENERATIONS + 1)
}
