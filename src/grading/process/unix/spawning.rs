//! Starts a program in a session of its own.
//!
//! `Command` can start a session only by `fork`, whose cost grows with Petri's memory and is many milliseconds once a
//! large world is open. The cost of `posix_spawn` does not grow.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, iter, mem, ptr, thread};

use libc::{c_char, c_int, c_short, pid_t, posix_spawn_file_actions_t, posix_spawnattr_t};

use super::check;

/// This is `POSIX_SPAWN_SETSID`, which the `libc` crate lacks for macOS.
const NEW_SESSION: c_int = if cfg!(target_os = "macos") { 0x400 } else { 0x80 };
#[expect(clippy::cast_possible_truncation, reason = "the flags are small")]
const FLAGS: c_short = (NEW_SESSION | libc::POSIX_SPAWN_SETSIGDEF) as c_short;
const MOST_RETRIES: usize = 20;

/// A started program, with the parts of [`std::process::Child`] that a run needs.
pub struct Child {
    pub id: pid_t,
    pub stdin: Option<PipeWriter>,
    pub stderr: Option<PipeReader>,
}

impl Child {
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        let mut status = 0;
        loop {
            // SAFETY: the pointer is to a local of the right type.
            match check(unsafe { libc::waitpid(self.id, &raw mut status, 0) }) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map(|()| ExitStatus::from_raw(status)),
            }
        }
    }
}

/// Starts the program that `command` describes, with the terminal at `terminal` as its output.
pub fn spawn(command: &Command, terminal: &CStr) -> io::Result<Child> {
    let words = iter::once(command.get_program()).chain(command.get_args());
    let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
    let variables = environment(command)?;
    let folder = c_string(command.get_current_dir().unwrap_or(Path::new(".")).as_os_str())?;
    let (input, stdin) = io::pipe()?;
    let (stderr, errors) = io::pipe()?;

    let mut plan = Plan::new()?;
    let (actions, attributes) = (&raw mut *plan.actions, &raw mut *plan.attributes);
    // SAFETY: `plan` is initialised, all zeros is a valid `sigset_t`, and both strings outlive `plan`.
    unsafe {
        succeed(libc::posix_spawn_file_actions_adddup2(actions, input.as_raw_fd(), libc::STDIN_FILENO))?;
        succeed(libc::posix_spawn_file_actions_adddup2(actions, errors.as_raw_fd(), libc::STDERR_FILENO))?;
        // On Linux, the first terminal that a session opens becomes its controlling terminal.
        succeed(libc::posix_spawn_file_actions_addopen(
            actions,
            libc::STDOUT_FILENO,
            terminal.as_ptr(),
            libc::O_RDWR,
            0,
        ))?;
        succeed(libc::posix_spawn_file_actions_addchdir_np(actions, folder.as_ptr()))?;
        // The program must not ignore these signals merely because Petri does.
        let mut signals: libc::sigset_t = mem::zeroed();
        libc::sigaddset(&raw mut signals, libc::SIGPIPE);
        libc::sigaddset(&raw mut signals, libc::SIGHUP);
        succeed(libc::posix_spawnattr_setsigdefault(attributes, &raw const signals))?;
        succeed(libc::posix_spawnattr_setflags(attributes, FLAGS))?;
    }

    let (words, variables) = (pointers(&words), pointers(&variables));
    let (mut id, mut retries) = (0, 0);
    loop {
        // SAFETY: both lists end with null and point to live strings, and the first word is the program.
        let code = unsafe {
            libc::posix_spawnp(&raw mut id, words[0], actions, attributes, words.as_ptr(), variables.as_ptr())
        };
        // A file that Petri has just written is still open in any process that another thread was starting just then.
        if code != libc::ETXTBSY || retries == MOST_RETRIES {
            return succeed(code).map(|()| Child { id, stdin: Some(stdin), stderr: Some(stderr) });
        }
        retries += 1;
        thread::sleep(Duration::from_millis(5));
    }
}

/// The settings for `posix_spawn`. They are boxed, since they may not be moved once they are initialised.
struct Plan {
    actions: Box<posix_spawn_file_actions_t>,
    attributes: Box<posix_spawnattr_t>,
}

impl Plan {
    fn new() -> io::Result<Self> {
        // SAFETY: all zeros is a valid value of both types, which the calls then initialise.
        unsafe {
            let (mut actions, mut attributes) = (Box::new(mem::zeroed()), Box::new(mem::zeroed()));
            succeed(libc::posix_spawn_file_actions_init(&raw mut *actions))?;
            succeed(libc::posix_spawnattr_init(&raw mut *attributes))?;
            Ok(Self { actions, attributes })
        }
    }
}

impl Drop for Plan {
    fn drop(&mut self) {
        // SAFETY: both values are initialised, and are not used again.
        unsafe {
            libc::posix_spawn_file_actions_destroy(&raw mut *self.actions);
            libc::posix_spawnattr_destroy(&raw mut *self.attributes);
        }
    }
}

/// Returns Petri's variables with the changes that `command` makes, each as `NAME=value`.
fn environment(command: &Command) -> io::Result<Vec<CString>> {
    let mut variables: BTreeMap<OsString, OsString> = env::vars_os().collect();
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => variables.insert(name.into(), value.into()),
            None => variables.remove(name),
        };
    }
    variables.into_iter().map(|(name, value)| c_string(&[name, value].join(OsStr::new("=")))).collect()
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    CString::new(text.as_bytes()).map_err(|_| io::Error::other("the command holds a null character"))
}

fn pointers(strings: &[CString]) -> Vec<*mut c_char> {
    strings.iter().map(|string| string.as_ptr().cast_mut()).chain([ptr::null_mut()]).collect()
}

/// Checks the result of a call that returns the number of its error.
fn succeed(code: c_int) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
}
