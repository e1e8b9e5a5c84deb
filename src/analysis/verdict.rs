//! What becomes of a world, and how to say it.

use super::emitter::Emitter;
use super::objects::Motion;
use crate::life::WorldState;
use crate::life::numbers::{compact, counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Dies,
    /// As a whole: a still life, an oscillator or a spaceship.
    Repeats(Motion),
    /// Into separate objects that will never meet again. Their common period may be past counting.
    Settles {
        period: Option<u32>,
    },
    /// As observed, up to `Finding::watched`.
    Grows {
        period: u32,
        /// The least and the most in a period, which depends on the phase that it is counted from.
        gains: [u128; 2],
    },
    /// It is separate objects up to this generation, at which two may touch.
    ApartUntil(u128),
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The first generation from which the verdict holds, or with none, the last one watched.
    pub state: WorldState,
    pub watched: u128,
    /// What makes it grow, if that is known.
    pub emitter: Option<Emitter>,
}

impl Verdict {
    /// Whether looking further could not change it.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Dies | Self::Repeats(_) | Self::Settles { .. })
    }

    /// Whether it says what happens in the end, or at least for as long as was watched.
    pub fn is_known(self) -> bool {
        !matches!(self, Self::ApartUntil(_) | Self::Unknown)
    }

    /// As JSON and scripts give it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Repeats(motion) if motion.is_moving() => "spaceship",
            Self::Repeats(Motion { period: 1, .. }) => "still",
            Self::Repeats(_) => "oscillator",
            Self::Settles { .. } => "settles",
            Self::Grows { .. } => "grows",
            Self::ApartUntil(_) | Self::Unknown => "unknown",
        }
    }

    pub fn period(self) -> Option<u32> {
        match self {
            Self::Repeats(Motion { period, .. }) | Self::Grows { period, .. } => Some(period),
            Self::Settles { period } => period,
            Self::Dies | Self::ApartUntil(_) | Self::Unknown => None,
        }
    }
}

impl Finding {
    /// That of the whole, or of its engine.
    pub fn motion(&self) -> Option<Motion> {
        if let Verdict::Repeats(motion) = self.verdict { Some(motion) } else { Some(self.emitter.as_ref()?.motion) }
    }

    /// `start` is the generation that the search began from.
    pub fn in_words(&self, start: u128) -> String {
        let generation = compact(self.state.generation);
        let is_already = self.state.generation == start;
        let repeats =
            |now: String, later: String| if is_already { now } else { format!("{later} at generation {generation}") };
        match self.verdict {
            Verdict::Dies => repeats("Empty".into(), "Dies".into()),
            Verdict::Repeats(motion) if motion.is_moving() => repeats(
                format!("A spaceship at {}", motion.velocity()),
                format!("Becomes a spaceship ({})", motion.velocity()),
            ),
            Verdict::Repeats(Motion { period: 1, .. }) => repeats("A still life".into(), "Becomes a still life".into()),
            Verdict::Repeats(Motion { period, .. }) if is_already => {
                format!("Oscillates with period {}", grouped(period))
            }
            Verdict::Repeats(Motion { period, .. }) => {
                format!("Oscillates with period {} from generation {generation}", grouped(period))
            }
            Verdict::Settles { .. } => repeats("Settled: its objects never meet".into(), "Settles".into()),
            Verdict::Grows { period, gains: [least, most] } => {
                let range = if least == most { String::new() } else { format!("{} to ", grouped(least)) };
                let gains =
                    || format!("Gains {range}{} every {}", counted(most, "cell"), counted(period, "generation"));
                format!(
                    "{} (watched to {})",
                    self.emitter.as_ref().map_or_else(gains, Emitter::in_words),
                    compact(self.watched)
                )
            }
            Verdict::ApartUntil(generation) => {
                format!("Its objects stay apart until generation {}", compact(generation))
            }
            Verdict::Unknown => format!("No verdict (watched to {})", compact(self.watched)),
        }
    }
}
