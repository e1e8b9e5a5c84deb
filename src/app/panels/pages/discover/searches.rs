//! Starts each page's search, and turns its finds into cards.
//!
//! The *ash* is the objects that cells settle into. An *apgcode* is an object's standard identifier.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cards::{FindCard, Placing};
use super::origin::SearchOrigin;
use crate::analysis::{Object, REACH, bounds_of, name_or_code, normalised};
use crate::app::background::{Background, LiveSearch};
use crate::app::widgets::sentence;
use crate::formats::Notes;
use crate::library::Entry;
use crate::life::numbers::{counted, grouped, listed};
use crate::life::{Pattern, Point, Rect, Rule, Share, WorldState};
use crate::search::{
    CatalystSearch, Catches, Collisions, PairOutcome, RuleFinds, RuleSearch, Searched, Subject, Syntheses,
    SynthesisSearch, Target, two_state_rule,
};

const SYNTHESES_WANTED: usize = 24;
/// The picture of a collision's ash leaves out the gliders that are further than this from the collision.
const ASH_IN_VIEW: i64 = 40;

pub struct FindsReport {
    /// Sentences that say what is being looked for, and how far the search has got.
    pub summary: String,
    pub cards: Arc<[FindCard]>,
}

fn capitalised(words: &str) -> String {
    // An apgcode has no capital letters.
    if words.contains('_') { words.into() } else { sentence(words).trim_end_matches('.').into() }
}

fn notes(name: impl Into<String>, comments: String) -> Notes {
    Notes { name: name.into(), comments, ..Notes::default() }
}

impl LiveSearch<FindsReport> {
    pub(super) fn make(&mut self, origin: SearchOrigin, gliders: RangeInclusive<u8>, background: &Background) {
        let budget = background.budget().share(Share::Analysis);
        let plan = move |progress: &_| {
            let subject = Subject::of(&origin.state())?;
            let target = Target::of(&subject, budget, progress)?;
            let search = SynthesisSearch::new(subject.rule, Some(target), gliders, SYNTHESES_WANTED);
            search.map(|search| search.with_seed(fastrand::u64(..)))
        };
        self.start(
            background,
            |progress| plan(progress).map_err(sentence),
            |search, found, _| syntheses(search, found),
        );
    }

    pub(super) fn collide(&mut self, origin: SearchOrigin, background: &Background) {
        let plan = move |_: &_| two_state_rule(&origin.world).and_then(Collisions::new).map_err(sentence);
        self.start(background, plan, |search, found, _| collisions(search, &found.finds));
    }

    pub(super) fn catch(&mut self, origin: SearchOrigin, catalysts: Vec<&'static Entry>, background: &Background) {
        let budget = background.budget().share(Share::Analysis);
        let world = origin.world.clone();
        let plan = move |progress: &_| {
            let shapes = catalysts.iter().filter_map(|entry| Subject::of(&entry.open().ok()?.state).ok());
            let shapes: Vec<_> = shapes.map(|subject| subject.cells).collect();
            CatalystSearch::new(&Subject::of(&origin.state())?, &shapes, budget, progress)
        };
        self.start(
            background,
            move |progress| plan(progress).map_err(sentence),
            move |search, found, _| catches(search, found, &world),
        );
    }

    pub(super) fn explore(&mut self, origin: SearchOrigin, background: &Background) {
        let plan = move || {
            let state = origin.state();
            let rule = two_state_rule(&state)?;
            let pinned = match Subject::of(&state).and_then(|subject| subject.as_object()) {
                // A selection must be an object. With no selection, a world that is not an object pins nothing.
                Err(refusal) if origin.selection.is_some() => return Err(refusal),
                object => object.ok(),
            };
            RuleSearch::new(rule, pinned)
        };
        self.start(background, move |_| plan().map_err(sentence), |search, found, _| rules(search, found));
    }
}

fn syntheses(search: &SynthesisSearch, searched: &Searched<Syntheses>) -> FindsReport {
    let rule = search.rule();
    let name = search.target.as_ref().map(|target| name_or_code(&target.whole.apgcode, rule)).unwrap_or_default();
    let mut cards = Vec::new();
    for synthesis in searched.finds.values().flatten() {
        let gliders = counted(synthesis.gliders, "glider");
        let size = bounds_of(&synthesis.cells).map(|bounds| format!("{} × {} cells", bounds.width(), bounds.height()));
        cards.push(FindCard {
            caption: size.unwrap_or_default(),
            start: WorldState::of_cells(synthesis.cells.iter().copied(), rule),
            cover: None,
            notes: notes(format!("{} synthesis", capitalised(&name)), format!("These {gliders} make the {name}.")),
            placing: Placing::Stamp,
            title: gliders,
        });
    }
    let found = if cards.is_empty() { "no way".into() } else { counted(cards.len(), "way") };
    let (rule, reach) = (Rule::from(rule), search.reach_in_words(searched.trials));
    let summary = format!("Petri has found {found} to make the {name} under {rule}. It has tried {reach}.");
    FindsReport { summary, cards: cards.into() }
}

