//! Puts the icon into the program, when building on Windows.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon/petri.ico");
    #[cfg(windows)]
    if let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon/petri.ico").compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
