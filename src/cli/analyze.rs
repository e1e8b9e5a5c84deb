//! The `petri analyze` command, which says what becomes of a pattern and counts its objects.
//!
//! A census counts the separate objects of each kind. An emitter is an object that keeps producing others, such as a
//! gun. An apgcode is Catagolue's code for an object, such as `xq4_153`.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::arguments::AnalyzeArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::{advance, load};
use crate::analysis::{
    Allowance, Census, Emitter, Finding, Identity, NO_CENSUS, Question, Verdict, census, judge_within, most_cells,
};
use crate::engine::Settings;
use crate::life::numbers::{counted, grouped};
use crate::life::{Error, Point, Progress, WorldState};

const USUAL_GENERATIONS: u128 = 100_000;
const USUAL_SECONDS: f64 = 10.0;
/// The part of the time limit that the search for a verdict may take. The rest is kept for the census and the figures.
const SHARE_FOR_THE_VERDICT: f64 = 0.9;

/// All that was found out about a pattern in the time allowed.
struct Study {
    finding: Finding,
    identity: Identity,
    /// The census, or `None` if the rule has none or there was no time for it.
    census: Option<Census>,
    is_cut_short: bool,
}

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
    /// The two ends of the range of isotropic rules in which the pattern works.
    rule_min: Option<String>,
    rule_max: Option<String>,
    census: Vec<CensusRowJson<'a>>,
    emitters: Vec<EmitterRow<'a>>,
    /// The number of cells that are in no recognised object.
    other_cells: String,
    /// Whether anything was left out for lack of time, which may be the whole census.
    cut_short: bool,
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
    let start = input.world.state();
    let study = with_progress("Looking ahead", |progress| Study::of(&start, arguments, input.settings, progress));
    let Study { finding, identity, census, is_cut_short } = study?;
    let has_census = census.is_some();
    let census = census.unwrap_or_else(|| Census { other_cells: finding.state.population(), ..Census::default() });
    let analysis = Analysis::new(&finding, &identity, &census, is_cut_short);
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
    if finding.state.as_two_states().is_none() {
        writeln!(out, "There is no census: {NO_CENSUS}.")?;
    } else if !has_census {
        writeln!(out, "There was no time for a census.")?;
    } else if census.other_cells > 0 {
        let lead = if census.kinds.is_empty() && census.emitters.is_empty() { "There are" } else { "and" };
        writeln!(out, "{lead} {} in no object that was recognised", counted(census.other_cells, "cell"))?;
    }
    Ok(())
}

impl Study {
    /// Studies `start`, and warns of whatever had to be left out.
    fn of(
        start: &WorldState,
        arguments: &AnalyzeArguments,
        settings: Settings,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let seconds = arguments.max_seconds.or(arguments.max_gens.is_none().then_some(USUAL_SECONDS));
        let [for_verdict, for_all] = [SHARE_FOR_THE_VERDICT, 1.0].map(|share| match seconds {
            Some(seconds) => progress.for_at_most(Duration::from_secs_f64(seconds * share)),
            None => progress.clone(),
        });
        let is_told_how_far = arguments.max_seconds.is_some() || arguments.max_gens.is_some();
        let allowance = if is_told_how_far { Allowance::UNLIMITED } else { Allowance::in_proportion() };
        let most = arguments.max_gens.unwrap_or(USUAL_GENERATIONS);
        let (finding, outcome) = judge_within(start, most, settings, &allowance, &for_verdict);
        let mut is_short_of_time = outcome == Err(Error::Cancelled);
        if let Some(error) = outcome.err().filter(|_| !is_short_of_time) {
            warn(format_args!("stopped looking after generation {}: {error}", grouped(finding.watched)));
        }

        // What a pattern is made of is part of a verdict, so it then gets all the time that there is.
        let afterwards = if finding.verdict.is_known() { Allowance::UNLIMITED } else { allowance.clone() };
        let watching = afterwards.watching(&for_all);
        let identity = match afterwards.ask(Question::Afterwards, || Identity::of(start, &finding, settings, &watching))
        {
            Ok(Some(identity)) => identity,
            Ok(None) | Err(Error::Cancelled) => {
                is_short_of_time = true;
                Identity::default()
            }
            Err(error) => {
                warn(format_args!("there are no figures: {error}"));
                Identity::default()
            }
        };
        let budget = settings.budget;
        if finding.state.population() > most_cells(budget) as u128 {
            warn(format_args!("there is no census of more than {}", counted(most_cells(budget), "cell")));
        }
        let mut objects = None;
        if let Some(world) = finding.state.as_two_states() {
            objects = match afterwards.ask(Question::Afterwards, || census(&world, budget, &watching)) {
                Err(Error::Cancelled) => None,
                outcome => outcome?,
            };
            is_short_of_time |= objects.is_none();
        }
        let is_cut_short = is_short_of_time || (allowance.has_cut_short() && !finding.verdict.is_final());
        if is_cut_short {
            warn(format_args!("some checks were cut short to save time; --max-seconds sets how long they may take"));
        }
        Ok(Self { finding, identity, census: objects, is_cut_short })
    }
}

impl<'a> Analysis<'a> {
    fn new(finding: &'a Finding, identity: &'a Identity, census: &'a Census, cut_short: bool) -> Self {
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
            rule_min: identity.rule_range().map(|range| range.min().to_string()),
            rule_max: identity.rule_range().map(|range| range.max().to_string()),
            census: rows.collect(),
            emitters: emitters.collect(),
            other_cells: census.other_cells.to_string(),
            cut_short,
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
