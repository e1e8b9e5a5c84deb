use super::*;
use crate::formats::printed::ChosenMarks;
use crate::life::{Edges, Size};
use crate::testing::{bounded, drawn};

fn colony() -> CellSet {
    drawn("X/.XX/...X", 0, 0)
}

#[test]
fn other_courses_grids_open_with_their_size() {
    for text in [
        "1000\n0110\n0001\n",
        "1,0,0,0\n,,,\n0,1,1,0\n0,0,0,1\n",
        "1.0e+00 0.0e+00 0.0e+00 0.0e+00\n0.0e+00 1.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 0.0e+00 1.0e+00\n",
        "Grid file? X---\n-XX-\n---X\n",
        "3 4 50\n1 0 0 0\n0 1 1 0\n0 0 0 1\n",
        "1;0;0;0\r\n0;1;1;0\r\n0;0;0;1\r\n",
        ",0,1,2,3\n0,1,0,0,0\n1,0,1,1,0\n2,0,0,0,1\n",
        "A,B,C,D\nTRUE,FALSE,FALSE,FALSE\nFALSE,TRUE,TRUE,FALSE\nFALSE,FALSE,FALSE,TRUE\n",
        "x,,,\n,x,x,\n,,,x\n",
        "# my colony\n#...\n.##.\n...#\n",
        "[[1,0,0,0],[0,1,1,0],[0,0,0,1]]",
        "{\n \"grid\": [\n  [\n   1,\n   0, 0, 0\n  ],\n  [0, 1, 1, 0],\n  [0, 0, 0, 1]\n ]\n}\n",
        "int g[3][4] = {{1, 0, 0, 0},\n {0, 1, 1, 0},\n {0, 0, 0, 1}};\n",
        "P1\n# a picture\n4 3\n10000\n1100001\n",
        "3\n4\n*\n **\n   *\n",
        "*   \n ** \n   *\n",
        "3 4\n+------+\n| X    |\n|  XX  |\n|    X |\n+------+\n",
        "3 4\n######\n##...#\n#.##.#\n#...##\n######\n",
        "\u{1b}[2J\u{1b}[32mX\u{1b}[0m---\n-XX-\n---X\n",
    ] {
        let contents = assert_clean(text, &colony());
        assert_eq!(contents.state.topology, bounded(Edges::Dead, 3, 4), "{text:?}");
        assert!(contents.loss.is_some(), "saving would change the layout of {text:?}");
    }
    assert_eq!(opened("2\n-X\nX-\n").state.topology, bounded(Edges::Dead, 2, 2));
}

#[test]
fn a_guess_comes_with_a_warning() {
    for (text, warning) in [
        ("xooo\noxxo\nooox\n", "“x” alive and “o” dead"),
        ("OXXX\nXOOX\nXXXO\n", "“O” alive and “X” dead"),
        ("O\n OO\n   O\n", "no sizes"),
        ("██      \n  ████  \n      ██\n", "“██” alive"),
        ("4 3\n1000\n0110\n0001\n", "swapped"),
        ("1000\n0110\n0001\n\n0000\n0110\n0000\n", "2 grids"),
        ("3 4\n0 0\n1 1\n1 2\n2 3\n", "taken for the size"),
        ("3\n4\n4\n(1, 1)\n(2, 2)\n(2, 3)\n(3, 4)\n-1 -1\n", "from 1"),
    ] {
        assert_eq!(assert_warns(text, &colony(), warning).state.topology, bounded(Edges::Dead, 3, 4), "{text:?}");
    }
}

#[test]
fn cells_are_never_left_unread() {
    for (text, cause) in [
        ("1000\n0120\n0001\n0000\n", "line 2: this row has “2”"),
        ("10000000\n01100000\n010\n", "line 3"),
        ("1000\n01100\n0001\n0000\n", "line 2"),
        ("4 4\n1000\n0110\n0001\n", "line 1: the sizes are 4 and 4"),
        ("#...\n.**.\n...*\n", "line 1: this may be a comment or a row"),
        ("6\n6\n10\n2\n1 1\n1 2\n", "line 1: pairs of coordinates"),
        ("3 3\n1 1\n2 2\n3 2\n", "line 1: this may be the grid's size"),
        ("#..#.  top row\n.##..\n...#.\n.#...\n", "line 1"),
        ("000000\n01100\n00010\n01000\n", "line 1"),
        ("5 5\n1 1\n2 2\n2 3\n0 0\n", "the end of the list"),
        ("NaN,0,0,0\n0,1,1,0\n0,0,0,1\n", "line 1"),
        ("P1\n2 2\n101\n", "should have 4 cells but has 3"),
        ("Notes\n=====\n\nSee you on Monday.\n", "no pattern"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn chosen_marks_overrule_the_guess() {
    let read = |text: &str, dead, alive| {
        let chosen = ChosenMarks::new(dead, alive);
        read_with(text.as_bytes(), &chosen, &RulePlaces::default(), MemoryBudget::default(), &Progress::default())
    };
    for (text, dead, alive) in [
        ("0111\n1001\n1110\n", None, Some("0")),
        ("-XXX\nX--X\nXXX-\n", Some("X"), None),
        (" ###\n#  #\n### \n", Some("#"), Some("space")),
        ("|,,,\n,||,\n,,,|\n", Some(","), Some("|")),
    ] {
        let contents = read(text, dead, alive).unwrap();
        assert_eq!((cells_of(contents.state.alive()), contents.warnings.len()), (colony(), 0), "{text:?}");
    }
    assert!(read("1000\n0110\n", None, Some("@")).unwrap_err().to_string().contains("“@”"));
}

#[test]
fn a_drawing_in_the_notes_is_never_taken_for_the_cells() {
    let notes = Notes { comments: "0 1 0\n1 1 0\n0 0 1".into(), ..Notes::default() };
    for text in ["3\n3\n---\n---\n---\n", "3\n3\nXXX\nXXX\nXXX\n"] {
        let state = opened(text).state;
        for format in [Format::Grid, Format::Plaintext] {
            let back = assert_clean(written(&state, &notes, format), &cells_of(state.alive()));
            assert_eq!((back.kind.format, &back.notes), (format, &notes));
        }
    }
}

#[test]
fn plaintext_opens_unlimited_and_remembers_a_rectangle() {
    let rectangle = opened("!Name: bar\n.....\n.OOO.\n.....\n\n");
    assert_eq!((rectangle.state.topology.size(), rectangle.drawn_size), (None, Size::new(3, 5).ok()));
    assert_eq!(opened(".O\n..O\nOOO\n").drawn_size, None);
}
