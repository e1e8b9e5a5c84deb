//! Decides whether the user's cells solve a challenge, and says why not if they do not.
//!
//! An *attempt* is the world as the user last edited it. It is *foul* if it breaks the challenge's limits on what may
//! be changed. Only an attempt that is not foul is run.

use super::census::{Census, ObjectKind, census};
use super::judge::judge;
use super::objects::Motion;
use super::verdict::{Finding, Verdict};
use crate::engine::Settings;
use crate::library::{AddedShape, Challenge, Goal, answer_text};
use crate::life::numbers::{counted, grouped, listed};
use crate::life::{Error, MemoryBudget, Pattern, Progress, WorldState};

/// The most generations for which an attempt is run.
const MOST_GENERATIONS: u128 = 30_000;
/// Feedback names up to this many kinds of object, and only counts the objects if there are more kinds.
const MOST_KINDS_NAMED: usize = 3;

pub struct Assessment {
    /// What the attempt does, or which limit it breaks, in whole sentences.
    pub feedback: String,
    /// The attempt's score and cells, if it has met the goal or the goal is one that gives a score.
    pub earned: Option<ScoredAnswer>,
}

pub struct ScoredAnswer {
    /// A greater score is better. A goal that is simply met or not gives 0.
    pub score: u64,
    /// The cells that the user has changed, as [`answer_text`] writes them.
    pub answer: String,
}

pub fn assess(
    challenge: &Challenge,
    attempt: &WorldState,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Assessment, Error> {
    let assessor = Assessor { challenge, attempt, budget, progress };
    if let Some(feedback) = assessor.foul()? {
        return Ok(Assessment { feedback, earned: None });
    }
    let (finding, outcome) = judge(attempt, MOST_GENERATIONS, Settings::in_background(budget), progress);
    outcome?;
    let (score, feedback) = assessor.score(&finding)?;
    let answer = answer_text(&assessor.added().union(&assessor.erased()));
    Ok(Assessment { feedback, earned: score.map(|score| ScoredAnswer { score, answer }) })
}

struct Assessor<'a> {
    challenge: &'a Challenge,
    attempt: &'a WorldState,
    budget: MemoryBudget,
    progress: &'a Progress,
}

impl Assessor<'_> {
    fn added(&self) -> Pattern {
        self.attempt.alive().without(self.challenge.start.alive())
    }

    fn erased(&self) -> Pattern {
        self.challenge.start.alive().without(self.attempt.alive())
    }

    /// Describes the first limit that the attempt breaks, if there is one.
    fn foul(&self) -> Result<Option<String>, Error> {
        if let Some(foul) = self.foul_setting() {
            return Ok(Some(foul.into()));
        }
        if let Some(foul) = self.foul_count() {
            return Ok(Some(foul));
        }
        self.foul_shape()
    }

    fn foul_setting(&self) -> Option<&'static str> {
        let start = &self.challenge.start;
        if self.attempt.rule != start.rule {
            Some("A change of rule does not count. Press Start again.")
        } else if self.attempt.topology != start.topology {
            Some("A change of edges or size does not count. Press Start again.")
        } else if self.attempt.generation != start.generation {
            Some("A change after generation 0 does not count. Press Start again, and draw before you run.")
        } else {
            None
        }
    }

    fn foul_count(&self) -> Option<String> {
        let Challenge { added: to_add, erased: to_erase, .. } = self.challenge;
        let erased = self.erased().population();
        let added = self.attempt.population() - (self.challenge.start.population() - erased);
        let foul = if erased > 0 && *to_erase.end() == 0 {
            "Erasing the given cells does not count. Press Start again.".into()
        } else if added > 0 && *to_add.end() == 0 {
            "Adding cells does not count here. Press Start again.".into()
        } else if erased > *to_erase.end() {
            format!("You have erased {}, and the limit is {}. Put some back.", counted(erased, "cell"), to_erase.end())
        } else if erased < *to_erase.start() {
            format!("Erase {}.", counted(to_erase.start() - erased, "cell"))
        } else if to_add.contains(&added) {
            return None;
        } else if let AddedShape::Piece(piece) = self.challenge.shape {
            let name = piece.name.to_lowercase();
            if added == 0 {
                format!("Press “Place {name}”, and then click where it should go.")
            } else {
                format!("Add one whole {name} and nothing else. Press Start again.")
            }
        } else if added > *to_add.end() {
            let added = counted(added, "cell");
            format!("You have added {added}, and the limit is {}. Click a cell to erase it.", to_add.end())
        } else if added > 0 {
            format!("Add {}.", counted(to_add.start() - added, "more cell"))
        } else if to_add.start() == to_add.end() {
            format!("Click to add {}.", counted(to_add.start(), "cell"))
        } else {
            format!("Click to add up to {}.", counted(to_add.end(), "cell"))
        };
        Some(foul)
    }

    fn foul_shape(&self) -> Result<Option<String>, Error> {
        let added = self.added();
        Ok(match self.challenge.shape {
            AddedShape::Any => None,
            AddedShape::Line => {
                (!is_line(&added)).then(|| "Your cells must form one row or column, with no gaps.".into())
            }
            AddedShape::Piece(piece) => {
                let name = piece.name.to_lowercase();
                let objects = self.census(&WorldState { cells: added.into(), ..self.attempt.clone() })?;
                (!is_only(&objects, 1, &name)).then(|| format!("The cells that you have added are no {name}."))
            }
        })
    }

    fn census(&self, state: &WorldState) -> Result<Census, Error> {
        state.as_two_states().map_or_else(|| Ok(Census::default()), |world| census(&world, self.budget, self.progress))
    }

    /// Returns the score that `finding` earns, if it earns one, with the feedback.
    fn score(&self, finding: &Finding) -> Result<(Option<u64>, String), Error> {
        let verdict = finding.verdict;
        let fate = fate_in_words(finding);
        let generation = u64::try_from(finding.state.generation).unwrap_or(u64::MAX);
        let own_motion = match verdict {
            Verdict::Repeats(motion) if generation == 0 => Some(motion),
            _ => None,
        };
        let met_if = |is_met: bool, need: &str| {
            if is_met { (Some(0), fate.clone()) } else { (None, format!("{fate} {need}")) }
        };
        Ok(match self.challenge.goal {
            _ if !verdict.is_known() => (None, fate),
            Goal::Still => met_if(own_motion.is_some_and(|motion| motion.period == 1), "It must not change at all."),
            Goal::Oscillates { without } => {
                let oscillates = own_motion.is_some_and(|motion| motion.period > 1 && !motion.is_moving());
                match without {
                    Some(name) if oscillates => {
                        let has_it = self.census(self.attempt)?.kinds.iter().any(|kind| plain_name(kind) == name);
                        met_if(!has_it, &format!("But it uses a {name}."))
                    }
                    _ => met_if(oscillates, "It must change, and come back just as you drew it."),
                }
            }
            Goal::Travels { direction } => match (own_motion.filter(|motion| motion.is_moving()), direction) {
                (Some(motion), Some(way)) => met_if(motion.direction() == way, &format!("It must travel {way}.")),
                (motion, _) => met_if(motion.is_some(), "It must travel from the start, and keep its shape."),
            },
            Goal::Dies => met_if(verdict == Verdict::Dies, "Every cell must die."),
            Goal::Stops => met_if(verdict.is_final(), "It must stop growing."),
            Goal::Grows => met_if(!verdict.is_final(), "It must keep growing."),
            Goal::Period(period) => {
                let repeats =
                    matches!(verdict, Verdict::Repeats(motion) if motion.period == period && !motion.is_moving());
                met_if(repeats, &format!("It must repeat every {period}."))
            }
            Goal::Leaves { count, object } => {
                let need = format!("It must leave just {}.", counted(count, object));
                if verdict == Verdict::Dies || !verdict.is_final() {
                    return Ok(met_if(false, &need));
                }
                let objects = self.census(&finding.state)?;
                let left = format!("Your pattern leaves {}.", objects_in_words(&objects));
                if is_only(&objects, count, object) { (Some(0), left) } else { (None, format!("{left} {need}")) }
            }
            Goal::Lasts(_) if !verdict.is_final() => met_if(false, "It must settle down in the end."),
            Goal::DiesAfter(_) if verdict != Verdict::Dies => met_if(false, "Every cell must die."),
            Goal::Lasts(target) | Goal::DiesAfter(target) => {
                let lasts = format!("Your pattern lasts {}.", counted(generation, "generation"));
                let is_enough = self.challenge.is_solved_by(generation);
                (Some(generation), if is_enough { lasts } else { format!("{lasts} Aim for {}.", grouped(target)) })
            }
        })
    }
}

