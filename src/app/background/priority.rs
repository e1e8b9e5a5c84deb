//! Lets the window's thread go first when the engines are using every core.

/// Lowers the priority of the calling thread. Windows and macOS already favour the thread that has the input.
#[cfg_attr(target_os = "linux", expect(unsafe_code, reason = "a platform call"))]
pub fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` takes no pointer. On Linux it applies to this thread alone, and if it fails nothing has changed.
    unsafe {
        const NICENESS: libc::c_int = 10;
        libc::nice(NICENESS);
    }
}
