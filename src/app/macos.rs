//! Adds what winit lacks on macOS: receiving the files that Finder opens, and letting Cmd+Q ask before it quits.
#![expect(unsafe_code, reason = "a platform call")]

use std::mem;
use std::path::PathBuf;
use std::sync::OnceLock;

use objc2::runtime::{AnyClass, AnyObject, Imp, NSObject, Sel};
use objc2::{ClassType, MainThreadMarker, ffi, sel};
use objc2_app_kit::NSApplication;
use objc2_foundation::{NSArray, NSURL};
use parking_lot::Mutex;

static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WINDOW: OnceLock<egui::Context> = OnceLock::new();

type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

/// Makes **Quit** in winit's menu close the window, which asks about unsaved work. It would otherwise end the program at
/// once. Call this after the window has opened.
pub fn ask_before_quitting() {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let bar = NSApplication::sharedApplication(main_thread).mainMenu();
    let Some(menu) = bar.and_then(|bar| bar.itemArray().firstObject()?.submenu()) else { return };
    for item in menu.itemArray().iter().filter(|item| item.action() == Some(sel!(terminate:))) {
        // SAFETY: `performClose:` is an action of every window, and takes only its sender.
        unsafe { item.setAction(Some(sel!(performClose:))) };
    }
}

/// Starts listening for files from Finder. Call this before the event loop is made.
pub fn listen_to_finder() {
    // Finder sends files by calling `application:openURLs:` on the application's delegate. The delegate belongs to
    // winit and lacks that method. The first files arrive before Petri can reach the delegate's class, so the method is
    // added to its superclass, `NSObject`.
    let class: *const AnyClass = NSObject::class();
    // SAFETY: the function has the signature that the type string states, which is that of `application:openURLs:`.
    unsafe {
        let method = mem::transmute::<OpenUrls, Imp>(open_urls);
        ffi::class_addMethod(class.cast_mut(), sel!(application:openURLs:), method, c"v@:@@".as_ptr());
    }
}

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    OPENED.lock().extend(urls.iter().filter_map(|url| url.path()).map(|path| PathBuf::from(path.to_string())));
    if let Some(ctx) = WINDOW.get() {
        ctx.request_repaint();
    }
}

/// Returns the files that Finder has sent since the last call.
pub fn take_opened(ctx: &egui::Context) -> Vec<PathBuf> {
    WINDOW.get_or_init(|| ctx.clone());
    mem::take(&mut OPENED.lock())
}
