//! On Windows the program has no console of its own, so that a double-click opens none.
#![expect(unsafe_code, reason = "a platform call")]

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// Lets commands print in the terminal that started them. With none, or with redirected output, nothing changes.
pub fn attach() {
    // SAFETY: the call takes no pointers, and fails harmlessly when there is no console to attach to.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
