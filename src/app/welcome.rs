//! The world that Petri shows when it has no tabs to restore.

use crate::document::Source;
use crate::library::Example;
use crate::life::{Point, Rect, Topology};

/// Returns the example gun, without its walls and the eater that catches its gliders.
pub fn first_world() -> Source {
    let Some(Ok(mut gun)) = Example::named("gun.txt").map(Example::open) else { return Source::default() };
    let gun_alone = Rect::sized(Point::default(), 50, 15);
    gun.state.cells = gun.state.cells.inside(gun_alone);
    gun.notes.comments = "Bill Gosper's gun of 1970 fires a glider every thirty generations.".into();
    Source { state: gun.state.reshaped(Topology::Unlimited), notes: gun.notes, ..Source::default() }
}
