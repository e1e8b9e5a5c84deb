//! Adds what winit lacks on Windows: a parent for file dialogs, and the last writes when the system shuts down.
#![expect(unsafe_code, reason = "a platform call")]

use std::sync::{Arc, OnceLock, Weak};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

static WINDOW: OnceLock<Weak<Window>> = OnceLock::new();

/// Takes charge of the newly opened window. Call this on the window's thread.
pub fn adopt(creation: &eframe::CreationContext<'_>) {
    let Some(window) = creation.winit_window() else { return };
    WINDOW.get_or_init(|| Arc::downgrade(window));
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw()) {
        // SAFETY: the window is open and belongs to this thread, and `watch` has the signature of a subclass procedure.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(watch), 0, 0) };
    }
}

pub fn window() -> Option<Arc<Window>> {
    WINDOW.get()?.upgrade()
}

/// Sees each of the window's messages before winit does. Windows may end the process as soon as `WM_ENDSESSION` has
/// been answered.
extern "system" fn watch(window: HWND, message: u32, first: WPARAM, second: LPARAM, _: usize, _: usize) -> LRESULT {
    if message == WM_ENDSESSION && first != 0 {
        crate::termination::finish();
    }
    // SAFETY: this passes on the arguments that Windows gave, from within a subclass procedure.
    unsafe { DefSubclassProc(window, message, first, second) }
}
