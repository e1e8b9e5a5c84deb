use fearless_simd::{Level, dispatch, prelude::*};

use super::diagram::{Diagram, Evaluator};
use super::gates::Rows;
use super::logic::{Life, Logic, Totalistic};
use crate::life::{Neighbourhood, Rule};

/// Work that is compiled once for each SIMD level and kind of rule. `run` must be `#[inline(always)]`.
pub trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S, logic: &mut impl Logic<S>) -> Self::Output;
}

/// The rows in one vector.
pub fn lanes(level: Level) -> usize {
    fn of<S: Simd>(_: S) -> usize {
        Rows::<S>::LEN
    }
    dispatch!(level, simd => of(simd))
}

/// A rule made ready for one SIMD level.
pub struct Kernel {
    level: Level,
    circuit: Circuit,
}

enum Circuit {
    Life,
    Totalistic { birth: u16, survival: u16 },
    Diagram(Diagram),
}

impl Kernel {
    pub fn new(rule: Rule, level: Level) -> Self {
        let circuit = match rule.counts(Neighbourhood::Moore) {
            _ if rule == Rule::LIFE => Circuit::Life,
            Some(counts) => Circuit::Totalistic { birth: counts.birth, survival: counts.survival },
            None => Circuit::Diagram(Diagram::new(rule)),
        };
        Self { level, circuit }
    }

    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.circuit {
            Circuit::Life => dispatch!(self.level, simd => job.run(simd, &mut Life)),
            Circuit::Totalistic { birth, survival } => {
                dispatch!(self.level, simd => job.run(simd, &mut Totalistic::new(simd, *birth, *survival)))
            }
            Circuit::Diagram(diagram) => {
                dispatch!(self.level, simd => job.run(simd, &mut Evaluator::new(simd, diagram)))
            }
        }
    }
}
