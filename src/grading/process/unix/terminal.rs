//! Opens a pseudo-terminal that passes every byte on unchanged.

use std::ffi::{CStr, CString, OsStr};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::{io, mem};

use parking_lot::Mutex;

use super::check;

/// The terminal holds any grid that Petri uses, but a program that fills it does not pass the limit on output at once.
const TERMINAL_SIZE: libc::winsize = libc::winsize { ws_row: 100, ws_col: 400, ws_xpixel: 0, ws_ypixel: 0 };

pub struct Terminal {
    /// The end from which Petri reads.
    pub controller: File,
    /// The path of the end to which the program writes.
    pub path: CString,
    /// The program's end, which may lose its settings if it is closed before the program opens it.
    _held_open: File,
}

pub fn open() -> io::Result<Terminal> {
    // Unlike `openpty`, `File` opens with close-on-exec, so a program that another thread starts inherits neither end.
    let open = |path: &OsStr| File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path);
    let controller = open(OsStr::new("/dev/ptmx"))?;
    let path = unlock(&controller)?;
    let terminal = open(OsStr::from_bytes(path.as_bytes()))?;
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
    Ok(Terminal { controller, path, _held_open: terminal })
}

/// Lets the other end of `controller` be opened, and returns its path.
fn unlock(controller: &File) -> io::Result<CString> {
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
        Ok(CStr::from_ptr(name).into())
    }
}
