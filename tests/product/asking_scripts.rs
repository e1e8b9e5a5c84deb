//! Scripts that ask the user questions, and that use the selection, the view, the clipboard and tabs.

use egui::{Event, Key, ViewportCommand};

use crate::driver::{BAR, Driver};

fn running(code: &str) -> Driver {
    let mut petri = Driver::on_simple();
    petri.start_script(code);
    petri.settle();
    petri
}

#[test]
fn a_script_takes_text_and_clicks_and_is_one_undo_step() {
    let mut petri = running(
        r#"let length = parse_int(ask_text("How long?", "1")); clear();
        loop {
            let click = ask_click(`${population()} so far`);
            if click == () { break }
            place(soup(length, 1, 1.0), click.x, click.y);
        }"#,
    );
    petri.assert_shows("How long?");
    petri.type_text("2");
    petri.tap(Key::Enter);
    petri.click((0, 4));
    petri.assert_shows("2 so far");
    petri.click((6, 4));
    petri.assert_cells(&BAR);
    petri.press("Done");
    petri.assert_cells(&[(0, 4), (1, 4), (6, 4), (7, 4)]);
    petri.menu(&["Edit", "Undo script"]);
    petri.assert_cells(&BAR);
}

#[test]
fn escape_stops_a_script_that_is_asking_and_nothing_comes_of_it() {
    for question in ["ask_text", "ask_click"] {
        let mut petri = running(&format!(r#"clear(); open_tab(pattern()); {question}("Well?")"#));
        petri.assert_shows("Well?");
        petri.tap(Key::Escape);
        petri.assert_shows("Line 1: the script was stopped");
        petri.assert_cells(&BAR);
        assert!(petri.tabs().len() < 2);
    }
}

#[test]
fn a_script_sets_the_selection_and_a_view_that_its_own_cells_do_not_overrule() {
    let mut petri = running("set_cell(0, 0, true); set_selection(rect(0, 0, 5, 3)); set_view(8, 4, 128)");
    assert!((petri.at((8, 4)).x - petri.at((7, 4)).x - 128.0).abs() < 1.0);
    petri.tap(Key::Delete);
    petri.assert_cells(&[(5, 2)]);
}

#[test]
fn a_script_reads_the_clipboard_and_gives_its_result_to_the_clipboard_and_a_tab() {
    let mut petri = Driver::on_simple();
    petri.start_script(r#"let p = clipboard_pattern().turned(1); set_clipboard(p); open_tab(p, "Turned")"#);
    petri.until(|petri| {
        let mut commands = petri.harness.output().viewport_output.values().flat_map(|viewport| &viewport.commands);
        commands.any(|command| *command == ViewportCommand::RequestPaste)
    });
    petri.send(Event::Paste("2o!".into()));
    assert_eq!(petri.tabs(), ["simple.txt", "Turned*"]);
    petri.assert_cells(&[(0, 0), (0, 1)]);
    assert!(petri.copied.contains("o$o!"), "{}", petri.copied);
}

#[test]
fn an_empty_clipboard_is_an_error() {
    let mut petri = running("clipboard_pattern()");
    petri.until(|petri| petri.shows("the clipboard holds no text"));
}

#[test]
fn the_keyboards_cursor_answers_a_request_for_a_click() {
    let mut petri = running(r#"let click = ask_click("Where?"); clear(); place(soup(1, 1, 1.0), click.x, click.y);"#);
    petri.tap(Key::D);
    petri.tap(Key::D);
    assert_eq!(petri.cells().len(), 1);
}
