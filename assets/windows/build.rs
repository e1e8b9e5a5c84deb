//! Gives a Windows program its icon and version, and spares it the C runtime's DLL, whichever system builds it.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets/icon/petri.ico");
    let is_for_windows = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows");
    // Whoever uses only the library has an icon of their own.
    if is_for_windows && std::env::var_os("CARGO_FEATURE_PROGRAM").is_some() {
        static_vcruntime::metabuild();
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/icon/petri.ico").set("ProductName", "Petri").set("FileDescription", "Petri");
        resource.compile()?;
    }
    Ok(())
}
