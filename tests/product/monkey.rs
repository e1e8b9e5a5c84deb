//! Random clicks, drags, keys and text. `PETRI_MONKEY=SEED,ACTS` sets another run.
//!
//! The seed also decides which background job finishes when, so a run replays exactly.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Role, TouchPhase, pos2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::NodeT;
use fastrand::Rng;
use petri::app::Simulation;

use crate::driver::*;

const TEXTS: [&str; 16] = [
    ">",
    "<",
    "+",
    "-",
    "[",
    "]",
    "3",
    "40",
    "2^70",
    "1e3",
    "B2/S",
    "a.rle",
    "simple.txt",
    "bo$2bo$3o!",
    "xq4_153",
    "#Life 1.06\n4611686018427387904 0\n-9 3",
];

/// The buttons that lead from one page to another.
const WAYS: [&str; 8] =
    ["Library", "Learn", "Objects", "Check", "Script", "Notes", "Enlarge the Library", "Back to the world"];

/// Commands that lie too deep in the menus for random clicks to reach them often.
const DEEP_COMMANDS: [&str; 10] = [
    "Make this",
    "Two-glider collisions",
    "Catch this",
    "Rule chart",
    "Explore nearby rules",
    "Change one cell",
    "Lasso",
    "Flood fill",
    "Text and arrows",
    "Snark",
];

struct Monkey {
    petri: Driver,
    simulation: Simulation,
    random: Rng,
}

impl Monkey {
    /// Paths show in the window and change its layout, so the folder has a fixed `name`.
    fn new(name: &str, seed: u64) -> Self {
        let parent = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}"));
        fs::remove_dir_all(&parent).ok();
        fs::create_dir_all(&parent).unwrap();
        let folder = tempfile::Builder::new().prefix("work").rand_bytes(0).tempdir_in(parent).unwrap();
        fs::write(folder.path().join("simple.txt"), SIMPLE).unwrap();
        let mut launch = Launch { seed, ..Launch::simulated() };
        launch.options.memory_mib = Some(64);
        let petri = launch.start_without_data(folder, &["simple.txt"]);
        Self { simulation: petri.jobs(), petri, random: Rng::with_seed(seed) }
    }

    fn act(&mut self) {
        self.give_input();
        self.petri.frame();
        while self.simulation.waiting() > 0 && self.random.u8(..4) > 0 {
            self.simulation.run(self.random.usize(..self.simulation.waiting()));
        }
        assert!(!self.petri.shows("a fault"), "{:?}", self.petri.texts());
    }

    fn give_input(&mut self) {
        const MODIFIERS: [Modifiers; 6] =
            [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, CTRL, Modifiers::SHIFT, CTRL_SHIFT];
        let random = &mut self.random;
        let place = pos2(random.f32() * 1400.0, random.f32() * 800.0);
        let modifiers = pick(random, &MODIFIERS);
        let button = pick(random, &[PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary]);
        let text = pick(random, &TEXTS).to_owned();
        let harness = &self.petri.harness;
        match random.u8(..19) {
            0..=2 => harness.event(Event::PointerButton { pos: place, button, pressed: random.bool(), modifiers }),
            3 => harness.hover_at(place),
            4..=7 => {
                // Quitting would end the run, and a higher memory limit would make it depend on the machine.
                let avoided = ["Quit", "Memory limit"];
                let buttons: Vec<_> = buttons(&self.petri).filter(|node| !is_named(node, &avoided)).collect();
                // The last ones belong to whichever menu or dialog is open.
                let first = if random.bool() { buttons.len().saturating_sub(12) } else { 0 };
                buttons[random.usize(first..buttons.len())].click();
            }
            8..=10 => match pick(random, Key::ALL) {
                // Quitting would end the run.
                Key::Q => {}
                key => harness.key_press_modifiers(modifiers, key),
            },
            11 => harness.key_press(pick(random, &[Key::Enter, Key::Escape, Key::Space, Key::Tab])),
            12 => {
                harness.key_press_modifiers(CTRL, pick(random, &[Key::T, Key::W, Key::Tab, Key::Tab, Key::O, Key::S]))
            }
            13 | 14 => {
                // Text that replaces a whole path cannot lead out of the folder.
                if harness.ctx.text_edit_focused() {
                    harness.key_press_modifiers(CTRL, Key::A);
                }
                harness.event(Event::Text(text));
            }
            15 => harness.event(pick(random, &[Event::Paste(text), Event::Copy, Event::Cut])),
            16 => {
                let ways: Vec<_> = buttons(&self.petri).filter(|node| is_named(node, &WAYS)).collect();
                // There are none while presenting.
                if let Some(way) = random.choice(&ways) {
                    way.click();
                }
            }
            17 if random.u8(..3) == 0 && !harness.ctx.text_edit_focused() => {
                harness.key_press_modifiers(CTRL_SHIFT, Key::P);
                harness.event(Event::Text(pick(random, &DEEP_COMMANDS).into()));
                harness.key_press(Key::Enter);
            }
            _ => harness.event(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, (random.f32() - 0.5).powi(3) * 1500.0),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers,
            }),
        }
    }

    /// Of all that is on show.
    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.petri.texts().hash(&mut hasher);
        for cell in self.petri.harness.state().cells().cells().take(1000) {
            (cell.x, cell.y).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Returns the buttons and the tabs, in the order in which they are drawn.
fn buttons(petri: &Driver) -> impl Iterator<Item = Node<'_>> {
    let nodes = petri.harness.root().children_recursive();
    nodes.filter(|node| matches!(node.accesskit_node().role(), Role::Button | Role::Tab))
}

fn is_named(node: &Node<'_>, names: &[&str]) -> bool {
    node.accesskit_node().label().is_some_and(|label| names.contains(&label.as_str()))
}

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

#[test]
fn no_sequence_of_input_panics_or_hangs_the_window() {
    let setting = std::env::var("PETRI_MONKEY").unwrap_or_else(|_| "1,1500".into());
    let (seed, acts) = setting.split_once(',').unwrap();
    let mut monkey = Monkey::new("monkey", seed.parse().unwrap());
    let mut most_tabs = 0;
    // Only a side page has the first of these buttons, and only a wide page has the second.
    let mut unseen = vec!["Close the panel", "Back to the world"];
    for _ in 0..acts.parse().unwrap() {
        monkey.act();
        most_tabs = most_tabs.max(monkey.petri.tabs().len());
        unseen.retain(|button| !monkey.petri.shows(button));
    }
    assert!(most_tabs >= 2);
    assert!(unseen.is_empty(), "{unseen:?}");

    // The window must still answer.
    let petri = &mut monkey.petri;
    fs::write(petri.path("last.txt"), SIMPLE).unwrap();
    for _ in 0..8 {
        petri.harness.key_press(Key::Escape);
        petri.harness.run_steps(20);
    }
    petri.harness.key_press_modifiers(CTRL, Key::Num0);
    petri.drop_files(&["last.txt"]);
    petri.assert_cells(&BAR);
}

#[test]
fn a_run_replays_exactly_from_its_seed() {
    let [first, second] = [(); 2].map(|()| {
        let mut monkey = Monkey::new("replay", 2);
        let mut digests = Vec::new();
        for _ in 0..600 {
            monkey.act();
            digests.push(monkey.digest());
        }
        digests
    });
    assert_eq!(first.iter().zip(&second).position(|(a, b)| a != b), None);
}
