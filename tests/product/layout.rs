//! Where things are in the window: the first screen, the rail, the wide pages, the introduction and Present.

use std::fs;

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, Rect, Role, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::*;

/// Each side page's button on the rail, and a text that only that page has.
const SIDE_PAGES: [(&str, &str); 4] =
    [("Library", "Search patterns"), ("Objects", "This world"), ("Script", "Script code"), ("Notes", "Author")];
/// Each wide page's button on the rail, and a text that only that page has.
const WIDE_PAGES: [(&str, &str); 2] = [("Learn", "The rules"), ("Check", "Open a log…")];
const MAIN_JOB: [&str; 7] = ["Open…", "Save", "Run", "Back", "Step", "Reset", "Clear"];

fn open_pages(petri: &Driver) -> Vec<&'static str> {
    let pages = SIDE_PAGES.into_iter().chain(WIDE_PAGES);
    pages.filter(|(_, text)| petri.shows(text)).map(|(page, _)| page).collect()
}

fn shows_the_canvas(petri: &Driver) -> bool {
    petri.harness.query_all_by_role(Role::Canvas).any(|node| node.accesskit_node().label().as_deref() == Some("Cells"))
}

/// Returns the name of everything that can be pressed, dragged or typed in, apart from the canvas.
fn controls(petri: &Driver) -> Vec<String> {
    const ROLES: [Role; 10] = [
        Role::Button,
        Role::CheckBox,
        Role::ComboBox,
        Role::Link,
        Role::MultilineTextInput,
        Role::RadioButton,
        Role::Slider,
        Role::SpinButton,
        Role::Tab,
        Role::TextInput,
    ];
    let nodes = petri.harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes.filter(|node| ROLES.contains(&node.role())).map(|node| node.label().unwrap_or_default()).collect()
}

fn with_settings(json: &str) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/settings.json"), json).unwrap();
    Driver::start_in(folder, &[])
}

#[test]
fn the_first_screen_has_few_controls_and_is_mostly_canvas() {
    let mut petri = Driver::first_start();
    petri.resize(1280.0, 800.0);
    let share = petri.widget("Cells").rect().area() / (1280.0 * 800.0);
    assert!(share >= 0.7, "{share}");

    petri.press("Close the welcome");
    let mut controls = controls(&petri);
    controls.retain(|name| !name.ends_with(" menu"));
    assert!(controls.len() <= 30, "{controls:?}");
    assert!(MAIN_JOB.iter().all(|&button| controls.contains(&button.into())), "{controls:?}");
    assert!(!controls.contains(&String::new()), "{controls:?}");
}

#[test]
fn the_welcome_card_opens_a_pattern_and_goes_once_the_user_has_a_file() {
    let mut petri = Driver::first_start();
    for (caption, population) in [("Glider", 5), ("Pulsar", 48), ("Acorn", 7), ("Spaceship", 9)] {
        petri.press(caption);
        assert_eq!(petri.cells().len(), population, "{caption}");
    }
    fs::write(petri.path("simple.txt"), SIMPLE).unwrap();
    petri.drop_files(&["simple.txt"]);
    assert!(!petri.shows("Close the welcome"));
}

#[test]
fn a_chosen_side_page_comes_back_after_a_restart_and_a_closed_one_stays_closed() {
    let mut petri = Driver::on_simple();
    petri.press("Objects");
    let mut petri = petri.restart();
    assert_eq!(open_pages(&petri), ["Objects"]);
    petri.press("Objects");
    assert!(open_pages(&petri.restart()).is_empty());
}

#[test]
fn the_settings_of_release_2_bring_their_side_page_back() {
    for (is_shown, page, expected) in [
        (true, "library", &["Library"][..]),
        (true, "script", &["Script"]),
        (false, "script", &[]),
        (true, "check", &[]),
    ] {
        let petri = with_settings(&format!(
            r#"{{"version": 1, "speed": 30, "shows_panel": {is_shown}, "tab": "{page}", "is_welcomed": true}}"#
        ));
        assert_eq!(open_pages(&petri), expected, "{page}");
        petri.assert_shows("30 generations/s");
    }
}

#[test]
fn the_main_job_stays_in_sight_in_the_smallest_window() {
    let mut petri = Driver::on_simple();
    petri.resize(800.0, 560.0);
    let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 560.0));
    let places = |petri: &Driver| MAIN_JOB.map(|button| petri.widget(button).rect());
    let at_first = places(&petri);
    assert!(at_first.iter().all(|&place| window.contains_rect(place)), "{at_first:?}");

    petri.widget("World settings").click_accesskit();
    petri.settle();
    assert!(!window.contains_rect(petri.widget("Density").rect()));
    petri.widget("Explain each step").hover();
    petri.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -1000.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    petri.until(|petri| window.contains_rect(petri.widget("Density").rect()));
    assert_eq!(places(&petri), at_first);
    petri.press("Step");
    petri.assert_cells(&UPRIGHT_BAR);

    petri.press("Library");
    assert!(places(&petri).iter().all(|&place| window.contains_rect(place)), "{:?}", places(&petri));
}

