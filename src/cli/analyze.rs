//! `petri analyze`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::AnalyzeArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::{advance, load};
use crate::analysis::{Census, Finding, Motion, NO_CENSUS, Verdict, census, judge, most_cells};
use crate::life::numbers::{counted, grouped};
use crate::life::{Point, Progress};

#[derive(Serialize)]
struct Analysis<'a> {
    verdict: &'static str,
    generation: String,
    population: String,
    period: Option<u32>,
    dx: i64,
    dy: i64,
    gain: Option<String>,
    watched: String,
    census: Vec<Row<'a>>,
    other_cells: String,
}

#[derive(Serialize)]
struct Row<'a> {
    name: Option<String>,
    apgcode: &'a str,
    count: usize,
}

pub fn analyze(arguments: &AnalyzeArguments) -> Result<(), Failure> {
    let mut input = load(&arguments.world)?;
    advance(&mut input.world, arguments.world.gens)?;
    let budget = input.settings.budget;
    let start = input.world.state();
    let (finding, outcome) =
        with_progress("Looking ahead", |progress| judge(&start, arguments.max_gens, input.settings, progress));
    if let Err(error) = outcome {
        warn(format_args!("stopped looking after generation {}: {error}", grouped(finding.watched)));
    }
    if finding.state.population() > most_cells(budget) as u128 {
        warn(format_args!("there is no census of more than {}", counted(most_cells(budget), "cell")));
    }
    let two_states = finding.state.as_two_states();
    let uncounted = Census { other_cells: finding.state.population(), ..Census::default() };
    let census = two_states.as_ref().map_or(Ok(uncounted), |world| census(world, budget, &Progress::default()))?;
    let analysis = Analysis::new(&finding, &census);
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&analysis).map_err(Failure::new)?)?);
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}.", finding.in_words(start.generation))?;
    writeln!(
        out,
        "At generation {}: {}.",
        grouped(finding.state.generation),
        counted(finding.state.population(), "cell")
    )?;
    for Row { name, apgcode, count } in &analysis.census {
        writeln!(out, "{:>8}  {:<24}  {apgcode}", grouped(count), name.as_deref().unwrap_or("-"))?;
    }
    if two_states.is_none() {
        writeln!(out, "There is no census: {NO_CENSUS}.")?;
    } else if census.other_cells > 0 {
        let lead = if census.kinds.is_empty() { "There are" } else { "and" };
        writeln!(out, "{lead} {} in no object that was recognised", counted(census.other_cells, "cell"))?;
    }
    Ok(())
}

impl<'a> Analysis<'a> {
    fn new(finding: &Finding, census: &'a Census) -> Self {
        let still = Point::default();
        let (verdict, period, shift) = match finding.verdict {
            Verdict::Dies => ("dies", None, still),
            Verdict::Repeats(motion) if motion.is_moving() => ("spaceship", Some(motion.period), motion.shift),
            Verdict::Repeats(Motion { period, .. }) => {
                (if period == 1 { "still" } else { "oscillator" }, Some(period), still)
            }
            Verdict::Settles { period } => ("settles", Some(period), still),
            Verdict::Grows { period, .. } => ("grows", Some(period), still),
            Verdict::Unknown => ("unknown", None, still),
        };
        let rows = census.kinds.iter().map(|kind| Row {
            name: kind.name.map(str::to_lowercase),
            apgcode: &kind.object().apgcode,
            count: kind.members.len(),
        });
        Self {
            verdict,
            generation: finding.state.generation.to_string(),
            population: finding.state.population().to_string(),
            period,
            dx: shift.x,
            dy: shift.y,
            gain: if let Verdict::Grows { gain, .. } = finding.verdict { Some(gain.to_string()) } else { None },
            watched: finding.watched.to_string(),
            census: rows.collect(),
            other_cells: census.other_cells.to_string(),
        }
    }
}
