use super::*;
use crate::formats::drawing::{Choices, ChosenMarks, Order};
use crate::life::{Edges, Size};
use crate::testing::{GLIDER, bounded, drawn};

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
        "3 4\n100001100001\n",
        "2\n3 4\n#...\n.##.\n...#\n",
        "0|X   |0\n1| XX |1\n2|   X|2\n",
        "A = [1 0 0 0;\n     0 1 1 0;\n     0 0 0 1];\n",
        "2023-10-01\n1000\n0110\n0001\n10\n",
        "1\n3 4\n1000\n0110\n0001\n",
        "row 0: 1000\nrow 1: 0110\nrow 2: 0001\n",
        "@@@@\n@ Life @\n@@@@\n@...\n.@@.\n...@\n",
        "1 0 0 0  # top row\n0 1 1 0  # middle row\n0 0 0 1  # last row\n",
        "width 4 height 3\n1000\n0110\n0001\n",
        "3 4\n1 0 0 0\n0 1 1 0\n\n0 0 0 1\n",
        "#...  top row\n.##.\n...#\n",
        "[(1, 0, 0, 0), (0, 1, 1, 0), (0, 0, 0, 1)]",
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
        ("3\n4\nx\n.xx\n...x\n", "top left corner"),
        ("3 4\n*...\n.**.\n...*\n.*..\n.*..\n", "line 5: the sizes give only 3 rows"),
        (".........\n\n\n3 4\nx\n.xx\n...x\n", "top left corner"),
        ("100 7\n1000\n0110\n0001\n", "not its size"),
        ("3 4\n1000\n0110\n0001\n1101\n0011\n", "line 5: the sizes give only 3 rows"),
        ("3 4\n1000\n011\n0001\n", "line 3: the row has 3 cells"),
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
        ("4 4\n1000\n0110\n0001\n", "line 1: the grid should have 4 rows but has 3"),
        ("#...\n.**.\n...*\n", "line 1: this row has “#”"),
        ("6\n6\n1 1\n1 9\n7 2\n", "line 1: pairs of coordinates"),
        ("3 3\n1 1\n2 2\n3 2\n", "line 1: this pair may be the grid's size"),
        ("000000000100000001000011100000\n", "all 30 cells are on one line"),
        ("0\n1\n1\n0\n0\n1\n", "a line to itself"),
        ("2,4,3,4,4,4,4,3,3,2\n", "neither a drawing"),
        ("0,0,1,2\n1,0\n2,1\n0\n", "neither a drawing"),
        ("1 2\n3 4\n5 6\nand\n7 8\n", "line 4: “and” is among the pairs"),
        ("row,column\nNaN,2\n1,3\n2,3\n", "line 2: “NaN,2” is among the pairs"),
        ("6 8\n1 2 1\n2 3 1\n3 1 1\n3 2 1\n3 3 1\n4 6 1\n", "neither a drawing"),
        ("start 1,0,0,0\n0,1,1,0\n0,0,0,1\n", "line 1"),
        ("000000\n01100\n00010\n01000\n", "line 1"),
        ("NaN,0,0,0\n0,1,1,0\n0,0,0,1\n", "line 1: this row has “NaN”"),
        ("[[null, 0, 0], [1, 1, 1], [0, 0, 0]]", "“[1, 1, 1]” is among the rows"),
        ("P1\n2 2\n101\n", "should have 4 cells but has 3"),
        ("Notes\n=====\n\nSee you on Monday.\n", "no pattern"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_list_says_how_it_was_read_whatever_numbers_stand_above_it() {
    const PAIRS: &str = "0 0\n1 1\n1 2\n2 3\n";
    for heading in [
        "3 4\n",
        "3 x 4\n",
        "3\n4\n",
        "3 4\n4\n",
        "4\n3 4\n",
        "3\n4\n25\n4\n",
        "3 4\n25 4\n",
        "Colony\n---\nrows: 3\ncolumns: 4\n",
    ] {
        let contents = assert_warns(&format!("{heading}{PAIRS}"), &colony(), "a row and then a column, counted from 0");
        assert_eq!(contents.state.topology, bounded(Edges::Dead, 3, 4), "{heading:?}");
    }
    for (text, warning, size) in [
        ("3\n4\n4\n(1, 1)\n(2, 2)\n(2, 3)\n(3, 4)\n-1 -1\n", "from 1", Size::new(3, 4).ok()),
        ("3\n4\n1 1\n2 2\n2 3\n3 4\n0 0\n", "line 7: this pair was taken for the end", Size::new(3, 4).ok()),
        ("3 4\n4\n0 0\n1 1\n1 2\n2 3\n0\n", "a row and then", Size::new(3, 4).ok()),
        ("9\n0 0\n1 1\n1 2\n2 3\n", "9 rows × 9 columns", Size::new(9, 9).ok()),
        (
            r#"{"rows": 3, "cols": 4, "on": [{"x": 0, "y": 0}, {"x": 1, "y": 1}, {"x": 2, "y": 1}, {"x": 3, "y": 2}]}"#,
            "a column and then",
            Size::new(3, 4).ok(),
        ),
        ("0 0\n1 1\n2 1\n3 2\n", "a column and then a row, in an unlimited world", None),
        ("4\n0,0 1,1 2,1 3,2\n", "a column and then a row", None),
        ("3 4\n0 0 # first\n# 2 2\n1 1\n1 2\n2 3\n", "lines 2 to 6", Size::new(3, 4).ok()),
        ("3 4\nset(0, 0);\nset(1, 1);\nset(1, 2);\nset(2, 3);\nn\nn\n", "a row and then", Size::new(3, 4).ok()),
        (r#"{"on": [[0, 0], [1, 1], [1, 2], [2, 3]], "rows": 3, "cols": 4}"#, "a row and then", Size::new(3, 4).ok()),
        ("0.0 0.0\n1.0 1.0\n2.0e+00 1.0\n3.0 2.0\n", "a column and then a row", None),
        ("y=0 x=0\ny=1 x=1\ny=1 x=2\ny=2 x=3\n", "a row and then a column", None),
        ("row,column\n0,0\n1,1\n1,2\n2,3\n", "a row and then a column", None),
        ("a 0 0\na 1 1\na 2 1\na 3 2\np\n", "a column and then a row", None),
    ] {
        assert_eq!(assert_warns(text, &colony(), warning).state.topology.size(), size, "{text:?}");
    }
}

#[test]
fn small_drawings_with_little_to_go_by_are_read_rightly() {
    let square = assert_warns("3 25\n010\n001\n111\n", &drawn(GLIDER, 0, 0), "only one of the numbers is a side");
    assert_eq!(square.state.topology, bounded(Edges::Dead, 3, 3));
    assert_warns("ooo\nxxx\nooo\n", &drawn("XXX", 0, 1), "“x” alive and “o” dead");
    assert_warns("xxx\nx\n x", &drawn("XXX/X/.X", 0, 0), "a space dead");
    assert_clean("2 3\n111\n111\n", &drawn("XXX/XXX", 0, 0));
    assert_clean(
        "Welcome!\n- A cell with one neighbour dies.\n- So does one with four.\nFile? a\n-X-\n--X\nXXX\n",
        &drawn(GLIDER, 0, 0),
    );
    assert_clean("2\n3 3\n.*.\n..*\n***\n", &drawn(GLIDER, 0, 0));
    assert_eq!(assert_clean("[[0], [1], [1]]", &drawn("X/X", 0, 1)).state.topology, bounded(Edges::Dead, 3, 1));
}

#[test]
fn rows_that_are_all_dead_or_all_alive_may_have_spaces_between_their_cells() {
    for (text, cells, rows, columns) in [
        ("[[0, 0, 0], [1, 1, 1], [0, 0, 0]]", "/XXX", 3, 3),
        ("[[0.0, 0.0, 0.0], [1.0, 1.0, 1.0], [0.0, 0.0, 0.0]]", "/XXX", 3, 3),
        ("0,0,0,\n1,1,1,\n0,0,0,\n", "/XXX", 3, 3),
        ("0 0 0\n1 1 1\n0 0 0\n", "/XXX", 3, 3),
        ("3 3\n0 0 0\n1 1 1\n0 0 0\n", "/XXX", 3, 3),
        ("1, 1, 1\n0, 0, 0\n1, 1, 1\n", "XXX//XXX", 3, 3),
        ("0 0 0 0\n1 1 1 1\n", "/XXXX", 2, 4),
        ("0 0 0 0 0\n0 0 0 0 0\n1 1 1 1 1\n0 0 0 0 0\n0 0 0 0 0\n", "//XXXXX", 5, 5),
    ] {
        let contents = assert_clean(text, &drawn(cells, 0, 0));
        assert_eq!(contents.state.topology, bounded(Edges::Dead, rows, columns), "{text:?}");
    }
}

#[test]
fn one_pair_deep_in_a_long_list_decides_how_it_is_read() {
    let half = "1 1\n2 2\n".repeat(1000);
    for (pair, warning) in [
        ("5 9", "a row and then a column, counted from 1"),
        ("8 0", "a column and then a row, counted from 0"),
        ("0 8", "a row and then a column, counted from 0"),
    ] {
        let contents = opened(format!("5 9\n4001\n{half}{pair}\n{half}"));
        assert!(contents.warnings.concat().contains(warning), "{pair}: {:?}", contents.warnings);
        assert_eq!((contents.state.population(), contents.state.topology), (3, bounded(Edges::Dead, 5, 9)));
    }
}

#[test]
fn turning_a_drawing_changes_nothing_but_its_cells() {
    for [dead, alive] in
        [".X", ".O", ".*", ".o", "-X", "-O", ".#", "01", "_@", "0*"].map(|marks| [&marks[..1], &marks[1..]])
    {
        let mut rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];
        let mut readings = Vec::new();
        for turn in 0..8 {
            rows =
                std::array::from_fn(|y| std::array::from_fn(|x| if turn == 4 { rows[x][y] } else { rows[2 - x][y] }));
            let text = rows.map(|row| row.map(|cell| [dead, alive][cell]).concat()).join("\n");
            let contents = opened(text);
            readings.push((
                contents.kind.format,
                contents.state.topology,
                contents.state.population(),
                contents.warnings,
            ));
        }
        readings.dedup();
        assert!(matches!(&readings[..], [(_, _, 5, warnings)] if warnings.is_empty()), "{dead}{alive}: {readings:?}");
    }
}

#[test]
fn a_comment_may_give_the_rule() {
    for text in [
        "!Rule: B36/S23\n.O\nOO\n",
        "!Rule: B36/S23 (HighLife)\n.O\n",
        "#R 23/36\n1\n2\n-X\n",
        "#R B36/S23\n010\n011\n\n#R B2/S\n110\n011\n",
        "Ship\n#R B36/S23\n1 2\n2 3\n",
    ] {
        assert_eq!(opened(text).state.rule.to_string(), "B36/S23", "{text:?}");
    }
    assert_eq!(assert_clean("#R Remarks by me\n.O\n", &drawn("X", 1, 0)).notes.comments, "R Remarks by me");
    assert_warns("!Rule: the usual one\n.O\n", &drawn("X", 1, 0), "no rule that Petri knows");
    assert_refused("!Rule: BeetleTracks\n.O\n", "BeetleTracks.rule");
}

#[test]
fn each_choice_overrules_the_guess() {
    let read = |text: &str, choices: &Choices| {
        read_with(text.as_bytes(), choices, &RulePlaces::default(), MemoryBudget::default(), &Progress::default())
    };
    let marks = |dead, alive| Choices { marks: ChosenMarks::new(dead, alive), ..Choices::default() };
    let size = Choices { rows: Some(3), columns: Some(4), ..Choices::default() };
    for (text, choices) in [
        ("0111\n1001\n1110\n", marks(None, Some("0"))),
        ("-XXX\nX--X\nXXX-\n", marks(Some("X"), None)),
        (" ###\n#  #\n### \n", marks(Some("#"), Some("space"))),
        ("|,,,\n,||,\n,,,|\n", marks(Some(","), Some("|"))),
        ("1...\n.72.\n...3\n", marks(Some("."), None)),
        ("12 . . .\n. 1 30 .\n. . . 4\n", marks(Some("."), None)),
        ("X+-.\n.XX+\n-.+X\n", marks(None, Some("X"))),
        ("1111\n1000\n0110\n0001\n1011\n", Choices { first_line: Some(2), last_line: Some(4), ..Choices::default() }),
        (
            "##......\n##......\n..####..\n..####..\n......##\n......##\n",
            Choices { cell_width: Some(2), cell_height: Some(2), ..Choices::default() },
        ),
        ("100001100001\n", size.clone()),
        ("*\n **\n   *\n", size.clone()),
        ("1 1\n2 2\n2 3\n3 4\n", Choices { order: Some(Order::RowFirst), first_number: Some(1), ..size.clone() }),
        ("0,0,1,1,2,1,3,2\n", Choices { order: Some(Order::ColumnFirst), ..size }),
    ] {
        let contents = read(text, &choices).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let got = (cells_of(contents.state.alive()), contents.state.topology, contents.warnings);
        assert_eq!(got, (colony(), bounded(Edges::Dead, 3, 4), vec![]), "{text:?}");
    }
    assert!(read("x = 3, y = 1\n3o!", &marks(Some("b"), None)).unwrap_err().to_string().contains("this is RLE"));
    assert!(read("1000\n0110\n", &marks(None, Some("@"))).unwrap_err().to_string().contains("“@”"));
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
    assert_eq!((rectangle.state.topology.size(), rectangle.drawn_size()), (None, Size::new(3, 5).ok()));
    assert_eq!(opened(".O\n..O\nOOO\n").drawn_size(), None);
}

/// Each of these texts takes minutes if the time to read it grows with the square of its length.
#[test]
fn long_odd_texts_are_read_or_refused_in_good_time() {
    let many = |text: &str| text.repeat(100_000);
    for text in [
        [many("4\n"), many("-X--\n")].concat(),
        format!("X-X\n{}--X\n{}", many("\n"), many("=\n")),
        format!("{}| | | |{}X\n", many("|X| | |\n| |X| |\n"), many("  ")),
        [many("<pre>"), many("    ")].concat(),
    ] {
        try_read(text).ok();
    }
}

#[test]
fn a_long_text_opens_only_if_it_has_a_plain_drawing() {
    let words = "echo these are only some words\n".repeat(20);
    for scrap in ["fi\n", "n=1; n=2\nfi\n", "/*\n *\n *\n */\n", "*\n", "self None\nself None\n"] {
        assert!(try_read(format!("{words}{scrap}{words}")).is_err(), "{scrap}");
    }
    assert!(try_read(format!("1\n{words}x\n{words}")).is_err());
    assert_eq!(opened(format!("1\n2\n# A comment\n-X\n{words}")).state.population(), 1);
    assert_eq!(opened(format!("3\n5\nOOXOO\nOOOXO\nOXXXO\n{words}")).state.population(), 5);
    assert_eq!(opened(format!("{words}-----\n-XXX-\n-----\n")).state.population(), 3);
    for blinker in ["...\nOOO\n...\n", "OXO\nOXO\nOXO\n"] {
        assert_eq!(opened(format!("{words}{blinker}")).state.population(), 3);
    }
    assert_eq!(opened(format!("{words}.O.\n..O\nOOO\n{words}")).state.population(), 5);
}

#[test]
fn a_grid_of_only_dead_marks_is_never_read_as_alive() {
    for text in ["3 3\n0 0 0\n0 0 0\n0 0 0\n", "3\n4\n- - - -\n- - - -\n- - - -\n", ". . .\n. . .\n. . .\n"] {
        assert_clean(text, &CellSet::new());
    }
    assert!(try_read(["Here are some words\n".repeat(8), "------\n".repeat(4)].concat()).is_err());
}

#[test]
fn a_title_in_a_box_of_stars_is_not_the_grid() {
    let stars = "*".repeat(30);
    assert_clean(format!("{stars}\n* CS101 Homework 4           *\n{stars}\n\n3\n4\nX---\n-XX-\n---X\n"), &colony());
}

#[test]
fn sentences_with_numbers_in_them_are_not_called_a_table() {
    let text = "A cell with 2 or 3 neighbours lives on.\nHand it in by 5 pm on day 12 of the term.\nGood luck!\n";
    assert!(try_read(text).unwrap_err().to_string().contains("text with no pattern"));
}
