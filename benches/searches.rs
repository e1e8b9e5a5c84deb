//! Measures the time and memory that each search takes. See `docs/performance.md`.

use std::error::Error;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// Each row has a rule, a symmetry, a number of soups and a number of threads.
const SOUPS: [(&str, &str, u32, u32); 6] = [
    ("B3/S23", "C1", 10_000, 1),
    ("B3/S23", "C1", 10_000, 2),
    ("B3/S23", "C1", 100_000, 2),
    ("B3/S23", "D8_1", 3000, 1),
    ("B36/S23", "C1", 10_000, 1),
    ("B2/S", "C1", 1000, 1),
];

/// Each row has a description, and a script that fails if its search finds nothing.
const DISCOVERIES: [(&str, &str); 6] = [
    ("Make a lightweight spaceship in Life", r#"pattern("Lightweight spaceship").synthesis().population()"#),
    (
        "Make a lightweight spaceship in HighLife",
        r#"pattern("Lightweight spaceship", "B36/S23").synthesis().population()"#,
    ),
    ("Catch a pi-heptomino with an eater", r#"pattern("3o$obo$obo!").catches(pattern("Eater"))[0]"#),
    ("Catch an R-pentomino with a block", r#"pattern("R-pentomino").catches(pattern("Block"))[0]"#),
    ("Explore 100 rules that have the glider", r#"pattern("Glider").nearby_rules(100)[0]"#),
    ("Explore 1,000 rules that have the glider", r#"pattern("Glider").nearby_rules(1000)[0]"#),
];

/// Runs `petri`, and returns its seconds and its peak memory in MiB.
fn measure<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<(f64, u64), Box<dyn Error>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command.args(arguments).stdout(Stdio::null());
    let began = Instant::now();
    let ended = command.spawn()?.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok((began.elapsed().as_secs_f64(), ended.rusage.maxrss >> 20))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Rule | Symmetry | Soups | Threads | Soups a second | MiB |\n|---|---|---|---|---|---|");
    for (rule, symmetry, soups, threads) in SOUPS {
        let arguments =
            format!("search --seed 1 --rule {rule} --symmetry {symmetry} --soups {soups} --threads {threads}");
        let (seconds, memory) = measure(arguments.split(' '))?;
        println!("| {rule} | {symmetry} | {soups} | {threads} | {:.0} | {memory} |", f64::from(soups) / seconds);
    }

    println!("\n| Search | Seconds | MiB |\n|---|---|---|");
    let folder = env!("CARGO_TARGET_TMPDIR");
    let (world, script) = (format!("{folder}/empty.rle"), format!("{folder}/search.rhai"));
    fs::write(&world, "x = 0, y = 0\n!")?;
    for (description, code) in DISCOVERIES {
        fs::write(&script, code)?;
        let (seconds, memory) = measure(["info", &world, "--script", &script])?;
        println!("| {description} | {seconds:.2} | {memory} |");
    }
    let (seconds, memory) = measure(["make", "--all"])?;
    println!("| Run every collision of two and three gliders in Life | {seconds:.2} | {memory} |");
    Ok(())
}
