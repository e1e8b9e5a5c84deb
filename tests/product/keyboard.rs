//! Reaching the menus and the pages with no pointer.

use egui::{Event, Key, Modifiers};

use crate::driver::{BAR, CTRL, Driver, UPRIGHT_BAR};

fn alt(pressed: bool) -> Event {
    let modifiers = if pressed { Modifiers::ALT } else { Modifiers::NONE };
    Event::Key { key: Key::AltLeft, physical_key: None, pressed, repeat: false, modifiers }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "Alt does not open the menus on macOS")]
fn alt_opens_the_menus_and_the_arrows_choose_from_them() {
    let mut petri = Driver::on_simple();
    petri.key(Modifiers::ALT, Key::R);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        petri.tap(key);
    }
    petri.assert_cells(&UPRIGHT_BAR);
    petri.tap(Key::Space);
    petri.assert_cells(&BAR);

    for interruption in [Event::WindowFocused(true), Event::PointerGone] {
        let opens = interruption == Event::PointerGone;
        for event in [alt(true), interruption, alt(false)] {
            petri.send(event);
        }
        assert_eq!(petri.shows("Quit"), opens);
    }
}

#[test]
fn a_pages_key_gives_it_the_keyboard_and_a_click_on_its_name_does_not() {
    let mut petri = Driver::on_simple();
    petri.press("Script");
    petri.tap(Key::Space);
    assert_eq!(petri.generation(), 1);
    petri.key(CTRL, Key::Num1);
    petri.type_text("reflector");
    petri.assert_shows("Snark");
    assert!(!petri.shows("Pulsar"));
    petri.key(CTRL, Key::Num4);
    petri.key(CTRL, Key::A);
    petri.type_text("step(4)");
    petri.key(CTRL, Key::Enter);
    assert_eq!(petri.generation(), 5);
}

#[test]
fn on_a_mac_backspace_clears_a_selection_and_otherwise_goes_back() {
    let mut petri = Driver::on_simple();
    petri.harness.ctx.set_os(egui::os::OperatingSystem::Mac);
    petri.tap(Key::Space);
    petri.tap(Key::Backspace);
    petri.assert_cells(&BAR);
    petri.key(CTRL, Key::A);
    petri.tap(Key::Backspace);
    petri.assert_cells(&[]);
}
