//! Typing text, and getting it as cells.

use egui::Key;
use egui_kittest::kittest::NodeT;

use crate::driver::{BAR, CTRL, Driver};

const TYPE_TEXT: [&str; 2] = ["Edit", "Type text as cells…"];

#[test]
fn typed_text_follows_the_pointer_until_it_is_placed_and_can_be_undone() {
    let empty_row = format!("{}\n", "-".repeat(30));
    let mut driver = Driver::on_file("empty.txt", &format!("30\n30\n{}", empty_row.repeat(30)));
    driver.menu(&TYPE_TEXT);
    driver.type_text("II");
    driver.assert_shows("6 cells wide and 12 tall. Choose Place");
    driver.tap(Key::Enter);
    driver.assert_cells(&[]);
    driver.click((15, 15));
    let (left, top) = *driver.cells().first().unwrap();
    let bars: Vec<_> = [0, 1, 4, 5].into_iter().flat_map(|x| (0..12).map(move |y| (left + x, top + y))).collect();
    driver.assert_cells(&bars);
    driver.key(CTRL, Key::Z);
    driver.assert_cells(&[]);
}

#[test]
fn text_that_is_too_large_for_the_grid_can_have_a_tab_of_its_own() {
    let mut driver = Driver::on_simple();
    driver.menu(&TYPE_TEXT);
    driver.type_text("Zoë Nguyễn");
    driver.assert_shows("too large for this grid");
    driver.press("In a new tab");
    driver.press("Place");
    assert_eq!(driver.tabs().len(), 2);
    assert!(driver.cells().len() > 300);
}

#[test]
fn text_that_cannot_be_drawn_is_refused_with_the_reason() {
    let mut driver = Driver::on_simple();
    driver.menu(&TYPE_TEXT);
    for (text, reason) in
        [(" ", "Type up to 40 characters"), ("a╬", "cannot draw “╬” (U+256C)"), (&"a".repeat(41), "at most 40")]
    {
        driver.enter(text);
        driver.assert_shows(reason);
        assert!(driver.widget("Place").accesskit_node().is_disabled());
    }
    driver.press("Cancel");
    driver.assert_cells(&BAR);
}

#[test]
fn text_gets_a_new_tab_unless_the_users_own_world_is_on_show() {
    let ways_in: [fn() -> Driver; 4] = [
        Driver::first_start,
        || after_pressing(&["Learn"]),
        || after_pressing(&["Learn", "Learn it in one minute"]),
        || after_pressing(&["Learn", "Blink with 3 cells"]),
    ];
    for way_in in ways_in {
        let mut driver = way_in();
        driver.menu(&TYPE_TEXT);
        driver.enter("II");
        assert_eq!(driver.cells().len(), 48);
        assert!(!driver.shows("Back to the world"));
    }
}

fn after_pressing(buttons: &[&str]) -> Driver {
    let mut driver = Driver::on_simple();
    for button in buttons {
        driver.press(button);
    }
    driver
}

#[test]
fn the_view_zooms_out_for_text_that_is_wider_than_it() {
    let mut driver = after_pressing(&["Learn", "Blink with 3 cells", "Learn"]);
    driver.menu(&TYPE_TEXT);
    driver.type_text("Maryam Khan");
    driver.press("In this world");
    driver.press("Place");
    driver.click((5, 1));
    let window = driver.harness.ctx.content_rect();
    assert!(driver.cells().len() > 300);
    assert!(driver.cells().into_iter().all(|cell| window.contains(driver.at(cell))));
}
