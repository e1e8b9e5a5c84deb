//! How many soups `petri search` runs in a second, and in how much memory. See `docs/performance.md`.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// Rule, symmetry, soups and threads.
const SEARCHES: [(&str, &str, u32, u32); 6] = [
    ("B3/S23", "C1", 10_000, 1),
    ("B3/S23", "C1", 10_000, 2),
    ("B3/S23", "C1", 100_000, 2),
    ("B3/S23", "D8_1", 3000, 1),
    ("B36/S23", "C1", 10_000, 1),
    ("B2/S", "C1", 1000, 1),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Rule | Symmetry | Soups | Threads | Soups a second | MiB |\n|---|---|---|---|---|---|");
    for (rule, symmetry, soups, threads) in SEARCHES {
        let arguments =
            format!("search --seed 1 --rule {rule} --symmetry {symmetry} --soups {soups} --threads {threads}");
        let began = Instant::now();
        let ended = Command::new(env!("CARGO_BIN_EXE_petri"))
            .args(arguments.split(' '))
            .stdout(Stdio::null())
            .spawn()?
            .wait4()?;
        if !ended.status.success() {
            return Err(format!("petri {arguments} failed").into());
        }
        let rate = f64::from(soups) / began.elapsed().as_secs_f64();
        println!("| {rule} | {symmetry} | {soups} | {threads} | {rate:.0} | {} |", ended.rusage.maxrss >> 20);
    }
    Ok(())
}
