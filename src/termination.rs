//! Lets the program make its last writes to disk when it is ended from outside: by a signal, by Xlib when the
//! display goes away, or by Windows when it shuts down.

use std::sync::{Once, OnceLock};

use crate::formats::disk;

static FIRST_STEP: OnceLock<fn()> = OnceLock::new();
static LAST_WRITES: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Arranges for `last_writes` to run when the process exits or gets SIGHUP, SIGINT or SIGTERM, and for half-written
/// files to be removed afterwards. `last_writes` may run on any thread.
///
/// Only the first call of this function has an effect. On Windows, `last_writes` runs only on Ctrl+C, when the console
/// closes, and when the system shuts down while Petri's window is open.
pub fn before_the_end(last_writes: impl Fn() + Send + Sync + 'static) {
    LAST_WRITES.set(Box::new(last_writes)).ok();
    clean_up_at_the_end();
}

/// Does as [`before_the_end`] does, for a step that must come before the last writes, such as ending other programs.
pub fn first_at_the_end(step: fn()) {
    FIRST_STEP.set(step).ok();
    clean_up_at_the_end();
}

/// Arranges for half-written files to be removed if a signal ends the process.
pub fn clean_up_at_the_end() {
    static WATCHING: Once = Once::new();
    #[cfg(unix)]
    WATCHING.call_once(unix::watch);
    #[cfg(windows)]
    WATCHING.call_once(windows::watch);
}

/// Runs the steps that have been arranged, because the process is about to end.
pub extern "C" fn finish() {
    if let Some(step) = FIRST_STEP.get() {
        step();
    }
    if let Some(last_writes) = LAST_WRITES.get() {
        last_writes();
    }
    disk::remove_unfinished();
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has neither call")]
mod unix {
    use std::ffi::c_int;
    use std::{mem, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::finish;

    pub fn watch() {
        // Xlib calls `exit` when it loses the display, and `exit` runs `atexit` handlers but no destructors.
        // SAFETY: `finish` takes no arguments, lives as long as the process, and cannot unwind into C.
        unsafe { libc::atexit(finish) };

        // The thread is started before any signal is caught, since a caught signal would be lost with no thread to act
        // on it.
        let (caught, is_caught) = std::sync::mpsc::channel();
        let wait = move || {
            let signals = Signals::new([SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)));
            caught.send(()).ok();
            if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
                finish();
                emulate_default_handler(signal).ok();
            }
        };
        thread::Builder::new().name("signals".into()).spawn(wait).ok();
        is_caught.recv().ok();
    }

    /// Returns whether the process is set to ignore `signal`, as it ignores SIGHUP under `nohup`.
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the present one.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "a platform call")]
mod windows {
    use windows_sys::Win32::Foundation::{FALSE, TRUE};
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    pub fn watch() {
        // SAFETY: `handle` has the signature of a handler, and lives as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) };
    }

    /// Finishes, and leaves the event to the default handler, which ends the process.
    extern "system" fn handle(_event: u32) -> BOOL {
        super::finish();
        FALSE
    }
}
