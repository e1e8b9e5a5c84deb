//! Lists cells in reading order, as horizontal runs of one state.

use std::convert::Infallible;

use super::stack::Stack;
use super::{Cells, State};
use crate::life::geometry::Point;
use crate::life::pattern::{Node, WidePoint};

/// A row of `length` cells in one state, from `start` rightwards.
pub struct Run {
    pub start: Point,
    pub length: u64,
    pub state: State,
}

impl Cells {
    /// Returns every cell that is not in state 0, in reading order.
    pub fn states(&self) -> Vec<(Point, State)> {
        let mut all = Vec::new();
        let Ok(()) = self.try_for_each_run(|Run { start, length, state }| {
            all.extend((0..length.cast_signed()).map(|dx| (start.offset(dx, 0), state)));
            Ok::<(), Infallible>(())
        });
        all
    }

    /// Visits each horizontal run of cells that share a state above 0, in reading order. Each run is as long as
    /// possible.
    ///
    /// This first makes a list of all the tiles, which can be huge, so check [`Self::tile_count`] before calling it.
    pub fn try_for_each_run<E>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let mut tiles: Vec<(WidePoint, Stack)> = Vec::new();
        self.try_for_each_tile(|corner, tile| {
            tiles.push((corner, tile.to_stack()));
            Ok(())
        })?;
        tiles.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        // `open` is the latest run. It is visited only when a piece arrives that does not continue it.
        let mut open: Option<Run> = None;
        let mut extend = |start: Point, length: u64, state: State| match &mut open {
            Some(run) if run.state == state && run.start.offset(run.length.cast_signed(), 0) == start => {
                run.length += length;
                Ok(())
            }
            _ => match open.replace(Run { start, length, state }) {
                Some(finished) => visit(finished),
                None => Ok(()),
            },
        };
        // A band is one row of tiles, each of 64 × 64 cells.
        for band in tiles.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            for y in 0..64 {
                for (corner, tile) in band.iter().filter(|(_, tile)| Node::rows(Some(tile.view().occupied))[y] != 0) {
                    let mut start = corner.clamped().offset(0, y.cast_signed() as i64);
                    for run in tile.view().row(y).chunk_by(|a, b| a == b) {
                        if run[0] != 0 {
                            extend(start, run.len() as u64, run[0])?;
                        }
                        start = start.offset(run.len().cast_signed() as i64, 0);
                    }
                }
            }
        }
        open.map_or(Ok(()), visit)
    }
}
