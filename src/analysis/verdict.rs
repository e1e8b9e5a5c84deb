//! What becomes of a world, and how to say it.

use super::emitter::Emitter;
use super::objects::Motion;
use crate::life::WorldState;
use crate::life::numbers::{compact, counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Dies,
    /// The world repeats as a whole: it is a still life, an oscillator or a spaceship.
    Repeats(Motion),
    /// The world settles into separate objects that will never meet again. `period` is their common period, or `None`
    /// if that is too large to count.
    Settles {
        period: Option<u32>,
    },
    /// The population grows steadily. This is only observed, up to generation `Finding::watched`.
    Grows {
        period: u32,
        /// The least and the most cells gained in a period. The gain depends on the phase from which it is counted.
        gains: [u128; 2],
    },
    /// The world consists of separate objects up to this generation, at which two may touch.
    ApartUntil(u128),
    Unknown,
}

/// A verdict, with the generation from which it holds and how far the world was watched.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The world at the first generation from which the verdict holds. If there is no verdict, it is the last one
    /// watched.
    pub state: WorldState,
    pub watched: u128,
    /// The gun, puffer or rake that makes the world grow, if one was recognised.
    pub emitter: Option<Emitter>,
}

impl Verdict {
    /// Tells whether the verdict would stay the same however much further the world was run.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Dies | Self::Repeats(_) | Self::Settles { .. })
    }

    /// Tells whether the verdict says what happens in the end, or at least for as long as the world was watched.
    pub fn is_known(self) -> bool {
        !matches!(self, Self::ApartUntil(_) | Self::Unknown)
    }

    /// Returns the verdict's name in JSON and in scripts.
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
    /// Returns the motion of the whole world if it repeats, or else that of its emitter.
    pub fn motion(&self) -> Option<Motion> {
        if let Verdict::Repeats(motion) = self.verdict { Some(motion) } else { Some(self.emitter.as_ref()?.motion) }
    }

    /// Describes the finding. `start` is the generation from which the search began.
    pub fn in_words(&self, start: u128) -> String {
        let (brief, watched) = (self.in_brief(start), compact(self.watched));
        match self.verdict {
            Verdict::Grows { .. } => format!("{brief} (seen up to generation {watched})"),
            Verdict::Unknown if self.watched == start => format!("{brief}. It has not got past generation {watched}"),
            Verdict::Unknown => format!("{brief}. It has looked as far as generation {watched}"),
            _ => brief,
        }
    }

    /// Describes the finding as [`Self::in_words`] does, without saying how far the world was watched.
    pub fn in_brief(&self, start: u128) -> String {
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
                self.emitter.as_ref().map_or_else(gains, Emitter::in_words)
            }
            Verdict::ApartUntil(generation) => {
                format!("Its objects stay apart until generation {}", compact(generation))
            }
            Verdict::Unknown => "Petri cannot tell yet how this ends".into(),
        }
    }
}
