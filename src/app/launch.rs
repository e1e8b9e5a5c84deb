//! Opens the native window, or tells the user why it cannot be opened.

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
    #[cfg_attr(not(target_os = "macos"), expect(unused_mut, reason = "only macOS adds to them"))]
    let mut native = eframe::NativeOptions {
        viewport: viewport.with_inner_size(USUAL_SIZE).with_min_inner_size(LEAST_SIZE),
        dithering: false,
        // The window's previous position may be off-screen after a change of scale or monitor.
        centered: true,
        ..Default::default()
    };
    #[cfg(target_os = "macos")]
    super::macos::prepare(&mut native);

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
        format!("Petri could not open its window. {}\nThe system said: {cause}", advice(cause))
    };
    writeln!(io::stderr(), "error: {message}").ok();
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Petri").set_description(message).show();
    ExitCode::from(2)
}

/// Guesses from the system's error message what is missing, and says how to get it.
fn advice(cause: &str) -> &'static str {
    let cause = cause.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| cause.contains(word));
    if mentions(&["xkbcommon"]) {
        "A keyboard library is missing. On Debian and Ubuntu, install libxkbcommon-x11-0."
    } else if mentions(&["libx", "wayland library"]) {
        "A window library is missing. On Debian and Ubuntu, install libx11-6, libx11-xcb1, libxcursor1, libxi6 and libwayland-client0."
    } else if mentions(&["glutin", "opengl", "egl", "glx"]) {
        "OpenGL is not available. Install your graphics driver; on Debian and Ubuntu, libgl1, libegl1 and libgl1-mesa-dri."
    } else {
        "There is no display to open it on. Start Petri from a desktop, or use the commands that `petri --help` lists."
    }
}
