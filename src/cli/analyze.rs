//! The `petri analyze` command, which says what becomes of a pattern and counts its objects.
//!
//! A census counts the separate objects of each kind. An emitter is an object that keeps producing others, such as a
//! gun. An apgcode is Catagolue's code for an object, such as `xq4_153`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::AnalyzeArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::{advance, load};
use crate::analysis::{Census, Emitter, Finding, Identity, NO_CENSUS, Verdict, census, judge, most_cells};
use crate::life::numbers::{counted, grouped};
use crate::life::{Point, Progress};

/// The output of `petri analyze --json`. Counts that may outgrow JSON's exact numbers are strings.
#[derive(Serialize)]
struct Analysis<'a> {
    verdict: &'static str,
    generation: String,
    population: String,
    period: Option<u32>,
    dx: i64,
    dy: i64,
    gain: Option<String>,
    growth: Option<GrowthJson<'a>>,
    /// How far the analysis looked ahead, in generations.
    watched: String,
    apart_until: Option<String>,
    name: Option<String>,
    apgcode: Option<&'a str>,
    #[serde(rename = "mod")]
    modulus: Option<u32>,
    min_population: Option<String>,
    max_population: Option<String>,
    /// The average number of cells that change in a generation.
    heat: Option<f64>,
    /// The number of cells that change during a period. `stator` counts those that stay alive throughout.
    rotor: Option<u128>,
    stator: Option<u128>,
    census: Vec<CensusRowJson<'a>>,
    emitters: Vec<EmitterRow<'a>>,
    /// The number of cells that are in no recognised object.
    other_cells: String,
}

#[derive(Serialize)]
struct CensusRowJson<'a> {
    name: Option<String>,
    apgcode: &'a str,
    count: usize,
}

#[derive(Serialize)]
struct GrowthJson<'a> {
    kind: &'static str,
    period: Option<u32>,
    full_period: Option<u32>,
    dx: Option<i64>,
    dy: Option<i64>,
    emits: Vec<&'a str>,
}

#[derive(Serialize)]
struct EmitterRow<'a> {
    name: Option<String>,
    #[serde(flatten)]
    growth: GrowthJson<'a>,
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
    let census = match &two_states {
        Some(world) => census(world, budget, &Progress::default())?,
        None => Census { other_cells: finding.state.population(), ..Census::default() },
    };
    let identity = Identity::of(&start, &finding, input.settings, &Progress::default()).unwrap_or_else(|error| {
        warn(format_args!("there are no figures: {error}"));
        Identity::default()
    });
    let analysis = Analysis::new(&finding, &identity, &census);
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&analysis).map_err(Failure::new)?)?);
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}.", finding.in_words(start.generation))?;
    for (caption, value) in identity.rows(&finding) {
        writeln!(out, "  {caption:<14} {value}")?;
    }
    writeln!(
        out,
        "At generation {}: {}.",
        grouped(finding.state.generation),
        counted(finding.state.population(), "cell")
    )?;
    for CensusRowJson { name, apgcode, count } in &analysis.census {
        writeln!(out, "{:>8}  {:<24}  {apgcode}", grouped(count), name.as_deref().unwrap_or("-"))?;
    }
    for alike in &census.emitters {
        let name = alike.name.map_or("-".into(), str::to_lowercase);
        writeln!(out, "{:>8}  {name:<24}  {}", grouped(alike.members.len()), alike.emitter.in_brief())?;
    }
    if two_states.is_none() {
        writeln!(out, "There is no census: {NO_CENSUS}.")?;
    } else if census.other_cells > 0 {
        let lead = if census.kinds.is_empty() && census.emitters.is_empty() { "There are" } else { "and" };
        writeln!(out, "{lead} {} in no object that was recognised", counted(census.other_cells, "cell"))?;
    }
    Ok(())
}

impl<'a> Analysis<'a> {
    fn new(finding: &'a Finding, identity: &'a Identity, census: &'a Census) -> Self {
        let shift = if let Verdict::Repeats(motion) = finding.verdict { motion.shift } else { Point::default() };
        let rows = census.kinds.iter().map(|kind| CensusRowJson {
            name: kind.name.map(str::to_lowercase),
            apgcode: &kind.object().apgcode,
            count: kind.members.len(),
        });
        let emitters = census.emitters.iter().map(|alike| EmitterRow {
            name: alike.name.map(str::to_lowercase),
            growth: GrowthJson::of(Some(&alike.emitter)),
            count: alike.members.len(),
        });
        let gain =
            if let Verdict::Grows { gains: [gain, _], .. } = finding.verdict { Some(gain.to_string()) } else { None };
        let figures = identity.figures.as_ref();
        let rotor = figures.and_then(|figures| figures.rotor.as_ref());
        Self {
            verdict: finding.verdict.key(),
            generation: finding.state.generation.to_string(),
            population: finding.state.population().to_string(),
            period: finding.verdict.period(),
            dx: shift.x,
            dy: shift.y,
            growth: gain.is_some().then(|| GrowthJson::of(finding.emitter.as_ref())),
            gain,
            watched: finding.watched.to_string(),
            apart_until: if let Verdict::ApartUntil(until) = finding.verdict { Some(until.to_string()) } else { None },
            name: identity.name.map(str::to_lowercase),
            apgcode: figures.and_then(|figures| figures.apgcode.as_deref()),
            modulus: figures.and_then(|figures| figures.modulus),
            min_population: figures.map(|figures| figures.populations.start().to_string()),
            max_population: figures.map(|figures| figures.populations.end().to_string()),
            heat: figures.map(|figures| (figures.heat * 100.0).round() / 100.0),
            rotor: rotor.map(|rotor| rotor.cells),
            stator: rotor.map(|rotor| rotor.stator),
            census: rows.collect(),
            emitters: emitters.collect(),
            other_cells: census.other_cells.to_string(),
        }
    }
}

impl<'a> GrowthJson<'a> {
    fn of(emitter: Option<&'a Emitter>) -> Self {
        let motion = emitter.map(|emitter| emitter.motion);
        Self {
            kind: emitter.map_or("other", |emitter| emitter.kind.name()),
            period: motion.map(|motion| motion.period),
            full_period: emitter.map(|emitter| emitter.full_period),
            dx: motion.map(|motion| motion.shift.x),
            dy: motion.map(|motion| motion.shift.y),
            emits: emitter.map(|emitter| emitter.emits().into_keys().collect()).unwrap_or_default(),
        }
    }
}