fn is_line(cells: &Pattern) -> bool {
    cells.bounds().is_some_and(|bounds| {
        let (width, height) = (bounds.width(), bounds.height());
        width.min(height) == 1 && u128::from(width.max(height)) == cells.population()
    })
}

/// Returns the name of `kind` as it is written within a sentence, and in a goal.
fn plain_name(kind: &ObjectKind) -> String {
    kind.name.unwrap_or("unnamed object").to_lowercase()
}

/// Returns whether `objects` holds `count` objects called `name`, and nothing else.
fn is_only(objects: &Census, count: usize, name: &str) -> bool {
    let has_nothing_else = objects.other_cells == 0 && objects.emitters.is_empty();
    has_nothing_else && matches!(&objects.kinds[..], [kind] if plain_name(kind) == name && kind.members.len() == count)
}

fn objects_in_words(objects: &Census) -> String {
    if objects.other_cells > 0 || objects.kinds.len() > MOST_KINDS_NAMED {
        return "a mixture of objects".into();
    }
    let kinds = objects.kinds.iter().map(|kind| match (kind.members.len(), plain_name(kind).as_str()) {
        (count, "loaf") if count > 1 => format!("{count} loaves"),
        (count, name) => counted(count, name),
    });
    listed(kinds, "and")
}

/// Says what becomes of an attempt. Unlike a verdict's own words, these use no terms of art.
fn fate_in_words(finding: &Finding) -> String {
    let generation = grouped(finding.state.generation);
    let repeating = |motion: Motion| match motion.period {
        _ if motion.is_moving() => format!("travels {}", motion.direction()),
        1 => "holds still".into(),
        period => format!("repeats every {}", counted(period, "generation")),
    };
    match finding.verdict {
        Verdict::Dies => format!("Your pattern dies out at generation {generation}."),
        Verdict::Repeats(motion) if finding.state.generation == 0 => format!("Your pattern {}.", repeating(motion)),
        Verdict::Repeats(motion) => {
            format!("Your pattern changes until generation {generation}, and then {}.", repeating(motion))
        }
        Verdict::Settles { .. } => format!("Your pattern settles into separate objects at generation {generation}."),
        Verdict::Grows { .. } => "Your pattern keeps growing.".into(),
        Verdict::ApartUntil(_) | Verdict::Unknown => {
            format!("Petri cannot tell how this ends within {} generations.", grouped(MOST_GENERATIONS))
        }
    }
}
