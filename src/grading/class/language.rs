//! The languages that students write in, and the commands with which `auto` builds and runs each.

use std::path::Path;

use super::commands::Commands;

pub const CARGO_MANIFEST: &str = "Cargo.toml";
/// The extensions of source files. Those that `Language::of_file` does not name are of `Language::Other`.
pub const SOURCE_EXTENSIONS: &[&str] = &[
    "py", "c", "cpp", "cc", "cxx", "c++", "java", "js", "mjs", "cjs", "rs", "cs", "dart", "exe", "f90", "go", "hs",
    "ipynb", "jar", "jl", "kt", "lua", "m", "ml", "pas", "php", "pl", "r", "rb", "rkt", "scala", "sh", "swift", "ts",
    "zig",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
    Rust,
    /// A Rust project, whose main file is its manifest.
    Cargo,
    /// A language for which the user must give the commands.
    Other,
}

impl Language {
    pub const ALL: [Self; 8] =
        [Self::Python, Self::C, Self::Cpp, Self::Java, Self::JavaScript, Self::Rust, Self::Cargo, Self::Other];

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Cargo => "Rust (Cargo)",
            Self::Other => "Other",
        }
    }

    /// Returns the language of a source file, judging by its name alone.
    pub fn of_file(path: &Path) -> Option<Self> {
        if path.file_name()? == CARGO_MANIFEST {
            return Some(Self::Cargo);
        }
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" => Self::Python,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "rs" => Self::Rust,
            other if SOURCE_EXTENSIONS.contains(&other) => Self::Other,
            _ => return None,
        })
    }

    /// Returns the commands that `auto` stands for. C and C++ are not optimised, since that changes what a beginner's
    /// undefined behaviour does.
    pub fn commands(self) -> Commands {
        let (build, run) = match self {
            Self::Python if !cfg!(windows) => ("", "python3 {main}"),
            Self::Python if has_python_launcher() => ("", "py {main}"),
            Self::Python => ("", "python {main}"),
            Self::C => ("gcc -w -I . -I include -o {program} {sources} -lm", "{program}"),
            Self::Cpp => ("g++ -w -std=gnu++2a -I . -I include -o {program} {sources} -pthread", "{program}"),
            Self::Java => (
                "javac -encoding UTF-8 -nowarn -d classes {sources}",
                "java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -XX:+UseSerialGC -cp classes {class}",
            ),
            Self::JavaScript => ("", "node {main}"),
            Self::Rust => ("rustc --edition 2021 -A warnings --crate-name life -o {program} {main}", "{program}"),
            Self::Cargo => {
                ("cargo rustc --quiet --bins --target-dir target -- -A warnings --emit link={program}", "{program}")
            }
            Self::Other => ("", ""),
        };
        Commands { build: build.into(), run: run.into() }
    }
}

/// Python's installer for Windows puts `py` on the path, but `python` only if it is asked to.
fn has_python_launcher() -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join("py.exe").is_file())
}
