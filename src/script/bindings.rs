//! The functions that a script can call. Each must keep working in every later release; `docs/scripts.md` lists them.

use std::rc::Rc;

use rhai::{Dynamic, Engine, FnPtr, Map, NativeCallContext};

use super::allocator::{counted, uncounted};
use super::discovery;
use super::host::Host;
use super::pattern::{PatternValue, with_corner_at};
use super::study::{Study, USUAL_LOOK_AHEAD};
use super::values::{self, RhaiResult, count, failure, paste_mode, rect_from, rectangle, sized_rect, state_under};
use crate::life::numbers::to_f64;
use crate::life::{Cells, Orientation, Pattern, Point, Rule, Size, WidePoint};
use crate::search::USUAL_GLIDERS;
use crate::world::PasteMode;

struct Binder<'a> {
    engine: &'a mut Engine,
    host: &'a Rc<Host>,
}

/// Registers one function. The memory that its body allocates is not counted against the script's limit, so any value
/// that the body hands to the script is made inside `counted`. The body must only borrow its arguments, since their
/// memory was counted.
macro_rules! bind {
    ($binder:ident, $name:literal, |$host:pat_param $(, $argument:ident: $type:ty)*| $body:expr) => {{
        let host = Rc::clone($binder.host);
        $binder.engine.register_fn($name, move |$($argument: $type),*| {
            let $host = &*host;
            uncounted(|| $body)
        });
    }};
}

/// Adds the script functions, and the types that they use, to `engine`.
pub fn register(engine: &mut Engine, host: &Rc<Host>) {
    values::register(engine);
    engine.register_type_with_name::<PatternValue>("Pattern");
    let binder = &mut Binder { engine, host };
    bind_world(binder);
    bind_placing(binder);
    bind_making_patterns(binder);
    bind_changing_patterns(binder);
    bind_reading_patterns(binder);
    bind_searches(binder);
    bind_user(binder);
}

fn bind_world(to: &mut Binder<'_>) {
    bind!(to, "set_cell", |host, x: i64, y: i64, alive: bool| host.edit_cell(|world| world.set_cell(x, y, alive)));
    bind!(to, "set_cell_state", |host, x: i64, y: i64, state: i64| host.set_cell_state(x, y, state));
    bind!(to, "cell_state", |host, x: i64, y: i64| i64::from(host.world.borrow().cell_state(x, y)));
    bind!(to, "get_cell", |host, x: i64, y: i64| host.world.borrow().get_cell(x, y));
    bind!(to, "ask_cells", |host, context: NativeCallContext<'_>, visit: FnPtr| {
        host.for_each_cell(|cell| visit.call_within_context::<Dynamic>(&context, (cell,)).map(drop))
    });
    bind!(to, "step", |host, generations: i64| host.step(generations));
    bind!(to, "step", |host| host.step(1));
    bind!(to, "population", |host| count(host.world.borrow().population()));
    bind!(to, "generation", |host| count(host.world.borrow().generation()));
    bind!(to, "clear", |host| host.change(|_| Ok(Cells::default())));
    bind!(to, "bounds", |host| rectangle(host.world.borrow().pattern().bounds()));
    bind!(to, "grid", |host| rectangle(host.world.borrow().size().map(Size::rect)));
    bind!(to, "rule", |host| counted(|| host.rule().to_string()));
    bind!(to, "set_rule", |host, rule: &str| host.set_rule(rule));
    bind!(to, "state_count", |host| i64::from(host.rule().states()));
    bind!(to, "verdict", |host| host.study(host.state(), |study| study.verdict(USUAL_LOOK_AHEAD)));
    bind!(to, "verdict", |host, generations: i64| host.study(host.state(), |study| study.verdict(generations)));
    bind!(to, "census", |host| host.study(host.state(), Study::census));
    bind!(to, "rle", |host| host.study(host.state(), Study::rle));
    bind!(to, "random", |host| host.random.borrow_mut().f64());
    bind!(to, "random", |host, low: i64, high: i64| host.random_between(low, high));
    bind!(to, "seed", |host, seed: i64| host.random.borrow_mut().seed(seed.cast_unsigned()));
    bind!(to, "rect", |_, left: i64, top: i64, width: i64, height: i64| {
        sized_rect(left, top, width, height).map(|rect| rectangle(Some(rect)))
    });
}

