//! The `petri search` command, which runs random soups and counts the objects that they leave.
//!
//! A soup is a random starting pattern. An apgcode is Catagolue's code for an object, such as `xq4_153`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::SearchArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use crate::analysis::name_of;
use crate::formats::{self, Format, Notes};
use crate::life::numbers::{counted, grouped};
use crate::life::{MemoryBudget, Progress, Rule};
use crate::search::{Recipe, SearchLimits, Tally, lifespans, run_search};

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
    /// What was found to keep some of the unsettled soups growing.
    growing: Vec<GrowingJson>,
    longest_lived: Vec<LongLivedJson>,
}

#[derive(Serialize)]
struct GrowingJson {
    name: String,
    count: u64,
    soup: String,
}

#[derive(Serialize)]
struct LongLivedJson {
    /// The generation at which the soup settles.
    generation: String,
    soup: String,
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
    let searched_rule = Rule::from(recipe.rule);
    if searched_rule != rule {
        warn(format_args!(
            "the search uses {searched_rule}, since the cells that Petri shows under {rule} follow that rule"
        ));
    }
    let limits =
        SearchLimits { most_trials: arguments.soups, threads: arguments.threads, budget: MemoryBudget::of_machine() };
    let (searched, outcome) = with_progress("Searching", |progress| run_search(&recipe, limits, progress, |_| ()));
    outcome?;
    let report = SearchJson::new(recipe, &searched.finds)?;
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report).map_err(Failure::new)?)?);
    }
    let SearchJson { rule, symmetry, seed, soups, unsettled, unlisted, census, growing, longest_lived } = report;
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
    if !growing.is_empty() {
        writeln!(out, "Soups that were still growing, and so did not settle:")?;
    }
    for GrowingJson { name, count, .. } in growing {
        writeln!(out, "{:>12}  {name}", grouped(count))?;
    }
    if let Some(LongLivedJson { generation, soup }) = longest_lived.first() {
        write!(out, "The longest-lived soup settles at generation {generation}:\n{soup}")?;
    }
    Ok(())
}

impl SearchJson {
    fn new(recipe: Recipe, tally: &Tally) -> Result<Self, Failure> {
        let rle_of = |number: u64| {
            let mut soup = Vec::new();
            formats::write(&recipe.soup(number)?, &Notes::default(), Format::Rle, &mut soup, &Progress::default())?;
            Ok::<_, Failure>(String::from_utf8_lossy(&soup).into())
        };
        let growing = tally
            .growing
            .iter()
            .map(|(name, soups)| Ok(GrowingJson { name: name.clone(), count: soups.count, soup: rle_of(soups.soup)? }));
        let numbers = tally.longest_lived.iter().map(|long_lived| long_lived.soup);
        let longest_lived = lifespans(recipe, numbers, MemoryBudget::of_machine(), &Progress::default())?
            .into_iter()
            .map(|(number, lifespan)| Ok(LongLivedJson { generation: lifespan.to_string(), soup: rle_of(number)? }));
        let rows = tally.rarest_first().into_iter().rev().map(|row| {
            Ok(FindJson {
                name: name_of(&row.object.apgcode, recipe.rule).map(str::to_lowercase),
                apgcode: row.object.apgcode.clone(),
                count: row.count,
                soup: rle_of(row.soup)?,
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
            growing: growing.collect::<Result<_, Failure>>()?,
            longest_lived: longest_lived.collect::<Result<_, Failure>>()?,
        })
    }
}
