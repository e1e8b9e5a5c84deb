use super::*;
use crate::life::Edges;
use crate::testing::{bounded, drawn};

const ROWS: &str = "X---\n-XX-\n---X\n";

fn colony() -> CellSet {
    drawn("X/.XX/...X", 0, 0)
}

#[test]
fn flaws_that_leave_no_doubt_read_as_a_clean_file() {
    for text in [
        format!("3\n4\n{ROWS}XXXX\n-x-x-\n3\n4\nx = 1, y = 1\no!\n\0\u{1}"),
        format!("# 7 cells\n3\n# and\n4\n{ROWS}"),
        format!("2 corners and a bar\n-------\n\n3\n4\n{ROWS}"),
        format!("2026-01-05\n3\n4\nThe grid:\n{ROWS}"),
        format!("3 4\n{ROWS}"),
        format!("3x4\n{ROWS}"),
        format!("3 rows, 4 columns\n{ROWS}"),
        format!("3 ← rows\n4 ← columns\n{}", ROWS.replace('\n', " ← a row - X\n")),
        format!("\n3\n\n4\n\n{}", ROWS.replace('\n', " \t\n\n\u{a0} ")),
        format!("3\n4\n{}", ROWS.replace('X', "o").replace('-', ".")),
        format!("3\n4\n{}", ROWS.replace('X', "*")),
        "3\n4\nX - - -\n- X X -\n- - - X".into(),
        "3,,,\n4,,,\nX,-,-,-\n-,X,X,-\n-,-,-,X".into(),
        "3\n4\nX---\n# middle\n-XX-\n---X".into(),
        ROWS.into(),
        "\u{1b}[2J\u{1b}[32mX\u{1b}[0m---\n-XX-\n---X\n".into(),
        ROWS.replace('\n', "\n\n"),
        format!("Grid input file name? mine\n{ROWS}a)nimate, t)ick, q)uit? q\n"),
        format!("2 corners\n{ROWS}"),
    ] {
        assert_eq!(assert_clean(&text, &colony()).state.topology, bounded(Edges::Dead, 3, 4), "{text:?}");
    }
}

#[test]
fn a_remark_beside_a_size_or_a_row_would_be_lost_by_saving() {
    for (text, line) in [(format!("3\n4 # columns\n{ROWS}"), 2), ("3\n4\nX---\n-XX- # bar\n---X".into(), 4)] {
        assert_eq!(
            opened(text).loss,
            Some(format!("line {line}: the words beside its cells or sizes would be left out"))
        );
    }
    assert_eq!(opened("3x4\nX - - -\n- X X -\n- - - X").loss, None);
}

#[test]
fn mended_flaws_come_with_a_warning() {
    for (text, warning) in [
        ("4\n3\nX---\n-XX-\n---X\n", "swapped"),
        ("3\n4\nX---\n-XXC\n---X\n", "line 4: “C” in column 3"),
        ("3\n4\nX---\n-XX-\n#--X\n", "line 5: “#”"),
        ("3\n4\nX- -\n-XX-\n---X\n", "line 3: “ ”"),
        ("3\n4\nX–--\n-XX-\n---X\n", "line 3: “–”"),
        ("3\n4\nX\n-XX-\n---X\n", "line 3: the row has 1 cell, not 4, and was padded"),
        ("3\n4\nX---\n-XX-XX\n---X\n", "line 4: the row has 6 cells, not 4, and was cut"),
        ("X-?-\n-XX-\n---X\n", "line 1: “?”"),
        ("X---\n-XX-\n---X\n\n----\n-XX-\n----\n", "2 grids"),
        ("X---\n-XX-\n---X\ntick\n----\n-XX-\n----\n", "2 grids"),
    ] {
        assert_eq!(assert_warns(text, &colony(), warning).state.topology, bounded(Edges::Dead, 3, 4), "{text:?}");
    }
}

#[test]
fn flaws_that_leave_the_cells_in_doubt_are_refused() {
    for (text, cause) in [
        ("4\n4\nX---\n-XX-\n---X\n", "should have 4 rows but has 3"),
        ("4\n4\nX---\n-XX-\n---X\nMy colony\n", "line 6: “My colony” is not a row"),
        ("3\n4\n", "should have 3 rows but has 0"),
        ("4\nX---\n-XX-\n---X\n", "only one size"),
        ("0\n4\n", "a size of 0"),
        ("3\n-4\nX---\n", "line 2: a size of -4"),
        ("65537\n1\n-\n", "65,536"),
        ("99999999999999999999999\n1\n-\n", "65,536"),
        ("3\n4\nX—-\n-XX-\n---X\n", "line 3: a word processor"),
        ("3\n4\nX…\n.XX.\n...X\n", "line 3: a word processor"),
        ("X—-\n-XX-\n", "line 1: a word processor"),
        ("X---\n-XX\n", "line 2: this row has 3 cells"),
        ("4\n3\nX--\n-XX\n---\n", "should have 4 rows but has 3"),
        ("# to do\n", "only comments"),
        (" \n\n", "empty"),
        ("Dear class,\n-----\nsee you on Monday.\n", "no pattern"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn writing_gives_the_exact_form_and_then_the_notes() {
    let contents = opened(format!("Bar\r\n3 4\r\n{ROWS}junk\n#N Corners\n#by me\n"));
    assert_eq!(
        written(&contents.state, &contents.notes, Format::Grid),
        format!("3\n4\n{ROWS}#N Corners\n# Bar\n# junk\n# by me\n")
    );
}
