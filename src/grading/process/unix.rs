//! Starts and ends a tree of processes on Unix.
//!
//! The program leads a session of its own, and prints to a pseudo-terminal. C's library then writes each line at once,
//! and the system hangs up on the program if Petri is killed outright. A process belongs to the tree if it is in that
//! session or, on Linux, if it has inherited the run's *tag*, which is a variable in the environment.
#![expect(unsafe_code, reason = "platform calls")]

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{env, mem, thread};

use libc::{c_int, pid_t};
use parking_lot::Mutex;
use rlimit::Resource;

const TAG_NAME: &str = "PETRI_RUN";
/// The terminal holds any grid that Petri uses, but a program that fills it does not pass the limit on output at once.
const TERMINAL_SIZE: libc::winsize = libc::winsize { ws_row: 100, ws_col: 400, ws_xpixel: 0, ws_ypixel: 0 };
/// The most times to look for processes that were started while the others were being killed.
const MOST_SWEEPS: usize = 20;
const MOST_TRIES_TO_START: usize = 20;

pub struct Tree {
    /// The number of the program's process, which is also that of its group and its session.
    leader: pid_t,
    /// The tag, as `NAME=value`.
    tag: String,
}

impl Tree {
    /// Starts `command`. The system is given no limit on memory, since its limits count addresses that are never used.
    pub fn start(mut command: Command, _memory_bytes: u64) -> io::Result<(Self, Child)> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let run = format!("{}-{}", process::id(), RUNS.fetch_add(1, Relaxed));
        command.env(TAG_NAME, &run);
        // SAFETY: `enter_session` only makes system calls, so it neither allocates nor takes a lock.
        unsafe { command.pre_exec(enter_session) };
        let child = spawn_when_free(&mut command)?;
        Ok((Self { leader: child.id().cast_signed(), tag: format!("{TAG_NAME}={run}") }, child))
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

/// Prepares the new process, between `fork` and `exec`.
fn enter_session() -> io::Result<()> {
    // SAFETY: none of these calls takes a pointer.
    unsafe {
        check(libc::setsid())?;
        // A sandbox may refuse this call, and the program can run without it.
        libc::ioctl(libc::STDOUT_FILENO, libc::TIOCSCTTY as _, 0);
        libc::signal(libc::SIGHUP, libc::SIG_DFL);
    }
    Resource::CORE.set(0, 0)
}

/// Starts `command`, and tries again if its file is open for writing. A file that Petri has just written stays open in
/// any process that another thread was starting at that moment.
fn spawn_when_free(command: &mut Command) -> io::Result<Child> {
    for _ in 1..MOST_TRIES_TO_START {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::sleep(Duration::from_millis(5)),
            result => return result,
        }
    }
    command.spawn()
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

/// Gives `command` a pseudo-terminal as its standard output. Returns the end from which that output is read.
pub fn connect_output(command: &mut Command) -> io::Result<File> {
    let explain = |error: io::Error| io::Error::other(format!("no terminal could be opened for the program: {error}"));
    let (controller, terminal) = open_terminal().map_err(explain)?;
    command.stdout(terminal).env("TERM", "xterm").env_remove("COLUMNS").env_remove("LINES");
    // With no locale, as in most containers, Java prints a question mark for every character outside ASCII.
    if cfg!(target_os = "linux") && env::var_os("LANG").is_none() {
        command.env("LANG", "C.UTF-8");
    }
    Ok(controller)
}

/// Returns Petri's end and the program's end of a new pseudo-terminal, which passes every byte on unchanged.
fn open_terminal() -> io::Result<(File, File)> {
    // Unlike `openpty`, `File` opens with close-on-exec, so a program that another thread starts inherits neither end.
    let open = |path: &Path| File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path);
    let controller = open(Path::new("/dev/ptmx"))?;
    let terminal = open(&unlock_terminal(&controller)?)?;
    let descriptor = terminal.as_raw_fd();
    let size = TERMINAL_SIZE;
    // SAFETY: the descriptor is open, all zeros is a valid `termios`, and each pointer is to a local of the right type.
    unsafe {
        let mut settings: libc::termios = mem::zeroed();
        check(libc::tcgetattr(descriptor, &raw mut settings))?;
        libc::cfmakeraw(&raw mut settings);
        check(libc::tcsetattr(descriptor, libc::TCSANOW, &raw const settings))?;
        check(libc::ioctl(descriptor, libc::TIOCSWINSZ, &raw const size))?;
    }
    Ok((controller, terminal))
}

/// Lets the other end of `controller` be opened, and returns its path.
fn unlock_terminal(controller: &File) -> io::Result<PathBuf> {
    static NAME_BUFFER: Mutex<()> = Mutex::new(());
    let _name_buffer = NAME_BUFFER.lock();
    // SAFETY: the descriptor is open. `ptsname` returns null or a string in a buffer that all threads share, and the
    // lock is held until that string has been copied.
    unsafe {
        check(libc::grantpt(controller.as_raw_fd()))?;
        check(libc::unlockpt(controller.as_raw_fd()))?;
        let name = libc::ptsname(controller.as_raw_fd());
        if name.is_null() {
            return Err(io::Error::last_os_error());
        }
        Ok(OsStr::from_bytes(CStr::from_ptr(name).to_bytes()).into())
    }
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
