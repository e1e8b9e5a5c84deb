//! The `petri make` command, which finds a collision of gliders that leaves a given object.
//!
//! An apgcode is Catagolue's code for an object, such as `xq4_153`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::arguments::MakeArguments;
use super::failure::{Failure, print_aside, warn};
use super::progress_bar::with_progress;
use super::setup::read;
use crate::formats::drawing::Choices;
use crate::formats::{self, Format, Notes, RulePlaces, is_apgcode};
use crate::library::Entry;
use crate::life::numbers::{counted, quoted};
use crate::life::{Error, MemoryBudget, Progress, Rule, WorldState};
use crate::search::{
    FEWEST_GLIDERS, MOST_GLIDERS, SearchLimits, Searched, Subject, SynthesisSearch, Target, run_search, two_state_rule,
};

/// The time for which four gliders are tried, since there is no end to their collisions.
const USUAL_SECONDS: f64 = 60.0;

pub fn make(arguments: &MakeArguments) -> Result<(), Failure> {
    let budget = MemoryBudget::of_machine();
    let search = plan(arguments, budget)?.with_seed(fastrand::u64(..));
    let seconds = arguments.max_seconds.or((arguments.gliders == MOST_GLIDERS).then_some(USUAL_SECONDS));
    let (Searched { finds, trials }, outcome) = with_progress("Colliding", |progress| {
        let timed = seconds.map(|seconds| progress.for_at_most(Duration::from_secs_f64(seconds)));
        run_search(&search, SearchLimits::within(budget), timed.as_ref().unwrap_or(progress), |_| ())
    });
    match outcome {
        Err(Error::Cancelled) => warn("the time ran out; --max-seconds sets it"),
        outcome => outcome?,
    }
    if finds.is_empty() {
        print_aside(&format!("No synthesis was found among {}.", search.reach_in_words(trials)));
        return Err(Failure::Negative);
    }
    let mut out = io::stdout().lock();
    for (apgcode, syntheses) in finds {
        let best = &syntheses[0];
        let state = WorldState::of_cells(best.cells.iter().copied(), search.rule());
        let notes = Notes { name: format!("{apgcode} from {}", counted(best.gliders, "glider")), ..Notes::default() };
        let mut rle = Vec::new();
        formats::write(&state, &notes, Format::Rle, &mut rle, &Progress::default())?;
        if arguments.all {
            let rle = String::from_utf8_lossy(&rle);
            let cells: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
            writeln!(out, "{apgcode} {cells}")?;
        } else {
            out.write_all(&rle)?;
        }
    }
    Ok(())
}

fn plan(arguments: &MakeArguments, budget: MemoryBudget) -> Result<SynthesisSearch, Failure> {
    let rule = arguments.rule.as_deref().map(str::parse::<Rule>).transpose();
    let rule = rule.map_err(|mistake| Failure::new(mistake).about("--rule"))?;
    let given = arguments.target.as_deref().map(|target| read_target(target, budget)).transpose()?.unwrap_or_default();
    let state = given.under_rule(rule.unwrap_or(given.rule));
    let target = || Target::of(&Subject::of(&state)?, budget, &Progress::default());
    let target = (!arguments.all).then(target).transpose().map_err(Failure::new)?;
    let rule = two_state_rule(&state).map_err(Failure::new)?;
    SynthesisSearch::new(rule, target, FEWEST_GLIDERS..=arguments.gliders, 1).map_err(Failure::new)
}

/// Reads `target` as a file if there is one at that path, and otherwise as a Library name or an apgcode.
fn read_target(target: &Path, budget: MemoryBudget) -> Result<WorldState, Failure> {
    let text = target.to_string_lossy();
    if target.is_file() || text == "-" {
        return Ok(read(target, &Choices::default(), &RulePlaces::default(), budget)?.state);
    }
    let contents = match Entry::named(&text) {
        Some(entry) => entry.open(),
        None if is_apgcode(&text) => formats::read(text.as_bytes(), budget, &Progress::default()),
        None => {
            let text = quoted(&text);
            return Err(Failure::new(format_args!("{text} is not a file, an apgcode or a name in the Library")));
        }
    };
    Ok(contents.map_err(Failure::new)?.state)
}
