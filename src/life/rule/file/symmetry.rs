//! The neighbourhoods of a table, and the arrangements of neighbours that each symmetry allows.
//!
//! The table is the `@TABLE` of a rule file. Each of its transitions lists inputs (a cell and its neighbours) and a
//! result. A block is 3 × 3 cells, numbered from 0 to 8 in reading order.

use crate::life::rule::binary::Neighbourhood;

/// The neighbourhood that a table names, which fixes the number and order of a transition's inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableNeighbourhood {
    VonNeumann,
    Moore,
    Hexagonal,
    OneDimensional,
}

impl TableNeighbourhood {
    pub const NAMES: [(&str, Self); 4] = [
        ("vonNeumann", Self::VonNeumann),
        ("Moore", Self::Moore),
        ("hexagonal", Self::Hexagonal),
        ("oneDimensional", Self::OneDimensional),
    ];

    /// Returns where the inputs of a transition are in a block: the centre, and then the neighbours.
    pub fn places(self) -> &'static [usize] {
        match self {
            Self::VonNeumann => &[4, 1, 5, 7, 3],
            Self::Moore => &[4, 1, 2, 5, 8, 7, 6, 3, 0],
            Self::Hexagonal => &[4, 1, 5, 8, 7, 3, 0],
            Self::OneDimensional => &[4, 3, 5],
        }
    }

    /// Returns the smallest [`Neighbourhood`] that includes all the table's neighbours.
    pub fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::VonNeumann | Self::OneDimensional => Neighbourhood::VonNeumann,
            Self::Moore => Neighbourhood::Moore,
            Self::Hexagonal => Neighbourhood::Hexagonal,
        }
    }

    /// Returns the symmetries that a table with this neighbourhood may have, each with its name in a rule file.
    pub fn symmetries(self) -> &'static [(&'static str, TableSymmetry)] {
        use TableSymmetry::{Permute, Rotate, RotateAndReflect};
        match self {
            Self::VonNeumann => &[
                ("none", Rotate(1)),
                ("permute", Permute),
                ("rotate4", Rotate(4)),
                ("rotate4reflect", RotateAndReflect(4)),
                ("reflect_horizontal", RotateAndReflect(1)),
            ],
            Self::Moore => &[
                ("none", Rotate(1)),
                ("permute", Permute),
                ("rotate4", Rotate(4)),
                ("rotate8", Rotate(8)),
                ("rotate4reflect", RotateAndReflect(4)),
                ("rotate8reflect", RotateAndReflect(8)),
                ("reflect_horizontal", RotateAndReflect(1)),
            ],
            Self::Hexagonal => &[
                ("none", Rotate(1)),
                ("permute", Permute),
                ("rotate2", Rotate(2)),
                ("rotate3", Rotate(3)),
                ("rotate6", Rotate(6)),
                ("rotate6reflect", RotateAndReflect(6)),
            ],
            Self::OneDimensional => &[("none", Rotate(1)), ("permute", Permute), ("reflect", Permute)],
        }
    }
}

/// The ways in which a transition's neighbours may be rearranged. A variant's number is how many evenly spaced turns it
/// allows, so 1 means no turning.
#[derive(Clone, Copy)]
pub enum TableSymmetry {
    Rotate(usize),
    RotateAndReflect(usize),
    Permute,
}

impl TableSymmetry {
    /// Returns each distinct arrangement of `neighbours` that the symmetry allows, once.
    pub fn arrangements<T: Copy + Ord>(self, neighbours: &[T]) -> Vec<Vec<T>> {
        let (Self::Rotate(turns) | Self::RotateAndReflect(turns)) = self else { return permutations(neighbours) };
        let mut all = Vec::new();
        for turn in 0..turns {
            let mut turned = neighbours.to_vec();
            turned.rotate_left(turn * neighbours.len() / turns);
            all.push(turned.clone());
            if let Self::RotateAndReflect(_) = self {
                turned[1..].reverse();
                all.push(turned);
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// Returns the distinct permutations of `items`. They are generated in dictionary order, so equal items cause no
/// repeats.
fn permutations<T: Copy + Ord>(items: &[T]) -> Vec<Vec<T>> {
    let mut items = items.to_vec();
    items.sort_unstable();
    let mut all = vec![items.clone()];
    while let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let successor = items.iter().rposition(|item| *item > items[pivot]).unwrap_or(pivot);
        items.swap(pivot, successor);
        items[pivot + 1..].reverse();
        all.push(items.clone());
    }
    all
}
