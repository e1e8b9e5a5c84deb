//! Against Golly, run as an outside program. Install it, then run `cargo test -- --ignored`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::Command;

use petri::{Edges, Format, Notes, Point, Size, World};

const LETTERS: [&str; 7] = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];

fn soup(mut world: World, rule: &str, seed: u64) -> World {
    let mut random = fastrand::Rng::with_seed(seed);
    world.set_rule(rule.parse().unwrap());
    // From sparse on the left to dense on the right, so that every count of neighbours turns up.
    for (x, y) in (0..96).flat_map(|x| (0..64).map(move |y| (x, y))) {
        world.set_cell(x, y, random.i64(-8..104) < x).unwrap();
    }
    world
}

#[track_caller]
fn assert_golly_agrees(mut world: World, format: Format, generations: u128) {
    let folder = tempfile::tempdir().unwrap();
    let before = folder.path().join("before");
    let after = folder.path().join("after.mc");
    petri::write(&world, &Notes::default(), format, File::create(&before).unwrap()).unwrap();
    let mut golly = Command::new(std::env::var_os("BGOLLY").unwrap_or("bgolly".into()));
    golly.args(["-a", "HashLife", "-q", "-q", "-m", &generations.to_string(), "-o"]).args([&after, &before]);
    assert!(golly.output().expect("bgolly should be installed").status.success());

    world.advance(generations).unwrap();
    let theirs = petri::read(&fs::read(after).unwrap()[..]).unwrap().world;
    let cells = |world: &World| world.pattern().cells().collect::<BTreeSet<Point>>();
    assert!(cells(&theirs) == cells(&world), "{}", world.rule());
    assert_eq!((theirs.rule(), theirs.size()), (world.rule(), world.size()));
}

#[test]
#[ignore = "needs bgolly"]
fn every_hensel_letter_agrees_with_golly() {
    for (count, letters) in (1..).zip(LETTERS) {
        for letter in letters.chars() {
            for rule in [format!("B{count}{letter}/S"), format!("B3/S{count}-{letter}")] {
                assert_golly_agrees(soup(World::new(), &rule, count), Format::Rle, 1);
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_what_petri_writes_and_agrees_on_other_rules_and_edges() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ";
    for rule in ["B3/S23", "B36/S125", "B13/S012V", "B245/S3H", map] {
        for edges in [Edges::Unlimited, Edges::Wrap, Edges::Dead] {
            for format in [Format::Rle, Format::Macrocell] {
                assert_golly_agrees(soup(World::with_edges(edges, Size::new(65, 97).unwrap()), rule, 1), format, 7);
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_many_states_and_unusual_edges_and_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let [before, after] = ["before", "after.rle"].map(|name| folder.path().join(name));
    for (algorithm, rule, states) in [
        ("Generations", "345/2/40", 40),
        ("Generations", "12/2/3H:K30*+1,20", 3),
        ("Generations", "/2/3:S30", 3),
        ("JvN", "JvN29:C30,20", 29),
        ("JvN", "Nobili32:T30+3,20", 32),
        ("JvN", "Hutton32:T30,20", 32),
        ("QuickLife", "B013/S2:T30,20", 2),
        ("Larger than Life", "R3,C4,M1,S6..14,B7..12,NN:T30,20", 4),
    ] {
        let mut random = fastrand::Rng::with_seed(1);
        let mut world = petri::read(format!("x = 0, y = 0, rule = {rule}\n!").as_bytes()).unwrap().world;
        let places = || (0..20).flat_map(|x| (0..20).map(move |y| (x, y)));
        for (x, y) in places() {
            world.set_cell_state(x, y, [0, 1, random.u8(..states)][random.usize(..3)]).unwrap();
        }
        petri::write(&world, &Notes::default(), Format::Rle, File::create(&before).unwrap()).unwrap();
        let mut golly = Command::new(std::env::var_os("BGOLLY").unwrap_or("bgolly".into()));
        golly.args(["-a", algorithm, "-q", "-q", "-m", "4", "-o"]).args([&after, &before]);
        assert!(golly.output().expect("bgolly should be installed").status.success());

        world.advance(4).unwrap();
        // bgolly's RLE has no position.
        let shape = |world: &World| {
            let corner = world.pattern().bounds().unwrap();
            let cell = |at: Point| (at.x - corner.left, at.y - corner.top, world.cell_state(at.x, at.y));
            world.pattern().cells().map(cell).collect::<BTreeSet<_>>()
        };
        assert!(shape(&petri::read(&fs::read(&after).unwrap()[..]).unwrap().world) == shape(&world), "{rule}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_macrocell_under_a_two_state_rule_file() {
    let folder = tempfile::tempdir().unwrap();
    let rule = "@RULE Two\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n";
    fs::write(folder.path().join("Two.rule"), rule).unwrap();
    let mut world = petri::read(format!("x = 3, y = 3, rule = Two\nbo$2bo$3o!\n{rule}").as_bytes()).unwrap().world;
    let file = File::create(folder.path().join("before.mc")).unwrap();
    petri::write(&world, &Notes::default(), Format::Macrocell, file).unwrap();

    let mut golly = Command::new(std::env::var_os("BGOLLY").unwrap_or("bgolly".into()));
    golly.current_dir(folder.path()).args(["-a", "RuleLoader", "-s", "./", "-m", "5", "before.mc"]);
    let printed = String::from_utf8(golly.output().expect("bgolly should be installed").stdout).unwrap();
    world.advance(5).unwrap();
    assert!(printed.trim_end().ends_with(&format!("5: {}", world.population())), "{printed}");
}
