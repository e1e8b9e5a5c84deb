//! Opens the native window, or tells the user why it cannot be opened.

use std::env;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::ViewportBuilder;

use super::background::{give_way, panic_message};
use super::decorations::{LEAST_SIZE, USUAL_SIZE};
use super::options::Options;
use super::window::Window;
use crate::engine::Threads;
use crate::folders::APP_ID;

/// Opens the window, with a tab for each of `files`, and returns when it closes.
#[must_use]
pub fn launch(files: Vec<PathBuf>) -> ExitCode {
    Threads::on_start(give_way);
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon/petri.png")).unwrap_or_default();
    let viewport = ViewportBuilder::default().with_title("Petri").with_app_id(APP_ID).with_icon(icon);
    let native = eframe::NativeOptions {
        viewport: viewport.with_inner_size(USUAL_SIZE).with_min_inner_size(LEAST_SIZE),
        dithering: false,
        // The window's previous position may be off-screen after a change of scale or monitor.
        centered: true,
        #[cfg(windows)]
        wgpu_options: super::windows::graphics(),
        ..Default::default()
    };
    #[cfg(target_os = "macos")]
    super::macos::listen_to_finder();

    // winit panics when a library is missing. Until the window is up, the hook prints no crash report, and a panic is
    // shown as a plain message below.
    let is_up = Arc::new(AtomicBool::new(false));
    let is_up_in_hook = Arc::clone(&is_up);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if is_up_in_hook.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        is_up.store(true, Ordering::Relaxed);
        #[cfg(target_os = "macos")]
        super::macos::ask_before_quitting();
        #[cfg(windows)]
        super::windows::adopt(creation);
        let window = Window::new(&creation.egui_ctx, Options::from_environment(files))?;
        if let Some(last_writes) = window.last_writes() {
            crate::termination::before_the_end(last_writes);
        }
        Ok(Box::new(window))
    });
    let cause = match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native(APP_ID, native, create))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic_message(&*panic),
    };
    // winit starts its messages with a path in its own source code, which is of no use to the user.
    let cause =
        cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(cause.as_str(), |(_, cause)| cause);
    let message = if is_up.load(Ordering::Relaxed) {
        format!("Petri has had to close: {cause}\nStart it again to get your tabs back.")
    } else {
        format!("Petri could not open its window. {}\nThe system said: {cause}", advice())
    };
    writeln!(io::stderr(), "error: {message}").ok();
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Petri").set_description(message).show();
    ExitCode::from(2)
}

/// Says what a window needs on this system.
fn advice() -> &'static str {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(|name| env::var_os(name).is_some());
    if cfg!(windows) {
        "It needs Windows 10 or later, with Direct3D 12, Vulkan or OpenGL 3. Update Windows and the graphics driver."
    } else if cfg!(target_os = "macos") || !has_display {
        "Start it from a desktop, or use the commands that `petri --help` lists."
    } else {
        "It needs a running display, and the libraries for windows, keyboards and OpenGL. On Debian and Ubuntu, install \
        libx11-6, libx11-xcb1, libxcursor1, libxi6, libxkbcommon-x11-0, libwayland-client0, libgl1, libegl1 and \
        libgl1-mesa-dri."
    }
}
