//! How quickly the window answers, driven through its widgets with no display. See `docs/performance.md`.
//!
//! `PETRI_SOAK_SECONDS` sets the length of the run over which memory is watched.
//! `cargo bench --bench responsiveness -- NAME…` runs only the sections that `main` lists under those names.
#![expect(
    clippy::unwrap_used,
    clippy::cast_precision_loss,
    reason = "a benchmark may fail loudly, and rounds its figures"
)]

#[path = "../tests/product/driver.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod driver;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use driver::{CTRL, Driver, Launch};
use egui::{Event, Key};

/// Never settles or repeats, so that every second of a run is as hard as the last.
const RESTLESS: &str = "B34/S34";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections: [(&str, fn()); 10] = [
        ("scrubbing", scrubbing),
        ("editing", editing),
        ("cancelling", cancelling),
        ("running", running),
        ("repetitive", repetitive),
        ("settled", settled),
        ("going_back", going_back),
        ("sweeping", sweeping),
        ("commands", commands),
        ("soaking", soaking),
    ];
    for (name, section) in sections {
        if words.is_empty() || words.iter().any(|word| word == name) {
            section();
        }
    }
}

fn timed(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn soup(side: u32, rule: &str) -> Driver {
    let mut petri =
        Launch::with_real_threads().on_file("soup", &format!("x = 0, y = 0, rule = {rule}:T{side},{side}\n!"));
    petri.press("Fill at random");
    for _ in 0..20 {
        petri.type_text("+");
    }
    petri
}

fn wait_for_verdict(petri: &mut Driver) {
    petri.until(|petri| {
        sleep(Duration::from_millis(20));
        !petri.shows("Looking ahead")
    });
}

fn go_to(petri: &mut Driver, generation: &str) {
    petri.key(CTRL, Key::G);
    petri.enter(generation);
}

/// From moving the slider to the frame that shows the new generation.
fn first_start() -> Driver {
    Launch::with_real_threads().first_start()
}

fn scrubbing() {
    let grid: fn() -> Driver = || soup(70, RESTLESS);
    for (name, start, end) in [
        ("70×70 grid over 10,000", grid, 10_000),
        ("gun over 10,000", first_start, 10_000),
        ("gun over 2^40", first_start, 1_u64 << 40),
    ] {
        let mut petri = start();
        go_to(&mut petri, &end.to_string());
        wait_for_verdict(&mut petri);
        let mut random = fastrand::Rng::with_seed(1);
        let scrub = |_| {
            let before = petri.generation();
            petri.widget("Rewind").set_value_accesskit(random.u64(1..end.min(1 << 20)) as f64);
            timed(|| petri.until(|petri| petri.generation() != before))
        };
        println!("scrubbing a {name} generations: {:.1} ms", median((0..41).map(scrub).collect()));
    }
}

/// Each is timed to the frame that shows it. Finding out what the selection is goes on for seconds after that.
fn editing() {
    let mut petri = soup(5400, "B3/S23");
    let cells = petri.harness.state().cells().population();
    let sample = |petri: &Driver| petri.harness.state().cells().cells().take(100).collect::<Vec<_>>();
    let before = sample(&petri);
    petri.harness.key_press_modifiers(CTRL, Key::A);
    let select = timed(|| petri.frame());
    petri.harness.event(Event::Text(">".into()));
    let rotate = timed(|| petri.until(|petri| sample(petri) != before));
    petri.harness.key_press_modifiers(CTRL, Key::Z);
    let undo = timed(|| petri.until(|petri| sample(petri) == before));
    println!("{cells} cells: select all {select:.0} ms, rotate {rotate:.0} ms, undo {undo:.0} ms");
}

/// The pattern is an explosion repeated over a vast area, which only HashLife can hold.
fn cancelling() {
    let node = |level: u32| {
        if level < 12 {
            format!("{level} {} 0 0 0\n", level - 3)
        } else {
            format!("{level} {0} {0} {0} {0}\n", level - 3)
        }
    };
    let nodes: String = (4..=40).map(node).collect();
    let mut petri =
        Launch::with_real_threads().on_file("seeds", &format!("[M2]\n#R B2/S\n**..*$*.*$.*$.*..*$\n{nodes}"));
    let mut worst: f64 = 0.0;
    for _ in 0..5 {
        petri.key(CTRL, Key::G);
        petri.type_text("+1e12");
        petri.harness.key_press(Key::Enter);
        run_for(&mut petri, Duration::from_secs(1));
        petri.widget("Cancel").click();
        worst = worst.max(timed(|| petri.until(|petri| !petri.shows("Going to"))));
    }
    println!("cancelling HashLife, worst of five: {worst:.0} ms");
}

/// At 60 frames a second, by the real clock.
fn run_for(petri: &mut Driver, length: Duration) {
    let started = Instant::now();
    while started.elapsed() < length {
        let next = Instant::now() + Duration::from_micros(16_667);
        petri.frame();
        sleep(next.saturating_duration_since(Instant::now()));
    }
}

/// Generations a second at Max.
fn rate(petri: &mut Driver) -> f64 {
    petri.harness.key_press(Key::Enter);
    // Long enough for the steps to have grown, and for the recovery copy of the last edit to have been written.
    run_for(petri, Duration::from_millis(1500));
    let before = petri.generation();
    let milliseconds = timed(|| run_for(petri, Duration::from_millis(1500)));
    let rate = (petri.generation() - before) as f64 / milliseconds * 1e3;
    petri.tap(Key::Enter);
    rate
}

fn running() {
    let mut petri = soup(512, RESTLESS);
    let mut bare = petri::World::with_edges(petri::Edges::Wrap, petri::Size::new(512, 512).unwrap());
    bare.set_rule(RESTLESS.parse().unwrap());
    for cell in petri.harness.state().cells().cells() {
        bare.set_cell(cell.x, cell.y, true).unwrap();
    }
    wait_for_verdict(&mut petri);
    let shares = (0..5).map(|_| rate(&mut petri) / (500_000e3 / timed(|| bare.advance(500_000).unwrap())));
    println!(
        "512² torus at Max, with history and the graph: {:.0}% of the bare engine's speed",
        100.0 * median(shares.collect())
    );

    let mut petri = soup(2048, RESTLESS);
    let shares = (0..5).map(|_| {
        wait_for_verdict(&mut petri);
        let without = rate(&mut petri);
        petri.press("Fill at random");
        rate(&mut petri) / without
    });
    println!(
        "2048² torus at Max, while its verdict is sought: {:.0}% of its speed after",
        100.0 * median(shares.collect())
    );
}

/// Runs one of Golly's patterns at Max, and then times a bare world that is asked for the same generations at once.
fn repetitive() {
    const ROW: &str = "Max on a large repetitive pattern";
    const NAME: &str = "metapixel-parity64.mc.gz";
    let patterns = PathBuf::from(std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()));
    let Ok(bytes) = std::fs::read(patterns.join("HashLife").join(NAME)) else {
        println!("{ROW}: skipped, since Golly's {NAME} is missing");
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(NAME), &bytes).unwrap();
    let mut petri = Launch::with_real_threads().start_in(folder, &[NAME]);
    for _ in 0..20 {
        petri.type_text("+");
    }
    wait_for_verdict(&mut petri);
    petri.harness.key_press(Key::Enter);
    let in_window = timed(|| run_for(&mut petri, Duration::from_secs(5)));
    assert!(!petri.shows("Stopped at generation"), "the run ended early, so its time says nothing");
    let reached = petri.generation();
    // The window's threads must be idle before the engine is timed alone.
    petri.tap(Key::Enter);
    drop(petri);

    let mut bare = petri::read(bytes.as_slice()).unwrap().world;
    let generations = reached - bare.generation();
    let alone = timed(|| bare.advance(generations).unwrap());
    println!(
        "{ROW}: {:.0}% of the bare engine's speed (generation {reached} in {in_window:.0} ms, and {alone:.0} ms alone)",
        100.0 * alone / in_window
    );
}