fn collisions(search: &Collisions, outcomes: &[PairOutcome]) -> FindsReport {
    let rule = search.rule;
    let mut sorted: Vec<(&PairOutcome, String)> = outcomes
        .iter()
        .map(|outcome| {
            (outcome, outcome.ash.as_ref().map_or("cells that do not settle".into(), |ash| ash.in_words(rule)))
        })
        .collect();
    // The collisions that leave one object come first, and those that leave nothing come last.
    let objects = |outcome: &PairOutcome| outcome.ash.as_ref().map_or(usize::MAX, |ash| ash.objects.len());
    sorted.sort_by_key(|(outcome, made)| (objects(outcome) == 0, objects(outcome), made.clone()));
    let card = |(outcome, made): (&PairOutcome, String)| {
        let near = Rect::sized(Point::default(), 1, 1).grown(ASH_IN_VIEW);
        let ash = outcome.ash.iter().flat_map(|ash| &ash.objects).map(|placed| placed.at(0));
        let cover =
            WorldState::of_cells(ash.filter(|cells| objects(outcome) == 1 || near.contains(cells[0])).flatten(), rule);
        FindCard {
            title: capitalised(&made),
            caption: "Point at it to see the collision".into(),
            start: WorldState::of_cells(outcome.gliders.iter().copied(), rule),
            cover: (!cover.cells.is_empty()).then_some(cover),
            notes: notes("Two-glider collision", format!("These two gliders leave: {made}.")),
            placing: Placing::Stamp,
        }
    };
    let summary =
        format!("Two gliders can collide in {} under {}.", counted(search.pair_count(), "way"), Rule::from(rule));
    FindsReport { summary, cards: sorted.into_iter().map(card).collect() }
}

fn catches(search: &CatalystSearch, searched: &Searched<Catches>, world: &WorldState) -> FindsReport {
    let rule = search.rule;
    let mut cards = Vec::new();
    for catch in &searched.finds.best {
        let left = catch.ash.in_words(rule);
        let catalyst = Object::with_period(&catch.catalyst, rule, 1)
            .map(|own| name_or_code(&own.apgcode, rule))
            .unwrap_or_default();
        let is_free = |&cell: &Point| {
            world.topology.rect().contains(cell) && !world.alive().touches(Rect::sized(cell, 1, 1).grown(REACH))
        };
        let placing = if catch.catalyst.iter().all(is_free) {
            Placing::InPlace(Pattern::from_cells(catch.catalyst.iter().copied()).into())
        } else {
            Placing::Never
        };
        cards.push(FindCard {
            title: format!("Leaves {left}"),
            caption: format!("{}, reached at generation {}", capitalised(&catalyst), grouped(catch.contact)),
            start: WorldState::of_cells(search.reaction().iter().chain(&catch.catalyst).copied(), rule),
            cover: None,
            notes: notes("Caught reaction", format!("The {catalyst} survives, and the reaction leaves: {left}.")),
            placing,
        });
    }
    let found = match cards.len() {
        0 => "has found no way to catch it".into(),
        count if searched.finds.has_more => format!("shows the {count} ways to catch it that leave the least"),
        count => format!("has found {} to catch it", counted(count, "way")),
    };
    let (alone, reach) = (search.alone.in_words(rule), search.reach_in_words(searched.trials));
    FindsReport {
        summary: format!("By itself, this leaves {alone}. Petri has tried {reach}, and {found}."),
        cards: cards.into(),
    }
}

fn rules(search: &RuleSearch, searched: &Searched<RuleFinds>) -> FindsReport {
    let mut cards = Vec::new();
    for find in &searched.finds.best {
        let (object, rule) = (&find.objects[0], Rule::from(find.rule));
        let motion = object.motion;
        let is_diagonal = motion.shift.x.abs() == motion.shift.y.abs();
        let title = match (motion.is_moving(), is_diagonal) {
            (true, true) => format!("Spaceship · {} diagonal", motion.speed()),
            (true, false) => format!("Spaceship · {}", motion.speed()),
            (false, _) => "Oscillator".into(),
        };
        let (switched, period) = (listed(find.switched.iter(), "and"), grouped(motion.period));
        let comments = format!(
            "{title} · period {period}\n{rule} differs from {} in {switched}. Its soups gave {}.",
            Rule::from(search.rule()),
            find.in_words()
        );
        cards.push(FindCard {
            title,
            caption: format!("Period {period} · {rule}"),
            start: WorldState::of_cells(normalised(&object.phases[0]).0, find.rule),
            cover: None,
            notes: notes(&object.apgcode, comments),
            placing: Placing::Never,
        });
    }
    let rule = search.rule();
    let pinned = match &search.pinned {
        Some(object) => format!(
            "These rules are near {}, and the {} works in all of them.",
            Rule::from(rule),
            name_or_code(&object.apgcode, rule)
        ),
        None => format!("These rules are near {}. Select an object first, to keep it working.", Rule::from(rule)),
    };
    let verdict = if cards.is_empty() { " It has found nothing new." } else { "" };
    let summary =
        format!("{pinned} Petri has tried {}.{verdict}", search.reach_in_words(searched.trials, &searched.finds));
    FindsReport { summary, cards: cards.into() }
}
