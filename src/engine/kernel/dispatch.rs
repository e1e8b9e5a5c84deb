use fearless_simd::{Level, dispatch, prelude::*};

use super::counting::{Counting, Life, Totalistic};
use super::gates::Rows;
use super::logic::Logic;
use super::program::{Interpreter, Program};
use crate::life::{Counts, Neighbourhood, Rule};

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
    method: Method,
}

enum Method {
    Life,
    Totalistic(Counts),
    Program(Program),
}

impl Kernel {
    pub fn new(rule: Rule, level: Level) -> Self {
        let method = match rule.counts(Neighbourhood::Moore) {
            _ if rule == Rule::LIFE => Method::Life,
            Some(counts) => Method::Totalistic(counts),
            None => Method::Program(Program::new(rule)),
        };
        Self { level, method }
    }

    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.method {
            Method::Life => dispatch!(self.level, simd => job.run(simd, &mut Counting(Life))),
            Method::Totalistic(counts) => {
                dispatch!(self.level, simd => job.run(simd, &mut Counting(Totalistic::new(simd, *counts))))
            }
            Method::Program(program) => {
                dispatch!(self.level, simd => job.run(simd, &mut Interpreter::new(simd, program)))
            }
        }
    }
}
