//! Converts cells, rectangles, numbers and errors between Petri's types and a script's.

use rhai::{Dynamic, Engine, EvalAltResult, Map};

use super::allocator::counted;
use crate::life::{Error, Point, Rect, Rule, State, WorldState};
use crate::world::PasteMode;

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// A live cell, as a script sees it.
#[derive(Clone)]
pub struct ScriptCell {
    x: i64,
    y: i64,
    state: i64,
    neighbours: i64,
}

#[expect(clippy::unnecessary_box_returns, reason = "Rhai takes its errors boxed")]
pub fn failure(error: impl std::fmt::Display) -> Box<EvalAltResult> {
    counted(|| error.to_string().into())
}

pub fn live_cells(state: &WorldState) -> impl Iterator<Item = ScriptCell> {
    let kind = state.rule.neighbourhood();
    let triangular = state.rule.as_triangular();
    let weight = |near: Point| i64::from(state.alive().contains(near));
    state.alive().cells().map(move |cell| {
        let neighbours = match triangular {
            Some(rule) => {
                rule.neighbours.around(cell).filter_map(|near| state.topology.resolve(near)).map(weight).sum()
            }
            None => state.neighbours(cell, kind).map(weight).sum(),
        };
        ScriptCell { x: cell.x, y: cell.y, state: state.cells.state_at(cell).into(), neighbours }
    })
}

/// Converts a script's number to one of the states of `rule`.
pub fn state_under(rule: Rule, state: i64) -> Result<State, Error> {
    let last = rule.last_state();
    State::try_from(state).ok().filter(|&known| known <= last).ok_or(Error::NoSuchState { state, last })
}

pub fn paste_mode(name: &str) -> RhaiResult<PasteMode> {
    match name {
        "or" => Ok(PasteMode::Or),
        "xor" => Ok(PasteMode::Xor),
        "and" => Ok(PasteMode::And),
        "copy" => Ok(PasteMode::Copy),
        _ => Err(failure(r#"the paste mode must be "or", "xor", "and" or "copy""#)),
    }
}

pub fn count(count: u128) -> RhaiResult<i64> {
    i64::try_from(count).map_err(|_| failure(format_args!("{count} is too large for a script's numbers")))
}

/// Makes a Rhai map of `fields`.
pub fn map<const N: usize>(fields: [(&str, Dynamic); N]) -> Dynamic {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map>().into()
}

/// Converts `rect` to a Rhai map of its sides and size, or to `()` if it is `None`.
pub fn rectangle(rect: Option<Rect>) -> Dynamic {
    rect.map_or(Dynamic::UNIT, |rect| {
        let side = |cells: u64| i64::try_from(cells).unwrap_or(i64::MAX);
        let fields = [
            ("left", rect.left),
            ("top", rect.top),
            ("right", rect.right),
            ("bottom", rect.bottom),
            ("width", side(rect.width())),
            ("height", side(rect.height())),
        ];
        counted(|| map(fields.map(|(name, value)| (name, Dynamic::from_int(value)))))
    })
}

/// Returns the part of the given rectangle that lies within the coordinate limit.
pub fn sized_rect(left: i64, top: i64, width: i64, height: i64) -> RhaiResult<Rect> {
    if width < 1 || height < 1 {
        return Err(failure("a rectangle's width and height must be at least 1"));
    }
    let rect = Rect { left, top, right: left.saturating_add(width - 1), bottom: top.saturating_add(height - 1) };
    rect.intersection(Rect::UNIVERSE).ok_or_else(|| failure(Error::CoordinateLimit))
}

/// Reads a rectangle from a Rhai map.
pub fn rect_from(map: &Map) -> RhaiResult<Rect> {
    let field = |name: &str| {
        let number = map.get(name).and_then(|value| value.as_int().ok());
        number.ok_or_else(|| failure(format_args!("a rectangle needs a whole number called {name}")))
    };
    sized_rect(field("left")?, field("top")?, field("width")?, field("height")?)
}

/// Converts `cell` to a Rhai map of its `x` and `y`.
pub fn position(cell: Point) -> Dynamic {
    counted(|| map([("x", cell.x.into()), ("y", cell.y.into())]))
}

/// Adds the `Cell` type to `engine`.
pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<ScriptCell>("Cell");
    engine.register_get("x", |cell: &mut ScriptCell| cell.x).register_get("y", |cell: &mut ScriptCell| cell.y);
    engine.register_get("column", |cell: &mut ScriptCell| cell.x).register_get("row", |cell: &mut ScriptCell| cell.y);
    engine
        .register_get("neighbours", |cell: &mut ScriptCell| cell.neighbours)
        .register_get("neighbors", |cell: &mut ScriptCell| cell.neighbours);
    engine.register_get("state", |cell: &mut ScriptCell| cell.state);
    engine.register_fn("to_string", |cell: &mut ScriptCell| format!("({}, {})", cell.x, cell.y));
}
