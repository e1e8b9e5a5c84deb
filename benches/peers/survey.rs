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
use crate::programs::{Contender, Job, PETRI, TWO_STATE_ALGORITHMS, bgolly, golly_patterns, petri};

const EFFORT: Effort = Effort { rounds: 3, patience: Duration::from_millis(1500) };
/// A run is lengthened until bgolly needs this long.
const ENOUGH: Duration = Duration::from_millis(300);
/// A soup is timed while it is still active.
const LONGEST_SOUP: u64 = 2048;
const LONGEST_PATTERN: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    GollysPatterns,
    LifeLikeSoups,
    IsotropicSoups,
    SparseGrids,
    Generations,
    LargerThanLife,
    Tables,
}

impl Kind {
    const TWO_STATES: [Self; 4] = [Self::GollysPatterns, Self::LifeLikeSoups, Self::IsotropicSoups, Self::SparseGrids];
    const MANY_STATES: [Self; 3] = [Self::Generations, Self::LargerThanLife, Self::Tables];

    fn algorithms(self) -> &'static [&'static str] {
        match self {
            Self::Generations => &["Generations"],
            Self::LargerThanLife => &["Larger than Life"],
            Self::Tables => &["JvN", "RuleLoader"],
            _ => TWO_STATE_ALGORITHMS,
        }
    }

    /// Whether a file of Golly's collection is of this kind, given what `petri info --json` says of it.
    fn takes(self, info: &str) -> bool {
        let rule = info.split_once(r#""rule":""#).and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
        let own = match rule {
            _ if rule.contains(',') => Self::LargerThanLife,
            _ if info.contains(r#""states":2,"#) && rule.contains('/') => Self::GollysPatterns,
            _ if rule.matches('/').count() == 2 => Self::Generations,
            _ => Self::Tables,
        };
        own == self
    }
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
    for (title, kinds) in [("Two states", &Kind::TWO_STATES[..]), ("Other families", &Kind::MANY_STATES)] {
        let mut all = Vec::new();
        for &kind in kinds {
            let mut files = patterns.iter();
            let mut rows = Vec::new();
            while rows.len() < runs {
                let row = match kind {
                    Kind::LifeLikeSoups | Kind::IsotropicSoups | Kind::SparseGrids => {
                        measure(soup(kind, folder, &mut random)?, Kind::GollysPatterns, LONGEST_SOUP)?
                    }
                    _ => measure(files.next().ok_or("too few of Golly's patterns")?.clone(), kind, LONGEST_PATTERN)?,
                };
                rows.extend(row);
            }
            print_summary(&format!("{kind:?}"), &mut rows);
            all.append(&mut rows);
        }
        print_summary(title, &mut all);
    }
    Ok(())
}

fn print_summary(title: &str, rows: &mut [Row]) {
    rows.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let median = rows[rows.len() / 2].ratio.midpoint(rows[(rows.len() - 1) / 2].ratio);
    let auto =
        rows.iter().filter_map(|row| row.auto).reduce(f64::max).map_or(String::new(), |auto| format!("{auto:.2}"));
    println!("| {title} | {} | {median:.1}× | {:.1}× | {auto} | {} |", rows.len(), rows[0].ratio, rows[0].name);
}

/// `None` for a file of another kind, one that either program does not run, or that never gives bgolly enough to do.
fn measure(file: PathBuf, kind: Kind, longest: u64) -> Outcome<Option<Row>> {
    let info = Command::new(PETRI).arg("info").arg(&file).arg("--json").output()?.stdout;
    let info = String::from_utf8(info)?;
    // bgolly is told the generation to stop at.
    if !info.contains(r#""generation":"0""#) || !kind.takes(&info) {
        return Ok(None);
    }
    let mut job = Job {
        file,
        generations: 16,
        is_bounded: !info.contains(r#""edges":"unlimited""#),
        algorithms: kind.algorithms(),
    };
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
        } else if path
            .extension()
            .is_some_and(|ending| ending == "rle" || ending == "mc" || ending == "mcl" || ending == "gz")
        {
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
