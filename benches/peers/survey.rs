//! Work drawn at random, so that the figures say what a user meets and not what was tuned for.
//!
//! `PETRI_SEED` draws other work, and `PETRI_RUNS` sets how much of each kind.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use fastrand::Rng;

use crate::Outcome;
use crate::measure::{Effort, first_run, race};
use crate::programs::{Contender, Job, PETRI, bgolly, petri};
use crate::workloads::golly_patterns;

const EFFORT: Effort = Effort { rounds: 3, patience: Duration::from_millis(1500) };
/// A run is lengthened until bgolly needs this long.
const ENOUGH: Duration = Duration::from_millis(300);
/// A soup is timed while it is still active.
const LONGEST_SOUP: u64 = 2048;
const LONGEST_PATTERN: u64 = 1 << 32;

#[derive(Clone, Copy, Debug)]
enum Kind {
    GollysPatterns,
    LifeLikeSoups,
    IsotropicSoups,
    SparseGrids,
}

struct Row {
    name: String,
    /// bgolly's time over Petri's.
    ratio: f64,
    /// Petri's time over that of its better fixed engine, if there is a choice and it takes long enough to tell.
    auto: Option<f64>,
}

pub fn run(folder: &Path) -> Outcome<()> {
    let setting = |name, usual| std::env::var(name).map_or(Ok(usual), |value| value.parse());
    let mut random = Rng::with_seed(setting("PETRI_SEED", 1)?);
    let runs = usize::try_from(setting("PETRI_RUNS", 12)?)?.max(1);
    let mut patterns = files_in(&golly_patterns())?;
    patterns.sort();
    random.shuffle(&mut patterns);

    println!("\n| Survey | Runs | Median | Worst | Worst auto / best engine | Worst run |\n|---|---|---|---|---|---|");
    let mut all = Vec::new();
    for kind in [Kind::GollysPatterns, Kind::LifeLikeSoups, Kind::IsotropicSoups, Kind::SparseGrids] {
        let mut rows = Vec::new();
        while rows.len() < runs {
            let (file, longest) = match kind {
                Kind::GollysPatterns => (patterns.pop().ok_or("too few of Golly's patterns")?, LONGEST_PATTERN),
                _ => (soup(kind, folder, &mut random)?, LONGEST_SOUP),
            };
            rows.extend(measure(file, longest)?);
        }
        print_summary(&format!("{kind:?}"), &mut rows);
        all.append(&mut rows);
    }
    print_summary("All", &mut all);
    Ok(())
}

fn print_summary(title: &str, rows: &mut [Row]) {
    rows.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let median = rows[rows.len() / 2].ratio.midpoint(rows[(rows.len() - 1) / 2].ratio);
    let auto =
        rows.iter().filter_map(|row| row.auto).reduce(f64::max).map_or(String::new(), |auto| format!("{auto:.2}"));
    println!("| {title} | {} | {median:.1}× | {:.1}× | {auto} | {} |", rows.len(), rows[0].ratio, rows[0].name);
}

/// `None` for a file that one of the programs does not run, or that never gives bgolly enough to do.
fn measure(file: PathBuf, longest: u64) -> Outcome<Option<Row>> {
    let info = Command::new(PETRI).arg("info").arg(&file).arg("--json").output()?.stdout;
    let info = String::from_utf8(info)?;
    // bgolly is told the generation to stop at.
    if !info.contains(r#""generation":"0""#) {
        return Ok(None);
    }
    let mut job = Job { file, generations: 16, is_bounded: !info.contains(r#""edges":"unlimited""#) };
    let Some(golly) = lengthen(&mut job, longest)? else { return Ok(None) };
    let fixed = if job.has_choice() { job.fixed_engines() } else { Vec::new() };
    let [Some(ours), theirs, fixed] = race(&[vec![petri(&job, &[])], vec![golly], fixed], EFFORT)? else {
        return Err(format!("Petri did not finish {}", job.file.display()).into());
    };
    Ok(theirs.map(|theirs| Row {
        name: format!("{}, {}", job.file.file_name().unwrap_or_default().display(), job.generations),
        ratio: theirs.seconds / ours.seconds,
        auto: fixed.filter(|_| ours.seconds > 0.05).map(|fixed| ours.seconds / fixed.seconds),
    }))
}

/// Tells bgolly's best way of running the job.
fn lengthen(job: &mut Job, longest: u64) -> Outcome<Option<Contender>> {
    let mut ways: Vec<usize> = (0..bgolly(job).len()).collect();
    loop {
        let mut contenders = bgolly(job);
        let mut times = Vec::new();
        for way in ways {
            times.extend(first_run(&contenders[way], EFFORT.patience)?.map(|time| (time, way)));
        }
        let Some(&(best, way)) = times.iter().min() else { return Ok(None) };
        if best >= ENOUGH || job.generations >= longest {
            return Ok((best >= ENOUGH || longest == LONGEST_SOUP).then(|| contenders.swap_remove(way)));
        }
        ways = times.into_iter().filter(|&(time, _)| time < 3 * ENOUGH).map(|(_, way)| way).collect();
        job.generations = (job.generations * if best > ENOUGH / 4 { 2 } else { 4 }).min(longest);
    }
}

fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_in(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "rle" || ending == "mc" || ending == "gz") {
            files.push(path);
        }
    }
    Ok(files)
}

fn soup(kind: Kind, folder: &Path, random: &mut Rng) -> Outcome<PathBuf> {
    let mut some = |among: &str, chance: f64| among.chars().filter(|_| random.f64() < chance).collect::<String>();
    let rule = match kind {
        Kind::IsotropicSoups => {
            format!("B35y{}6i{}/S2-i34q{}", some("ceaiknqj", 0.15), some("cekan", 0.2), some("ceaiknyjrtwz", 0.15))
        }
        Kind::LifeLikeSoups => format!("B3{}/S{}2{}", some("678", 0.3), some("01", 0.3), some("345678", 0.35)),
        _ => "B3/S23".into(),
    };
    let edges = if random.bool() { 'T' } else { 'P' };
    let (side, grid) = match (kind, random.u32(500..1800)) {
        (Kind::SparseGrids, side) => {
            (side / 4, format!(":{edges}{},{}", random.u32(2000..65_000), random.u32(2000..65_000)))
        }
        (_, side) if random.bool() => (side, format!(":{edges}{side},{side}")),
        (_, side) => (side, String::new()),
    };
    let path = folder.join(format!("{side} {}{}.rle", rule.replace('/', ""), grid.replace(':', " ")));
    let mut out = BufWriter::new(fs::File::create(&path)?);
    writeln!(out, "x = {side}, y = {side}, rule = {rule}{grid}")?;
    for _ in 0..side {
        let row: Vec<u8> = (0..side).map(|_| if random.bool() { b'o' } else { b'b' }).chain([b'$']).collect();
        for line in row.chunks(70) {
            out.write_all(line)?;
            writeln!(out)?;
        }
    }
    writeln!(out, "!")?;
    out.flush()?;
    Ok(path)
}
