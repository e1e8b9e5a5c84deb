//! The `petri search` command, which runs random soups and counts the objects that they leave.
//!
//! A soup is a random starting pattern. An apgcode is Catagolue's code for an object, such as `xq4_153`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::SearchArguments;
use super::failure::Failure;
use super::progress_bar::with_progress;
use crate::analysis::name_of;
use crate::formats::{self, Format, Notes};
use crate::life::numbers::{counted, grouped};
use crate::life::{MemoryBudget, Progress, Rule};
use crate::search::{Recipe, Tally};

/// The search's result, from which both the JSON and the plain table are printed.
#[derive(Serialize)]
struct SearchJson {
    rule: String,
    symmetry: &'static str,
    seed: String,
    soups: u64,
    unsettled: u64,
    /// The number of objects of kinds for which `census` had no room.
    unlisted: u64,
    census: Vec<FindJson>,
}

#[derive(Serialize)]
struct FindJson {
    name: Option<String>,
    apgcode: String,
    count: u64,
    /// A soup that leaves this object, as RLE.
    soup: String,
}

pub fn search(arguments: &SearchArguments) -> Result<(), Failure> {
    let rule: Rule = arguments.rule.parse().map_err(Failure::new)?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let recipe = Recipe::new(rule, arguments.symmetry, seed).map_err(Failure::new)?;
    let (tally, outcome) = with_progress("Searching", |progress| {
        crate::search::search(recipe, arguments.soups, arguments.threads, MemoryBudget::of_machine(), progress, |_| ())
    });
    outcome?;
    let report = SearchJson::new(recipe, &tally)?;
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report).map_err(Failure::new)?)?);
    }
    let SearchJson { rule, symmetry, seed, soups, unsettled, unlisted, census } = report;
    writeln!(
        out,
        "{} of {rule}, {symmetry}, seed {seed}; {} did not settle.",
        counted(soups, "soup"),
        grouped(unsettled)
    )?;
    for FindJson { name, apgcode, count, .. } in census {
        writeln!(out, "{:>12}  {:<24}  {apgcode}", grouped(count), name.as_deref().unwrap_or("-"))?;
    }
    if unlisted > 0 {
        writeln!(out, "and {} of kinds for which the list had no room", counted(unlisted, "object"))?;
    }
    Ok(())
}

impl SearchJson {
    fn new(recipe: Recipe, tally: &Tally) -> Result<Self, Failure> {
        let rows = tally.rarest_first().into_iter().rev().map(|row| {
            let mut soup = Vec::new();
            formats::write(&recipe.soup(row.soup)?, &Notes::default(), Format::Rle, &mut soup, &Progress::default())?;
            Ok(FindJson {
                name: name_of(&row.object.apgcode, recipe.rule).map(str::to_lowercase),
                apgcode: row.object.apgcode.clone(),
                count: row.count,
                soup: String::from_utf8_lossy(&soup).into(),
            })
        });
        Ok(Self {
            rule: Rule::from(recipe.rule).to_string(),
            symmetry: recipe.shape.name,
            seed: recipe.seed.to_string(),
            soups: tally.soups,
            unsettled: tally.unsettled,
            unlisted: tally.unlisted,
            census: rows.collect::<Result<_, Failure>>()?,
        })
    }
}
