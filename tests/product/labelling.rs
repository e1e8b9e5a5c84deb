//! Labels and arrows, the Text tool, and the view and speed that a file asks for.

use egui::{Event, Key, Modifiers, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::*;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

fn choose_tool(petri: &mut Driver, name: &str) {
    petri.press("More tools");
    petri.press(name);
}

fn write_label(petri: &mut Driver, cell: (i64, i64), text: &str) {
    petri.click(cell);
    petri.enter(text);
}

fn copy_for_a_forum(petri: &mut Driver) -> String {
    petri.menu(&["Edit", "Other ways to copy and paste", "Copy for a forum"]);
    petri.copied.clone()
}

/// Returns the middle of each label on the canvas that has this `text`. Every arrow is called "Arrow".
fn places_of(petri: &Driver, text: &str) -> Vec<Pos2> {
    let labels = petri.harness.query_all_by_role(Role::Label);
    labels
        .filter(|label| label.accesskit_node().value().as_deref() == Some(text))
        .map(|label| label.rect().center())
        .collect()
}

#[track_caller]
fn assert_at(petri: &Driver, text: &str, cells: &[(i64, i64)]) {
    let (found, expected): (_, Vec<Pos2>) =
        (places_of(petri, text), cells.iter().map(|&cell| petri.at(cell)).collect());
    let is_near = found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| a.distance(*b) < 3.0);
    assert!(is_near, "{text} is at {found:?}, and not at {expected:?}");
}

#[test]
fn a_labelled_history_diagram_goes_to_a_forum_and_back() {
    let mut petri = Driver::on_file("diagram.rle", "x = 1, y = 1\no!");
    petri.drag(&[(1, 0), (2, 0)]);
    petri.tap(Key::M);
    petri.press("Step");
    choose_tool(&mut petri, "Text and arrows");
    write_label(&mut petri, (1, -4), "A \"marked\" blinker");
    petri.drag(&[(6, 0), (4, 0)]);
    let post = copy_for_a_forum(&mut petri);
    assert!(post.starts_with("[code]") && post.contains("rule = LifeHistory"), "{post}");
    assert!(post.contains("LABEL 1 -4 ") && post.contains("ARROW 6 0 4 0 "), "{post}");

    let mut reader = Driver::on_file("post.txt", &format!("Look at this:\n{post}\nIt blinks."));
    assert_at(&reader, "A \"marked\" blinker", &[(1, -4)]);
    assert_at(&reader, "Arrow", &[(5, 0)]);
    let scripts = |post: &str| post.lines().filter(|line| line.contains("[[")).map(String::from).collect::<Vec<_>>();
    let reply = copy_for_a_forum(&mut reader);
    assert_eq!(scripts(&reply), scripts(&post));
    assert!(reply.contains(".A$DCD$.A!"), "{reply}");

    reader.send(Event::Paste(post));
    reader.click((1, 5));
    assert_at(&reader, "A \"marked\" blinker", &[(1, -4), (1, 1)]);
    let reader = reader.restart();
    assert_at(&reader, "Arrow", &[(5, 0), (5, 5)]);
}

#[test]
fn a_label_is_moved_edited_deleted_and_brought_back() {
    let mut petri = Driver::on_file("glider.rle", GLIDER);
    choose_tool(&mut petri, "Text and arrows");
    write_label(&mut petri, (1, -2), "Glider");
    petri.drag(&[(1, -2), (5, 1)]);
    assert_at(&petri, "Glider", &[(5, 1)]);

    petri.click((5, 1));
    petri.type_text(" never kept");
    petri.tap(Key::Escape);
    petri.click((5, 1));
    petri.key(CTRL, Key::A);
    petri.type_text("Ship");
    petri.key(Modifiers::SHIFT, Key::Enter);
    petri.press("Yellow");
    petri.type_text("c/4");
    petri.click((-4, 6));
    assert!(!petri.shows("Label text"));
    let post = copy_for_a_forum(&mut petri);
    assert!(post.contains("COLOR LABEL 255 224 74") && post.contains(r#""Ship\nc/4""#), "{post}");

    petri.click((5, 1));
    petri.press("Delete");
    assert!(!petri.shows("Ship"));
    petri.key(CTRL, Key::Z);
    petri.key(CTRL, Key::Z);
    assert_at(&petri, "Glider", &[(5, 1)]);
    petri.menu(&["View", "Show", "Labels and arrows"]);
    assert_at(&petri, "Glider", &[]);
    assert_eq!(petri.cells().len(), 5);
}

#[test]
fn a_label_with_no_text_changes_nothing() {
    let mut petri = Driver::on_file("glider.rle", GLIDER);
    let title = petri.title().to_owned();
    choose_tool(&mut petri, "Text and arrows");
    write_label(&mut petri, (5, 5), " ");
    assert!(!petri.shows("Label text"));
    assert_eq!(petri.title(), title);
}

#[test]
fn an_arrow_is_held_by_its_middle_or_by_either_end() {
    let mut petri = Driver::on_file("glider.rle", GLIDER);
    choose_tool(&mut petri, "Text and arrows");
    petri.drag(&[(0, 4), (4, 4)]);
    petri.drag(&[(2, 4), (3, 5)]);
    petri.drag(&[(5, 5), (6, 2)]);
    petri.drag(&[(1, 5), (0, 6)]);
    let post = copy_for_a_forum(&mut petri);
    assert!(post.contains("ARROW 0 6 6 2 "), "{post}");
    petri.click((3, 4));
    petri.press("Delete");
    assert_at(&petri, "Arrow", &[]);
}

#[test]
fn a_file_opens_with_its_own_view_and_speed() {
    let petri = Driver::on_file("view.rle", &format!("#C [[ X 20 Y 0 ZOOM 6 GPS 12 ]]\n{GLIDER}"));
    assert!((petri.at((10, 0)).x - petri.at((0, 0)).x - 60.0).abs() < 1.0);
    assert!(petri.at((21, 1)).distance(petri.widget("Cells").rect().center()) < 7.0);
    petri.assert_shows("12 generations/s");
}

#[test]
fn labels_and_arrows_of_any_size_and_at_any_distance_can_be_shown() {
    let scripts = "#C [[ ARROW -4000000000000000000 0 4000000000000000000 1 8 ARROW 1 1 1 1 8 ]]\n\
        #C [[ LABELSIZE 128 LABELANGLE 45 LABEL 0 0 8 \"Large\" LABEL 4000000000000000000 0 8 \"Far\" ZOOM 16 ]]";
    let petri = Driver::on_file("far.rle", &format!("{scripts}\n{GLIDER}"));
    assert_eq!(["Arrow", "Large", "Far"].map(|text| places_of(&petri, text).len()), [1, 1, 0]);
}

#[test]
fn a_label_that_is_still_being_typed_is_saved() {
    let mut petri = Driver::on_file("glider.rle", GLIDER);
    choose_tool(&mut petri, "Text and arrows");
    petri.click((1, -4));
    petri.type_text("Half done");
    petri.key(CTRL, Key::S);
    assert!(petri.read("glider.rle").contains("Half done"));
}
