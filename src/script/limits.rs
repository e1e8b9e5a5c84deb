//! Keeping a script from taking the machine with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use rhai::Engine;
use rhai::module_resolvers::DummyModuleResolver;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{guarded, printing};
use crate::life::{MemoryBudget, Progress, Share};

const DEEPEST_CALL: usize = 200;
pub const LOOK_EVERY: Duration = Duration::from_millis(10);

pub const STOPPED: &str = "the script was stopped";

/// Freeing a chain of closures recurses as deep as the chain is long. Only the part that is used takes memory,
/// but all of it counts against a cap on the process.
/// It protects the process, so a smaller budget for cells does not lower it.
pub fn stack_bytes() -> usize {
    usize::try_from(MemoryBudget::of_machine().share(Share::ScriptStack).bytes()).unwrap_or(usize::MAX)
}

/// Watches how much the process has grown, other than by the world's own growth.
pub struct MemoryWatch {
    /// For all of a script's values.
    most_bytes: u64,
    system: RefCell<Option<System>>,
    baseline: Cell<Option<u64>>,
    /// Set by another thread, since a clock is too slow to read at every operation.
    is_look_due: Arc<AtomicBool>,
    /// The most that edits have added to the world, which has a budget of its own.
    pub excused: Cell<u64>,
    was_work_slow: Cell<bool>,
    others: MemoryOfOthers,
}

impl MemoryWatch {
    pub fn new(others: MemoryOfOthers, is_look_due: Arc<AtomicBool>) -> Self {
        Self {
            most_bytes: stack_bytes() as u64 / 8 * 3,
            system: RefCell::default(),
            baseline: Cell::default(),
            is_look_due,
            excused: 0.into(),
            was_work_slow: false.into(),
            others,
        }
    }

    fn resident(&self) -> Option<u64> {
        let mut system = self.system.borrow_mut();
        *system = system.take().or_else(|| System::new().ok());
        let system = system.as_mut()?;
        let own = sysinfo::get_current_pid().ok()?;
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[own]),
            false,
            ProcessRefreshKind::nothing().without_tasks().with_memory(),
        );
        Some(system.process(own)?.memory())
    }

    /// Does `work`, and excuses whatever memory it takes, if it takes long enough to take much.
    pub fn excusing<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.was_work_slow.get().then(|| self.resident()).flatten();
        let started = Instant::now();
        let result = work();
        self.was_work_slow.set(self.was_work_slow.get() || started.elapsed() > LOOK_EVERY);
        if self.was_work_slow.get() {
            // The first slow work came with no warning, so the count starts again after it.
            let change = before.zip(self.resident()).map(|(before, after)| after.cast_signed() - before.cast_signed());
            self.baseline.update(|baseline| Some(baseline?.saturating_add_signed(change?)));
        }
        result
    }

    fn is_exceeded(&self) -> bool {
        if !self.is_look_due.load(Relaxed) {
            return false;
        }
        let resident = self.resident().unwrap_or(0);
        self.is_look_due.store(false, Relaxed);
        self.baseline.set(self.baseline.get().or(Some(resident)));
        let grown = resident.saturating_sub(self.baseline.get().unwrap_or(resident));
        grown.saturating_sub(self.others.0.load(Relaxed)) > self.most_bytes + self.excused.get()
    }
}

/// Only the whole process's memory can be watched. This is how much of its growth may not be the script's.
#[derive(Clone, Debug, Default)]
pub struct MemoryOfOthers(Arc<AtomicU64>);

impl MemoryOfOthers {
    pub fn allow(&self, budget: MemoryBudget) {
        self.0.store(budget.bytes(), Relaxed);
    }
}

pub fn confined_engine(progress: Progress, memory: Rc<MemoryWatch>) -> Engine {
    let mut engine = Engine::new();
    engine.set_module_resolver(DummyModuleResolver).disable_symbol("eval");
    engine.set_max_call_levels(DEEPEST_CALL).set_max_expr_depths(128, 64);
    engine.on_progress(move |_| {
        if progress.check().is_err() {
            return Some(STOPPED.into());
        }
        memory.is_exceeded().then(|| "the script is using too much memory".into())
    });
    guarded::register(&mut engine);
    printing::register(&mut engine);
    engine
}
