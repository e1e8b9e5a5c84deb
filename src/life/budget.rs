//! How much memory Petri may take.

use std::sync::LazyLock;

use super::error::Error;

const MIB: u64 = 1 << 20;
/// What the window takes with software rendering, before it has any cells.
const WINDOW_BYTES: u64 = 256 * MIB;

/// A ceiling on the memory that cells may take. It is never reserved up front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemoryBudget(u64);

/// What gets a part of the budget, beside the world that is being run.
#[derive(Clone, Copy, Debug)]
pub enum Share {
    /// Each look ahead: the verdict, the graph, a picture's loop.
    Analysis,
    /// States kept for rewinding.
    Checkpoints,
    /// The text that Copy makes.
    Clipboard,
    /// The undo steps, and again the edits on the timeline.
    Past,
    /// A file that is read for its thumbnail.
    Preview,
    /// A script's stack. Its values may take three eighths as much.
    ScriptStack,
}

impl MemoryBudget {
    pub const BOUNDLESS: Self = Self(u64::MAX);

    /// Half the machine's memory, and at most 4 GiB. Work is handed its budget by an entry point. This is asked
    /// elsewhere only for what depends on the machine itself, such as the size of a stack.
    pub fn of_machine() -> Self {
        static BYTES: LazyLock<u64> =
            LazyLock::new(|| machine_memory().map_or(u64::MAX, |bytes| bytes / 2).min(4096 * MIB));
        Self(*BYTES)
    }

    /// The same for the window, whose fonts, textures and graphics driver take their part of the machine first.
    pub fn of_window() -> Self {
        let spare = machine_memory().map_or(u64::MAX, |bytes| bytes.saturating_sub(WINDOW_BYTES).max(bytes / 4));
        Self::of_machine().min(Self(spare / 2))
    }

    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    pub const fn from_mib(mib: u64) -> Self {
        Self(mib.saturating_mul(MIB))
    }

    pub const fn bytes(self) -> u64 {
        self.0
    }

    pub fn share(self, share: Share) -> Self {
        Self(match share {
            Share::Analysis | Share::Clipboard => self.0 / 8,
            Share::Checkpoints | Share::Preview => (self.0 / 8).min(256 * MIB),
            Share::Past => self.0 / 4,
            Share::ScriptStack => (self.0 / 2).min(1024 * MIB),
        })
    }

    pub const fn exceeded(self) -> Error {
        Error::OutOfMemory { budget_mib: self.0.div_ceil(MIB) }
    }

    pub const fn check(self, bytes: u64) -> Result<(), Error> {
        if bytes <= self.0 { Ok(()) } else { Err(self.exceeded()) }
    }
}

#[cfg(test)]
impl Default for MemoryBudget {
    fn default() -> Self {
        Self::of_machine()
    }
}

/// Or less, where a control group or `ulimit` caps it.
fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        sysinfo::ProcessesToUpdate::Some(&[own]),
        false,
        sysinfo::ProcessRefreshKind::nothing().without_tasks(),
    );
    // A desktop or a service may give one process a smaller group than the container's.
    let groups = [system.cgroup_limits(), system.process(own).and_then(sysinfo::Process::cgroup_limits)];
    let container = groups.into_iter().flatten().map(|limits| limits.total_memory).min();
    #[cfg(unix)]
    let caps = [rlimit::Resource::DATA, rlimit::Resource::AS].map(|resource| resource.get_soft().ok());
    #[cfg(not(unix))]
    let caps = [];
    [Some(system.total_memory()), container].into_iter().chain(caps).flatten().filter(|&bytes| bytes > 0).min()
}
