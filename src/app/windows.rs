//! Adds what eframe lacks on Windows: a graphics adapter that works, a parent for file dialogs, and the last writes when
//! the system shuts down.
#![expect(unsafe_code, reason = "a platform call")]

use std::sync::{Arc, OnceLock, Weak};

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use eframe::wgpu::{Adapter, DeviceType, Surface};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

static WINDOW: OnceLock<Weak<Window>> = OnceLock::new();

/// Returns the settings with which wgpu draws on the first adapter that works. By itself it would try only one, though
/// a driver may offer an adapter and then fail to open it.
pub fn graphics() -> WgpuConfiguration {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    let device_for = Arc::clone(&setup.device_descriptor);
    setup.native_adapter_selector = Some(Arc::new(move |adapters: &[Adapter], surface: Option<&Surface<'_>>| {
        let works = |adapter: &Adapter| {
            surface.is_none_or(|surface| adapter.is_surface_supported(surface))
                && pollster::block_on(adapter.request_device(&device_for(adapter))).is_ok()
        };
        let mut adapters = adapters.to_vec();
        // An integrated adapter is fast enough, and spares a laptop's battery.
        adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
            DeviceType::IntegratedGpu => 0,
            DeviceType::DiscreteGpu | DeviceType::VirtualGpu | DeviceType::Other => 1,
            DeviceType::Cpu => 2,
        });
        adapters.into_iter().find(works).ok_or_else(|| "no graphics adapter works".into())
    }));
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..WgpuConfiguration::default() }
}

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
