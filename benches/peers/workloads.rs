use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::programs::{Job, PETRI, TWO_STATE_ALGORITHMS, golly_patterns};

const GUN: &str = "x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

const TURING_MACHINE: Start = Start::Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle");

#[derive(Clone, Copy)]
enum Start {
    /// Columns and rows of a 50% soup from a fixed seed.
    Torus(u32, u32),
    Plane(u32),
    /// A file of Golly's collection.
    Golly(&'static str),
    Gun,
}

pub struct Workload {
    pub name: &'static str,
    start: Start,
    generations: u64,
    pub flags: &'static [&'static str],
}

fn workload(name: &'static str, start: Start, generations: u64) -> Workload {
    Workload { name, start, generations, flags: &[] }
}

pub fn workloads() -> Vec<Workload> {
    use Start::{Golly, Gun, Plane, Torus};
    vec![
        workload("Torus 1024², 1,024 generations", Torus(1024, 1024), 1024),
        workload("Torus 70×50, 100,000", Torus(70, 50), 100_000),
        Workload {
            flags: &["--engine", "tiles"],
            ..workload("Torus 70×50, 100,000, no period-skipping", Torus(70, 50), 100_000)
        },
        workload("Plane, soup 1024², 4,096", Plane(1024), 4096),
        workload("Lidka predecessor, 32,768", Golly("Life/Methuselahs/lidka-predecessor.rle"), 32_768),
        workload("White whale, 2^20", Golly("Life-Like/white-whale.rle"), 1 << 20),
        workload("Rakes under an isotropic rule, 65,536", Golly("Other-Rules/b2ein-spaceships-and-rakes.rle"), 65_536),
        workload("Metapixel galaxy, 2^20", Golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 20),
        workload("Turing machine, 2^24", TURING_MACHINE, 1 << 24),
        workload("Load a 4096² soup", Plane(4096), 0),
        workload("Gosper gun, 2^40", Gun, 1 << 40),
    ]
}

pub fn threaded() -> Vec<Workload> {
    vec![
        workload("Threads: torus 4096², 8,192", Start::Torus(4096, 4096), 8192),
        workload("Threads: plane, soup 4096², 4,096", Start::Plane(4096), 4096),
        workload("Threads: Turing machine, 2^24", TURING_MACHINE, 1 << 24),
        workload("Threads: torus 256², 8,192", Start::Torus(256, 256), 8192),
    ]
}

pub fn growth() -> Vec<[Workload; 2]> {
    use Start::{Plane, Torus};
    vec![
        [workload("Growth: torus 1024²", Torus(1024, 1024), 4096), workload("3238²", Torus(3238, 3238), 4096)],
        [workload("Growth: plane 1024²", Plane(1024), 2048), workload("3238²", Plane(3238), 2048)],
        [
            workload("Growth: torus 2048², 400", Torus(2048, 2048), 400),
            workload("4,000 generations", Torus(2048, 2048), 4000),
        ],
        [workload("Growth: plane 2048², 400", Plane(2048), 400), workload("4,000 generations", Plane(2048), 4000)],
    ]
}

impl Workload {
    pub fn prepare(&self, folder: &Path) -> Outcome<Job> {
        let file = match self.start {
            Start::Torus(columns, rows) => soup(folder, columns, rows, "wrap")?,
            Start::Plane(side) => soup(folder, side, side, "unlimited")?,
            Start::Golly(name) => golly_patterns().join(name),
            Start::Gun => {
                fs::write(folder.join("gun.rle"), GUN)?;
                folder.join("gun.rle")
            }
        };
        Ok(Job {
            file,
            generations: self.generations,
            is_bounded: matches!(self.start, Start::Torus(..)),
            algorithms: TWO_STATE_ALGORITHMS,
        })
    }
}

/// Made by Petri in a process of its own, because a child's peak memory starts from its parent's.
fn soup(folder: &Path, columns: u32, rows: u32, edges: &str) -> Outcome<PathBuf> {
    let grid = folder.join("soup.txt");
    let rle = folder.join(format!("{columns}x{rows}-{edges}.rle"));
    let mut random = fastrand::Rng::with_seed(1);
    let mut out = fs::File::create(&grid)?;
    writeln!(out, "{rows}\n{columns}")?;
    for _ in 0..rows {
        out.write_all(
            &(0..columns).map(|_| if random.bool() { b'X' } else { b'-' }).chain([b'\n']).collect::<Vec<u8>>(),
        )?;
    }
    let is_made =
        Command::new(PETRI).arg("run").arg(&grid).args(["--edges", edges, "-o"]).arg(&rle).status()?.success();
    if is_made { Ok(rle) } else { Err("the soup could not be made".into()) }
}