/// A settled soup in the window, against a bare world that is asked for the same generations at once.
fn settled() {
    let mut petri = soup(2048, "B3/S23");
    go_to(&mut petri, "30000");
    wait_for_verdict(&mut petri);
    let mut bare = petri::World::with_edges(petri::Edges::Wrap, petri::Size::new(2048, 2048).unwrap());
    for cell in petri.harness.state().cells().cells() {
        bare.set_cell(cell.x, cell.y, true).unwrap();
    }
    bare.advance(64).unwrap();
    let at_once = timed(|| bare.advance(480).unwrap());
    let in_frames = timed(|| {
        for _ in 0..60 {
            bare.advance(8).unwrap();
            std::hint::black_box(bare.pattern());
        }
    });
    println!(
        "a settled 2048² soup, 480 generations: {at_once:.1} ms at once, {in_frames:.1} ms as 60 frames with snapshots"
    );
    for _ in 0..20 {
        if !petri.shows("500 generations/s") {
            petri.type_text("-");
        }
    }
    println!("the same in the window at 500 a second: {:.0} a second", rate(&mut petri));
}

fn going_back() {
    let mut petri = soup(2048, RESTLESS);
    wait_for_verdict(&mut petri);
    let jump = timed(|| go_to(&mut petri, "60000"));
    let back = timed(|| petri.press("Back"));
    assert_eq!(petri.generation(), 59_999);
    println!("a 2048² torus: a jump of {jump:.0} ms, and Back in {back:.0} ms");
}