#[test]
fn the_rail_opens_and_closes_each_page_and_stays_in_place() {
    let mut petri = Driver::on_simple();
    for (pages, is_beside_the_canvas) in [(&SIDE_PAGES[..], true), (&WIDE_PAGES, false)] {
        for &(page, _) in pages {
            let place = petri.widget(page).rect();
            petri.press(page);
            assert_eq!(open_pages(&petri), [page]);
            assert_eq!(shows_the_canvas(&petri), is_beside_the_canvas, "{page}");
            assert_eq!(petri.widget(page).rect(), place, "{page}");
            petri.press(page);
            assert!(open_pages(&petri).is_empty() && shows_the_canvas(&petri), "{page}");
        }
    }
    for page in ["Notes", "Learn", "Check", "Notes", "Library"] {
        petri.press(page);
        assert_eq!(open_pages(&petri), [page]);
    }
}

#[test]
fn escape_and_back_leave_a_wide_page_for_the_window_as_it_was() {
    let mut petri = Driver::on_simple();
    petri.press("Objects");
    petri.key(CTRL, Key::A);
    let place = petri.at((0, 0));
    let ways_out: [fn(&mut Driver); 2] = [|petri| petri.tap(Key::Escape), |petri| petri.press("Back to the world")];
    for leave in ways_out {
        for way_in in [
            &["Help", "Learn"][..],
            &["Tools", "Check a program", "Check"],
            &["Tools", "Search soups"],
            &["View", "Pages and tabs", "Gallery"],
        ] {
            petri.menu(way_in);
            assert!(!shows_the_canvas(&petri), "{way_in:?}");
            leave(&mut petri);
            assert_eq!(open_pages(&petri), ["Objects"], "{way_in:?}");
            assert_eq!(petri.at((0, 0)), place);
            petri.assert_shows("9 columns selected");
        }
    }
}

#[test]
fn a_key_never_changes_a_world_that_a_wide_page_hides() {
    for (modifiers, key) in [
        (Modifiers::NONE, Key::Space),
        (Modifiers::NONE, Key::Backspace),
        (Modifiers::NONE, Key::Delete),
        (Modifiers::NONE, Key::Y),
        (Modifiers::NONE, Key::ArrowRight),
        (Modifiers::NONE, Key::PageDown),
        (Modifiers::NONE, Key::PageUp),
        (CTRL, Key::Z),
        (CTRL, Key::R),
        (CTRL, Key::W),
        (CTRL_SHIFT, Key::R),
    ] {
        let mut petri = Driver::on_file("r.rle", "b2o$2o$bo!");
        petri.tap(Key::Space);
        petri.key(CTRL, Key::A);
        let before = petri.cells();
        petri.press("Check");
        petri.key(modifiers, key);
        assert!(shows_the_canvas(&petri) || petri.cells() == before, "{modifiers:?} {key:?}");
    }

    let mut petri = Driver::on_simple();
    petri.press("Check");
    petri.tap(Key::Space);
    assert_eq!(petri.generation(), 1);
}

#[test]
fn reloading_brings_back_the_world_that_it_changes() {
    let mut petri = Driver::on_simple();
    petri.tap(Key::Space);
    petri.press("Check");
    petri.menu(&["File", "Other ways to open", "Reload"]);
    petri.assert_cells(&BAR);
    assert!(shows_the_canvas(&petri));
}

#[test]
fn a_wide_page_pauses_the_run_that_it_hides() {
    let mut petri = Driver::on_simple();
    petri.harness.key_press(Key::Enter);
    petri.until(|petri| petri.generation() > 2);
    petri.press("Check");
    petri.press("Back to the world");
    assert!(!petri.shows("Pause"));
}

#[test]
fn the_gallery_defines_a_shelf_and_stamps_or_opens_a_pattern() {
    let mut petri = Driver::on_file("empty", "x = 0, y = 0, rule = B3/S23:P12,10\n!");
    petri.press("Library");
    petri.press("Enlarge the Library");
    assert!(!shows_the_canvas(&petri));
    petri.press("Shelf: Spaceships");
    assert!(petri.shows("A spaceship comes back to its own shape") && !petri.shows("Pulsar"));
    petri.press("Stamp Glider");
    assert!(shows_the_canvas(&petri));
    petri.click((5, 5));
    petri.assert_cells(&[(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)]);

    petri.press("Enlarge the Library");
    petri.press("Shelf: Start here");
    petri.press("Pulsar");
    assert!(shows_the_canvas(&petri));
    assert_eq!(petri.tabs(), ["empty*", "Pulsar"]);
}

#[test]
fn a_named_patterns_story_shows_for_a_while_or_until_a_click() {
    const STORY: &str = "Ann found it on a Tuesday.";
    let text = format!("#N Little bar\n#C {STORY}\nx = 9, y = 9, rule = B3/S23:P9,9\n3o!");
    let mut petri = Driver::on_file("bar.rle", &text);
    petri.harness.run_steps(120);
    petri.assert_shows("Little bar");
    assert!(petri.widget("Cells").rect().contains_rect(petri.harness.get_by_label(STORY).rect()));
    petri.until(|petri| !petri.shows(STORY));

    let mut petri = Driver::on_file("bar.rle", &text);
    petri.assert_shows(STORY);
    petri.click((4, 7));
    assert!(!petri.shows(STORY));
    assert_eq!(petri.cells().len(), 4);

    assert!(!Driver::on_file("bar.rle", &text.replace("#N Little bar\n", "")).shows(STORY));
}

