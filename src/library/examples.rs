//! The example grid files, which are built in from `assets/examples/`.

use crate::formats::{self, Contents, ReadError};
use crate::life::{MemoryBudget, Progress};

/// A grid file, as offered under File > Examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub file_name: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal),*) => {
        [$(Example { file_name: $name, text: include_str!(concat!("../../assets/examples/", $name)) }),*]
    };
}

pub const EXAMPLES: [Example; 12] = examples![
    "simple.txt",
    "still-lifes.txt",
    "oscillators.txt",
    "pulsar.txt",
    "pentadecathlon.txt",
    "glider.txt",
    "spaceships.txt",
    "collision.txt",
    "gun.txt",
    "diehard.txt",
    "r-pentomino.txt",
    "edges.txt"
];

impl Example {
    pub fn named(file_name: &str) -> Option<Self> {
        EXAMPLES.into_iter().find(|example| example.file_name == file_name)
    }

    /// Returns the name on the file's `#N` line, or the file name if there is no such line.
    pub fn title(self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("#N ")).unwrap_or(self.file_name)
    }

    pub fn open(self) -> Result<Contents, ReadError> {
        formats::read(self.text.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Pattern, Topology};
    use crate::testing::{cells_of, naive_advance, pattern_of};

    fn after(name: &str, edges: Edges, generations: u128) -> Pattern {
        let state = Example::named(name).unwrap().open().unwrap().state;
        let topology = Topology::new(edges, state.tight_size().unwrap());
        pattern_of(&naive_advance(&cells_of(state.alive()), state.rule, topology, generations))
    }

    #[test]
    fn every_example_is_a_clean_grid_file() {
        for example in EXAMPLES {
            let contents = example.open().unwrap();
            assert_eq!((contents.kind.format, contents.warnings.len()), (formats::Format::Grid, 0));
            assert_eq!(contents.notes.name, example.title());
        }
    }

    #[test]
    fn the_examples_do_what_their_notes_say() {
        for (name, edges, from, period) in [
            ("simple.txt", Edges::Dead, 0, 2),
            ("still-lifes.txt", Edges::Dead, 0, 1),
            ("oscillators.txt", Edges::Dead, 0, 2),
            ("pulsar.txt", Edges::Dead, 0, 3),
            ("pentadecathlon.txt", Edges::Dead, 0, 15),
            ("glider.txt", Edges::Wrap, 0, 64),
            ("spaceships.txt", Edges::Wrap, 0, 120),
            ("gun.txt", Edges::Dead, 120, 30),
        ] {
            assert_eq!(after(name, edges, from), after(name, edges, from + period), "{name}");
        }
        assert_eq!(
            [129, 130].map(|generation| after("diehard.txt", Edges::Dead, generation).is_empty()),
            [false, true]
        );
        assert_eq!(after("glider.txt", Edges::Dead, 80).population(), 4);
        assert_eq!(
            [Edges::Dead, Edges::Wrap, Edges::Mirror].map(|edges| after("edges.txt", edges, 1).population()),
            [0, 3, 3]
        );
    }
}
