//! Making an object from gliders, fitting parts to lanes, catching a reaction, and exploring rules.

use egui::{Event, Key};
use egui_kittest::kittest::NodeT;

use crate::driver::*;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const EATER: &str = "x = 4, y = 4\n2o$obo$2bo$2b2o!";

fn discover(petri: &mut Driver, name: &str) {
    petri.menu(&["Tools", "Discover", name]);
}

fn open_the_first_find(petri: &mut Driver) {
    petri.until(|petri| petri.shows("Open find 1:"));
    let card = petri.texts().into_iter().find(|text| text.starts_with("Open find 1:")).unwrap();
    petri.press(&card);
}

fn point_at(petri: &mut Driver, cell: (i64, i64)) {
    petri.send(Event::PointerMoved(petri.at(cell)));
}

#[test]
fn a_synthesis_opens_in_a_tab_that_leads_back_to_the_finds() {
    let mut petri = Driver::on_file("ship.rle", "x = 5, y = 4\nbo2bo$o$o3bo$4o!");
    discover(&mut petri, "Make this");
    open_the_first_find(&mut petri);
    assert_eq!(petri.tabs(), ["ship.rle", "Lightweight spaceship synthesis"]);
    assert_eq!(petri.cells().len(), 15);
    petri.key(CTRL, Key::A);
    petri.press("Back to the finds");
    petri.assert_shows("1 way to make the lightweight spaceship");
    petri.press("Stamp: find 1");
    petri.assert_shows("Click to place");
}

#[test]
fn a_search_says_why_it_cannot_start_and_how_far_it_looked() {
    let mut petri = Driver::on_file("r.rle", "x = 3, y = 3\nb2o$2o$bo!");
    discover(&mut petri, "Make this");
    petri.until(|petri| petri.shows("not a still life, an oscillator or a spaceship"));
    petri.press("Object to make");
    petri.type_text("p16");
    petri.tap(Key::Enter);
    petri.until(|petri| {
        petri.shows("no way to make the achim's p16 under B3/S23. It has tried 71 collisions of two gliders and")
    });
}

#[test]
fn the_collisions_of_two_gliders_are_listed_with_what_they_leave() {
    let mut petri = Launch::with_real_threads().on_simple();
    discover(&mut petri, "Two-glider collisions");
    petri.until(|petri| petri.shows("collide in 71 ways"));
    petri.until(|petri| petri.shows("Open find 1: Beehive"));
}

#[test]
fn a_catalyst_is_added_where_it_works() {
    let mut petri = Launch::with_real_threads().on_file("glider.rle", GLIDER);
    discover(&mut petri, "Catch this");
    petri.until(|petri| petri.shows("Open find 1: Leaves nothing"));
    petri.press("Add to the world: find 1");
    assert_eq!(petri.cells().len(), 12);
    petri.until(|petri| petri.shows("Becomes a still life"));
}

#[test]
fn an_eater_in_hand_snaps_to_a_lane_unless_snapping_is_off() {
    for snaps in [true, false] {
        let mut petri = Launch::with_real_threads().on_file("glider.rle", GLIDER);
        petri.type_text("[");
        petri.type_text("[");
        petri.send(Event::Paste(EATER.into()));
        if !snaps {
            petri.tap(Key::P);
        }
        point_at(&mut petri, (22, 14));
        petri.click((22, 14));
        let verdict = if snaps { "Becomes a still life" } else { "its objects never meet" };
        petri.until(|petri| petri.shows(verdict));
    }
}

#[test]
fn the_chart_switches_a_transition_unless_the_pinned_object_depends_on_it() {
    let mut petri = Launch::with_real_threads().on_file("glider.rle", GLIDER);
    petri.menu(&["Edit", "World", "Rule…"]);
    petri.press("Use it, and show its chart");
    petri.press("Pin object");
    assert!(petri.widget("B3a").accesskit_node().is_disabled());
    petri.press("B3a");
    petri.press("B3c");
    petri.assert_shows("The rule is B3-c/S23.");
    petri.assert_shows("A spaceship at c/4");
    petri.assert_shows("The locks keep the glider working.");
    petri.press("Unpin");
    petri.press("B3a");
    petri.assert_shows("The rule is B3-ac/S23.");
    assert!(!petri.shows("A spaceship at c/4"));
}

#[test]
fn a_find_from_a_nearby_rule_opens_in_that_rule() {
    let mut petri = Launch::with_real_threads().on_file("glider.rle", GLIDER);
    discover(&mut petri, "Explore nearby rules");
    petri.until(|petri| petri.shows("Open find 1:"));
    petri.assert_shows("the glider works in all of them");
    petri.press("Stop searching");
    petri.until(|petri| petri.shows("Search again"));
    open_the_first_find(&mut petri);
    petri.tap(Key::I);
    let apgcode = petri.tabs().pop().unwrap();
    petri.until(|petri| petri.shows(&format!("apgcode: {apgcode}")));
    petri.assert_shows("Minimum rule: ");
}