fn bind_placing(to: &mut Binder<'_>) {
    fn place_text(host: &Host, what: &str, corner: Point, mode: PasteMode) -> RhaiResult<()> {
        let cells = host.read(what, "place")?.under_rule(host.rule()).cells;
        host.paste(&with_corner_at(&cells, corner), mode)
    }
    fn place(host: &Host, pattern: &PatternValue, corner: Point, mode: PasteMode) -> RhaiResult<()> {
        host.paste(&with_corner_at(&pattern.cells_under(host.rule()), corner), mode)
    }
    bind!(to, "place", |host, what: &str, x: i64, y: i64| place_text(host, what, Point::new(x, y), PasteMode::Or));
    bind!(to, "place", |host, what: &str, x: i64, y: i64, mode: &str| {
        place_text(host, what, Point::new(x, y), paste_mode(mode)?)
    });
    bind!(to, "place", |host, pattern: PatternValue, x: i64, y: i64| {
        place(host, &pattern, Point::new(x, y), PasteMode::Or)
    });
    bind!(to, "place", |host, pattern: PatternValue, x: i64, y: i64, mode: &str| {
        place(host, &pattern, Point::new(x, y), paste_mode(mode)?)
    });
    bind!(to, "place", |host, pattern: PatternValue| host.paste(&pattern.cells_under(host.rule()), PasteMode::Or));
    bind!(to, "place", |host, pattern: PatternValue, mode: &str| {
        host.paste(&pattern.cells_under(host.rule()), paste_mode(mode)?)
    });
}

fn bind_making_patterns(to: &mut Binder<'_>) {
    bind!(to, "pattern", |host| PatternValue::of(Cells::default(), host.rule()));
    bind!(to, "pattern", |host, what: &str| PatternValue::read(&host.read(what, "pattern")?, host.rule()));
    bind!(to, "pattern", |host, what: &str, rule: &str| {
        PatternValue::read(&host.read(what, "pattern")?, parse_rule(rule)?)
    });
    bind!(to, "pattern", |host, area: Map| {
        let rect = rect_from(&area)?;
        PatternValue::part_of(&host.state(), |cells| cells.inside(rect))
    });
    bind!(to, "world_pattern", |host| PatternValue::part_of(&host.state(), Cells::clone));
    bind!(to, "selected_pattern", |host| host.selected_pattern());
    bind!(to, "clipboard_pattern", |host| host.clipboard_pattern());
    bind!(to, "soup", |host, width: i64, height: i64| PatternValue::soup(host, width, height, 0.5));
    bind!(to, "soup", |host, width: i64, height: i64, density: f64| PatternValue::soup(host, width, height, density));
}

fn bind_changing_patterns(to: &mut Binder<'_>) {
    bind!(to, "moved", |_, pattern: PatternValue, dx: i64, dy: i64| pattern.moved(WidePoint::from(Point::new(dx, dy))));
    bind!(to, "at", |_, pattern: PatternValue, x: i64, y: i64| pattern.at(Point::new(x, y)));
    bind!(to, "turned", |host, pattern: PatternValue, turns: i64| pattern.turned(turns, host));
    bind!(to, "flipped_x", |host, pattern: PatternValue| pattern.flipped(Orientation::FLIP_X, host));
    bind!(to, "flipped_y", |host, pattern: PatternValue| pattern.flipped(Orientation::FLIP_Y, host));
    bind!(to, "inside", |_, pattern: PatternValue, area: Map| {
        let rect = rect_from(&area)?;
        PatternValue::part_of(pattern.state(), |cells| cells.inside(rect))
    });
    bind!(to, "evolved", |host, pattern: PatternValue, generations: i64| pattern.evolved(generations, host));
    bind!(to, "with_rule", |_, pattern: PatternValue, rule: &str| {
        PatternValue::new(pattern.state().under_rule(parse_rule(rule)?))
    });
    bind!(to, "+", |host, a: PatternValue, b: PatternValue| a.with_pasted(&b, PasteMode::Or, host));
    bind!(to, "^", |host, a: PatternValue, b: PatternValue| a.with_pasted(&b, PasteMode::Xor, host));
    bind!(to, "-", |host, a: PatternValue, b: PatternValue| a.without(&b, host));
    bind!(to, "&", |host, a: PatternValue, b: PatternValue| a.without(&a.without(&b, host)?, host));
    bind!(to, "set_cell", |_, pattern: &mut PatternValue, x: i64, y: i64, alive: bool| {
        let cell = Point::new(x, y);
        if pattern.state().alive().contains(cell) == alive { Ok(()) } else { pattern.set(cell, alive.into()) }
    });
    bind!(to, "set_cell_state", |_, pattern: &mut PatternValue, x: i64, y: i64, state: i64| {
        let state = state_under(pattern.state().rule, state).map_err(failure)?;
        pattern.set(Point::new(x, y), state)
    });
}

