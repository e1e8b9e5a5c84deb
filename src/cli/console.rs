//! Attaches the program to its parent's console on Windows. The program has no console of its own, so that a
//! double-click does not open one.
#![expect(unsafe_code, reason = "a platform call")]

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// Lets commands print in the terminal that started them. This changes nothing if there is no terminal, or if the
/// output is redirected.
pub fn attach() {
    // SAFETY: the call takes no pointers, and fails harmlessly when there is no console to attach to.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
