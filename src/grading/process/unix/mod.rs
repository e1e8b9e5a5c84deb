//! Starts and ends a tree of processes on Unix.
//!
//! The program leads a session of its own, and prints to a pseudo-terminal. C's library then writes each line at once,
//! and Linux hangs up on the program if Petri is killed outright. A process belongs to the tree if it is in that
//! session or, on Linux, if it has inherited the run's *tag*, which is a variable in the environment.
#![expect(unsafe_code, reason = "platform calls")]

mod spawning;
mod terminal;

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, io};

use libc::{c_int, pid_t};
use rlimit::Resource;
pub use spawning::Child;

const TAG_NAME: &str = "PETRI_RUN";
/// The most times to look for processes that were started while the others were being killed.
const MOST_SWEEPS: usize = 20;

pub struct Tree {
    /// The number of the program's process, which is also that of its group and its session.
    leader: pid_t,
    /// The tag, as `NAME=value`.
    tag: String,
}

impl Tree {
    /// Starts `command`, and returns its output too. The system is given no limit on memory, since its limits count
    /// addresses that are never used.
    pub fn start(mut command: Command, _memory_bytes: u64) -> io::Result<(Self, Child, File)> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let run = format!("{}-{}", process::id(), RUNS.fetch_add(1, Relaxed));
        command.env(TAG_NAME, &run).env("TERM", "xterm").env_remove("COLUMNS").env_remove("LINES");
        // With no locale, as in most containers, Java prints a question mark for every character outside ASCII.
        if cfg!(target_os = "linux") && env::var_os("LANG").is_none() {
            command.env("LANG", "C.UTF-8");
        }
        // The program can only inherit this limit, so Petri gives up its own core dumps too.
        Resource::CORE.set(0, Resource::CORE.get_hard()?)?;
        let terminal = terminal::open().map_err(|error| io::Error::other(format!("no terminal opened: {error}")))?;
        let child = spawning::spawn(&command, &terminal.path)?;
        Ok((Self { leader: child.id, tag: format!("{TAG_NAME}={run}") }, child, terminal.controller))
    }

    /// Returns the numbers of the tree's processes.
    pub fn members(&self) -> Vec<u32> {
        let is_member = |&id: &pid_t| {
            // SAFETY: the call takes no pointers.
            let session = unsafe { libc::getsid(id) };
            session == self.leader || self.has_tag(id)
        };
        processes_since(self.leader).into_iter().filter(is_member).map(pid_t::cast_unsigned).collect()
    }

    pub fn end(&self) {
        // SAFETY: the call takes no pointers. The system does not reuse the number while the group has a member.
        unsafe { libc::killpg(self.leader, libc::SIGKILL) };
        let mut killed = vec![self.leader.cast_unsigned()];
        for _ in 0..MOST_SWEEPS {
            let mut members = self.members();
            members.retain(|id| !killed.contains(id));
            if members.is_empty() {
                return;
            }
            for id in members {
                // SAFETY: the call takes no pointers.
                unsafe { libc::kill(id.cast_signed(), libc::SIGKILL) };
                killed.push(id);
            }
        }
    }

    fn has_tag(&self, id: pid_t) -> bool {
        let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|variable| variable == self.tag.as_bytes())
    }
}

/// Lists every process that may have started since `leader`, which is included.
#[cfg(not(target_os = "macos"))]
fn processes_since(leader: pid_t) -> Vec<pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut ids: Vec<pid_t> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    // Linux gives out numbers in order until they wrap round, and this file ends with the newest.
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let newest = load.split_whitespace().next_back().and_then(|word| word.parse::<pid_t>().ok());
    if let Some(newest) = newest.filter(|&newest| newest >= leader) {
        ids.retain(|id| (leader..=newest).contains(id));
    }
    ids
}

/// Lists the newest processes, which are the ones that may have started since the leader.
#[cfg(target_os = "macos")]
fn processes_since(_leader: pid_t) -> Vec<pid_t> {
    let mut ids: Vec<pid_t> = vec![0; 4096];
    let bytes = c_int::try_from(size_of_val(ids.as_slice())).unwrap_or(0);
    // SAFETY: the call writes at most `bytes` bytes, which is the size of `ids`.
    unsafe { libc::proc_listallpids(ids.as_mut_ptr().cast(), bytes) };
    ids.retain(|&id| id > 0);
    ids
}

fn check(result: c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Describes the signal that ended a program, if one did.
pub fn crash_in_words(status: ExitStatus) -> Option<String> {
    Some(match status.signal()? {
        libc::SIGSEGV => "segmentation fault".into(),
        libc::SIGBUS => "bus error".into(),
        libc::SIGABRT => "it aborted".into(),
        libc::SIGFPE => "arithmetic error, such as a division by zero".into(),
        libc::SIGILL | libc::SIGTRAP => "illegal instruction".into(),
        libc::SIGKILL => "it was killed".into(),
        signal => format!("it was ended by signal {signal}"),
    })
}