#[test]
fn objects_lists_the_objects_before_the_figures() {
    let mut petri = Driver::on_file("two.rle", "2o8b3o$2o!");
    petri.press("Objects");
    let figures = petri.harness.get_by_label("Figures").rect();
    for row in ["Block: 1", "Blinker: 1"] {
        assert!(petri.widget(row).rect().bottom() <= figures.top(), "{row}");
    }
}

#[test]
fn the_introductions_buttons_stay_in_place_and_finish_leads_to_learn() {
    for (width, height) in [(1280.0, 800.0), (800.0, 560.0)] {
        let mut petri = Driver::first_start();
        petri.resize(width, height);
        petri.press("Learn it in one minute");
        let places =
            |petri: &Driver, play, next| [play, next, "Previous", "Leave"].map(|name| petri.widget(name).rect());
        let at_first = places(&petri, "Lesson: Step", "Next");
        petri.press("Lesson: Step");
        for play in ["Lesson: Step", "Lesson: Step", "Lesson: Step", "Lesson: Run", "Lesson: Run"] {
            assert_eq!(places(&petri, play, "Next"), at_first, "{play}");
            petri.press("Next");
        }
        assert_eq!(places(&petri, "Lesson: Check", "Finish"), at_first);
        petri.press("Finish");
        assert_eq!(open_pages(&petri), ["Learn"]);
    }
}

#[test]
fn present_has_the_run_controls_and_the_name_and_enlarges_the_text_meanwhile() {
    let percent = |petri: &Driver| (petri.harness.ctx.zoom_factor() * 100.0).round();
    let mut petri = Driver::on_file("lecture.rle", "3o!");
    petri.key(CTRL, Key::Equals);
    let at_the_desk = percent(&petri);
    petri.tap(Key::F11);
    assert!(percent(&petri) >= 1.3 * at_the_desk, "{}", percent(&petri));
    petri.assert_shows("lecture.rle");
    for (button, generation) in [("Step", 1), ("Step", 2), ("Step", 3), ("Back", 2), ("Reset", 0)] {
        petri.press(button);
        assert_eq!(petri.generation(), generation, "{button}");
    }
    petri.assert_shows("20 generations/s");
    petri.press("Generations a second");
    assert!(petri.shows("generations/s") && !petri.shows("20 generations/s"));

    petri.press("Stop presenting");
    assert!((percent(&petri) - at_the_desk).abs() < 0.5);
    petri.tap(Key::F11);
    assert!((percent(&petri.restart()) - at_the_desk).abs() < 0.5);
}

#[test]
fn a_clicker_plays_the_introduction_to_its_end() {
    // A run never comes to rest, so this waits for a few frames instead.
    let forward = |petri: &mut Driver| {
        petri.harness.key_press(Key::PageDown);
        for _ in 0..10 {
            petri.run_waiting_jobs();
            petri.frame();
        }
    };
    let mut petri = Driver::first_start();
    petri.press("Learn it in one minute");
    petri.tap(Key::F11);
    for key in [Key::PageDown, Key::PageDown, Key::PageUp] {
        petri.tap(key);
    }
    for (page, presses, conclusion) in [
        ("1 of 6", 1, "With fewer it dies"),
        ("2 of 6", 2, "the blinker"),
        ("3 of 6", 1, "the block"),
        ("4 of 6", 1, "It is called a glider"),
        ("5 of 6", 1, "the Gosper gun"),
        ("6 of 6", 1, "become a block"),
    ] {
        petri.assert_shows(page);
        for _ in 0..presses {
            assert!(!petri.shows(conclusion), "{page}");
            forward(&mut petri);
        }
        petri.until(|petri| petri.shows(conclusion));
        forward(&mut petri);
    }
    assert!(!petri.shows("6 of 6") && petri.shows("Stop presenting"));
    petri.assert_cells(&[]);
}

#[test]
fn the_timeline_appears_once_there_is_a_past_and_nothing_else_moves() {
    for start in [Driver::first_start, Driver::on_simple] {
        let mut petri = start();
        let places = |petri: &Driver| {
            let widgets = ["Cells", "Zoom in", "Fit", "Explain each step"].map(|name| petri.widget(name).rect());
            (petri.at((0, 0)), petri.at((8, 4)), widgets)
        };
        let at_first = places(&petri);
        assert!(!petri.shows("Rewind"));
        petri.press("Step");
        petri.harness.run_steps(60);
        petri.assert_shows("Rewind");
        assert_eq!(places(&petri), at_first);
        petri.press("Back");
        petri.assert_shows("Rewind");
    }
}

#[test]
fn the_smallest_window_shows_a_grids_edges() {
    let mut petri = Driver::on_simple();
    petri.resize(800.0, 560.0);
    assert!(petri.widget("Wrap").rect().bottom() <= 560.0);
}
