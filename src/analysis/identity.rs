//! The name and figures of one pattern.
//!
//! The figures are measurements of a pattern that repeats, such as its heat and its range of populations. An emitter is
//! a gun, a puffer or a rake.

use super::census::census;
use super::emitter::Emitter;
use super::figures::Figures;
use super::names::name_of;
use super::probe::Probe;
use super::rule_range::RuleRange;
use super::verdict::{Finding, Verdict};
use crate::engine::Settings;
use crate::life::numbers::grouped;
use crate::life::{Error, Progress, WorldState};

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: Option<&'static str>,
    pub figures: Option<Figures>,
}

impl Identity {
    /// Identifies the pattern `start`. `finding` must be the result of judging that same pattern.
    pub fn of(start: &WorldState, finding: &Finding, settings: Settings, progress: &Progress) -> Result<Self, Error> {
        let world = start.as_two_states();
        if let Verdict::Repeats(motion) = finding.verdict {
            let figures = Figures::of(&finding.state, motion, &mut Probe::new(settings, progress))?;
            let apgcode = figures.as_ref().and_then(|figures| figures.apgcode.as_ref());
            let name = match (apgcode, world) {
                (Some(code), Some(world)) => name_of(code, world.rule),
                _ => None,
            };
            return Ok(Self { name, figures });
        }
        let (Some(emitter), Some(world)) = (&finding.emitter, world) else { return Ok(Self::default()) };
        // The pattern takes an emitter's name only if the census finds just one emitter, and that one behaves alike.
        let name = match &census(&world, settings.budget, progress)?.emitters[..] {
            [only] if only.members.len() == 1 && only.emitter.in_words() == emitter.in_words() => only.name,
            _ => None,
        };
        Ok(Self { name, figures: None })
    }

    pub fn rule_range(&self) -> Option<RuleRange> {
        self.figures.as_ref()?.rule_range
    }

    /// Returns a caption and a value for each fact that is known.
    pub fn rows(&self, finding: &Finding) -> Vec<(&'static str, String)> {
        let Some(motion) = finding.motion() else { return Vec::new() };
        let emitter = finding.emitter.as_ref();
        let kind = match emitter {
            Some(emitter) => emitter.kind.name(),
            None if motion.is_moving() => "spaceship",
            None if motion.period == 1 => "still life",
            None => "oscillator",
        };
        let figures = self.figures.as_ref();
        let changing = figures.filter(|figures| figures.heat > 0.0);
        let rotor = changing.and_then(|figures| figures.rotor.as_ref());
        let population = |figures: &Figures| match figures.populations.clone().into_inner() {
            (least, most) if least == most => grouped(least),
            (least, most) => format!("{} to {}", grouped(least), grouped(most)),
        };
        let emitting = emitter.filter(|emitter| !emitter.ships.is_empty());
        let rows = [
            ("Name", self.name.map(String::from)),
            ("Kind", Some(kind.into())),
            ("Period", Some(grouped(motion.period))),
            (
                "Full period",
                emitter.map(|emitter| emitter.full_period).filter(|&full| full != motion.period).map(grouped),
            ),
            ("Speed", motion.is_moving().then(|| motion.velocity())),
            ("Emits", emitting.map(Emitter::ships_in_words)),
            ("Their apgcodes", emitting.map(|emitter| emitter.emits().into_keys().collect::<Vec<_>>().join(" "))),
            ("Mod", changing.and_then(|figures| figures.modulus).map(grouped)),
            ("Population", figures.map(population)),
            ("Heat", changing.map(|figures| format!("{:.2}", figures.heat))),
            ("Rotor", rotor.map(|rotor| grouped(rotor.cells))),
            ("Stator", rotor.map(|rotor| grouped(rotor.stator))),
            ("Volatility", rotor.map(|rotor| format!("{:.2}", rotor.volatility()))),
            ("apgcode", figures.and_then(|figures| figures.apgcode.clone())),
            ("Minimum rule", self.rule_range().map(|range| range.min().to_string())),
            ("Maximum rule", self.rule_range().map(|range| range.max().to_string())),
        ];
        rows.into_iter().filter_map(|(caption, value)| Some((caption, value?))).collect()
    }
}