fn bind_reading_patterns(to: &mut Binder<'_>) {
    bind!(to, "get_cell", |_, pattern: PatternValue, x: i64, y: i64| pattern
        .state()
        .alive()
        .contains(Point::new(x, y)));
    bind!(to, "cell_state", |_, pattern: PatternValue, x: i64, y: i64| {
        i64::from(pattern.state().cells.state_at(Point::new(x, y)))
    });
    bind!(to, "cells", |_, pattern: PatternValue| pattern.cell_list());
    bind!(to, "population", |_, pattern: PatternValue| count(pattern.state().population()));
    bind!(to, "generation", |_, pattern: PatternValue| count(pattern.state().generation));
    bind!(to, "bounds", |_, pattern: PatternValue| rectangle(pattern.state().alive().bounds()));
    bind!(to, "rule", |_, pattern: PatternValue| counted(|| pattern.state().rule.to_string()));
    bind!(to, "state_count", |_, pattern: PatternValue| i64::from(pattern.state().rule.states()));
    bind!(to, "verdict", |host, pattern: PatternValue| {
        host.study(pattern.state().clone(), |study| study.verdict(USUAL_LOOK_AHEAD))
    });
    bind!(to, "verdict", |host, pattern: PatternValue, generations: i64| {
        host.study(pattern.state().clone(), |study| study.verdict(generations))
    });
    bind!(to, "census", |host, pattern: PatternValue| host.study(pattern.state().clone(), Study::census));
    bind!(to, "rle", |host, pattern: PatternValue| host.study(pattern.state().clone(), Study::rle));
    bind!(to, "==", |host, a: PatternValue, b: PatternValue| a.has_the_cells_of(&b, host));
    bind!(to, "!=", |host, a: PatternValue, b: PatternValue| a.has_the_cells_of(&b, host).map(|is_same| !is_same));
    bind!(to, "to_string", |_, pattern: PatternValue| counted(|| pattern.to_string()));
    bind!(to, "to_debug", |_, pattern: PatternValue| counted(|| pattern.to_string()));
}

fn bind_searches(to: &mut Binder<'_>) {
    bind!(to, "synthesis", |host, pattern: PatternValue| discovery::synthesis(host, &pattern, USUAL_GLIDERS.into()));
    bind!(to, "synthesis", |host, pattern: PatternValue, gliders: i64| discovery::synthesis(host, &pattern, gliders));
    bind!(to, "catches", |host, reaction: PatternValue, catalyst: PatternValue| {
        discovery::catches(host, &reaction, &catalyst)
    });
    bind!(to, "rule_range", |_, pattern: PatternValue| discovery::rule_range(&pattern));
    bind!(to, "nearby_rules", |host, pinned: PatternValue, rules: i64| discovery::nearby_rules(host, &pinned, rules));
}

fn bind_user(to: &mut Binder<'_>) {
    bind!(to, "ask_text", |host, prompt: &str| host.ask_text(prompt, ""));
    bind!(to, "ask_text", |host, prompt: &str, suggestion: &str| host.ask_text(prompt, suggestion));
    bind!(to, "ask_click", |host, prompt: &str| host.ask_click(prompt));
    bind!(to, "selection", |host| rectangle(host.user.selection().bounds()));
    bind!(to, "set_selection", |host, area: Map| rect_from(&area).map(|rect| host.select(&Pattern::solid(rect))));
    bind!(to, "set_selection", |host, pattern: PatternValue| host.select(pattern.state().cells.occupied()));
    bind!(to, "set_selection", |host, _nothing: ()| host.select(&Pattern::default()));
    bind!(to, "view", |host| rectangle(host.user.view));
    bind!(to, "set_view", |host, area: Map| rect_from(&area).map(|rect| host.user.fit_view(rect)));
    bind!(to, "set_view", |host, x: i64, y: i64, zoom: f64| host.user.centre_view(Point::new(x, y), zoom));
    bind!(to, "set_view", |host, x: i64, y: i64, zoom: i64| {
        host.user.centre_view(Point::new(x, y), to_f64(zoom.try_into().unwrap_or(0)))
    });
    bind!(to, "set_clipboard", |host, pattern: PatternValue| host.user.copy(&pattern));
    bind!(to, "open_tab", |host, pattern: PatternValue| host.user.open_tab(&pattern, ""));
    bind!(to, "open_tab", |host, pattern: PatternValue, name: &str| host.user.open_tab(&pattern, name));
}

fn parse_rule(text: &str) -> RhaiResult<Rule> {
    text.parse().map_err(failure)
}
