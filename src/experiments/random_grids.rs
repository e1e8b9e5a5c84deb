//! Makes square grids of random cells that follow a world's rule and have its edges.

use crate::life::{Edges, Error, MemoryBudget, Pattern, Progress, Rule, Size, Topology, WorldState};

/// A kind of random grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomGrids {
    pub rule: Rule,
    /// The grids' edges and size, which is always bounded.
    pub topology: Topology,
}

impl RandomGrids {
    /// Returns grids of `side` × `side` cells with the rule and edges of `world`. If `world` has no end in some
    /// direction, the grids have wrap edges. Fails if the rule cannot run on such a grid.
    pub fn like(world: &WorldState, side: u32) -> Result<Self, Error> {
        let edges = if world.topology.size().is_some() { world.topology.edges() } else { Edges::Wrap };
        let (along, shift) = world.topology.axis_and_shift();
        let topology = Topology::joined(edges, Size::new(side.into(), side.into())?, along, shift);
        world.rule.check_fit(topology)?;
        Ok(Self { rule: world.rule, topology })
    }

    pub fn cell_count(self) -> u64 {
        self.topology.size().map_or(0, Size::cells)
    }

    /// Makes the grid that `seed` decides, in which each cell has a chance of `percent` in 100 of being alive.
    pub fn grid(self, percent: u8, seed: u64, budget: MemoryBudget) -> Result<WorldState, Error> {
        let density = f64::from(percent) / 100.0;
        let cells = Pattern::random(self.topology.rect(), density, seed, budget, &Progress::default())?;
        Ok(WorldState { cells: cells.into(), rule: self.rule, topology: self.topology, generation: 0 })
    }
}
