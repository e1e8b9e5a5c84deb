//! Random clicks, drags, keys and text. `PETRI_MONKEY=SEED,ACTS` sets another run.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2};
use egui_kittest::kittest::NodeT;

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

#[test]
fn no_sequence_of_input_panics_or_hangs_the_window() {
    let setting = std::env::var("PETRI_MONKEY").unwrap_or_else(|_| "1,1500".into());
    let (seed, acts) =
        setting.split_once(',').map(|(seed, acts)| (seed.parse().unwrap(), acts.parse().unwrap())).unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut petri = Driver::on_simple();
    for _ in 0..acts {
        let place = pos2(random.f32() * 1400.0, random.f32() * 800.0);
        let modifiers =
            [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, CTRL, Modifiers::SHIFT, CTRL | Modifiers::SHIFT]
                [random.usize(..6)];
        let button = [PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary][random.usize(..3)];
        let text = TEXTS[random.usize(..TEXTS.len())].to_owned();
        let harness = &petri.harness;
        match random.u8(..16) {
            0..=2 => harness.event(Event::PointerButton { pos: place, button, pressed: random.bool(), modifiers }),
            3 => harness.hover_at(place),
            4..=7 => {
                let buttons: Vec<_> = harness
                    .root()
                    .children_recursive()
                    .filter(|node| node.accesskit_node().role() == egui::Role::Button)
                    .collect();
                // The last ones belong to whichever menu or dialog is open.
                let first = if random.bool() { buttons.len().saturating_sub(12) } else { 0 };
                buttons[random.usize(first..buttons.len())].click();
            }
            8..=10 => harness.key_press_modifiers(modifiers, Key::ALL[random.usize(..Key::ALL.len())]),
            11 => harness.key_press([Key::Enter, Key::Escape, Key::Space, Key::Tab][random.usize(..4)]),
            12 | 13 => harness.event(Event::Text(text)),
            14 => harness.event([Event::Paste(text), Event::Copy, Event::Cut][random.usize(..3)].clone()),
            _ => {
                let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Wheel);
                harness.event(Event::MouseWheel {
                    unit,
                    delta: vec2(0.0, (random.f32() - 0.5).powi(3) * 1500.0),
                    phase,
                    source,
                    modifiers,
                });
            }
        }
        petri.frame();
        assert!(!petri.shows("a fault"), "{:?}", petri.texts());
    }
    // The worker must still answer.
    petri.harness.ctx.set_zoom_factor(1.0);
    escape_and_open_a_file(&mut petri);
    petri.assert_cells(&BAR);
}

fn escape_and_open_a_file(petri: &mut Driver) {
    std::fs::write(petri.path("last.txt"), SIMPLE).unwrap();
    for _ in 0..6 {
        petri.harness.key_press(Key::Escape);
        petri.harness.run_steps(20);
    }
    petri.key(CTRL, Key::Num1);
    petri.key(CTRL, Key::O);
    if petri.shows("Don't save") {
        petri.press("Don't save");
    }
    petri.enter("last.txt");
}
