fn main() -> std::process::ExitCode {
    match petri::cli::invoke() {
        petri::cli::Invocation::Finished(code) => code,
        petri::cli::Invocation::Window(_) => std::process::ExitCode::SUCCESS,
    }
}
