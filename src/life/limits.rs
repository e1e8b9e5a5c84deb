//! What bounds a piece of work: memory, and the patience of whoever asked for it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use super::error::Error;

const MIB: u64 = 1 << 20;

/// A ceiling on the memory that cells may take. It is never reserved up front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemoryBudget(u64);

impl MemoryBudget {
    pub const BOUNDLESS: Self = Self(u64::MAX);

    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    pub const fn from_mib(mib: u64) -> Self {
        Self(mib.saturating_mul(MIB))
    }

    pub const fn bytes(self) -> u64 {
        self.0
    }

    pub const fn exceeded(self) -> Error {
        Error::OutOfMemory { budget_mib: self.0.div_ceil(MIB) }
    }

    pub const fn check(self, bytes: u64) -> Result<(), Error> {
        if bytes <= self.0 { Ok(()) } else { Err(self.exceeded()) }
    }
}

impl Default for MemoryBudget {
    /// Half the machine's memory, and at most 4 GiB.
    fn default() -> Self {
        static BUDGET: LazyLock<u64> =
            LazyLock::new(|| machine_memory().map_or(u64::MAX, |bytes| bytes / 2).min(4096 * MIB));
        Self(*BUDGET)
    }
}

/// Or less, where a container or `ulimit` caps it.
fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    #[cfg(unix)]
    let caps = [rlimit::Resource::DATA, rlimit::Resource::AS].map(|resource| resource.get_soft().ok());
    #[cfg(not(unix))]
    let caps = [];
    [Some(system.total_memory()), container].into_iter().chain(caps).flatten().filter(|&bytes| bytes > 0).min()
}

/// Shared between long work and whoever waits for it: one reports, the other may cancel.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    fraction: AtomicU64,
}

impl Progress {
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.0.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, fraction: f64) {
        self.0.fraction.store(fraction.to_bits(), Ordering::Relaxed);
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.0.fraction.load(Ordering::Relaxed))
    }
}
