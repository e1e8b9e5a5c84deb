//! The functions that a script can call. Each must keep working in every later release; `docs/scripts.md` lists them.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, Map, NativeCallContext};

use super::allocator::{counted, uncounted};
use super::output::Output;
use super::study::{Study, USUAL_LOOK_AHEAD};
use super::trail::Trail;
use crate::formats;
use crate::library::Entry;
use crate::life::{
    Cells, Error, MemoryBudget, PatternBuilder, Point, Progress, Rect, Size, TILE_BYTES, WidePoint, WorldState,
};
use crate::world::World;

/// The memory that is charged for each tile that a script's edits add to the world.
const BYTES_PER_EDITED_TILE: u64 = 2 * TILE_BYTES;

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// The world that a script works on, and all else that the script's functions share.
pub struct Host {
    pub world: RefCell<World>,
    pub selection: Option<Rect>,
    pub random: RefCell<fastrand::Rng>,
    pub budget: MemoryBudget,
    pub progress: Progress,
    /// An estimate of the bytes that the script's edits have added to the world.
    pub grown_bytes: std::cell::Cell<u64>,
    pub output: Output,
    /// The world at each generation that the script has edited, kept so that the user can rewind to it.
    pub trail: RefCell<Trail>,
    /// Whether the present generation has been edited.
    pub is_edited: std::cell::Cell<bool>,
}

/// A live cell, as a script sees it.
#[derive(Clone)]
pub struct ScriptCell {
    x: i64,
    y: i64,
    state: i64,
    neighbours: i64,
}

#[expect(clippy::unnecessary_box_returns, reason = "Rhai takes its errors boxed")]
fn failure(error: impl std::fmt::Display) -> Box<EvalAltResult> {
    counted(|| error.to_string().into())
}

impl Host {
    /// Calls `visit` for each live cell. The cells and their neighbour counts are those at the start of the call,
    /// whatever `visit` edits.
    pub fn for_each_cell(&self, mut visit: impl FnMut(ScriptCell) -> RhaiResult<()>) -> RhaiResult<()> {
        let state = self.world.borrow().state();
        let kind = state.rule.neighbourhood();
        state.alive().cells().try_for_each(|cell| {
            self.progress.check().map_err(failure)?;
            let neighbours = state.neighbours(cell, kind).map(|near| i64::from(state.alive().contains(near))).sum();
            counted(|| visit(ScriptCell { x: cell.x, y: cell.y, state: state.cells.state_at(cell).into(), neighbours }))
        })
    }

    fn set_cell_state(&self, x: i64, y: i64, state: i64) -> RhaiResult<()> {
        self.edit_cell(|world| {
            let last = world.rule().last_state();
            world.set_cell_state(x, y, state.try_into().map_err(|_| Error::NoSuchState { state, last })?)
        })
    }

    fn edit_cell(&self, edit: impl FnOnce(&mut World) -> Result<(), Error>) -> RhaiResult<()> {
        let mut world = self.world.borrow_mut();
        let before = world.cells().tile_count();
        edit(&mut world).map_err(failure)?;
        self.is_edited.set(true);
        self.charge(world.cells().tile_count().saturating_sub(before) * BYTES_PER_EDITED_TILE, world.cells())
    }

    /// Adds `bytes` to the world's growth, and fails if the total passes the world's memory budget. The script's own
    /// limit is not affected. `all` is the world's cells after the edit.
    fn charge(&self, bytes: u64, all: &Cells) -> RhaiResult<()> {
        // The total is capped by the world's present size, so cells that have died or been cleared cost nothing.
        self.grown_bytes
            .update(|grown| grown.saturating_add(bytes).min(all.tile_count().saturating_mul(BYTES_PER_EDITED_TILE)));
        self.budget.check(self.grown_bytes.get()).map_err(failure)
    }

    /// Replaces the world's cells with those that `change` returns.
    fn change(&self, change: impl FnOnce(&WorldState) -> RhaiResult<Cells>) -> RhaiResult<()> {
        let state = self.world.borrow().state();
        let cells = change(&state)?;
        self.world.borrow_mut().set_state(WorldState { cells, ..state });
        self.is_edited.set(true);
        Ok(())
    }

    /// Places a pattern with its top-left at (`x`, `y`). `what` is a library pattern's name, or cells in any text
    /// format.
    fn place(&self, what: &str, x: i64, y: i64) -> RhaiResult<()> {
        let read =
            Entry::named(what).map_or_else(|| formats::read(what.as_bytes(), self.budget, &self.progress), Entry::open);
        let contents = read.map_err(|error| {
            failure(format_args!("this is not the name of a library pattern, and as cells, {error}"))
        })?;
        for warning in &contents.warnings {
            self.output.print(&format!("warning: place: {warning}"));
        }
        let cells = contents.state.under_rule(self.world.borrow().rule()).cells;
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        let cells = cells.moved(WidePoint::from(Point::new(x, y)) - bounds.top_left().into());
        self.change(|state| {
            if cells.bounds().is_some_and(|bounds| !state.topology.rect().encloses(bounds)) {
                return Err(failure("the pattern would reach outside the world"));
            }
            let all = state.cells.under(&state.rule.laid_over(&cells, &state.cells), self.budget).map_err(failure)?;
            let added = all.tile_count().saturating_sub(state.cells.tile_count());
            // New tiles are charged in full if they fit the budget. Otherwise the pattern is charged at its stored
            // size, in which repeated parts count once.
            let is_plain = PatternBuilder::check_room(added, self.budget).is_ok();
            self.charge(if is_plain { added * TILE_BYTES } else { cells.stored_bytes() }, &all)?;
            Ok(all)
        })
    }

