//! The `petri info` command, which describes a pattern.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::arguments::InfoArguments;
use super::failure::Failure;
use super::setup::{Input, advance, load};
use crate::engine::Extent;
use crate::life::State;
use crate::life::numbers::grouped;
use crate::world::World;

/// The output of `petri info --json`. The generation and the population are strings, since they outgrow the numbers
/// that JSON readers keep exact.
#[derive(Serialize)]
struct Info<'a> {
    format: &'static str,
    rule: String,
    edges: &'static str,
    rows: Option<u32>,
    columns: Option<u32>,
    generation: String,
    population: String,
    states: u16,
    by_state: BTreeMap<State, String>,
    bounds: Option<Bounds>,
    name: Option<&'a str>,
    author: Option<&'a str>,
    /// The text that stands for a live cell, if the file is a drawing in a style of its own. `dead` is its counterpart.
    alive: Option<&'a str>,
    dead: Option<&'a str>,
}

#[derive(Serialize)]
struct Bounds {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

pub fn info(arguments: &InfoArguments) -> Result<(), Failure> {
    let mut input = load(&arguments.world)?;
    advance(&mut input.world, arguments.world.gens)?;
    let text = if arguments.json { json(&input)? } else { table(&input) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn non_empty(note: &str) -> Option<&str> {
    Some(note).filter(|note| !note.is_empty())
}

/// Returns the number of cells in each state but 0. With two states, `population` is the answer, which saves fetching
/// the cells from the engine.
fn by_state(world: &World, population: u128) -> BTreeMap<State, u128> {
    if world.rule().has_higher_states() {
        world.cells().count_by_state()
    } else if population > 0 {
        BTreeMap::from([(1, population)])
    } else {
        BTreeMap::new()
    }
}

fn json(Input { world, notes, format, marks, .. }: &Input) -> Result<String, Failure> {
    let Extent { population, bounds } = world.extent();
    let [columns, rows] = world.topology().sides();
    let info = Info {
        format: format.key(),
        rule: world.rule().to_string(),
        edges: world.edges().name(),
        rows,
        columns,
        generation: world.generation().to_string(),
        population: population.to_string(),
        states: world.rule().states(),
        by_state: by_state(world, population).into_iter().map(|(state, count)| (state, count.to_string())).collect(),
        bounds: bounds.map(|rect| Bounds { left: rect.left, top: rect.top, right: rect.right, bottom: rect.bottom }),
        name: non_empty(&notes.name),
        author: non_empty(&notes.author),
        alive: marks.as_ref().map(|marks| marks.alive.as_str()),
        dead: marks.as_ref().map(|marks| marks.dead.as_str()),
    };
    serde_json::to_string(&info).map_err(Failure::new)
}

fn table(Input { world, notes, format, marks, .. }: &Input) -> String {
    let Extent { population, bounds } = world.extent();
    let bounds = bounds.map(|rect| format!("x {} to {}, y {} to {}", rect.left, rect.right, rect.top, rect.bottom));
    let count = |(state, count)| format!("{state}: {}", grouped(count));
    let counts: Vec<String> = by_state(world, population).into_iter().map(count).collect();
    let rows = [
        ("name", non_empty(&notes.name).map(String::from)),
        ("author", non_empty(&notes.author).map(String::from)),
        ("format", Some(format.title().into())),
        ("marks", marks.as_ref().map(ToString::to_string)),
        ("rule", Some(world.rule().to_string())),
        ("edges", Some(world.edges().to_string())),
        ("suffix", if world.edges().is_plain() { None } else { world.topology().suffix() }),
        ("size", world.topology().size_in_words()),
        ("generation", Some(grouped(world.generation()))),
        ("population", Some(grouped(population))),
        ("by state", (world.rule().has_higher_states() && !counts.is_empty()).then(|| counts.join("; "))),
        ("bounds", bounds),
    ];
    let lines: Vec<String> =
        rows.into_iter().filter_map(|(label, value)| Some(format!("{label:<11} {}", value?))).collect();
    lines.join("\n")
}
