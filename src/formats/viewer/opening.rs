//! The view and speed with which a viewer script asks for its pattern to open.

use super::place::Place;
use super::words::{self, scripts};
use crate::formats::golly;
use crate::formats::notes::Notes;
use crate::life::{Point, WorldState};

/// The frames that LifeViewer shows in a second. With a `STEP` of several generations a frame, it ignores `GPS`.
const FRAMES_PER_SECOND: f64 = 60.0;
/// These commands start an animation's next stop, or a point of interest, which has a view and a speed of its own.
const LATER_VIEWS: [&str; 3] = ["T", "PAUSE", "POI"];
/// A view may be centred this many cells beyond the pattern, as well as the pattern's own size.
const MARGIN: u64 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Opening {
    /// The place in the middle of the view.
    pub centre: Option<Place>,
    /// The side of a cell, in points.
    pub zoom: Option<f64>,
    pub generations_per_second: Option<f64>,
}

impl Notes {
    /// Returns what the scripts in the comments say about opening `state`.
    pub(crate) fn opening(&self, state: &WorldState) -> Opening {
        let all: Vec<&str> = scripts(&self.comments).flat_map(|script| script.words).map(|word| word.text).collect();
        let first_view = all.split(|word| LATER_VIEWS.contains(word)).next().unwrap_or_default();
        let argument = |names: &[&str]| {
            first_view.array_windows().rfind(|[name, _]| names.contains(name)).map(|[_, argument]| *argument)
        };
        let number = |name| words::number(argument(&[name])?);
        let [gps, step] = ["GPS", "STEP"].map(|name| number(name).filter(|&value| value >= 1.0));
        Opening {
            centre: centre(state, [number("X"), number("Y")]),
            zoom: argument(&["ZOOM", "Z"]).and_then(words::zoom),
            generations_per_second: step.filter(|&step| step > 1.0).map(|step| step * FRAMES_PER_SECOND).or(gps),
        }
    }
}

/// Returns the place that `X` and `Y` name. Returns `None` if that place is far from the cells, as it is when they have
/// been moved since the script was written.
fn centre(state: &WorldState, [x, y]: [Option<f64>; 2]) -> Option<Place> {
    x.or(y)?;
    let extent = state.extent()?;
    // LifeViewer measures from the middle of a grid, or else from where the middle of the cells would be with no `Pos`.
    let zero = if state.topology.sides() == [None; 2] {
        Point::new((extent.width() / 2).cast_signed(), (extent.height() / 2).cast_signed())
    } else {
        golly::centre(state.topology).clamped()
    };
    let middle = extent.centre();
    let cell = Point::new(x.map_or(middle.x, |_| zero.x), y.map_or(middle.y, |_| zero.y));
    // The numbers name the top-left corner of a cell.
    let place = Place::new(cell, [x, y].map(|number| number.map_or(0.0, |number| number - 0.5)));
    let reach = i64::try_from(extent.longest_side().saturating_add(MARGIN)).unwrap_or(i64::MAX);
    extent.grown(reach).contains(place.cell()).then_some(place)
}