    fn step(&self, generations: i64) -> RhaiResult<()> {
        let generations = u128::try_from(generations).map_err(|_| failure("step cannot go backwards"))?;
        if generations > 0 {
            self.leave_generation();
        }
        self.world.borrow_mut().advance_until(generations, &self.progress, None).map_err(failure)
    }

    fn set_rule(&self, rule: &str) -> RhaiResult<()> {
        self.world.borrow_mut().set_rule(rule.parse().map_err(failure)?);
        self.is_edited.set(true);
        Ok(())
    }

    fn study<T>(&self, look: impl FnOnce(Study) -> Result<T, String>) -> RhaiResult<T> {
        let study = Study { state: self.world.borrow().state(), budget: self.budget, progress: self.progress.clone() };
        look(study).map_err(failure)
    }

    /// Adds the present generation to the trail, if the script has edited it.
    pub fn leave_generation(&self) {
        if self.is_edited.take() {
            self.trail.borrow_mut().push(self.world.borrow().state());
        }
    }

    fn random_between(&self, low: i64, high: i64) -> RhaiResult<i64> {
        if low > high {
            return Err(failure("random(low, high) needs low to be at most high"));
        }
        Ok(self.random.borrow_mut().i64(low..=high))
    }
}

fn count(count: u128) -> RhaiResult<i64> {
    i64::try_from(count).map_err(|_| failure(format_args!("{count} is too large for a script's numbers")))
}

/// Converts `rect` to a Rhai map of its sides and size, or to `()` if it is `None`.
fn rectangle(rect: Option<Rect>) -> Dynamic {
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
        counted(|| fields.into_iter().map(|(name, value)| (name.into(), value.into())).collect::<Map>().into())
    })
}

/// Adds the script functions, and the `Cell` type, to `engine`.
pub fn register(engine: &mut Engine, host: &Rc<Host>) {
    // `bind!` registers one function. The memory that its body allocates is not counted against the script's limit, so
    // any value that the body hands to the script is made inside `counted`.
    macro_rules! bind {
        ($name:literal, |$host:ident $(, $argument:ident: $type:ty)*| $body:expr) => {{
            let $host = Rc::clone(host);
            engine.register_fn($name, move |$($argument: $type),*| uncounted(|| $body));
        }};
    }
    bind!("set_cell", |host, x: i64, y: i64, alive: bool| host.edit_cell(|world| world.set_cell(x, y, alive)));
    bind!("set_cell_state", |host, x: i64, y: i64, state: i64| host.set_cell_state(x, y, state));
    bind!("cell_state", |host, x: i64, y: i64| i64::from(host.world.borrow().cell_state(x, y)));
    bind!("get_cell", |host, x: i64, y: i64| host.world.borrow().get_cell(x, y));
    bind!("ask_cells", |host, context: NativeCallContext<'_>, visit: FnPtr| {
        host.for_each_cell(|cell| visit.call_within_context::<Dynamic>(&context, (cell,)).map(drop))
    });
    bind!("step", |host, generations: i64| host.step(generations));
    bind!("step", |host| host.step(1));
    bind!("population", |host| count(host.world.borrow().population()));
    bind!("generation", |host| count(host.world.borrow().generation()));
    bind!("clear", |host| host.change(|_| Ok(Cells::default())));
    bind!("bounds", |host| rectangle(host.world.borrow().pattern().bounds()));
    bind!("grid", |host| rectangle(host.world.borrow().size().map(Size::rect)));
    bind!("selection", |host| rectangle(host.selection));
    bind!("place", |host, what: &str, x: i64, y: i64| host.place(what, x, y));
    bind!("rule", |host| counted(|| host.world.borrow().rule().to_string()));
    bind!("set_rule", |host, rule: &str| host.set_rule(rule));
    bind!("verdict", |host| host.study(|study| study.verdict(USUAL_LOOK_AHEAD)));
    bind!("verdict", |host, generations: i64| host.study(|study| study.verdict(generations)));
    bind!("census", |host| host.study(Study::census));
    bind!("rle", |host| host.study(Study::rle));
    bind!("random", |host| host.random.borrow_mut().f64());
    bind!("random", |host, low: i64, high: i64| host.random_between(low, high));
    bind!("seed", |host, seed: i64| host.random.borrow_mut().seed(seed.cast_unsigned()));
    engine.register_type_with_name::<ScriptCell>("Cell");
    engine.register_get("x", |cell: &mut ScriptCell| cell.x).register_get("y", |cell: &mut ScriptCell| cell.y);
    engine.register_get("column", |cell: &mut ScriptCell| cell.x).register_get("row", |cell: &mut ScriptCell| cell.y);
    engine
        .register_get("neighbours", |cell: &mut ScriptCell| cell.neighbours)
        .register_get("neighbors", |cell: &mut ScriptCell| cell.neighbours);
    engine.register_get("state", |cell: &mut ScriptCell| cell.state);
    engine.register_fn("to_string", |cell: &mut ScriptCell| format!("({}, {})", cell.x, cell.y));
}