/// Times "How crowded a start?" at its first settings, from the click to the frame that shows the charts.
fn sweeping() {
    for edges in ["Dead", "Wrap", "Mirror"] {
        let mut petri = Launch::with_real_threads().on_simple();
        petri.press(edges);
        petri.menu(&["Tools", "Experiments", "How crowded a start?"]);
        let sweep = |_| {
            petri.widget("Run the grids").click();
            timed(|| {
                petri.until(|petri| petri.shows("Running the grids"));
                petri.until(|petri| {
                    // A window that drew without a pause would take a core from the sweep.
                    sleep(Duration::from_millis(10));
                    petri.shows("Petri ran 500 grids of 50 × 50")
                });
            })
        };
        println!("a sweep of 500 grids of 50 × 50, {edges} edges: {:.0} ms", median((0..5).map(sweep).collect()));
    }
}

fn commands() {
    let folder = tempfile::tempdir().unwrap();
    let petri = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
        timed(|| {
            assert!(command.current_dir(&folder).args(arguments).stdout(Stdio::null()).status().unwrap().success())
        })
    };
    std::fs::write(folder.path().join("empty"), "x = 0, y = 0\n!").unwrap();
    let fill_at_random = |side: u32| {
        format!("seed(1); for y in 0..{side} {{ for x in 0..{side} {{ set_cell(x, y, random() < 0.5) }} }}")
    };
    for (side, generations, name) in [(1024, "30000", "settled.mc"), (1415, "0", "million.mc")] {
        std::fs::write(folder.path().join("fill_at_random.rhai"), fill_at_random(side)).unwrap();
        petri(&["run", "empty", "--script", "fill_at_random.rhai", "--gens", generations, "-o", name]);
    }
    println!(
        "verdict and census of a settled 1024² soup: {:.0} ms",
        petri(&["analyze", "settled.mc", "--max-gens", "0"])
    );
    for (name, code) in [
        (
            "10,000 blocks placed, each followed by a step",
            r#"for i in 0..10000 { place("block", i % 100 * 70, i / 100 * 70); step() }"#,
        ),
        (
            "20,000 soups evolved by 100 generations",
            "seed(1); let p = soup(16, 16); for i in 0..20000 { p.evolved(100); }",
        ),
        ("a million pushes", "let all = []; for i in 0..1000000 { all.push(i) }"),
        (
            "16,000 gliders and as many blocks placed",
            r#"for i in 0..16000 { let x = i % 128 * 10; let y = i / 128 * 10; place("glider", x, y); place("block", -x - 20, -y - 20) }"#,
        ),
    ] {
        std::fs::write(folder.path().join("script.rhai"), code).unwrap();
        println!("{name}: {:.0} ms", petri(&["run", "empty", "--script", "script.rhai", "-o", "placed.mc"]));
    }
    println!("their verdict: {:.0} ms", petri(&["analyze", "placed.mc"]));
    println!(
        "asking a million cells: {:.0} ms",
        petri(&["info", "million.mc", "--ask", "if cell.neighbours > 3 { set_cell(cell.x, cell.y, false) }"])
    );
}

fn soaking() {
    let seconds: u64 = std::env::var("PETRI_SOAK_SECONDS").map_or(30, |seconds| seconds.parse().unwrap());
    let mut system = sysinfo::System::new().unwrap();
    let own = sysinfo::get_current_pid().unwrap();
    let mut petri = soup(2048, RESTLESS);
    petri.harness.key_press(Key::Enter);
    let resident = |_| {
        run_for(&mut petri, Duration::from_secs(seconds) / 6);
        system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[own]), false);
        system.process(own).unwrap().memory() >> 20
    };
    println!(
        "MiB resident at each sixth of a {seconds} s run of a 2048² torus at Max: {:?}",
        (0..6).map(resident).collect::<Vec<_>>()
    );
}
