//! What happens to cells next, and why.

use crate::engine::Settings;
use crate::life::numbers::counted;
use crate::life::{Edges, MemoryBudget, Pattern, Point, Rect, Topology, WorldState};
use crate::world::World;

pub struct Why {
    pub neighbours: Vec<Point>,
    /// Such as `1 neighbour: dies of loneliness`.
    pub reason: String,
}

impl Why {
    pub fn of(state: &WorldState, cell: Point) -> Self {
        let rule = state.rule;
        let was_alive = state.alive().contains(cell);
        let kind = rule.neighbourhood();
        let counting = rule.counts(kind);
        let places = state.neighbours(cell, kind);
        let block = places
            .clone()
            .filter(|&(_, place)| state.alive().contains(place))
            .fold(0_u16, |block, (bit, _)| block | 1 << bit);
        let count = block.count_ones();
        let survival = counting.map(|counts| counts.survival);
        let fate = match (was_alive, rule.lives(block | u16::from(was_alive) << 4), survival) {
            (true, true, _) => "survives",
            (false, true, _) => "is born",
            (false, false, _) => "stays dead",
            (true, false, Some(0)) => "dies, as every cell does under this rule",
            (true, false, Some(counts)) if count < counts.trailing_zeros() => "dies of loneliness",
            (true, false, Some(counts)) if count > counts.ilog2() => "dies of overcrowding",
            (true, false, Some(_)) => "dies, since this rule lets no cell live with that many",
            (true, false, None) => "dies",
        };
        let proviso = if counting.is_none() && count > 0 { ", placed like this" } else { "" };
        Self {
            neighbours: places.map(|(_, place)| place).collect(),
            reason: format!("{}{proviso}: {fate}", counted(count, "neighbour")),
        }
    }
}

/// The next generation within `view`. It costs by the view, however large the world.
pub fn next_in(state: &WorldState, view: Rect) -> Pattern {
    let world = state.topology.rect();
    let Some(view) = view.intersection(world) else { return Pattern::default() };
    let mut cells = state.alive().inside(view.grown(1));
    let reach = match (state.topology.edges(), state.topology.size()) {
        (Edges::Wrap, Some(size)) => [size.columns(), size.rows()].map(i64::from),
        (Edges::Mirror, _) => [1, 1],
        _ => [0, 0],
    };
    for (dx, dy) in (0..9).map(|index| (index % 3 - 1, index / 3 - 1)).filter(|&step| step != (0, 0) && reach != [0, 0])
    {
        let beside = world.moved(dx * world.width().cast_signed(), dy * world.height().cast_signed());
        if let Some(beyond) = beside.intersection(view.grown(1)) {
            cells = cells.union(&state.alive().moved(Point::new(dx * reach[0], dy * reach[1]).into()).inside(beyond));
        }
    }
    // Near the origin, so that a view at the coordinate limit can step too.
    let pattern = cells.moved(Point::new(-view.left, -view.top).into());
    let near = WorldState { cells: pattern.into(), rule: state.rule, topology: Topology::UNLIMITED, generation: 0 };
    let mut near = World::from_state(near, Settings::in_background(MemoryBudget::BOUNDLESS));
    near.advance(1).map_or_else(|_| Pattern::default(), |()| near.pattern().moved(view.top_left().into()).inside(view))
}
